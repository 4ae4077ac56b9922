"""Pathfinding on NumPy grids, statecharts and deterministic simulations.

A grid is indexed as ``grid[y, x]``. A cell or a point is always ``(x, y)``.
"""

from . import _native
from ._chart import Chart, ChartEvent, ChartEventKind
from ._errors import ArgumentError, BusyError, DataError, GridwrightError, ScriptError
from ._map import Map
from ._pathfinder import Path, Pathfinder, Paths
from ._simulation import Call, Simulation
from ._state import Agents, Door, Event, EventKind, Terrain
from ._sweep import SweepRow, sweep

__version__: str = _native.version()

__all__ = [
    "Agents", "ArgumentError", "BusyError", "Call", "Chart", "ChartEvent", "ChartEventKind", "DataError", "Door",
    "Event", "EventKind", "GridwrightError", "Map", "Path", "Pathfinder", "Paths", "ScriptError", "Simulation",
    "SweepRow", "Terrain", "sweep",
]

# Pickles and tracebacks then name the public place, so that the files behind it can move.
for _name in __all__:
    globals()[_name].__module__ = __name__
