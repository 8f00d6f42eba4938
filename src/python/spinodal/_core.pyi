from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import Any, TypeAlias

from numpy.typing import NDArray

_Value: TypeAlias = bool | int | float | str | bytes | Sequence[str | bytes]
_Attributes: TypeAlias = Callable[[], list[tuple[str, bool, list[str | None]]]]
_Columns: TypeAlias = dict[str, Any]

version: str

class UsageError(ValueError): ...
class InputError(ValueError): ...
class OutputError(OSError): ...
class OptionTypeError(TypeError): ...

class Type(Enum):
    flag = ...
    integer = ...
    real = ...
    word = ...
    text = ...
    list = ...

class Option:
    name: str
    type: Type
    words: list[str]
    negation: str
    repeats: bool
    is_input: bool
    is_table: bool

class Keys(Enum):
    names = ...
    none = ...
    row_numbers = ...

class Loan:
    def lend_edges(
        self,
        count: int,
        names: list[str],
        sources: NDArray[Any],
        targets: NDArray[Any],
        weights: NDArray[Any],
        sides: list[int],
        directed: bool,
        /,
    ) -> None: ...
    def describe_edges(
        self,
        weight_name: str,
        notes: list[str],
        of_nodes: _Attributes | None,
        of_edges: _Attributes | None,
        /,
    ) -> None: ...
    def lend_matrix(
        self,
        columns: int,
        names: list[str],
        offsets: NDArray[Any],
        targets: NDArray[Any],
        weights: NDArray[Any],
        /,
    ) -> None: ...
    def lend_labels(
        self,
        source: str,
        keys: Keys,
        names: list[str],
        sides: list[int | None],
        labels: list[str],
        /,
    ) -> None: ...
    def lend_table(self, source: str, path: bytes, /) -> None: ...

class TableMeaning:
    matrix: bool
    source: int
    target: int
    weight: int | None
    direction: int | None
    notes: list[str]

class Call:
    def __init__(self, command: str, /) -> None: ...
    def names(self) -> list[str]: ...
    def find(self, name: str, /) -> Option | None: ...
    def assign(self, name: str, value: _Value, /) -> None: ...
    def run(
        self, loan: Loan, /
    ) -> tuple[str, bytes, _Columns, dict[str, _Columns], str | None]: ...

def similar_names(unknown: str, known: list[str], /) -> list[str]: ...
def interpret_table(
    column_names: list[str],
    row_names: list[str],
    rows: list[list[str]],
    complete: bool,
    options: Mapping[str, _Value],
    /,
) -> TableMeaning: ...
def choose_weight(names: list[str], options: Mapping[str, _Value], /) -> int | None: ...
def declares_arc(cell: str, /) -> bool | None: ...
