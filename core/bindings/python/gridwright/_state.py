"""What is read from a simulation."""

import enum
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._values import from_json

# In the order of the C header's enum.
DoorState = Literal["open", "closing", "shut", "locked"]


class EventKind(enum.Enum):
    """Each comment names the members of `Event` that are set. `agent` is set wherever there is one."""

    LOG = 0  # text
    ERROR = 1  # text, with the place in the script or chart
    MESSAGE = 2  # name, data
    AGENT = 3  # name, such as "seen" or "arrived"; data
    ENTERED = 4  # name: the state; text: the chart
    EXITED = 5  # the same
    SPAWNED = 6  # name: the type; position; number: the tag that `spawn` was given
    REMOVED = 7  # name: the type; position
    SPEECH = 8  # text
    SOUND = 9  # name, position
    DOOR = 10  # name; text: its state
    TERRAIN = 11  # name, position
    OBJECT_REMOVED = 12  # name
    ACTION_CANCELLED = 13  # name: the function; number: the action
    ENDED = 14  # name: "won" or "lost"; text


class Event(NamedTuple):
    kind: EventKind
    agent: int
    """0 for none."""
    name: str
    text: str
    position: tuple[float, float]
    number: int

    @property
    def data(self) -> Any:
        """The data of a MESSAGE or AGENT event, or else None."""
        return from_json(self.text) if self.kind in (EventKind.MESSAGE, EventKind.AGENT) else None


class Door(NamedTuple):
    state: DoorState
    cells: NDArray[np.int32]
    """Rows `(x, y)`."""


class Terrain(NamedTuple):
    name: str
    cost: float
    """0 for a wall."""
    colour: int
    """0xRRGGBB."""


@dataclass(slots=True, eq=False)
class Agents:
    """A copy of all living agents, with a row in each array for each of them."""

    id: NDArray[np.uint32]
    position: NDArray[np.float32]
    """Rows `(x, y)`, in cells. On a map of squares, a cell's centre has whole coordinates."""
    heading: NDArray[np.float32]
    """Unit vectors `(x, y)`."""
    team: NDArray[np.int32]
    health: NDArray[np.float32]
    colour: NDArray[np.uint32]
    type: NDArray[np.str_]
    state: NDArray[np.str_]
    """The first active atomic state of its chart, or empty."""

    def __len__(self) -> int:
        return len(self.id)


# As `AgentRow` in native/simulations.cpp.
_AGENT = np.dtype([("id", "u4"), ("position", "f4", 2), ("heading", "f4", 2), ("team", "i4"), ("health", "f4"),
                   ("colour", "u4"), ("type", "u4"), ("state", "u4")])


def agents_from(data: bytearray, names: list[str]) -> Agents:
    rows = np.frombuffer(data, _AGENT)
    texts = np.array(names, np.str_)
    return Agents(rows["id"], rows["position"], rows["heading"], rows["team"], rows["health"], rows["colour"],
                  texts[rows["type"]], texts[rows["state"]])
