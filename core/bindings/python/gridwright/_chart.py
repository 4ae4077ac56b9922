"""Statecharts that run on their own."""

import enum
import os
from typing import Any, NamedTuple, NoReturn, Self

from . import _native
from ._errors import ArgumentError
from ._values import FilePath, from_json, parse_file, to_json, to_payload, utf8


class ChartEventKind(enum.Enum):
    ENTERED = 0
    EXITED = 1
    LOG = 2
    ERROR = 3
    FINISHED = 4


class ChartEvent(NamedTuple):
    kind: ChartEventKind
    text: str
    """The state, or the message."""


class Chart:
    """A running statechart with a clock of its own. Each call that runs it gives what happened."""

    __slots__ = ("_handle",)

    def __init__(self, scxml: str | bytes, *, seed: int = 1) -> None:
        """Takes SCXML text, and enters the initial states."""
        self._handle = _native.chart_from_scxml(utf8(scxml), seed)

    @classmethod
    def _holding(cls, handle: "_native._Handle") -> Self:
        made = cls.__new__(cls)
        made._handle = handle
        return made

    @classmethod
    def from_scenario(cls, text: str | bytes, name: str | None = None, *, seed: int = 1) -> Self:
        """A chart in the text of a .gridwright file: with no name, its only one."""
        return cls._holding(_native.chart_from_scenario(utf8(text), name, seed))

    @classmethod
    def open(cls, path: FilePath, name: str | None = None, *, seed: int = 1) -> Self:
        """A chart of a .gridwright file, or else an SCXML file."""
        if os.fspath(path).endswith(".gridwright"):
            return parse_file(path, lambda text: cls.from_scenario(text, name, seed=seed))
        if name is not None:
            raise ArgumentError("only a .gridwright file has charts to choose by name")
        return parse_file(path, lambda text: cls(text, seed=seed))

    def send(self, event: str, data: object = None) -> list[ChartEvent]:
        _native.chart_send(self._handle, event, to_payload(data))
        return self.events()

    def advance(self, seconds: float) -> list[ChartEvent]:
        """Lets time pass, so that delayed events arrive."""
        _native.chart_advance(self._handle, seconds)
        return self.events()

    def events(self) -> list[ChartEvent]:
        """What the latest call that made or ran the chart did."""
        return [ChartEvent(ChartEventKind(kind), text) for kind, text in _native.chart_events(self._handle)]

    @property
    def states(self) -> list[str]:
        """The active states, in document order."""
        return _native.chart_states(self._handle)

    def variable(self, name: str) -> Any:
        return from_json(_native.chart_get_variable(self._handle, name))

    def set_variable(self, name: str, value: object) -> list[ChartEvent]:
        """It runs the chart too, since the value may open a guard."""
        _native.chart_set_variable(self._handle, name, to_json(value))
        return self.events()

    def copy(self) -> Self:
        return self._holding(_native.chart_copy(self._handle))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Chart cannot be pickled: run it in a Simulation, which can")

    def __repr__(self) -> str:
        return f"<gridwright.Chart in {', '.join(self.states)}>"
