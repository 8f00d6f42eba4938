"""Community detection by minimising the Potts Hamiltonian.

Each function is the command of the same name, and takes its options as keywords: `--time-limit 2`
is `time_limit=2`. A graph is a path, a networkx or igraph graph, a SciPy or NumPy matrix, or a
pandas table. `weight` names the attribute or column that holds the weights; None ignores them.
A result that is of little use comes with a `ResultWarning`.
"""

import os
from typing import Any

from ._core import InputError, OutputError, UsageError
from ._core import version as __version__
from ._result import Result
from ._run import ResultWarning, Several, run
from ._values import ANY_WEIGHT

__all__ = [
    "InputError",
    "OutputError",
    "Result",
    "ResultWarning",
    "UsageError",
    "__version__",
    "bench",
    "cheeger",
    "compare",
    "detect",
    "generate",
    "hierarchy",
    "local",
    "run",
    "sample",
    "scan",
    "score",
    "significance",
]


def detect(graph: Any, *, weight: str | None = ANY_WEIGHT, **options: Any) -> Result:
    """Finds the communities: see `.membership`, `.communities` and `.modularity`."""
    return run("detect", graph, weight=weight, **options)


def score(
    graph: Any, *partitions: Any, weight: str | None = ANY_WEIGHT, **options: Any
) -> Result:
    """Rates partitions: paths, dicts, lists of labels, lists of sets, or results."""
    return run("score", graph, weight=weight, partition=Several(partitions), **options)


def compare(graph: Any, *, weight: str | None = ANY_WEIGHT, **options: Any) -> Result:
    """Runs our methods and igraph's; `.table` has a row a method."""
    return run("compare", graph, weight=weight, **options)


def cheeger(graph: Any, *, weight: str | None = ANY_WEIGHT, **options: Any) -> Result:
    """Finds the bottleneck: see `.cheeger`, `.lower_bound` and `.membership`."""
    return run("cheeger", graph, weight=weight, **options)


def local(
    graph: Any, node: Any, *, weight: str | None = ANY_WEIGHT, **options: Any
) -> Result:
    """Grows the community around a node or a list of nodes; it is `.table["node"]`."""
    return run("local", graph, weight=weight, node=node, **options)


def sample(
    graph: Any,
    partition: Any = None,
    *,
    weight: str | None = ANY_WEIGHT,
    **options: Any,
) -> Result:
    """Says how sure each node's community is, in `partition` or else in the one that it finds."""
    return run("sample", graph, weight=weight, partition=partition, **options)


def scan(graph: Any, *, weight: str | None = ANY_WEIGHT, **options: Any) -> Result:
    """Finds the best partition at every resolution from `from_` to `to`: see `.plateaus`."""
    return run("scan", graph, weight=weight, **options)


def hierarchy(graph: Any, *, weight: str | None = ANY_WEIGHT, **options: Any) -> Result:
    """Finds communities within communities: see `.levels`, and `.level(1)` for the coarsest."""
    return run("hierarchy", graph, weight=weight, **options)


def significance(
    graph: Any,
    partition: Any = None,
    *,
    weight: str | None = ANY_WEIGHT,
    **options: Any,
) -> Result:
    """Tests whether `partition`, or else the best one, is more than chance: see `.p_value`."""
    return run("significance", graph, weight=weight, partition=partition, **options)


def bench(plan: str | os.PathLike[str], **options: Any) -> Result:
    """Runs the experiment that a TOML file describes; `.table` has a row a run."""
    return run("bench", plan=plan, **options)


def generate(kind: str, **options: Any) -> Result:
    """Makes a test graph: `.tables["edges"]`, with its communities in `.membership`."""
    return run("generate", kind=kind, **options)
