"""All that the engine, the players and the window know about a game."""

from collections.abc import Mapping
from typing import Protocol

from game.board.battlefield import Battlefield
from game.board.board import Board
from game.board.creature import Creature, Mode
from game.board.piece import Kind, Piece, State
from game.engine.orders import MakeAttack, Move, Order
from game.engine.plans import AimPlan, AttackPlan, Mobility, MovePlan, Odds
from game.engine.play import Play, Steps
from game.engine.prompts import Decision
from game.engine.refusal import Refusal
from game.engine.views import Card, Option, Rule, Slot, Zone
from game.geometry.shapes import Pose


class Ruleset(Protocol):
    """A game. It keeps no state: everything is on the board."""

    name: str
    """As a scenario's `rules` gives it."""
    title: str
    turn_word: str
    """`turn` or `round`."""
    states: Mapping[Kind, tuple[State, ...]]
    """The kinds of piece, the usual one first, and the states that each can be in."""
    saves: Mapping[str, bool]
    """What the game master can call for, and whether each is rolled against a DC."""
    options: tuple[Option, ...]
    charts: tuple[str, ...]
    """The tables that a scenario may replace."""
    rulebook: Mapping[str, Rule]

    # Setting up

    def enlist(self, field: Battlefield, kind: Kind, name: str, side: str, creature: Creature, pose: Pose) -> Piece:
        """A fresh piece of `creature`. Raises `ValueError` for a creature that this game cannot use."""

    def converted(self, creature: Creature) -> Mapping[str, float]:
        """The `counter`, `hp`, `move` and `reach` of the usual piece that `creature` makes, in inches."""

    def chart_problems(self, chart: str, text: str) -> tuple[str, ...]:
        """What is wrong with `text` as a replacement for `chart`."""

    # Playing

    def decision(self, board: Board) -> Decision | None:
        """What the board waits for between orders; None on the free table and after a result."""

    def board_problem(self, board: Board) -> str | None:
        """Why play could never come to rest on this board. It is asked for each order of a save, so it is quick."""

    def chit_problem(self, piece: Piece) -> str | None:
        """Why play could never leave these chits together on this piece."""

    def resolve(self, play: Play, order: Order) -> Steps[None]:
        """Carries out `order` and runs on to the next decision. Raises `Refusal`, at any point."""

    # Previews. They judge a piece as it is passed, which may be a moved copy, and not whose go it is.

    def mobility(self, board: Board, piece: Piece, mode: Mode | None = None) -> Mobility:
        """For the active piece, what is left of its go; for any other, its next go. With no mode, in its fastest."""

    def plan_move(self, board: Board, order: Move) -> MovePlan: ...

    def plan_attacks(self, board: Board, attacker: Piece, target: Piece) -> tuple[AttackPlan, ...]:
        """One plan for each routine that is still open to the attacker, refused ones included."""

    def allows_attack(self, board: Board, order: MakeAttack) -> bool:
        """Whether the order has an attack that can be made. It costs far less than `plan_attacks`."""

    def odds(self, board: Board, attacker: Piece, plan: AttackPlan) -> Odds: ...

    def plan_aim(self, board: Board, order: Order) -> AimPlan:
        """For an offer's order once it is aimed. Before that it is refused, but still shows how far it reaches."""

    def cannot_use_door(self, board: Board, piece: Piece, door: str) -> Refusal | None:
        """Why the piece cannot open that door, or close it if it is open."""

    def reach_in(self, board: Board, piece: Piece) -> float | None:
        """The widest gap across which it fights hand to hand; None if it cannot."""

    def range_in(self, board: Board, piece: Piece) -> float | None:
        """The widest gap across which it shoots; None if it cannot."""

    # Showing

    def distance(self, inches: float) -> str:
        """A length on the table, in the unit that this game speaks."""

    def zones(self, board: Board, piece: Piece) -> tuple[Zone, ...]: ...

    def card(self, board: Board, piece: Piece) -> Card: ...

    def strip(self, board: Board) -> tuple[Slot, ...]: ...
