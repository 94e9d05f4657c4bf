"""The action scene's implementation of `Ruleset`."""

from collections.abc import Mapping

from game.board.board import Board
from game.board.piece import Kind, Piece, State
from game.engine import orders
from game.engine.plans import AimPlan
from game.engine.play import Play, Steps
from game.engine.refusal import Refusal
from game.engine.views import Option, Rule
from game.rules.action_scene import charts, display, validation
from game.rules.action_scene.combat import actions, odds
from game.rules.action_scene.figures import stats
from game.rules.action_scene.figures.consequences import GAME
from game.rules.action_scene.figures.initiative import METHODS
from game.rules.action_scene.movement import single_moves
from game.rules.action_scene.optional import SWITCHES
from game.rules.action_scene.rounds import decisions, phases
from game.rules.action_scene.rulebook import RULEBOOK
from game.rules.action_scene.weapons import criticals
from game.rules.common.dispatch import Dispatcher
from game.rules.common.fog import FOG
from game.rules.common.modes import INDOORS


class ActionScene(Dispatcher):
    name = "action-scene"
    title = "Action scene"
    consequences = GAME
    turn_word = GAME.turn_word
    states: Mapping[Kind, tuple[State, ...]] = GAME.states
    saves: Mapping[str, bool] = dict.fromkeys(("morale", "death", "wands", "paralysis", "breath", "spells"), False)
    options: tuple[Option, ...] = (
        Option(
            "initiative", "Initiative", METHODS[0], METHODS, hint="Automatic: individual if a side shows one figure"
        ),
        Option("criticals", "Criticals", criticals.MODES[0], criticals.MODES, hint="Charts can maim or kill outright"),
        INDOORS,
        FOG,
        *SWITCHES,
    )
    chart_problems = staticmethod(charts.chart_problems)
    charts: tuple[str, ...] = tuple(charts.CHARTS)
    rulebook: Mapping[str, Rule] = RULEBOOK

    enlist = staticmethod(stats.enlist)
    converted = staticmethod(stats.converted)
    distance = staticmethod(stats.feet)
    decision = staticmethod(decisions.decision)
    board_problem = staticmethod(validation.board_problem)
    chit_problem = staticmethod(validation.chit_problem)
    mobility = staticmethod(single_moves.mobility)
    plan_move = staticmethod(single_moves.plan_move)
    plan_attacks = staticmethod(odds.plan_attacks)
    allows_attack = staticmethod(odds.allows_attack)
    odds = staticmethod(odds.odds)
    zones = staticmethod(display.zones)
    card = staticmethod(display.card)
    strip = staticmethod(display.strip)
    begin = staticmethod(phases.begin)
    ignores = staticmethod(decisions.ignores)
    check_go = staticmethod(decisions.check_go)
    take = staticmethod(decisions.answer)
    requeue = staticmethod(phases.requeue)

    def carry_on(self, play: Play, after: orders.Order) -> Steps[None]:
        return phases.carry_on(play)

    def no_time_for_doors(self, board: Board, piece: Piece) -> Refusal | None:
        return decisions.no_time_for_doors(board, piece)

    def make_way(self, play: Play, order: orders.PieceOrder) -> Steps[None]:
        while decisions.stands_in_the_way(play.board, order):
            yield from decisions.answer(play, ended := orders.End(play.board.active or ""))
            yield from self.carry_on(play, ended)

    def plan_aim(self, board: Board, order: orders.Order) -> AimPlan:
        if isinstance(order, orders.Use):
            return actions.plan_use(board, order)
        return actions.plan_cast(board, order) if isinstance(order, orders.Cast) else AimPlan()

    def reach_in(self, board: Board, piece: Piece) -> float | None:
        armed = stats.weapons(piece, "melee") or board.field.options.get("unarmed")
        return stats.ENGAGED_IN if armed else None

    def range_in(self, board: Board, piece: Piece) -> float | None:
        return stats.range_in(piece) or None
