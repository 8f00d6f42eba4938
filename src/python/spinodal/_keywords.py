"""A command's options as Python's keywords."""

import functools
import inspect
import math
import os
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from numbers import Integral, Real
from typing import Any, ParamSpec, TypeVar

import numpy as np

from ._core import Call, Option, Type, commands, similar_names
from ._spelling import by_keyword, in_keywords, keyword_of
from ._values import is_many

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")


@functools.cache
def options_of(command: str) -> Mapping[str, Option]:
    return by_keyword(Call(command).options())


@functools.cache
def options_around(command: str) -> Mapping[str, Option]:
    """Its own before those of the other commands, which advice and plans also name."""
    options: dict[str, Option] = {}
    for each in (*reversed(commands), command):
        options |= options_of(each)
    return options


def respelled(command: str, message: str) -> str:
    return in_keywords(message, options_around(command))


def unknown_keyword(function: str, name: str, known: Iterable[str]) -> TypeError:
    hint = " or ".join(similar_names(name, [word for word in known if len(word) > 1]))
    return TypeError(
        f"{function} takes no option {name!r}"
        + (f"; did you mean {hint}?" if hint else "")
    )


def suggesting(
    function: Callable[Arguments, Returned],
) -> Callable[Arguments, Returned]:
    """Answers a misspelt keyword with a suggestion, which Python itself does only from 3.13."""
    known = inspect.signature(function).parameters

    @functools.wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        for name in keywords:
            if name not in known:
                raise unknown_keyword(function.__name__, name, known)
        return function(*arguments, **keywords)

    return checked


def typed_value(option: Option, value: Any) -> Any:
    """The nearest value that the library takes. It is for the library to check it."""
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsencode(value)
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return typed_value(option, value.item())
    if isinstance(value, timedelta):
        return typed_value(option, value.total_seconds())
    if is_many(value):
        return [os.fsencode(str(item)) for item in value]
    if not isinstance(value, Real) and not hasattr(value, "__float__"):
        raise TypeError(f"{keyword_of(option.name)}= takes no {type(value).__name__}")
    if option.type == Type.text and option.placeholder not in ("FILE", "DIR"):
        return str(value)
    if isinstance(value, Integral) and 0 <= int(value) < 2**64:
        return int(value)
    return "inf" if value == math.inf and "inf" in option.words else float(value)
