from typing import Any, Literal

from numpy.typing import NDArray

version: str

class UsageError(ValueError): ...
class InputError(ValueError): ...
class OutputError(OSError): ...

def end_columns(header: list[str], /) -> tuple[int, int]: ...
def weight_rank(name: str, /) -> int: ...
def are_times(values: list[float], /) -> bool: ...

class Call:
    def __init__(self, command: str, /) -> None: ...
    def kind_of(
        self, name: str, /
    ) -> Literal["flag", "value", "repeated", "file", "table"]: ...
    def set(self, name: str, text: bytes, /) -> None: ...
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
        names: list[str] | None,
        sides: list[int | None],
        labels: list[str],
        /,
    ) -> None: ...
    def run(self) -> tuple[str, bytes, dict[str, Any], dict[str, dict[str, Any]]]: ...
