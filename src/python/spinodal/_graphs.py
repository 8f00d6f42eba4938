"""Lends each kind of graph to the library."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np

from ._arrays import lend_edges, lend_layer_column, lend_matrix
from ._core import InputError, Loan, UsageError, choose_weight, read_adjacency
from ._frame import Frame, frame_of, is_table_of
from ._frames import lend_frame
from ._lists import frame_of_edges
from ._nodes import Nodes, Order
from ._result import Result
from ._values import (
    ANY_WEIGHT,
    Attribute,
    ExactWeight,
    Options,
    attribute,
    is_a,
    is_many,
    is_path,
    layer_column,
    weight_array,
)

# The values of one attribute, on every node or every edge.
Values = Callable[[Any], Sequence[Any]]


def lend_graph(loan: Loan, graph: Any, weight: str | None, options: Options) -> Nodes:
    """Options that say how to read the object are taken out of `options`."""
    if is_a(graph, "networkx", "Graph"):
        return _lend_networkx(loan, graph, weight, options)
    if is_a(graph, "igraph", "Graph"):
        return _lend_igraph(loan, graph, weight, options)
    if isinstance(graph, Result):
        return _lend_generated(loan, graph, weight)
    if is_path(graph):
        options["graph"] = graph
        if weight is None:
            options["unweighted"] = True
        elif weight != ANY_WEIGHT:
            options["weight"] = weight
        nodes = Nodes()
        nodes.layers = None if layer_column(options) is None else {}
        return nodes
    if hasattr(graph, "tocsr") or (
        isinstance(graph, np.ndarray) and options.get("format") != "edges"
    ):
        return _lend_bare_matrix(loan, graph, weight, options)
    return lend_frame(loan, _table_in(graph, options), weight, options)


def _table_in(graph: Any, options: Options) -> Frame:
    if is_table_of(graph, {"source", "target"}) or is_table_of(graph, {"from", "to"}):
        return Frame.of_columns(graph)
    if isinstance(graph, np.ndarray) and graph.ndim == 2:
        return Frame.of_columns(dict(enumerate(np.asarray(graph).T)))
    if (frame := frame_of(graph)) is not None:
        return frame
    if is_many(graph):
        return frame_of_edges(graph, options)
    raise TypeError(
        "a graph is a path, a networkx or igraph graph, a SciPy or NumPy matrix, a data frame "
        f"or a list of edges, not {type(graph).__name__}"
    )


def _lend_bare_matrix(
    loan: Loan, matrix: Any, weight: str | None, options: Options
) -> Nodes:
    if weight is None:
        options["unweighted"] = True
    elif weight != ANY_WEIGHT:
        raise UsageError("weight= names an attribute or a column; a matrix has neither")
    if matrix.ndim != 2:
        raise InputError(f"a matrix has two dimensions, not {matrix.ndim}")
    rows, columns = matrix.shape
    is_list = isinstance(matrix, np.ndarray) and rows != columns and columns in (2, 3)
    if is_list and not options.get("bipartite"):
        raise UsageError(
            "the matrix is not square; pass format='edges' if each row is an edge, or "
            "bipartite=True if its rows and columns are two kinds of node"
        )
    count = sum(matrix.shape) if options.get("bipartite") else matrix.shape[0]
    return lend_matrix(loan, matrix, Nodes(range(count)))


def _lend_generated(loan: Loan, result: Result, weight: str | None) -> Nodes:
    edges = result.tables.get("edges")
    if edges is None:
        raise TypeError(f"the result of {result.summary['command']} holds no graph")
    if weight not in (None, ANY_WEIGHT):
        raise UsageError("weight= names an attribute; a generated graph has none")
    nodes = Nodes(range(result.summary["nodes"]))
    lend_edges(loan, nodes, edges["source"], edges["target"], None, directed=False)
    return nodes


def vertex_names(graph: Any, key: str = "name") -> list[Any] | None:
    """Those of an igraph graph, if each vertex has its own."""
    names = graph.vs[key] if key in graph.vertex_attributes() else []
    return names if names and len(set(names) - {None}) == graph.vcount() else None


def _weight_key(
    keys: Sequence[Any], values: Values, weight: Any, options: Options
) -> Any:
    """The attribute of the edges that holds their weights, or None."""
    if isinstance(weight, ExactWeight):
        return weight.key if weight.key in keys else None
    if weight is None or (weight is ANY_WEIGHT and not keys):
        return None
    if weight in keys and (weight is not ANY_WEIGHT or len(keys) == 1):
        return str(weight) if weight is ANY_WEIGHT else weight
    if weight != ANY_WEIGHT:
        raise UsageError(
            f"no edge has the attribute {weight!r}; they have {list(keys)}"
        )

    def may_weigh(key: Any) -> bool:
        if key == layer_column(options):
            return False
        first = next((value for value in values(key) if value is not None), None)
        return first is not None and (
            isinstance(first, Real) or str(key).lower() == "weight"
        )

    candidates = list(filter(may_weigh, keys))
    chosen = choose_weight(
        list(map(str, candidates)), {"unweighted": bool(options.get("unweighted"))}
    )
    return None if chosen is None else candidates[chosen]


def _weights(key: Any, values: Values) -> Any:
    """As in networkx, an edge without the attribute weighs 1."""
    if key is None:
        return None
    filled = [1 if value is None else value for value in values(key)]
    return weight_array(filled, f"the attribute {key!r}")


def _lend_layer_attribute(
    loan: Loan, nodes: Nodes, keys: Sequence[Any], values: Values, options: Options
) -> None:
    key = layer_column(options)
    if key is None:
        return
    if key not in keys:
        raise UsageError(f"no edge has the attribute {key!r}; they have {list(keys)}")
    lend_layer_column(loan, nodes, values(key), key, options)


def _attributes(keys: Iterable[Any], values: Values, but: Any) -> list[Attribute]:
    return [attribute(key, values(key)) for key in keys if key != but]


def _sides(values: Sequence[Any], key: str) -> list[int]:
    if len(values) == 0 or any(value not in (0, 1) for value in values):
        raise UsageError(
            f"bipartite=True needs the attribute {key!r}, 0 or 1, on every node"
        )
    return list(map(int, values))


def _is_directed(graph: Any, options: Options) -> bool:
    if options.get("directed") and not graph.is_directed():
        raise UsageError("directed=True does not apply to an undirected graph")
    return bool(graph.is_directed())


def _keys_of(records: Iterable[dict[Any, Any]]) -> list[Any]:
    return list(dict.fromkeys(chain.from_iterable(records)))


def _lend_networkx(
    loan: Loan, graph: Any, weight: str | None, options: Options
) -> Nodes:
    directed = _is_directed(graph, options)
    sources, targets, records, keys = read_adjacency(
        graph, graph.adjacency(), directed, graph.is_multigraph()
    )

    def of_edges(key: Any) -> list[Any]:
        return [record.get(key) for record in records]

    def of_nodes(key: Any) -> list[Any]:
        return [record.get(key) for record in graph.nodes.values()]

    key = _weight_key(keys, of_edges, weight, options) if records else None
    sides = (
        _sides(of_nodes("bipartite"), "bipartite") if options.get("bipartite") else []
    )
    nodes = Nodes(list(graph), Order.LISTED)
    weights = _weights(key, of_edges)
    lend_edges(loan, nodes, sources, targets, weights, directed=directed, sides=sides)
    _lend_layer_attribute(loan, nodes, keys, of_edges, options)
    loan.describe_edges(
        str(key),
        [],
        lambda: _attributes(_keys_of(graph.nodes.values()), of_nodes, None),
        lambda: _attributes(keys, of_edges, key),
    )
    return nodes


def _lend_igraph(loan: Loan, graph: Any, weight: str | None, options: Options) -> Nodes:
    def of_edges(key: Any) -> Any:
        return graph.es.get_attribute_values(key)

    def of_nodes(key: Any) -> Any:
        return graph.vs.get_attribute_values(key)

    names = vertex_names(graph)
    nodes = Nodes(names or range(graph.vcount()))
    keys = graph.edge_attributes()
    key = _weight_key(keys, of_edges, weight, options) if graph.ecount() else None
    sides = []
    if options.get("bipartite"):
        sides = _sides(
            of_nodes("type") if "type" in graph.vertex_attributes() else [], "type"
        )
    ends, directed = graph.get_edgelist(), _is_directed(graph, options)
    sources, targets = [edge[0] for edge in ends], [edge[1] for edge in ends]
    weights = _weights(key, of_edges)
    lend_edges(loan, nodes, sources, targets, weights, directed=directed, sides=sides)
    _lend_layer_attribute(loan, nodes, keys, of_edges, options)
    is_named = names and nodes.are_spelled
    loan.describe_edges(
        str(key),
        [],
        lambda: _attributes(
            graph.vertex_attributes(), of_nodes, "name" if is_named else None
        ),
        lambda: _attributes(keys, of_edges, key),
    )
    return nodes
