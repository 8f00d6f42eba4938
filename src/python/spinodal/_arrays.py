"""Lends edges and matrices to the library."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._core import InputError, Loan
from ._nodes import Nodes
from ._values import Options, cell_text, factorized, node_numbers, weight_array


def lend_edges(
    loan: Loan,
    nodes: Nodes,
    sources: Any,
    targets: Any,
    weights: Any,
    *,
    directed: bool,
    sides: Sequence[int] = (),
) -> None:
    """The ends are positions among the nodes, as lists or arrays. No weights are all 1."""
    loan.lend_edges(
        len(nodes.items or ()),
        nodes.names,
        node_numbers(sources),
        node_numbers(targets),
        array("d") if weights is None else weights,
        list(sides),
        directed,
    )


def lend_layer_column(
    loan: Loan, nodes: Nodes, cells: Sequence[Any], name: Any, options: Options
) -> None:
    """`cells` has the layer or the time of each edge that is lent."""
    values, codes = factorized(cells)
    names, merged = factorized(list(map(cell_text, values)))
    if "" in names:
        raise InputError(
            f"edge {(merged[codes] == names.index('')).argmax()} lacks {name!r}"
        )
    # Bins have names of their own.
    nodes.layers = (
        {} if "window" in options else {cell_text(each): each for each in values}
    )
    loan.lend_layers(names, merged[codes], array("I"), array("I"), False)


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
