"""Pain: a hit above the threshold, or a critical, wounds a rolled location."""

from collections.abc import Iterator

from game.board.board import Board
from game.board.effects import Duration
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.play import Play, Steps, roll
from game.rules.action_scene.charts import Wounds, chart
from game.rules.action_scene.weapons.blows import SceneBlow, SceneHooks
from game.rules.action_scene.weapons.criticals import inflict
from game.rules.common.consequences import Consequences
from game.rules.common.hooks import Hit


def threshold(piece: Piece) -> int:
    """The most that one hit can deal without a wound."""
    return max(1, piece.max_hp * piece.creature.pain_threshold // 100)


class Pain(SceneHooks):
    def after_hit(self, play: Play, blow: SceneBlow, hit: Hit, game: Consequences) -> Steps[None]:
        target = play[blow.target.name]
        name, limit = target.name, threshold(target)
        if not hit.damage or not target.fighting:
            return
        if hit.damage <= limit and not hit.critical:
            text = f"{name} lost only luck and breath: {hit.damage} is within the pain threshold of {limit}."
            play.record(Noted(name, text=text, rule="pain"))
            return
        table = chart(play.board.field, Wounds)
        face = yield from roll(blow.attacker.side, f"where {name} is wounded", table.die)
        why = "a critical hit" if hit.critical else f"{hit.damage} is over the pain threshold of {limit}"
        play.record(Noted(name, text=f"{name} was wounded ({why}): rolled {face}, {table.at(face).name}.", rule="pain"))
        yield from inflict(play, name, table.at(face).lasting(Duration("until healed")), "pain")

    def card_notes(self, board: Board, piece: Piece) -> Iterator[str]:
        yield f"Pain threshold {threshold(piece)} ({piece.creature.pain_threshold}%)"
