"""Lends edges and matrices to the library."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ._core import Loan
from ._nodes import Nodes
from ._values import node_numbers, weight_array


def lend_edges(
    loan: Loan,
    nodes: Nodes,
    ends: Any,
    weights: Any,
    *,
    directed: bool,
    sides: Sequence[int] = (),
) -> None:
    """`ends` has a pair of positions among the nodes for each edge."""
    sources, targets = map(node_numbers, np.reshape(ends, (-1, 2)).T)
    count = len(nodes.items or ())
    cells = np.ascontiguousarray(weights, dtype=np.float64)
    loan.lend_edges(count, nodes.names, sources, targets, cells, list(sides), directed)


def lend_matrix(loan: Loan, matrix: Any, nodes: Nodes) -> Nodes:
    if isinstance(matrix, np.ndarray):
        cells = weight_array(np.ma.filled(matrix, 0), "the matrix")
        rows, targets = np.nonzero(cells)
        offsets = np.searchsorted(rows, np.arange(len(cells) + 1))
        weights = cells[rows, targets]
    else:
        matrix = matrix.tocsr()
        if not matrix.has_canonical_format:
            matrix = matrix.copy()
            matrix.sum_duplicates()
        offsets, targets, weights = matrix.indptr, matrix.indices, matrix.data
    loan.lend_matrix(
        matrix.shape[1],
        nodes.names,
        offsets.astype(np.uintp),
        node_numbers(targets),
        weight_array(weights, "the matrix"),
    )
    return nodes
