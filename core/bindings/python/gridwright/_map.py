"""Maps, made of NumPy grids or read from scenarios."""

from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import ArgumentError
from ._values import Cell, FilePath, choice, parse_file, utf8

# In the order of the C header's enums.
Diagonal = Literal["never", "no-corner-cutting", "one-corner", "always"]
StepCost = Literal["mean", "enter"]


class Map:
    """The cost of each cell, and the rules for moving between cells."""

    __slots__ = ("_handle",)

    def __init__(self, costs: ArrayLike, *, diagonal: Diagonal = "no-corner-cutting",
                 step_cost: StepCost = "mean") -> None:
        """Copies `costs[y, x]`. A wall is 0, False, infinity or masked. Any other cost is from 0.01 to 1000."""
        grid = np.asarray(costs)
        if grid.dtype.kind not in "biuf":
            raise TypeError(f"costs are bools, integers or floats, and not {grid.dtype}")
        if grid.ndim != 2:
            raise ArgumentError(f"costs need the shape (height, width), and have {grid.shape}")
        with np.errstate(over="ignore"):  # The library refuses such a cost, and names its cell.
            floats = grid.astype(np.float32, order="C")
        floats[(grid == np.inf) | getattr(costs, "mask", False)] = 0
        self._handle = _native.map_create(grid.shape[1], grid.shape[0], floats,
                                          choice("diagonal", diagonal, get_args(Diagonal)),
                                          choice("step_cost", step_cost, get_args(StepCost)))

    @classmethod
    def from_scenario(cls, text: str | bytes) -> Self:
        """The map in the text of a .gridwright file, with its hexagons, barriers and links."""
        made = cls.__new__(cls)
        made.__setstate__(text)
        return made

    @classmethod
    def open(cls, path: FilePath) -> Self:
        """The map of a .gridwright file."""
        return parse_file(path, cls.from_scenario)

    def to_scenario(self) -> str:
        """The text of a .gridwright file, which the editor opens."""
        return _native.map_to_scenario(self._handle)

    @property
    def width(self) -> int:
        return _native.map_size(self._handle)[0]

    @property
    def height(self) -> int:
        return _native.map_size(self._handle)[1]

    def costs(self) -> NDArray[np.float32]:
        """A copy of all costs, as `[y, x]`, with 0 for a wall."""
        return np.frombuffer(_native.map_costs(self._handle), np.float32).reshape(self.height, self.width)

    def cost(self, cell: Cell) -> float:
        """The cost of the cell `(x, y)`, or 0 for a wall."""
        return round(_native.map_get_cost(self._handle, cell), 2)  # Costs are hundredths, which a float32 blurs.

    def set_cost(self, cell: Cell, cost: float, *, width: int = 1, height: int = 1) -> None:
        """Changes the cell `(x, y)`, or a rectangle with that top left corner. Pathfinders see it at once."""
        _native.map_set_cost(self._handle, cell, width, height, 0 if cost == np.inf else cost)

    def __getstate__(self) -> str:
        return self.to_scenario()

    def __setstate__(self, state: Any) -> None:
        self._handle = _native.map_from_scenario(utf8(state))

    def __repr__(self) -> str:
        return f"<gridwright.Map, {self.width} wide and {self.height} high>"
