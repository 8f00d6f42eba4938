"""Options as Python spells them. The build loads this file alone, so it imports no sibling."""

import keyword
import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._core import Option

# An option in a message, and the word after it.
_MENTION = re.compile(r"(?<![^\s(])--([a-z][a-z-]*[a-z])( [^\s;]*[^\s;,.:)])?")
_POSITIONAL = re.compile(
    r"(?:(?<=needs )|(?<=without )|(?<=also )|^)[A-Z]{4,}\b(?!:|\.\w)"
)


def keyword_of(name: str) -> str:
    word = name.replace("-", "_")
    return f"{word}_" if keyword.iskeyword(word) else word


def by_keyword(options: Iterable["Option"]) -> dict[str, "Option"]:
    """Under their names, aliases and negations."""
    return {
        keyword_of(name): option
        for option in options
        for name in (option.name, option.negation, *option.aliases)
        if name
    }


def in_keywords(message: str, options: Mapping[str, "Option"]) -> str:
    """Respells the options that a message mentions: `--no-header` is `header=False`."""

    def respelled(match: re.Match[str]) -> str:
        name, after = match[1], match[2] or ""
        option = options.get(keyword_of(name))
        if option is None:
            return match[0]
        word, value, kind = keyword_of(option.name), after.strip(), option.type.name
        if kind == "flag":
            return f"{word}={name != option.negation}{after}"
        if kind == "list" and "," in value:
            items = re.sub(r"\[.*\]", "", value).split(",")
            # In Python, naming only the ends does not turn the weights off.
            only_ends = (
                option.name == "columns" and len(items) == 2 and "[" not in value
            )
            return f"{word}={items}" + (", weight=None" if only_ends else "")
        if kind in ("integer", "real") and value[:1].isdigit():
            return f"{word}={value}"
        if value in option.words or (kind == "text" and _is_advised(match)):
            return f"{word}={value.strip(chr(39))!r}"
        return f"{word}={after}"

    def lowered(match: re.Match[str]) -> str:
        option = options.get(match[0].lower())
        return f"{option.name}=" if option and option.is_positional else match[0]

    return _POSITIONAL.sub(lowered, _MENTION.sub(respelled, message))


def _is_advised(match: re.Match[str]) -> bool:
    """Whether the word after an option is its value, and not the rest of a sentence."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    return bool(
        match[2]
        and re.search(r"\b(pass|with|try|or) $", before)
        and re.match(r"$|[,;.)\n]| (or|if|to) ", after)
    )
