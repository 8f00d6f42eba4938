"""Lists of edges, as tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ._core import InputError
from ._frame import Frame
from ._values import Options

_ENDS = ["source", "target"]


def frame_of_edges(edges: Iterable[Any], options: Options) -> Frame:
    """Takes (from, to), (from, to, weight), (from, to, attributes), dicts, or rows of cells."""
    if isinstance(edges, Mapping):
        rows = [_keyed_edge(ends, value) for ends, value in edges.items()]
    else:
        rows = list(edges)
    if not rows:
        raise InputError("the list has no edges")
    kinds = set(map(type, rows))
    if all(issubclass(kind, Mapping) for kind in kinds):
        return _frame_of_records(rows)
    for kind in kinds:
        if not issubclass(kind, tuple | list | np.ndarray):
            raise TypeError(f"an edge is a pair of nodes, not {kind.__name__}")
    if hasattr(rows[0], "_fields"):
        return Frame.of_rows(rows, rows[0]._fields)
    widths = set(map(len, rows))
    may_be_matrix = widths == {len(rows)} and tuple not in kinds
    has_attributes = any(isinstance(row[-1], Mapping) for row in rows if len(row) == 3)
    if has_attributes and widths <= {2, 3}:
        return _frame_of_records(list(map(_record, rows)))
    names_columns = options.keys() & {"columns", "format", "layers", "slices"}
    if may_be_matrix or names_columns or not widths <= {2, 3}:
        return Frame.of_rows(rows)
    if widths == {2}:
        return Frame.of_rows(rows, _ENDS)
    weighted = [row if len(row) == 3 else (*row, 1) for row in rows]
    return Frame.of_rows(weighted, [*_ENDS, "weight"])


def _keyed_edge(ends: Any, value: Any) -> Any:
    if not isinstance(ends, tuple):
        raise TypeError(
            "a dict holds graphs, the columns source and target, or a weight for each pair of "
            f"nodes, but this one has the key {ends!r}"
        )
    return (*ends[:2], value)


def _record(row: Sequence[Any]) -> dict[Any, Any]:
    third = row[2] if len(row) == 3 else {}
    attributes = third if isinstance(third, Mapping) else {"weight": third}
    return {**attributes, "source": row[0], "target": row[1]}


def _frame_of_records(records: Sequence[Mapping[Any, Any]]) -> Frame:
    """As in networkx, an edge without a weight weighs 1."""
    keys = dict.fromkeys(key for record in records for key in record)
    return Frame.of_columns(
        {
            key: [record.get(key, 1 if key == "weight" else None) for record in records]
            for key in keys
        }
    )
