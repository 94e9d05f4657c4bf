"""Maneuvers, declared with the action: charge, set spear, parry, smash and disarm."""

from collections.abc import Iterator
from dataclasses import replace

from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.board.creature import Attack
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.orders import Declare
from game.engine.plans import Modifier
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.geometry.shapes import within
from game.rules.action_scene.charts import ManeuverFigures, chart
from game.rules.action_scene.chits import CHARGED_IN, MANEUVER
from game.rules.action_scene.figures.engagement import foes_of
from game.rules.action_scene.figures.saves import roll_save
from game.rules.action_scene.figures.stats import ENGAGED_IN, able, speed_in, weapons
from game.rules.action_scene.weapons import gear
from game.rules.action_scene.weapons.blows import SceneBlow, SceneHooks
from game.rules.action_scene.weapons.names import words_of
from game.rules.common import charging, doors
from game.rules.common.consequences import Consequences
from game.rules.common.hooks import Hit

CHARGE, SET_SPEAR, PARRY, SMASH, DISARM = NAMES = ("charge", "set spear", "parry", "smash", "disarm")

_DISARMS = "a save against death, or a dropped weapon"


def possible(board: Board, piece: Piece) -> Iterator[tuple[Declare, str]]:
    """Each maneuver that the figure can declare, with a few words on it."""
    if not _is_allowed(board, piece, CHARGE):
        return
    table = chart(board.field, ManeuverFigures)
    hints = {
        CHARGE: f"{table.charge_feet} ft straight: {table.charge_attack:+d} to hit, and AC {-table.charge_ac} worse",
        SET_SPEAR: f"Stand, and strike a charger first for x{table.set_spear_times} damage",
        PARRY: f"No attack; melee attacks on it take {table.parry_attack:+d}",
        SMASH: f"{table.smash_attack:+d} to hit for x{table.smash_times} damage, after everyone else",
        DISARM: f"A hit deals no damage, but forces {_DISARMS}",
    }
    engaged = bool(foes_of(board, piece))
    for name, hint in hints.items():
        order = Declare(piece.name, "stand" if engaged or name == SET_SPEAR else "move", "attack", name)
        if refusal(board, piece, order) is None:
            yield order, hint


def refusal(board: Board, piece: Piece, order: Declare) -> Refusal | None:
    if not _is_allowed(board, piece, order.maneuver):
        return Refusal("Maneuvers are an optional rule, which is off in this fight.", "maneuvers")
    if order.maneuver not in NAMES:
        return Refusal(f'There is no maneuver "{order.maneuver}". They are: {", ".join(NAMES)}.', "maneuvers")
    lack = _lack(board, piece, order)
    return Refusal(f"{piece.name} cannot {order.maneuver}: that needs {lack}.", "maneuvers") if lack else None


def _is_allowed(board: Board, piece: Piece, maneuver: str | None) -> bool:
    """A lance, a powerful charge or a pounce allows the charge whether or not the option is on."""
    return bool(board.field.options.get("maneuvers")) or (
        maneuver == CHARGE and charging.has_charge_ability(piece.creature)
    )


def _lack(board: Board, piece: Piece, order: Declare) -> str | None:
    """The first thing that the maneuver needs and the figure does not have."""
    name, table = order.maneuver, chart(board.field, ManeuverFigures)
    arms = [attack for attack in weapons(piece, "melee") if not gear.has_dropped(piece, attack)]
    targets = (*board.enemies_of(piece), *(doors.to_break(board, piece) if name in (CHARGE, SMASH) else ()))
    near = [e for e in targets if within(piece.square, e.square, ENGAGED_IN + speed_in(piece) + speed_in(e))]
    needs = {
        "an attack as the action": order.action == "attack" or (name == PARRY and order.action == "none"),
        "a melee attack": bool(arms),
        "an enemy near enough to fight in this round": bool(near),
    }
    if name in (CHARGE, SET_SPEAR):
        needs["a figure that is not engaged"] = not foes_of(board, piece)
    if name == CHARGE:
        needs["a move"] = order.move == "move"
        needs["steady nerves"] = piece.state == "steady"
        needs[f"a speed of {table.charge_feet} ft"] = speed_in(piece) >= _run_up_in(board)
        far = (e for e in near if not within(piece.square, e.square, ENGAGED_IN + _run_up_in(board) - 0.001))
        needs[f"an enemy with room for a run of {table.charge_feet} ft"] = any(far)
    if name == SET_SPEAR:
        needs["a figure that stands"] = order.move == "stand"
        needs["a spear"] = any(_is_spear(board, attack) for attack in arms)
    if name in (PARRY, DISARM):
        needs["a weapon in hand"] = bool(gear.in_hand(piece))
    if name == DISARM:
        needs["an enemy that holds a weapon"] = any(gear.in_hand(e) or gear.in_hand(e, "ranged") for e in near)
    return next((need for need, met in needs.items() if not met), None)


class Maneuvers(SceneHooks):
    def on_aim(self, board: Board, blow: SceneBlow, game: Consequences) -> SceneBlow:
        if not (blow.attacker.has(MANEUVER) or blow.target.has(MANEUVER)):
            return blow
        table, target = chart(board.field, ManeuverFigures), blow.target
        if has_charged(board, target):
            blow = replace(blow, to_ac=(*blow.to_ac, Modifier("charging", table.charge_ac)))
        if not blow.melee or blow.contest or blow.automatic:
            return blow
        if target.word(MANEUVER) == PARRY and able(target):
            blow = _with(blow, "parried", table.parry_attack)
        maneuver = blow.attacker.word(MANEUVER) if blow.occasion == "action" else ""
        if maneuver == CHARGE and has_charged(board, blow.attacker):
            attack = charging.powerful(blow.attacker.creature, blow.attack)
            times = charging.LANCE_TIMES if charging.is_lance(attack) else 1
            return _with(replace(blow, attack=attack), CHARGE, table.charge_attack, times)
        if maneuver == SET_SPEAR and has_charged(board, target) and _is_spear(board, blow.attack):
            return _with(blow, SET_SPEAR, 0, table.set_spear_times)
        if maneuver == SMASH:
            return _with(blow, SMASH, table.smash_attack, table.smash_times)
        if maneuver == DISARM and (gear.in_hand(target) or gear.in_hand(target, "ranged")):
            return replace(_with(blow, DISARM, table.disarm_attack), effect=_DISARMS, notes=())
        return blow

    def after_hit(self, play: Play, blow: SceneBlow, hit: Hit, game: Consequences) -> Steps[None]:
        name = blow.target.name
        if blow.effect == _DISARMS and not (
            yield from roll_save(play, name, why="to keep the weapon", rule="maneuvers")
        ):
            gear.drop(play, name, "maneuvers")

    def after_move(self, play: Play, name: str, straight_in: float) -> None:
        if play[name].word(MANEUVER) != CHARGE:
            return
        charged = straight_in >= _run_up_in(play.board)
        play.lay(name, {CHARGED_IN: play.board.turn if charged else None})
        text = f"{name} charged." if charged else f"{name} did not run far enough in a straight line to charge."
        play.record(Noted(name, text=text, rule="maneuvers"))

    def move_notes(self, board: Board, piece: Piece, straight_in: float) -> tuple[str, ...]:
        if piece.word(MANEUVER) != CHARGE:
            return ()
        short = f"No charge: the last {chart(board.field, ManeuverFigures).charge_feet} ft must be straight"
        return ("A charge" if straight_in >= _run_up_in(board) else short,)

    def priority(self, board: Board, piece: Piece) -> int:
        if piece.word(MANEUVER) == SET_SPEAR:
            return any(has_charged(board, foe) for foe in foes_of(board, piece))
        return -(piece.word(MANEUVER) == SMASH)

    def card_notes(self, board: Board, piece: Piece) -> Iterator[str]:
        if has_charged(board, piece):
            yield f"Charged: AC {-chart(board.field, ManeuverFigures).charge_ac} worse in this round"


def _with(blow: SceneBlow, label: str, to_hit: int, factor: int = 1) -> SceneBlow:
    return replace(
        blow,
        to_hit=(*blow.to_hit, Modifier(label, to_hit)) if to_hit else blow.to_hit,
        factors=(*blow.factors, Modifier(label, factor)) if factor > 1 else blow.factors,
    )


def has_charged(board: Board, piece: Piece) -> bool:
    return piece.chits.get(CHARGED_IN) == board.turn


def _run_up_in(board: Board) -> float:
    return chart(board.field, ManeuverFigures).charge_feet / FEET_PER_INCH


def _is_spear(board: Board, attack: Attack) -> bool:
    return any(words_of(spear) <= words_of(attack.name) for spear in chart(board.field, ManeuverFigures).spears)
