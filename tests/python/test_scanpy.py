"""spinodal.scanpy.detect beside scanpy.tl.leiden, on the blood cells that come with scanpy."""

import inspect

import numpy as np
import pytest
import scanpy as sc
import spinodal
from sklearn.metrics import adjusted_rand_score

pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning")
CELLS = sc.datasets.pbmc68k_reduced()


@pytest.fixture(name="cells")
def fresh_cells():
    return CELLS.copy()


def test_it_takes_the_keywords_of_leiden_with_their_defaults():
    ours = inspect.signature(spinodal.scanpy.detect).parameters
    theirs = inspect.signature(sc.tl.leiden).parameters
    for name in theirs.keys() - {"partition_type", "clustering_args", "flavor"}:
        assert ours[name].default == theirs[name].default, name


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ({}, "leiden"),
        ({"resolution": 0.5, "key_added": "coarse", "random_state": 3}, "coarse"),
        ({"use_weights": False, "directed": False}, "leiden"),
        ({"restrict_to": ("louvain", ["0", "1"])}, "leiden_R"),
    ],
)
def test_it_writes_what_leiden_writes(cells, options, key):
    options |= {"flavor": "igraph", "n_iterations": 2}
    theirs = sc.tl.leiden(cells, copy=True, **options)
    ours = spinodal.scanpy.detect(cells, copy=True, **options)
    assert key not in cells.obs
    assert list(ours.obs) == list(theirs.obs)
    assert ours.uns[key]["params"] == theirs.uns[key]["params"]
    names, expected = (each.obs[key].cat.categories for each in (ours, theirs))
    assert names.dtype == expected.dtype
    assert list(names[:3]) == list(expected[:3])
    assert adjusted_rand_score(ours.obs[key], theirs.obs[key]) > 0.7
    if "restrict_to" not in options:
        scores = spinodal.score(
            cells.obsp["connectivities"],
            ours.obs[key].tolist(),
            theirs.obs[key].tolist(),
            resolution=options.get("resolution"),
            unweighted=not options.get("use_weights", True),
        )
        assert scores.table["energy"][0] <= scores.table["energy"][1]


def test_every_way_to_name_the_graph(cells):
    assert spinodal.scanpy.detect(cells) is None
    graph = cells.obsp["other"] = cells.obsp.pop("connectivities")
    cells.uns["near"] = {"connectivities_key": "other"}
    for way in ({"obsp": "other"}, {"neighbors_key": "near"}, {"adjacency": graph}):
        spinodal.scanpy.detect(cells, key_added="again", **way)
        assert cells.obs["again"].tolist() == cells.obs["leiden"].tolist()
    with pytest.raises(ValueError, match=r"run scanpy\.pp\.neighbors"):
        spinodal.scanpy.detect(cells)
    with pytest.raises(TypeError, match="did you mean key_added"):
        spinodal.scanpy.detect(cells, key_add="x")


def test_confidences_and_a_chosen_resolution_are_saved(cells, tmp_path):
    spinodal.scanpy.detect(cells, "auto", confidence=True, effort="fast")
    cells.write_h5ad(tmp_path / "cells.h5ad")
    saved = sc.read_h5ad(tmp_path / "cells.h5ad")
    assert 0.1 < saved.uns["leiden"]["params"]["resolution"] < 10
    links, labels = cells.obsp["connectivities"].tocoo(), cells.obs["leiden"].to_numpy()
    is_border = np.isin(
        range(cells.n_obs), links.row[labels[links.row] != labels[links.col]]
    )
    chances = saved.obs["leiden_confidence"]
    assert 0.5 < chances[is_border].mean() < chances[~is_border].mean() <= 1
    spinodal.scanpy.detect(saved, effort="fast")
    assert "leiden_confidence" not in saved.obs
