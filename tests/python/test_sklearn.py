import numpy as np
import pytest
import scipy.sparse
import spinodal
from sklearn.datasets import load_iris, make_blobs, make_moons
from sklearn.metrics import adjusted_rand_score, pairwise_distances
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator
from spinodal.sklearn import PottsClustering, _clouds_like

POINTS, BLOBS = make_blobs(150, n_features=8, centers=3, random_state=0)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("options", [{}, {"resolution": "auto", "effort": "fast"}])
def test_it_passes_the_checks_of_scikit_learn(options):
    checks = check_estimator(PottsClustering(**options))
    assert sum(check["status"] == "passed" for check in checks) > 40


@pytest.mark.parametrize(
    ("options", "data"),
    [
        ({}, POINTS),
        ({"resolution": "auto"}, POINTS),
        ({"metric": "cosine"}, scipy.sparse.csr_array(POINTS)),
        ({"metric": "precomputed"}, pairwise_distances(POINTS)),
        ({"affinity": "precomputed"}, rbf_kernel(POINTS, gamma=0.05)),
    ],
)
def test_points_distances_and_affinities_give_the_blobs(options, data):
    model = PottsClustering(random_state=0, **options).fit(data)
    assert adjusted_rand_score(BLOBS, model.labels_) == 1
    assert model.n_clusters_ == 3
    assert model.affinity_matrix_.diagonal().sum() == 0


@pytest.mark.parametrize("count", [None, 2])
def test_long_clusters_stay_whole_in_a_pipeline(count):
    points, moons = make_moons(300, noise=0.05, random_state=0)
    pipeline = make_pipeline(StandardScaler(), PottsClustering(count, random_state=0))
    assert adjusted_rand_score(moons, pipeline.fit_predict(points)) == 1


@pytest.mark.parametrize("shape", [(40, 3), (6, 20)])
def test_a_cloud_has_the_mean_and_covariance_of_the_points(shape):
    points = np.random.default_rng(0).exponential(size=shape)
    cloud = _clouds_like(points)(1)
    assert np.cov(cloud.T) == pytest.approx(np.cov(points.T))
    assert cloud.mean(axis=0) == pytest.approx(points.mean(axis=0))
    assert not np.allclose(cloud, points)


def test_gaussian_clouds_raise_few_alarms_though_they_beat_rewiring():
    alarms = rewired = 0
    for seed in range(20):
        points = np.random.default_rng(seed).normal(size=(80, 3)) * [3, 1, 0.5]
        model = PottsClustering(effort="fast", random_state=seed).fit(points)
        alarms += model.significance().significant
        rewired += spinodal.significance(
            model.affinity_matrix_, effort="fast"
        ).significant
    assert alarms <= 3
    assert rewired == 20


def test_real_groups_are_significant_at_any_number_of_threads():
    iris = load_iris().data
    one, two = (
        PottsClustering(2, random_state=0, n_jobs=jobs).fit(iris).significance(draws=19)
        for jobs in (1, 2)
    )
    assert (one.significant, one.null["kind"]) == (True, "gaussian cloud")
    assert one.null["energies"] == two.null["energies"]


def test_distances_are_not_held_against_rewired_graphs():
    distances = np.linalg.norm(POINTS[:, None] - POINTS[None], axis=2)
    model = PottsClustering(metric="precomputed", effort="fast").fit(distances)
    with pytest.raises(spinodal.UsageError, match="fit the points"):
        model.significance()


def test_an_error_in_a_cloud_reaches_the_caller():
    model = PottsClustering(n_jobs=2).fit(POINTS).set_params(metric="no such metric")
    with pytest.raises(ValueError, match="no such metric"):
        model.significance()
