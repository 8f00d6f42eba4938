#!/usr/bin/env python3
"""Checks `score --per-node` and `--per-community` against bctpy and SciPy, on random graphs.

usage: tools/check_explanations.py PROGRAM    (needs bctpy, numpy, pandas and scipy)
"""

import io
import itertools
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bct
import numpy as np
import pandas as pd
from scipy.stats import hypergeom

GRAPHS_OF_EACH_KIND = 10
TOLERANCE = 1e-9


def random_matrix(random: Any, weighted: bool, signed: bool, directed: bool) -> Any:
    nodes = random.integers(10, 120)
    matrix = (random.random((nodes, nodes)) < random.uniform(0.03, 0.5)).astype(float)
    if weighted:
        matrix *= random.lognormal(size=matrix.shape)
    if signed:
        matrix *= random.choice([1, 1, -1], size=matrix.shape)
    np.fill_diagonal(matrix, 0)
    return matrix if directed else np.triu(matrix) + np.triu(matrix).T


def write_inputs(folder: Path, edges: Any, labels: Any, values: Any) -> None:
    rows = (
        f"{i}\t{j}\t{edges[i, j]}\n" for i, j in zip(*np.nonzero(edges), strict=True)
    )
    (folder / "graph").write_text("source\ttarget\tweight\n" + "".join(rows))
    pd.DataFrame({"community": labels}).to_csv(folder / "partition", index_label="node")
    pd.DataFrame({"kind": values}).to_csv(folder / "nodes", index_label="node")


def comparisons(
    program: Path, folder: Path, random: Any, matrix: Any, directed: bool
) -> Iterator[tuple[str, Any, Any]]:
    """Yields the name of a figure, our values and the peer's."""

    def score(*options: str) -> Any:
        command = [
            str(program),
            "score",
            "graph",
            "partition",
            "--nodes",
            "nodes",
            "-q",
            *options,
        ]
        command += ["--directed"] if directed else []
        return pd.read_csv(
            io.BytesIO(subprocess.check_output(command, cwd=folder)), sep="\t"
        )

    labels = random.integers(1, random.integers(3, 9), size=len(matrix))
    values = np.where(
        random.random(len(matrix)) < 0.4,
        labels % 3,
        random.integers(3, size=len(matrix)),
    )
    write_inputs(folder, matrix if directed else np.triu(matrix), labels, values)
    links = matrix + matrix.T if directed else matrix
    positive = np.maximum(links, 0)
    roles = score("--per-node")
    yield "participation", roles.participation, bct.participation_coef(positive, labels)
    yield "within_z", roles.within_z, bct.module_degree_zscore(positive, labels)
    if (matrix < 0).any():
        negative = bct.participation_coef_sign(links, labels)[1]
        yield "negative_participation", roles.negative_participation, negative
        if not directed:
            asymmetric = bct.modularity_und_sign(matrix, labels, "sta")[1]
            yield "asymmetric_modularity", score().asymmetric_modularity, asymmetric
    for row in score("--per-community").itertuples():
        marked = values == row.kind_dominant
        hits = marked[labels == row.community].sum()
        expected = hypergeom.sf(hits - 1, len(labels), marked.sum(), row.size)
        yield "log of p", np.log(row.kind_p), np.log(expected)


def main() -> int:
    program = Path(sys.argv[1]).resolve()
    random = np.random.default_rng(1)
    errors: dict[str, list[float]] = defaultdict(list)
    kinds = list(itertools.product([False, True], repeat=3))
    with tempfile.TemporaryDirectory() as folder, np.errstate(all="ignore"):
        for weighted, signed, directed in kinds * GRAPHS_OF_EACH_KIND:
            matrix = random_matrix(random, weighted, signed, directed)
            for name, ours, theirs in comparisons(
                program, Path(folder), random, matrix, directed
            ):
                errors[name].extend(np.atleast_1d(np.abs(np.asarray(ours) - theirs)))
    for name, found in errors.items():
        print(f"{name}: {len(found)} values, largest difference {np.max(found):.1e}")
    return 0 if all(np.max(found) < TOLERANCE for found in errors.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
