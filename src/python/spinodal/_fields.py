"""The fields of each command's result, which are the keys of its summary.

A value that is undefined, such as the modularity of a graph without edges, is None. Fields that
only some options give are absent otherwise.
"""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

import numpy as np

from ._core import Found
from ._nodes import Nodes
from ._result import Result
from ._tables import restore_labels

__all__ = [
    "BenchResult",
    "BoundResult",
    "CheegerResult",
    "CompareResult",
    "DetectResult",
    "GenerateResult",
    "HierarchyResult",
    "LocalResult",
    "SampleResult",
    "ScanResult",
    "ScoreResult",
    "SignificanceResult",
]

StopReason = Literal["effort", "work", "time_limit", "interrupt", "proof"]


class Agreement(TypedDict):
    nmi: float
    ami: float
    ari: float
    vi: float
    mutual_information: float
    entropy_first: float
    entropy_second: float
    first_given_second: float
    second_given_first: float
    size_divergence: float
    nodes: int


class Conductance(TypedDict):
    mean: float | None
    max: float | None


class NullGraphs(TypedDict):
    kind: str
    mean: float | None
    deviation: float | None
    energies: list[float]


class _Search(Result):
    work: int
    stopped_by: StopReason | None


class _Model(Result):
    model: str
    # These come with resolution="auto".
    resolution: float
    description_length: float
    scale: dict[str, Any]


class _Partition(_Search, _Model):
    modularity_at_resolution: float
    coverage: float
    conductance: Conductance
    normalized_cut: float
    disconnected: int
    frustration: float
    agreement: Agreement


class _Layered(_Partition):
    # These come with layers or slices.
    copies: int
    layers: int
    ordered: bool
    coupling: float | Literal["inf"]
    flexibility: float
    events: dict[str, int]


class DetectResult(_Layered):
    """The best partition found: see `membership`, `communities` and `modularity`."""

    ladder: dict[str, Any] | None
    learning: dict[str, Any]
    # These come with update=.
    moved: int
    new_nodes: int
    missing_nodes: int
    new_communities: int
    ended_communities: int

    @property
    def changed_communities(self) -> list[Any]:
        """Those that an update changed, under the labels that `membership` has."""
        if "changed_communities" not in self.summary:
            raise AttributeError("changed_communities")
        labels = restore_labels(self.summary["changed_communities"], self._own_labels)
        return labels.tolist() if isinstance(labels, np.ndarray) else list(labels)


class ScoreResult(_Layered):
    """The fields describe the first partition, and `table` has a row for each."""

    partitions: list[dict[str, Any]]
    pairs: list[dict[str, Any]]
    inner_cheeger: dict[str, Any]


class CompareResult(_Partition):
    """`table` has a row a method, and the fields describe the best."""

    best: str | None
    igraph_version: str
    methods: list[dict[str, Any]]


class CheegerResult(_Search):
    """The bottleneck: see `cheeger`, `lower_bound` and `membership`."""

    cheeger: float
    lower_bound: float
    optimal: bool
    cut: float
    sizes: list[int]
    volumes: list[float]
    components: int


class LocalResult(Result):
    """The community is `table["node"]`."""

    model: str
    resolution: float | None
    size: int
    inner: float
    cut: float
    volume: float
    conductance: float | None
    cohesion: float
    adhesion: float
    visited: int
    stopped_by: StopReason | None


class SampleResult(_Layered):
    """`table` has each node's community, confidence and runner-up."""

    spins: int | None
    temperature: float | None
    samples: int
    mean_confidence: float | None
    predictive_gain: float | None
    structured: bool | None
    chains: dict[str, Any]
    trials: list[dict[str, Any]]
    trials_cut_short: bool
    runs: int
    optima: int


class ScanResult(_Search, _Model):
    """`table` has a row for each range of resolutions, and `plateaus` lists the stable ones."""

    ranges: int
    plateaus: list[dict[str, Any]]
    widest_plateau: int | None
    advised_range: int


class HierarchyResult(Result):
    """Communities within communities: `level(1)` is the coarsest partition."""

    levels: list[dict[str, Any]]
    scale: dict[str, Any]
    stopped_by: StopReason


class SignificanceResult(_Partition):
    """`verdict` and `p_value` are for the whole graph, and `table` has a row a community."""

    verdict: str
    p_value: float
    significant: bool
    z: float | None
    significant_communities: int
    tested_energy: float
    rewirings: int
    null: NullGraphs
    work_per_graph: int


class BoundResult(_Partition):
    """No partition has a modularity above `upper_bound`, or an energy below `energy_bound`."""

    upper_bound: float | None
    gap: float | None
    energy_bound: float
    energy_gap: float
    optimal: bool
    total_weight: float
    trivial_bound: float | None
    trivial_energy_bound: float
    given: dict[str, Any] | None


class BenchResult(Result):
    """`tables` has "runs", "summary", "methods" and "paired"."""

    # There is no one graph.
    nodes: None  # type: ignore[assignment]
    edges: None  # type: ignore[assignment]
    runs: dict[str, int]
    baseline: str | None
    seeds: int
    replicates: int
    varied: list[dict[str, Any]]
    paired: list[dict[str, Any]]
    methods: list[dict[str, Any]]


class GenerateResult(Result):
    """It serves as a graph and as a truth. Its edges are `tables["edges"]`."""

    degree: float
    mixing: float

    def __init__(self, found: Found, nodes: Nodes, labels: Mapping[str, Any]) -> None:
        super().__init__(found, nodes, labels)
        self._nodes = Nodes(range(self.nodes))


RESULTS: dict[str, type[Result]] = {
    name.removesuffix("Result").lower(): globals()[name] for name in __all__
}
