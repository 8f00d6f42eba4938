"""Spinodal as a scikit-learn estimator. It needs the extra `spinodal[sklearn]`."""

from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, ClassVar, Literal, cast

import numpy as np
import scipy.sparse
from joblib import effective_n_jobs
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.neighbors import kneighbors_graph
from sklearn.utils import check_random_state, check_symmetric
from sklearn.utils._param_validation import Interval, StrOptions
from sklearn.utils.validation import check_is_fitted, validate_data

from ._arrays import lend_matrix
from ._core import Loan, UsageError
from ._fields import DetectResult, SignificanceResult
from ._keywords import suggesting
from ._nodes import Nodes
from ._run import run, run_on_loan

__all__ = ["PottsClustering"]

# Neighbours are linked so locally that whole clouds hold together only well below resolution 1.
_SCANNED = {"from_": 0.02, "to": 2}


class PottsClustering(ClusterMixin, BaseEstimator):
    """Clusters points by the communities of their graph of nearest neighbours.

    Parameters
    ----------
    n_clusters : int, optional
        Exactly this many clusters. By default the resolution decides.
    resolution : float, "stable" or "auto", default "stable"
        Higher gives smaller clusters. "stable" takes that of the partition which holds over the
        widest range of resolutions, and "auto" the one that describes the graph best, which
        also divides a large, even cloud.
    affinity : "nearest_neighbors" or "precomputed", default "nearest_neighbors"
        With "precomputed", X is a square matrix of similarities, dense or sparse. Its diagonal
        is not used, and it is averaged with its transpose.
    n_neighbors : int, default 15
        Each point is linked to so many others, or to half of them if there are few.
    metric : str or callable, default "euclidean"
        Any that `sklearn.neighbors.NearestNeighbors` takes.
    min_cluster_size : int, optional
        At least this many points in each cluster.
    effort : "fast", "normal" or "strong", default "normal"
        How hard to search.
    random_state : int, RandomState or None
        An int gives the same result each time, whatever `n_jobs` is.
    n_jobs : int, optional
        Threads for the neighbours and the search. None is one, and -1 all.

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
        The cluster of each point, from 0, largest first.
    n_clusters_ : int
    modularity_ : float
    resolution_ : float
        The resolution that was used.
    affinity_matrix_ : sparse array of shape (n_samples, n_samples)
        The graph that was clustered.
    result_ : spinodal.DetectResult
    n_features_in_ : int
    feature_names_in_ : ndarray of shape (n_features_in_,)
        Only if X has names for its columns.
    """

    _parameter_constraints: ClassVar[dict[str, Any]] = {
        "n_clusters": [Interval(Integral, 1, None, closed="left"), None],
        "resolution": [
            Interval(Real, 0, None, closed="left"),
            StrOptions({"stable", "auto"}),
        ],
        "affinity": [StrOptions({"nearest_neighbors", "precomputed"})],
        "n_neighbors": [Interval(Integral, 1, None, closed="left")],
        "metric": [str, callable],
        "min_cluster_size": [Interval(Integral, 1, None, closed="left"), None],
        "effort": [StrOptions({"fast", "normal", "strong"})],
        "random_state": ["random_state"],
        "n_jobs": [Integral, None],
    }

    def __init__(
        self,
        n_clusters: int | None = None,
        *,
        resolution: float | Literal["stable", "auto"] = "stable",
        affinity: Literal["nearest_neighbors", "precomputed"] = "nearest_neighbors",
        n_neighbors: int = 15,
        metric: str | Callable[..., float] = "euclidean",
        min_cluster_size: int | None = None,
        effort: Literal["fast", "normal", "strong"] = "normal",
        random_state: int | np.random.RandomState | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.resolution = resolution
        self.affinity = affinity
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.min_cluster_size = min_cluster_size
        self.effort = effort
        self.random_state = random_state
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.pairwise = "precomputed" in (self.affinity, self.metric)
        return tags

    def fit(self, X: Any, y: Any = None) -> "PottsClustering":
        """Clusters X, of shape (n_samples, n_features) or (n_samples, n_samples)."""
        self._validate_params()
        X = validate_data(
            self,
            X,
            accept_sparse="csr",
            dtype=[np.float64, np.float32],
            ensure_min_samples=2,
        )
        has_points = "precomputed" not in (self.affinity, self.metric)
        self._points = X if has_points else None
        self.affinity_matrix_ = self._graph_of(X)
        resolution = (
            self._stable_resolution()
            if self.resolution == "stable"
            else self.resolution
        )
        self.result_: DetectResult = run(
            "detect",
            self.affinity_matrix_,
            resolution=resolution,
            communities=self.n_clusters,
            min_size=self.min_cluster_size,
            **self._search_options(),
        )
        self.labels_ = self.result_.labels
        self.n_clusters_ = int(self.result_.summary["communities"])
        self.modularity_ = self.result_.modularity
        self.resolution_ = self.result_.summary.get("resolution", resolution)
        return self

    @suggesting
    def significance(
        self,
        *,
        alpha: float = 0.05,
        draws: int | None = None,
        progress: bool | None = None,
    ) -> SignificanceResult:
        """Tests whether the fitted clusters are more than chance.

        The neighbours in any cloud of points beat a rewired graph. So points are held against
        single Gaussian clouds of their own covariance, whose graphs are built in the same way. An
        affinity matrix gets the random graphs of `spinodal.significance`.

        Parameters
        ----------
        alpha : float, default 0.05
            The level of significance.
        draws : int, optional
            The number of random graphs. By default it is 99, and fewer for many points.
        progress : bool, optional
            Whether to show a bar. By default a long call does in a terminal or a notebook.
        """
        check_is_fitted(self)
        if self.metric == "precomputed" and self.affinity != "precomputed":
            raise UsageError(
                "neighbours can be tested only against clouds of points, so fit the points "
                "and not their distances"
            )
        loan = Loan()
        if self._points is not None:
            cloud = _clouds_like(self._points)

            def draw(seed: int) -> Loan:
                drawn = Loan()
                lend_matrix(drawn, self._graph_of(cloud(seed)), Nodes())
                return drawn

            loan.draw_cloud = draw
        options = self._search_options() | {
            "graph": self.affinity_matrix_,
            "partition": self.labels_,
            "resolution": self.resolution_,
            "communities": self.n_clusters,
            "alpha": alpha,
            "rewirings": draws,
            "progress": progress,
        }
        return cast(SignificanceResult, run_on_loan("significance", options, loan))

    def _stable_resolution(self) -> float:
        """Of the widest plateau, among those nearest to a number of clusters that is asked for."""
        options = self._search_options() | {"effort": "fast"}
        scan = run("scan", self.affinity_matrix_, quiet=True, **_SCANNED, **options)

        def rank(plateau: dict[str, Any]) -> tuple[int, float]:
            count = plateau["communities"]
            return abs(count - (self.n_clusters or count)), -plateau["width"]

        return min(scan.plateaus, key=rank)["resolution"] if scan.plateaus else 1.0

    def _search_options(self) -> dict[str, Any]:
        return {
            "effort": self.effort,
            "seed": check_random_state(self.random_state).randint(2**31 - 1),
            "threads": effective_n_jobs(self.n_jobs),
        }

    def _graph_of(self, X: Any) -> Any:
        if self.affinity == "precomputed":
            links = scipy.sparse.csr_array(check_symmetric(X, raise_warning=False))
            links = links - scipy.sparse.diags_array(links.diagonal())
        else:
            count = min(self.n_neighbors, X.shape[0] // 2)
            links = kneighbors_graph(X, count, metric=self.metric, n_jobs=self.n_jobs)
        return scipy.sparse.csr_array((links + links.T) / 2)


def _clouds_like(points: Any) -> Callable[[int], NDArray[Any]]:
    """Draws Gaussian clouds whose own mean and covariance are exactly those of the points.

    Given those two, Gaussian points are a uniformly random rotation, so the test is exact. Fresh
    draws from the covariance would add its sampling error twice, and lose power.
    """
    if scipy.sparse.issparse(points):
        raise UsageError(
            "a Gaussian cloud is dense; reduce sparse points first, as with TruncatedSVD"
        )
    mean = points.mean(axis=0, dtype=np.float64)
    _, lengths, axes = np.linalg.svd(points - mean, full_matrices=False)
    shape = (lengths[:, None] * axes)[: len(points) - 1]

    def cloud(seed: int) -> NDArray[Any]:
        noise = np.random.default_rng(seed).normal(size=(len(points), len(shape)))
        turn, triangle = np.linalg.qr(noise - noise.mean(axis=0))
        return np.asarray(mean + (turn * np.sign(triangle.diagonal())) @ shape)

    return cloud
