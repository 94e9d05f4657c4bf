"""Which squares are near a leg, on a table that is a value: a change makes a new index and keeps the old."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import starmap

from game.geometry.shapes import TOLERANCE_IN, Point, Square

_CELL_IN = 8.0
_SHARDS = 128
# Up to this many squares are kept in one dictionary and looked at one by one, which is quicker than any cells.
_FEW = 24
# Cells are numbered down each column in turn. Beyond this many rows two share a number, which only costs time.
_ROWS = 1_000_003

_Cell = int
_Squares = dict[str, Square]
_Box = tuple[float, float, tuple[float, float, float, float, float, str]]
"""The left and right of a box round a square, which rule out most; then its top, bottom, centre, radius and name."""


class Index(Mapping[str, Square]):
    """An immutable mapping of names to squares, filed by grid cell.

    An STRtree cannot be changed, and a board changes with every move. Here both the names and the cells are
    spread over many small dictionaries, so that a change copies a few of them and shares the rest.
    """

    __slots__ = ("_boxes", "_by_cell", "_by_name", "_count", "_few")

    def __init__(self, squares: Mapping[str, Square]) -> None:
        self._count = len(squares)
        self._few = dict(squares) if self._count <= _FEW else None
        self._boxes = {name: _box(name, square) for name, square in (self._few or {}).items()}
        # No shard is changed once it is made, so the empty ones can all be one.
        self._by_name: list[_Squares] = [{}] * _SHARDS
        self._by_cell: list[dict[_Cell, _Squares]] = [{}] * _SHARDS
        for name, square in squares.items() if self._few is None else ():
            shard = hash(name) % _SHARDS
            names = self._by_name[shard] = self._by_name[shard] or {}
            names[name] = square
            for cell in _cells_under(square):
                cells = self._by_cell[cell % _SHARDS] = self._by_cell[cell % _SHARDS] or {}
                cells.setdefault(cell, {})[name] = square

    def __getitem__(self, name: str) -> Square:
        return (self._by_name[hash(name) % _SHARDS] if self._few is None else self._few)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(name for shard in (self._few or {}, *self._by_name) for name in shard))

    def __len__(self) -> int:
        return self._count

    def __reduce__(self) -> tuple[type["Index"], tuple[_Squares]]:
        # Names hash differently in another process, so they must be filed afresh there.
        return (Index, (dict(self),))

    def placed(self, name: str, square: Square) -> "Index":
        """With `name` added at `square`, or moved there."""
        return self._changed(name, square)

    def without(self, name: str) -> "Index":
        """With `name` gone, if it was there."""
        return self._changed(name, None)

    def near(self, start: Point, end: Point, margin_in: float) -> list[str]:
        """Every square that comes within `margin_in` of the segment, and perhaps a few more, by name."""
        margin_in += TOLERANCE_IN
        (start_x, start_y), (end_x, end_y) = start, end
        run_x, run_y = end_x - start_x, end_y - start_y
        west, east = (start_x, end_x) if run_x > 0 else (end_x, start_x)
        north, south = (start_y, end_y) if run_y > 0 else (end_y, start_y)
        west, north, east, south = west - margin_in, north - margin_in, east + margin_in, south + margin_in
        boxes: Iterable[_Box] = self._boxes.values()
        if self._few is None:
            boxes = starmap(_box, self._filed_in(west, north, east, south).items())
        length_squared = run_x * run_x + run_y * run_y
        names = []
        for left, right, rest in boxes:
            if right < west or left > east:
                continue
            top, bottom, x, y, radius_in, name = rest
            if bottom < north or top > south:
                continue
            x, y, limit_in = x - start_x, y - start_y, margin_in + radius_in
            if length_squared and (along := (x * run_x + y * run_y) / length_squared) > 0:
                x, y = (x - along * run_x, y - along * run_y) if along < 1 else (x - run_x, y - run_y)
            if x * x + y * y <= limit_in * limit_in:
                names.append(name)
        names.sort()
        return names

    def _filed_in(self, west: float, north: float, east: float, south: float) -> _Squares:
        """The squares of the cells under the box; or all, where that is quicker."""
        found: _Squares = {}
        if (east - west + _CELL_IN) * (south - north + _CELL_IN) > (self._count + _SHARDS // 4) * _CELL_IN**2:
            for shard in filter(None, self._by_name):
                found |= shard
            return found
        by_cell = self._by_cell
        for cell in _cells(west, north, east, south):
            if cell in (cells := by_cell[cell % _SHARDS]):
                found |= cells[cell]
        return found

    def _changed(self, name: str, square: Square | None) -> "Index":
        index = Index.__new__(Index)
        if self._few is not None:
            few = self._few | {name: square} if square else {each: at for each, at in self._few.items() if each != name}
            if len(few) > _FEW:
                return Index(few)
            index._few, index._by_name, index._by_cell, index._count = few, self._by_name, self._by_cell, len(few)
            index._boxes = self._boxes.copy()
            if square:
                index._boxes[name] = _box(name, square)
            else:
                index._boxes.pop(name, None)
            return index
        index._few, index._boxes = None, self._boxes
        index._by_name, index._by_cell, index._count = self._by_name.copy(), self._by_cell.copy(), self._count
        shard = hash(name) % _SHARDS
        names = index._by_name[shard] = self._by_name[shard].copy()
        if former := names.pop(name, None):
            index._count -= 1
            for cell in _cells_under(former):
                del index._own_cell(cell)[name]
        if square:
            index._count += 1
            names[name] = square
            for cell in _cells_under(square):
                index._own_cell(cell)[name] = square
        return index

    def _own_cell(self, cell: _Cell) -> _Squares:
        """The squares of a cell, copied so that no other index shares them."""
        shard = cell % _SHARDS
        cells = self._by_cell[shard] = self._by_cell[shard].copy()
        squares = cells[cell] = cells.get(cell, {}).copy()
        return squares


def _box(name: str, square: Square) -> _Box:
    x, y, _, counter_in = square
    extent_in = square.extent_in
    return x - extent_in, x + extent_in, (y - extent_in, y + extent_in, x, y, counter_in * 0.7072, name)


def _cells_under(square: Square) -> tuple[_Cell, ...]:
    x, y, extent_in = square.x, square.y, square.extent_in
    return _cells(x - extent_in, y - extent_in, x + extent_in, y + extent_in)


def _cells(west: float, north: float, east: float, south: float) -> tuple[_Cell, ...]:
    return _block(west // _CELL_IN, north // _CELL_IN, east // _CELL_IN, south // _CELL_IN)


@lru_cache(maxsize=4096)
def _block(first_column: float, first_row: float, last_column: float, last_row: float) -> tuple[_Cell, ...]:
    columns, rows = range(int(first_column), int(last_column) + 1), range(int(first_row), int(last_row) + 1)
    return tuple(column * _ROWS + row for column in columns for row in rows)
