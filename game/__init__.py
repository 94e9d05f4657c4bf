"""Musterfield: a gridless tabletop miniatures simulator that referees the battle.

The names in `__all__` are the Python API; see docs/python-api.md. Each is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "BadFile",
    "Begin",
    "Cast",
    "Close",
    "Decision",
    "Declare",
    "End",
    "Hold",
    "MakeAttack",
    "Match",
    "Move",
    "Open",
    "Rally",
    "Refusal",
    "Roll",
    "Strike",
    "Use",
    "choose",
    "open_battle",
    "save_battle",
    "simulate",
]

_MODULES = {
    "BadFile": "files.problems",
    "Decision": "engine.prompts",
    "Match": "engine.match",
    "Refusal": "engine.refusal",
    "Roll": "engine.prompts",
    "choose": "players",
    "open_battle": "files.battles",
    "save_battle": "files.saves",
    "simulate": "players",
}

if TYPE_CHECKING:
    from game.engine.match import Match
    from game.engine.orders import Begin, Cast, Close, Declare, End, Hold, MakeAttack, Move, Open, Rally, Strike, Use
    from game.engine.prompts import Decision, Roll
    from game.engine.refusal import Refusal
    from game.files.battles import open_battle
    from game.files.problems import BadFile
    from game.files.saves import save_battle
    from game.players import choose, simulate
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'game' has no attribute {name!r}")
        return getattr(import_module(f"game.{_MODULES.get(name, 'engine.orders')}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
