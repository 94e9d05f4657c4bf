"""Holds: what follows a grab, and when it ends. The grab itself is a rider that leaves its target held."""

import math
from collections.abc import Iterator
from dataclasses import replace

from game.board.board import Board
from game.board.chits import chit
from game.board.conditions import HELD
from game.board.creature import Attack, Creature
from game.board.effects import Ability, Condition, DamageEffect
from game.board.events import ConditionGained, Moved
from game.board.piece import Piece
from game.engine.play import Play, Steps
from game.geometry.shapes import TOLERANCE_IN
from game.rules.common import conditions
from game.rules.common.blows import Blow, Rider
from game.rules.common.consequences import Consequences
from game.rules.common.damage import Harm
from game.rules.common.effects.defences import PHYSICAL, tags_of
from game.rules.common.effects.exposure import expose
from game.rules.common.effects.resolving import resolve
from game.rules.common.hooks import Hit, RuleHooks

_DUE = chit("follow-ups due", tuple[tuple[str, bool], ...])
"""Each piece that the holder is about to rake, and whether it constricts it too."""


def holder_of(board: Board, piece: Piece) -> Piece | None:
    """The piece that has grabbed it. A web holds too, but has no holder."""
    for condition in conditions.called(piece, HELD.name):
        if (source := conditions.source(board, condition)) and _is_grab(source[1]):
            return source[0]
    return None


def holds(board: Board, holder: Piece, piece: Piece) -> bool:
    return (by := holder_of(board, piece)) is not None and by.name == holder.name


def may_seize(blow: Blow) -> bool:
    return any(_is_grab(each.ability) for each in blow.riders)


def held_by(board: Board, holder: Piece) -> list[Piece]:
    affected = (board.pieces[name] for name in board.pieces.with_conditions)
    return [each for each in affected if each.on_table and holds(board, holder, each)]


class Grabs(RuleHooks[Blow]):
    def on_aim(self, board: Board, blow: Blow, game: Consequences) -> Blow:
        if not may_seize(blow):
            return blow
        if holds(board, blow.attacker, blow.target):
            return replace(blow, riders=tuple(each for each in blow.riders if not _is_grab(each.ability)))
        creature = blow.attacker.creature
        squeezes = [replace(blow, attack=each, extra=()) for each in _constrictions(creature)]
        parts = tuple(part for each in squeezes for part in each.parts(each.reduction))
        then = Harm(parts, blow.multiplier) if parts else None
        drains = tuple(Rider(each, "grabs") for each in _drains(creature))
        riders = tuple(
            Rider(each.ability, "grabs", then, drains) if _is_grab(each.ability) else each for each in blow.riders
        )
        later = [each.name for each in creature.rakes[:1]] + [each.name for each in _drains(creature)]
        notes = (f"A hold is followed by its {' and '.join(later)}",) if later else ()
        return replace(blow, riders=riders, notes=blow.notes + notes)

    def after_hit(self, play: Play, blow: Blow, hit: Hit, game: Consequences) -> Steps[None]:
        yield from ()
        if any(map(_is_grab, hit.took_hold)):
            _owe_attacks(play, blow.attacker.name, blow.target.name, constricts=False)

    def go_opens(self, play: Play, name: str, game: Consequences) -> Steps[None]:
        for victim in held_by(play.board, play[name]) if play[name].creature.abilities else ():
            if conditions.can_attack(holder := play[name]):
                times = game.multiplier(holder)
                for drain in _drains(holder.creature):
                    if play[victim.name].on_table:
                        exposure = expose(holder, drain, play[victim.name], times, each_saves=True, multiplier=times)
                        yield from resolve(play, exposure, game, "grabs")
                _owe_attacks(play, name, victim.name, constricts=True)

    def free_attacks(self, play: Play) -> Iterator[tuple[str, str, Attack]]:
        for name in play.board.pieces.with_abilities:
            creature, due = play[name].creature, play[name].chits.get(_DUE, ())
            if due:
                play.lay(name, {_DUE: None})
            for victim, constricts in due:
                for attack in (*(_constrictions(creature) if constricts else ()), *creature.rakes):
                    if play[name].fighting and play[victim].on_table and holds(play.board, play[name], play[victim]):
                        yield name, victim, attack

    def settle(self, play: Play, game: Consequences) -> Steps[None]:
        yield from ()
        for name in play.board.pieces.with_conditions:
            if holder := holder_of(play.board, play[name]):
                (hold, *_) = conditions.called(play[name], HELD.name)
                if not holder.fighting or conditions.is_felled(holder) or _parted(play, holder.name, name, hold):
                    conditions.end(play, name, hold, f"no longer, as {holder.name} let go", "grabs")

    def card_notes(self, board: Board, piece: Piece) -> Iterator[str]:
        if holder := holder_of(board, piece):
            yield f"Held by {holder.name}"
        if piece.creature.abilities and (victims := held_by(board, piece)):
            yield f"Holds {', '.join(each.name for each in victims)}, until it moves"


def _is_grab(ability: Ability) -> bool:
    return ability.trigger == "hit" and ability.save == "grapple" and "grab" in tags_of(ability)


def _constrictions(creature: Creature) -> list[Attack]:
    """The damage that it deals in a hold, as attacks that need no roll."""
    found = []
    for ability in (each for each in creature.abilities if each.trigger == "hold"):
        if damage := [each for each in ability.effects if isinstance(each, DamageEffect)]:
            kind = damage[0].kind or "bludgeoning"
            qualities = (kind, *ability.tags) if kind in PHYSICAL else ("energy", kind)
            extra = tuple(damage[1:])
            found.append(Attack(ability.name, "melee", 0, damage[0].dice, extra, automatic=True, qualities=qualities))
    return found


def _drains(creature: Creature) -> list[Ability]:
    """What else it does in a hold, such as drinking blood."""
    holds = (each for each in creature.abilities if each.trigger == "hold")
    rest = (replace(each, effects=tuple(e for e in each.effects if not isinstance(e, DamageEffect))) for each in holds)
    return [each for each in rest if each.effects]


def _owe_attacks(play: Play, name: str, victim: str, constricts: bool) -> None:
    creature, due = play[name].creature, play[name].chits.get(_DUE, ())
    if (creature.rakes or (constricts and _constrictions(creature))) and victim not in dict(due):
        play.lay(name, {_DUE: (*due, (victim, constricts))})


def _parted(play: Play, holder: str, victim: str, hold: Condition) -> bool:
    """Whether, since the hold began, the holder has moved or the game master has moved the victim."""
    for event in reversed(play.events):
        if isinstance(event, ConditionGained) and (event.piece, event.condition) == (victim, hold):
            return False
        is_theirs = isinstance(event, Moved) and (event.piece == holder or (event.piece == victim and event.lifted))
        if isinstance(event, Moved) and is_theirs and math.dist(event.path[0].at, event.path[-1].at) > TOLERANCE_IN:
            return True
    return False
