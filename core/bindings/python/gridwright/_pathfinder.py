"""Single searches and batches."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import ArgumentError
from ._map import Map
from ._values import Cell, cells_from

# The flags of the C header.
_PARTIAL, _WAYPOINTS, _COST_ONLY = 1, 2, 4

_MAX_THREADS = 1024


@dataclass(slots=True, eq=False)
class Path:
    """The answer to one query. It is true if it reaches the goal."""

    cells: NDArray[np.int32]
    """A row `(x, y)` for each cell from the start to the end. Empty if there is no path."""
    cost: float
    """Infinity if there is no path."""
    found: bool
    expanded: int
    reason: str
    """Why it does not reach the goal, or else empty."""

    def __bool__(self) -> bool:
        return self.found


@dataclass(slots=True, eq=False)
class Paths:
    """The answers to a batch. `paths[i]` gives the cells of one."""

    costs: NDArray[np.float64]
    """Infinity where there is no path."""
    found: NDArray[np.bool_]
    cells: NDArray[np.int32]
    """The rows `(x, y)` of all paths, one path after another."""
    offsets: NDArray[np.int64]
    """Path `i` is `cells[offsets[i]:offsets[i + 1]]`."""

    def __len__(self) -> int:
        return len(self.costs)

    def __getitem__(self, index: int) -> NDArray[np.int32]:
        index = range(len(self))[index]
        return self.cells[self.offsets[index]:self.offsets[index + 1]]

    def __iter__(self) -> Iterator[NDArray[np.int32]]:
        return (self[index] for index in range(len(self)))


def _cell_rows(what: str, cells: ArrayLike) -> NDArray[np.int32]:
    rows = np.asarray(cells)
    if rows.shape == (0,):
        return np.empty((0, 2), np.int32)
    if rows.dtype.kind not in "iu":
        raise TypeError(f"{what} are integers, and not {rows.dtype}")
    if rows.ndim not in (1, 2) or rows.shape[-1] != 2:
        raise ArgumentError(f"{what} need the shape (n, 2) or (2,), and have {rows.shape}")
    narrow = rows.astype(np.int32)
    if (narrow != rows).any():
        raise ArgumentError(f"{what} hold a number that is out of range")
    return narrow.reshape(-1, 2)


class Pathfinder:
    """Searches one map. Keep it, since it reuses its memory. It serves one thread at a time."""

    __slots__ = ("_map", "_algorithm", "_handle", "_others", "_prepared")

    def __init__(self, map: Map, algorithm: str = "auto") -> None:
        """`algorithm` is a name of the command line's, such as "astar". "auto" is the fastest exact one."""
        if not isinstance(map, Map):
            raise TypeError(f"a Pathfinder takes a Map, and not a {type(map).__name__}")
        self._map = map
        self._algorithm = algorithm
        self._handle = _native.pathfinder_create(map._handle, algorithm)
        self._others: list[_native._Handle] = []  # One for each further thread of a batch.
        self._prepared = False

    @property
    def map(self) -> Map:
        return self._map

    @property
    def algorithm(self) -> str:
        return self._algorithm

    def prepare(self) -> None:
        """Prepares now for many queries. Otherwise "auto" prepares a little in each query, once that pays."""
        for handle in (self._handle, *self._others):
            _native.pathfinder_prepare(handle)
        self._prepared = True

    def find(self, start: Cell, goal: Cell, *, partial: bool = False, waypoints: bool = False) -> Path:
        """The path between two cells `(x, y)`.

        With `partial`, a goal that cannot be reached gives the path to the nearest cell that can. With `waypoints`,
        it has only the cells at which it may turn.
        """
        flags = (_PARTIAL if partial else 0) | (_WAYPOINTS if waypoints else 0)
        cells, cost, found, expanded, reason = _native.pathfinder_find(self._handle, start, goal, flags)
        return Path(cells_from(cells), cost, found == 1, expanded, reason)

    def find_many(self, starts: ArrayLike, goals: ArrayLike, *, partial: bool = False, waypoints: bool = False,
                  cells: bool = True, threads: int = 1) -> Paths:
        """Answers a batch without the GIL.

        `starts` and `goals` have a row `(x, y)` for each query, or one of them is a single cell. Without `cells` it
        gives only the costs.
        """
        if not 1 <= threads <= _MAX_THREADS:
            raise ArgumentError(f"threads is from 1 to {_MAX_THREADS}, and not {threads}")
        first, last = _cell_rows("starts", starts), _cell_rows("goals", goals)
        if len(first) != len(last) and 1 not in (len(first), len(last)):
            raise ArgumentError(f"there are {len(first)} starts and {len(last)} goals")
        queries = np.ascontiguousarray(np.hstack(np.broadcast_arrays(first, last)))

        while len(self._others) < threads - 1:
            self._others.append(_native.pathfinder_create(self._map._handle, self._algorithm))
            if self._prepared:
                _native.pathfinder_prepare(self._others[-1])
        flags = (_PARTIAL if partial else 0) | (_WAYPOINTS if waypoints else 0) | (0 if cells else _COST_ONLY)
        costs, found, counts, rows = _native.pathfinder_find_many((self._handle, *self._others[:threads - 1]),
                                                                  queries, flags)
        offsets = np.zeros(len(queries) + 1, np.int64)
        np.cumsum(np.frombuffer(counts, np.int32), dtype=np.int64, out=offsets[1:])
        return Paths(np.frombuffer(costs, np.float64), np.frombuffer(found, np.bool_), cells_from(rows), offsets)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._map, self._algorithm)

    def __repr__(self) -> str:
        return f"<gridwright.Pathfinder, {self._algorithm}>"
