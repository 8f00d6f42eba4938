"""Hands each kind of graph to the library as arrays."""

import os
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._core import Call, InputError, UsageError
from ._nodes import Nodes

Options = dict[str, Any]


def lend_graph(call: Call, graph: Any, weight: str | None, options: Options) -> Nodes:
    """Options that say how to read the object are taken out of `options`."""
    if _is(graph, "networkx", "Graph"):
        return _lend_networkx(call, graph, weight, options)
    if _is(graph, "igraph", "Graph"):
        return _lend_igraph(call, graph, weight, options)
    is_frame = _is(graph, "pandas", "DataFrame")
    if is_frame and not _holds_matrix(graph, options):
        return _lend_edge_table(call, graph, weight, options)
    if weight is None:
        options["unweighted"] = True
    elif weight != "weight":
        raise UsageError(
            "weight= names an attribute or a DataFrame's column; a file has columns="
        )
    if isinstance(graph, str | os.PathLike):
        options["graph"] = graph
        return Nodes()
    if is_frame:
        return _lend_labelled_matrix(call, graph, options)
    if isinstance(graph, np.ndarray) or hasattr(graph, "tocsr"):
        if graph.ndim != 2:
            raise InputError(f"a matrix has two dimensions, not {graph.ndim}")
        count = sum(graph.shape) if options.get("bipartite") else graph.shape[0]
        return _lend_matrix(call, graph, Nodes(range(count)))
    raise TypeError(
        "a graph is a path, a networkx or igraph graph, a SciPy or NumPy matrix or a DataFrame, "
        f"not {type(graph).__name__}"
    )


def _is(value: Any, package: str, kind: str) -> bool:
    """A package that nobody has imported can have made no value."""
    return isinstance(value, getattr(sys.modules.get(package), kind, ()))


def _numbers(values: Any) -> NDArray[np.uint32]:
    array = np.ascontiguousarray(values)
    return array.view(np.uint32) if array.dtype == np.int32 else array.astype(np.uint32)


def _weights(values: Any) -> NDArray[np.float64]:
    if np.iscomplexobj(values):
        raise InputError("weights are real numbers, not complex ones")
    try:
        return np.ascontiguousarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"a weight is not a number: {error}") from None


def _lend_edges(
    call: Call, nodes: Nodes, ends: Any, weights: Any, sides: list[int], directed: bool
) -> Nodes:
    sources, targets = map(_numbers, np.reshape(ends, (-1, 2)).T)
    count = len(nodes.items or ())
    call.lend_edges(
        count, nodes.names, sources, targets, _weights(weights), sides, directed
    )
    return nodes


def _attribute_weights(
    values: Sequence[Any], weight: str | None, edge_count: int
) -> list[Any]:
    """As in networkx, an edge without the attribute weighs 1."""
    if any(value is not None for value in values):
        return [1 if value is None else value for value in values]
    if weight not in (None, "weight") and edge_count > 0:
        raise UsageError(f"no edge has the attribute {weight!r}")
    return []


def _sides(values: Sequence[Any], attribute: str) -> list[int]:
    if len(values) == 0 or any(value not in (0, 1) for value in values):
        raise UsageError(
            f"bipartite=True needs the attribute {attribute!r}, 0 or 1, on every node"
        )
    return list(map(int, values))


def _is_directed(graph: Any, options: Options) -> bool:
    if options.get("directed") and not graph.is_directed():
        raise UsageError("directed=True does not apply to an undirected graph")
    return bool(graph.is_directed())


def _lend_networkx(
    call: Call, graph: Any, weight: str | None, options: Options
) -> Nodes:
    place = {node: index for index, node in enumerate(graph)}
    ends, values = [], []
    for source, target, attributes in graph.edges(data=True):
        ends += [place[source], place[target]]
        values.append(attributes.get(weight))
    sides = []
    if options.get("bipartite"):
        sides = _sides([side for _, side in graph.nodes(data="bipartite")], "bipartite")
    weights = _attribute_weights(values, weight, len(values))
    return _lend_edges(
        call, Nodes(list(graph)), ends, weights, sides, _is_directed(graph, options)
    )


def _lend_igraph(call: Call, graph: Any, weight: str | None, options: Options) -> Nodes:
    def values(sequence: Any, attribute: str | None) -> Any:
        return sequence[attribute] if attribute in sequence.attributes() else []

    names = values(graph.vs, "name")
    named = len(set(names) - {None}) == graph.vcount()
    nodes = Nodes(names if named else range(graph.vcount()))
    sides = _sides(values(graph.vs, "type"), "type") if options.get("bipartite") else []
    weights = _attribute_weights(values(graph.es, weight), weight, graph.ecount())
    ends = graph.get_edgelist()
    return _lend_edges(call, nodes, ends, weights, sides, _is_directed(graph, options))


def _lend_matrix(call: Call, matrix: Any, nodes: Nodes) -> Nodes:
    if isinstance(matrix, np.ndarray):
        cells = _weights(np.ma.filled(matrix, 0))
        rows, targets = np.nonzero(cells)
        offsets = np.searchsorted(rows, np.arange(len(cells) + 1))
        weights = cells[rows, targets]
    else:
        matrix = matrix.tocsr()
        if not matrix.has_canonical_format:
            matrix = matrix.copy()
            matrix.sum_duplicates()
        offsets, targets, weights = matrix.indptr, matrix.indices, matrix.data
    call.lend_matrix(
        matrix.shape[1],
        nodes.names,
        offsets.astype(np.uintp),
        _numbers(targets),
        _weights(weights),
    )
    return nodes


def _holds_matrix(frame: Any, options: Options) -> bool:
    if options.get("format") in ("matrix", "edges"):
        return bool(options.pop("format") == "matrix")
    if "columns" in options or len(frame) != frame.shape[1]:
        return False
    if len(frame) <= 3 and list(frame.index) == list(frame.columns) == list(
        range(len(frame))
    ):
        raise UsageError(
            "this may be a matrix or edges; pass format='matrix' or format='edges'"
        )
    return set(frame.index) == set(frame.columns)


def _lend_labelled_matrix(call: Call, frame: Any, options: Options) -> Nodes:
    rows, columns = frame.index.tolist(), frame.columns.tolist()
    if len(set(rows)) < len(rows) or len(set(columns)) < len(columns):
        raise InputError("the matrix has a label twice")
    if not options.get("bipartite"):
        if set(rows) != set(columns):
            raise UsageError(
                "the rows and columns have different labels; pass bipartite=True"
            )
        return _lend_matrix(call, frame.loc[:, rows].to_numpy(), Nodes(rows))
    if not set(rows).isdisjoint(columns):
        rows, columns = [(row, 0) for row in rows], [(column, 1) for column in columns]
    return _lend_matrix(call, frame.to_numpy(), Nodes(rows + columns))


def _edge_columns(frame: Any, named: list[Any], weight: str | None) -> list[Any]:
    header = frame.columns.tolist()
    if len(header) < 2:
        raise InputError("a table of edges needs two columns")
    ends = named or [header[at] for at in _core.end_columns(list(map(str, header)))]
    if weight is None:
        return ends[:2]
    if len(ends) != 2:
        return ends
    if weight in header or weight != "weight":
        return [*ends, weight]
    numeric = [name for name in frame.select_dtypes("number") if name not in ends]
    if not numeric:
        return ends
    likeliest = max(numeric, key=lambda name: _core.weight_rank(str(name)))
    unnamed = header == [0, 1, 2] and not _core.are_times(frame[likeliest].tolist())
    if unnamed or _core.weight_rank(str(likeliest)) > 0:
        return [*ends, likeliest]
    raise UsageError(
        f"is {likeliest!r} a weight? Pass weight={likeliest!r} or weight=None"
    )


def _lend_edge_table(
    call: Call, frame: Any, weight: str | None, options: Options
) -> Nodes:
    named = options.pop("columns", None) or []
    named = named.split(",") if isinstance(named, str) else list(named)
    columns = _edge_columns(frame, named, weight)
    if len(columns) not in (2, 3) or any(name not in frame.columns for name in columns):
        raise UsageError(
            f"{columns} are not two or three of the columns {list(frame.columns)}"
        )
    pandas = sys.modules["pandas"]
    codes, items = pandas.factorize(
        pandas.concat([frame[columns[0]], frame[columns[1]]])
    )
    ends = codes.reshape(2, -1).T
    if (ends < 0).any():
        raise InputError(f"row {frame.index[(ends < 0).any(axis=1)][0]} lacks a node")
    weights = frame[columns[2]].to_numpy() if len(columns) == 3 else []
    return _lend_edges(call, Nodes(items.tolist()), ends, weights, [], False)
