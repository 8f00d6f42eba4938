"""A command's options as Python's keywords."""

import keyword
import os
import re
from numbers import Integral, Real
from typing import Any

import numpy as np

from ._core import Call, Option, Type, similar_names
from ._values import is_many

# An option in a message, and the word after it.
_MENTION = re.compile(r"(?<![^ (])--([a-z][a-z-]*[a-z])( [^ ;]*[^ ;,.:)])?")


def keyword_of(name: str) -> str:
    word = name.replace("-", "_")
    return f"{word}_" if keyword.iskeyword(word) else word


def find_option(call: Call, command: str, name: str) -> Option:
    option = call.find(name)
    if option is not None:
        return option
    meant = map(keyword_of, similar_names(name.replace("_", "-"), call.names()))
    hint = " or ".join(meant)
    raise TypeError(
        f"{command} takes no option {name!r}"
        + (f"; did you mean {hint}?" if hint else "")
    )


def typed_value(option: Option, value: Any) -> Any:
    """The nearest value that the library takes. It is for the library to check it."""
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsencode(value)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return typed_value(option, value.item())
    if is_many(value):
        return [os.fsencode(str(item)) for item in value]
    if isinstance(value, Integral):
        number = int(value)
        if option.type == Type.text and not option.is_table:
            return str(number)
        return number if 0 <= number < 2**64 else float(number)
    if isinstance(value, Real) or hasattr(value, "__float__"):
        return float(value)
    raise TypeError(f"{keyword_of(option.name)} takes no {type(value).__name__}")


def in_keywords(call: Call, message: str) -> str:
    """Respells the options that a message mentions: `--no-header` is `header=False`."""

    def respelled(match: re.Match[str]) -> str:
        name, after = match[1], match[2] or ""
        option = call.find(name)
        if option is None:
            return match[0]
        word, value = keyword_of(option.name), after.strip()
        if option.type == Type.flag:
            return f"{word}={name != option.negation}{after}"
        if option.type == Type.list and "," in value:
            items = re.sub(r"\[.*\]", "", value).split(",")
            # In Python, naming only the ends does not turn the weights off.
            only_ends = (
                option.name == "columns" and len(items) == 2 and "[" not in value
            )
            return f"{word}={items}" + (", weight=None" if only_ends else "")
        if option.type in (Type.integer, Type.real) and value[:1].isdigit():
            return f"{word}={value}"
        if value in option.words or (option.type == Type.text and _is_advised(match)):
            return f"{word}={value.strip(chr(39))!r}"
        return f"{word}={after}"

    return _MENTION.sub(respelled, message)


def _is_advised(match: re.Match[str]) -> bool:
    """Whether the word after an option is its value, and not the rest of a sentence."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    return bool(
        match[2]
        and re.search(r"\b(pass|with|try|or) $", before)
        and re.match(r"$|[,;.)]| (or|if|to) ", after)
    )
