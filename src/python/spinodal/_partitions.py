"""Hands a partition, in any of its usual shapes, to the library as names and labels."""

import sys
from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np

from ._core import Call, InputError
from ._nodes import Nodes
from ._result import Result


def lend_partition(call: Call, source: str, partition: Any, nodes: Nodes) -> None:
    """`source` stands where a file's name would, in tables and messages."""
    if isinstance(partition, Result):
        partition = partition._assignment
    # An igraph clustering lists its labels by vertex.
    partition = getattr(partition, "membership", partition)
    if hasattr(partition, "items"):
        pairs = list(partition.items())
    elif not isinstance(partition, Iterable):
        raise TypeError(
            f"{source} is a path, a dict, a list or a result, not {partition!r}"
        )
    else:
        items = list(partition)
        if all(
            isinstance(item, set | frozenset | list | tuple | np.ndarray)
            for item in items
        ):
            pairs = [
                (node, label) for label, group in enumerate(items) for node in group
            ]
        elif nodes.items is None:
            call.lend_labels(source, None, [], list(map(_text, items)))
            return
        elif len(items) == len(nodes.items):
            pairs = list(zip(nodes.items, items, strict=True))
        else:
            raise InputError(
                f"{source}: has {len(items)} labels for {len(nodes.items)} nodes"
            )
    places = [name_and_side(node, nodes) for node, _ in pairs]
    names, sides = [name for name, _ in places], [side for _, side in places]
    call.lend_labels(source, names, sides, [_text(label) for _, label in pairs])


def name_and_side(node: Hashable, nodes: Nodes) -> tuple[str, int | None]:
    """Where the two sides of a graph share names, a node is the pair (name, side)."""
    if isinstance(node, tuple) and node not in nodes and node[1:] in ((0,), (1,)):
        return nodes.name(node[0]), int(node[1])
    return nodes.name(node), None


def _text(label: Any) -> str:
    missing = (
        label is None
        or label is getattr(sys.modules.get("pandas"), "NA", None)
        or (isinstance(label, float | np.floating) and np.isnan(label))
    )
    return "" if missing else str(label)
