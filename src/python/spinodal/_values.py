"""Python's values as the library takes them."""

import os
import sys
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import InputError

Options = dict[str, Any]
Attribute = tuple[str, bool, list[str | None]]


class _Unchosen(str):
    """Tells the default from a caller's own "weight", which also settles any rivalry."""

    __slots__ = ()


ANY_WEIGHT: str = _Unchosen("weight")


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


def node_numbers(values: Any) -> NDArray[np.uint32]:
    array = np.ascontiguousarray(values)
    return array.view(np.uint32) if array.dtype == np.int32 else array.astype(np.uint32)


def weight_array(values: Any, holder: str) -> NDArray[np.float64]:
    if np.iscomplexobj(values):
        raise InputError("weights are real numbers, not complex ones")
    try:
        return np.ascontiguousarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"{holder} holds a weight that is no number: {error}"
        ) from None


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
