"""A scenario's objectives and deployment zones, and what can be wrong with them."""

from collections.abc import Iterator, Sequence

import shapely

from game.board.board import Board
from game.board.objectives import WITH_AREA, Objective, area_of
from game.files import limits
from game.files.scenarios.document import ObjectiveEntry, SideEntry
from game.files.scenarios.faults import Fault, Section, bad_name
from game.files.scenarios.terrain import bad_outline
from game.files.spelling import Names, counted, quoted
from game.geometry.shapes import Point

_KINDS_WITH = {"outline": ("hold", "escape"), "count": ("hold", "escape"), "target": ("slay",)}


def objectives_of(entries: Sequence[ObjectiveEntry], board: Board, faults: list[Fault]) -> tuple[Objective, ...]:
    """Those that can be drawn and described, with the names in them spelt as the board has them."""
    if len(entries) > limits.OBJECTIVES:
        faults.append(Section().fault("objective", f"There are more than the limit of {limits.OBJECTIVES}."))
    sides, pieces = Names(board.field.teams), Names(board.pieces if entries else ())
    made = []
    taken: set[str] = set()
    for number, entry in enumerate(entries[: limits.OBJECTIVES]):
        side, target = sides.find(entry.side or ""), pieces.find(entry.target or "")
        objective = Objective(entry.kind, entry.name, side, entry.outline, target, entry.count, entry.points)
        causes = dict(_misused_keys(entry))
        if entry.side and side is None:
            causes["side"] = sides.complaint(entry.side, "side")
        if entry.target and target is None:
            causes.setdefault("target", pieces.complaint(entry.target, "piece"))
        causes = causes or dict(malformed(objective, board))
        if not causes:
            made.append(objective)
            causes = dict(_unachievable(objective, board))
        if entry.name and (cause := bad_name(entry.name, taken)):
            causes["name"] = cause
        section = Section("objective", number, "objective", entry.name)
        faults += [section.fault(key, cause) for key, cause in causes.items()]
    return tuple(made)


def malformed(objective: Objective, board: Board) -> Iterator[tuple[str, str]]:
    """Each key whose value would make the rules fail, with the cause."""
    kind = objective.kind
    if objective.side not in board.field.teams and (objective.side is not None or kind != "hold"):
        yield "side", f"Name the side that must {kind}."
    if objective.target not in board.pieces and (objective.target is not None or kind == "slay"):
        yield "target", "Name the piece to slay."
    if kind in WITH_AREA and not objective.outline:
        yield "outline", f"Give the corners of the area to {'hold' if kind == 'hold' else 'escape by'}."
    elif objective.outline and (cause := bad_outline(objective.outline)):
        yield "outline", cause


def zone_faults(entries: Sequence[SideEntry], size: Point) -> Iterator[Fault]:
    for number, entry in enumerate(entries):
        if entry.deploy and (cause := bad_outline(entry.deploy) or _off_table(entry.deploy, size)):
            yield Section("side", number, "side", entry.name).fault("deploy", cause)


def idle_points_warning(board: Board) -> str | None:
    objectives = board.field.objectives
    if board.field.turn_limit is None and objectives and all(each.points for each in objectives):
        return "Every objective is for points, which are counted at the turn limit, but there is no turn_limit."
    return None


def _misused_keys(entry: ObjectiveEntry) -> Iterator[tuple[str, str]]:
    for key, kinds in _KINDS_WITH.items():
        if entry.kind not in kinds and getattr(entry, key) != ObjectiveEntry.model_fields[key].default:
            yield key, f"Only an objective to {' or '.join(kinds)} has this key."


def _off_table(outline: tuple[Point, ...], size: Point) -> str | None:
    if area_of(outline).intersection(shapely.box(0, 0, *size)).area > 0:
        return None
    return f"The area is off the table, which is {size[0]:g} by {size[1]:g} inches."


def _unachievable(objective: Objective, board: Board) -> Iterator[tuple[str, str]]:
    field, kind, count = board.field, objective.kind, objective.count
    if objective.outline and (cause := _off_table(objective.outline, field.size)):
        yield "outline", cause
    if kind == "survive" and field.turn_limit is None:
        yield "kind", 'To "survive" needs a turn_limit at the top of the file, as that is when it is judged.'
    if kind == "hold" and count > (field.turn_limit or count):
        yield "count", f"It cannot be held for {count} turns, as the turn_limit is {field.turn_limit}."
    if kind == "escape":
        able = sum(piece.side == objective.side and piece.in_battle for piece in board.pieces.values())
        if able < count:
            yield "count", f"{objective.side} has {counted(able, 'piece')}, so {count} cannot escape."
    if objective.target and objective.side:
        target = board.pieces[objective.target]
        if field.teams[target.side] == field.teams[objective.side]:
            yield "target", f"{quoted(target.name)} is no enemy of {objective.side}, whose objective this is."
        elif not target.in_battle:
            yield "target", f"{quoted(target.name)} is out of the fight from the start."
