#!/usr/bin/env python3
"""Measures the search on frustrated systems, on one thread, and prints the table.

`library` solves clique-partitioning instances, beside the values in a reference table.
`correlations` solves generated correlation matrices, beside bctpy's signed Louvain.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import bct
import numpy as np
import numpy.typing as npt
import pandas as pd

PROGRAM = Path(__file__).resolve().parents[2] / "build" / "spinodal"


def detect(graph: Path, seed: int, options: list[str]) -> pd.DataFrame:
    """The trace, whose last row is the result and has the seconds of the whole solve."""
    with tempfile.TemporaryDirectory() as scratch:
        trace, summary = Path(scratch, "trace.tsv"), Path(scratch, "summary.json")
        command = [str(PROGRAM), "detect", str(graph), "--quiet", "--threads=1"]
        command += [f"--seed={seed}", f"--trace={trace}", f"--summary={summary}"]
        subprocess.run(command + options, check=True, stdout=subprocess.DEVNULL)
        rows = pd.read_csv(trace, sep="\t")[["seconds", "energy"]]
        result = json.loads(summary.read_text())
    rows.loc[len(rows)] = [result["seconds"]["solve"], result["energy"]]
    return rows


def library(arguments: argparse.Namespace) -> None:
    best_known = pd.read_csv(arguments.reference, sep="\t", index_col=0)["best_known"]
    options = ["--null=constant", "--resolution=0", *arguments.options.split()]
    print("| instance | best known | median | reached it | seconds |")
    for graph in arguments.graphs:
        name = graph.name.split(".")[0]
        ends = [detect(graph, seed, options).iloc[-1] for seed in arguments.seeds]
        values = [-end["energy"] for end in ends]
        print(
            f"| {name} | {best_known[name]} | {statistics.median(values):.0f} "
            f"| {sum(value >= best_known[name] for value in values)} "
            f"| {statistics.median(end['seconds'] for end in ends):.2f} |",
            flush=True,
        )


def correlation_matrix(nodes: int, loading: float) -> npt.NDArray[np.float64]:
    """Of 200 observations. Each variable follows one of eight factors, more or less."""
    rng = np.random.default_rng(nodes)
    factors = rng.normal(size=(8, 200))[rng.integers(8, size=nodes)]
    noise = rng.normal(size=(nodes, 200))
    matrix = np.corrcoef(noise + loading * rng.random((nodes, 1)) * factors).round(6)
    return np.asarray(np.triu(matrix, 1) + np.triu(matrix, 1).T)


def correlations(arguments: argparse.Namespace) -> None:
    print("| nodes | loading | bctpy Q | our Q | bctpy s | our s | reach s |")
    for nodes in arguments.nodes:
        for loading in arguments.loadings:
            matrix = correlation_matrix(nodes, loading)
            start = time.perf_counter()
            best = max(
                bct.community_louvain(matrix, B="negative_sym", seed=seed)[1]
                for seed in range(100)
            )
            seconds = time.perf_counter() - start
            with tempfile.TemporaryDirectory() as scratch:
                path = Path(scratch, "matrix.csv")
                pd.DataFrame(matrix).add_prefix("v").rename(index="v{}".format).to_csv(
                    path
                )
                traces = [detect(path, seed, []) for seed in arguments.seeds]
            for trace in traces:
                trace["q"] = -2 * trace["energy"] / np.abs(matrix).sum()
            ours = pd.DataFrame(trace.iloc[-1] for trace in traces).median()
            reach = statistics.median(
                min(trace["seconds"][trace["q"] > best - 1e-9], default=np.inf)
                for trace in traces
            )
            print(
                f"| {nodes} | {loading} | {best:.6f} | {ours['q']:.6f} "
                f"| {seconds:.1f} | {ours['seconds']:.3f} | {reach:.4f} |",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("library")
    command.add_argument("reference", type=Path, help="with a column best_known")
    command.add_argument("graphs", type=Path, nargs="+")
    command.add_argument("--options", default="", help="more options of detect")
    command.set_defaults(measure=library)
    command = commands.add_parser("correlations")
    command.add_argument("--nodes", type=int, nargs="+", default=[100, 500, 2000])
    command.add_argument("--loadings", type=float, nargs="+", default=[0, 0.6])
    command.set_defaults(measure=correlations)
    arguments = parser.parse_args()
    arguments.measure(arguments)


if __name__ == "__main__":
    main()
