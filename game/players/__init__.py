"""Computer players, and the balance check that has them fight a battle many times."""

from game.players.balance import Balance, PieceRecord, TeamRecord
from game.players.registry import DEFAULT_PLAYER, PLAYERS, choose
from game.players.simulation import simulate
from game.players.stalemate import stalled

__all__ = ["DEFAULT_PLAYER", "PLAYERS", "Balance", "PieceRecord", "TeamRecord", "choose", "simulate", "stalled"]
