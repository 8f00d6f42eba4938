"""Usage: run_examples.py PROGRAM PAGE [MODULE_FOLDER]

Runs the sh blocks of a page as written, in order, in a scratch copy of the checkout's samples.
Given the Python module's folder, it runs the python blocks too, as one script. A block that needs
the reader's own data, further packages or many minutes follows a line `<!-- not run: why -->`.

A text block right after an example is all that it prints, on both streams. In it `...` stands for
anything, whole lines included. Blank lines and the width of blanks do not count.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(
    r"(?P<skipped><!-- not run: [^\n]+ -->\s*)?^```(?P<language>\w*)\n(?P<code>.*?)^```$"
    r"(?:\s*^```text\n(?P<expected>.*?)^```$)?",
    re.MULTILINE | re.DOTALL,
)
END_OF_BLOCK = "-- end of block --"


class Example(NamedTuple):
    line: int
    code: str
    expected: str | None


def examples_in(text, languages):
    return [
        Example(
            text.count("\n", 0, block.start()) + 1, block["code"], block["expected"]
        )
        for block in BLOCK.finditer(text)
        if block["language"] in languages and not block["skipped"]
    ]


def squeezed(text):
    return "\n".join(
        " ".join(line.split()) for line in text.splitlines() if line.strip()
    )


def matches(expected, output):
    """
    >>> matches("node  group\\n...\\nQ = 0.41... in ... s", "node\\tgroup\\nQ = 0.4198 in 2 s\\n")
    True
    >>> matches("Q = 0.41", "Q = 0.419"), matches("a\\n...\\nb", "b\\na")
    (False, False)
    >>> matches("...\\nn 1\\n...", "n 12"), matches("...\\nn 1\\n...", "n 1")
    (False, True)
    """
    lines = [
        r"(?:.*?\n)??"
        if line == "..."
        else ".*?".join(map(re.escape, line.split("..."))) + "\n"
        for line in squeezed(expected).splitlines()
    ]
    printed = "".join(f"{line}\n" for line in squeezed(output).splitlines())
    return re.fullmatch("".join(lines), printed, re.DOTALL) is not None


def run(command, place, folder, environment):
    finished = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if finished.returncode != 0:
        sys.exit(f"{finished.stdout[-4000:]}{place}: exit status {finished.returncode}")
    return finished.stdout


def main(program, page, module_folder=None):
    text = Path(page).read_text(encoding="utf-8")
    shell = examples_in(text, ("sh", "bash"))
    python = examples_in(text, ("python",)) if module_folder else []
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("data", "tools/plans"):
            shutil.copytree(ROOT / folder, Path(scratch, folder))
        build = Path(scratch, "build")
        build.mkdir()
        (build / "spinodal").symlink_to(Path(program).resolve())
        environment = os.environ | {"PATH": f"{build}{os.pathsep}{os.environ['PATH']}"}
        outputs = [
            run(
                ["bash", "-euc", each.code], f"{page}:{each.line}", scratch, environment
            )
            for each in shell
        ]
        if python:
            environment["PYTHONPATH"] = str(Path(module_folder).resolve())
            script = f"print({END_OF_BLOCK!r})\n".join(each.code for each in python)
            printed = run([sys.executable, "-uc", script], page, scratch, environment)
            outputs += printed.split(END_OF_BLOCK)
    wrong = [
        f"{page}:{example.line}: expected\n{example.expected}but it printed\n{output}"
        for example, output in zip(shell + python, outputs, strict=True)
        if example.expected is not None and not matches(example.expected, output)
    ]
    sys.exit("\n".join(wrong) or 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
