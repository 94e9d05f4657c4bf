"""What a player or the game master can tell the referee. `do` is an order's name in files."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from game.board.creature import Mode
from game.board.dice import Dice
from game.board.effects import Ability, Condition, SaveKind
from game.board.piece import Piece, State
from game.board.terrain import Terrain
from game.frozen import frozen
from game.geometry.shapes import Point, Pose


@frozen
class Order:
    do: ClassVar[str]


@frozen
class Begin(Order):
    """Starts the battle from the free table."""

    do = "begin"


@frozen
class PlayOn(Order):
    """Goes on after a result."""

    do = "play-on"


@frozen
class CallDraw(Order):
    """Ends a battle that is going nowhere."""

    do = "draw"


@frozen
class DeclareWinner(Order):
    """Ends the battle by agreement, with a win for the side's team."""

    do = "declare-winner"
    side: str


@frozen
class Together(Order):
    """Several orders as one, such as a group's move: all are carried out or none, and one undo takes all back."""

    do = "together"
    orders: tuple[Order, ...]


Task = Literal["advance", "hold", "attack", "follow"]


@frozen
class Assign(Order):
    """Gives pieces of one side a standing order, or changes the one that they have. It needs no go.

    `at` is where the middle of the group is to advance to. `why` is the reason, when no person chose to stop.
    """

    do = "standing-order"
    pieces: tuple[str, ...]
    task: Task | Literal["suspend", "resume", "cancel"]
    at: Point | None = None
    target: str | None = None
    why: str = ""


@frozen
class FinishTurn(Order):
    """Says who answers, for the rest of this turn, for those of a side's pieces that have no standing order."""

    do = "finish-turn"
    side: str
    how: Literal["hold", "computer", "person"]


@frozen
class PieceOrder(Order):
    """An order that a piece carries out when it is asked."""

    piece: str


Waypoint = tuple[float, float] | tuple[float, float, float]


@frozen
class Move(PieceOrder):
    """A waypoint's third number is the facing for the leg that ends there. A facing left out stays."""

    do = "move"
    path: tuple[Waypoint, ...] = ()
    facing: float | None = None
    withdraw: bool = False
    mode: Mode | None = None
    """With none, the first that makes the whole path unstopped, or else the one that gets farthest."""


@frozen
class MakeAttack(PieceOrder):
    """`weapon` (`with` in files) names a routine by its first attack; `count` is how many of its attacks."""

    do = "attack"
    target: str
    weapon: str | None = None
    count: int | None = None
    charge: bool = False


@frozen
class End(PieceOrder):
    do = "end"


@frozen
class StandBy(PieceOrder):
    """Passes every go until the next turn, or until the piece is attacked."""

    do = "stand-by"


@frozen
class Strike(PieceOrder):
    """Takes an offered attack. For opportunity fire, `at` is the point of the enemy's path to shoot at."""

    do = "strike"
    at: Point | None = None
    weapon: str | None = None
    target: str | None = None


@frozen
class Hold(PieceOrder):
    """Declines an offered attack. With a `target`, opportunity fire is not offered again until that one moves."""

    do = "hold"
    target: str | None = None


@frozen
class Rally(PieceOrder):
    do = "rally"
    target: str


@frozen
class Cast(PieceOrder):
    """One of the piece's spells by name, or one made up on the spot; at a `target` or toward a point."""

    do = "cast"
    spell: str | Ability
    target: str | None = None
    at: Point | None = None
    facing: float | None = None
    """The way that a wall faces. Without it, the wall lies across the caster's line of sight."""


@frozen
class Use(PieceOrder):
    """Uses an ability in place of the attack routine, such as a breath; at a `target` or toward a point."""

    do = "use"
    ability: str
    target: str | None = None
    at: Point | None = None


@frozen
class Declare(PieceOrder):
    do = "declare"
    move: Literal["move", "stand", "wait"] = "stand"
    action: Literal["attack", "spell", "other", "none"] = "none"
    maneuver: str | None = None
    group: bool = False
    """The same for all of the piece's group who have yet to declare."""


@frozen
class Open(PieceOrder):
    do = "open"
    door: str


@frozen
class Close(PieceOrder):
    do = "close"
    door: str


@frozen
class DoOther(PieceOrder):
    """Spends the action on something that the rules do not cover, with a note for the log."""

    do = "other"
    note: str = ""


@frozen
class Flee(PieceOrder):
    do = "flee"


@frozen
class Surrender(PieceOrder):
    do = "surrender"


@frozen
class Override(Order):
    """A change by the game master, allowed at any time."""


@frozen
class Place(Override):
    """Lifts all these pieces at once and puts them down wherever they fit."""

    do = "place"
    poses: Mapping[str, Pose]


@frozen
class Add(Override):
    do = "add"
    newcomer: Piece


@frozen
class EndZone(Override):
    """Ends the zones of that name, or only those of them that lie `at` a point."""

    do = "end-zone"
    zone: str
    at: Point | None = None


@frozen
class SetTerrain(Override):
    """Replaces the terrain at a position in the table's list. With no `number` it adds; with no `terrain`, removes."""

    do = "terrain"
    number: int | None
    terrain: Terrain | None


@frozen
class PieceOverride(Override):
    piece: str


@frozen
class Depict(PieceOverride):
    """Gives a piece an emblem or a picture. With neither, it has its creature's again."""

    do = "depict"
    emblem: str = ""
    picture: str = ""


@frozen
class Set(PieceOverride):
    """Sets figures outright; no save follows."""

    do = "set"
    hp: int | None = None
    state: State | None = None
    initiative: int | None = None


@frozen
class Damage(PieceOverride):
    """With a `kind`, such as `fire` or `silver slashing`, the piece's defences count."""

    do = "damage"
    amount: int | Dice
    kind: str = ""


@frozen
class Heal(PieceOverride):
    """Of the kind `spell`, it harms the undead and does nothing for a construct."""

    do = "heal"
    amount: int | Dice
    kind: Literal["", "spell"] = ""


@frozen
class Impose(PieceOverride):
    do = "impose"
    condition: Condition


@frozen
class Lift(PieceOverride):
    do = "lift"
    condition: str


@frozen
class Hide(PieceOverride):
    do = "hide"


@frozen
class Reveal(PieceOverride):
    do = "reveal"


@frozen
class Remove(PieceOverride):
    do = "remove"


@frozen
class CallSave(PieceOverride):
    """A failed `morale` save has its usual result; any other is only logged."""

    do = "save"
    kind: SaveKind | Literal["morale"]
    dc: int = 15


@frozen
class Skip(PieceOverride):
    """Skips the piece's go: this one if it is active, else its next."""

    do = "skip"


ORDERS: tuple[type[Order], ...] = tuple(
    kind for kind in globals().copy().values() if isinstance(kind, type) and "do" in vars(kind)
)
"""Every class above that has a name in files."""
