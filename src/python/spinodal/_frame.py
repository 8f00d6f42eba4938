"""Any table in memory, as a header and columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import InputError
from ._values import is_a, is_many, is_missing

# An array of numbers, or of any objects.
Column = NDArray[Any]


@dataclass(frozen=True)
class Frame:
    """A table without a header has 0, 1, 2, ... for one. Only pandas labels its rows."""

    header: list[Any]
    columns: list[Column]
    row_labels: Column | None = None
    index_names: Sequence[Any] = ()

    @staticmethod
    def of_columns(columns: Mapping[Any, Any]) -> "Frame":
        frame = Frame(list(columns), list(map(column_of, columns.values())))
        if len(set(map(len, frame.columns))) > 1:
            raise InputError("the columns of the table differ in length")
        return frame

    @staticmethod
    def of_rows(rows: Sequence[Any], header: Sequence[Any] = ()) -> "Frame":
        if len(set(map(len, rows))) > 1:
            raise InputError("the rows of the list differ in length")
        width = len(header) or len(rows[0])
        columns = [column_of([row[at] for row in rows]) for at in range(width)]
        return Frame(list(header or range(width)), columns)

    def __len__(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @property
    def has_header(self) -> bool:
        return self.header != list(range(len(self.header)))

    @property
    def rows(self) -> list[Any]:
        """Their labels, or else their numbers."""
        labels = self.row_labels
        return list(range(len(self))) if labels is None else labels.tolist()

    def with_index_as_data(self) -> "Frame":
        """A named index is data, as after set_index or groupby."""
        names = self.index_names
        if all(name is None or name in self.header for name in names):
            return self
        levels = [self.rows] if len(names) == 1 else zip(*self.rows, strict=True)
        header = [
            f"level_{at}" if name is None else name for at, name in enumerate(names)
        ]
        return Frame(header + self.header, [*map(column_of, levels), *self.columns])

    def with_index_as_nodes(self) -> "Frame":
        labels = self.row_labels
        if labels is None or len(self.index_names) > 1:
            return self.with_index_as_data()
        if self.index_names[0] is None and not holds_text(labels):
            return self
        return Frame(["node", *self.header], [labels, *self.columns])


def is_default(labels: Any) -> bool:
    """Whether an index is the 0, 1, 2, ... that pandas makes up."""
    is_range = type(labels).__name__ == "RangeIndex"
    return is_range and labels.name is None and (labels.start, labels.step) == (0, 1)


def is_table_of(value: Any, names: set[str]) -> bool:
    """Whether it is a dict of columns, such as the table of a result, with those among them."""
    return (
        isinstance(value, dict)
        and all(
            is_many(column) and not isinstance(column, tuple)
            for column in value.values()
        )
        and names <= {str(key).lower() for key in value}
    )


def holds_text(column: Column) -> bool:
    return column.dtype.kind == "O" and not all(
        isinstance(cell, Real) or is_missing(cell) for cell in column
    )


def missing_cells(column: Column) -> NDArray[np.bool_]:
    if column.dtype.kind == "O":
        return np.fromiter(map(is_missing, column), np.bool_, len(column))
    return np.isnan(column)


def column_of(values: Iterable[Any]) -> Column:
    if isinstance(values, np.ndarray) and values.dtype.kind in "biufc":
        return values
    if isinstance(values, np.ndarray) and values.dtype.kind == "M":
        values = values.astype("datetime64[us]")
    cells = values.tolist() if isinstance(values, np.ndarray) else list(values)
    if set(map(type, cells)) == {float}:
        return np.array(cells)
    return np.fromiter(cells, object, len(cells))


def frame_of(value: Any) -> Frame | None:
    """None if it is no data frame."""
    if is_a(value, "pandas", "DataFrame"):
        return _pandas_frame(value)
    if isinstance(value, Mapping | Sequence | np.ndarray) or hasattr(value, "tocsr"):
        return None
    import narwhals

    frame = narwhals.from_native(value, pass_through=True)
    if isinstance(frame, narwhals.LazyFrame):
        frame = frame.collect()
    if not isinstance(frame, narwhals.DataFrame):
        return None
    # Integers with a gap would become floats, which round large ids.
    columns = [
        series.to_numpy()
        if series.dtype.is_numeric() and not series.null_count()
        else series.to_list()
        for series in frame.iter_columns()
    ]
    return Frame(frame.columns, list(map(column_of, columns)))


def _pandas_frame(frame: Any) -> Frame:
    """narwhals has no place for an index, or for two columns of one name."""

    def column(series: Any) -> Column:
        is_numeric = series.dtype.kind in "biufc"
        is_whole = isinstance(series.dtype, np.dtype) or not series.array.isna().any()
        return np.asarray(series if is_numeric and is_whole else series.astype(object))

    index = frame.index
    return Frame(
        frame.columns.tolist(),
        [column(series) for _, series in frame.items()],
        None if is_default(index) else column(index.to_flat_index()),
        list(index.names),
    )
