"""What damage does to a piece: losses, and the ladder from steady to routed."""

from game.board.board import Board
from game.board.effects import Condition, Lasting, Save
from game.board.events import HitPointsChanged, Noted, StateChanged
from game.board.piece import DEAD_AT_HP, Piece, State
from game.engine.play import Play, Steps
from game.rules.common import conditions
from game.rules.common.damage import lose_hit_points, regain_hit_points
from game.rules.common.effects.defences import survives_at_zero
from game.rules.common.placement import make_room
from game.rules.mass_battle.checks import roll_save
from game.rules.mass_battle.chits import BROKE_IN, FAILED_TO_ACT, HURT_BY, MORALE_FORCED_IN, STANDS_BY_IN

LADDER: tuple[State, ...] = ("steady", "shaken", "broken", "routed")
SHAKEN_DC = 15

_NEWS: dict[State, str] = {
    "steady": "steady again",
    "shaken": "shaken, and must save to act from now on",
    "broken": "broken, and will retreat from the next turn",
    "routed": "routed, and removed from the table",
    "destroyed": "destroyed",
    "down": "down",
    "dead": "dead",
    "reserve": "sent into reserve",
    "escaped": "escaped",
    "fled": "fled from the field",
}


def morale_dc(hp: int, max_hp: int) -> int | None:
    """For a unit that damage has left at `hp`; None above half strength."""
    if 2 * hp > max_hp:
        return None
    return 15 if 4 * hp > max_hp else 20


def morale_save(dc: int) -> Save:
    return Save("will", dc, fear=True)


def fallen(piece: Piece) -> State:
    """What it becomes on losing all the hit points that it has to lose."""
    if piece.kind == "unit":
        return "destroyed"
    return "dead" if piece.state == "down" else "down"


def goes_below_zero(piece: Piece) -> bool:
    """Whether it goes on losing hit points below 0."""
    return piece.player_character and not survives_at_zero(piece)


def feels_fear(piece: Piece) -> bool:
    return piece.kind == "unit" and not piece.creature.fearless


def is_morale_limited(board: Board, attacker: Piece | None) -> bool:
    """Whether the attacker can force only one morale save on a unit in a turn."""
    return bool(attacker and attacker.kind == "character" and board.field.options.get("limit_character_morale"))


def hurt(play: Play, name: str, amount: int, by: str | None) -> Steps[None]:
    """One damaging hit, and the morale save that it forces."""
    lose_hit_points(play, name, amount, by, DEAD_AT_HP if goes_below_zero(play[name]) else 0)
    play.lay(name, {STANDS_BY_IN: None})
    piece = play[name]
    if piece.hp <= DEAD_AT_HP:
        change_state(play, name, "dead")
        return
    if piece.hp <= 0:
        if piece.fighting and not survives_at_zero(piece):
            change_state(play, name, fallen(piece))
        return
    if by and piece.kind == "unit" and play[by].kind == "character" and not piece.has(f"{HURT_BY} {by}"):
        play.lay(name, {f"{HURT_BY} {by}": True})
    if (dc := morale_dc(piece.hp, piece.max_hp)) is None or not feels_fear(piece):
        return
    if is_morale_limited(play.board, play[by] if by else None):
        if piece.count(MORALE_FORCED_IN) == play.board.turn:
            play.record(Noted(name, text=f"{name}: characters force no second morale save this turn.", rule="morale"))
            return
        play.lay(name, {MORALE_FORCED_IN: play.board.turn})
    yield from check_morale(play, name, dc)


def slay(play: Play, name: str) -> None:
    piece = play[name]
    hp = DEAD_AT_HP if piece.player_character else 0
    if piece.hp != hp:
        play.record(HitPointsChanged(name, hp - piece.hp, hp))
    change_state(play, name, "dead" if piece.player_character else fallen(piece))


def heal(play: Play, name: str, amount: int, by: str | None) -> None:
    """A character that is down gets up once it has a hit point, beside anyone who now stands over it."""
    regain_hit_points(play, name, amount, by)
    conditions.end_mended(play, name)
    if play[name].state == "down" and play[name].hp > 0 and make_room(play, name):
        change_state(play, name, "steady")


def afflict(play: Play, name: str, condition: Condition, rule: str, lasting: Lasting) -> None:
    if conditions.gain(play, name, condition, rule, "turn", lasting) and lasting == "until healed":
        play.lay(name, {conditions.mending_chit(condition.name): True})


def frighten(play: Play, name: str) -> None:
    """Fear shakes a steady unit, and never takes one lower."""
    if feels_fear(play[name]) and play[name].state == "steady":
        change_state(play, name, "shaken")


def check_morale(play: Play, name: str, dc: int) -> Steps[None]:
    if not feels_fear(play[name]):
        why = "Fearless creatures" if play[name].kind == "unit" else "Characters"
        play.record(Noted(name, text=f"{why} make no morale saves.", rule="fearless"))
    elif not (yield from roll_save(play, name, morale_save(dc), "for morale", "morale")):
        change_state(play, name, LADDER[LADDER.index(play[name].state) + 1])


def change_state(play: Play, name: str, state: State) -> None:
    rule = {"shaken": "shaken", "broken": "broken", "fled": "broken", "destroyed": "damage", "down": "damage"}
    if play[name].player_character and state in ("down", "dead"):
        rule[state] = "fallen heroes"
    play.record(StateChanged(name, state, text=f"{name}: {_NEWS[state]}.", rule=rule.get(state, "morale")))
    play.lay(name, {BROKE_IN: play.board.turn if state == "broken" else None})
    if state == "steady":
        play.lay(name, {FAILED_TO_ACT: None})


def save_to_act(play: Play, name: str) -> Steps[bool]:
    """The save with which a shaken unit opens its activation. It is no morale save."""
    if (yield from roll_save(play, name, morale_save(SHAKEN_DC), "to act while shaken", "shaken")):
        return True
    play.lay(name, {FAILED_TO_ACT: True})
    play.record(Noted(name, text=f"{name} did nothing this turn.", rule="shaken"))
    return False
