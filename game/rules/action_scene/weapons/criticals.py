"""Critical hits and misses: by the natural 20 and 1, or by a d100 and the charts."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Literal, TypeVar

from game.board.battlefield import Battlefield
from game.board.creature import Attack
from game.board.effects import Ability, Condition, ConditionEffect, Duration
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.play import Play, Steps, roll
from game.rules.action_scene.charts import Critical, Criticals, Fumbles, Mishap, Rolled, chart
from game.rules.action_scene.figures import injury
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.weapons import gear
from game.rules.action_scene.weapons.blows import SceneBlow
from game.rules.common.effects.exposure import expose
from game.rules.common.effects.resolving import resolve

Verdict = Literal["critical", "hit", "miss", "fumble"]
M = TypeVar("M", bound=Mishap)

MODES = ("simple", "charts", "off")

_LOST_TURN = Ability(
    "fumble", (ConditionEffect(Condition("lost turn", stops_action=True), Duration("turn")),), trigger="hit"
)


def mode(field: Battlefield) -> str:
    return str(field.options.get("criticals", MODES[0]))


def verdict(how: str, needs: int, d20: int, d100: int = 100) -> Verdict:
    hit, margin = _margin(needs, d20)
    remarkable = d100 <= margin if how == "charts" else how == "simple" and d20 in (1, 20)
    if hit:
        return "critical" if remarkable else "hit"
    return "fumble" if remarkable else "miss"


def second_roll(needs: int, d20: int, d100: int) -> str:
    """What the log adds about the d100: nothing, if no face of it could have mattered."""
    hit, margin = _margin(needs, d20)
    if margin <= 0:
        return ""
    return f", then {d100} on d100 for a {margin}% chance of a {'critical' if hit else 'fumble'}"


def _margin(needs: int, d20: int) -> tuple[bool, int]:
    """Whether the d20 hit, and by how much it hit or missed."""
    hit = d20 == 20 or (d20 != 1 and d20 >= needs)
    return hit, d20 - needs if hit else needs - d20


@cache
def verdict_chances(how: str, needs: int) -> Mapping[Verdict, float]:
    d100s = range(1, 101) if how == "charts" else (100,)
    counts = Counter(verdict(how, needs, d20, d100) for d20 in range(1, 21) for d100 in d100s)
    verdicts: tuple[Verdict, ...] = ("critical", "hit", "miss", "fumble")
    return {each: counts[each] / counts.total() for each in verdicts}


def critical_chances(field: Battlefield) -> list[tuple[Critical, float]]:
    """All that a critical hit can come to."""
    return chart(field, Criticals).chances if mode(field) == "charts" else [(_doubled(), 1)]


def draw_critical(play: Play, blow: SceneBlow) -> Steps[Critical]:
    if mode(play.board.field) != "charts":
        return _doubled()
    return (yield from _draw(play, blow.attacker, chart(play.board.field, Criticals), "critical"))


def fumble(play: Play, blow: SceneBlow) -> Steps[None]:
    attacker = blow.attacker
    if mode(play.board.field) != "charts":
        yield from inflict(play, attacker.name, _LOST_TURN, "criticals")
        return
    row = yield from _draw(play, attacker, chart(play.board.field, Fumbles), "fumble")
    if (amount := (yield from roll(attacker.side, f"{attacker.name}'s own injury", row.damage))) > 0:
        yield from injury.hurt(play, attacker.name, amount, attacker.name)
    yield from apply_row(play, attacker.name, row, blow.attack)


def apply_row(play: Play, name: str, row: Mishap, weapon: Attack | None = None) -> Steps[None]:
    """What a line of a chart does beside its damage."""
    if row.drops:
        gear.drop(play, name, "charts", weapon)
    if row.slays:
        injury.slay(play, name)
    elif row.condition:
        yield from inflict(play, name, row.condition.ability, "charts")


def inflict(play: Play, name: str, ability: Ability, rule: str) -> Steps[None]:
    yield from resolve(play, expose(None, ability, play[name]), GAME, rule)


@cache
def _doubled() -> Critical:
    return Critical(up_to=1, text="double damage", times=2)


def _draw(play: Play, roller: Piece, table: Rolled[M], title: str) -> Steps[M]:
    face = yield from roll(roller.side, f"{roller.name} on the {title} chart", table.die)
    row = table.at(face)
    play.record(Noted(roller.name, text=f"{title.capitalize()} chart, {face}: {row.text.rstrip('.')}.", rule="charts"))
    return row
