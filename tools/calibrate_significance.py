#!/usr/bin/env python3
"""Counts the verdicts of `spinodal significance` on graphs whose right verdict is known.

Each family is drawn without groups and with four, and gives one row of a Markdown table.
Options after `--` go to the command. Needs NumPy.
"""

import argparse
import json
import pathlib
import subprocess
import tempfile
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float64]
NODES = 120
VARIABLES = 60


class Draw:
    """The parts that the families are made of. Matrices need not be symmetric."""

    def __init__(self, seed: int, grouped: bool) -> None:
        self.rng = np.random.default_rng(seed)
        self.grouped = grouped
        self.shape = (NODES, NODES)
        self.activity = self.rng.lognormal(size=NODES)

    def boost(self, factor: float) -> Matrix:
        """The factor inside groups against 1 between them, scaled to a mean of 1."""
        group = np.arange(NODES) % 4
        boosts = np.where((group[:, None] == group) & self.grouped, factor, 1.0)
        return np.asarray(boosts / boosts.mean())

    def links(self, factor: float = 1, degree: float = 8) -> Matrix:
        """Links with a heavy tail of degrees."""
        reach = np.arange(1, NODES + 1) ** -0.5
        chance = np.outer(reach, reach) * self.boost(factor)
        chance *= degree * NODES / chance.sum()
        upper = np.triu(self.rng.random(self.shape) < chance, 1)
        return np.asarray(upper + upper.T, dtype=float)

    def gravity(self, two_roles: bool = False) -> Matrix:
        other = self.rng.lognormal(size=NODES) if two_roles else self.activity
        return np.outer(self.activity, other)

    def noise(self) -> Matrix:
        return self.rng.exponential(size=self.shape)

    def counts(self, means: Matrix) -> Matrix:
        return np.asarray(self.rng.poisson(means), dtype=float)

    def signs(self, factor: float) -> Matrix:
        odds = self.boost(factor)
        return np.where(self.rng.random(self.shape) < odds / (1 + odds), 1.0, -1.0)

    def normalised(self) -> Matrix:
        links = self.links(10)
        degree = np.maximum(links.sum(0), 1)
        return np.asarray(links / np.sqrt(np.outer(degree, degree)))

    def reciprocal(self) -> Matrix:
        links = self.links(10)
        return np.asarray(links * (self.rng.random(self.shape) < 0.8))

    def correlations(
        self, length: int = 100, common: float = 0, memory: float = 0
    ) -> Matrix:
        def series(count: int) -> Matrix:
            values = self.rng.normal(size=(count, length))
            for step in range(1, length):
                values[:, step] += memory * values[:, step - 1]
            return values

        loadings = common * self.rng.uniform(0.5, 1.5, size=(VARIABLES, 1))
        factors = 0.7 * self.grouped * series(4)[np.arange(VARIABLES) % 4]
        return np.asarray(
            np.corrcoef(series(VARIABLES) + loadings * series(1) + factors)
        )

    def shared_items(self) -> Matrix:
        items = self.rng.random(self.shape) < 0.2 * self.boost(4)
        return np.asarray(items[:VARIABLES] @ items[:VARIABLES].T.astype(float))


def above(matrix: Matrix, threshold: float) -> Matrix:
    return np.where(matrix > threshold, matrix, 0)


def strongest(matrix: Matrix, share: float) -> Matrix:
    return above(matrix, float(np.quantile(matrix, 1 - share)))


def beyond(matrix: Matrix, threshold: float) -> Matrix:
    return np.where(abs(matrix) > threshold, matrix, 0)


# A name that starts with "directed" or "bipartite" is read that way.
FAMILIES: dict[str, Callable[[Draw], Matrix]] = {
    "unweighted": lambda d: d.links(10),
    "independent weights": lambda d: d.links(10) * d.noise(),
    "Pareto weights": lambda d: d.links(30, 16) * (1 + d.rng.pareto(1.5, d.shape)),
    "weights normalised by degree": Draw.normalised,
    "sparse, activity times noise": lambda d: d.links(20, 12) * d.gravity() * d.noise(),
    "sparse, activity alone": lambda d: d.links(20, 12) * d.gravity(),
    "groups only in the weights": lambda d: d.links(1, 20) * d.boost(5) * d.noise(),
    "complete, activity times noise": lambda d: d.gravity() * d.boost(3) * d.noise(),
    "complete, activity, little noise": lambda d: (
        d.gravity() * d.boost(1.5) * d.noise() ** 0.1
    ),
    "Poisson counts": lambda d: d.counts(d.gravity() * d.boost(2)),
    "overdispersed counts": lambda d: d.counts(d.gravity() * d.boost(4) * d.noise()),
    "random signs": lambda d: d.links(1, 20) * d.signs(30),
    "complete, normal weights": lambda d: d.rng.normal(np.log(d.boost(1.8))),
    "directed, mostly mutual": Draw.reciprocal,
    "directed counts": lambda d: d.counts(0.3 * d.gravity(True) * d.boost(3)),
    "directed, signed and weighted": lambda d: d.reciprocal() * d.signs(9) * d.noise(),
    "bipartite counts": lambda d: d.counts(d.gravity(True) * d.boost(3))[:24, :60],
    "bipartite, overdispersed": lambda d: d.counts(
        d.gravity(True) * d.boost(8) * d.noise()
    )[:24, :60],
    "correlations": Draw.correlations,
    "correlations, 30 observations": lambda d: d.correlations(30),
    "correlations, common factor": lambda d: d.correlations(common=1),
    "correlations, series with memory": lambda d: d.correlations(200, memory=0.8),
    "correlations to one decimal": lambda d: d.correlations().round(1),
    "covariances without a diagonal": lambda d: (
        d.correlations() * d.gravity()[:VARIABLES, :VARIABLES] ** 0.5
    ),
    "counts of shared items, dense": Draw.shared_items,
    "squared correlations": lambda d: d.correlations() ** 2,
    "absolute correlations": lambda d: abs(d.correlations()),
    "positive correlations": lambda d: above(d.correlations(), 0),
    "correlations above 0.15": lambda d: above(d.correlations(), 0.15),
    "correlations beyond ±0.15": lambda d: beyond(d.correlations(), 0.15),
    "absolute, common factor": lambda d: abs(d.correlations(common=0.3)),
    "positive, common factor": lambda d: above(d.correlations(common=0.4), 0),
    "above 0.3, common factor": lambda d: above(d.correlations(common=1), 0.3),
    "top fifth, common factor": lambda d: strongest(d.correlations(common=0.5), 0.2),
}


def judge(
    family: str, matrix: Matrix, command: list[str], folder: pathlib.Path
) -> dict[str, Any]:
    kinds = [kind for kind in ("directed", "bipartite") if family.startswith(kind)]
    if not kinds:
        matrix = np.triu(matrix, 1)
    elif kinds == ["directed"]:
        np.fill_diagonal(matrix, 0)
    graph, summary = folder / "graph.edges", folder / "summary.json"
    lines = (f"{a} {b} {matrix[a, b]:.6g}\n" for a, b in np.argwhere(matrix).tolist())
    graph.write_text("".join(lines))
    options = [f"--{kind}" for kind in kinds] + ["--quiet", "--summary", str(summary)]
    subprocess.run([*command, graph, *options], check=True, stdout=subprocess.DEVNULL)
    return dict(json.loads(summary.read_text()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the spinodal executable")
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--only", default="", help="families with this in their name")
    parser.add_argument("options", nargs="*")
    arguments = parser.parse_intermixed_args()
    command = [arguments.program, "significance", *arguments.options]
    print(
        "| family | false alarms | with a false row | mean z "
        "| finds | with a row found | mean z |"
    )
    print("| --- " * 7 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for family, make in FAMILIES.items():
            if arguments.only not in family:
                continue
            cells = [family]
            for grouped in (False, True):
                runs = [
                    judge(
                        family,
                        make(Draw(seed, grouped)),
                        [*command, "--seed", str(seed)],
                        pathlib.Path(folder),
                    )
                    for seed in range(1, arguments.seeds + 1)
                ]
                cells += [
                    str(sum(run["significant"] for run in runs)),
                    str(sum(run["significant_communities"] > 0 for run in runs)),
                    f"{np.mean([run['z'] or 0 for run in runs]):.1f}",
                ]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
