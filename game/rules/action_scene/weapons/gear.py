"""Traps, oil, and weapons that are dropped or must be reloaded."""

import tomllib
from dataclasses import replace
from functools import cache

from game.board.battlefield import FEET_PER_INCH
from game.board.board import Board
from game.board.chits import Count, chit
from game.board.creature import Attack, Routine
from game.board.effects import Ability, Condition, ConditionEffect, Duration
from game.board.events import ConditionEnded
from game.board.piece import Piece
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.folders import ASSETS
from game.rules.action_scene.chits import UNLOADED
from game.rules.action_scene.figures.engagement import at_arms_length
from game.rules.action_scene.figures.injury import afflict
from game.rules.action_scene.figures.stats import weapons
from game.rules.action_scene.weapons import oil_pools
from game.rules.action_scene.weapons.blows import SceneBlow, SceneHooks
from game.rules.action_scene.weapons.names import words_of
from game.rules.action_scene.weapons.oil_pools import FIRE, LIGHT, is_oil
from game.rules.common.blows import Rider
from game.rules.common.condition_words import describe_condition
from game.rules.common.conditions import called
from game.rules.common.consequences import Consequences
from game.rules.common.hooks import Hit
from game.rules.common.routines import ROUTINE

BURNING = "burning"
LIT_IN = chit("lit in", Count)
"""The round in which the oil on a figure was lit. It has burnt in that round already."""

_OILED = Condition("oiled")


def _trap(name: str, tag: str, condition: Condition) -> Ability:
    return Ability(name, (ConditionEffect(condition, Duration("turn")),), trigger="hit", tags=(tag,))


_TRIP = _trap("trip", "trip", Condition("prone", attack=-2, ac=-2, speed_percent=50))
_NET = _trap("net", "grab", Condition("netted", attack=-4, ac=-2, speed_percent=0))
_TRAPS = {"trip": _TRIP, "tripline": _TRIP, "tripwire": _TRIP, "bola": _TRIP, "net": _NET, "web": _NET}


def trap(attack: Attack) -> Ability | None:
    """What a hit does, if the attack is a trap."""
    found = sorted(words_of(attack.name) & _TRAPS.keys()) if attack.kind == "ranged" else ()
    return _TRAPS[found[0]] if found else None


def is_held(attack: Attack) -> bool:
    """Whether it is made with something that can be dropped, unlike a claw."""
    return not (attack.automatic or attack.touch or words_of(attack.name) & _natural())


def has_dropped(piece: Piece, attack: Attack) -> bool:
    return bool(called(piece, _dropped(attack)))


def in_hand(piece: Piece, kind: str = "melee") -> list[Attack]:
    return [attack for attack in weapons(piece, kind) if is_held(attack) and not has_dropped(piece, attack)]


def drop(play: Play, name: str, rule: str, attack: Attack | None = None) -> None:
    """The figure is without that weapon, or else its first, until the next round ends."""
    piece = play[name]
    held = [attack] if attack else in_hand(piece) or in_hand(piece, "ranged")
    if held and held[0] in weapons(piece, held[0].kind) and is_held(held[0]):
        afflict(play, name, Condition(_dropped(held[0]), until_turn=play.board.turn + 1), rule)


def has_burnt(turn: int, piece: Piece, condition: Condition) -> bool:
    """Whether the condition is oil that was lit in this round, and so has dealt its damage."""
    return piece.count(LIT_IN) == turn and condition in called(piece, BURNING)


class Gear(SceneHooks):
    def more_routines(self, board: Board, attacker: Piece, target: Piece) -> tuple[Routine, ...]:
        if not (_is_oiled(target) or (board.zones and oil_pools.pool_at(board, target.at))):
            return ()
        flame = Attack(LIGHT, "melee", damage=FIRE, automatic=True, qualities=("energy",))
        if (throw_in := oil_pools.throw_in(attacker)) and not at_arms_length(board, attacker, target):
            flame = replace(flame, kind="ranged", max_range_ft=throw_in * FEET_PER_INCH)
        return ((flame,),)

    def on_aim(self, board: Board, blow: SceneBlow, game: Consequences) -> SceneBlow:
        attacker, attack = blow.attacker, blow.attack
        if has_dropped(attacker, attack):
            raise Refusal(f"{attacker.name} has dropped the {attack.name}.", "dropped")
        if blow.occasion == "action" and attacker.word(UNLOADED) == attack.name and not attacker.has(ROUTINE):
            raise Refusal(
                f"The {attack.name} must be made ready again, and gives no second shot in a round.", "opportunity"
            )
        if attack.name == LIGHT and not attacker.fire:
            raise Refusal(f"{attacker.name} holds no fire to light the oil with.", "oil")
        if attack.name == LIGHT and blow.occasion != "action":
            raise Refusal("Lighting oil takes the action.", "oil")
        if attack.name == LIGHT:
            return replace(blow, to_damage=(), notes=(*blow.notes, f"Burns for {FIRE} again in the next round"))
        if is_oil(attack) and _is_oiled(blow.target):
            raise Refusal(f"{blow.target.name} is already drenched in oil.", "oil")
        if is_oil(attack):
            return replace(blow, effect="a drenching in oil")
        if (caught := trap(attack)) is None:
            return blow
        if blow.occasion != "wait" and any(word.startswith("trip") for word in words_of(attack.name)):
            raise Refusal(f"A {attack.name} is sprung only by a figure that lies in wait.", "traps")
        if blow.riders:
            # The creature has a rule of its own for this attack, as a spider has for its web.
            return replace(blow, notes=(*blow.notes, "Ends the move"))
        condition = next(each.condition for each in caught.effects if isinstance(each, ConditionEffect))
        notes = (*blow.notes, f"Ends the move, and leaves it {describe_condition(condition, 'round')}")
        return replace(
            blow, riders=(Rider(caught, "traps"),), notes=notes, effect="" if attack.damage else condition.name
        )

    def after_hit(self, play: Play, blow: SceneBlow, hit: Hit, game: Consequences) -> Steps[None]:
        yield from ()
        name, turn = blow.target.name, play.board.turn
        if blow.attack.name == LIGHT:
            if pool := oil_pools.pool_at(play.board, blow.target.at):
                oil_pools.ignite(play, pool, blow.attacker.name)
            if _is_oiled(blow.target):
                play.lay(name, {LIT_IN: turn})
                afflict(play, name, Condition(BURNING, ongoing=FIRE, until_turn=turn + 1), "oil")
        elif is_oil(blow.attack):
            afflict(play, name, _OILED, "oil")

    def settle(self, play: Play, game: Consequences) -> Steps[None]:
        yield from ()
        for piece in play.board.pieces.values():
            if piece.conditions and piece.count(LIT_IN) == play.board.turn:
                for oiled in called(piece, _OILED.name):
                    play.record(ConditionEnded(piece.name, oiled.name))

    def card_notes(self, board: Board, piece: Piece) -> tuple[str, ...]:
        return ("Carries a flame, and can light oil",) if piece.fire else ()


def _is_oiled(piece: Piece) -> bool:
    return bool(called(piece, _OILED.name))


def _dropped(attack: Attack) -> str:
    return f"dropped {attack.name}"


@cache
def _natural() -> frozenset[str]:
    rows = tomllib.loads((ASSETS / "bestiary" / "weapons.toml").read_text(encoding="utf-8"))
    return frozenset({"unarmed", *(name.split()[-1] for name, row in rows.items() if row.get("natural"))})
