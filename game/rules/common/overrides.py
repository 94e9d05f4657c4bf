"""The game master's overrides. Each game goes on to its next decision afterwards, as after any order."""

from dataclasses import replace
from functools import partial

from game.board.board import Board
from game.board.chits import chit
from game.board.creature import Attack
from game.board.dice import Dice
from game.board.effects import Ability, HealingEffect, Save
from game.board.events import (
    ConditionEnded,
    ConditionGained,
    Depicted,
    HitPointsChanged,
    InitiativeSet,
    Measure,
    Moved,
    Noted,
    PieceAdded,
    StateChanged,
)
from game.board.piece import DEAD_AT_HP, FIGHTING, Piece, State
from game.engine.orders import (
    Add,
    CallSave,
    Damage,
    Depict,
    EndZone,
    Heal,
    Hide,
    Impose,
    Lift,
    Override,
    Place,
    Remove,
    Reveal,
    Set,
    SetTerrain,
    Skip,
)
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.geometry.shapes import Pose
from game.rules.common import conditions, victory, zones
from game.rules.common.condition_words import describe_condition
from game.rules.common.consequences import Consequences
from game.rules.common.damage import DamagePart, Harm
from game.rules.common.doors import doors_of
from game.rules.common.effects.defences import PHYSICAL, defended
from game.rules.common.effects.exposure import expose
from game.rules.common.effects.resolving import resolve, wound
from game.rules.common.effects.saving import roll_save
from game.rules.common.hiding import set_hidden
from game.rules.common.moves import course
from game.rules.common.names import named, standing
from game.rules.common.placement import make_room, outside_zone
from game.rules.common.terrain_overrides import set_terrain

SKIPS = chit("skips a go")
"""The chit of a piece whose go the game master has skipped. The game picks it up when it skips that go."""


def override(play: Play, order: Override, game: Consequences) -> Steps[None]:
    match order:
        case Place():
            _place(play, order)
        case Add():
            yield from _add(play, order.newcomer, game)
        case SetTerrain():
            set_terrain(play, order, partial(_line, play), check_fit)
        case Set():
            yield from _set(play, order, game)
        case Damage():
            yield from _damage(play, order, game)
        case Heal():
            yield from _heal(play, order, game)
        case Impose(name, condition):
            _announce(play, name, f"given {describe_condition(condition, game.turn_word, play.board.turn)}")
            play.record(ConditionGained(name, conditions.as_known(play[name], condition)))
        case Lift(name, condition_name):
            _lift(play, name, condition_name)
        case Depict(name, emblem, picture):
            standing(play.board, name)
            play.record(Depicted(name, emblem, picture))
        case EndZone():
            zones.dispel(play, order)
        case Hide(name) | Reveal(name):
            hides = isinstance(order, Hide)
            set_hidden(play, name, hides, _line(play, f"{name} {'hidden' if hides else 'revealed'}"))
        case Remove(name):
            _announce(play, name, "taken off the table")
            play.record(StateChanged(name, "fled"))
        case CallSave(name, "morale", dc):
            _announce(play, name, "called on to check morale")
            yield from game.check_morale(play, name, dc)
        case CallSave(name, kind, dc) if kind != "morale":
            _announce(play, name, "called on to save")
            yield from roll_save(play, name, Save(kind, dc), game, "", "saves")
        case Skip(name):
            _announce(play, name, "to lose a go")
            play.lay(name, {SKIPS: True})


def check_fit(board: Board, piece: Piece) -> None:
    """Refuses a piece that overlaps anything where it stands."""
    if blocker := course(board, piece).blocker(piece.square):
        outline = Measure(piece.square.corners, closed=True)
        raise Refusal(f"{piece.name} does not fit there: it would overlap {blocker}.", "hand", (outline,))


def _line(play: Play, what: str) -> str:
    return f"{'Override' if play.board.begun else 'Deployment'}: {what}."


def _announce(play: Play, name: str, what: str) -> None:
    standing(play.board, name)
    play.record(Noted(name, text=_line(play, f"{name} {what}"), rule="hand"))


def _as_dice(amount: int | Dice) -> Dice:
    dice = amount if isinstance(amount, Dice) else Dice(bonus=amount)
    if not dice.count and dice.bonus < 1:
        raise Refusal(f"The amount must be 1 or more, not {amount}.", "hand")
    return dice


def _damage(play: Play, order: Damage, game: Consequences) -> Steps[None]:
    name, dice, kind = order.piece, _as_dice(order.amount), " ".join(order.kind.casefold().split())
    _announce(play, name, f"to take {dice} {f'{kind} ' if kind else ''}damage")
    creature, qualities = play[name].creature, (*kind.split(), *(["cold iron"] if "cold iron" in kind else []))
    part = DamagePart(dice, floor=1)
    if PHYSICAL.intersection(qualities):
        reduction = creature.reduction.against(Attack(kind, "melee", qualities=qualities)) if creature.reduction else 0
        part = defended(creature, dice, "", qualities, "weapon", 1)
        part = replace(part, less=part.less + reduction, reduction=reduction)
    elif kind:
        part = defended(creature, dice, kind, qualities, "other", 1)
    harm = Harm((part,))
    dealt = yield from harm.roll(play[name].side, f"Damage to {name}")
    if dice.count or dealt.amount != dice.bonus:
        play.record(Noted(name, text=f"{name}: {harm} = {dealt.amount}.", rule="immunity" if part.why else "damage"))
    yield from wound(play, name, dealt, None, game)


def _heal(play: Play, order: Heal, game: Consequences) -> Steps[None]:
    name, dice = order.piece, _as_dice(order.amount)
    _announce(play, name, f"healed by {dice}{', as by a spell' if order.kind else ''}")
    cure = Ability("healing", (HealingEffect(dice),), trigger="cast" if order.kind else "use", resistible=False)
    yield from resolve(
        play, expose(play[name] if conditions.swallower(play[name]) else None, cure, play[name]), game, "hand"
    )


def _place(play: Play, order: Place) -> None:
    for name, (x, y, facing) in order.poses.items():
        path = (standing(play.board, name).pose, Pose(x, y, facing % 360))
        if refusal := outside_zone(play.board, play[name].moved_to(path[-1])):
            raise refusal
        text = _line(play, f"{name} placed at ({x:.1f}, {y:.1f}), facing {facing % 360:.0f}°")
        play.record(Moved(name, path, lifted=True, text=text, rule="hand"))
    for name in order.poses:
        check_fit(play.board, play[name])


def _add(play: Play, piece: Piece, game: Consequences) -> Steps[None]:
    taken = (*play.board.pieces, *(door.name for door in doors_of(play.board)))
    if piece.name.casefold() in map(str.casefold, taken) or not piece.name.strip():
        raise Refusal(f'A new piece needs a name of its own, which "{piece.name}" is not.', "hand")
    if piece.side not in play.board.field.teams:
        raise Refusal(f'There is no side called "{piece.side}".', "hand")
    if piece.kind not in game.states:
        raise Refusal(f"This game has no {piece.kind}s.", "hand")
    if refusal := outside_zone(play.board, piece):
        raise refusal
    if piece.state != "reserve":
        check_fit(play.board, piece)
    play.record(PieceAdded(piece, text=_line(play, f"{piece.name} added to {piece.side}"), rule="hand"))
    if play.board.begun:
        victory.count_in(play, piece.name)
        if piece.state != "reserve":
            yield from game.join(play, piece.name)


def _set(play: Play, order: Set, game: Consequences) -> Steps[None]:
    piece = named(play.board, order.piece)
    hp, state = _figures(piece, order, game)
    finds_room = piece.state == "reserve" or (piece.on_table and not piece.is_solid)
    if state in FIGHTING and not piece.is_solid and not (finds_room and make_room(play, piece.name)):
        check_fit(play.board, replace(piece, state=state))
    given = {"hit points": order.hp, "state": order.state, "initiative": order.initiative}
    changes = ", ".join(f"{figure} {value}" for figure, value in given.items() if value is not None)
    if not changes:
        raise Refusal("Give hit points, a state or an initiative to set.", "hand")
    play.record(Noted(piece.name, text=_line(play, f"{piece.name} set to {changes}"), rule="hand"))
    if hp != piece.hp:
        play.record(HitPointsChanged(piece.name, hp - piece.hp, hp))
    if order.initiative is not None:
        play.record(InitiativeSet(piece.name, order.initiative))
    if state != piece.state:
        game.change_state(play, piece.name, state)
    victory.count_in_if_back(play, piece.name)
    if play.board.begun and state in FIGHTING and not piece.fighting and play[piece.name].initiative is None:
        yield from game.join(play, piece.name)


def _figures(piece: Piece, order: Set, game: Consequences) -> tuple[int, State]:
    """The hit points and the state after `order`, which must agree with each other."""
    hp = piece.hp if order.hp is None else order.hp
    state = order.state or piece.state
    least = DEAD_AT_HP if piece.kind == "character" and piece.player_character else 0
    if not least <= hp <= piece.max_hp:
        raise Refusal(f"{piece.name} can have from {least} to {piece.max_hp} hit points, not {hp}.", "hand")
    if state not in game.states[piece.kind]:
        raise Refusal(f"A {piece.kind} cannot be {state}; it can be {', '.join(game.states[piece.kind])}.", "hand")
    if hp == DEAD_AT_HP and order.state is None:
        state = "dead"
    elif hp <= 0 and (state in FIGHTING or state == "reserve"):
        if order.hp is None and not piece.fighting:
            raise Refusal(f"{piece.name} needs hit points to come back.", "hand")
        state = state if order.hp is None else game.fallen(replace(piece, state="steady"))
    elif hp > 0 and piece.hp <= 0 and order.state is None:
        state = "steady"
    return hp, state


def _lift(play: Play, name: str, condition_name: str) -> None:
    if not (had := conditions.called(standing(play.board, name), condition_name)):
        raise Refusal(f'{name} has no condition called "{condition_name}".', "hand")
    _announce(play, name, f"rid of {had[0].name}")
    for condition in had:
        play.record(ConditionEnded(name, condition.name))
