#!/usr/bin/env python3
"""Measures `bound` and igraph's exact method on one thread, and prints the table.

`ours` runs `bound` on each graph, and fails if a bound lies below a record in a reference table.
`igraph` times community_optimal_modularity, up to a cap. Seconds are the user time of the process.
"""

import argparse
import csv
import json
import multiprocessing
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import igraph as ig

PROGRAM = Path(__file__).resolve().parents[2] / "build" / "spinodal"
ROUNDING_OF_RECORDS = 1e-6
MOST_BYTES = 6 << 30


def seconds_of_children() -> float:
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime


def read_records(tables: list[Path]) -> dict[str, float]:
    records = {}
    for table in tables:
        for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t"):
            if record := row.get("record") or row.get("best_known"):
                records[row["graph"]] = float(record)
    return records


def ours(arguments: argparse.Namespace) -> None:
    """Values are modularities, or -H under a null model that gives none."""
    records = read_records(arguments.reference)
    print(
        "| graph | nodes | record | found | bound | gap | trivial bound | proved | seconds |"
    )
    for graph in arguments.graphs:
        name = graph.name.split(".")[0]
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "summary.json")
            command = [
                str(arguments.program),
                "bound",
                str(graph),
                "--quiet",
                "--threads=1",
            ]
            command += [f"--summary={path}", *arguments.options.split()]
            before = seconds_of_children()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            seconds = seconds_of_children() - before
            summary = json.loads(path.read_text())
        unit, digits = (
            (1, 0) if summary["upper_bound"] is None else (summary["total_weight"], 6)
        )
        found, bound, trivial = (
            -summary[key] / unit
            for key in ("energy", "energy_bound", "trivial_energy_bound")
        )
        record = f"{records[name]:.{digits}f}" if name in records else ""
        values = " | ".join(
            f"{one:.{digits}f}" for one in (found, bound, bound - found, trivial)
        )
        print(
            f"| {name} | {summary['nodes']} | {record} | {values} "
            f"| {'yes' if summary['optimal'] else 'no'} | {seconds:.2f} |",
            flush=True,
        )
        if bound < records.get(name, found) - ROUNDING_OF_RECORDS:
            sys.exit(f"the bound of {name} is below its record")


def solve_with_igraph(graph: Path, cap: int) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (cap, cap))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    ig.Graph.Read_Ncol(str(graph), directed=False).community_optimal_modularity()


def igraph(arguments: argparse.Namespace) -> None:
    print("| graph | seconds |")
    for graph in arguments.graphs:
        child = multiprocessing.get_context("fork").Process(
            target=solve_with_igraph, args=(graph, arguments.cap)
        )
        before = seconds_of_children()
        child.start()
        child.join()
        prefix = "" if child.exitcode == 0 else "unfinished after "
        seconds = seconds_of_children() - before
        print(f"| {graph.name.split('.')[0]} | {prefix}{seconds:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("ours")
    command.add_argument("graphs", type=Path, nargs="+")
    command.add_argument("--reference", type=Path, action="append", default=[])
    command.add_argument("--options", default="", help="for `spinodal bound`")
    command.add_argument("--program", type=Path, default=PROGRAM)
    command.set_defaults(run=ours)
    command = commands.add_parser("igraph")
    command.add_argument("graphs", type=Path, nargs="+")
    command.add_argument(
        "--cap", type=int, default=60, help="in seconds of processor time"
    )
    command.set_defaults(run=igraph)
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
