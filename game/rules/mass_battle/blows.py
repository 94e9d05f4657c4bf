"""One attack on one target: whether it can be made, at what odds and strength, and its rolls."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from game.board.board import Board
from game.board.creature import Attack
from game.board.dice import D20
from game.board.events import Attacked, Measure
from game.board.piece import Piece
from game.engine.plans import Modifier, arithmetic
from game.engine.play import Play, Steps, roll
from game.engine.refusal import Refusal
from game.geometry.arcs import Arc, arc
from game.geometry.shapes import TOLERANCE_IN, gap
from game.rules.common import doors, hits
from game.rules.common.abilities import hooks_for, zone_hooks
from game.rules.common.blows import Blow, Conditions, Occasion, from_conditions
from game.rules.common.conditions import total
from game.rules.common.damage import Chances, Harm, either
from game.rules.common.effects.resolving import roll_miss_chance
from game.rules.common.sight import gap_measure, unseen, wall_between
from game.rules.mass_battle import position
from game.rules.mass_battle.checks import chance, natural, succeeds
from game.rules.mass_battle.chits import CHARGED, STANDS_BY_IN, WHEELED
from game.rules.mass_battle.consequences import GAME
from game.rules.mass_battle.flanking import FLANKING, flanks
from game.rules.mass_battle.scale import (
    attack_reach_in,
    inches,
    increments,
    multiplier,
    near_enough_to_reach,
    reaches,
)

PER_INCREMENT = -2
CHARGE, CHARGING = Modifier("charge", 2), Modifier("charging", -2)
"""To the charger's attack, and to its AC."""
_INTO_MELEE = Modifier("into melee", -4)


@dataclass(frozen=True)
class BattleBlow(Blow):
    strength: str = ""
    """Why the damage is multiplied as it is: `to its front, x10`."""
    rolls: int = 1
    """Separate attack rolls, which a unit makes against a character."""
    rolls_once: bool = False
    """The damage is one roll times the multiplier."""
    in_charge: bool = False

    @property
    def bonus(self) -> int:
        return self.attack.bonus + total(self.to_hit)

    @property
    def ac(self) -> int:
        return self.plain_ac + total(self.to_ac)

    @property
    def against(self) -> str:
        touch = self.attack.touch and self.target.creature.touch_ac is not None
        reasons = f" ({', '.join(f'{value:+d} {label}' for label, value in self.to_ac)})" if self.to_ac else ""
        return f"{'touch AC' if touch else 'AC'} {self.ac}{reasons}"

    @cached_property
    def harm(self) -> Harm:
        rolls, factor = (1, self.multiplier) if self.rolls_once else (self.multiplier, 1)
        return Harm(self.parts(self.reduction), rolls, factor, self.miss_chance - self.rolled_miss_chance)

    @property
    def critical(self) -> Harm | None:
        """Units score none, since one roll stands for many soldiers."""
        if self.attacker.kind == "character" and self.attack.damage and self.can_be_critical:
            return Harm(self.parts(self.reduction, self.attack.critical))
        return None

    @property
    def hit_chance(self) -> float:
        """That one roll hits, and gets past any miss chance."""
        return self._roll_chance * (1 - self.rolled_miss_chance / 100)

    @property
    def critical_chance(self) -> float:
        """A hit that threatens, and is then confirmed by a second."""
        if self.critical is None:
            return 0
        return min(self._roll_chance, (21 - self.attack.threat) / 20) * self.hit_chance

    @property
    def mean_damage(self) -> float:
        """Of its own dice."""
        usual, critical = self.harm.mean, self.critical
        more = self.critical_chance * (critical.mean - usual) if critical else 0
        return (self.hit_chance * usual + more) * self.rolls

    def damage_chances(self, cap: int) -> Chances:
        """The chance that one roll hits for each amount."""
        usual = self.harm.chances(cap) * (self.hit_chance - self.critical_chance)
        return either(usual, critical.chances(cap) * self.critical_chance) if (critical := self.critical) else usual

    @property
    def _roll_chance(self) -> float:
        return 1 if self.automatic else chance(self.bonus, self.ac)


def aim(
    board: Board, attacker: Piece, target: Piece, attack: Attack, occasion: Occasion = "action", in_charge: bool = False
) -> BattleBlow:
    """Raises `Refusal` for an attack that cannot be made from where the two stand."""
    gap_in = gap(attacker.square, target.square)
    sector: Arc = _melee_arc(board, attacker, target, attack, gap_in) if attack.kind == "melee" else "front"
    to_hit, to_ac, to_damage = from_conditions(attacker, target, attack)
    if in_charge:
        to_hit = (CHARGE, *to_hit)
    if attack.kind == "ranged":
        to_hit += _shooting_modifiers(board, attacker, target, attack, gap_in)
        to_ac += position.cover(board, attacker, target)
    else:
        to_hit += position.melee_modifiers(board, attacker, target)
    if flanking := attack.kind == "melee" and flanks(board, attacker, target):
        to_hit += (FLANKING,)
    if target.has(CHARGED):
        to_ac += (CHARGING,)
    times, rolls, strength = 1, 1, ""
    if attacker.kind == "unit" and target.kind == "character":
        rolls, strength = 1 if occasion == "opportunity" else multiplier(attacker, "side"), "x1"
    elif attacker.kind == "unit":
        wheeled = attack.kind == "melee" and sector == "front" and attacker.has(WHEELED)
        times = multiplier(attacker, "side" if wheeled else sector)
        where = "after turning" if wheeled else f"to its {sector}" if attack.kind == "melee" else inches(gap_in)
        strength = f"{where}, x{times}"
    blow = BattleBlow(
        attacker,
        target,
        attack,
        occasion,
        gap_in,
        to_hit,
        to_ac,
        to_damage,
        times,
        flanking=flanking,
        strength=strength,
        rolls=rolls,
        rolls_once=board.field.options.get("damage") == "multiply",
        in_charge=in_charge,
    )
    for hooks in (*hooks_for(attacker, target), *zone_hooks(board)):
        blow = hooks.on_aim(board, blow, GAME)
    return doors.at_door(blow) if doors.is_door(target) else blow


def reaimed(board: Board, blow: BattleBlow, conditions: Conditions) -> BattleBlow:
    """The blow as it is now that its target has these conditions, which an earlier hit may have changed."""
    if conditions == blow.target.conditions:
        return blow
    target = replace(blow.target, conditions=conditions)
    try:
        return aim(board, blow.attacker, target, blow.attack, blow.occasion, blow.in_charge)
    except Refusal:
        return replace(blow, target=target)


def deal(play: Play, blow: BattleBlow, rule: str = "") -> Steps[None]:
    """Rolls the blow, with the damage and the morale save of each hit, for as long as both pieces stand."""
    if doors.is_door(blow.target):
        yield from doors.strike(play, blow, blow.harm, blow.strength)
        return
    name, target, attack = blow.attacker.name, blow.target.name, blow.attack
    attacker = play[name]
    play.lay(target, {STANDS_BY_IN: None})
    verb = "attacked" if blow.melee else "shot at"
    opening = f"{name} {verb} {target} with {attack.name}" + (f" ({blow.strength})" if blow.strength else "")
    rule = rule or _rule(attacker, play[target], attack)
    measures: tuple[Measure, ...] = (gap_measure(attacker, play[target], inches(blow.gap_in)),)
    for _ in range(blow.rolls):
        if not (doors.stands(play.board, blow.target) and play[name].fighting):
            return
        blow = reaimed(play.board, blow, play[target].conditions)
        is_hit, is_critical, text = yield from _to_hit(blow)
        if is_hit:
            landed = hits.record_hit(play, blow)
            harm = (landed.critical if is_critical else None) or landed.harm
            dealt = yield from harm.roll(attacker.side, f"{name} hit {target}: damage")
            text += f" {harm} = {dealt.amount}." if harm.parts else ""
        play.record(
            Attacked(name, target, attack.kind, is_hit, text=f"{opening}: {text}", rule=rule, measures=measures)
        )
        if is_hit:
            hit = yield from hits.land(play, landed, dealt, GAME, is_critical)
            for hooks in hooks_for(attacker, blow.target):
                yield from hooks.after_hit(play, landed, hit, GAME)


def free_blow(board: Board, attacker: Piece, target: Piece, attack: Attack) -> BattleBlow | None:
    """An attack that is no part of a routine, if it can be made."""
    try:
        return aim(board, attacker, target, attack)
    except Refusal:
        return None


def free_attack(play: Play, name: str, target: str, attack: Attack) -> Steps[None]:
    if blow := free_blow(play.board, play[name], play[target], attack):
        yield from deal(play, blow, "grabs")


def _rule(attacker: Piece, target: Piece, attack: Attack) -> str:
    if "character" in (attacker.kind, target.kind):
        return "characters" if attacker.kind == "character" else "against characters"
    return "melee" if attack.kind == "melee" else "shooting"


def _to_hit(blow: BattleBlow) -> Steps[tuple[bool, bool, str]]:
    """Whether it hit, whether that is a critical, and the rolls in words."""
    attacker, attack, bonus, ac = blow.attacker, blow.attack, blow.bonus, blow.ac
    face, hit, text = 0, True, "an automatic hit."
    if not blow.automatic:
        against = blow.against
        face = yield from roll(
            attacker.side, f"{attacker.name}: {attack.name} {bonus:+d} against {blow.target.name}, {against}", D20
        )
        hit = succeeds(face, bonus, ac)
        result = ("hit" if hit else "miss") + natural(face, bonus, ac)
        text = f"{arithmetic(face, attack.bonus, blow.to_hit)} against {against}: {result}."
    if hit and blow.rolled_miss_chance:
        missed, words = yield from roll_miss_chance(attacker.side, blow.target.name, blow.rolled_miss_chance)
        hit, text = not missed, f"{text} {words}"
    if not (hit and face >= attack.threat and blow.critical):
        return hit, False, text
    face = yield from roll(attacker.side, f"{attacker.name}: to confirm a critical", D20)
    confirmed = succeeds(face, bonus, ac)
    text += f" {arithmetic(face, attack.bonus, blow.to_hit)}: {'a critical' if confirmed else 'no critical'}."
    return True, confirmed, text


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
    if refusal := unseen(board, shooter, target, target.name):
        raise refusal
    penalties = (Modifier("range", PER_INCREMENT * (increment - 1)),) if increment > 1 else ()
    return (*penalties, _INTO_MELEE) if _in_melee_with_a_friend(board, shooter, target) else penalties


def _in_melee_with_a_friend(board: Board, shooter: Piece, target: Piece) -> bool:
    return any(
        other.name != shooter.name
        and other.fighting
        and not board.are_enemies(shooter, other)
        and (reaches(other, target) or reaches(target, other))
        for other in near_enough_to_reach(board, target)
    )
