#!/usr/bin/env python3
"""Times Spinodal and its peers side by side, one run at a time, and appends to a results file.

Graphs are undirected edge lists with integer names and an optional weight. igraph scores every
partition that a method hands back. Seconds are those of solving, with the graph already built.
"""

import argparse
import json
import random
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import networkit
import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse

import igraph

PROGRAM = Path(__file__).resolve().parents[2] / "build" / "spinodal"


class Graph:
    """One graph, in the form that each method takes."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self.path = path
        self.scratch = scratch
        table = pd.read_csv(path, sep=r"\s+", header=None, comment="#")
        self.names, ends = np.unique(table[[0, 1]].to_numpy(), return_inverse=True)
        self.ends = ends.reshape(-1, 2)
        self.weights = table[2].to_numpy(float) if 2 in table else None

    @cached_property
    def igraph(self) -> igraph.Graph:
        return igraph.Graph(n=len(self.names), edges=self.ends)

    @cached_property
    def matrix(self) -> scipy.sparse.csr_array:
        weights = np.ones(len(self.ends)) if self.weights is None else self.weights
        half = scipy.sparse.csr_array(
            (weights, self.ends.T), shape=(len(self.names),) * 2
        )
        return half + half.T

    @cached_property
    def networkit(self) -> networkit.Graph:
        graph = networkit.Graph(len(self.names), weighted=self.weights is not None)
        ends = tuple(self.ends.T.astype(np.uint64, order="C"))
        graph.addEdges(ends if self.weights is None else (self.weights, ends))
        return graph

    @cached_property
    def matrix_market(self) -> Path:
        scipy.io.mmwrite(self.scratch / "graph.mtx", self.matrix, symmetry="general")
        return self.scratch / "graph.mtx"

    def modularity(self, membership: object) -> float:
        labels = np.unique(np.asarray(membership), return_inverse=True)[1]
        return float(self.igraph.modularity(labels.tolist(), weights=self.weights))


@dataclass
class Run:
    seconds: float
    modularity: float
    trace: list[tuple[float, float]] = field(default_factory=list)


def timed(graph: Graph, solve: Callable[[], object]) -> Run:
    start = time.perf_counter()
    membership = solve()
    return Run(time.perf_counter() - start, graph.modularity(membership))


def run_spinodal(graph: Graph, options: list[str], seed: int, threads: int) -> Run:
    table, summary_file, trace_file = (
        graph.scratch / n for n in ("p.tsv", "s.json", "t.tsv")
    )
    command = [
        PROGRAM,
        "detect",
        graph.path,
        "--quiet",
        f"--seed={seed}",
        f"--threads={threads}",
    ]
    command += ["-o", table, "--summary", summary_file, "--trace", trace_file, *options]
    subprocess.run([str(word) for word in command], check=True)
    summary = json.loads(summary_file.read_text())
    communities = pd.read_csv(table, sep="\t", index_col="node")["community"]
    modularity = graph.modularity(communities.loc[graph.names])
    trace = pd.read_csv(trace_file, sep="\t")
    scores = trace["energy"] * modularity / summary["energy"]
    return Run(
        summary["seconds"]["solve"], modularity, list(zip(trace["seconds"], scores))
    )


def run_igraph(graph: Graph, name: str, seed: int) -> Run:
    random.seed(seed)
    links, weights = graph.igraph, graph.weights
    if name == "spinglass":
        return timed(graph, lambda: links.community_spinglass(weights).membership)
    rounds = {"leiden": -1, "leiden2": 2}[name]
    return timed(
        graph,
        lambda: (
            links.community_leiden(
                "modularity", weights, n_iterations=rounds
            ).membership
        ),
    )


def run_plm(graph: Graph, seed: int, threads: int) -> Run:
    networkit.setNumberOfThreads(threads)
    networkit.setSeed(seed, True)
    plm = networkit.community.PLM(graph.networkit)
    start = time.perf_counter()
    plm.run()
    return Run(
        time.perf_counter() - start, graph.modularity(plm.getPartition().getVector())
    )


def run_vieclus(graph: Graph, seconds: float, seed: int) -> Run:
    # Importing it crashes on some processors, which must not stop the other peers.
    import vieclus

    rows = graph.matrix
    arrays = [[1] * rows.shape[0], rows.indptr.tolist()]
    arrays += [rows.data.astype(int).tolist(), rows.indices.tolist()]
    return timed(
        graph, lambda: vieclus.cluster(*arrays, seed=seed, time_limit=seconds)[1]
    )


def run_gve(graph: Graph, program: str, threads: int) -> Run:
    """GVE-Louvain prints its own time and modularity, and its thread count is built in."""
    command = [program.format(threads=threads), str(graph.matrix_market), "1", "1"]
    log = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    found = re.search(r"-> \{([\d.]+)ms.* ([\d.]+) modularity", log)
    if found is None:
        raise RuntimeError(f"{command[0]} printed no result")
    return Run(float(found[1]) / 1000, float(found[2]))


def run(method: str, graph: Graph, seed: int, threads: int) -> Run:
    name, *words = method.split()
    if name == "spinodal":
        return run_spinodal(graph, words, seed, threads)
    if name == "plm":
        return run_plm(graph, seed, threads)
    if name == "vieclus":
        return run_vieclus(graph, float(words[0]), seed)
    if name == "gve":
        return run_gve(graph, words[0], threads)
    return run_igraph(graph, name, seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="JSON lines, one for each run")
    parser.add_argument("graphs", type=Path, nargs="+")
    parser.add_argument(
        "-m",
        "--method",
        action="append",
        required=True,
        help="'spinodal [OPTION...]', leiden (converged), leiden2, spinglass, plm, "
        "'vieclus SECONDS', or 'gve PROGRAM' where {threads} stands for the thread count",
    )
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    parser.add_argument("--threads", type=int, nargs="+", default=[1])
    arguments = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        arguments.results.open("a") as results,
    ):
        for path in arguments.graphs:
            graph = Graph(path, Path(scratch))
            for seed in arguments.seeds:
                for threads in arguments.threads:
                    for method in arguments.method:
                        label = "gve" if method.startswith("gve ") else method
                        key = {"graph": path.name.split(".")[0], "method": label}
                        row = vars(run(method, graph, seed, threads))
                        row |= {"seed": seed, "threads": threads}
                        print(json.dumps(key | row), file=results, flush=True)


if __name__ == "__main__":
    main()
