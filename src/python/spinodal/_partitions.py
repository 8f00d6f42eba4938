"""Lends a partition, in any of its usual shapes, to the library as names and labels.

Labels are matched to nodes by name wherever there are names, and by position only where the order
is beyond doubt.
"""

import csv
import os
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ._core import InputError, Keys, Loan
from ._frame import Frame, frame_of, holds_text, is_default, is_table_of
from ._graphs import vertex_names
from ._nodes import Nodes, Order, are_shuffled_numbers, count_up
from ._result import Result, nodes_of_labels
from ._values import Scratch, cell_text, is_a


class Partitions:
    """`source` stands where a file's name would, in tables and messages."""

    def __init__(self, loan: Loan, nodes: Nodes, scratch: Scratch) -> None:
        self._loan = loan
        self._nodes = nodes
        self._scratch = scratch
        # The caller's labels under the text that the library knows them by.
        self.labels: dict[str, Any] = {}

    def lend(self, source: str, partition: Any) -> None:
        if isinstance(partition, Result):
            self._lend_result(source, partition)
        elif is_table_of(partition, {"node"}):
            self._lend_frame(source, Frame.of_columns(partition))
        elif (frame := frame_of(partition)) is not None:
            self._lend_frame(source, frame)
        elif is_a(partition, "pandas", "Series") and is_default(partition.index):
            self._lend_by_row_number(source, partition.tolist())
        elif hasattr(partition, "items"):
            self._lend_by_name(source, partition.items())
        elif hasattr(partition, "membership"):
            self._lend_clustering(source, partition)
        elif isinstance(partition, Iterable):
            self._lend_list(source, partition)
        else:
            raise TypeError(
                f"{source} is a path, a dict, a list or a result, not {partition!r}"
            )

    def _lend_by_name(
        self,
        source: str,
        pairs: Iterable[tuple[Any, Any]],
        keys: Keys = Keys.names,
        *,
        are_copies: bool = False,
    ) -> None:
        names, sides, labels = [], [], []
        pairs, layers = list(pairs), []
        if are_copies or self._nodes.are_copies([key for key, _ in pairs]):
            layers = [cell_text(layer) for (_, layer), _ in pairs]
            pairs = [(node, label) for (node, _), label in pairs]
        for node, label in pairs:
            name, side = self._nodes.name_and_side(node)
            names.append(name)
            sides.append(side)
            labels.append(label)
        self._loan.lend_labels(
            source, keys, names, sides, self._texts(source, labels), layers
        )

    def _texts(self, source: str, labels: Sequence[Any]) -> list[str]:
        texts = list(map(cell_text, labels))
        # Only these name the communities of a result.
        if source.startswith(("<partition", "<pin", "<update")):
            self.labels.update(zip(texts, labels, strict=True))
        return texts

    def _lend_by_position(self, source: str, labels: Sequence[Any]) -> None:
        nodes = self._nodes
        if nodes.items is None:
            self._loan.lend_labels(
                source, Keys.none, [], [], self._texts(source, labels), []
            )
            return
        if len(labels) != len(nodes.items):
            raise InputError(
                f"{source}: has {len(labels)} labels for {len(nodes.items)} nodes"
            )
        if nodes.order is Order.HIDDEN and not (
            nodes.are_spelled and count_up(nodes.names)
        ):
            raise _in_doubt(
                source, "has no names, and a table of edges does not list its nodes"
            )
        if nodes.order is Order.LISTED and are_shuffled_numbers(nodes.names):
            raise _in_doubt(
                source,
                "has no names, and the graph lists its numbered nodes out of order",
                "dict(zip(graph, labels)) or dict(enumerate(labels))",
            )
        self._lend_by_name(source, zip(nodes.items, labels, strict=True))

    def _lend_by_row_number(self, source: str, labels: Sequence[Any]) -> None:
        """The numbers 0, 1, 2, ... may be nodes, or mere positions."""
        nodes = self._nodes
        if nodes.items is None:
            self._lend_by_name(source, enumerate(labels), Keys.row_numbers)
            return
        numbers = list(map(nodes.name, range(len(labels))))
        if nodes.numbered or len(labels) != len(nodes.items) or numbers == nodes.names:
            self._lend_by_name(source, enumerate(labels))
        elif set(numbers).isdisjoint(nodes.names):
            self._lend_by_position(source, labels)
        else:
            raise _in_doubt(
                source, "is indexed by 0, 1, 2, ..., which may be nodes or positions"
            )

    def _lend_result(self, source: str, result: Result) -> None:
        nodes = self._nodes
        # A matrix that was made from a graph has the graph's order, but not its names.
        has_rows = result._nodes.numbered and result.summary["command"] != "generate"
        if result._layers is not None:
            self._lend_by_name(source, result._assignment.items(), are_copies=True)
        elif has_rows and nodes.names and nodes.order is not Order.HIDDEN:
            labels = [result._assignment.get(row) for row in result._nodes.items or ()]
            self._lend_by_row_number(source, labels)
        else:
            self._lend_by_name(source, result._assignment.items())

    def _lend_clustering(self, source: str, clustering: Any) -> None:
        graph, labels = getattr(clustering, "graph", None), clustering.membership
        names = vertex_names(graph) if is_a(graph, "igraph", "Graph") else None
        if self._nodes.numbered:
            if names and are_shuffled_numbers(list(map(str, names))):
                raise _in_doubt(
                    source, "names its vertices by numbers other than their positions"
                )
            names = None
        elif not names and is_a(graph, "igraph", "Graph"):
            names = vertex_names(graph, "_nx_name")
        if names:
            self._lend_by_name(source, zip(names, labels, strict=True))
        else:
            self._lend_by_position(source, labels)

    def _lend_list(self, source: str, partition: Any) -> None:
        nodes, items = self._nodes, list(partition)
        own = (
            None
            if nodes.numbered and nodes.layers is None
            else nodes_of_labels(partition)
        )
        if own is not None and (
            nodes.items is None
            or nodes.are_copies(own)
            or set(map(nodes.name, own)) == set(nodes.names)
        ):
            self._lend_by_name(source, zip(own, items, strict=True))
        elif all(
            isinstance(item, set | frozenset | list | tuple | np.ndarray)
            for item in items
        ):
            pairs = [
                (node, label) for label, group in enumerate(items) for node in group
            ]
            may_be_indices = nodes.order is Order.INDEXED and are_shuffled_numbers(
                nodes.names
            )
            if may_be_indices and not all(node in nodes for node, _ in pairs):
                raise _in_doubt(source, "holds numbers that may be names or positions")
            self._lend_by_name(source, pairs)
        else:
            self._lend_by_position(source, items)

    def _lend_frame(self, source: str, frame: Frame) -> None:
        if len(frame.columns) == 1 and len(frame.index_names) <= 1:
            labels = frame.columns[0].tolist()
            if frame.row_labels is None:
                self._lend_by_row_number(source, labels)
            else:
                self._lend_by_name(source, zip(frame.row_labels, labels, strict=True))
            return
        if not self._nodes.are_spelled:
            raise _in_doubt(
                source, "is a table, but these nodes have no names of their own"
            )
        frame = frame.with_index_as_nodes()
        cells = [column.tolist() for column in frame.columns]
        # The library chooses the column of labels. Numbers come back as numbers by themselves.
        for column, values in zip(frame.columns[1:], cells[1:], strict=True):
            if holds_text(column):
                self._texts(source, values)
        path = self._scratch.file("labels.csv")
        with path.open("w", encoding="utf-8", newline="") as file:
            rows = (map(cell_text, row) for row in zip(*cells, strict=True))
            csv.writer(file, lineterminator="\n").writerows([frame.header, *rows])
        self._loan.lend_table(source, os.fsencode(path))


def _in_doubt(
    source: str, cause: str, cure: str = "a dict from node to label"
) -> InputError:
    return InputError(f"{source}: {cause}, so the order is in doubt; give {cure}")
