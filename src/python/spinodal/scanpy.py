"""Spinodal in place of `scanpy.tl.leiden`. It needs the extra `spinodal[scanpy]`."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, Literal

import numpy as np
import pandas as pd
from anndata import AnnData
from natsort import natsorted
from numpy.typing import NDArray

from ._core import UsageError
from ._keywords import suggesting
from ._run import run
from ._values import ANY_WEIGHT

__all__ = ["detect"]


@suggesting
def detect(
    adata: AnnData,
    resolution: float | Literal["auto"] | None = 1,
    *,
    restrict_to: tuple[str, Sequence[str]] | None = None,
    random_state: int | np.random.RandomState | np.random.Generator | None = 0,
    key_added: str = "leiden",
    adjacency: Any = None,
    directed: bool | None = None,
    use_weights: bool = True,
    n_iterations: int = -1,
    neighbors_key: str | None = None,
    obsp: str | None = None,
    copy: bool = False,
    flavor: Literal["leidenalg", "igraph"] | None = None,
    initial_membership: Sequence[Any] | None = None,
    confidence: bool = False,
    effort: Literal["fast", "normal", "strong"] | None = None,
    time_limit: float | None = None,
    communities: int | None = None,
    min_size: int | None = None,
    threads: int | None = None,
    quiet: bool = False,
    progress: bool | None = None,
) -> AnnData | None:
    """Clusters the cells by the graph of `scanpy.pp.neighbors`.

    As `scanpy.tl.leiden` does, it sets `obs[key_added]` to the categories "0", "1", ..., largest
    first, and `uns[key_added]` to the parameters and the modularity.

    Parameters
    ----------
    adata
        The cells.
    resolution
        Higher gives smaller clusters. "auto" takes the one that describes the graph best, and
        puts it among the parameters.
    restrict_to
        A column of `obs` and some of its categories, to divide only those cells. The default key
        is then "leiden_R".
    random_state
        The same number gives the same clusters.
    key_added
        The name of the results in `obs` and `uns`.
    adjacency, neighbors_key, obsp
        The graph, the key that `neighbors` was given, or a key of `obsp`. By default the graph is
        `obsp["connectivities"]`.
    directed
        By default a graph is directed if its matrix is not symmetric.
    use_weights
        Whether stronger links count for more.
    n_iterations, flavor
        Accepted so that a call to `scanpy.tl.leiden` needs no other change. `effort` sets the
        amount of work.
    copy
        Whether to return a changed copy, and leave `adata` as it is.
    initial_membership
        A label for each clustered cell, to improve on.
    confidence
        Whether to set `obs[key_added + "_confidence"]` to the chance that each cell belongs to
        its cluster, from `spinodal.sample`.
    effort, time_limit, communities, min_size, threads, quiet, progress
        As for `spinodal.detect`.
    """
    adata = adata.copy() if copy else adata
    graph = _graph_of(adata, neighbors_key, obsp) if adjacency is None else adjacency
    if graph.shape != (adata.n_obs, adata.n_obs):
        raise UsageError(f"adjacency= has shape {graph.shape}, for {adata.n_obs} cells")
    chosen: Any = slice(None)
    if restrict_to is not None:
        chosen = _cells_among(adata, *restrict_to)
        graph = (graph.tocsr() if hasattr(graph, "tocsr") else graph)[chosen][:, chosen]
        key_added = "leiden_R" if key_added == "leiden" else key_added
    shared = {
        "weight": ANY_WEIGHT if use_weights else None,
        "directed": False if flavor == "igraph" and directed is None else directed,
        "seed": _seed_from(random_state),
        "effort": effort,
        "threads": threads,
        "quiet": quiet,
        "progress": progress,
    }
    found = run(
        "detect",
        graph,
        resolution=resolution,
        initial=None if initial_membership is None else list(initial_membership),
        time_limit=time_limit,
        communities=communities,
        min_size=min_size,
        **shared,
    )
    resolution = found.summary.get("resolution", resolution)
    entry = {
        "params": {
            "resolution": resolution,
            # A generator could not be saved with the cells.
            "random_state": shared["seed"],
            "n_iterations": n_iterations,
        },
        "modularity": found.modularity,
    }
    confidence_key = f"{key_added}_confidence"
    if confidence:
        sampled = run("sample", graph, partition=found, resolution=resolution, **shared)
        chances = np.full(adata.n_obs, np.nan)
        chances[chosen] = sampled.table["confidence"]
        adata.obs[confidence_key] = chances
        entry["confidence_key"] = confidence_key
    elif "confidence_key" in adata.uns.get(key_added, {}):
        # They are of the clusters that are about to be replaced.
        adata.obs.drop(columns=confidence_key, inplace=True, errors="ignore")
    adata.obs[key_added] = _categories(adata, found.labels, restrict_to, chosen)
    adata.uns[key_added] = entry
    return adata if copy else None


def _graph_of(adata: AnnData, neighbors_key: str | None, obsp: str | None) -> Any:
    if obsp is not None and neighbors_key is not None:
        raise UsageError("give one of obsp= and neighbors_key=")
    if obsp is None and neighbors_key is not None:
        if neighbors_key not in adata.uns:
            raise UsageError(f"neighbors_key={neighbors_key!r} is not in adata.uns")
        obsp = adata.uns[neighbors_key]["connectivities_key"]
    key = obsp or "connectivities"
    if key not in adata.obsp:
        raise UsageError(f"adata.obsp has no {key!r}; run scanpy.pp.neighbors first")
    return adata.obsp[key]


def _cells_among(adata: AnnData, key: str, categories: Sequence[str]) -> NDArray[Any]:
    known = adata.obs[key].cat.categories
    if isinstance(categories, str) or len(categories) == 0:
        raise UsageError(f"restrict_to= takes a list of categories, not {categories!r}")
    for category in categories:
        if category not in known:
            raise UsageError(
                f"restrict_to= names {category!r}, but {key!r} has {known.tolist()}"
            )
    return np.flatnonzero(adata.obs[key].isin(categories))


def _seed_from(random_state: Any) -> int:
    if isinstance(random_state, Integral):
        return int(random_state)
    return int(np.random.default_rng(random_state).integers(2**31))


def _categories(
    adata: AnnData,
    labels: NDArray[Any],
    restrict_to: tuple[str, Sequence[str]] | None,
    chosen: Any,
) -> Any:
    if restrict_to is None:
        return pd.Categorical.from_codes(
            labels, list(map(str, range(labels.max() + 1)))
        )
    key, categories = restrict_to
    names = np.array(list(map(str, adata.obs[key])), dtype=object)
    prefix = "-".join(map(str, categories))
    names[chosen] = [f"{prefix},{label}" for label in labels]
    return pd.Categorical(names, categories=natsorted(set(names)))
