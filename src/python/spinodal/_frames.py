"""Lends a table. The library says what its columns mean, by the rules of files."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import lend_edges, lend_layer_column, lend_matrix
from ._core import (
    InputError,
    Loan,
    TableMeaning,
    UsageError,
    choose_weight,
    declares_arc,
    interpret_table,
)
from ._frame import Column, Frame, column_of, holds_text, missing_cells
from ._nodes import Nodes, Order, spells_itself
from ._values import (
    ANY_WEIGHT,
    Options,
    attribute,
    cell_text,
    factorized,
    is_missing,
    layer_column,
    weight_array,
    whole,
)

# How much of a table is shown to the library.
_MOST_ROWS = 2000
_MOST_CELLS = 100_000


def lend_frame(loan: Loan, frame: Frame, weight: str | None, options: Options) -> Nodes:
    form = (
        options.pop("format") if options.get("format") in ("matrix", "edges") else None
    )
    names_columns = "columns" in options or layer_column(options) is not None
    if form is None and not names_columns and _labels_agree(frame):
        form = "matrix"
    is_recognised = form != "matrix"
    if is_recognised:
        table = frame.with_index_as_data()
        meaning = _interpret(table, _reading(table, form, weight, options))
        if not meaning.matrix:
            return _lend_edge_table(loan, table, meaning, weight, options)
    if weight is None:
        options["unweighted"] = True
    elif weight != ANY_WEIGHT:
        raise UsageError("weight= names a column of edges, but this table is a matrix")
    bipartite = bool(options.get("bipartite"))
    frame = _with_row_labels(frame, bipartite)
    if (
        is_recognised
        and not bipartite
        and len(frame) == len(frame.header)
        and not _labels_agree(frame)
    ):
        # The library has seen that they agree but for spelling, as R's X1 and 1 do.
        frame = replace(frame, header=frame.rows)
    return _lend_labelled_matrix(loan, frame, bipartite)


def _texts(labels: Any) -> list[str]:
    return list(map(cell_text, labels))


def _labels_agree(frame: Frame) -> bool:
    if len(frame) != len(frame.header):
        return False
    if len(frame) <= 3 and not frame.has_header and frame.rows == frame.header:
        raise UsageError(
            "this may be a matrix or edges; pass format='matrix' or format='edges'"
        )
    return set(_texts(frame.rows)) == set(_texts(frame.header))


def _reading(
    frame: Frame, form: str | None, weight: str | None, options: Options
) -> Options:
    """The options for the library, which knows columns by their numbers from 1."""
    header = frame.header

    def numbered(label: Any) -> str:
        if label in header:
            return str(header.index(label) + 1)
        if isinstance(label, str):
            return label
        raise UsageError(f"{label!r} is not among the columns {header}")

    named = options.pop("columns", [])
    columns = list(map(numbered, named.split(",") if isinstance(named, str) else named))
    reading: Options = {"bipartite": bool(options.get("bipartite"))}
    reading["unweighted"] = weight is None or bool(options.get("unweighted"))
    layer = layer_column(options)
    for name in options.keys() & {"layers", "slices"}:
        reading[name] = numbered(options[name])
        options[name] = str(options[name])
    chosen = weight not in (None, ANY_WEIGHT) or (
        weight is not ANY_WEIGHT and weight in header
    )
    if weight is None:
        del columns[2:]
    elif chosen:
        if len(columns) == 2:
            columns.append(numbered(weight))
        elif not columns:
            reading["weight"] = numbered(weight)
    elif columns == ["1", "2"] and not frame.has_header:
        columns, form = [], "edges"
    elif len(columns) == 2:
        # Naming the ends leaves the weights to be found.
        rest = [
            label
            for label in header
            if numbered(label) not in columns and label != layer
        ]
        if (found := choose_weight(_texts(rest), {})) is not None:
            columns.append(numbered(rest[found]))
    return reading | {
        name: value for name, value in (("format", form), ("columns", columns)) if value
    }


def _interpret(frame: Frame, reading: Options) -> TableMeaning:
    if len(frame.header) < 2:
        raise InputError("a table of edges needs two columns")
    shown = min(_MOST_ROWS, 10 + _MOST_CELLS // len(frame.header))
    head = [_texts(column[:shown].tolist()) for column in frame.columns]
    # read_csv makes up these names for empty cells of the header.
    header = [re.sub(r"^Unnamed: \d+$", "", name) for name in _texts(frame.header)]
    has_row_names = frame.row_labels is not None and len(frame) <= _MOST_CELLS
    return interpret_table(
        header if frame.has_header else [],
        _texts(frame.rows) if has_row_names else [],
        list(map(list, zip(*head, strict=True))),
        shown >= len(frame),
        reading,
    )


def _with_row_labels(frame: Frame, bipartite: bool) -> Frame:
    """Most tables have them in the first column, and some have none."""
    if frame.row_labels is not None or not frame.has_header:
        return frame
    first, extra_columns = frame.columns[0], len(frame.header) - len(frame)
    if holds_text(first) or (not bipartite and extra_columns == 1):
        return Frame(frame.header[1:], frame.columns[1:], first)
    if not bipartite and extra_columns == 0 and not _labels_agree(frame):
        return replace(frame, row_labels=column_of(frame.header))
    return frame


def _lend_labelled_matrix(loan: Loan, frame: Frame, bipartite: bool) -> Nodes:
    rows, columns = frame.rows, frame.header
    if len(set(rows)) < len(rows) or len(set(columns)) < len(columns):
        raise InputError("the matrix has a label twice")
    # As in a file, an empty cell is no edge.
    blank = np.column_stack(list(map(missing_cells, frame.columns)))
    cells = weight_array(
        np.where(blank, np.nan, np.column_stack(frame.columns)), "the matrix"
    )
    if bipartite:
        if not set(rows).isdisjoint(columns):
            rows, columns = (
                [(row, 0) for row in rows],
                [(column, 1) for column in columns],
            )
        return lend_matrix(loan, np.where(blank, 0, cells), Nodes(rows + columns))
    order = _column_order(rows, columns)
    cells, blank = cells[:, order], blank[:, order]
    np.fill_diagonal(blank, False)
    return lend_matrix(loan, np.where(blank, 0, cells), Nodes(rows))


def _column_order(rows: list[Any], columns: list[Any]) -> list[int]:
    """read_csv gives numbers for the labels of the rows, and text for those of the columns."""
    for wanted, found in ((rows, columns), (_texts(rows), _texts(columns))):
        place = {label: index for index, label in enumerate(found)}
        if len(place) == len(rows) == len(columns) and set(place) == set(wanted):
            return [place[label] for label in wanted]
    raise UsageError("the rows and columns have different labels; pass bipartite=True")


def _lend_edge_table(
    loan: Loan,
    frame: Frame,
    meaning: TableMeaning,
    weight: str | None,
    options: Options,
) -> Nodes:
    items, ends = _ends(frame, meaning.source, meaning.target)
    at = None if weight is None else meaning.weight
    if at is not None and options.get("unweighted") and holds_text(frame.columns[at]):
        at = None  # As in a file, weights that are not wanted need not be numbers.
    rows: Any = slice(None)
    directed = False
    if meaning.direction is not None and options.get("directed") is not False:
        arcs = _arcs(frame.columns[meaning.direction], frame.header[meaning.direction])
        directed = bool(arcs.any()) and not options.get("bipartite")
    if directed:
        both_ways = np.flatnonzero(~arcs & (ends[:, 0] != ends[:, 1]))
        rows = np.concatenate([np.arange(len(frame)), both_ways])
        ends = np.concatenate([ends, ends[both_ways, ::-1]])
    nodes = Nodes(items, Order.HIDDEN)
    weights = None if at is None else _weights(frame, at)[rows]
    lend_edges(loan, nodes, ends[:, 0], ends[:, 1], weights, directed=directed)
    if meaning.layer is not None:
        cells = frame.columns[meaning.layer][rows].tolist()
        lend_layer_column(loan, nodes, cells, frame.header[meaning.layer], options)
    used = (meaning.source, meaning.target, at, meaning.direction, meaning.layer)
    loan.describe_edges(
        "" if at is None else str(frame.header[at]),
        meaning.notes,
        None,
        lambda: [
            attribute(label, frame.columns[column][rows].tolist())
            for column, label in enumerate(frame.header)
            if column not in used
        ],
    )
    return nodes


def _ends(frame: Frame, source: int, target: int) -> tuple[list[Any], NDArray[Any]]:
    """The nodes, and two positions among them for each row.

    The columns may differ in type, so nodes are matched as in a file, by their text.
    """
    items: list[Any] = []
    place: dict[Any, int] = {}
    ends = []
    for at in (source, target):
        distinct, codes = factorized(frame.columns[at].tolist())
        places = []
        for code, item in enumerate(map(whole, distinct)):
            if is_missing(item) or item == "":
                raise InputError(
                    f"row {frame.rows[np.argmax(codes == code)]} lacks a node; if one is called "
                    "NA or null, read the table with keep_default_na=False"
                )
            if isinstance(item, float) and abs(item) >= 2**53:
                raise InputError(
                    f"column {frame.header[at]!r} holds ids such as {item} as floats, which "
                    "round them; read it with dtype=str"
                )
            key = str(item) if spells_itself(item) else item
            if key not in place:
                place[key] = len(items)
                items.append(item)
            places.append(place[key])
        ends.append(np.array(places, dtype=np.uint32)[codes])
    return items, np.column_stack(ends)


def _weights(frame: Frame, at: int) -> NDArray[np.float64]:
    column, name = frame.columns[at], frame.header[at]
    if (gaps := missing_cells(column)).any():
        raise InputError(f"row {frame.rows[gaps.argmax()]} lacks a weight in {name!r}")
    return weight_array(column, f"column {name!r}")


def _arcs(column: Column, name: Any) -> NDArray[np.bool_]:
    words, codes = factorized(column.tolist())
    meanings = [declares_arc(word) if word else False for word in _texts(words)]
    if None in meanings:
        word = words[meanings.index(None)]
        raise InputError(f"column {name!r} gives directions, but holds {word!r}")
    return np.array(meanings, dtype=np.bool_)[codes]
