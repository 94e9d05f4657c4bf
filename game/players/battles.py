"""One battle between computer players."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from random import Random
from typing import NamedTuple

from game.board.battlefield import Seat
from game.board.board import Board
from game.board.events import GoBegan, HitPointsChanged
from game.engine.match import Match
from game.engine.orders import Begin, CallDraw
from game.engine.prompts import Decision
from game.engine.ruleset import Ruleset
from game.players.balance import BattleOutcome, PieceOutcome
from game.players.registry import DEFAULT_PLAYER, choose
from game.players.stalemate import stalled


class Matchup(NamedTuple):
    """A board at rest, begun or not, and the player of each side that is not to have the default."""

    rules: Ruleset
    board: Board
    players: Mapping[str, str]

    def play(self, seed: int, cancelled: Callable[[], bool] = lambda: False) -> Match:
        """Plays to the end, or until cancelled. Every question goes to a computer player, and all dice are seeded."""
        seats = {side.name: Seat("computer") for side in self.board.field.sides}
        match, choice_seed = Match(self.rules, self.board, seed, seats=seats), Random(seed).getrandbits(32)
        if not self.board.begun:
            match.give(Begin())
        while isinstance(decision := match.prompt, Decision) and not cancelled():
            if stalled(match):
                match.give(CallDraw())
            else:
                player = self.players.get(decision.side, DEFAULT_PLAYER)
                match.give(choose(player, self.rules, match.board, decision, choice_seed))
        return match

    def outcome(self, seed: int, cancelled: Callable[[], bool] = lambda: False) -> BattleOutcome | None:
        """Plays a battle and sums it up; None if it was cancelled."""
        began = time.time()
        match = self.play(seed, cancelled)
        board, activations = match.board, 0
        if board.winner is None:
            return None
        dealt: Counter[str] = Counter()
        taken: Counter[str] = Counter()
        for event in match.events():
            if isinstance(event, GoBegan):
                activations += 1
            elif isinstance(event, HitPointsChanged) and event.change < 0:
                taken[event.piece] -= event.change
                if event.by and board.are_enemies(board.pieces[event.by], board.pieces[event.piece]):
                    dealt[event.by] -= event.change
        pieces = {name: PieceOutcome(piece.fighting, dealt[name], taken[name]) for name, piece in board.pieces.items()}
        return BattleOutcome(board.winner, board.turn, activations, pieces, began, time.time())
