"""A plan that is a dict, written out so that the rules of plan files apply to it."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np


def write_plan(plan: Mapping[str, Any], path: Path) -> None:
    import tomli_w

    table = _plain(plan, "plan")
    # Included files are otherwise sought beside the plan's own.
    if included := table.get("include"):
        files = included if isinstance(included, list) else [included]
        table["include"] = list(map(os.path.abspath, files))
    path.write_text(tomli_w.dumps(table), encoding="utf-8")


def without_place(message: str, path: Path) -> str:
    """The file and its lines mean nothing to the caller."""
    return re.sub(re.escape(str(path)) + r"(:\d+)?", "plan", message)


def _plain(value: Any, key: str) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {
            name: _plain(item, name) for name, item in value.items() if item is not None
        }
    if isinstance(value, list | tuple | range | np.ndarray):
        return [_plain(item, key) for item in value]
    raise TypeError(
        f"a plan holds text, numbers, paths, lists and dicts, but {key!r} holds a "
        f"{type(value).__name__}; name a graph by its file"
    )
