"""The ground that a piece can reach, and the way to a spot or an enemy, as previews."""

from functools import cached_property

import shapely

from game import planning
from game.board.board import Board
from game.board.piece import Piece
from game.control.moves import MovePreview, preview_move
from game.engine.orders import Move
from game.geometry.shapes import Point
from game.planning.doors import approach_door
from game.render.overlay import Overlay
from game.render.theme import THEME
from game.rules.common.doors import Door
from game.ui.battle.battle_context import BattleContext

# Narrower ground than this is too thin to click, and looks like a fault in the drawing.
_SLIVER_IN = 0.16
# The ground's edge is approximate, so a spot right on it may prove to be out of reach.
_MARGIN_IN = 0.02


class Pathfinding:
    """For one piece and one way of moving, on one board."""

    def __init__(self, context: BattleContext, board: Board, way: Move) -> None:
        self._rules, self._board, self._piece, self._way = context.rules, board, board.pieces[way.piece], way
        self._app, self._query, self._switches = context.app, context.grounds, context.switches
        self._ground: planning.ReachableGround | None = None
        self._shading: planning.ReachableGround | None = None
        self._last_route: tuple[Point, MovePreview | None] | None = None

    def route(self, to: Point) -> MovePreview | None:
        if not self._last_route or self._last_route[0] != to:
            spot = self._spot_for(to)
            order = planning.route(self._rules, self._board, self._piece, spot, self._way) if spot else None
            self._last_route = (to, self._preview(order))
        return self._last_route[1]

    def _spot_for(self, point: Point) -> Point | None:
        """The point if it can be reached, or else the nearest spot from which the counter would cover it."""
        if not self._ground or shapely.contains_xy(self._ground.reachable, *point):
            return point
        inner, wanted = self._inner_ground, shapely.Point(point)
        if not inner.dwithin(wanted, self._piece.counter_in / 2):
            return None
        x, y = shapely.shortest_line(inner, wanted).coords[0]
        return x, y

    @cached_property
    def _inner_ground(self) -> shapely.geometry.base.BaseGeometry:
        assert self._ground
        return self._ground.reachable.buffer(-_MARGIN_IN)

    def is_near(self, point: Point) -> bool:
        """Within a counter's width of the shaded ground, so that a click there was meant for it."""
        return self._ground is not None and bool(
            self._ground.reachable.dwithin(shapely.Point(point), self._piece.counter_in)
        )

    def approach(self, target: Piece) -> MovePreview | None:
        return self._preview(planning.approach(self._rules, self._board, self._piece, target, self._way))

    def approach_door(self, door: Door) -> MovePreview | None:
        return self._preview(approach_door(self._rules, self._board, self._piece, door, self._way))

    def draw(self, pen: Overlay) -> None:
        """Draws nothing until the ground has been worked out, which must not hold up the window's first frame."""
        if self._app.is_launching:
            return
        if not self._shading and (found := self._query.answer(self._board, self._way, self._work_out)):
            self._ground, self._shading = found
        if self._shading:
            pen.fill(self._shading.reachable, THEME.paper, 30, outline_px=1)
        # While threats are shown, red means what their key says.
        if self._shading and not self._switches.threats:
            pen.fill(self._shading.risky, THEME.danger, 105)

    def _work_out(self, board: Board) -> tuple[planning.ReachableGround, planning.ReachableGround]:
        ground = planning.ground(self._rules, board, self._piece, self._way)
        return ground, ground.without_slivers(_SLIVER_IN)

    def _preview(self, order: Move | None) -> MovePreview | None:
        return preview_move(self._rules, self._board, order) if order else None
