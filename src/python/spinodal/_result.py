"""What a command returns."""

import copy
import json
import weakref
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from ._core import Found
from ._display import result_html, sizes_picture
from ._keywords import respelled
from ._nodes import Nodes
from ._progress import in_notebook
from ._tables import Table, restore_table

# A result keeps a graph of so many nodes and edges, to draw it if it is ever shown.
_LARGEST_KEPT_GRAPH = 50_000

# The nodes of each `Result.labels` that is still alive, by the array's id.
_NODES_OF_LABELS: dict[int, list[Any]] = {}


def nodes_of_labels(labels: Any) -> list[Any] | None:
    """An array that we made needs no guess about its order when it is handed back."""
    return _NODES_OF_LABELS.get(id(labels))


def _listed(column: Any) -> list[Any]:
    return column.tolist() if isinstance(column, np.ndarray) else list(column)


class Result:
    """What a command found. Each key of the summary is an attribute too."""

    command: str
    version: str
    format_version: int
    seed: int
    nodes: int
    edges: int
    options: dict[str, Any]
    input: dict[str, Any]
    seconds: dict[str, float]
    modularity: float
    energy: float

    def __init__(self, found: Found, nodes: Nodes, labels: Mapping[str, Any]) -> None:
        self._found = found
        self._nodes = nodes
        self._own_labels = labels
        if found.graph_size() > _LARGEST_KEPT_GRAPH:
            self._picture = found.picture() if in_notebook() else None
            found.release_graph()

    @cached_property
    def summary(self) -> dict[str, Any]:
        """What `summary=` writes."""
        return dict(json.loads(self._found.summary()))

    @cached_property
    def text(self) -> str:
        """A few lines for people."""
        return respelled(self.command, self._found.text().decode(errors="replace"))

    @cached_property
    def warnings(self) -> list[str]:
        """Why the result is of little use, if it is."""
        phrases = self.summary.get("warnings", [])
        return [respelled(self.command, phrase) for phrase in phrases]

    @cached_property
    def table(self) -> Table:
        """The main table, as columns by name."""
        return restore_table(self._found.table(), self._nodes, self._own_labels)

    @cached_property
    def tables(self) -> dict[str, Table]:
        """The further tables, under the names of their options."""
        return {
            name.replace("-", "_"): restore_table(table, self._nodes, self._own_labels)
            for name, table in self._found.tables().items()
        }

    def to_frame(
        self,
        table: str | None = None,
        *,
        backend: Literal["pandas", "polars", "pyarrow", "modin", "cudf"] = "pandas",
    ) -> Any:
        """The main table, or one of `tables`, as a data frame of that library."""
        import narwhals

        if table is not None and table not in self.tables:
            raise KeyError(
                f"there is no table {table!r}; there are {list(self.tables)}"
            )
        columns = self.table if table is None else self.tables[table]
        return narwhals.from_dict(columns, backend=backend).to_native()

    if not TYPE_CHECKING:  # A type checker would accept any misspelt field.

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or name == "summary":
                raise AttributeError(name)
            if "summary" not in vars(self) and not hasattr(type(self), name):
                # Reading all of it takes as long as clustering a small graph.
                if field := name.isidentifier() and self._found.field(name):
                    return json.loads(field)
            elif name in self.summary and not hasattr(Result, name):
                return self.summary[name]
            raise AttributeError(
                f"the result of {self.command} has no {name!r}", name=name, obj=self
            )

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self.summary})

    def __getstate__(self) -> dict[str, Any]:
        parts = ("summary", "text", "table", "tables", "_nodes", "_own_labels")
        return {name: getattr(self, name) for name in parts if hasattr(self, name)}

    def __repr__(self) -> str:
        return f"<spinodal.{self.command}: {self.text.strip()}>"

    def _repr_html_(self) -> str:
        picture = self._picture
        if picture is None and hasattr(self, "communities"):
            picture = sizes_picture(list(map(len, self.communities)))
        return result_html(self.command, self.text, picture or "", self.table)

    @cached_property
    def _picture(self) -> str | None:
        return self._found.picture() if hasattr(self, "_found") else None

    def level(self, number: int) -> "Result":
        """One level of a hierarchy as a partition: 1 is the coarsest, and -1 the finest."""
        if "levels" not in self.summary:
            raise AttributeError(f"the result of {self.command} has no levels")
        levels = self.summary["levels"]
        if not 1 <= abs(number) <= len(levels):
            raise IndexError(
                f"the hierarchy has levels 1 to {len(levels)}, not {number}"
            )
        entry = levels[number - 1 if number > 0 else number]
        level = copy.copy(self)
        level.summary = self.summary | entry
        level.table = {
            name: self.table[name] for name in ("node", "side") if name in self.table
        } | {"community": self.table[f"level_{entry['level']}"]}
        return level

    @cached_property
    def membership(self) -> Any:
        """Each node's community: a dict, or `labels` where nodes are only numbered.

        With layers, the keys are pairs (node, layer).
        """
        is_array = self._nodes.numbered and self._layers is None
        return self.labels if is_array else self._assignment

    @cached_property
    def communities(self) -> list[set[Any]]:
        """The nodes of each community, in order of their numbers where they have numbers."""
        groups: dict[Any, set[Any]] = {}
        for node, label in self._assignment.items():
            groups.setdefault(label, set()).add(node)
        order = sorted(groups, key=lambda label: (type(label).__name__, label))
        return [groups[label] for label in order]

    @cached_property
    def labels(self) -> NDArray[Any]:
        """The communities in the graph's own order of nodes; -1 for a node that was dropped."""
        nodes, labels, _ = self._columns
        items = self._nodes.items
        is_own_order = (
            items is not None
            and len(nodes) <= len(items)
            and not self._shares_names
            and self._layers is None
        )
        if is_own_order and self._nodes.numbered and isinstance(labels, np.ndarray):
            if len(labels) == len(items or ()):
                return labels.copy()
            spread = np.full(len(items or ()), -1)
            spread[nodes] = labels
            return spread
        order = list(items or ()) if is_own_order else list(self._assignment)
        array = np.array([self._assignment.get(node, -1) for node in order])
        if not (self._nodes.numbered and is_own_order):
            _NODES_OF_LABELS[id(array)] = order
            weakref.finalize(array, _NODES_OF_LABELS.pop, id(array))
        return array

    @cached_property
    def _shares_names(self) -> bool:
        nodes, _, sides = self._columns
        if sides is None:
            return False
        nodes = _listed(nodes)
        return len(set(nodes)) < len(set(zip(nodes, _listed(sides), strict=True)))

    @property
    def _layers(self) -> Any:
        """That of each row of the partition, or None."""
        return self._partition_table.get("layer")

    @cached_property
    def _assignment(self) -> dict[Any, Any]:
        nodes, labels, sides = self._columns
        keys = _listed(nodes)
        if self._shares_names:
            keys = list(zip(keys, _listed(sides), strict=True))
        if self._layers is not None:
            keys = list(zip(keys, _listed(self._layers), strict=True))
        return dict(zip(keys, _listed(labels), strict=True))

    @property
    def _columns(self) -> tuple[Any, Any, Any]:
        """The nodes, labels and bipartite sides of the partition."""
        table = self._partition_table
        return table["node"], table["community"], table.get("side")

    @cached_property
    def _partition_table(self) -> Table:
        if "node" in self.table and "community" in self.table:
            return self.table
        if self.command == "cheeger":
            return {"node": self.table["node"], "community": self.table["side"]}
        for table in self.tables.values():
            if "node" in table and "community" in table:
                return table
        raise AttributeError("no partition")
