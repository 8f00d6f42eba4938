"""Lends a list or dict of graphs as one graph with layers."""

import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ._arrays import lend_edges
from ._core import InputError, Loan, UsageError
from ._frame import frame_of, is_table_of
from ._graphs import lend_graph
from ._keywords import options_of, typed_value
from ._nodes import Nodes, Order
from ._result import Result
from ._values import Options, cell_text, factorized, is_a, is_path, node_numbers

# These say how to read each graph. The first kind mean nothing for the joined one.
_OF_EACH = ("format", "columns", "header", "no_header", "weight")
_OF_EACH_AND_ALL = ("unweighted", "directed", "undirected", "bipartite", "duplicates")


class _Layer(NamedTuple):
    nodes: list[Any]
    sides: list[int]
    edges: dict[str, Any]
    facts: dict[str, Any]


_EMPTY = _Layer(
    [],
    [],
    dict.fromkeys(("source", "target", "weight"), np.empty(0, int)),
    {"weight": "", "notes": []},
)


def layers_in(value: Any) -> Mapping[Any, Any] | None:
    """The graphs by their layers, if it is a list or dict of graphs."""
    if isinstance(value, list | tuple) and value and _is_graph(value[0]):
        return dict(enumerate(value))
    if not isinstance(value, dict) or not value or _is_edge_table(value):
        return None
    return value if _is_graph(next(iter(value.values()))) else None


def _is_edge_table(value: Any) -> bool:
    return is_table_of(value, {"source", "target"}) or is_table_of(
        value, {"from", "to"}
    )


def _is_graph(value: Any) -> bool:
    """Tells a graph from an edge, a row of a matrix and a weight."""
    if isinstance(value, list):
        return bool(value) and all(isinstance(edge, tuple | list) for edge in value)
    if isinstance(value, np.ndarray) or hasattr(value, "tocsr"):
        return bool(value.ndim == 2)
    if isinstance(value, tuple | dict | int | float):
        return _is_edge_table(value)
    return (
        is_path(value)
        or isinstance(value, Result)
        or is_a(value, "networkx", "Graph")
        or is_a(value, "igraph", "Graph")
        or frame_of(value) is not None
    )


def lend_layers(
    loan: Loan, graphs: Mapping[Any, Any], weight: str | None, options: Options
) -> Nodes:
    """Nodes are matched between the graphs as a dict would match them."""
    reading = {name: options.pop(name) for name in _OF_EACH if name in options}
    reading |= {name: options[name] for name in _OF_EACH_AND_ALL if name in options}
    layers = [_read(key, graph, weight, dict(reading)) for key, graph in graphs.items()]
    directed = {
        layer.facts["directed"] for layer in layers if len(layer.edges["source"])
    }
    if len(directed) > 1:
        raise UsageError(
            "only some layers are directed; pass directed=True or directed=False"
        )
    items, sides, copy_nodes = _joined_nodes(layers)
    counts = [len(layer.nodes) for layer in layers]
    places = np.split(copy_nodes, np.cumsum(counts)[:-1])
    sources, targets = (
        np.concatenate(
            [
                place[layer.edges[end]]
                for place, layer in zip(places, layers, strict=True)
            ]
        )
        for end in ("source", "target")
    )
    weight_name = next(filter(None, (layer.facts["weight"] for layer in layers)), "")
    weights = [layer.edges["weight"] for layer in layers]
    nodes = Nodes(items, Order.HIDDEN)
    nodes.layers = {cell_text(key): key for key in graphs}
    if len(nodes.layers) < len(graphs):
        raise InputError("two layers have keys that read the same")
    cells = np.concatenate(weights) if weight_name else None
    lend_edges(
        loan, nodes, sources, targets, cells, directed=any(directed), sides=sides
    )
    notes = dict.fromkeys(note for layer in layers for note in layer.facts["notes"])
    loan.describe_edges(weight_name, list(notes), None, None)
    numbers = np.arange(len(layers), dtype=np.uint32)
    loan.lend_layers(
        list(nodes.layers),
        numbers.repeat(list(map(len, weights))),
        node_numbers(copy_nodes),
        numbers.repeat(counts),
        "window" not in options,
    )
    # The library takes the name of a column, and the graphs are that column.
    for name in ("layers", "slices"):
        if name in options:
            options[name] = "layer"
    if "window" in options and "layers" not in options:
        options["slices"] = "layer"
    return nodes


def _read(key: Any, graph: Any, weight: str | None, options: Options) -> _Layer:
    """The library reads each graph as it would read it alone."""
    loan, known = Loan(), options_of("detect")
    try:
        if is_a(graph, "networkx", "Graph") and len(graph) == 0:
            return _EMPTY
        nodes = lend_graph(loan, graph, weight, options)
        path = options.pop("graph", "")
        if path:
            os.stat(path)
        values = {
            name: typed_value(known[name], value) for name, value in options.items()
        }
        found = loan.read_graph(os.fsencode(path), values)
    except (InputError, UsageError) as error:
        error.args = (f"layer {key!r}: {error}",)
        raise
    table = found.table()
    items = nodes.restore(table["node"])
    return _Layer(
        items.tolist() if nodes.numbered else items,
        table["side"].tolist() if "side" in table else [],
        found.tables()["edges"],
        json.loads(found.summary()),
    )


def _joined_nodes(layers: list[_Layer]) -> tuple[list[Any], list[int], Any]:
    """All nodes, their sides if they have any, and the position of each layer's nodes."""
    copies = [node for layer in layers for node in layer.nodes]
    sides = [side for layer in layers for side in layer.sides]
    if not sides:
        items, places = factorized(copies)
        return items, [], places
    if len(sides) < len(copies):
        raise UsageError("only some layers are bipartite")
    pairs, places = factorized(list(zip(copies, sides, strict=True)))
    items = [node for node, _ in pairs]
    shares_names = len(set(items)) < len(pairs)
    return pairs if shares_names else items, [side for _, side in pairs], places
