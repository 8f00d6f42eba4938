"""The caller's nodes, and the names under which the library knows them."""

from collections.abc import Hashable, Sequence
from numbers import Real
from typing import Any

import numpy as np


def _spells_itself(node: Hashable) -> bool:
    if isinstance(node, tuple):
        return all(map(_spells_itself, node))
    return isinstance(node, str | int | Real)


class Nodes:
    """A range stands for numbered nodes, and None for those of a file, which are its names."""

    def __init__(self, items: Sequence[Any] | None = None) -> None:
        self.items = items
        self.names: list[str] = []
        self._unknown = "{}"
        self._name_of: dict[Any, str] = {}
        if items is None or self.numbered:
            return
        # Names order the nodes, and so decide the result. Those of a file give the file's result;
        # one that holds an address would give a different result on each run.
        self.names = list(map(str, items))
        if len(set(self.names)) < len(items) or not all(map(_spells_itself, items)):
            self.names = list(map(str, range(len(items))))
            self._unknown = "{!r} (no such node)"
        self._name_of = dict(zip(items, self.names, strict=True))

    @property
    def numbered(self) -> bool:
        return isinstance(self.items, range)

    def __contains__(self, node: Hashable) -> bool:
        return node in self._name_of

    def name(self, node: Hashable) -> str:
        return self._name_of[node] if node in self else self._unknown.format(node)

    def restore(self, names: Any) -> Any:
        """The nodes that a column of names stands for."""
        if self.numbered:
            return np.asarray(names, dtype=np.int64)
        if self.items is None:
            return names
        node_of = dict(zip(self.names, self.items, strict=True))
        return [node_of.get(name, name) for name in names]
