"""Usage: write_commands.py PACKAGE_FOLDER

Writes _commands.py beside the built _core: a typed and documented function for each command, from
the declaration of its options. The build runs it, perhaps without NumPy, so it loads the two
modules that it needs apart from their package.
"""

import importlib
import json
import re
import sys
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

PACKAGE = Path(sys.argv[1])
sys.path.insert(0, str(PACKAGE))
core = importlib.import_module("_core")
spelling = importlib.import_module("_spelling")

HEAD = '''"""A function for each command. The build writes this file from the commands' options."""

# mypy: disable-error-code="empty-body"
from collections.abc import Hashable, Mapping, Sequence
from datetime import timedelta
from typing import Any, Literal

from ._fields import *
from ._result import Result
from ._run import command
from ._values import ANY_WEIGHT, GraphLike, PartitionLike, PathLike
'''


class Parameter(NamedTuple):
    name: str
    annotation: str
    meaning: str
    default: str | None = "None"

    def declaration(self) -> str:
        if self.default is None:
            return f"{self.name}: {self.annotation}"
        return f"{self.name}: {self.annotation} | None = {self.default}"

    def paragraph(self) -> str:
        indent = " " * 4
        text = textwrap.fill(
            self.meaning, 84, initial_indent=indent, subsequent_indent=indent
        )
        return f"{self.name} : {self.annotation}\n{text}"


# Where Python takes more than the command line does, or uses an option otherwise.
OWN_TYPES = {
    "graph": "GraphLike",
    "nodes": "PathLike",
    "plan": "PathLike | Mapping[str, Any]",
    "node": "Any",
    "columns": "Sequence[Hashable]",
    "layers": "str | bool",
    "slices": "str | bool",
    "window": "str | float | timedelta",
}
OWN_MEANINGS = {
    "graph": "A path, a networkx or igraph graph, a SciPy or NumPy matrix, a data frame or list "
    "of edges, or the result of generate. A list or dict of graphs is a graph with layers.",
    "plan": "A TOML file of graphs, methods and seeds, or a dict with the same keys.",
    "node": "A node to start from, or a list of them.",
    "weight": "The column or edge attribute of the weights. None ignores them.",
    "quiet": "No warnings, and no progress bar.",
}
PROGRESS = Parameter(
    "progress",
    "bool",
    "Whether a long call shows a bar. By default it does in a terminal or a notebook.",
)


def annotation_of(option: Any) -> str:
    kind = option.type.name
    words = f"Literal[{', '.join(map(json.dumps, option.words))}]"
    if kind in ("integer", "real"):
        number = "int" if kind == "integer" else "float"
        return f"{number} | {words}" if option.words else number
    if option.name in OWN_TYPES:
        return OWN_TYPES[option.name]
    if option.is_input:
        return "PartitionLike"
    if option.is_table:
        return "PathLike | bool"
    if option.placeholder in ("FILE", "DIR"):
        return "PathLike"
    if kind == "list" or option.repeats:
        return "Sequence[str]"
    return {"flag": "bool", "word": words, "text": "str"}[kind]


def meaning_of(option: Any, options: dict[str, Any]) -> str:
    if option.name in OWN_MEANINGS:
        return OWN_MEANINGS[option.name]
    sentence = option.help.replace(
        "In place of standard output", "Write the main table"
    )
    if len(option.placeholder) == 1:
        name = spelling.keyword_of(option.name)
        sentence = re.sub(rf"\b{option.placeholder}\b", f"`{name}`", sentence)
    sentences = [sentence]
    # The number of threads is that of the machine.
    if not option.is_required and option.name != "threads":
        default = json.loads(option.json)
        if default is not None and default is not False:
            sentences.append(f"Default: {default!r}")
    if option.condition:
        sentences.append(f"Applies only {option.condition}")
    if option.is_table:
        sentences.append("True asks for it in `tables`, without a file")
    return str(spelling.in_keywords(". ".join(sentences) + ".", options))


def parameters_of(options: list[Any]) -> tuple[list[Parameter], list[Parameter]]:
    """Those that may be given by position, and the rest."""
    by_keyword = spelling.by_keyword(options)
    leading, keywords = [], []
    for option in options:
        name = spelling.keyword_of(option.name)
        parameter = Parameter(
            name, annotation_of(option), meaning_of(option, by_keyword)
        )
        if option.is_positional and option.repeats:
            leading.append(parameter._replace(name=f"*{name}s", default=None))
        elif option.is_required:
            leading.append(parameter._replace(default=None))
        elif option.is_positional:
            leading.append(parameter)
        elif name == "weight":
            keywords.append(parameter._replace(default="ANY_WEIGHT"))
        else:
            keywords.append(parameter)
        keywords += [
            parameter._replace(
                name=spelling.keyword_of(alias), meaning=f"The same as `{name}`."
            )
            for alias in option.aliases
            if len(alias) > 1
        ]
    return leading, [*keywords, PROGRESS]


def function_for(name: str) -> str:
    call = core.Call(name)
    leading, keywords = parameters_of(call.options())
    result = f"{name.title()}Result"
    if f"class {result}(" not in (PACKAGE / "_fields.py").read_text(encoding="utf-8"):
        result = "Result"
    star = [] if any(each.name.startswith("*") for each in leading) else ["*"]
    declarations = [
        *map(Parameter.declaration, leading),
        *star,
        *map(Parameter.declaration, keywords),
    ]
    paragraphs = "\n".join(map(Parameter.paragraph, leading + keywords))
    docstring = (
        f"{call.purpose}.\n\nNone leaves an option at its default.\n\n"
        f"Parameters\n----------\n{paragraphs}\n\nReturns\n-------\n{result}\n"
    )
    inside = "".join(f"{each},\n" for each in declarations)
    body = '"""' + docstring.replace("\\", "\\\\") + '"""\n'
    return (
        f"@command\ndef {name}(\n{textwrap.indent(inside, '    ')}) -> {result}:\n"
        + textwrap.indent(body, "    ")
    )


(PACKAGE / "_commands.py").write_text(
    "\n\n".join(
        [
            f"{HEAD}\n__all__ = {json.dumps(core.commands)}\n",
            *map(function_for, core.commands),
        ]
    ),
    encoding="utf-8",
)
