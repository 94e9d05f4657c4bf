"""Rolling out an ability: resistance, saves, dice, and then what the piece suffers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from game.board.conditions import FELLED
from game.board.dice import D20, D100, Dice
from game.board.effects import Condition, ConditionEffect, DamageEffect, HealingEffect, Lasting, SapEffect, SlayEffect
from game.board.events import Measure, Noted
from game.engine.plans import arithmetic
from game.engine.play import Play, Steps, roll
from game.rules.common.conditions import called, shakes
from game.rules.common.consequences import Consequences
from game.rules.common.damage import LASTING, Dealt
from game.rules.common.effects import sapping
from game.rules.common.effects.exposure import Exposure
from game.rules.common.effects.saving import roll_save, roll_saves

GOES_IN_A_MINUTE = {"figure": 10, "character": 5}
SECOND_SAVE = "poison's second save"

Rolled = dict[int, int]
"""The dice of one use by each effect's place. They are rolled when first needed, and then serve for every piece."""


@dataclass(slots=True)
class Outcome:
    """What the dice have decided for one piece, which it has yet to suffer."""

    exposure: Exposure
    rule: str
    reached: bool = False
    failed: bool = False
    loss: Dealt = field(default_factory=Dealt)
    healing: int = 0
    slain: str = ""
    """How, in the log's words."""
    conditions: list[tuple[Condition, Lasting]] = field(default_factory=list)


def resolve(
    play: Play,
    exposure: Exposure,
    game: Consequences,
    rule: str,
    rolled: Rolled | None = None,
    measures: tuple[Measure, ...] = (),
) -> Steps[Outcome]:
    """Rolls the ability out on one piece, which then suffers it. `rule` explains the log's lines."""
    outcome = yield from roll_outcome(play, exposure, game, rule, rolled, measures)
    by = exposure.user.name if exposure.user else None
    yield from suffer(play, exposure.piece.name, Dealt(), by, [outcome], game)
    return outcome


def roll_outcome(
    play: Play,
    exposure: Exposure,
    game: Consequences,
    rule: str,
    rolled: Rolled | None = None,
    measures: tuple[Measure, ...] = (),
) -> Steps[Outcome]:
    outcome, rolled = Outcome(exposure, rule), {} if rolled is None else rolled
    if not (yield from _reaches(play, exposure, rule)):
        return outcome
    failures = yield from _failures(play, exposure, game, rule)
    outcome.reached, outcome.failed = True, exposure.takes_hold(failures)
    some_pass = failures < max(1, exposure.saves)
    failed = passed = lasting_failed = lasting_passed = 0
    for place, effect in exposure.effects.items():
        amount = 0
        if isinstance(effect, DamageEffect | HealingEffect | SapEffect):
            if not failures and not (isinstance(effect, DamageEffect) and effect.on_save != "none"):
                continue
            amount = yield from _amount(play, exposure, place, rolled, rule)
        if isinstance(effect, HealingEffect):
            outcome.healing += exposure.total(amount, 0, 1)
        elif isinstance(effect, DamageEffect) or exposure.takes_creatures(effect):
            pass
        elif isinstance(effect, ConditionEffect):
            if effect.when in ("always", "failed" if outcome.failed else "passed"):
                outcome.conditions.append((yield from _timed(play, exposure, effect, place, rolled)))
        elif failures:
            _sap_or_slay(outcome, effect, amount)
        losses = exposure.loss(effect, amount, False), exposure.loss(effect, amount, True) if some_pass else 0
        failed, passed = failed + losses[0], passed + losses[1]
        if not isinstance(effect, DamageEffect) or exposure.part(effect).lasting:
            lasting_failed, lasting_passed = lasting_failed + losses[0], lasting_passed + losses[1]
    piece = exposure.piece
    if exposure.ability.later and piece.kind != "unit" and not called(piece, SECOND_SAVE):
        outcome.conditions.append((exposure.sourced(Condition(SECOND_SAVE, goes=GOES_IN_A_MINUTE[piece.kind])), ""))
    outcome.loss = Dealt(
        exposure.total(failed, passed, failures), exposure.total(lasting_failed, lasting_passed, failures)
    )
    if text := _working(exposure, outcome.healing or outcome.loss.amount, failed, passed, failures, rolled):
        play.record(Noted(exposure.piece.name, text=text, rule=rule, measures=measures))
    return outcome


def suffer(
    play: Play, name: str, dealt: Dealt, by: str | None, outcomes: Sequence[Outcome], game: Consequences
) -> Steps[None]:
    """Lands `dealt` and the outcomes' losses as one hit, and then their conditions."""
    if slain := next((each for each in outcomes if each.slain), None):
        play.record(Noted(name, text=f"{name} {slain.slain}.", rule=slain.rule))
        game.slay(play, name)
        return
    yield from wound(play, name, sum((each.loss for each in outcomes), dealt), by, game)
    for outcome in outcomes:
        if outcome.healing:
            game.heal(play, name, outcome.healing, by)
        for condition, lasting in outcome.conditions if play[name].on_table else ():
            impose(play, name, condition, game, outcome.rule, lasting)


def wound(play: Play, name: str, dealt: Dealt, by: str | None, game: Consequences) -> Steps[None]:
    """One hit, of which a creature that regenerates remembers the lasting part."""
    piece = play[name]
    if dealt.lasting and piece.creature.regeneration:
        lasting = piece.max_hp if dealt.amount >= piece.hp else piece.count(LASTING) + dealt.lasting
        play.lay(name, {LASTING: lasting})
    if dealt.amount:
        yield from game.hurt(play, name, dealt.amount, by)


def impose(play: Play, name: str, condition: Condition, game: Consequences, rule: str, lasting: Lasting = "") -> None:
    if not shakes(play[name], condition):
        game.afflict(play, name, condition, rule, lasting)
    if "fear" in condition.marks:
        game.frighten(play, name)


def roll_damage_and_healing(play: Play, exposure: Exposure, rolled: Rolled) -> Steps[None]:
    """For an ability whose dice are rolled before anyone saves, as a spell's are."""
    for place, effect in enumerate(exposure.ability.effects):
        if isinstance(effect, DamageEffect | HealingEffect):
            yield from _rolled(exposure, place, effect.dice, rolled)


def _reaches(play: Play, exposure: Exposure, rule: str) -> Steps[bool]:
    name, ability, user = exposure.piece.name, exposure.ability, exposure.user
    if exposure.spared:
        why = rule if ability.creatures or ability.hit_dice else "immunity"
        play.record(Noted(name, text=f"{name}: no effect from {ability.name} ({exposure.spared}).", rule=why))
        return False
    if user and (attack := exposure.attack):
        face = yield from roll(user.side, f"{user.name}'s {ability.name} at {name}, needing {attack.needs}", D20)
        verdict = "a hit" if face >= attack.needs else "a miss"
        text = f"{ability.name} at {name}: {arithmetic(face, attack.bonus)} against touch AC {attack.ac}: {verdict}."
        play.record(Noted(user.name, text=text, rule="touches and rays"))
        if face < attack.needs:
            return False
    if user and (needs := exposure.resistance_needs) is not None:
        resistance = exposure.piece.creature.spell_resistance
        face = yield from roll(user.side, f"{user.name}: to overcome spell resistance, needing {needs}", D20)
        sums = f"{face} + {resistance - needs} (caster level) = {face + resistance - needs} against {resistance}"
        text = f"{name}, spell resistance: {sums}: {'overcome' if face >= needs else 'resisted'}."
        play.record(Noted(name, text=text, rule="spell resistance"))
        if face < needs:
            return False
    if not (user and exposure.miss_chance):
        return True
    missed, words = yield from roll_miss_chance(user.side, name, exposure.miss_chance)
    play.record(Noted(name, text=f"{name}: {words}", rule="miss chance"))
    return not missed


def roll_miss_chance(side: str, target: str, chance: int) -> Steps[tuple[bool, str]]:
    """Whether it misses, and the roll in words."""
    face = yield from roll(side, f"Miss chance against {target}: {chance} or less misses", D100)
    return face <= chance, f"Miss chance {chance}%, rolled {face}: {'missed' if face <= chance else 'it lands'}."


def _failures(play: Play, exposure: Exposure, game: Consequences, rule: str) -> Steps[int]:
    """How many of its saves fail. With no save, 1."""
    if exposure.save is None:
        return 1
    name, why = exposure.piece.name, f"against {exposure.ability.name}"
    if exposure.saves > 1:
        return (yield from roll_saves(play, name, exposure.save, exposure.saves, game, why))
    if exposure.ability.trigger == "cast":
        why, rule = "", "saves"
    return int(not (yield from roll_save(play, name, exposure.save, game, why, rule)))


def _rolled(exposure: Exposure, place: int, dice: Dice, rolled: Rolled, what: str = "") -> Steps[int]:
    if place not in rolled:
        roller, name = exposure.user or exposure.piece, exposure.ability.name
        purpose = f"{roller.name}'s {name}" if exposure.user else f"{roller.name}: {name}"
        rolled[place] = max(dice.floor, (yield from roll(roller.side, purpose + what, dice)))
    return rolled[place]


def _amount(play: Play, exposure: Exposure, place: int, rolled: Rolled, rule: str) -> Steps[int]:
    effect, known = exposure.effects[place], place in rolled
    assert isinstance(effect, DamageEffect | HealingEffect | SapEffect)
    amount = yield from _rolled(exposure, place, effect.dice, rolled)
    if not known and (effect.dice.count or isinstance(effect, SapEffect) or len(exposure.effects) > 1):
        kind = effect.kind if isinstance(effect, DamageEffect) else ""
        kind = sapping.SCORE_NAMES[effect.score] if isinstance(effect, SapEffect) else kind
        what = f"{effect.dice} {kind}".strip()
        what = "1 level" if what == "1 levels" else what
        name, total = exposure.piece.name, f" = {amount}" if effect.dice.count else ""
        play.record(Noted(name, text=f"{name}, {exposure.ability.name}: {what}{total}.", rule=rule))
    return amount


def _timed(
    play: Play, exposure: Exposure, effect: ConditionEffect, place: int, rolled: Rolled
) -> Steps[tuple[Condition, Lasting]]:
    """The condition with its end, its source and its way out filled in."""
    piece, lasts = exposure.piece, effect.lasts
    condition = exposure.sourced(effect.condition)
    if effect.repeats_save:
        condition = replace(condition, escape=exposure.save)
    if condition.burn and piece.kind == "unit":
        condition = replace(condition, points=exposure.multiplier)
    if lasts is None:
        return condition, ""
    if lasts.unit == "until healed" or lasts.unit == "for good":
        return condition, lasts.unit
    if piece.kind == "unit" and (lasts.unit == "round" or "fear" in condition.marks):
        return replace(condition, goes=1), ""
    amount = yield from _rolled(exposure, place, lasts.amount, rolled, f", {lasts.unit}s")
    if lasts.unit == "round":
        return replace(condition, goes=amount), ""
    if lasts.unit == "minute" and piece.kind == "figure":
        return replace(condition, goes=amount * GOES_IN_A_MINUTE[piece.kind]), ""
    return replace(condition, until_turn=play.board.turn + amount), ""


def _sap_or_slay(outcome: Outcome, effect: SapEffect | SlayEffect, points: int) -> None:
    """On a single piece that has failed its save."""
    piece = outcome.exposure.piece
    if isinstance(effect, SlayEffect):
        cause = outcome.exposure.ability.name
        verb = "destroyed" if "turning" in outcome.exposure.ability.tags else "slain"
        outcome.slain = "was turned to stone" if effect.how == "petrification" else f"was {verb} by {cause}"
    elif sapping.kills(piece, effect.score, points):
        outcome.slain = f"had no {sapping.SCORE_NAMES[effect.score]} left"
    elif points:
        outcome.conditions.append((sapping.condition_after(piece, effect.score, points), ""))
        if sapping.is_spent(piece, effect.score, points):
            outcome.conditions.append((replace(FELLED, cause=f"no {sapping.SCORE_NAMES[effect.score]}"), ""))


def _working(exposure: Exposure, total: int, failed: int, passed: int, failures: int, rolled: Rolled) -> str:
    """The log's line from the dice to the total, where the two differ by more than a save."""
    name, count, most = exposure.piece.name, exposure.creatures, exposure.piece.creature.hp
    effects, reasons = exposure.effects, exposure.defences_met
    if count is None:
        if not total and not failures and exposure.evades:
            return f"{name} took none of it, by evasion."
        return f"{name}: that comes to {total} ({', '.join(reasons)})." if reasons and (total or failed) else ""
    if any(map(exposure.takes_creatures, effects.values())):
        failing = failures if exposure.saves else count
        verb = "sapped" if any(isinstance(each, SapEffect) for each in effects.values()) else "felled"
        if not total:
            return ""
        if not passed:
            return f"{name}: {failing} {verb} x {min(failed, most)} hit points each = {total}."
    healing = sum(rolled[place] for place, each in effects.items() if isinstance(each, HealingEffect))
    if max(healing, failed if failures else passed) > most:
        reasons.append("one creature's hit points")
    note = f" ({', '.join(reasons)})" if reasons else ""
    if exposure.saves > 1 and 0 < failures < count:
        sums = f"{failures} failed x {min(failed, most)} + {count - failures} passed x {min(passed, most)}"
        return f"{name}: {sums}{note} = {total}."
    return f"{name}: {count} caught x {total // count} each{note} = {total}."
