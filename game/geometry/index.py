"""Which squares are near a leg, on a table that is a value: a change makes a new index and keeps the old."""

import math
from collections.abc import Iterator, Mapping

from game.geometry.shapes import TOLERANCE_IN, Point, Square

_CELL_IN = 8.0
_SHARDS = 128

_Cell = tuple[int, int]
_Squares = dict[str, Square]


class Index(Mapping[str, Square]):
    """An immutable mapping of names to squares, filed by grid cell.

    An STRtree cannot be changed, and a board changes with every move. Here both the names and the cells are
    spread over many small dictionaries, so that a change copies a few of them and shares the rest.
    """

    __slots__ = ("_by_cell", "_by_name", "_count")

    def __init__(self, squares: Mapping[str, Square]) -> None:
        self._count = len(squares)
        self._by_name: list[_Squares] = [{} for _ in range(_SHARDS)]
        self._by_cell: list[dict[_Cell, _Squares]] = [{} for _ in range(_SHARDS)]
        for name, square in squares.items():
            self._by_name[hash(name) % _SHARDS][name] = square
            for cell in _cells_under(square):
                self._by_cell[hash(cell) % _SHARDS].setdefault(cell, {})[name] = square

    def __getitem__(self, name: str) -> Square:
        return self._by_name[hash(name) % _SHARDS][name]

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(name for shard in self._by_name for name in shard))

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
        start_x, start_y = start
        run_x, run_y = end[0] - start_x, end[1] - start_y
        length_squared = run_x * run_x + run_y * run_y or 1.0
        names = []
        for name, (x, y, _, side_in) in self._filed_around(start, end, margin_in).items():
            x, y = x - start_x, y - start_y
            along = (x * run_x + y * run_y) / length_squared
            along = 0.0 if along < 0 else 1.0 if along > 1 else along
            if math.hypot(x - along * run_x, y - along * run_y) <= margin_in + side_in * 0.7072:
                names.append(name)
        names.sort()
        return names

    def _filed_around(self, start: Point, end: Point, margin_in: float) -> _Squares:
        """The squares of the cells round the segment; or all, where that is quicker."""
        west, east = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
        north, south = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
        found: _Squares = {}
        area = (east - west + 2 * margin_in + _CELL_IN) * (south - north + 2 * margin_in + _CELL_IN)
        if area > (self._count + _SHARDS // 4) * _CELL_IN**2:
            for shard in filter(None, self._by_name):
                found.update(shard)
            return found
        by_cell = self._by_cell
        for cell in _cells(west - margin_in, north - margin_in, east + margin_in, south + margin_in):
            if squares := by_cell[hash(cell) % _SHARDS].get(cell):
                found.update(squares)
        return found

    def _changed(self, name: str, square: Square | None) -> "Index":
        index = Index.__new__(Index)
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
        shard = hash(cell) % _SHARDS
        cells = self._by_cell[shard] = self._by_cell[shard].copy()
        squares = cells[cell] = cells.get(cell, {}).copy()
        return squares


def _cells_under(square: Square) -> list[_Cell]:
    x, y, extent_in = square.x, square.y, square.extent_in
    return _cells(x - extent_in, y - extent_in, x + extent_in, y + extent_in)


def _cells(west: float, north: float, east: float, south: float) -> list[_Cell]:
    rows = range(int(north // _CELL_IN), int(south // _CELL_IN) + 1)
    return [(column, row) for column in range(int(west // _CELL_IN), int(east // _CELL_IN) + 1) for row in rows]
