"""Lends a pandas table. The library says what its columns mean, by the rules of files."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import lend_edges, lend_matrix
from ._core import (
    InputError,
    Loan,
    TableMeaning,
    UsageError,
    choose_weight,
    declares_arc,
    interpret_table,
)
from ._nodes import Nodes, Order, spells_itself
from ._values import ANY_WEIGHT, Options, attribute, cell_text, weight_array, whole

# How much of a table is shown to the library.
_MOST_ROWS = 2000
_MOST_CELLS = 100_000


def lend_frame(loan: Loan, frame: Any, weight: str | None, options: Options) -> Nodes:
    form = (
        options.pop("format") if options.get("format") in ("matrix", "edges") else None
    )
    if form is None and "columns" not in options and _labels_agree(frame):
        form = "matrix"
    is_recognised = form != "matrix"
    if is_recognised:
        # A named index is data, as after set_index or groupby.
        table = (
            frame.reset_index(allow_duplicates=True) if _index_is_data(frame) else frame
        )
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
        and len(frame) == frame.shape[1]
        and not _labels_agree(frame)
    ):
        # The library has seen that they agree but for spelling, as R's X1 and 1 do.
        frame = frame.set_axis(frame.index, axis=1)
    return _lend_labelled_matrix(loan, frame, bipartite)


def is_default(labels: Any) -> bool:
    """Whether an index is the 0, 1, 2, ... that pandas makes up."""
    is_range = type(labels).__name__ == "RangeIndex"
    return is_range and labels.name is None and (labels.start, labels.step) == (0, 1)


def _index_is_data(frame: Any) -> bool:
    return any(name is not None and name not in frame for name in frame.index.names)


def _texts(labels: Any) -> list[str]:
    return list(map(cell_text, labels))


def _has_header(frame: Any) -> bool:
    return list(frame.columns) != list(range(frame.shape[1]))


def _labels_agree(frame: Any) -> bool:
    if len(frame) != frame.shape[1]:
        return False
    if (
        len(frame) <= 3
        and not _has_header(frame)
        and list(frame.index) == list(frame.columns)
    ):
        raise UsageError(
            "this may be a matrix or edges; pass format='matrix' or format='edges'"
        )
    return set(_texts(frame.index)) == set(_texts(frame.columns))


def _reading(
    frame: Any, form: str | None, weight: str | None, options: Options
) -> Options:
    """The options for the library, which knows columns by their numbers from 1."""
    header = list(frame.columns)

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
    elif columns == ["1", "2"] and not _has_header(frame):
        columns, form = [], "edges"
    elif len(columns) == 2:
        # Naming the ends leaves the weights to be found.
        rest = [label for label in header if numbered(label) not in columns]
        if (found := choose_weight(_texts(rest), {})) is not None:
            columns.append(numbered(rest[found]))
    return reading | {
        name: value for name, value in (("format", form), ("columns", columns)) if value
    }


def _interpret(frame: Any, reading: Options) -> TableMeaning:
    if frame.shape[1] < 2:
        raise InputError("a table of edges needs two columns")
    head = frame.head(min(_MOST_ROWS, 10 + _MOST_CELLS // frame.shape[1]))
    # read_csv makes up these names for empty cells of the header.
    header = [re.sub(r"^Unnamed: \d+$", "", name) for name in _texts(frame.columns)]
    has_row_names = not is_default(frame.index) and len(frame) <= _MOST_CELLS
    return interpret_table(
        header if _has_header(frame) else [],
        _texts(frame.index) if has_row_names else [],
        [_texts(row) for row in head.itertuples(index=False, name=None)],
        len(head) == len(frame),
        reading,
    )


def _with_row_labels(frame: Any, bipartite: bool) -> Any:
    """Without index_col, read_csv leaves them in the first column; a file may also have none."""
    if not is_default(frame.index) or not _has_header(frame):
        return frame
    first, extra_columns = frame.iloc[:, 0], frame.shape[1] - len(frame)
    if first.dtype.kind == "O" or (not bipartite and extra_columns == 1):
        return frame.iloc[:, 1:].set_axis(first)
    if not bipartite and extra_columns == 0 and not _labels_agree(frame):
        return frame.set_axis(frame.columns)
    return frame


def _lend_labelled_matrix(loan: Loan, frame: Any, bipartite: bool) -> Nodes:
    rows, columns = frame.index.tolist(), frame.columns.tolist()
    if len(set(rows)) < len(rows) or len(set(columns)) < len(columns):
        raise InputError("the matrix has a label twice")
    # As in a file, an empty cell is no edge.
    blank = frame.isna().to_numpy()
    cells = weight_array(np.where(blank, np.nan, frame.to_numpy()), "the matrix")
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
    loan: Loan, frame: Any, meaning: TableMeaning, weight: str | None, options: Options
) -> Nodes:
    items, ends = _ends(frame.iloc[:, meaning.source], frame.iloc[:, meaning.target])
    at = None if weight is None else meaning.weight
    if (
        at is not None
        and options.get("unweighted")
        and frame.dtypes.iloc[at].kind == "O"
    ):
        at = None  # As in a file, weights that are not wanted need not be numbers.
    weights = np.empty(0) if at is None else _weights(frame.iloc[:, at])
    rows: Any = slice(None)
    directed = False
    if meaning.direction is not None and options.get("directed") is not False:
        arcs = _arcs(frame.iloc[:, meaning.direction])
        directed = bool(arcs.any()) and not options.get("bipartite")
    if directed:
        both_ways = np.flatnonzero(~arcs & (ends[:, 0] != ends[:, 1]))
        rows = np.concatenate([np.arange(len(frame)), both_ways])
        ends = np.concatenate([ends, ends[both_ways, ::-1]])
    nodes = Nodes(items, Order.HIDDEN)
    lend_edges(
        loan, nodes, ends, weights if at is None else weights[rows], directed=directed
    )
    used = (meaning.source, meaning.target, at, meaning.direction)
    loan.describe_edges(
        "" if at is None else str(frame.columns[at]),
        meaning.notes,
        None,
        lambda: [
            attribute(label, frame.iloc[rows, column].tolist())
            for column, label in enumerate(frame.columns)
            if column not in used
        ],
    )
    return nodes


def _ends(sources: Any, targets: Any) -> tuple[list[Any], NDArray[Any]]:
    """The nodes, and two positions among them for each row.

    The columns may differ in type, so nodes are matched as in a file, by their text.
    """
    items: list[Any] = []
    place: dict[Any, int] = {}
    ends = []
    for column in (sources, targets):
        codes, distinct = column.factorize()
        places = []
        for item in map(whole, distinct.tolist()):
            if isinstance(item, float) and abs(item) >= 2**53:
                raise InputError(
                    f"column {column.name!r} holds ids such as {item} as floats, which round "
                    "them; read it with dtype=str"
                )
            key = str(item) if spells_itself(item) else item
            if key not in place:
                place[key] = len(items)
                items.append(item)
            places.append(-1 if key == "" else place[key])
        ends.append(np.array([*places, -1])[codes])
        if (ends[-1] < 0).any():
            raise InputError(
                f"row {column.index[ends[-1] < 0][0]} lacks a node; if one is called NA or null, "
                "read the table with keep_default_na=False"
            )
    return items, np.column_stack(ends)


def _weights(column: Any) -> NDArray[np.float64]:
    if column.hasnans:
        raise InputError(
            f"row {column.index[column.isna()][0]} lacks a weight in {column.name!r}"
        )
    return weight_array(column.to_numpy(), f"column {column.name!r}")


def _arcs(column: Any) -> NDArray[np.bool_]:
    codes, words = column.factorize(use_na_sentinel=False)
    meanings = [declares_arc(word) if word else False for word in _texts(words)]
    if None in meanings:
        word = words[meanings.index(None)]
        raise InputError(f"column {column.name!r} gives directions, but holds {word!r}")
    return np.array(meanings, dtype=np.bool_)[codes]
