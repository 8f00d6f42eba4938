from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, TypeAlias

_Buffer: TypeAlias = Any
_Value: TypeAlias = bool | int | float | str | bytes | Sequence[str | bytes]
_Attributes: TypeAlias = Callable[[], list[tuple[str, bool, list[str | None]]]]
_Columns: TypeAlias = dict[str, Any]

version: str
commands: list[str]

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
    placeholder: str
    help: str
    condition: str
    json: str
    type: Type
    words: list[str]
    aliases: list[str]
    negation: str
    repeats: bool
    is_positional: bool
    is_required: bool
    is_input: bool
    is_table: bool

class Keys(Enum):
    names = ...
    none = ...
    row_numbers = ...

class Loan:
    draw_cloud: Callable[[int], Loan] | None
    def lend_edges(
        self,
        count: int,
        names: list[str],
        sources: _Buffer,
        targets: _Buffer,
        weights: _Buffer,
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
    def lend_layers(
        self,
        names: list[str],
        of_edges: _Buffer,
        copy_nodes: _Buffer,
        copy_layers: _Buffer,
        in_order: bool,
        /,
    ) -> None: ...
    def read_graph(self, path: bytes, options: Mapping[str, _Value], /) -> Found: ...
    def lend_matrix(
        self,
        columns: int,
        names: list[str],
        offsets: _Buffer,
        targets: _Buffer,
        weights: _Buffer,
        /,
    ) -> None: ...
    def lend_labels(
        self,
        source: str,
        keys: Keys,
        names: list[str],
        sides: list[int | None],
        labels: list[str],
        layers: list[str],
        /,
    ) -> None: ...
    def lend_table(self, source: str, path: bytes, /) -> None: ...

class TableMeaning:
    matrix: bool
    source: int
    target: int
    weight: int | None
    direction: int | None
    layer: int | None
    notes: list[str]

class Found:
    def summary(self) -> str: ...
    def field(self, key: str, /) -> str | None: ...
    def text(self) -> bytes: ...
    def table(self) -> _Columns: ...
    def tables(self) -> dict[str, _Columns]: ...
    def doubts(self) -> list[str]: ...
    def picture(self) -> str | None: ...
    def graph_size(self) -> int: ...
    def release_graph(self) -> None: ...

class Call:
    purpose: str
    def __init__(self, command: str, /) -> None: ...
    def options(self) -> list[Option]: ...
    def assign(self, name: str, value: _Value, /) -> None: ...
    def run(
        self, loan: Loan, watch: Callable[[float, float | None], None], /
    ) -> tuple[Found | None, BaseException | None]: ...

def read_adjacency(
    nodes: Iterable[Any], rows: Iterable[Any], directed: bool, parallel: bool, /
) -> tuple[bytes, bytes, list[dict[Any, Any]], list[Any]]: ...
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
