"""Zones, cards and the strip of phases."""

from collections.abc import Iterator

from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.board.creature import Attack
from game.board.piece import Piece
from game.engine.views import Card, Slot, Zone
from game.geometry.arcs import reach_zone
from game.rules.action_scene import chits
from game.rules.action_scene.chits import COMBAT, DECLARATIONS, FIRE, MOVEMENT, PHASES, RALLY, RESOLUTION
from game.rules.action_scene.figures import injury, morale, stats
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.engagement import engages, foes_of
from game.rules.action_scene.figures.initiative import count_of
from game.rules.action_scene.figures.saves import save_needs
from game.rules.action_scene.figures.stats import ENGAGED_IN, bands, feet
from game.rules.action_scene.optional import active_hooks
from game.rules.action_scene.rounds import declarations, goes
from game.rules.common import conditions
from game.rules.common.cards import attack_heads, with_abilities
from game.rules.common.condition_words import describe_condition
from game.rules.common.modes import describe_speeds
from game.rules.common.names import capitalised
from game.rules.common.overrides import SKIPS


def zones(board: Board, piece: Piece) -> tuple[Zone, ...]:
    found = [Zone("reach", reach_zone(piece.square, ENGAGED_IN), feet(ENGAGED_IN))]
    if weapon := max(stats.weapons(piece, "ranged"), key=lambda attack: bands(attack)[-1][0], default=None):
        for limit_in, _, value in bands(weapon):
            found.append(Zone("range", reach_zone(piece.square, limit_in), f"{weapon.name} {value:+d}"))
    return tuple(found)


def card(board: Board, piece: Piece) -> Card:
    creature = piece.creature
    speeds = describe_speeds(piece, lambda speed_ft: feet(speed_ft / FEET_PER_INCH))
    numbers = [
        ("AC", str(creature.ac - conditions.total(conditions.modifiers(piece, "ac")))),
        ("THAC0", str(stats.thac0(creature))),
        *(("Speed" if mode == "walk" else mode.capitalize(), each) for mode, each in speeds),
        ("Initiative", "–" if piece.initiative is None else str(piece.initiative)),
        ("Dexterity", f"{stats.dexterity(creature):+d}"),
        ("Death save", str(save_needs(piece))),
    ]
    numbers += [(kind.capitalize(), str(needs)) for kind, needs in creature.old_saves]
    if creature.is_old_school and creature.hit_dice:
        numbers.append(("Hit Dice", str(creature.hit_dice)))
    if not piece.player_character:
        numbers.append(("Morale", str(stats.morale(creature))))
    role = ", player character" if piece.player_character else f" ({piece.group})" if piece.group else ""
    attacks = (" and ".join(_attack(*each) for each in attack_heads(routine)) for routine in creature.routines)
    subtitle = f"{capitalised(creature.name)}{role}"
    plain = Card(subtitle, tuple(numbers), tuple(attacks), tuple(_notes(board, piece)))
    return with_abilities(plain, board, piece, GAME)


def strip(board: Board) -> tuple[Slot, ...]:
    """Each phase with those who have a go in it. Until a figure has declared, it is taken to move and act."""
    if not board.begun:
        return ()
    now, slots = PHASES.index(board.phase), []
    fighting = [piece for piece in board.on_table() if piece.fighting]
    for phase in (DECLARATIONS, MOVEMENT, FIRE, RALLY, COMBAT, RESOLUTION):
        due = [piece for piece in fighting if _has_go(piece, phase) and piece.name not in _in_hand(board, phase)]
        due.sort(key=lambda piece: (goes.place(board, piece, phase), goes.kind(board, piece, phase)))
        going = (name for name in _in_hand(board, phase) if goes.is_due(board.pieces[name], phase))
        names = (*going, *(piece.name for piece in due))
        if PHASES.index(phase) < now:
            slots.append(Slot(phase.capitalize(), (), "past"))
        elif phase == board.phase:
            slots.append(Slot(_label(board), names, "now"))
        elif names or phase not in (FIRE, RALLY):
            slots.append(Slot(phase.capitalize(), names, "later"))
    return tuple(slots)


def _in_hand(board: Board, phase: str) -> tuple[str, ...]:
    return (board.active, *board.queue) if board.active and phase == board.phase else ()


def _has_go(piece: Piece, phase: str) -> bool:
    if phase == RALLY:
        return piece.state == "shaken"
    expected = phase in (MOVEMENT, COMBAT) and not piece.has(chits.DECLARED)
    return stats.able(piece) and (expected or goes.is_due(piece, phase))


def _label(board: Board) -> str:
    label = board.phase.capitalize()
    if board.active is None or board.phase == DECLARATIONS:
        return label
    active = board.pieces[board.active]
    label += f" on {count_of(active)}{', a tie' if injury.in_tie(board) else ''}"
    # A spell's action is spent before its dice are asked for.
    has_action = board.phase == COMBAT and active.word(chits.ACTION)
    return f"{label}: {goes.KINDS[goes.kind(board, active, COMBAT)]}" if has_action else label


def _attack(head: str, attack: Attack) -> str:
    dice = [str(attack.damage or ""), *(f"{each.dice} {each.kind}".strip() for each in attack.extra)]
    details = [" plus ".join(filter(None, dice))]
    if attack.kind == "ranged":
        details.append("/".join(feet(limit_in).removesuffix(" ft") for limit_in, _, _ in bands(attack)) + " ft")
    if attack.reloads:
        details.append("reloads")
    return f"{head} ({', '.join(filter(None, details)) or 'no damage'})"


def _notes(board: Board, piece: Piece) -> Iterator[str]:
    if piece.fighting and piece.has(chits.DECLARED) and (last := declarations.last_declared(piece)):
        yield f"Declared: {declarations.said(last)}" if stats.able(piece) else "Cannot act"
    if engages(piece) and (foes := foes_of(board, piece)):
        yield f"Engaged with {', '.join(foe.name for foe in foes)}"
    if piece.fighting and not piece.hp and not conditions.is_felled(piece):
        yield "Falls when this count ends"
    if piece.has(chits.DYING):
        yield "Must save against death as the round ends"
    if piece.state == "shaken":
        yield "Shaken: cannot advance, and strikes only engaged foes"
    for each in piece.conditions:
        yield describe_condition(each, "round", board.turn) + (
            ", until healed" if conditions.mends(piece, each) else ""
        )
    if piece.has(SKIPS):
        yield "Loses its next go"
    if not piece.player_character and not morale.checks(piece):
        yield "Never checks morale"
    for hooks in active_hooks(board.field):
        yield from hooks.card_notes(board, piece)
