"""A run of a scenario, with Python as its game."""

import copy
import io
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import ArgumentError, ScriptError
from ._state import Agents, Door, DoorState, Event, EventKind, Terrain, agents_from
from ._values import Cell, FilePath, Point, cells_from, choice, from_json, parse_file, to_json, to_payload, utf8

Result = Literal["won", "lost"]

# In the order of the C header's enums.
_RESULTS: tuple[Result | None, ...] = (None, "won", "lost")
_EVENT_KINDS = tuple(EventKind)


class Call(NamedTuple):
    """One call of a game's function."""

    simulation: "Simulation"
    """The one that calls, which may be a copy of the one on which the function was defined."""
    function: str
    arguments: list[Any]
    agent: int
    """Whose code calls, or 0."""
    action: int
    """For `finish_action`. It is 0 unless the function is an action."""


class Simulation:
    """One deterministic run. A change takes effect at the start of the next tick. It serves one thread at a time."""

    __slots__ = ("_handle", "_functions", "_raised", "_recording", "__weakref__")

    def __init__(self, scenario: str | bytes) -> None:
        """Takes the text of a .gridwright file. Its scripts start in the first tick."""
        self._hold(_native.simulation_create(utf8(scenario)))

    def _hold(self, handle: "_native._Handle") -> Self:
        self._handle = handle
        self._functions: dict[str, Callable[..., object]] = {}
        self._raised: list[BaseException] = []
        self._recording: io.BufferedWriter | None = None
        return self

    @classmethod
    def open(cls, path: FilePath) -> Self:
        """Takes the path of a .gridwright file."""
        return parse_file(path, cls)

    # Running

    def tick(self, seconds: float | None = None) -> None:
        """Runs one tick without the GIL. It lasts up to a second, and by default the scenario's step."""
        if seconds == 0:  # The library takes 0 for the default.
            raise ArgumentError("a tick lasts more than 0, and at most 1 s")
        _native.simulation_tick(self._handle, 0.0 if seconds is None else seconds, self._dispatch)
        try:
            if self._recording:
                self._flush()
        finally:
            if self._raised:
                raise self._raised.pop()

    def run(self, seconds: float) -> list[Event]:
        """Ticks until that much more time has passed or the game has ended, and gives the events of those ticks."""
        if not seconds >= 0:
            raise ArgumentError(f"a run lasts 0 seconds or more, and not {seconds}")
        end = self.time + seconds - 1e-9  # So that rounding adds no tick.
        events = []
        while self.time < end and self.result is None:
            self.tick()
            events += self.events()
        return events

    # Reading

    @property
    def ticks(self) -> int:
        """The number of the latest tick."""
        return _native.simulation_info(self._handle)[0]

    @property
    def time(self) -> float:
        """In seconds."""
        return _native.simulation_info(self._handle)[1]

    @property
    def step(self) -> float:
        """The length of the scenario's tick, in seconds."""
        return _native.simulation_info(self._handle)[2]

    @property
    def result(self) -> Result | None:
        """None until the game has ended."""
        return _RESULTS[_native.simulation_info(self._handle)[3]]

    def hash(self) -> int:
        """Equal for equal runs, on every platform."""
        return _native.simulation_hash(self._handle)

    def events(self) -> list[Event]:
        """What happened in the latest tick, in order."""
        return [Event(_EVENT_KINDS[kind], agent, name, text, position, number)
                for kind, agent, name, text, position, number in _native.simulation_events(self._handle)]

    def agents(self) -> Agents:
        return agents_from(*_native.simulation_agents(self._handle))

    def find_agent(self, name: str) -> int:
        """The id of the living agent that the scenario places under that name."""
        return _native.simulation_find_agent(self._handle, name)

    def terrain(self) -> tuple[NDArray[np.uint8], list[Terrain]]:
        """A grid `[y, x]` of positions in the list of terrains, and that list."""
        width, height, cells, terrains = _native.simulation_terrain(self._handle)
        return (np.frombuffer(cells, np.uint8).reshape(height, width),
                [Terrain(name, round(cost, 2), colour) for name, cost, colour in terrains])

    def doors(self) -> dict[str, Door]:
        return {name: Door(get_args(DoorState)[state], cells_from(cells))
                for name, state, cells in _native.simulation_doors(self._handle)}

    def objects(self) -> dict[str, tuple[int, int]]:
        """The cell `(x, y)` of each object of the level that no script has removed."""
        return dict(_native.simulation_objects(self._handle))

    def variable(self, name: str, *, agent: int = 0, chart: str | None = None) -> Any:
        """A variable of the scripts, of an agent's brain, or of a chart that runs on its own."""
        return from_json(_native.simulation_get_variable(self._handle, agent, chart, name))

    def stat(self, agent: int, name: str) -> float:
        """With the agent's modifiers."""
        return _native.simulation_get_stat(self._handle, agent, name)

    # Changing

    def set_pose(self, agent: int, position: Point, heading: Point = (0, 0)) -> None:
        """The game moves this agent from now on, until it is released. By default it keeps its heading."""
        _native.simulation_set_pose(self._handle, agent, position, heading)

    def release(self, agent: int) -> None:
        """Gives an agent that the game has moved back to its brain."""
        _native.simulation_release(self._handle, agent)

    def move_to(self, agent: int, cell: Cell) -> None:
        """Has the agent walk there, in place of its orders."""
        _native.simulation_move_to(self._handle, agent, cell)

    def key(self, key: str, down: bool = True) -> None:
        """The keys "left", "right", "up" and "down" steer the player agents. Any other is their event "key.NAME"."""
        _native.simulation_key(self._handle, key, bool(down))

    def post(self, name: str, data: object = None) -> None:
        """As a script's `post`."""
        _native.simulation_post(self._handle, name, to_payload(data))

    def tell(self, receiver: int | str, event: str, data: object = None) -> None:
        """Sends an event to the agent with that id, or to the chart with that name."""
        if isinstance(receiver, str):
            _native.simulation_tell(self._handle, 0, receiver, event, to_payload(data))
        else:
            _native.simulation_tell(self._handle, receiver, None, event, to_payload(data))

    def sound(self, name: str, position: Point, *, agent: int = 0) -> None:
        """`agent` is the one that made it."""
        _native.simulation_sound(self._handle, name, position, agent)

    def set_terrain(self, cell: Cell, terrain: str) -> None:
        _native.simulation_set_terrain(self._handle, cell, terrain)

    def set_door(self, door: str, state: DoorState) -> None:
        _native.simulation_set_door(self._handle, door, choice("a door's state", state, get_args(DoorState)))

    def spawn(self, type: str, cell: Cell, *, tag: int = 0) -> None:
        """`tag` is your own number. It comes back in the SPAWNED event, with the new agent."""
        _native.simulation_spawn(self._handle, type, cell, tag)

    def remove(self, agent: int) -> None:
        _native.simulation_remove(self._handle, agent)

    def set_variable(self, name: str, value: object, *, agent: int = 0, chart: str | None = None) -> None:
        _native.simulation_set_variable(self._handle, agent, chart, name, to_json(value))

    def set_stat(self, agent: int, name: str, value: float) -> None:
        """Beneath the agent's modifiers."""
        _native.simulation_set_stat(self._handle, agent, name, value)

    # The game's functions

    def define(self, name: str, function: Callable[..., object] | None) -> None:
        """Provides a function that the scenario declares. None brings its stand-in back.

        It is called with a `Call` and then the script's arguments. What it raises is an Error in the script. Unless
        that is a `ScriptError`, `tick` raises it too, once the tick is whole.
        """
        if function is not None and not callable(function):
            raise TypeError(f"{function!r} cannot be called")
        _native.simulation_define(self._handle, name, function is not None)
        if function is None:
            self._functions.pop(name, None)
        else:
            self._functions[name] = function

    def actions(self) -> list[Call]:
        """The actions that the game has yet to finish, oldest first."""
        return [Call(self, function, from_json(arguments), agent, action)
                for function, arguments, agent, action in _native.simulation_actions(self._handle)]

    def finish_action(self, action: int, result: object = None) -> None:
        """Gives an action its result. It does nothing to one that was cancelled."""
        _native.simulation_finish_action(self._handle, action, to_payload(result))

    def _dispatch(self, function: str, arguments: str, agent: int, action: int) -> tuple[bool, str | None]:
        try:
            call = Call(self, function, from_json(arguments), agent, action)
            result = self._functions[function](call, *call.arguments)
            return True, None if action else to_payload(result)
        except ScriptError as error:
            return False, str(error)
        except BaseException as error:
            if not self._raised:
                self._raised.append(error)
            return False, f"{type(error).__name__}: {error}"

    # Copies and save games

    def copy(self) -> Self:
        """A point to roll back to. It has the same functions, and does not record."""
        made = type(self).__new__(type(self))._hold(_native.simulation_copy(self._handle))
        made._functions = dict(self._functions)
        return made

    def restore(self, copy: "Simulation") -> None:
        """Goes to the state of `copy`. It keeps its own functions, and its recording follows."""
        if not isinstance(copy, Simulation):
            raise TypeError(f"restore takes a Simulation, and not a {type(copy).__name__}")
        _native.simulation_restore(self._handle, copy._handle)
        self._flush()

    def save(self) -> bytes:
        """A save game. It holds the scenario, and not the functions."""
        return _native.simulation_save(self._handle)

    @classmethod
    def load(cls, saved: bytes) -> Self:
        return cls.__new__(cls)._hold(_native.simulation_load(saved))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        made = memo[id(self)] = self.copy()
        made._functions = copy.deepcopy(self._functions, memo)
        return made

    def __getstate__(self) -> tuple[bytes, dict[str, Callable[..., object]]]:
        # Without the functions their stand-ins would run, and the run would quietly go another way.
        return self.save(), self._functions

    def __setstate__(self, state: tuple[bytes, dict[str, Callable[..., object]]]) -> None:
        self._hold(_native.simulation_load(state[0]))
        for name, function in state[1].items():
            self.define(name, function)

    # Recording

    def record(self, path: FilePath) -> Self:
        """Records to a .gwrun file from now on, and flushes it in every tick. A `with` block ends the recording."""
        self.stop_recording()
        _native.simulation_record(self._handle, True)
        try:
            self._recording = open(path, "wb")
        except BaseException:
            self.stop_recording()
            raise
        self._flush()
        return self

    def stop_recording(self) -> None:
        _native.simulation_record(self._handle, False)
        _native.simulation_take_recorded(self._handle)
        file, self._recording = self._recording, None
        if file:
            file.close()

    def bookmark(self, name: str) -> None:
        """Names the latest tick in the recording."""
        _native.simulation_bookmark(self._handle, name)
        self._flush()

    def _flush(self) -> None:
        if not self._recording:
            return
        try:
            self._recording.write(_native.simulation_take_recorded(self._handle))
            self._recording.flush()
        except OSError:
            self.stop_recording()  # What came after a gap could not be replayed.
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop_recording()

    def __repr__(self) -> str:
        return f"<gridwright.Simulation at tick {self.ticks}>"
