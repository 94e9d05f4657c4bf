"""Cards, zones and the turn strip."""

from collections.abc import Iterator

from game.board.board import Board
from game.board.creature import Attack, Creature, Routine
from game.board.piece import Piece
from game.engine.views import Card, Slot, Zone
from game.geometry.arcs import arc_zones, reach_zone
from game.rules.common import conditions
from game.rules.common.cards import attack_heads, with_abilities
from game.rules.common.condition_words import describe_condition
from game.rules.common.modes import describe_speeds
from game.rules.common.names import capitalised
from game.rules.common.overrides import SKIPS
from game.rules.mass_battle import chits, parting_blows
from game.rules.mass_battle.blows import CHARGING, PER_INCREMENT
from game.rules.mass_battle.chits import CHARGED
from game.rules.mass_battle.consequences import GAME
from game.rules.mass_battle.initiative import BANDS, band, in_order
from game.rules.mass_battle.morale import SHAKEN_DC
from game.rules.mass_battle.movement import ground_left_in
from game.rules.mass_battle.scale import (
    attack_reach_in,
    attacks_of,
    inches,
    increments,
    multiplier,
    range_in,
    reach_in,
    to_move_in,
)
from game.rules.mass_battle.turn import PHASES, phases_gone


def zones(piece: Piece) -> tuple[Zone, ...]:
    reach = reach_in(piece.creature) if attacks_of(piece.creature, "melee") else 0
    found = []
    if reach and piece.kind == "character":
        found.append(Zone("reach", reach_zone(piece.square, reach), f"reach {inches(reach)}"))
    elif reach:
        labels = {"front": f"x{multiplier(piece)}", "side": f"x{multiplier(piece, 'side')}", "rear": ""}
        found += [Zone(sector, shape, labels[sector]) for sector, shape in arc_zones(piece.square, reach).items()]
    if weapon := max(attacks_of(piece.creature, "ranged"), key=range_in, default=None):
        increment_in, most = increments(weapon)
        for number in range(most):
            label = f"{weapon.name} {PER_INCREMENT * number:+d}"
            found.append(Zone("range", reach_zone(piece.square, increment_in * (number + 1)), label))
    return tuple(found)


def card(board: Board, piece: Piece) -> Card:
    creature = piece.creature

    def move(feet: float) -> str:
        single_in = to_move_in(piece, feet)
        return inches(single_in) if piece.kind == "unit" else f"{inches(single_in)} / {inches(2 * single_in)}"

    charged = CHARGING.value if piece.has(CHARGED) else 0
    figures = [
        ("AC", str(creature.ac + conditions.total(conditions.modifiers(piece, "ac")) + charged)),
        *(("Move" if mode == "walk" else mode.capitalize(), each) for mode, each in describe_speeds(piece, move)),
        ("Reach", inches(reach_in(creature))),
        ("Initiative", f"{creature.initiative:+d}" if piece.initiative is None else str(piece.initiative)),
        ("Fort", f"{creature.fort:+d}"),
        ("Ref", f"{creature.ref:+d}"),
        ("Will", f"{creature.will:+d}"),
    ]
    if piece.kind == "unit" and piece.hp:
        figures.append(("Damage", f"x{multiplier(piece)}"))
    if piece.leadership is not None:
        figures.append(("Leadership", f"{piece.leadership:+d}"))
    subtitle = f"{creature.name}, {creature.size} unit" if piece.kind == "unit" else f"{creature.name}, character"
    attacks = tuple(_routine(creature, routine) for routine in creature.routines)
    plain = Card(capitalised(subtitle), tuple(figures), attacks, tuple(_notes(board, piece)))
    return with_abilities(plain, board, piece, GAME)


def strip(board: Board) -> tuple[Slot, ...]:
    if not board.begun:
        return ()
    pieces = in_order(piece for piece in board.on_table() if piece.fighting)
    characters = tuple(piece.name for piece in pieces if piece.kind == "character")
    gone = phases_gone(board)
    slots = []
    for number, phase in enumerate(PHASES):
        if phase in BANDS:
            names = tuple(piece.name for piece in pieces if piece.kind == "unit" and BANDS[band(piece)] == phase)
        elif not (names := characters):
            continue
        label = phase if phase in BANDS else "Characters"
        slots.append(Slot(label, names, "past" if number < gone else "now" if phase == board.phase else "later"))
    return tuple(slots)


def _routine(creature: Creature, routine: Routine) -> str:
    return " and ".join(_attack(creature, attack, head) for head, attack in attack_heads(routine))


def _attack(creature: Creature, attack: Attack, head: str) -> str:
    extras = (f"{extra.dice} {extra.kind}".strip() for extra in attack.extra)
    details = [" plus ".join([*([str(attack.damage)] if attack.damage else []), *extras]) or "no damage"]
    if attack.kind == "ranged":
        increment_in, most = increments(attack)
        details.append(
            f"{inches(increment_in)} steps to {inches(range_in(attack))}" if most > 1 else inches(increment_in)
        )
    elif attack_reach_in(creature, attack) != reach_in(creature):
        details.append(f"reach {inches(attack_reach_in(creature, attack))}")
    touch = " touch" if attack.touch and not attack.automatic else ""
    return f"{head}{touch} ({', '.join(details)})"


def _notes(board: Board, piece: Piece) -> Iterator[str]:
    if piece.has(CHARGED):
        yield f"Charged: AC {-CHARGING.value} worse until its next go"
    creature = piece.creature
    if piece.state == "shaken":
        yield f"Shaken: needs a Will save at DC {SHAKEN_DC} to act"
    if piece.state == "broken":
        yield f"Broken: retreats to the {board.field.side(piece.side).home} unless rallied"
    yield from (describe_condition(condition, "turn", board.turn) for condition in piece.conditions)
    if piece.has(SKIPS):
        yield "Loses its next go"
    if board.begun and piece.count(chits.STANDS_BY_IN) == board.turn:
        yield "Standing by until the next turn, or until attacked"
    if piece.has(chits.COVERED):
        yield f"Can move {inches(ground_left_in(piece))} more in this turn"
    for name in (chit.removeprefix(f"{chits.HURT_BY} ") for chit in piece.chits if chit.startswith(chits.HURT_BY)):
        if (
            name in board.pieces
            and board.pieces[name].on_table
            and parting_blows.is_owed(board, piece, board.pieces[name])
        ):
            yield f"Parting blows for {name}, if it leaves this unit's reach"
    if piece.has(chits.FAILED_TO_ACT) or piece.count(chits.OPPORTUNITIES_TAKEN) >= creature.opportunities:
        yield "No attack of opportunity until its next activation"
    elif creature.opportunities > 1:
        yield f"Attacks of opportunity left: {creature.opportunities - piece.count(chits.OPPORTUNITIES_TAKEN)}"
    if creature.fearless and piece.kind == "unit":
        yield "Fearless"
