"""What a command returns."""

import copy
import weakref
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._nodes import Nodes

Table = dict[str, Any]

# The nodes of each `Result.labels` that is still alive, by the array's id.
_NODES_OF_LABELS: dict[int, list[Any]] = {}


def nodes_of_labels(labels: Any) -> list[Any] | None:
    """An array that we made needs no guess about its order when it is handed back."""
    return _NODES_OF_LABELS.get(id(labels))


def _listed(column: Any) -> list[Any]:
    return column.tolist() if isinstance(column, np.ndarray) else list(column)


class Result:
    """Each key of the summary is an attribute too.

    Attributes:
        summary: What `--summary` writes.
        text: What the program prints for people.
        table: The main table, as columns by name; `pandas.DataFrame(result.table)` takes it.
        tables: The further tables, under the names of their options.
    """

    modularity: float
    energy: float

    def __init__(
        self,
        summary: Table,
        text: str,
        table: Table,
        tables: dict[str, Table],
        nodes: Nodes,
    ) -> None:
        for columns in (table, *tables.values()):
            if "node" in columns:
                columns["node"] = nodes.restore(columns["node"])
            if "co_assignment" in columns:
                for end in ("from", "to"):
                    columns[end] = nodes.restore(columns[end])
        self.summary = summary
        self.text = text
        self.table = table
        self.tables = {
            name.replace("-", "_"): columns for name, columns in tables.items()
        }
        self._nodes = nodes

    def __getattr__(self, name: str) -> Any:
        summary = vars(self).get("summary", {})
        if name in summary and not hasattr(Result, name):
            return summary[name]
        raise AttributeError(f"the result of {summary.get('command')} has no {name!r}")

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.summary})

    def __repr__(self) -> str:
        return f"<spinodal.{self.summary['command']}: {self.text.strip()}>"

    def level(self, number: int) -> "Result":
        """One level of a hierarchy as a partition: 1 is the coarsest, and -1 the finest."""
        count = len(self.levels)
        if not 1 <= abs(number) <= count:
            raise IndexError(f"the hierarchy has levels 1 to {count}, not {number}")
        entry = self.levels[number - 1 if number > 0 else number]
        level = copy.copy(self)
        level.summary = self.summary | entry
        level.table = {
            name: self.table[name] for name in ("node", "side") if name in self.table
        } | {"community": self.table[f"level_{entry['level']}"]}
        return level

    @cached_property
    def membership(self) -> Any:
        """Each node's community: a dict, or `labels` where nodes are only numbered."""
        return self.labels if self._nodes.numbered else self._assignment

    @cached_property
    def communities(self) -> list[set[Any]]:
        """The nodes of each community, in order of their numbers where they have numbers."""
        groups: dict[Any, set[Any]] = {}
        for node, label in self._assignment.items():
            groups.setdefault(label, set()).add(node)
        return [groups[label] for label in sorted(groups)]

    @cached_property
    def labels(self) -> NDArray[Any]:
        """The communities in the graph's own order of nodes; -1 for a node that was dropped."""
        nodes, labels, _ = self._columns
        items = self._nodes.items
        is_own_order = (
            items is not None and len(nodes) <= len(items) and not self._shares_names
        )
        if is_own_order and self._nodes.numbered and isinstance(labels, np.ndarray):
            spread = np.full(len(items or ()), -1)
            spread[nodes] = labels
            return spread
        order = list(items or ()) if is_own_order else list(self._assignment)
        array = np.array([self._assignment.get(node, -1) for node in order])
        if not self._nodes.numbered:
            _NODES_OF_LABELS[id(array)] = order
            weakref.finalize(array, _NODES_OF_LABELS.pop, id(array))
        return array

    @cached_property
    def _shares_names(self) -> bool:
        nodes, _, sides = self._columns
        return sides is not None and len(set(_listed(nodes))) < len(nodes)

    @cached_property
    def _assignment(self) -> dict[Any, Any]:
        nodes, labels, sides = self._columns
        keys = _listed(nodes)
        if self._shares_names:
            keys = list(zip(keys, _listed(sides), strict=True))
        return dict(zip(keys, _listed(labels), strict=True))

    @cached_property
    def _columns(self) -> tuple[Any, Any, Any]:
        """The nodes, labels and bipartite sides of the first table that holds a partition."""
        if self.summary["command"] == "cheeger":
            return self.table["node"], self.table["side"], None
        for table in (self.table, *self.tables.values()):
            if "node" in table and "community" in table:
                labels = table["community"]
                # Pins come back as text, even those that were given as numbers.
                if isinstance(labels, list) and all(map(_is_integer_text, labels)):
                    labels = np.array(labels, dtype=np.int64)
                return table["node"], labels, table.get("side")
        raise AttributeError("no partition")


def _is_integer_text(label: Any) -> bool:
    return (
        isinstance(label, str) and label.isdecimal() and str(int(label[:18])) == label
    )
