"""Turns keyword arguments into a command's options, and runs it."""

import json
import os
from collections.abc import Iterable
from typing import Any

import numpy as np

from ._core import Call, UsageError
from ._graphs import lend_graph
from ._nodes import Nodes
from ._partitions import lend_partition, name_and_side
from ._result import Result

# The input files that hold no labels, and so have no form in memory.
_ONLY_PATHS = ("graph", "nodes", "plan")


def run(
    command: str, graph: Any = None, /, *, weight: str | None = "weight", **options: Any
) -> Result:
    """Runs any command. Options are those of `spinodal COMMAND --help`, with underscores."""
    call = Call(command)
    options = {
        name.rstrip("_"): value for name, value in options.items() if value is not None
    }
    nodes = Nodes() if graph is None else lend_graph(call, graph, weight, options)
    for name, value in options.items():
        for text in _texts(call, name, value, nodes):
            call.set(name, os.fsencode(text))
    summary_json, words, table, tables = call.run()
    summary = json.loads(summary_json)
    if "edges" in tables:
        nodes = Nodes(range(summary["nodes"]))
    return Result(summary, words.decode(errors="replace"), table, tables, nodes)


class Several(tuple[Any, ...]):
    """The values of a file option that is given several times."""


def _texts(call: Call, name: str, value: Any, nodes: Nodes) -> list[str]:
    kind = call.kind_of(name)
    if kind == "file" and isinstance(value, Several):
        sources = [f"{name} {number}" for number in range(1, len(value) + 1)]
        return [_file(call, *pair, nodes) for pair in zip(sources, value, strict=True)]
    if kind == "file":
        return [_file(call, name, value, nodes)]
    if kind == "table" and isinstance(value, bool):
        return [os.devnull] if value else []
    if name == "node":
        return _node_names(call, value, nodes)
    if kind != "flag" and isinstance(value, bool):
        raise TypeError(f"{name} takes a value or a file's name, not {value}")
    if kind == "repeated" and _is_many(value):
        return list(map(_text, value))
    return [_text(value)]


def _file(call: Call, source: str, value: Any, nodes: Nodes) -> str:
    if isinstance(value, str | os.PathLike):
        if value != "-":
            os.stat(value)  # Raises FileNotFoundError, as Python's users expect.
        return os.fsdecode(value)
    if source in _ONLY_PATHS:
        raise TypeError(f"{source} is a path, not {type(value).__name__}")
    source = f"<{source}>"
    lend_partition(call, source, value, nodes)
    return source


def _node_names(call: Call, value: Any, nodes: Nodes) -> list[str]:
    is_one = not _is_many(value) or (
        isinstance(value, tuple | frozenset) and value in nodes
    )
    places = [name_and_side(node, nodes) for node in ([value] if is_one else value)]
    sides = {side for _, side in places if side is not None}
    if len(sides) > 1:
        raise UsageError("the nodes to start from must be on one side")
    for side in sides:
        call.set("side", str(side).encode())
    return [name for name, _ in places]


def _is_many(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _text(value: Any) -> str:
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, os.PathLike | bytes):
        return os.fsdecode(value)
    return ",".join(map(_text, value)) if _is_many(value) else str(value)
