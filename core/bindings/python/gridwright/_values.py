"""Conversions that the other modules share."""

import json
import os
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._errors import ArgumentError, DataError

Cell: TypeAlias = "Sequence[int] | NDArray[np.integer[Any]]"
Point: TypeAlias = "Sequence[float] | NDArray[np.number[Any]]"
FilePath: TypeAlias = "str | os.PathLike[str]"

T = TypeVar("T")

INT32 = np.dtype(np.int32)


def cells_from(data: bytearray) -> NDArray[np.int32]:
    return np.ndarray((len(data) >> 3, 2), INT32, data)


def choice(what: str, value: str, names: tuple[str, ...]) -> int:
    if value not in names:
        raise ArgumentError(f"{what} is one of {', '.join(map(repr, names))}, and not {value!r}")
    return names.index(value)


def utf8(text: str | bytes) -> bytes:
    if isinstance(text, os.PathLike):
        raise TypeError("this takes a file's text: give its path to `open`")
    return text.encode() if isinstance(text, str) else text


def parse_file(path: FilePath, parse: Callable[[bytes], T]) -> T:
    with open(path, "rb") as file:
        text = file.read()
    try:
        return parse(text)
    except DataError as error:
        raise DataError(f"{os.fspath(path)}: {error}") from None


def _plain(value: object) -> object:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    raise TypeError(f"a script cannot take a value of type {type(value).__name__}")


to_json = json.JSONEncoder(allow_nan=False, default=_plain).encode


def to_payload(value: object) -> str | None:
    """None is no value at all, which a script sees as `undefined`."""
    return None if value is None else to_json(value)


def from_json(text: str) -> Any:
    return json.loads(text) if text else None
