#!/usr/bin/env python3
"""Times reading an edge list and building its graph, by Spinodal, igraph and NetworKit.

The file has two names a line, a space between them, and no header. Each reader runs once.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path


def spinodal_seconds(program: str, path: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        summary = Path(folder) / "summary.json"
        command = [
            program,
            "detect",
            path,
            "--effort=fast",
            "--quiet",
            f"--summary={summary}",
        ]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return float(json.loads(summary.read_text())["seconds"]["read"])


def seconds_of(read: Callable[[], object]) -> float:
    start = time.perf_counter()
    graph = read()
    seconds = time.perf_counter() - start
    del graph  # Only now, since freeing it is no part of reading.
    return seconds


def igraph_seconds(path: str, text_names: bool) -> float:
    import igraph

    read = igraph.Graph.Read_Ncol if text_names else igraph.Graph.Read_Edgelist
    return seconds_of(partial(read, path, directed=False))


def networkit_seconds(path: str, text_names: bool) -> float:
    import networkit

    reader = networkit.graphio.EdgeListReader(" ", 0, continuous=not text_names)
    return seconds_of(partial(reader.read, path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edges")
    parser.add_argument(
        "--text-names", action="store_true", help="names are not integers from 0"
    )
    parser.add_argument("--program", default="build/spinodal")
    parser.add_argument("--readers", default="spinodal,igraph,networkit")
    options = parser.parse_args()
    readers = {
        "spinodal": partial(spinodal_seconds, options.program, options.edges),
        "igraph": partial(igraph_seconds, options.edges, options.text_names),
        "networkit": partial(networkit_seconds, options.edges, options.text_names),
    }
    for name in options.readers.split(","):
        print(f"{name}\t{readers[name]():.3f}", flush=True)


if __name__ == "__main__":
    main()
