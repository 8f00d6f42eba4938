"""Turns keyword arguments into a command's options, and runs it."""

import functools
import inspect
import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar, cast

from ._core import (
    Call,
    InputError,
    Loan,
    Option,
    OptionTypeError,
    OutputError,
    UsageError,
)
from ._fields import RESULTS
from ._graphs import lend_graph
from ._keywords import options_of, respelled, typed_value, unknown_keyword
from ._layers import layers_in, lend_layers
from ._nodes import Nodes
from ._partitions import Partitions
from ._plans import without_place, write_plan
from ._progress import ProgressBar
from ._result import Result
from ._spelling import keyword_of
from ._values import ANY_WEIGHT, Options, Scratch, is_many, is_path

Function = TypeVar("Function", bound=Callable[..., Result])

# The input files that hold no labels, and so have no form in memory.
_ONLY_PATHS = ("graph", "nodes", "plan")

_interrupted: list[Result] = []


class ResultWarning(UserWarning):
    """The result is of little use, or rests on input that looks mistaken."""


class Several(tuple[Any, ...]):
    """The values of a file option that is given several times."""


def command(declared: Function) -> Function:
    """Gives a body to a function that has only the name and the signature of a command."""
    name = declared.__name__
    parameters = inspect.signature(declared).parameters.values()
    leading = [p.name for p in parameters if p.kind is p.POSITIONAL_OR_KEYWORD]
    rest = [p.name.removesuffix("s") for p in parameters if p.kind is p.VAR_POSITIONAL]

    @functools.wraps(declared)
    def call(*arguments: Any, **options: Any) -> Result:
        if len(arguments) > len(leading) and not rest:
            raise TypeError(f"{name} takes only {' and '.join(leading)} by position")
        given = dict(zip(leading, arguments, strict=False))
        if len(arguments) > len(leading):
            given[rest[0]] = Several(arguments[len(leading) :])
        for twice in given.keys() & options.keys():
            raise TypeError(f"{name} got {twice!r} both by position and by keyword")
        return run_on_loan(name, given | options, Loan())

    return cast(Function, call)


def run(command: str, graph: Any = None, /, **options: Any) -> Any:
    """Runs a command by name, with the keywords of its function, and returns its result."""
    return run_on_loan(command, {"graph": graph} | options, Loan())


def interrupted_result() -> Result | None:
    """What the last call that Ctrl-C stopped had found by then, or None."""
    return _interrupted[0] if _interrupted else None


def run_on_loan(command: str, keywords: Options, loan: Loan) -> Result:
    shown = keywords.pop("progress", None)
    graph = keywords.pop("graph", None) if "graph" in options_of(command) else None
    weight = keywords.pop("weight", ANY_WEIGHT) if graph is not None else ANY_WEIGHT
    options = _checked(command, keywords)
    quiet = options.get("quiet")
    bar = ProgressBar(command, False if quiet and shown is None else shown)
    call, scratch, plan = Call(command), Scratch(), None
    try:
        if isinstance(options.get("plan"), Mapping):
            plan = scratch.file("plan.toml")
            write_plan(options["plan"], plan)
            options = {"graphs": Path.cwd()} | options | {"plan": plan}
        nodes = _lend(loan, graph, weight, options)
        partitions = Partitions(loan, nodes, scratch)
        for name, value in options.items():
            _assign(call, name, options_of(command)[name], value, nodes, partitions)
        found, stop = call.run(loan, bar)
    except (InputError, OptionTypeError, OutputError, UsageError) as error:
        message = without_place(str(error), plan) if plan else str(error)
        error.args = (respelled(command, message),)
        raise
    finally:
        bar.close()
        scratch.close()
    kind = RESULTS.get(command, Result)
    if stop is not None:
        _interrupted[:] = [kind(found, nodes, partitions.labels)] if found else []
        if type(stop) is KeyboardInterrupt and found and not stop.args:
            stop.args = ("spinodal.interrupted_result() is the best result so far",)
        raise stop
    assert found is not None
    for doubt in () if quiet else found.doubts():
        warnings.warn(
            respelled(command, doubt), ResultWarning, stacklevel=_caller_level()
        )
    return kind(found, nodes, partitions.labels)


def _checked(command: str, keywords: Options) -> Options:
    """Those that are not None, under the words that `options_of` has."""
    known, options = options_of(command), {}
    for name, value in keywords.items():
        word = name if name in known else keyword_of(name.rstrip("_"))
        if word not in known and not (word == "graph" and value is None):
            raise unknown_keyword(command, name, [*known, "progress"])
        if value is not None and not (value is False and word in ("layers", "slices")):
            options[word] = value
    return options


def _lend(loan: Loan, graph: Any, weight: str | None, options: Options) -> Nodes:
    if graph is None:
        return Nodes()
    if layers := layers_in(graph):
        return lend_layers(loan, layers, weight, options)
    return lend_graph(loan, graph, weight, options)


def _assign(
    call: Call,
    name: str,
    option: Option,
    value: Any,
    nodes: Nodes,
    partitions: Partitions,
) -> None:
    if isinstance(value, Several):
        values = [
            _file(f"{name} {number}", each, partitions)
            for number, each in enumerate(value, 1)
        ]
    elif option.is_input:
        values = [_file(name, value, partitions)]
    elif name == "node":
        values = _node_names(call, value, nodes)
    elif value is False and option.is_table:
        values = []
    else:
        values = list(value) if option.repeats and is_many(value) else [value]
    for each in values:
        call.assign(name.rstrip("_"), typed_value(option, each))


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
