"""The attack itself: aim, roll to hit, check for a critical hit or miss, apply damage."""

from dataclasses import replace

from game.board.board import Board
from game.board.creature import Attack
from game.board.dice import D20, D100
from game.board.events import Attacked, Noted
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.play import Play, Steps, roll
from game.engine.refusal import Refusal
from game.geometry.shapes import TOLERANCE_IN, gap
from game.rules.action_scene.chits import UNLOADED
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.engagement import at_arms_length, engages, flanks, foes_of
from game.rules.action_scene.figures.stats import ENGAGED_IN, bands, feet, thac0, weapons
from game.rules.action_scene.optional import active_hooks
from game.rules.action_scene.weapons import criticals, oil_pools
from game.rules.action_scene.weapons.blows import SceneBlow, listed
from game.rules.action_scene.weapons.criticals import Verdict
from game.rules.action_scene.weapons.gear import trap
from game.rules.action_scene.weapons.oil_pools import LIGHT
from game.rules.common import doors
from game.rules.common.abilities import hooks_for, zone_hooks
from game.rules.common.blows import Conditions, Occasion, from_conditions
from game.rules.common.conditions import total
from game.rules.common.damage import Dealt, Harm
from game.rules.common.effects.resolving import roll_miss_chance
from game.rules.common.hits import land, record_hit
from game.rules.common.hooks import Hit
from game.rules.common.sight import cover, gap_measure, unseen, wall_between

_AT_A_RUNNER = Modifier("at a runner", 2)
_SAID = {"critical": "a critical hit", "hit": "a hit", "miss": "a miss", "fumble": "a fumble"}


def aim(board: Board, attacker: Piece, target: Piece, attack: Attack, occasion: Occasion = "action") -> SceneBlow:
    """Raises `Refusal` for an attack that cannot be made from where the two stand."""
    gap_in = gap(attacker.square, target.square)
    to_hit, to_ac, to_damage = from_conditions(attacker, target, attack)
    if attack.bonus:
        to_hit = (Modifier(attack.name, attack.bonus), *to_hit)
    if occasion == "runner":
        to_hit += (_AT_A_RUNNER,)
    if attack.kind == "melee":
        _check_reach(board, attacker, target, gap_in)
    else:
        to_hit += _range_modifier(attacker, target, attack, gap_in)
        _check_shot(board, attacker, target, occasion)
        to_ac += cover(board, target)
    # Flanking gives no bonus here, so it is worked out only for a creature that may have a sneak attack.
    flanking = attack.kind == "melee" and bool(attacker.creature.abilities) and flanks(board, attacker, target)
    blow = SceneBlow(attacker, target, attack, occasion, gap_in, to_hit, to_ac, to_damage, flanking=flanking)
    if blow.reduction:
        blow = replace(blow, absorbed=(Modifier("damage reduction", blow.reduction),))
    for hooks in (*hooks_for(attacker, target), *zone_hooks(board), *active_hooks(board.field)):
        blow = hooks.on_aim(board, blow, GAME)
    if not doors.is_door(target):
        return blow
    return doors.at_door(replace(blow, attack=replace(attack, damage=None)) if blow.effect else blow)


def reaimed(board: Board, blow: SceneBlow, conditions: Conditions) -> SceneBlow:
    """The blow as it is now that its target has these conditions, which an earlier hit may have changed."""
    if conditions == blow.target.conditions:
        return blow
    target = replace(blow.target, conditions=conditions)
    try:
        return aim(board, blow.attacker, target, blow.attack, blow.occasion)
    except Refusal:
        return replace(blow, target=target)


def deal(play: Play, blow: SceneBlow) -> Steps[Verdict]:
    if doors.is_door(blow.target):
        how = ", ".join(label for label, _ in blow.factors)
        yield from doors.strike(play, blow, Harm(blow.parts(), factor=blow.factor), how)
        return "hit"
    if blow.contest:
        yield from blow.contest.run(play, blow)
        return "miss"
    verdict = yield from _roll_to_hit(play, blow)
    if verdict == "fumble":
        yield from criticals.fumble(play, blow)
    if verdict in ("miss", "fumble"):
        if oil_pools.is_oil(blow.attack):
            oil_pools.spill(play, blow.target)
        return verdict
    for optional in active_hooks(play.board.field):
        if (yield from optional.averts_hit(play, blow)):
            return "miss"
    blow = record_hit(play, blow)
    hit = yield from _damage(play, blow, verdict == "critical")
    for hooks in (*active_hooks(play.board.field), *hooks_for(blow.attacker, blow.target)):
        yield from hooks.after_hit(play, blow, hit, GAME)
    return verdict


def free_blow(board: Board, attacker: Piece, target: Piece, attack: Attack) -> SceneBlow | None:
    """An attack that is no part of a routine, if it can be made."""
    try:
        return aim(board, attacker, target, attack, "opportunity")
    except Refusal:
        return None


def free_attack(play: Play, name: str, target: str, attack: Attack) -> Steps[None]:
    if blow := free_blow(play.board, play[name], play[target], attack):
        yield from deal(play, blow)


def _check_reach(board: Board, attacker: Piece, target: Piece, gap_in: float) -> None:
    if gap_in > ENGAGED_IN + TOLERANCE_IN:
        reason = f"Not engaged: {target.name} is {feet(gap_in)} away, and melee needs {feet(ENGAGED_IN)}."
        raise Refusal(reason, "engaged", (gap_measure(attacker, target, feet(gap_in)),))
    if wall := wall_between(board, attacker, target):
        raise Refusal(f"{attacker.name} cannot strike {target.name} through {wall}.", "walls")


def _range_modifier(attacker: Piece, target: Piece, attack: Attack, gap_in: float) -> tuple[Modifier, ...]:
    for limit_in, label, value in bands(attack):
        if gap_in <= limit_in + TOLERANCE_IN:
            return (Modifier(label, value),) if value else ()
    reason = f"Out of range: {target.name} is {feet(gap_in)} away, and the {attack.name} carries {feet(limit_in)}."
    raise Refusal(reason, "missiles", (gap_measure(attacker, target, feet(gap_in)),))


def _check_shot(board: Board, attacker: Piece, target: Piece, occasion: Occasion) -> None:
    # A mover may be judged at a point of its path at which the board does not have it.
    close = engages(target) and at_arms_length(board, attacker, target)
    if attacker.state == "shaken" and not close:
        raise Refusal(f"{attacker.name} is shaken, and strikes only at foes that it is engaged with.", "shaken")
    if (occasion == "wait" or weapons(attacker, "melee")) and (
        close or any(foe.name != target.name for foe in foes_of(board, attacker))
    ):
        raise Refusal(f"{attacker.name} cannot shoot while engaged.", "missiles")
    if refusal := unseen(board, attacker, target, target.name):
        raise refusal


def _roll_to_hit(play: Play, blow: SceneBlow) -> Steps[Verdict]:
    attacker, target, attack = blow.attacker, blow.target, blow.attack
    verdict: Verdict = "hit"
    sums = "no roll needed"
    if not blow.automatic:
        how = criticals.mode(play.board.field)
        purpose = f"{attacker.name}'s {attack.name} at {target.name}"
        d20 = yield from roll(attacker.side, f"{purpose}, needing {blow.needs}", D20)
        d100 = (yield from roll(attacker.side, f"{purpose}: critical or fumble?", D100)) if how == "charts" else 100
        verdict = criticals.verdict(how, blow.needs, d20, d100)
        if verdict == "critical" and not (blow.harm and blow.can_be_critical):
            verdict = "hit"
        sums = f"rolled {d20}, needing {blow.needs} ({_working(blow)})"
        if how == "charts":
            sums += criticals.second_roll(blow.needs, d20, d100)
    said = f"{_SAID[verdict]}."
    if verdict in ("hit", "critical") and blow.miss_chance:
        missed, words = yield from roll_miss_chance(attacker.side, target.name, blow.miss_chance)
        verdict, said = "miss" if missed else verdict, f"{said} {words}"
    verb = "attacked" if blow.melee else "shot at"
    text = f"{attacker.name} {verb} {target.name} with {attack.name}: {sums}: {said}"
    if attack.name == LIGHT:
        text = f"{attacker.name} lit the oil on {target.name}."
    rule = {"wait": "opportunity", "runner": "running"}.get(blow.occasion, "attack" if blow.melee else "missiles")
    play.record(
        Attacked(
            attacker.name,
            target.name,
            attack.kind,
            verdict in ("hit", "critical"),
            text=text,
            rule=rule,
            measures=(gap_measure(attacker, target, feet(blow.gap_in)),),
        )
    )
    if attack.reloads or trap(attack):
        play.lay(attacker.name, {UNLOADED: attack.name})
    return verdict


def _working(blow: SceneBlow) -> str:
    return "; ".join(filter(None, (f"THAC0 {thac0(blow.attacker.creature)}", blow.against, listed(blow.to_hit))))


def _damage(play: Play, blow: SceneBlow, is_critical: bool) -> Steps[Hit]:
    attacker, name = blow.attacker, blow.target.name
    if (harm := blow.harm) is None:
        return (yield from land(play, blow, Dealt(), GAME))
    rolled = yield from harm.roll(attacker.side, f"{attacker.name}'s {blow.attack.name} damage")
    amount = rolled.amount * blow.factor
    steps = [f"{harm}{f' ({listed(blow.to_damage)})' if blow.to_damage else ''} = {rolled.amount}"]
    critical = None
    # A hit deals at least 1, unless the target's nature has stopped all of it.
    if amount or not any(part.why for part in harm.parts):
        steps += [f"x{value} ({label})" for label, value in blow.factors]
        critical = (yield from criticals.draw_critical(play, blow)) if is_critical else None
        if critical:
            more = max(0, (yield from roll(attacker.side, f"{attacker.name}'s extra damage", critical.damage)))
            amount = amount * critical.times + more
            steps += [f"x{critical.times} (critical)"] if critical.times > 1 else []
            steps += [f"plus {more} (critical)"] if more else []
        amount = max(1, amount - total(blow.absorbed))
        steps += [f"less {value} ({label})" for label, value in blow.absorbed]
    text = f"Damage: {', '.join(steps)}{f': {amount}' if len(steps) > 1 else ''}."
    play.record(Noted(attacker.name, text=text, rule="criticals" if critical else "damage"))
    lasting = amount * rolled.lasting // rolled.amount if rolled.lasting else 0
    hit = yield from land(play, blow, Dealt(amount, lasting), GAME, critical is not None)
    if critical:
        yield from criticals.apply_row(play, name, critical)
    return hit
