"""The mass battle's implementation of `Ruleset`."""

from collections.abc import Mapping

from game.board.board import Board
from game.board.piece import Kind, Piece, State
from game.engine import orders
from game.engine.plans import AimPlan
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.engine.views import Option, Rule, Zone
from game.rules.common import trampling
from game.rules.common.conditions import stopped_by
from game.rules.common.dispatch import Dispatcher
from game.rules.common.fog import FOG
from game.rules.common.modes import INDOORS
from game.rules.common.names import standing
from game.rules.mass_battle import (
    activation,
    attacks,
    characters,
    display,
    movement,
    odds,
    position,
    scale,
    turn,
    validation,
)
from game.rules.mass_battle.chits import CUT_SHORT, STANDS_BY_IN
from game.rules.mass_battle.consequences import GAME
from game.rules.mass_battle.rulebook import RULEBOOK

_WINNING_ORDERS = (orders.MakeAttack, orders.Cast, orders.Use)
"""The orders by which a piece can win the battle in the middle of its activation."""


class MassBattle(Dispatcher):
    name = "mass-battle"
    title = "Mass battle"
    consequences = GAME
    turn_word = GAME.turn_word
    states: Mapping[Kind, tuple[State, ...]] = GAME.states
    saves: Mapping[str, bool] = dict.fromkeys(("morale", "fort", "ref", "will"), True)
    options: tuple[Option, ...] = (
        Option("damage", "Damage", "roll-each", ("roll-each", "multiply"), hint="Multiplying one roll suits real dice"),
        Option("hp_multiplier", "Hit point multiplier", scale.HP_MULTIPLIER, hint="A unit's hit points, in creatures"),
        Option(
            "limit_character_morale",
            "Limit characters' effect on morale",
            False,
            hint="Characters force at most one morale save on a unit in a turn",
        ),
        position.STRICT_FACING,
        INDOORS,
        FOG,
    )
    charts: tuple[str, ...] = ()
    rulebook: Mapping[str, Rule] = RULEBOOK

    enlist = staticmethod(scale.enlist)
    converted = staticmethod(scale.converted)
    distance = staticmethod(scale.inches)
    decision = staticmethod(activation.decision)
    board_problem = staticmethod(validation.board_problem)
    chit_problem = staticmethod(validation.chit_problem)
    mobility = staticmethod(movement.mobility)
    plan_move = staticmethod(movement.plan_move)
    plan_attacks = staticmethod(attacks.plan_attacks)
    allows_attack = staticmethod(attacks.allows_attack)
    odds = staticmethod(odds.odds)
    card = staticmethod(display.card)
    strip = staticmethod(display.strip)
    begin = staticmethod(turn.begin)
    requeue = staticmethod(turn.requeue)

    def chart_problems(self, chart: str, text: str) -> tuple[str, ...]:
        return ("A mass battle has no charts.",)

    def ignores(self, play: Play, order: orders.Order) -> bool:
        cut_short = play.board.chits.get(CUT_SHORT)
        if cut_short is not None:
            play.lay(None, {CUT_SHORT: None})
        return isinstance(order, orders.End) and order.piece == cut_short

    def check_go(self, board: Board, order: orders.PieceOrder) -> None:
        if standing(board, order.piece).name != board.active:
            raise Refusal(f"This go belongs to {board.active}, not to {order.piece}.", "turn")

    def take(self, play: Play, order: orders.PieceOrder) -> Steps[None]:
        name = order.piece
        match order := trampling.as_attack(play[name], order):
            case orders.Move():
                yield from movement.move(play, order)
            case orders.MakeAttack():
                yield from attacks.attack(play, order)
            case orders.Use():
                yield from attacks.use(play, order)
            case orders.Rally():
                yield from characters.rally(play, order)
            case orders.Cast():
                yield from characters.cast(play, order)
            case orders.DoOther():
                characters.do_other(play, order)
            case orders.StandBy():
                play.lay(name, {STANDS_BY_IN: play.board.turn})
                turn.end_activation(play, name, f"{name} stood by for the rest of the turn.")
            case orders.End():
                idle = play[name].kind == "unit" and activation.untouched(play[name])
                turn.end_activation(play, name, f"{name} held position." if idle else "")
            case orders.Strike() | orders.Hold():
                raise Refusal(f"No attack of opportunity is on offer to {name}.", "opportunity")
            case _:
                raise Refusal(f'A mass battle has no order "{order.do}".', "turn")
        if not play[name].unbroken or stopped_by(play[name]):
            play.lay(None, {CUT_SHORT: name})

    def carry_on(self, play: Play, after: orders.Order) -> Steps[None]:
        yield from turn.carry_on(play)
        if play.board.winner and isinstance(after, _WINNING_ORDERS) and play.board.active == after.piece:
            play.lay(None, {CUT_SHORT: after.piece})

    def plan_aim(self, board: Board, order: orders.Order) -> AimPlan:
        match order:
            case orders.Use():
                return attacks.plan_use(board, order)
            case orders.Rally():
                return characters.plan_rally(board, order)
            case orders.Cast():
                return characters.plan_cast(board, order)
        return AimPlan()

    def reach_in(self, board: Board, piece: Piece) -> float | None:
        armed = piece.state != "broken" and scale.attacks_of(piece.creature, "melee")
        return scale.reach_in(piece.creature) if armed else None

    def range_in(self, board: Board, piece: Piece) -> float | None:
        longest_in = max(map(scale.range_in, scale.attacks_of(piece.creature, "ranged")), default=0)
        return longest_in if longest_in and piece.state != "broken" else None

    def zones(self, board: Board, piece: Piece) -> tuple[Zone, ...]:
        return display.zones(piece)
