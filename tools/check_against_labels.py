#!/usr/bin/env python3
"""Measure `spinodal sample` and `spinodal local` against known groups, as Markdown tables.

A graph is an edge list NAME.edges, with an optional third column of weights, beside NAME.labels.
In its place, a quoted "KIND OPTION..." is made by `spinodal generate`. Only the largest component
counts. `local` needs NetworKit, and the rest pandas and scikit-learn.
"""

import argparse
import io
import json
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score, roc_auc_score

# A tenth with fewer nodes has a standard error above 0.03.
POPULATED = 250
Row = dict[str, Any]


@dataclass
class Case:
    program: str
    path: Path
    summary: Path
    seed: int
    starts: int

    def run(self, command: str, *options: str) -> tuple[pd.DataFrame, Row]:
        arguments = [command, str(self.path), "--largest-component", *options]
        if command != "local":
            arguments += ["--seed", str(self.seed), "--threads", "1"]
        arguments += ["--quiet", "--summary", str(self.summary)]
        text = subprocess.check_output([self.program, *arguments], text=True)
        table = pd.read_csv(io.StringIO(text), sep="\t", dtype={"node": str})
        return table.set_index("node"), json.loads(self.summary.read_text())

    def truth(self, nodes: pd.Index) -> pd.Series:
        lines = self.path.with_suffix(".labels").read_text().splitlines()
        return pd.Series({row[0]: row[1] for row in map(str.split, lines)})[nodes]

    def edges(self, nodes: pd.Index) -> pd.DataFrame:
        names = ["u", "v", "weight"]
        edges = pd.read_csv(self.path, sep=r"\s+", names=names, dtype=str)
        edges["weight"] = edges.weight.astype(float).fillna(1)
        return edges[edges.u.isin(nodes) & (edges.u != edges.v)]


def rightly_placed(community: pd.Series, truth: pd.Series) -> pd.Series:
    """Whether each node has the commonest label of its community."""
    return truth == truth.groupby(community).transform(lambda group: group.mode()[0])


def inside_share(edges: pd.DataFrame, community: pd.Series) -> pd.Series:
    inside = community[edges.u].to_numpy() == community[edges.v].to_numpy()
    ends = edges.assign(inside=edges.weight * inside).melt(["weight", "inside"])
    sums = ends.groupby("value")[["weight", "inside"]].sum()
    return (sums.inside / sums.weight)[community.index]


def ranking(case: Case) -> Row:
    sampled, summary = case.run("sample")
    detected, best = case.run("detect")
    truth = case.truth(sampled.index)
    right = rightly_placed(sampled.community, truth)
    share = inside_share(case.edges(sampled.index), sampled.community)
    mixed = not right.all()
    return {
        "AUC of confidence": roc_auc_score(right, sampled.confidence)
        if mixed
        else None,
        "AUC of inside share": roc_auc_score(right, share) if mixed else None,
        "AMI, `sample`": adjusted_mutual_info_score(truth, sampled.community),
        "AMI, `detect`": adjusted_mutual_info_score(truth, detected.community),
        "Q, `sample`": summary["modularity"],
        "Q, `detect`": best["modularity"],
    }


def calibration(case: Case) -> Row:
    """In each tenth of confidence, the share of nodes placed rightly less their mean confidence."""
    sampled, _ = case.run("sample")
    truth = case.truth(sampled.index)
    gaps = rightly_placed(sampled.community, truth) - sampled.confidence
    tenths = gaps.groupby(np.minimum(sampled.confidence * 10, 9).astype(int))
    means = tenths.mean()[tenths.size() >= POPULATED]
    return {"AMI": adjusted_mutual_info_score(truth, sampled.community)} | {
        f"{tenth / 10}-": means.get(tenth) for tenth in range(2, 10)
    }


def networkit_methods(edges: pd.DataFrame, nodes: pd.Index) -> Row:
    import networkit

    networkit.setNumberOfThreads(1)
    graph = networkit.Graph(len(nodes), weighted=bool((edges.weight != 1).any()))
    ends = nodes.get_indexer(edges.u), nodes.get_indexer(edges.v)
    for u, v, weight in zip(*ends, edges.weight, strict=True):
        graph.addEdge(u, v, weight)
    scd = networkit.scd
    methods = {
        "GCE": scd.GCE(graph, "M"),
        "LFM": scd.LFMLocal(graph),
        "TCE": scd.TCE(graph),
        "LTE": scd.LocalTightnessExpansion(graph),
        "clique": scd.CliqueDetect(graph),
        "PageRank 1e-4": scd.PageRankNibble(graph, 0.1, 1e-4),
        "PageRank 1e-5": scd.PageRankNibble(graph, 0.1, 1e-5),
    }
    return methods | {
        f"clique, {name}": scd.CombinedSCD(graph, methods["clique"], methods[name])
        for name in ("TCE", "LTE")
    }


def local(case: Case) -> Row:
    """The mean F1 against the group of a random node."""
    nodes = case.run("detect", "--effort", "fast")[0].index
    truth = case.truth(nodes).to_numpy()
    starts = np.random.default_rng(case.seed).permutation(len(nodes))[: case.starts]

    def mean_f1(expand: Callable[[int], Any]) -> float:
        scores = []
        for start in starts:
            found, own = list(expand(int(start))), truth == truth[start]
            scores.append(2 * own[found].sum() / (len(found) + own.sum()))
        return float(np.mean(scores))

    def ours(start: int) -> Any:
        return nodes.get_indexer(case.run("local", "--node", nodes[start])[0].index)

    methods = networkit_methods(case.edges(nodes), nodes)
    return {"`local`": mean_f1(ours)} | {
        name: mean_f1(method.expandOneCommunity)
        for name, method in methods.items()
        if name != "clique"
    }


def print_table(rows: dict[str, Row]) -> None:
    table = pd.DataFrame.from_dict(rows, orient="index").astype(float)
    table.loc["mean"] = table.mean()
    print("| graph |", " | ".join(table.columns), "|")
    print("| --- " * (len(table.columns) + 1) + "|")
    for name, row in table.iterrows():
        cells = ("" if np.isnan(cell) else f"{cell:.3f}" for cell in row)
        print(f"| {name} |", " | ".join(cells), "|")


def main() -> None:
    tables = {"ranking": ranking, "calibration": calibration, "local": local}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=tables)
    parser.add_argument("graphs", nargs="+")
    parser.add_argument("--program", default="build/spinodal")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--starts", type=int, default=30, help="nodes that local tries")
    options = parser.parse_args()
    rows = {}
    with tempfile.TemporaryDirectory() as folder:
        for graph in options.graphs:
            path, name = Path(graph), Path(graph).stem
            if path.suffix != ".edges":
                path, name = Path(folder, "made.edges"), f"`{graph}`"
                generate = [options.program, "generate", *graph.split(), "--quiet"]
                generate += ["--seed", str(options.seed), "-o", str(path)]
                generate += ["--write-truth", str(path.with_suffix(".labels"))]
                subprocess.run(generate, check=True)
            summary = Path(folder, "summary.json")
            case = Case(options.program, path, summary, options.seed, options.starts)
            rows[name] = tables[options.table](case)
    print_table(rows)


if __name__ == "__main__":
    main()
