"""Swallowing a held piece, and what becomes of a single piece inside."""

from collections.abc import Iterator
from dataclasses import replace

from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.board.chits import Count, chit
from game.board.conditions import FELLED, HELD, SWALLOWED
from game.board.effects import Ability, Condition, ConditionEffect
from game.board.events import ConditionEnded, Moved
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.geometry.shapes import TOLERANCE_IN, Pose, gap, heading
from game.rules.common import conditions
from game.rules.common.abilities.grabs import holds
from game.rules.common.blows import Blow
from game.rules.common.consequences import Consequences
from game.rules.common.editions import third_edition
from game.rules.common.effects.exposure import expose
from game.rules.common.effects.resolving import resolve
from game.rules.common.hooks import Hit, RuleHooks
from game.rules.common.moves import course

_CUT = chit("damage dealt from inside", Count)


def attempt(board: Board, user: Piece, ability: Ability, victim: Piece | None) -> Ability:
    """The act of swallowing `victim`, as an ability to aim. Raises `Refusal` unless the user holds it."""
    if not (victim and holds(board, user, victim)):
        raise Refusal(f"{user.name} can swallow only a piece that it holds.", "swallowing")
    act = Ability(
        ability.name,
        (ConditionEffect(FELLED if victim.kind == "unit" else SWALLOWED),),
        gap(user.square, victim.square) * FEET_PER_INCH,
        save="grapple",
        dc=10 + user.creature.grapples_at,
        trigger="use",
        size_step=-1 if ability.size_step is None else ability.size_step,
    )
    if spared := expose(user, act, victim).spared:
        raise Refusal(f"{user.name} cannot swallow {victim.name}: {spared}.", "swallowing")
    return act


class Swallowing(RuleHooks[Blow]):
    def on_aim(self, board: Board, blow: Blow, game: Consequences) -> Blow:
        if swallower := conditions.swallower(blow.target):
            raise Refusal(f"{blow.target.name} is inside {swallower}, and out of reach.", "swallowing")
        if not (inside := _inside(board, blow.attacker)):
            return blow
        _, swallower_piece, ability = inside
        if blow.target.name != swallower_piece.name or not blow.melee or blow.occasion != "action":
            raise Refusal(f"{blow.attacker.name} can only cut at {swallower_piece.name} from inside.", "swallowing")
        if ability.way_out is None:
            return blow
        damage, ac = ability.way_out
        to_ac = (Modifier("the inside", ac - third_edition(blow.target.creature).ac),)
        return replace(blow, to_ac=to_ac, notes=(*blow.notes, f"{damage - blow.attacker.count(_CUT)} more to cut free"))

    def after_hit(self, play: Play, blow: Blow, hit: Hit, game: Consequences) -> Steps[None]:
        yield from ()
        if _inside(play.board, attacker := play[blow.attacker.name]):
            play.lay(attacker.name, {_CUT: attacker.count(_CUT) + hit.damage})

    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        if inside := _inside(play.board, play[name]):
            _, swallower, ability = inside
            digestion = replace(ability, save=None, size_step=None)
            yield from resolve(play, expose(swallower, digestion, play[name]), game, "swallowing")

    def settle(self, play: Play, game: Consequences) -> Steps[None]:
        yield from ()
        for name in play.board.pieces.with_conditions:
            if not (play[name].on_table and (inside := _inside(play.board, play[name]))):
                continue
            condition, swallower, ability = inside
            for hold in conditions.called(play[name], HELD.name):
                play.record(ConditionEnded(name, hold.name))
            cut_free = ability.way_out is not None and play[name].count(_CUT) >= ability.way_out[0]
            if cut_free or not swallower.fighting or not swallower.hp:
                how = "no longer, having cut its way out" if cut_free else f"no longer, as {swallower.name} fell"
                conditions.end(play, name, condition, how, "swallowing")
                play.lay(name, {_CUT: None})
            elif gap(play[name].square, swallower.square) > TOLERANCE_IN:
                _carry_along(play, play[name], swallower)

    def card_notes(self, board: Board, piece: Piece) -> Iterator[str]:
        if inside := _inside(board, piece):
            way_out = inside[2].way_out
            yield f"Inside {inside[1].name}" + (
                f": {way_out[0] - piece.count(_CUT)} damage cuts it free" if way_out else ""
            )


def _inside(board: Board, piece: Piece) -> tuple[Condition, Piece, Ability] | None:
    for condition in conditions.called(piece, SWALLOWED.name):
        if source := conditions.source(board, condition):
            return condition, *source
    return None


def _carry_along(play: Play, victim: Piece, swallower: Piece) -> None:
    """Counters cannot overlap, so the victim's stays against the swallower's, on a side with room."""
    apart_in, obstacles = (victim.counter_in + swallower.counter_in) / 2, course(play.board, victim)
    for turn in (0, 90, 270, 180):
        dx, dy = heading(swallower.pose.facing + turn)
        pose = Pose(swallower.at[0] + dx * apart_in, swallower.at[1] + dy * apart_in, swallower.pose.facing)
        if obstacles.blocker(victim.square.placed(pose)) is None:
            play.record(Moved(victim.name, (victim.pose, pose), lifted=True))
            return
