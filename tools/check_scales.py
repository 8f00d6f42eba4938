#!/usr/bin/env python3
"""Measure `--resolution auto`, `hierarchy` and the advice of `scan`, as Markdown tables.

A graph is an edge list NAME.edges, with an optional third column of weights. `truth` needs
NAME.labels beside it. In its place, a quoted "KIND OPTION..." is made by `spinodal generate`. For
`levels`, a graph is "SIZExCOUNTxCOUNT... CHANCE...": groups within groups from the inside out, and
the link chance within each level and then across the graph. Cells are medians over the seeds, and
times are processor seconds on one thread, without reading.

It needs the Python packages igraph, infomap, graspologic-native, pandas and scikit-learn.
"""

import argparse
import io
import itertools
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import graspologic_native
import infomap
import numpy as np
import pandas as pd
from check_against_labels import Row, print_table
from sklearn.metrics import adjusted_mutual_info_score as ami

import igraph


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def child_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


@dataclass
class Case:
    """Every method gets the same graph, whose nodes are numbered from 0."""

    options: argparse.Namespace
    graph: igraph.Graph
    folder: Path
    seed: int = 1

    def __post_init__(self) -> None:
        self.weights = self.graph.es["weight"] if self.graph.is_weighted() else None
        self.graph.vs["name"] = [str(node) for node in range(self.graph.vcount())]
        self.path = self.folder / "graph.edges"
        self.graph.write_ncol(str(self.path), weights=self.weights and "weight")

    def run(self, command: str, *options: str) -> tuple[pd.DataFrame, Row]:
        file = self.folder / "summary.json"
        arguments = [self.options.program, command, str(self.path), *options]
        arguments += ["--seed", str(self.seed), "--threads", "1"]
        before, start = child_seconds(), time.perf_counter()
        text = subprocess.check_output([*arguments, "-q", "--summary", str(file)])
        busy = (child_seconds() - before) / (time.perf_counter() - start)
        summary = json.loads(file.read_text())
        summary["seconds"] = busy * summary["seconds"]["solve"]
        return pd.read_csv(io.BytesIO(text), sep="\t"), summary

    def leiden(self) -> list[int]:
        random.seed(self.seed)
        found = self.graph.community_leiden("modularity", self.weights, n_iterations=-1)
        return list(found.membership)

    def infomap(self, two_level: bool) -> tuple[list[list[int]], float]:
        """Its levels from the top down."""
        solver = infomap.Infomap(silent=True, seed=self.seed, two_level=two_level)
        solver.read_file(str(self.path))
        result, seconds = timed(solver.run)
        levels = [result.modules(level) for level in range(1, result.max_depth)]
        nodes = range(self.graph.vcount())
        return [[level[node] for node in nodes] for level in levels], seconds


def truth(case: Case) -> Row:
    labels = case.graph.vs["truth"]
    found, auto = case.run("detect", "--resolution", "auto")
    plain, default = case.run("detect")
    row = {"auto": ami(labels, found.community)}
    row["resolution 1"] = ami(labels, plain.community)
    if "leiden" in case.options.peers:
        row["Leiden"] = ami(labels, case.leiden())
    if "infomap" in case.options.peers:
        levels, seconds = case.infomap(two_level=True)
        row |= {"Infomap": ami(labels, levels[0]), "Infomap, s": seconds}
    return row | {
        "auto, s": auto["seconds"],
        "default runs": auto["seconds"] / default["seconds"],
        "chosen resolution": auto["resolution"],
    }


def speed(case: Case) -> Row:
    def seconds(*options: str) -> float:
        return float(case.run("detect", *options)[1]["seconds"])

    auto = seconds("--resolution", "auto")
    fast = seconds("--resolution", "auto", "--effort", "fast")
    row = {"auto, s": auto, "default runs": auto / seconds(), "fast auto, s": fast}
    if "infomap" in case.options.peers:
        theirs = case.infomap(two_level=True)[1]
        row |= {"Infomap, s": theirs, "fast auto over Infomap": fast / theirs}
    return row


def levels(case: Case) -> Row:
    """Each planted level is set against the closest level that a method found."""
    table, _ = case.run("hierarchy")
    ours = [table[column] for column in table.columns[1:]]
    row: Row = {}
    for name, found in ("ours", ours), ("Infomap", case.infomap(two_level=False)[0]):
        row[f"{name}, levels"] = len(found)
        for depth, planted in enumerate(case.graph["levels"], 1):
            row[f"{name}, AMI {depth}"] = max(ami(planted, each) for each in found)
    return row


def leaves(case: Case) -> Row:
    limit = case.options.max_size
    table, summary = case.run("hierarchy", "--max-size", str(limit), "--effort", "fast")
    weights = case.weights or itertools.repeat(1.0)
    pairs = zip(case.graph.get_edgelist(), weights, strict=False)
    edges = [(str(u), str(v), weight) for (u, v), weight in pairs]
    # It splits the communities that reach its limit, and we those that pass ours.
    entries, seconds = timed(
        lambda: graspologic_native.hierarchical_leiden(
            edges, max_cluster_size=limit + 1, seed=case.seed
        )
    )
    theirs = np.zeros(case.graph.vcount(), dtype=int)
    for entry in entries:
        if entry.is_final_cluster:
            theirs[int(entry.node)] = entry.cluster
    ours = table.iloc[:, -1].to_numpy()
    return {
        "Q, ours": case.graph.modularity(ours, case.weights),
        "Q, graspologic": case.graph.modularity(theirs, case.weights),
        "largest, ours": np.bincount(ours).max(),
        "largest, graspologic": np.bincount(theirs).max(),
        "ours, s": summary["seconds"],
        "graspologic, s": seconds,
        "times as fast": seconds / summary["seconds"],
    }


def advice(case: Case) -> Row:
    """How many seeds call the scale clear, and the lowest AMI between two of them."""
    file, runs = case.folder / "advised.tsv", []
    for seed in case.options.seeds:
        case.seed = seed
        summary = case.run("scan", "--write-advised", str(file))[1]
        runs.append((pd.read_csv(file, sep="\t").community, summary["scale"]["clear"]))
    pairs = [
        (ami(first, second), one or other)
        for (first, one), (second, other) in itertools.combinations(runs, 2)
    ]
    return {
        "clear": sum(clear for _, clear in runs),
        "lowest AMI": min(value for value, _ in pairs),
        "lowest if either is clear": min(
            (v for v, clear in pairs if clear), default=None
        ),
    }


def nested_graph(recipe: str) -> igraph.Graph:
    shape, *chances = recipe.split()
    sizes = np.cumprod([int(factor) for factor in shape.split("x")])
    nodes = np.arange(sizes[-1])
    chance = np.zeros((len(nodes), len(nodes)))
    for size, inside in reversed(list(zip(sizes, chances, strict=True))):
        chance[nodes[:, None] // size == nodes // size] = float(inside)
    generator = np.random.default_rng(1)
    linked = np.triu(generator.random(chance.shape) < chance, 1)
    number = generator.permutation(nodes)
    graph = igraph.Graph(len(nodes), number[np.argwhere(linked)].tolist())
    graph["levels"] = [np.argsort(number) // size for size in sizes[-2::-1]]
    return graph


def read_graph(path: Path) -> igraph.Graph:
    """With labels, only the largest component counts."""
    graph = igraph.Graph.Read_Ncol(str(path), directed=False)
    labels = path.with_suffix(".labels")
    if not labels.exists():
        return graph
    known = {row[0]: row[1] for row in map(str.split, labels.read_text().splitlines())}
    graph.vs["truth"] = [known[name] for name in graph.vs["name"]]
    # In the order of their names, as the program numbers them.
    order = sorted(graph.vs, key=lambda node: (len(node["name"]), node["name"]))
    graph = graph.permute_vertices([node.index for node in order])
    return graph.connected_components().giant()


def load(name: str, options: argparse.Namespace, folder: Path) -> igraph.Graph:
    if name.endswith(".edges"):
        return read_graph(Path(name))
    if options.table == "levels":
        return nested_graph(name)
    path = folder / "made.edges"
    command = [options.program, "generate", *name.split(), "-q", "-o", str(path)]
    subprocess.check_call([*command, "--write-truth", str(path.with_suffix(".labels"))])
    return read_graph(path)


def main() -> None:
    tables = {each.__name__: each for each in (truth, speed, levels, leaves, advice)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("graphs", nargs="+")
    parser.add_argument("--program", default="build/spinodal")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    peers = ["leiden", "infomap"]
    parser.add_argument("--peers", nargs="*", choices=peers, default=peers)
    parser.add_argument("--max-size", type=int, default=10, help="of the leaves")
    options = parser.parse_args()
    rows = {}
    with tempfile.TemporaryDirectory() as folder:
        for name in options.graphs:
            case = Case(options, load(name, options, Path(folder)), Path(folder))
            runs = []
            for case.seed in [1] if options.table == "advice" else options.seeds:
                runs.append(tables[options.table](case))
            title = Path(name).stem if name.endswith(".edges") else f"`{name}`"
            rows[title] = pd.DataFrame(runs, dtype=float).median().to_dict()
            print(
                title,
                *(f"{cell:.3f}" for cell in rows[title].values()),
                file=sys.stderr,
            )
    print_table(rows)


if __name__ == "__main__":
    main()
