"""Critical hits and misses: by the natural 20 and 1, or by a d100 and the charts."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Literal, TypeVar

from game.board.battlefield import Battlefield
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.play import Play, Steps, roll
from game.rules.action_scene.charts import Affliction, Critical, Criticals, Fumbles, Mishap, Rolled, chart
from game.rules.action_scene.figures import injury
from game.rules.action_scene.weapons import gear
from game.rules.action_scene.weapons.blows import SceneBlow

Verdict = Literal["critical", "hit", "miss", "fumble"]
M = TypeVar("M", bound=Mishap)

MODES = ("simple", "charts", "off")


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
    return f", then {d100} on d100 for a {margin}% chance of a {'critical' if hit else 'fumble'}" * (margin > 0)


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
        suffer(play, attacker.name, Affliction(name="lost turn", stops_action=True, lasts=1), "criticals")
        return
    row = yield from _draw(play, attacker, chart(play.board.field, Fumbles), "fumble")
    if (amount := (yield from roll(attacker.side, f"{attacker.name}'s own injury", row.damage))) > 0:
        yield from injury.hurt(play, attacker.name, amount, attacker.name)
    if row.drops:
        gear.drop(play, attacker.name, "charts", blow.attack)
    _befall(play, attacker.name, row)


def maim(play: Play, name: str, row: Critical) -> None:
    """What a critical hit does beside its damage."""
    if row.drops:
        gear.drop(play, name, "charts")
    _befall(play, name, row)


def suffer(play: Play, name: str, affliction: Affliction, rule: str) -> None:
    if isinstance(affliction.lasts, int):
        injury.afflict(play, name, affliction.condition(play.board.turn + affliction.lasts), rule)
    else:
        injury.afflict(play, name, affliction.condition(), rule, affliction.lasts)


@cache
def _doubled() -> Critical:
    return Critical(up_to=1, text="double damage", times=2)


def _draw(play: Play, roller: Piece, table: Rolled[M], title: str) -> Steps[M]:
    face = yield from roll(roller.side, f"{roller.name} on the {title} chart", table.die)
    row = table.at(face)
    play.record(Noted(roller.name, text=f"{title.capitalize()} chart, {face}: {row.text.rstrip('.')}.", rule="charts"))
    return row


def _befall(play: Play, name: str, row: Mishap) -> None:
    if row.slays:
        injury.slay(play, name)
    elif row.condition:
        suffer(play, name, row.condition, "charts")
