"""Gives the columns of a result the types that the caller knows them by."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from ._core import Type
from ._keywords import options_around
from ._nodes import Nodes
from ._values import whole

Table = dict[str, Any]

# The library holds these as text wherever they may be the user's own labels.
_LABEL_COLUMNS = ("community", "runner_up", "other", "from", "to", "source", "target")


def restore_table(table: Table, nodes: Nodes, labels: Mapping[str, Any]) -> Table:
    ends = ("from", "to") if "co_assignment" in table else ()
    for name, column in table.items():
        if name == "node" or name in ends:
            table[name] = nodes.restore(column)
        elif not _is_text(column):
            continue
        elif name in _LABEL_COLUMNS:
            table[name] = restore_labels(column, labels)
        elif name == "layer":
            table[name] = restore_labels(column, nodes.layers or {})
        elif "graph" in table and "method" in table:
            table[name] = _setting_column(name, column)
    return table


def _is_text(column: Any) -> bool:
    return isinstance(column, list) and bool(column) and isinstance(column[0], str)


def _is_integer_text(text: str) -> bool:
    return text.removeprefix("-").isdecimal() and str(int(text[:18])) == text


def restore_labels(texts: list[str], own: Mapping[str, Any]) -> Any:
    """The caller's own values. Others, from a file or new, are integers if all can be."""
    distinct = set(texts) - {""}
    meant: dict[str, Any] = {text: whole(own.get(text, text)) for text in distinct}
    is_text = any(isinstance(own.get(text), str) for text in distinct)
    if not is_text and all(map(_is_integer_text, distinct)):
        meant = {text: int(text) for text in distinct}
    return _compact(list(map(meant.get, texts)))


def _compact(values: list[Any]) -> Any:
    return np.array(values) if set(map(type, values)) == {int} else values


def _setting_column(name: str, texts: list[str]) -> Any:
    """The tables of bench have a column for each option in the plan."""
    option = options_around("generate").get(name)
    if option is None or option.type not in (Type.flag, Type.integer, Type.real):
        return texts

    def value(text: str) -> Any:
        if text in option.words or not text:
            return text or None
        return json.loads(text) if option.type == Type.flag else float(text)

    values = list(map(value, texts))
    if option.type == Type.real and set(option.words).isdisjoint(texts):
        return np.array(values, dtype=np.float64)
    return _compact(list(map(whole, values))) if option.type == Type.integer else values
