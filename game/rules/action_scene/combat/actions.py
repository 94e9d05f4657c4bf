"""Spells, and anything else."""

from dataclasses import replace

from game.board.board import Board
from game.board.effects import Ability
from game.board.events import Noted
from game.board.piece import Piece
from game.engine.orders import Cast, DoOther, Use
from game.engine.plans import AimPlan
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.rules.action_scene.chits import ACTION, RAN
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.engagement import at_arms_length
from game.rules.action_scene.optional import active_hooks
from game.rules.action_scene.weapons import oil_pools
from game.rules.common import conditions, spells
from game.rules.common.abilities import breath
from game.rules.common.effects.areas import Aimed
from game.rules.common.names import same_name
from game.rules.common.routines import ROUTINE


def cannot_cast(board: Board, caster: Piece) -> Refusal | None:
    optional = (hooks.forbids_spell(board, caster) for hooks in active_hooks(board.field))
    return conditions.cannot_cast(caster) or next(filter(None, optional), None)


def plan_cast(board: Board, order: Cast) -> AimPlan:
    plan = spells.plan(board, order, GAME)
    return plan if plan.refusal else replace(plan, refusal=_shaken_refusal(board, spells.aim(board, order, GAME)))


def cast(play: Play, order: Cast) -> Steps[None]:
    casting = spells.aim(play.board, order, GAME)
    if refusal := _shaken_refusal(play.board, casting):
        raise refusal
    play.lay(order.piece, {ACTION: None})
    spells.spend(play, order.piece, casting.ability)
    yield from spells.cast(play, casting, GAME)


def may_use(piece: Piece) -> bool:
    """Whether it has an ability, and the whole routine that the ability takes the place of."""
    return bool(piece.creature.abilities) and not piece.has(ROUTINE) and not piece.has(RAN)


def plan_use(board: Board, order: Use) -> AimPlan:
    if oil_pools.is_lighting(order):
        return oil_pools.plan(board, order)
    plan = breath.plan(board, order, GAME)
    return plan if plan.refusal else replace(plan, refusal=_shaken_refusal(board, breath.aim(board, order, GAME)))


def use(play: Play, order: Use) -> Steps[None]:
    if oil_pools.is_lighting(order):
        yield from oil_pools.light(play, order)
        play.lay(order.piece, {ACTION: None})
        return
    aimed = breath.aim(play.board, order, GAME)
    if not may_use(aimed.user):
        raise Refusal(f"{order.piece} has attacked or run, and an ability takes a whole routine's place.", "breath")
    if refusal := _shaken_refusal(play.board, aimed):
        raise refusal
    play.lay(order.piece, {ACTION: None})
    yield from breath.use(play, aimed, GAME)


def spells_at_stake(caster: Piece) -> list[Ability]:
    """Those of which a hurt caster must give one up. None is, if it has a spell that is never used up."""
    left = [spell for spell in caster.spells if spells.uses_left(caster, spell) != 0]
    return left if all(spell.uses for spell in left) else []


def lose_spell(play: Play, name: str, chosen: str | Ability | None = None) -> None:
    caster = play[name]
    at_stake = [each for each in spells_at_stake(caster) if chosen is None or same_name(each.name, str(chosen))]
    if chosen is not None and not at_stake:
        raise Refusal(f"{name} was hurt earlier in the round, and must name one of its spells to lose.", "casting")
    play.lay(name, {ACTION: None})
    if at_stake:
        spells.spend(play, name, at_stake[0])
    lost = at_stake[0].name if at_stake else "the spell"
    play.record(Noted(name, text=f"{name} was hurt earlier in the round, and lost {lost}.", rule="casting"))


def do_other(play: Play, order: DoOther) -> None:
    """A caster may describe a spell that deals no dice in the same way."""
    name, note = order.piece, " ".join(order.note.split())
    deed = "cast a spell" if play[name].word(ACTION) == "spell" else "did something else"
    play.lay(name, {ACTION: None})
    play.record(Noted(name, text=f"{name} {deed}: {note}" if note else f"{name} {deed}.", rule="other"))


def _shaken_refusal(board: Board, casting: Aimed) -> Refusal | None:
    caster = casting.user
    if caster.state != "shaken" or casting.ability.heals:
        return None
    enemies = (each.piece for each in casting.exposures if board.are_enemies(caster, each.piece))
    if all(at_arms_length(board, caster, enemy) for enemy in enemies):
        return None
    return Refusal(f"{caster.name} is shaken, and strikes only at foes that it is engaged with.", "shaken")
