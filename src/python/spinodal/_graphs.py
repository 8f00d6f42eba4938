"""Lends each kind of graph to the library."""

from collections.abc import Callable, Iterable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from ._arrays import lend_edges, lend_matrix
from ._core import InputError, Loan, UsageError, choose_weight
from ._frames import lend_frame
from ._nodes import Nodes, Order
from ._values import (
    ANY_WEIGHT,
    Attribute,
    Options,
    attribute,
    is_a,
    is_path,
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
    if is_a(graph, "pandas", "DataFrame"):
        return lend_frame(loan, graph, weight, options)
    if weight is None:
        options["unweighted"] = True
    if is_path(graph):
        options["graph"] = graph
        if weight not in (None, ANY_WEIGHT):
            options["weight"] = weight
        return Nodes()
    if not isinstance(graph, np.ndarray) and not hasattr(graph, "tocsr"):
        raise TypeError(
            "a graph is a path, a networkx or igraph graph, a SciPy or NumPy matrix or a "
            f"DataFrame, not {type(graph).__name__}"
        )
    if weight not in (None, ANY_WEIGHT):
        raise UsageError("weight= names an attribute or a column; a matrix has neither")
    if graph.ndim != 2:
        raise InputError(f"a matrix has two dimensions, not {graph.ndim}")
    count = sum(graph.shape) if options.get("bipartite") else graph.shape[0]
    return lend_matrix(loan, graph, Nodes(range(count)))


def vertex_names(graph: Any, key: str = "name") -> list[Any] | None:
    """Those of an igraph graph, if each vertex has its own."""
    names = graph.vs[key] if key in graph.vs.attributes() else []
    return names if names and len(set(names) - {None}) == graph.vcount() else None


def _weight_key(
    keys: Sequence[Any], values: Values, weight: str | None, options: Options
) -> Any:
    """The attribute of the edges that holds their weights, or None."""
    if weight is None:
        return None
    if weight is not ANY_WEIGHT and weight in keys:
        return weight
    if weight != ANY_WEIGHT:
        raise UsageError(
            f"no edge has the attribute {weight!r}; they have {list(keys)}"
        )

    def may_weigh(key: Any) -> bool:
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
        return []
    filled = [1 if value is None else value for value in values(key)]
    return weight_array(filled, f"the attribute {key!r}")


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
    return list({key: None for record in records for key in record})


def _lend_networkx(
    loan: Loan, graph: Any, weight: str | None, options: Options
) -> Nodes:
    place = {node: index for index, node in enumerate(graph)}
    ends, records = [], []
    for source, target, record in graph.edges(data=True):
        ends += [place[source], place[target]]
        records.append(record)

    def of_edges(key: Any) -> list[Any]:
        return [record.get(key) for record in records]

    def of_nodes(key: Any) -> list[Any]:
        return [record.get(key) for record in graph.nodes.values()]

    keys = _keys_of(records)
    key = _weight_key(keys, of_edges, weight, options) if records else None
    sides = (
        _sides(of_nodes("bipartite"), "bipartite") if options.get("bipartite") else []
    )
    nodes = Nodes(list(graph), Order.LISTED)
    directed = _is_directed(graph, options)
    lend_edges(
        loan, nodes, ends, _weights(key, of_edges), directed=directed, sides=sides
    )
    loan.describe_edges(
        str(key),
        [],
        lambda: _attributes(_keys_of(graph.nodes.values()), of_nodes, None),
        lambda: _attributes(keys, of_edges, key),
    )
    return nodes


def _lend_igraph(loan: Loan, graph: Any, weight: str | None, options: Options) -> Nodes:
    of_nodes, of_edges = graph.vs.get_attribute_values, graph.es.get_attribute_values
    names = vertex_names(graph)
    nodes = Nodes(names or range(graph.vcount()))
    keys = graph.es.attributes()
    key = _weight_key(keys, of_edges, weight, options) if graph.ecount() else None
    sides = []
    if options.get("bipartite"):
        sides = _sides(
            of_nodes("type") if "type" in graph.vs.attributes() else [], "type"
        )
    ends, directed = graph.get_edgelist(), _is_directed(graph, options)
    lend_edges(
        loan, nodes, ends, _weights(key, of_edges), directed=directed, sides=sides
    )
    is_named = names and nodes.are_spelled
    loan.describe_edges(
        str(key),
        [],
        lambda: _attributes(
            graph.vs.attributes(), of_nodes, "name" if is_named else None
        ),
        lambda: _attributes(keys, of_edges, key),
    )
    return nodes
