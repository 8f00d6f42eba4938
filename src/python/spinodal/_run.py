"""Turns keyword arguments into a command's options, and runs it."""

import inspect
import json
import os
import warnings
from contextlib import ExitStack
from typing import Any

from ._core import Call, InputError, Loan, OptionTypeError, OutputError, UsageError
from ._graphs import lend_graph
from ._keywords import find_option, in_keywords, typed_value
from ._nodes import Nodes
from ._partitions import Partitions
from ._result import Result
from ._values import ANY_WEIGHT, Options, is_many, is_path

# The input files that hold no labels, and so have no form in memory.
_ONLY_PATHS = ("graph", "nodes", "plan")


class ResultWarning(UserWarning):
    """The result is of little use, or rests on input that looks mistaken."""


class Several(tuple[Any, ...]):
    """The values of a file option that is given several times."""


def run(
    command: str,
    graph: Any = None,
    /,
    *,
    weight: str | None = ANY_WEIGHT,
    **options: Any,
) -> Result:
    """Runs any command. Options are those of `spinodal COMMAND --help`, with underscores."""
    call = Call(command)
    options = {
        name.rstrip("_"): value for name, value in options.items() if value is not None
    }
    for name in options:
        find_option(call, command, name)
    try:
        result, doubts = _run(call, graph, weight, options)
    except (InputError, OptionTypeError, OutputError, UsageError) as error:
        error.args = (in_keywords(call, str(error)),)
        raise
    for doubt in [] if options.get("quiet") else doubts:
        warnings.warn(
            in_keywords(call, doubt), ResultWarning, stacklevel=_caller_level()
        )
    return result


def _run(
    call: Call, graph: Any, weight: str | None, options: Options
) -> tuple[Result, list[str]]:
    loan = Loan()
    nodes = Nodes() if graph is None else lend_graph(loan, graph, weight, options)
    with ExitStack() as cleanup:
        partitions = Partitions(loan, nodes, cleanup)
        for name, value in options.items():
            _assign(call, name, value, nodes, partitions)
        summary_json, text, table, tables, look_alikes = call.run(loan)
    summary = json.loads(summary_json)
    if "edges" in tables:
        nodes = Nodes(range(summary["nodes"]))
    result = Result(summary, text.decode(errors="replace"), table, tables, nodes)
    return result, ([look_alikes] if look_alikes else []) + summary["warnings"]


def _assign(
    call: Call, name: str, value: Any, nodes: Nodes, partitions: Partitions
) -> None:
    option = find_option(call, "this command", name)
    if option.is_input and isinstance(value, Several):
        values = [
            _file(f"{name} {number}", each, partitions)
            for number, each in enumerate(value, 1)
        ]
    elif option.is_input:
        values = [_file(name, value, partitions)]
    elif name == "node":
        values = _node_names(call, value, nodes)
    elif option.is_table and value is False:
        values = []
    else:
        values = list(value) if option.repeats and is_many(value) else [value]
    for each in values:
        call.assign(name, typed_value(option, each))


def _file(source: str, value: Any, partitions: Partitions) -> Any:
    """A path, or the name that stands for a partition in memory."""
    if is_path(value):
        if value != "-":
            os.stat(value)  # Raises FileNotFoundError, as Python's users expect.
        return value
    if source in _ONLY_PATHS:
        raise TypeError(f"{source} is a path, not {type(value).__name__}")
    partitions.lend(f"<{source}>", value)
    return f"<{source}>"


def _node_names(call: Call, value: Any, nodes: Nodes) -> list[str]:
    is_one = not is_many(value) or (
        isinstance(value, tuple | frozenset) and value in nodes
    )
    places = [nodes.name_and_side(node) for node in ([value] if is_one else value)]
    sides = {side for _, side in places if side is not None}
    if len(sides) > 1:
        raise UsageError("the nodes to start from must be on one side")
    for side in sides:
        call.assign("side", side)
    return [name for name, _ in places]


def _caller_level() -> int:
    """The stacklevel, for a warning from our caller, of the first frame outside this package."""
    frame, level = inspect.currentframe(), 0
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    return level
