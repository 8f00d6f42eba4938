"""What an editor, help() and a type checker see."""

import inspect
import re
import subprocess
import sys
import typing
from pathlib import Path

import networkx as nx
import pytest
import spinodal

CLUB = nx.karate_club_graph()
PROGRAM = Path(spinodal.__file__).parents[2] / "spinodal"


def help_of(*words):
    return subprocess.check_output([PROGRAM, *words, "--help"], text=True)


COMMANDS = re.findall(r"^  ([a-z]+) ", help_of(), re.MULTILINE)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_of_the_program_is_a_typed_and_documented_keyword(command):
    function = getattr(spinodal, command)
    parameters = inspect.signature(function).parameters
    flags = re.findall(r"^  (?:-\w, )?--([a-z-]+)", help_of(command), re.MULTILINE)
    assert "threads" in flags
    assert {flag.replace("-", "_") for flag in flags} <= {
        name.rstrip("_") for name in parameters
    }
    assert set(typing.get_type_hints(function)) == {*parameters, "return"}
    for name, parameter in parameters.items():
        assert parameter.kind is not parameter.VAR_KEYWORD
        assert re.search(rf"^ *\*?{name} : ", function.__doc__, re.MULTILINE)
    assert not re.search(r"--[a-z]", function.__doc__)


def test_the_defaults_of_a_signature_are_those_of_a_call():
    bound = inspect.signature(spinodal.detect).bind(CLUB)
    bound.apply_defaults()
    explicit = spinodal.detect(*bound.args, **bound.kwargs)
    assert explicit.options == spinodal.detect(graph=CLUB).options


def has_type(value, hint):
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if typing.is_typeddict(hint):
        fields = typing.get_type_hints(hint)
        return all(has_type(value[name], part) for name, part in fields.items())
    if origin is typing.Literal:
        return value in parts
    if origin in (list, dict):
        items = value.values() if isinstance(value, dict) else value
        return isinstance(value, origin) and all(has_type(x, parts[-1]) for x in items)
    if origin:
        return any(has_type(value, part) for part in parts)
    return hint is typing.Any or isinstance(value, hint)


@pytest.mark.parametrize(
    "call",
    [
        lambda: spinodal.detect(CLUB, resolution="auto", truth_column="club"),
        lambda: spinodal.score(CLUB, [node % 2 for node in CLUB]),
        lambda: spinodal.compare(CLUB, methods=["anneal"], runs=1),
        lambda: spinodal.bound(CLUB),
        lambda: spinodal.sample([CLUB, CLUB], effort="fast"),
        lambda: spinodal.bench({"graphs": [{"generate": "ring"}], "methods": ["auto"]}),
        lambda: spinodal.cheeger(CLUB),
        lambda: spinodal.local(CLUB, 0),
        lambda: spinodal.sample(CLUB, effort="fast"),
        lambda: spinodal.scan(CLUB, effort="fast"),
        lambda: spinodal.hierarchy(CLUB, effort="fast"),
        lambda: spinodal.significance(CLUB, effort="fast"),
        lambda: spinodal.generate("ring"),
    ],
)
def test_fields_have_their_declared_types(call):
    result = call()
    hints = typing.get_type_hints(type(result))
    own = set(inspect.get_annotations(type(result))) & set(result.summary)
    assert own or result.command == "detect"
    for name in hints.keys() & result.summary.keys():
        assert has_type(getattr(result, name), hints[name]), name


def test_mypy_rejects_the_wrong_lines_and_no_other(tmp_path):
    lines = [
        "import spinodal",
        "found = spinodal.detect('g.csv', resolution='auto', time_limit=1.5)",
        "share: float = found.modularity + found.agreement['nmi']",
        "p: float = spinodal.significance('g.csv', found, rewirings=9).p_value",
        "spinodal.score('g.csv', found, {'a': 1}, per_community=True).to_frame()",
        "spinodal.detect('g.csv', resoluton=2)  # wrong",
        "spinodal.detect('g.csv', effort='hard')  # wrong",
        "spinodal.scan('g.csv', to='4')  # wrong",
        "found.modularty  # wrong",
        "found.p_value  # wrong",
        "name: str = found.work  # wrong",
        "spinodal.scanpy.detect(None, key_aded='x')  # wrong",
    ]
    (tmp_path / "user.py").write_text("\n".join(lines))
    # Reading the types of these would take most of the time.
    (tmp_path / "mypy.ini").write_text(
        "[mypy]\nstrict = True\n"
        "[mypy-anndata.*,narwhals.*,natsort.*,numpy.*]\n"
        "follow_imports = skip\nfollow_imports_for_stubs = True\n"
    )
    report = subprocess.run(
        [sys.executable, "-m", "mypy", "user.py"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    blamed = re.findall(r"^user.py:(\d+): error", report.stdout, re.MULTILINE)
    wrong = [at for at, line in enumerate(lines, 1) if line.endswith("wrong")]
    assert list(map(int, blamed)) == wrong, report.stdout + report.stderr


def test_messages_speak_of_keywords():
    with pytest.raises(spinodal.UsageError, match=r"only without partition="):
        spinodal.sample(CLUB, [node % 2 for node in CLUB], spins=3)
    with pytest.raises(spinodal.UsageError, match="needs partition="):
        spinodal.score(CLUB)
    with pytest.raises(TypeError, match="did you mean time_limit"):
        spinodal.detect(CLUB, timelimit=None)
    with pytest.raises(TypeError, match="only graph by position"):
        spinodal.detect(CLUB, 2)
    useless = spinodal.detect(CLUB, resolution=99, quiet=True)
    for text in (useless.text, repr(useless), *useless.warnings):
        assert "resolution=1" in text
        assert "--" not in text
