"""What a piece gains or loses by where it stands: higher ground, cover behind units, and facing."""

from collections.abc import Sequence
from itertools import pairwise

from game.board.board import Board
from game.board.events import Measure
from game.board.piece import Piece
from game.engine.plans import Modifier
from game.engine.refusal import Refusal
from game.engine.views import Option
from game.geometry.arcs import arc
from game.geometry.convex import crossing, footprint
from game.geometry.shapes import TOLERANCE_IN, Pose
from game.rules.common import sight
from game.rules.mass_battle.scale import near_enough_to_reach, reaches

STRICT_FACING = Option(
    "strict_facing",
    "Strict facing",
    False,
    hint="Melee on a unit's side is at +2 and on its rear at +4, and turning within reach weakens a unit's blows",
)

_HIGHER_GROUND = Modifier("higher ground", 1)
_FROM = {"side": Modifier("on its side", 2), "rear": Modifier("on its rear", 4)}
_MOST_FREE_TURN = 45


def melee_modifiers(board: Board, attacker: Piece, target: Piece) -> tuple[Modifier, ...]:
    geometry, found = board.geometry, []
    if geometry.is_raised(attacker.at) and not geometry.is_raised(target.at):
        found.append(_HIGHER_GROUND)
    if is_strict(board) and target.kind == "unit" and (bonus := _FROM.get(arc(target.square, attacker.at))):
        found.append(bonus)
    return tuple(found)


def cover(board: Board, shooter: Piece, target: Piece) -> tuple[Modifier, ...]:
    """The one cover that counts against a shot. Raises `Refusal` for a character who is behind a unit."""
    screen = _unit_between(board, shooter, target)
    if screen and target.kind == "character":
        line = Measure((shooter.at, target.at), "no shot")
        raise Refusal(f"{shooter.name} cannot pick out {target.name} behind {screen}.", "cover", (line,))
    return sight.cover(board, target) or ((Modifier(f"cover behind {screen}", sight.COVER_AC),) if screen else ())


def is_strict(board: Board) -> bool:
    return bool(board.field.options.get(STRICT_FACING.name))


def wheels(board: Board, piece: Piece, path: Sequence[Pose]) -> bool:
    """Whether, under strict facing, a unit turns by more than 45 degrees in all while an enemy has it in reach."""
    if not is_strict(board) or piece.kind != "unit":
        return False
    turned = 0.0
    for start, end in pairwise(path):
        if start.facing != end.facing and is_in_reach(board, piece.moved_to(start)):
            turned += (end.facing - start.facing + 180) % 360 - 180
    return abs(turned) > _MOST_FREE_TURN + TOLERANCE_IN


def is_in_reach(board: Board, piece: Piece) -> bool:
    """Whether any enemy has it in reach."""
    return any(
        other.fighting
        and board.are_enemies(piece, other)
        and reaches(other, piece)
        and not sight.wall_between(board, other, piece)
        for other in near_enough_to_reach(board, piece)
    )


def _unit_between(board: Board, shooter: Piece, target: Piece) -> str | None:
    """The third unit nearest to the target that the line of centres crosses, unless either end is above it."""
    start, end, crossed = shooter.at, target.at, []
    for name in board.pieces.index.near(start, end, 0.0):
        other = board.pieces[name]
        if other.kind == "unit" and name not in (shooter.name, target.name):
            inside = crossing(footprint(other.square).slabs, start, end)
            crossed += [(inside[0], name)] if inside else []
    if not crossed or board.geometry.is_raised(start) or board.geometry.is_raised(end):
        return None
    return max(crossed)[1]
