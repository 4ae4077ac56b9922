"""What a call costs over C++. `scripts/test-python --bench` runs it with the library that is built from peer.cpp.

Both sides do the same work in this process, by turns, and the fastest round of each counts.
"""

import ctypes
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import numpy as np

import gridwright as gw

ROUNDS = 200
SCENARIOS = Path(__file__).resolve().parents[4] / "resources/scenarios"

peer = ctypes.CDLL(sys.argv[1])
peer.timeFind.restype = peer.timeTick.restype = ctypes.c_double


def compare(name: str, in_cpp: Callable[[], float], in_python: Callable[[], float]) -> None:
    cpp, python = np.min([(in_cpp(), in_python()) for _ in range(ROUNDS)], axis=0) * 1e6
    print(f"{name:52} {cpp:9.2f} {python:9.2f} {python - cpp:9.2f}")


def level(side: int, walls: float) -> gw.Map:
    """That share of the cells are walls, and the corners are free."""
    free = np.random.default_rng(1).random((side, side)) >= walls
    free[:2, :2] = free[-2:, -2:] = True
    return gw.Map(free)


def find(side: int, reach: int, calls: int, walls: float = 0.1, batch: int = 0) -> None:
    """With `batch`, each call of `find_many` takes that many queries, and the time is that of one query."""
    grid = level(side, walls)
    text, goal, cells = grid.to_scenario().encode(), (reach, reach), ctypes.c_int()
    goals = np.tile(goal, (batch, 1))

    def in_python() -> float:
        finder = gw.Pathfinder(gw.Map.from_scenario(text), "astar")
        path = finder.find((0, 0), goal)
        assert path.found and len(path.cells) == cells.value
        start = perf_counter()
        if batch:
            for _ in range(calls // batch):
                finder.find_many((0, 0), goals)
        else:
            for _ in range(calls):
                finder.find((0, 0), goal)
        return (perf_counter() - start) / calls

    compare(f"{f'find_many of {batch}' if batch else 'find'}, {side} x {side}, {walls:.0%} walls, to {goal}",
            lambda: float(peer.timeFind(text, b"astar", reach, reach, calls, ctypes.byref(cells))), in_python)


def tick(name: str, calls: int) -> None:
    text, reached = (SCENARIOS / f"{name}.gridwright").read_bytes(), ctypes.c_uint64()

    def in_python() -> float:
        run = gw.Simulation(text)
        run.tick()
        start = perf_counter()
        for _ in range(calls):
            run.tick()
        seconds = perf_counter() - start
        assert run.hash() == reached.value
        return seconds / calls

    compare(f"tick, {name}", lambda: float(peer.timeTick(text, calls, ctypes.byref(reached))), in_python)


print(f"{'Microseconds a call':52} {'C++':>9} {'Python':>9} {'Over':>9}")
find(8, 1, 500)
find(1024, 1, 500)
find(64, 63, 20)
find(1024, 1023, 10, walls=0)
find(256, 255, 4)
find(8, 1, 50, batch=1)
find(8, 1, 1000, batch=1000)
tick("light-switch", 500)
tick("heist", 300)
