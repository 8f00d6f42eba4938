"""Usage: run_examples.py PROGRAM PAGE [MODULE_FOLDER]

Runs the sh blocks of a page as written, in order, in a scratch copy of the checkout's samples.
Given the Python module's folder, it runs the python blocks too, as one script. A block that needs
the reader's own data, further packages or many minutes follows a line `<!-- not run: why -->`.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(
    r"(<!-- not run: [^\n]+ -->\s*)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL
)


def main(program, page, module_folder=None):
    blocks = [
        block[1:] for block in BLOCK.findall(Path(page).read_text()) if not block[0]
    ]
    shell = [code for language, code in blocks if language in ("sh", "bash")]
    python = [code for language, code in blocks if language == "python"]
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("data", "tools/plans"):
            shutil.copytree(ROOT / folder, Path(scratch, folder))
        build = Path(scratch, "build")
        build.mkdir()
        (build / "spinodal").symlink_to(Path(program).resolve())
        environment = os.environ | {"PATH": f"{build}{os.pathsep}{os.environ['PATH']}"}
        commands = [["bash", "-euxc", code] for code in shell]
        if python and module_folder:
            environment["PYTHONPATH"] = str(Path(module_folder).resolve())
            commands.append([sys.executable, "-c", "\n".join(python)])
        for command in commands:
            subprocess.run(
                command,
                cwd=scratch,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                check=True,
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
