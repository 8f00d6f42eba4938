#!/usr/bin/env python3
"""Set `spinodal scan` beside leidenalg's resolution profile: time and envelope, a row a graph.

Graphs are edge lists with an optional third column of weights. Both programs run on one thread
with their defaults, reading is not timed, and igraph scores the partitions of both. Seconds and leads
are medians over the seeds.
"""

import argparse
import csv
import json
import subprocess
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median

import leidenalg

import igraph

ROUNDING = 1e-9


@dataclass
class Profile:
    """Each line is one partition's modularity at resolutions 0 and 1."""

    seconds: float
    lines: list[tuple[float, float]]

    def best_at(self, resolution: float) -> float:
        return max(zero + resolution * (one - zero) for zero, one in self.lines)


def weights_of(graph: igraph.Graph) -> str | None:
    return "weight" if graph.is_weighted() else None


def line_of(graph: igraph.Graph, membership: list[int]) -> tuple[float, float]:
    weights = weights_of(graph)
    return (
        graph.modularity(membership, weights, resolution=0),
        graph.modularity(membership, weights, resolution=1),
    )


def run_leidenalg(graph: igraph.Graph, low: float, high: float, seed: int) -> Profile:
    optimiser = leidenalg.Optimiser()
    optimiser.set_rng_seed(seed)
    start = time.process_time()
    partitions = optimiser.resolution_profile(
        graph, leidenalg.RBConfigurationVertexPartition, (low, high), weights_of(graph)
    )
    seconds = time.process_time() - start
    return Profile(seconds, [line_of(graph, each.membership) for each in partitions])


def stored_leidenalg(
    graph: igraph.Graph, path: Path, seed: int, options: argparse.Namespace
) -> Profile:
    if options.store is None:
        return run_leidenalg(graph, options.low, options.high, seed)
    file = options.store / f"{path.stem}-{options.low}-{options.high}-{seed}.json"
    if not file.exists():
        file.write_text(
            json.dumps(asdict(run_leidenalg(graph, options.low, options.high, seed)))
        )
    return Profile(**json.loads(file.read_text()))


def run_scan(
    graph: igraph.Graph, path: Path, seed: int, options: argparse.Namespace
) -> tuple[Profile, list[float]]:
    """Also returns the breakpoints."""
    with tempfile.TemporaryDirectory() as folder:
        summary, partitions = (
            Path(folder, "summary.json"),
            Path(folder, "partitions.tsv"),
        )
        command = [options.program, "scan", path, "--quiet", "--threads", "1"]
        command += ["--from", str(options.low), "--to", str(options.high)]
        command += [
            "--seed",
            str(seed),
            "--summary",
            summary,
            "--write-partitions",
            partitions,
        ]
        table = subprocess.run(
            command, check=True, stdout=subprocess.PIPE, text=True
        ).stdout
        seconds = json.loads(summary.read_text())["seconds"]["solve"]
        _, *rows = csv.reader(partitions.read_text().splitlines(), delimiter="\t")
    labels = {name: [int(cell) for cell in cells] for name, *cells in rows}
    columns = zip(*(labels[name] for name in graph.vs["name"]), strict=True)
    starts = [
        float(row["from"]) for row in csv.DictReader(table.splitlines(), delimiter="\t")
    ]
    return Profile(
        seconds, [line_of(graph, list(column)) for column in columns]
    ), starts


def compare(path: Path, options: argparse.Namespace) -> str:
    graph = igraph.Graph.Read_Ncol(str(path), directed=False)
    runs = []
    for seed in options.seeds:
        theirs = stored_leidenalg(graph, path, seed, options)
        ours, starts = run_scan(graph, path, seed, options)
        # Their envelope is convex and ours is straight between these, so our worst point is one.
        leads = [
            ours.best_at(point) - theirs.best_at(point)
            for point in [*starts, options.high]
        ]
        runs.append((theirs.seconds, ours.seconds, min(leads), max(leads)))
    their_seconds, our_seconds, least, most = map(median, zip(*runs, strict=True))
    nowhere_worse = sum(run[2] >= -ROUNDING for run in runs)
    return (
        f"{path.stem}\t{their_seconds:.3g}\t{our_seconds:.3g}\t"
        f"{their_seconds / our_seconds:.1f}\t{least:.2g}\t{most:.2g}\t"
        f"{nowhere_worse} of {len(runs)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="+", type=Path)
    parser.add_argument("--program", default="build/spinodal")
    parser.add_argument("--from", dest="low", type=float, default=0.25)
    parser.add_argument("--to", dest="high", type=float, default=4.0)
    parser.add_argument(
        "--store", type=Path, help="a folder that keeps leidenalg's slow runs"
    )
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    options = parser.parse_args()
    print("graph\tleidenalg_s\tscan_s\tspeedup\tleast_lead\tmost_lead\tnowhere_worse")
    for path in options.graphs:
        print(compare(path, options), flush=True)


if __name__ == "__main__":
    main()
