#!/usr/bin/env python3
"""Measure layers, slices and `detect --update`, as Markdown tables.

  leidenalg  multislice modularity and time beside leidenalg's. Each input is a table of layer,
             source, target and weight; FILE:slices couples its layers in order.
  coupling   --coupling auto beside the best in hindsight. Each input is a planted temporal graph,
             "NODES SLICES GROUPS DEGREE MIXING DRIFT".
  scale      time and memory on such graphs. GRAPH:fast sets the effort.
  update     labels, modularity and time after 1% of the edges of an edge list change. They are
             rewired at random, or with FILE:swap exchanged with a third that was held back.

Times are processor seconds on one thread. It needs the Python packages leidenalg, pandas and
scikit-learn.
"""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import leidenalg
import numpy as np
import numpy.typing as npt
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score as ami

import igraph

Row = dict[str, object]
Integers = npt.NDArray[np.int64]
COUPLINGS = [2 ** (step / 2) for step in range(-3, 7)]
CHANGED_SHARE = 0.01


@dataclass
class Result:
    summary: dict[str, Any]
    output: Path
    seconds: float  # Of the whole program.
    solving: float
    gigabytes: float

    def table(self) -> pd.DataFrame:
        return pd.read_csv(self.output, sep="\t")


@dataclass
class Program:
    path: str
    folder: Path

    def run(self, *arguments: object, output: str = "found.tsv") -> Result:
        table, summary = self.folder / output, self.folder / "summary.json"
        words = [
            self.path,
            *arguments,
            "--threads",
            1,
            "-q",
            "-o",
            table,
            "--summary",
            summary,
        ]
        start = time.perf_counter()
        with subprocess.Popen([str(word) for word in words]) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            raise SystemExit(f"{arguments} failed")
        facts = json.loads(summary.read_text())
        seconds = usage.ru_utime + usage.ru_stime
        share = facts["seconds"]["solve"] / (time.perf_counter() - start)
        return Result(facts, table, seconds, seconds * share, usage.ru_maxrss / 1e6)


def run_leidenalg(
    edges: pd.DataFrame, ordered: bool
) -> tuple[pd.DataFrame, float, float]:
    """Its communities of the copies, their modularity, and its time until nothing changes."""
    ends = [
        list(zip(edges["layer"], edges[end], strict=True))
        for end in ("source", "target")
    ]
    copies = pd.DataFrame(sorted({*ends[0], *ends[1]}), columns=["layer", "node"])
    number = {
        copy: place
        for place, copy in enumerate(copies.itertuples(index=False, name=None))
    }
    links = np.array([[number[copy] for copy in end] for end in ends]).T
    pair_up = (
        itertools.pairwise if ordered else lambda own: itertools.combinations(own, 2)
    )
    pairs = [
        pair for own in copies.groupby("node").indices.values() for pair in pair_up(own)
    ]
    parts = [
        leidenalg.RBConfigurationVertexPartition(
            igraph.Graph(len(copies), links[rows].tolist()),
            weights=edges["weight"][rows].tolist(),
        )
        for rows in edges.groupby("layer").indices.values()
    ]
    parts.append(
        leidenalg.CPMVertexPartition(
            igraph.Graph(len(copies), pairs), resolution_parameter=0
        )
    )
    optimiser = leidenalg.Optimiser()
    optimiser.set_rng_seed(1)
    start = time.process_time()
    optimiser.optimise_partition_multiplex(parts, n_iterations=-1)
    seconds = time.process_time() - start
    quality = (
        sum(part.quality() for part in parts) / 2 / (edges["weight"].sum() + len(pairs))
    )
    return copies.assign(community=parts[0].membership), quality, seconds


def measure_leidenalg(program: Program, name: str, seeds: range) -> Row:
    path, _, kind = name.partition(":")
    graph = [path, f"--{kind or 'layers'}", "layer"]
    theirs, quality, seconds = run_leidenalg(
        pd.read_csv(path, sep="\t"), kind == "slices"
    )
    theirs.to_csv(program.folder / "theirs.tsv", sep="\t", index=False)
    scored = program.run("score", *graph, program.folder / "theirs.tsv").summary[
        "modularity"
    ]

    def time_to_match(seed: int) -> float:
        runs = (
            program.run("detect", *graph, "--seed", seed, "--work", n)
            for n in range(1, 200)
        )
        return next(
            (run.seconds for run in runs if run.summary["modularity"] >= quality),
            np.inf,
        )

    defaults = [program.run("detect", *graph, "--seed", seed) for seed in seeds]
    ours = statistics.median(time_to_match(seed) for seed in seeds)
    return {
        "graph": Path(path).stem,
        "leidenalg Q": f"{quality:.6f}",
        "our score of it, less its own": f"{scored - quality:.0e}",
        "its seconds": f"{seconds:.3g}",
        "ours to match": f"{ours:.3g}",
        "times quicker": f"{seconds / ours:.0f}",
        "lowest default Q": f"{min(run.summary['modularity'] for run in defaults):.6f}",
        "default seconds": f"{statistics.median(run.seconds for run in defaults):.2g}",
    }


def planted_slices(recipe: str, seed: int) -> Iterator[tuple[Integers, Integers]]:
    """Each slice's groups and edges. From one to the next, a node drifts to a random group."""
    *counts, degree, mixing, drift = (float(word) for word in recipe.split())
    nodes, slices, group_count = (int(count) for count in counts)
    random = np.random.default_rng(seed)
    groups = random.integers(group_count, size=nodes)
    for _ in range(slices):
        sources = random.integers(nodes, size=int(nodes * degree / 2))
        sizes = np.bincount(groups, minlength=group_count)
        own = groups[sources]
        places = (np.cumsum(sizes) - sizes)[own] + random.integers(sizes[own])
        anyone = random.integers(nodes, size=len(sources))
        targets = np.where(
            random.random(len(own)) < mixing, anyone, np.argsort(groups)[places]
        )
        pairs = np.minimum(sources, targets) * nodes + np.maximum(sources, targets)
        yield (
            groups,
            np.column_stack(np.divmod(np.unique(pairs[sources != targets]), nodes)),
        )
        drifts = random.random(nodes) < drift
        groups = np.where(drifts, random.integers(group_count, size=nodes), groups)


def write_planted(path: Path, recipe: str, seed: int) -> Integers:
    """Returns the group of each node in each slice."""
    truth = []
    with path.open("w") as file:
        file.write("layer\tsource\ttarget\n")
        for layer, (groups, edges) in enumerate(planted_slices(recipe, seed)):
            file.write(
                f"{layer}\t%d\t%d\n" * len(edges) % tuple(edges.ravel().tolist())
            )
            truth.append(groups)
    return np.array(truth)


def measure_coupling(program: Program, recipe: str, seeds: range) -> Row:
    path = program.folder / "planted.tsv"

    def mean_ami(table: pd.DataFrame, truth: Integers) -> float:
        table["truth"] = truth[table["layer"], table["node"]]
        return float(
            np.mean(
                [ami(s["truth"], s["community"]) for _, s in table.groupby("layer")]
            )
        )

    def trial(seed: int) -> list[float]:
        truth = write_planted(path, recipe, seed)

        def run(coupling: object) -> Result:
            return program.run(
                "detect", path, "--slices", "layer", "--coupling", coupling
            )

        best = max((mean_ami(run(each).table(), truth), each) for each in COUPLINGS)
        auto = run("auto")
        copies = auto.table()
        alone = mean_ami(run(0).table(), truth)
        summed = program.run("detect", path, "--columns", "source,target").table()
        summed = copies[["layer", "node"]].merge(summed)
        chosen = auto.summary["coupling"]
        return [
            mean_ami(copies, truth),
            best[0],
            alone,
            mean_ami(summed, truth),
            chosen,
            best[1],
        ]

    names = [
        "auto",
        "hindsight",
        "each alone",
        "their sum",
        "auto's coupling",
        "the best coupling",
    ]
    means = np.mean([trial(seed) for seed in seeds], axis=0)
    return {"graph": recipe} | {
        name: f"{x:.3f}" for name, x in zip(names, means, strict=True)
    }


def measure_scale(program: Program, name: str, _: range) -> Row:
    recipe, _colon, effort = name.partition(":")
    path = program.folder / "planted.tsv"
    write_planted(path, recipe, 1)
    run = program.run(
        "detect", path, "--slices", "layer", "--effort", effort or "normal"
    )
    return {
        "graph": name,
        **{key: run.summary[key] for key in ("copies", "edges", "communities")},
        "seconds": f"{run.seconds:.1f}",
        "GB": f"{run.gigabytes:.2f}",
    }


def change_edges(edges: Integers, spare: Integers, random: np.random.Generator) -> None:
    """Some edges give way to spare ones or, without any, to pairs of random ends of edges."""
    count = round(CHANGED_SHARE * len(edges))
    leaving = random.choice(len(edges), count, replace=False)
    if len(spare) == 0:
        edges[leaving] = random.choice(edges.ravel(), (count, 2))
    else:
        coming = random.choice(len(spare), count, replace=False)
        edges[leaving], spare[coming] = spare[coming], edges[leaving]


def measure_update(program: Program, name: str, steps: range) -> Row:
    source, _, change = name.partition(":")
    edges = pd.read_csv(source, sep=r"\s+", header=None, usecols=[0, 1]).to_numpy()
    path, random = program.folder / "graph.edges", np.random.default_rng(1)
    edges, spare = np.split(
        random.permutation(edges), [len(edges) * (2 if change else 3) // 3]
    )
    np.savetxt(path, edges, "%d")
    old = program.run("detect", path, output="0.tsv")
    row: Row = {"graph": Path(source).stem, "change": change or "rewire"}
    moved = []
    for step in steps:
        change_edges(edges, spare, random)
        path.write_text("%d %d\n" * len(edges) % tuple(edges.ravel().tolist()))
        old = program.run(
            "detect", path, "--update", old.output, output=f"{step % 2}.tsv"
        )
        moved.append(old.summary["moved"] / old.summary["nodes"])
        if step in (steps[0], steps[-1]):
            fresh = program.run("detect", path)
            gap = fresh.summary["modularity"] - old.summary["modularity"]
            row[f"Q below fresh after {step}"] = f"{gap:.4f}"
        if step == steps[0]:
            row["moved"] = f"{moved[0]:.2%}"
            row["share of its time"] = f"{old.solving / fresh.solving:.2f}"
    return row | ({"mean moved": f"{np.mean(moved):.2%}"} if len(moved) > 1 else {})


def main() -> None:
    measures = {
        "leidenalg": measure_leidenalg,
        "coupling": measure_coupling,
        "scale": measure_scale,
        "update": measure_update,
    }
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=measures)
    parser.add_argument("inputs", nargs="+")
    parser.add_argument("--program", default="build/spinodal")
    parser.add_argument(
        "--repeats", type=int, default=1, help="seeds, or updates in a row"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        program, repeats = (
            Program(options.program, Path(folder)),
            range(1, options.repeats + 1),
        )
        for place, each in enumerate(options.inputs):
            row = measures[options.measure](program, each, repeats)
            if place == 0:
                print("|", " | ".join(row), "|\n" + "| --- " * len(row) + "|")
            print("|", " | ".join(str(cell) for cell in row.values()), "|", flush=True)


if __name__ == "__main__":
    main()
