"""Tooltip text for a move, an attack or an aim, before it is ordered."""

from collections import Counter
from typing import NamedTuple

from game.board.piece import Piece
from game.control.moves import MovePreview
from game.engine.plans import AimPlan, AttackPlan, Odds, Swing
from game.engine.ruleset import Ruleset
from game.planning.targets import Targets
from game.render.theme import THEME, Color
from game.rules.common.modes import GOING
from game.rules.common.names import capitalised


class TipLine(NamedTuple):
    text: str
    color: Color = THEME.text
    bold: bool = False


Tip = list[TipLine]

_MOST_CAUGHT = 8


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"


def weapons(plan: AttackPlan) -> str:
    """A routine is named after its first attack, which may be spent or only one of several."""
    names = list(dict.fromkeys(swing.name for swing in plan.swings))
    if not names or plan.label != plan.order.weapon:
        return plan.label
    return f"{', '.join(names[:-1])} and {names[-1]}" if names[1:] else names[0]


def move_tip(rules: Ruleset, move: MovePreview) -> Tip:
    plan = move.plan
    left_in = max(plan.allowance_in - plan.used_in, 0.0)
    how = "" if plan.mode == "walk" else f"{capitalised(GOING[plan.mode])}: "
    tip = [TipLine(f"{how}{rules.distance(plan.used_in)} used, {rules.distance(left_in)} left", bold=True)]
    if plan.stopped_by:
        tip.append(TipLine(f"Stopped by {plan.stopped_by}", THEME.warning))
    elif move.clamped:
        tip.append(TipLine("That is as far as it can go", THEME.warning))
    tip += _provoked(tuple(each.by for each in plan.provocations if not each.whole_routine))
    tip += [
        TipLine(f"Draws every attack of {each.by}", THEME.danger) for each in plan.provocations if each.whole_routine
    ]
    tip += [TipLine(note, THEME.muted) for note in plan.notes]
    tip += [TipLine(note, THEME.warning) for note in plan.zone_warnings]
    if plan.refusal:
        tip.append(TipLine(plan.refusal.reason, THEME.danger, bold=True))
    return tip


def attack_summary(targets: Targets, plan: AttackPlan) -> str:
    odds = targets.odds(plan)
    # A net or a hold deals no damage, and says what it does instead.
    effect = plan.swings[0].damage if plan.swings and not plan.mean_damage else f"expect {odds.damage:.1f} damage"
    return f"{percent(odds.hit)} to hit, {effect}"


def target_tip(targets: Targets, target: Piece) -> Tip:
    """The best attack in full, and a line for each of the others."""
    if not (plans := targets.open_plans(target)):
        return [TipLine(targets.refusal(target).reason, THEME.warning)]
    others = (TipLine(f"Or {weapons(plan)}: {attack_summary(targets, plan)}", THEME.muted) for plan in plans[1:])
    return [*attack_tip(targets, plans[0]), *others]


def attack_tip(targets: Targets, plan: AttackPlan) -> Tip:
    tip = [TipLine(capitalised(weapons(plan)), THEME.accent, bold=True)]
    swings = Counter(plan.swings)
    for swing, times in swings.items():
        lines = _swing_lines(swing, times, named=swing.name != weapons(plan))
        # In a long routine, a line that only repeats the card's bonus is not worth its room.
        tip += lines[:1] if len(swings) > 2 and len(swing.modifiers) == 1 else lines
    tip += [TipLine(note, THEME.muted) for note in plan.notes]
    if plan.mean_damage or any(swing.conditions for swing in plan.swings):
        tip += _odds_lines(targets.odds(plan), plan.swings)
    return tip + _provoked(plan.provokes)


def aim_tip(plan: AimPlan) -> Tip:
    tip = [TipLine(capitalised(line), bold=not number) for number, line in enumerate(plan.lines)]
    if plan.refusal:
        return [*tip, TipLine(plan.refusal.reason, THEME.danger)]
    if plan.chance < 1:
        tip.append(TipLine(f"{percent(plan.chance)} to succeed", THEME.good))
    changes = dict(plan.changes)
    touched = dict.fromkeys(changes, "") | dict(plan.caught)
    for name, how in list(touched.items())[:_MOST_CAUGHT]:
        change = f"expect {changes[name]:+.1f} hit points" if changes.get(name) else ""
        tip.append(TipLine(f"{name}: {', '.join(filter(None, (how, change))) or 'no change'}"))
    if len(touched) > _MOST_CAUGHT:
        tip.append(TipLine(f"and {len(touched) - _MOST_CAUGHT} more", THEME.muted))
    if plan.template and not plan.caught:
        tip.append(TipLine("Nobody is caught", THEME.muted))
    return tip + _provoked(plan.provokes)


def _swing_lines(swing: Swing, times: int, named: bool) -> Tip:
    which = f"{times} × {swing.name}: " if times > 1 else f"{swing.name}: " if named else ""
    lines = [TipLine(f"{which}{percent(swing.hit_chance)} to hit ({swing.against}), for {swing.damage}")]
    if swing.modifiers:
        lines.append(TipLine(", ".join(f"{value:+d} {label}" for label, value in swing.modifiers), THEME.muted))
    return lines


def _odds_lines(odds: Odds, swings: tuple[Swing, ...]) -> Tip:
    # A single attack can land less often than it is rolled to hit, if the target may deflect it.
    differs = len(swings) > 1 or percent(odds.hit) != percent(swings[0].hit_chance)
    any_hit = f", {percent(odds.hit)} to hit at all" if differs else ""
    lines = [TipLine(f"Expect {odds.damage:.1f} damage{any_hit}", bold=True)]
    if outcomes := [f"{percent(chance)} {state}" for state, chance in odds.outcomes if chance > 1e-12]:
        lines.append(TipLine(", ".join(outcomes), THEME.good))
    if conditions := [f"{percent(chance)} {name}" for name, chance in odds.conditions if chance > 1e-12]:
        lines.append(TipLine(", ".join(conditions), THEME.info))
    return lines


def _provoked(enemies: tuple[str, ...]) -> Tip:
    return [TipLine(f"Draws an attack from {', '.join(dict.fromkeys(enemies))}", THEME.danger)] if enemies else []
