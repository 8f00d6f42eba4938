"""Python's values as the library takes them."""

import os
import sys
import tempfile
from array import array
from collections.abc import Iterable, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._core import InputError, UsageError

PathLike: TypeAlias = str | os.PathLike[str]
# These take objects of packages that need not be installed. docs/python.md lists them.
GraphLike: TypeAlias = Any
PartitionLike: TypeAlias = Any

Options = dict[str, Any]
Attribute = tuple[str, bool, list[str | None]]


class _Unchosen(str):
    """Tells the default from a caller's own "weight", which also settles any rivalry."""

    __slots__ = ()


ANY_WEIGHT: str = _Unchosen("weight")


class ExactWeight(NamedTuple):
    """As networkx's functions mean it: this attribute and no other, though no edge may have it."""

    key: Any


class Scratch:
    """Files for what the library reads only from a file."""

    _folder: tempfile.TemporaryDirectory[str] | None = None

    def file(self, name: str) -> Path:
        self._folder = self._folder or tempfile.TemporaryDirectory()
        return Path(tempfile.mkdtemp(dir=self._folder.name), name)

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()


def layer_column(options: Options) -> Any:
    """The column or attribute that the caller named for layers or slices, or None."""
    name = options.get("layers", options.get("slices"))
    if isinstance(name, bool):
        raise UsageError(
            "with one graph, layers= and slices= name a column or an attribute of its edges"
        )
    return name


def is_a(value: Any, package: str, kind: str) -> bool:
    """A package that nobody has imported can have made no value."""
    return isinstance(value, getattr(sys.modules.get(package), kind, ()))


def is_path(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def is_many(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def is_missing(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return True
    return isinstance(value, float | np.floating) and bool(value != value)  # noqa: PLR0124


def whole(value: Any) -> Any:
    """One missing cell is enough to turn a column of integers into floats."""
    is_whole = isinstance(value, float | np.floating) and float(value).is_integer()
    return int(value) if is_whole and abs(value) < 2**53 else value


def cell_text(value: Any) -> str:
    """What a file would hold."""
    return "" if is_missing(value) else str(whole(value))


def factorized(values: Sequence[Any]) -> tuple[list[Any], NDArray[np.uint32]]:
    """The distinct values in order of appearance, and the position of each value among them."""
    place = {value: index for index, value in enumerate(dict.fromkeys(values))}
    return list(place), np.fromiter(
        map(place.__getitem__, values), np.uint32, len(values)
    )


def node_numbers(values: Any) -> Any:
    """A buffer of 32-bit numbers."""
    if isinstance(values, list | bytes):
        return array("I", values)
    if values.dtype == np.int32:
        values = values.view(np.uint32)
    return np.ascontiguousarray(values, dtype=np.uint32)


def weight_array(values: Any, holder: str) -> NDArray[np.float64]:
    try:
        cells = np.asarray(values)
        if cells.dtype.kind != "c":
            return np.ascontiguousarray(cells, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{holder} holds a weight that is no number: {error}"
        ) from None
    raise InputError("weights are real numbers, not complex ones")


def attribute(name: Any, values: Sequence[Any]) -> Attribute:
    """An attribute of the nodes or the edges, for a graph file or a truth."""

    def text(value: Any) -> str:
        # The order of a set changes from run to run.
        is_set = isinstance(value, set | frozenset)
        return ", ".join(sorted(map(str, value))) if is_set else str(value)

    texts = [None if is_missing(value) else text(value) for value in values]
    is_text = not all(
        isinstance(value, Real | np.bool_) or is_missing(value) for value in values
    )
    return str(name), is_text, texts
