"""The caller's nodes, and the names under which the library knows them."""

from collections.abc import Hashable, Sequence
from enum import Enum, auto
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from ._values import whole


class Order(Enum):
    """What the order of a graph's nodes means to its owner."""

    INDEXED = auto()  # Nodes go by their positions, as in igraph or a matrix.
    LISTED = auto()  # The graph lists them so, but they go by name, as in networkx.
    HIDDEN = auto()  # An accident of reading a table.


def spells_itself(node: Hashable) -> bool:
    if isinstance(node, tuple):
        return all(map(spells_itself, node))
    return isinstance(node, str | int | Real)


def count_up(names: Sequence[str]) -> bool:
    """Whether the names are 0, 1, 2, ... or 1, 2, 3, ..."""
    first = 0 if names and names[0] == "0" else 1
    return all(name == str(number) for number, name in enumerate(names, first))


def are_shuffled_numbers(names: Sequence[str]) -> bool:
    """A list could then be in the order of the names, or in that of the numbers."""
    in_order = sorted(names, key=lambda name: (len(name), name))
    return count_up(in_order) and not count_up(names)


class Nodes:
    """A range stands for numbered nodes, and None for those of a file, which are its names."""

    # The caller's layers under their names, if the graph is known to have layers.
    layers: dict[str, Any] | None = None

    def __init__(
        self, items: Sequence[Any] | None = None, order: Order = Order.INDEXED
    ) -> None:
        self.items = items
        self.order = order
        self.names: list[str] = []
        self.are_spelled = True
        if items is None or self.numbered:
            return
        # Names order the nodes, and so decide the result. Those of a file give the file's result;
        # one that holds an address would give a different result on each run.
        self.names = list(map(str, items))
        if set(map(type, items)) in ({int}, {str}):
            return
        if len(set(self.names)) < len(items) or not all(map(spells_itself, items)):
            self.names = list(map(str, range(len(items))))
            self.are_spelled = False

    @cached_property
    def _name_of(self) -> dict[Any, str]:
        return dict(zip(self.items or (), self.names, strict=False))

    @property
    def numbered(self) -> bool:
        return isinstance(self.items, range)

    def __contains__(self, node: Hashable) -> bool:
        return node in self._name_of

    def name(self, node: Hashable) -> str:
        if node in self:
            return self._name_of[node]
        return str(whole(node)) if self.are_spelled else f"{node!r} (no such node)"

    def name_and_side(self, node: Hashable) -> tuple[str, int | None]:
        """Where the two sides of a graph share names, a node is the pair (name, side)."""
        if isinstance(node, tuple) and node not in self and node[1:] in ((0,), (1,)):
            return self.name(node[0]), int(node[1])
        return self.name(node), None

    def are_copies(self, keys: Sequence[Any]) -> bool:
        """Whether the keys of a partition are pairs (node, layer)."""
        if self.layers is None and self.items is not None:
            return False
        if not all(
            isinstance(key, tuple) and len(key) == 2 and key not in self for key in keys
        ):
            return False
        # A file may declare either layers or sides by itself.
        return self.layers is not None or any(key[1] not in (0, 1) for key in keys)

    def restore(self, names: Any) -> Any:
        """The nodes that a column of names stands for."""
        if self.numbered:
            return np.asarray(names, dtype=np.int64)
        if self.items is None:
            return names
        if names == self.names:
            return list(self.items)
        node_of = dict(zip(self.names, self.items, strict=True))
        return [node_of.get(name, name) for name in names]
