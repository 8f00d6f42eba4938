"""Any table or list is a graph, and what one call gives, another takes."""

from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import spinodal

DATA = Path(__file__).resolve().parents[2] / "data"
CLUB = nx.karate_club_graph()
EDGES = list(CLUB.edges(data="weight"))
COLUMNS = dict(zip(["source", "target", "weight"], zip(*EDGES), strict=True))
POLARS = pl.DataFrame(COLUMNS)


@pytest.mark.parametrize(
    "graph",
    [
        lambda: EDGES,
        lambda: iter(EDGES),
        lambda: list(map(list, EDGES)),
        lambda: CLUB.edges,
        lambda: CLUB.edges(data=True),
        lambda: nx.get_edge_attributes(CLUB, "weight"),
        lambda: {name: np.array(column) for name, column in COLUMNS.items()},
        lambda: nx.to_numpy_array(CLUB).tolist(),
        lambda: POLARS,
        POLARS.lazy,
        POLARS.to_dicts,
        lambda: POLARS.select("weight", pl.col("target").cast(pl.UInt8), "source"),
        lambda: nx.subgraph_view(nx.MultiGraph(CLUB), filter_node=lambda _: True),
    ],
)
def test_lists_and_frames_give_the_answer_of_the_graph(graph):
    result, expected = spinodal.detect(graph()), spinodal.detect(CLUB)
    assert (result.communities, result.energy) == (
        expected.communities,
        expected.energy,
    )


def test_pairs_may_hold_any_nodes():
    grid = nx.grid_2d_graph(4, 4)
    assert (
        spinodal.detect(list(grid.edges)).membership == spinodal.detect(grid).membership
    )
    assert spinodal.detect([(0, 1), (1, 2)], quiet=True).nodes == 3
    assert spinodal.detect(np.array(CLUB.edges), format="edges").edges == 78


def test_polars_follows_the_rules_of_files(tmp_path):
    path = tmp_path / "matrix.csv"
    path.write_text(
        "name,p,q,r,s\np,1,0.8,-0.3,\nq,0.8,1,0.1,0\nr,-0.3,0.1,1,0.5\ns,,0,0.5,1\n"
    )
    for file in (path, DATA / "lesmis.csv"):
        result = spinodal.detect(pl.read_csv(file))
        assert result.membership == spinodal.detect(file).membership
    ids = pl.DataFrame({"source": [2**60, 2**60 + 1], "target": [2**60 + 1, None]})
    with pytest.raises(spinodal.InputError, match="row 1 lacks a node"):
        spinodal.detect(ids)


@pytest.mark.parametrize(
    ("graph", "error", "words"),
    [
        ([], spinodal.InputError, "no edges"),
        ([1, 2], TypeError, "pair of nodes"),
        ([(1, 2), (3,)], spinodal.InputError, "length"),
        ([(1, 2, "heavy")], spinodal.InputError, "heavy"),
        ([[0, 1], [1, 0]], spinodal.UsageError, "matrix or edges"),
        ({"a": ["b"], "b": ["a"]}, TypeError, "source and target"),
        (np.array(CLUB.edges), spinodal.UsageError, "format='edges'"),
        (spinodal.detect(CLUB), TypeError, "holds no graph"),
    ],
)
def test_a_doubtful_list_is_refused(graph, error, words):
    with pytest.raises(error, match=words):
        spinodal.detect(graph)


@pytest.mark.parametrize("graph", [CLUB, DATA / "lesmis.csv"])
def test_the_tables_of_all_commands_merge_on_community(graph, tmp_path):
    found = spinodal.detect(graph, output=tmp_path / "found.tsv")
    nodes = found.to_frame()
    shapes = [found, found.table, nodes, found.to_frame(backend="polars")]
    for partition in (*shapes, tmp_path / "found.tsv"):
        rows = spinodal.score(graph, partition, per_community=True).to_frame()
        merged = nodes.merge(rows, on="community")
        assert merged.groupby("community").size().tolist() == rows["size"].tolist()
    for other in (spinodal.sample, spinodal.significance):
        frame = other(graph, found, effort="fast").to_frame()
        assert frame["community"].dtype == nodes["community"].dtype == np.int64


@pytest.mark.parametrize(
    "label", [str, int, lambda side: (side, "x"), bool, "{:03}".format]
)
def test_labels_come_back_as_they_were_given(label):
    given = {node: label(node // 17) for node in CLUB}
    sampled = spinodal.sample(CLUB, given, effort="fast")
    assert list(map(repr, sampled.membership.values())) == list(
        map(repr, given.values())
    )
    assert set(sampled.table["runner_up"]) <= {*given.values(), None}


def test_a_generated_graph_is_a_graph_and_a_truth():
    made = spinodal.generate("planted", nodes=60, groups=2, degree=1.5, mixing=0)
    found = spinodal.detect(made, truth=made)
    assert (found.nodes, found.edges, found.agreement["nodes"]) == (60, made.edges, 60)
    assert spinodal.detect(made.tables["edges"]).energy == pytest.approx(found.energy)
    assert spinodal.score(made, made).coverage == 1


def test_a_plan_may_be_a_dict_and_its_options_keep_their_types(monkeypatch):
    monkeypatch.chdir(DATA)
    plan = {
        "seeds": range(1, 3),
        "graphs": [
            {"generate": "lfr", "nodes": 200, "mixing": np.array([0.1, 0.3])},
            {"path": Path("karate.edges"), "largest_component": True},
        ],
        "methods": [{"method": "anneal", "effort": "fast", "min_size": 2}],
    }
    runs = spinodal.bench(plan).to_frame("runs")
    assert runs["mixing"].tolist()[:4] == [0.1, 0.1, 0.3, 0.3]
    assert runs["mixing"].isna().tolist() == [False] * 4 + [True] * 2
    assert runs["min_size"].dtype == np.int64
    assert runs["largest_component"].tolist()[-1] is True
    assert pd.api.types.is_string_dtype(runs["effort"])
    with pytest.raises(spinodal.UsageError, match=r"^plan: min_size= takes"):
        spinodal.bench(plan | {"methods": [{"method": "anneal", "min_size": -1}]})
    with pytest.raises(TypeError, match="'graphs' holds a Graph"):
        spinodal.bench({"graphs": [CLUB]})
