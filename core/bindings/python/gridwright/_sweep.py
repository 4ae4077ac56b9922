"""Runs a scenario over values and seeds, on this machine's cores or on a Dask cluster."""

import concurrent.futures
import itertools
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from . import _native
from ._errors import ArgumentError
from ._values import FilePath, parse_file, utf8

_MAX_RUNS = 1_000_000
# Enough parts to keep a cluster busy, and few enough that reading the scenario for each costs little.
_PARTS = 256
_MOST_SEEDS_A_PART = 500


class SweepRow(NamedTuple):
    """One run of a sweep."""

    seed: int
    settings: dict[str, float]
    measures: dict[str, bool | float | str | None]
    hash: str | None
    """As the command line prints it. None if the run could not start."""
    tick: int
    """Its last."""
    error: str | None
    """A value out of range, or the first error of a script or a measure."""


class DaskClient(Protocol):
    """The part of `dask.distributed.Client` that a sweep uses."""

    def scatter(self, data: Any, *, hash: bool) -> Any: ...
    def submit(self, func: Any, *args: Any, pure: bool) -> Any: ...
    def nthreads(self) -> Any: ...


class _Part(NamedTuple):
    seconds: float
    seeds: str | None
    settings: list[str]
    measures: list[str]


def _run(scenario: bytes, part: _Part) -> list[SweepRow]:
    settings, measures = ("".join(f"{text}\0" for text in texts).encode() for texts in (part.settings, part.measures))
    text = _native.sweep(scenario, part.seconds, part.seeds, settings, measures)
    return [SweepRow(**row) for row in json.loads(text)]


def _parts(seconds: float, seeds: range | None, settings: Mapping[str, Iterable[float]], measures: Sequence[str],
           workers: int) -> list[_Part]:
    if isinstance(measures, str):
        raise TypeError("measures is a list of expressions")
    if seeds is not None and (not isinstance(seeds, range) or seeds.step != 1 or not seeds):
        raise ArgumentError("seeds is a range with a step of 1, such as range(1, 201)")
    axes = [[f"{name}={float(value)!r}" for value in values] for name, values in settings.items()]
    runs = len(seeds or [0])
    for name, axis in zip(settings, axes):
        if not axis:
            raise ArgumentError(f"{name} has no values")
        runs *= len(axis)
    if runs > _MAX_RUNS:
        raise ArgumentError(f"a sweep can have at most {_MAX_RUNS} runs")
    size = min(max(runs // min(_PARTS, 16 * workers), 1), _MOST_SEEDS_A_PART)
    ranges: list[str | None] = [None]
    if seeds is not None:
        ranges = [f"{first}..{min(first + size - 1, seeds[-1])}" for first in seeds[::size]]
    return [_Part(seconds, own, list(point), list(measures)) for point in itertools.product(*axes) for own in ranges]


def _results(futures: Sequence[Any]) -> Iterator[SweepRow]:
    try:
        for future in futures:
            yield from future.result()
    finally:
        for future in futures:
            future.cancel()


def _run_here(scenario: bytes, parts: list[_Part], jobs: int) -> Iterator[SweepRow]:
    with concurrent.futures.ThreadPoolExecutor(jobs) as pool:
        yield from _results([pool.submit(_run, scenario, part) for part in parts])


def sweep(scenario: "FilePath | bytes", seconds: float, *, seeds: range | None = None,
          settings: Mapping[str, Iterable[float]] | None = None, measures: Sequence[str] = (), jobs: int | None = None,
          client: DaskClient | None = None) -> Iterator[SweepRow]:
    """Runs every combination of the values and the seeds for `seconds`, and measures the end of each run.

    `scenario` is the path of a .gridwright file, or its bytes. The rows come in order as they are ready, so an
    interrupted loop keeps those that it has had. They are the same for any `jobs`, and on a Dask `client`, whose
    workers need this package and not the file.
    """
    if jobs is not None and jobs < 1:
        raise ArgumentError("jobs is at least 1")
    threads = max(sum(client.nthreads().values()), 1) if client else jobs or os.cpu_count() or 1
    parts = _parts(seconds, seeds, settings or {}, measures, threads)

    def checked(text: bytes) -> bytes:
        _run(text, parts[0]._replace(seconds=min(seconds, 0), seeds=None))  # So that a mistake is raised at once.
        return text

    text = checked(utf8(scenario)) if isinstance(scenario, bytes) else parse_file(scenario, checked)
    if client is None:
        return _run_here(text, parts, threads)
    shared = client.scatter(text, hash=False)
    return _results([client.submit(_run, shared, part, pure=False) for part in parts])
