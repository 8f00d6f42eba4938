"""The backend, by networkx's own tests and as its users call it."""

import os
import subprocess
import sys
from itertools import pairwise

import networkx as nx
import pytest

CLUB = nx.karate_club_graph()
# These expect the very partition that networkx's Louvain finds from one seed.
EXACT = [
    "test_karate_club_partition",
    "test_undirected_selfloops",
    "test_none_weight_param",
    "test_directed_partition",
    # It expects one partition for two graphs whose optima differ.
    "test_multigraph",
]


def test_networkx_s_own_tests_pass(tmp_path):
    modules = [
        f"networkx.algorithms.community.tests.test_{name}"
        for name in ("louvain", "leiden")
    ]
    exact = " or ".join(EXACT)
    report = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--pyargs", *modules]
        + ["-k", f"not (test_louvain and ({exact}))"],
        # The fallback serves the functions that make and score the graphs.
        env=os.environ
        | {"NETWORKX_TEST_BACKEND": "spinodal", "NETWORKX_FALLBACK_TO_NX": "True"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert report.returncode == 0, report.stdout
    assert "skipped" not in report.stdout
    assert "xfailed" not in report.stdout


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "find", [nx.community.louvain_communities, nx.community.leiden_communities]
)
def test_the_backend_finds_the_optimum_of_the_graph_as_it_is_now(find):
    graph = nx.Graph(CLUB.edges)
    nx.set_edge_attributes(graph, nx.get_edge_attributes(CLUB, "weight"), "Weight")
    found = find(graph, backend="spinodal", seed=1)
    assert nx.community.modularity(graph, found) == pytest.approx(0.419790, abs=1e-6)
    graph[0][31]["weight"] = 50
    assert any(
        {0, 31} <= group for group in find(graph, backend="spinodal", effort="fast")
    )
    assert find(nx.Graph(), backend="spinodal") == []
    with pytest.raises(TypeError, match="did you mean effort"):
        find(graph, backend="spinodal", efort="fast")


def test_levels_are_nested_and_gain():
    levels = list(nx.community.louvain_partitions(CLUB, backend="spinodal", seed=1))
    assert len(levels) > 1
    for finer, coarser in pairwise(levels):
        assert all(any(part <= whole for whole in coarser) for part in finer)
        assert nx.community.modularity(CLUB, finer) < nx.community.modularity(
            CLUB, coarser
        )


def test_importing_networkx_does_not_import_spinodal():
    script = "import sys, networkx; assert 'spinodal' not in sys.modules"
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True)
