#!/usr/bin/env python3
"""Makes tables and a plot from the results of run.py. Figures are medians over seeds."""

import argparse
import math
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib import pyplot
from matplotlib.artist import Artist

# Published values are rounded to six places.
TOLERANCE = 1e-6

# Okabe and Ito's colours, which colour-blind readers can tell apart.
PEERS = {
    "gve": ("GVE-Louvain", "v", "#E69F00"),
    "plm": ("NetworKit PLM", "^", "#D55E00"),
    "leiden2": ("igraph Leiden, 2 iterations", "D", "#56B4E9"),
    "leiden": ("igraph Leiden, converged", "s", "#009E73"),
    "vieclus 30": ("VieClus, 30 s", "P", "#CC79A7"),
    "spinglass": ("igraph spinglass", "X", "#000000"),
}


def time_to_reach(trace: list[list[float]], target: float) -> float:
    return next(
        (seconds for seconds, score in trace if score >= target - TOLERANCE), math.inf
    )


def print_table(runs: pd.DataFrame, ours: str, peer: str) -> None:
    print(
        "| graph | peer Q | our Q | peer s | our s | ratio | s to reach peer Q | ratio |"
    )
    print("| --- " * 8 + "|")
    figures = []
    for graph, rows in runs.groupby("graph", sort=False):
        mine, theirs = rows[rows["method"] == ours], rows[rows["method"] == peer]
        if mine.empty or theirs.empty:
            continue
        target, allowed = theirs["modularity"].median(), theirs["seconds"].median()
        seconds = mine["seconds"].median()
        reach = float(
            np.median([time_to_reach(trace, target) for trace in mine["trace"]])
        )
        figures.append([allowed, seconds, allowed / seconds, reach, allowed / reach])
        cells = [graph, f"{target:.6f}", f"{mine['modularity'].median():.6f}"]
        print(
            "|",
            " | ".join(cells + [f"{round_to_three(x):g}" for x in figures[-1]]),
            "|",
        )
    with np.errstate(divide="ignore"):
        means = np.exp(np.log(figures).mean(axis=0))
    print(
        "| geometric mean | | |",
        " | ".join(f"{round_to_three(x):g}" for x in means),
        "|",
    )


def round_to_three(value: float) -> float:
    return float(f"{value:.3g}")


def draw_graph(axes: pyplot.Axes, rows: pd.DataFrame, ours: str) -> None:
    traces = list(rows[rows["method"] == ours]["trace"])
    start = np.median([trace[0][0] for trace in traces])
    times = np.geomspace(start, rows[rows["method"] == ours]["seconds"].median(), 100)
    best = [
        [
            max((score for at, score in trace if at <= time), default=trace[0][1])
            for time in times
        ]
        for trace in traces
    ]
    axes.step(
        times,
        np.median(best, axis=0),
        where="post",
        color="#0072B2",
        lw=2,
        label="Spinodal",
    )
    for method, (label, marker, colour) in PEERS.items():
        peer = rows[rows["method"] == method]
        if not peer.empty:
            point = peer["seconds"].median(), peer["modularity"].median()
            axes.plot(*point, marker, color=colour, markersize=8, label=label)
    axes.set(xscale="log", xlabel="seconds, one thread", title=rows["graph"].iloc[0])
    axes.grid(alpha=0.25)


def plot(runs: pd.DataFrame, ours: str, graphs: list[str], output: Path) -> None:
    figure, panels = pyplot.subplots(
        1,
        len(graphs),
        figsize=(3.6 * len(graphs), 3.8),
        layout="constrained",
        squeeze=False,
    )
    legend: dict[str, Artist] = {}
    for axes, graph in zip(panels[0], graphs):
        draw_graph(axes, runs[runs["graph"] == graph], ours)
        legend |= {
            label: handle for handle, label in zip(*axes.get_legend_handles_labels())
        }
    panels[0][0].set_ylabel("modularity")
    figure.legend(
        legend.values(),
        legend.keys(),
        loc="outside lower center",
        ncols=4,
        frameon=False,
    )
    figure.savefig(output, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument(
        "--ours", default="spinodal", help="the method, as given to run.py"
    )
    parser.add_argument(
        "--peer", default="leiden", help="the method that the table compares with"
    )
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--graphs", nargs="+", help="the names to keep")
    parser.add_argument(
        "--plot", type=Path, help="draw modularity against time in place of a table"
    )
    arguments = parser.parse_args()
    runs = pd.read_json(arguments.results, lines=True, precise_float=True)
    graphs = arguments.graphs or list(runs["graph"].unique())
    runs = runs[(runs["threads"] == arguments.threads) & runs["graph"].isin(graphs)]
    if arguments.plot:
        plot(runs, arguments.ours, graphs, arguments.plot)
    else:
        print_table(runs, arguments.ours, arguments.peer)


if __name__ == "__main__":
    main()
