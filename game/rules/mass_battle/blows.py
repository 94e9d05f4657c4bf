"""One attack on one target: whether it can be made, at what odds and strength, and its rolls."""

import math
from dataclasses import dataclass, replace

from game.board.board import Board
from game.board.creature import Attack
from game.board.dice import D20
from game.board.events import Attacked, Measure
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.play import Play, Steps, roll
from game.engine.refusal import Refusal
from game.geometry.arcs import Arc, arc
from game.geometry.shapes import TOLERANCE_IN, gap, within
from game.rules.common.conditions import modifiers, total
from game.rules.common.damage import Harm
from game.rules.common.sight import cover, gap_measure, unseen, wall_between
from game.rules.mass_battle.checks import arithmetic, chance, natural, succeeds
from game.rules.mass_battle.chits import STANDS_BY_IN
from game.rules.mass_battle.morale import hurt
from game.rules.mass_battle.scale import attack_reach_in, inches, increments, reach_in, to_reach_in

_FULL = (10, 5, 2)
_TO_THE_SIDE = (5, 2, 1)
PER_INCREMENT = -2
_INTO_MELEE = Modifier("into melee", -4)


@dataclass(frozen=True, slots=True)
class BattleBlow:
    attack: Attack
    gap_in: float
    modifiers: tuple[Modifier, ...]
    """To the roll, beside the attack's own bonus."""
    ac: int
    against: str
    harm: Harm
    strength: str = ""
    """Why the damage is multiplied as it is: `front, x10`."""
    rolls: int = 1
    """Separate attack rolls, which a unit makes against a character."""
    critical: Harm | None = None

    @property
    def bonus(self) -> int:
        return self.attack.bonus + total(self.modifiers)

    @property
    def hit_chance(self) -> float:
        return 1 if self.attack.automatic else chance(self.bonus, self.ac)

    @property
    def critical_chance(self) -> float:
        """A hit that threatens, and is then confirmed by a second."""
        if self.critical is None:
            return 0
        return min(self.hit_chance, (21 - self.attack.threat) / 20) * self.hit_chance

    @property
    def mean_damage(self) -> float:
        more = self.critical_chance * (self.critical.mean - self.harm.mean) if self.critical else 0
        return (self.hit_chance * self.harm.mean + more) * self.rolls


def multiplier(unit: Piece, sector: Arc = "front") -> int:
    weakened = (2 * unit.hp <= unit.max_hp) + (4 * unit.hp <= unit.max_hp)
    return (_FULL if sector == "front" else _TO_THE_SIDE)[weakened]


def aim(board: Board, attacker: Piece, target: Piece, attack: Attack, opportunity: bool = False) -> BattleBlow:
    """Raises `Refusal` for an attack that cannot be made from where the two stand."""
    gap_in = gap(attacker.square, target.square)
    to_hit, to_ac = modifiers(attacker, "attack"), modifiers(target, "ac")
    sector: Arc = "front"
    if attack.kind == "melee":
        sector = _melee_arc(board, attacker, target, attack, gap_in)
    else:
        to_hit += _shooting_modifiers(board, attacker, target, attack, gap_in)
        to_ac += cover(board, target)
    touch_ac = target.creature.touch_ac if attack.touch else None
    ac = (target.creature.ac if touch_ac is None else touch_ac) + total(to_ac)
    against = f"{'AC' if touch_ac is None else 'touch AC'} {ac}"
    if to_ac:
        against += f" ({', '.join(f'{value:+d} {label}' for label, value in to_ac)})"

    dice = attack.damage and attack.damage.plus(total(modifiers(attacker, "damage")))
    reduction = target.creature.reduction.against(attack) if target.creature.reduction else 0
    if attacker.kind == "character":
        harm = Harm(dice, extra=attack.extra, reduction=reduction)
        critical = replace(harm, dice=dice.times(attack.critical)) if dice and not attack.automatic else None
        return BattleBlow(attack, gap_in, to_hit, ac, against, harm, critical=critical)
    if target.kind == "character":
        rolls = 1 if opportunity else multiplier(attacker, "side")
        return BattleBlow(attack, gap_in, to_hit, ac, against, Harm(dice, 1, 1, attack.extra, reduction), "x1", rolls)
    times = multiplier(attacker, sector)
    rolls, factor = (1, times) if board.field.options.get("damage") == "multiply" else (times, 1)
    strength = f"{sector if attack.kind == 'melee' else inches(gap_in)}, x{times}"
    return BattleBlow(attack, gap_in, to_hit, ac, against, Harm(dice, rolls, factor, attack.extra, reduction), strength)


def deal(play: Play, name: str, target_name: str, blow: BattleBlow, rule: str = "") -> Steps[None]:
    """Rolls the blow, with the damage and the morale save of each hit, for as long as the target stands."""
    attacker, attack = play[name], blow.attack
    play.lay(target_name, {STANDS_BY_IN: None})
    verb = "attacked" if attack.kind == "melee" else "shot at"
    opening = f"{name} {verb} {target_name} with {attack.name}" + (f" ({blow.strength})" if blow.strength else "")
    rule = rule or _rule(attacker, play[target_name], attack)
    measures: tuple[Measure, ...] = (gap_measure(attacker, play[target_name], inches(blow.gap_in)),)
    for _ in range(blow.rolls):
        if not play[target_name].on_table:
            return
        harm, text = yield from _to_hit(attacker, target_name, blow)
        amount = 0
        if harm:
            amount = yield from harm.roll(attacker.side, f"{name} hit {target_name}: damage")
            text += f" {harm} = {amount}." if harm.dice or harm.extra else ""
            text += f" Left to the game master: {attack.rider}." if attack.rider else ""
        text = f"{opening}: {text}"
        play.record(Attacked(name, target_name, attack.kind, harm is not None, text=text, rule=rule, measures=measures))
        if amount:
            yield from hurt(play, target_name, amount, name)


def _rule(attacker: Piece, target: Piece, attack: Attack) -> str:
    if "character" in (attacker.kind, target.kind):
        return "characters" if attacker.kind == "character" else "against characters"
    return "melee" if attack.kind == "melee" else "shooting"


def _to_hit(attacker: Piece, target_name: str, blow: BattleBlow) -> Steps[tuple[Harm | None, str]]:
    """The damage that the roll has earned, if any, and the roll in words."""
    attack = blow.attack
    if attack.automatic:
        return blow.harm, "an automatic hit."
    purpose = f"{attacker.name}: {attack.name} {blow.bonus:+d} against {target_name}, {blow.against}"
    face = yield from roll(attacker.side, purpose, D20)
    hit = succeeds(face, blow.bonus, blow.ac)
    result = ("hit" if hit else "miss") + natural(face, blow.bonus, blow.ac)
    text = f"{arithmetic(face, attack.bonus, blow.modifiers)} against {blow.against}: {result}."
    if not (hit and blow.critical and face >= attack.threat):
        return blow.harm if hit else None, text
    face = yield from roll(attacker.side, f"{attacker.name}: to confirm a critical", D20)
    confirmed = succeeds(face, blow.bonus, blow.ac)
    text += f" {arithmetic(face, attack.bonus, blow.modifiers)}: {'a critical' if confirmed else 'no critical'}."
    return blow.critical if confirmed else blow.harm, text


def _melee_arc(board: Board, attacker: Piece, target: Piece, attack: Attack, gap_in: float) -> Arc:
    reach = attack_reach_in(attacker.creature, attack)
    if gap_in > reach + TOLERANCE_IN:
        limit = f"reaches {inches(reach)}" if reach else "needs contact"
        reason = f"Out of reach: the gap to {target.name} is {inches(gap_in)}, and the {attack.name} {limit}."
        raise Refusal(reason, "melee", (gap_measure(attacker, target, inches(gap_in)),))
    sector = arc(attacker.square, target.at) if attacker.kind == "unit" else "front"
    if sector == "rear":
        reason = f"{attacker.name} cannot strike to the rear: turn to face {target.name} first."
        raise Refusal(reason, "arcs", (Measure((attacker.at, target.at), "rear"),))
    if wall := wall_between(board, attacker, target):
        reason = f"{attacker.name} cannot strike {target.name} through {wall}."
        raise Refusal(reason, "walls", (Measure((attacker.at, target.at)),))
    return sector


def _shooting_modifiers(
    board: Board, shooter: Piece, target: Piece, attack: Attack, gap_in: float
) -> tuple[Modifier, ...]:
    increment_in, most = increments(attack)
    if not most:
        raise Refusal(f"No range is known for the {attack.name}.", "shooting")
    increment = max(1, math.ceil((gap_in - TOLERANCE_IN) / increment_in))
    if increment > most:
        reason = f"Out of range: the gap to {target.name} is {inches(gap_in)}, and the {attack.name} carries"
        measure = gap_measure(shooter, target, inches(gap_in))
        raise Refusal(f"{reason} {inches(increment_in * most)}.", "shooting", (measure,))
    if refusal := unseen(board, shooter, target.at, target.name):
        raise refusal
    penalties = (Modifier("range", PER_INCREMENT * (increment - 1)),) if increment > 1 else ()
    return (*penalties, _INTO_MELEE) if _in_melee_with_a_friend(board, shooter, target) else penalties


def _in_melee_with_a_friend(board: Board, shooter: Piece, target: Piece) -> bool:
    return any(
        other.name != shooter.name
        and not board.are_enemies(shooter, other)
        and within(other.square, target.square, max(reach_in(other.creature), reach_in(target.creature)))
        for other in board.near(target, to_reach_in(board.pieces.longest_reach_ft))
    )
