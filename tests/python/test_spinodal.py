"""The module as its users call it, judged by networkx and igraph."""

import json
import pickle
import signal
import threading
import time
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
import spinodal

import igraph

DATA = Path(__file__).resolve().parents[2] / "data"
KARATE = DATA / "karate.edges"
CLUB = nx.karate_club_graph()
MATRIX = nx.to_scipy_sparse_array(CLUB)
BARBELL = nx.to_numpy_array(nx.barbell_graph(4, 0))


def assert_scored_as_networkx(graph, result, weight="weight"):
    expected = nx.community.modularity(graph, result.communities, weight=weight)
    assert result.modularity == pytest.approx(expected)


@pytest.mark.parametrize(
    "graph",
    [
        CLUB,
        igraph.Graph.from_networkx(CLUB),
        MATRIX,
        MATRIX.astype(np.float32).tocoo(),
        scipy.sparse.csc_matrix(MATRIX),
        MATRIX.toarray(),
        np.asfortranarray(MATRIX.toarray()),
        nx.to_pandas_edgelist(CLUB),
        nx.to_pandas_edgelist(CLUB).set_axis([0, 1, 2], axis=1),
        nx.to_pandas_edgelist(CLUB)[["weight", "target", "source"]],
        nx.to_pandas_adjacency(CLUB).iloc[:, ::-1],
    ],
)
def test_every_form_of_a_graph_gives_one_answer(graph, capfd):
    result = spinodal.detect(graph)
    assert_scored_as_networkx(CLUB, result)
    assert result.communities == spinodal.detect(CLUB).communities
    assert all(node in result.communities[result.membership[node]] for node in CLUB)
    plain, from_file = spinodal.detect(graph, weight=None), spinodal.detect(KARATE)
    assert plain.modularity == pytest.approx(0.419790, abs=1e-6) == from_file.modularity
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("seed", range(3))
def test_loops_repeats_isolates_and_nodes_of_any_type(kind, seed):
    random = np.random.default_rng(seed)
    nodes = [1, "1", (0, 1), frozenset([2]), object(), "", 2.5, *range(10, 20)]
    graph = kind()
    graph.add_nodes_from([*nodes, "alone"])
    for source, target, weight in random.integers(len(nodes), size=(50, 3)):
        graph.add_edge(
            nodes[source], nodes[target], **({"w": weight / 2} if weight else {})
        )
    result = spinodal.detect(graph, weight="w")
    assert_scored_as_networkx(graph, result, "w")
    assert result.labels.tolist() == [result.membership[node] for node in graph]
    matrix = nx.to_scipy_sparse_array(graph, weight="w")
    assert spinodal.score(matrix, result.labels).modularity == pytest.approx(
        result.modularity
    )


def test_igraph_names_and_clusterings():
    graph = igraph.Graph.Famous("Zachary")
    graph.vs["name"] = [f"n{99 - index}" for index in range(34)]
    result = spinodal.detect(graph)
    assert set(result.membership) == set(graph.vs["name"])
    clustering = igraph.VertexClustering(graph, result.labels)
    assert spinodal.score(graph, clustering).modularity == pytest.approx(
        clustering.modularity
    )


def test_bipartite_forms_agree():
    graph = nx.davis_southern_women_graph()
    matrix = nx.bipartite.biadjacency_matrix(graph, graph.graph["top"])
    shared_names = pd.DataFrame(np.argwhere(matrix.toarray()))
    expected = spinodal.detect(DATA / "davis.tsv", bipartite=True).modularity
    for form in (graph, matrix, shared_names):
        result = spinodal.detect(form, bipartite=True)
        assert len(result.membership) == 32
        assert spinodal.score(form, result, bipartite=True).modularity == pytest.approx(
            expected
        )


def test_signed_triangular_and_correlation_matrices():
    halves = [{0, 1, 2, 3}, {4, 5, 6, 7}]
    assert spinodal.detect(np.triu(BARBELL), directed=False).communities == halves
    signed = np.kron([[1, -1], [-1, 1]], np.full((4, 4), 0.5)) + np.eye(8) / 2
    for matrix in (signed, scipy.sparse.csr_array(signed)):
        result = spinodal.detect(matrix)
        assert (result.communities, result.frustration, result.edges) == (halves, 0, 28)


def test_dropped_rows_keep_their_place():
    result = spinodal.detect(np.pad(BARBELL, (1, 0)), largest_component=True)
    assert result.membership.tolist() == [-1, 0, 0, 0, 0, 1, 1, 1, 1]


def test_partitions_in_every_shape():
    found = spinodal.detect(CLUB)
    shapes = [
        found,
        found.membership,
        found.labels,
        found.communities,
        pd.Series(found.membership),
    ]
    scored = spinodal.score(CLUB, *shapes, truth=dict(CLUB.nodes(data="club")))
    assert scored.table["modularity"] == pytest.approx([found.modularity] * len(shapes))
    from_file = spinodal.detect(KARATE)
    assert spinodal.score(KARATE, from_file.labels).modularity == from_file.modularity
    assert (
        spinodal.detect(CLUB, pin={0: "hi", 33: "officer"}).membership[33] == "officer"
    )
    assert spinodal.detect(MATRIX, pin={0: 7}).membership[0] == 7


def test_named_columns_keep_the_weights():
    frame = nx.to_pandas_edgelist(CLUB)
    ends = ["source", "target"]
    assert spinodal.detect(frame, columns=ends).energy == spinodal.detect(CLUB).energy
    plain = spinodal.detect(frame, columns=[*ends, "weight"], weight=None)
    assert plain.modularity == pytest.approx(0.419790, abs=1e-6)


def test_a_missing_value_pins_nothing():
    pins = pd.Series({0: 5, 1: pd.NA, 33: pd.NA}, dtype="Int64")
    found = spinodal.detect(CLUB, pin=pins).membership
    assert found[1] != found[33]


def test_the_other_commands():
    grid = nx.grid_2d_graph(4, 4)
    assert (1, 1) in spinodal.local(grid, (1, 1)).table["node"]
    assert spinodal.cheeger(BARBELL).cheeger == pytest.approx(1 / 13)
    assert (
        "node"
        in spinodal.scan(CLUB, from_=0.5, to=2, write_partitions=True).tables[
            "write_partitions"
        ]
    )
    assert len(spinodal.significance(KARATE, rewirings=19).membership) == 34
    methods = ["anneal", "igraph-leiden"]
    assert spinodal.compare(CLUB, methods=methods, runs=1).table["method"] == methods
    made = spinodal.generate("ring", groups=5, degree=4)
    found = spinodal.detect(pd.DataFrame(made.tables["edges"]), truth=made)
    assert found.agreement["nmi"] == pytest.approx(1)


def test_sample_reports_and_bench(tmp_path):
    sampled = spinodal.sample(BARBELL, report=tmp_path / "a.html")
    assert sampled.communities == [{0, 1, 2, 3}, {4, 5, 6, 7}]
    assert "confidence" in (tmp_path / "a.html").read_text()
    plan = tmp_path / "plan.toml"
    plan.write_text(f'methods = ["anneal"]\n[[graphs]]\npath = "{KARATE}"\n')
    assert spinodal.bench(plan).table["modularity"] == pytest.approx(
        [0.419790], abs=1e-6
    )


def test_files_are_written_and_results_pickle(tmp_path):
    result = spinodal.detect(
        CLUB, output=tmp_path / "a.graphml", summary=tmp_path / "a.json"
    )
    assert json.loads((tmp_path / "a.json").read_text()) == result.summary
    assert nx.read_graphml(tmp_path / "a.graphml").number_of_edges() == 78
    assert pickle.loads(pickle.dumps(result)).membership == result.membership


@pytest.mark.parametrize(
    ("graph", "options", "error", "words"),
    [
        ("absent.edges", {}, FileNotFoundError, "absent"),
        (3, {}, TypeError, "not int"),
        (CLUB, {"colour": 1}, TypeError, "colour"),
        (CLUB, {"report": True}, TypeError, "report"),
        (CLUB, {"resolution": -1}, spinodal.UsageError, "resolution"),
        (CLUB, {"weight": "wieght"}, ValueError, "wieght"),
        (CLUB, {"directed": True}, ValueError, "undirected"),
        (CLUB, {"bipartite": True}, ValueError, "attribute"),
        (CLUB, {"initial": [0, 1]}, ValueError, "2 labels for 34"),
        (CLUB, {"pin": {0: 0, 99: 1}}, ValueError, "99"),
        (CLUB, {"output": DATA / "absent" / "a.tsv"}, OSError, "absent"),
        (nx.Graph(), {}, spinodal.InputError, "no nodes"),
        (np.triu(BARBELL), {}, ValueError, "triangle"),
        (np.ones((5, 2)), {}, ValueError, "not square"),
        (BARBELL * np.nan, {}, ValueError, "nan"),
        (BARBELL * 1j, {}, ValueError, "complex"),
        (pd.DataFrame({"a": [1], "b": [2], "year": [1999]}), {}, ValueError, "year"),
        (pd.DataFrame([[1, 2, 1.6e9], [2, 3, 1.7e9]]), {}, ValueError, "times"),
        (pd.DataFrame({"a": ["x"], "b": [None]}), {}, ValueError, "lacks a node"),
    ],
)
def test_mistakes_are_named(graph, options, error, words):
    with pytest.raises(error, match=words):
        spinodal.detect(graph, **options)


def test_another_thread_runs_and_its_interrupt_is_answered():
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        spinodal.detect(CLUB, time_limit=60)
    signal.signal(signal.SIGINT, previous)
    assert time.monotonic() - start < 30


@pytest.mark.parametrize("seed", range(4))
def test_rows_taken_directly_give_the_same_graph(seed):
    random = np.random.default_rng(seed)
    size = 5000
    ends = random.integers(size, size=(2, 4000))
    ends[1, ::100] = ends[0, ::100]
    half = scipy.sparse.coo_array(
        (random.normal(seed, size=4000), ends), shape=(size, size)
    )
    matrix = (half + half.T).tocsr()
    if seed == 3:
        matrix.data[:] = 1
    direct = spinodal.detect(matrix, effort="fast")
    listed = spinodal.detect(nx.from_scipy_sparse_array(matrix), effort="fast")
    assert direct.labels.tolist() == listed.labels.tolist()
    assert (direct.energy, direct.edges) == (listed.energy, listed.edges)
    assert direct.input["loops"] == listed.input["loops"] > 0
    matrix.data[len(matrix.data) // 2] *= 2
    assert spinodal.detect(matrix, effort="fast").input["kind"] == "directed"
