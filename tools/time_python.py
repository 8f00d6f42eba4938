"""Usage: time_python.py CACHE_FOLDER [karate|matrix|cells|networkx|clouds]...

Times whole calls from Python beside their rivals, on one thread and in CPU seconds, and counts the
false alarms of the test against Gaussian clouds. It needs igraph, networkx, scanpy and scikit-learn.
The graph of cells takes a minute to build, and is kept in the folder.
"""

# The functions of the commands exist only in a built package.
# mypy: disable-error-code="attr-defined"
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse
import spinodal

CACHE = Path(sys.argv[1])


def timed(call: Callable[[], Any], repeats: int = 1) -> tuple[float, Any]:
    start = time.process_time()
    for _ in range(repeats):
        value = call()
    return (time.process_time() - start) / repeats, value


def membership(graph: Any) -> Any:
    return spinodal.detect(graph, effort="fast").membership


def karate() -> None:
    import networkx as nx

    import igraph

    graph = igraph.Graph.Famous("Zachary")
    forms = {
        "igraph": graph,
        "sparse": scipy.sparse.csr_array(graph.get_adjacency_sparse(), dtype=float),
        "networkx": nx.Graph(graph.get_edgelist()),
    }
    calls: dict[str, Callable[[], Any]] = {
        "community_leiden": lambda: graph.community_leiden("modularity")
    }
    for name, form in forms.items():
        calls[name] = partial(spinodal.detect, form, effort="fast")
        calls[f"{name}, and its membership"] = partial(membership, form)
    rounds = [[timed(call, 20)[0] for call in calls.values()] for _ in range(100)]
    for at, name in enumerate(calls):
        seconds = statistics.median(times[at] for times in rounds)
        ratio = statistics.median(times[at] / times[0] for times in rounds)
        print(f"karate, {name}: {seconds * 1e6:.0f} µs, {ratio:.2f} times")


def lfr_edges() -> tuple[Any, Any]:
    edges = spinodal.generate("lfr", nodes=100_000, threads=1).tables["edges"]
    return edges["source"].astype(np.int32), edges["target"].astype(np.int32)


def matrix() -> None:
    ends = lfr_edges()
    weights = np.random.default_rng(1).uniform(0.5, 1, len(ends[0]))
    kinds = {
        "ones": np.ones(len(weights)),
        "float64 weights": weights,
        "float32 weights": weights.astype(np.float32),
    }
    for name, cells in kinds.items():
        half = scipy.sparse.coo_array((cells, ends), shape=(100_000, 100_000))
        graph = (half + half.T).tocsr()
        pairs = []
        for _ in range(15):
            # The solve is reported by the clock, so the call is too.
            start = time.perf_counter()
            result = spinodal.detect(graph, effort="fast", threads=1)
            assert len(result.labels) == 100_000
            pairs.append((time.perf_counter() - start, result.seconds["solve"]))
        whole, solve = map(statistics.median, zip(*pairs, strict=True))
        ratio = statistics.median(whole / solve for whole, solve in pairs)
        print(f"matrix, {name}: {whole:.3f} s, solve {solve:.3f} s, {ratio:.2f} times")


def cell_graph() -> Any:
    """100,000 points in 20 dimensions: 30 elongated types of uneven size, in 6 families."""
    import anndata
    import scanpy

    path = CACHE / "cells.npz"
    if not path.exists():
        random = np.random.default_rng(1)
        families = np.repeat(random.normal(0, 3, (6, 20)), 5, axis=0)
        centres = families + random.normal(0, 0.8, (30, 20))
        types = random.choice(30, 100_000, p=random.dirichlet(np.full(30, 1.5)))
        drifts = random.normal(0, 0.6, (30, 20))[types] * random.normal(
            size=(100_000, 1)
        )
        points = centres[types] + drifts + random.normal(size=(100_000, 20))
        cells = anndata.AnnData(points.astype(np.float32))
        scanpy.pp.neighbors(cells, use_rep="X", transformer="sklearn")
        CACHE.mkdir(parents=True, exist_ok=True)
        scipy.sparse.save_npz(path, cells.obsp["connectivities"], compressed=False)
    return scipy.sparse.load_npz(path)


def cells() -> None:
    import anndata
    import scanpy
    import spinodal.scanpy

    graph = cell_graph()
    data = anndata.AnnData(shape=(graph.shape[0], 0), obsp={"connectivities": graph})
    data.uns["neighbors"] = {"connectivities_key": "connectivities"}
    calls: dict[str, Callable[[int], Any]] = {
        "scanpy.tl.leiden, 2 iterations": lambda seed: scanpy.tl.leiden(
            data, flavor="igraph", n_iterations=2, random_state=seed
        ),
        "fast effort": lambda seed: spinodal.scanpy.detect(
            data, effort="fast", threads=1, random_state=seed
        ),
        "normal effort": lambda seed: spinodal.scanpy.detect(
            data, threads=1, random_state=seed
        ),
    }
    for name, call in calls.items():
        runs = []
        for seed in range(3):
            seconds, _ = timed(partial(call, seed))
            labels = data.obs["leiden"].cat.codes.to_numpy()
            runs.append((seconds, spinodal.score(graph, labels).modularity))
        seconds, modularity = map(statistics.median, zip(*runs, strict=True))
        print(f"cells, {name}: {seconds:.3f} s, Q = {modularity:.6f}")


def networkx() -> None:
    import networkx as nx

    graph = nx.Graph(zip(*(end.tolist() for end in lfr_edges()), strict=True))
    settings: dict[str, dict[str, Any]] = {
        "networkx": {},
        "backend": {"backend": "spinodal", "threads": 1},
        "backend, normal effort": {
            "backend": "spinodal",
            "threads": 1,
            "effort": "normal",
        },
        "backend, fast effort": {"backend": "spinodal", "threads": 1, "effort": "fast"},
    }
    for name, keywords in settings.items():
        louvain = partial(nx.community.louvain_communities, graph, seed=1, **keywords)
        seconds, communities = timed(louvain)
        modularity = spinodal.score(graph, communities).modularity
        print(f"networkx, {name}: {seconds:.2f} s, Q = {modularity:.6f}")


def clouds() -> None:
    from spinodal.sklearn import PottsClustering

    for name, shift, clusters in (
        ("one cloud", 0, None),
        ("one cloud, n_clusters=2", 0, 2),
        ("two clouds 4 deviations apart", 4, None),
        ("two clouds 4 deviations apart, n_clusters=2", 4, 2),
    ):
        alarms = 0
        for seed in range(100):
            random = np.random.default_rng(seed)
            width = (2, 5, 20, 50)[seed % 4]
            points = random.normal(size=(200, width)) * np.geomspace(1, 0.2, width)
            points[:100, 0] += shift
            model = PottsClustering(clusters, effort="fast", random_state=seed)
            alarms += model.fit(points).significance().significant
        print(f"clouds, {name}: {alarms} of 100 significant")


PARTS = (karate, matrix, cells, networkx, clouds)
for part in PARTS:
    if len(sys.argv) == 2 or part.__name__ in sys.argv[2:]:
        part()
