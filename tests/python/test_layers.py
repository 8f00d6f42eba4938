"""Layers and updates from Python, beside the same from a file."""

import datetime

import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pytest
import spinodal

import igraph

# Two cliques, of which the second splits off a node that then leaves.
GRAPHS = [nx.barbell_graph(4, 0), nx.barbell_graph(4, 0), nx.barbell_graph(4, 0)]
GRAPHS[1].add_edges_from([(0, 7), (1, 7), (2, 7)], weight=5)
GRAPHS[2].remove_node(7)
ROWS = [
    (source, target, weight, layer)
    for layer, graph in enumerate(GRAPHS)
    for source, target, weight in graph.edges(data="weight", default=1)
]
FRAME = pd.DataFrame(ROWS, columns=["source", "target", "weight", "time"])
MULTIGRAPH = nx.from_pandas_edgelist(FRAME, edge_attr=True, create_using=nx.MultiGraph)


@pytest.mark.parametrize("kind", ["layers", "slices"])
@pytest.mark.parametrize(
    ("graph", "column"),
    [
        (GRAPHS, True),
        (dict(enumerate(GRAPHS)), True),
        (list(map(nx.to_scipy_sparse_array, GRAPHS)), True),
        ([list(GRAPHS[0].edges), FRAME[FRAME.time == 1].iloc[:, :3], GRAPHS[2]], True),
        (FRAME, "time"),
        (pl.DataFrame(FRAME.to_dict("list")), "time"),
        (ROWS, 3),
        (MULTIGRAPH, "time"),
        (igraph.Graph.from_networkx(MULTIGRAPH, vertex_attr_hashable="name"), "time"),
    ],
)
def test_every_form_gives_the_answer_of_the_file(graph, column, kind, tmp_path):
    FRAME.to_csv(tmp_path / "a.csv", index=False)
    expected = spinodal.detect(tmp_path / "a.csv", **{kind: "time"})
    found = spinodal.detect(graph, **{kind: column})
    assert (found.copies, found.energy) == (23, expected.energy)
    assert found.membership == {
        (int(node), layer): label
        for (node, layer), label in expected.membership.items()
    }
    assert found.membership[7, 0] != found.membership[7, 1] == found.membership[0, 1]
    shapes = [
        found,
        found.membership,
        found.communities,
        found.labels,
        found.to_frame(),
    ]
    scored = spinodal.score(graph, *shapes, **{kind: column})
    assert scored.table["energy"] == pytest.approx([found.energy] * len(shapes))


def test_a_dict_keeps_its_keys_and_their_order():
    graphs = dict(zip(["spring", "autumn", "winter"], GRAPHS, strict=True))
    found = spinodal.detect(graphs, slices=True, write_flexibility=True)
    assert list(dict.fromkeys(found.table["layer"])) == list(graphs)
    assert found.energy == spinodal.detect(GRAPHS, slices=True).energy
    assert found.to_frame("write_flexibility").set_index("node").flexibility[7] == 1
    fixed = spinodal.detect(graphs, coupling=np.inf).to_frame()
    assert fixed.groupby("node").community.nunique().max() == 1


@pytest.mark.filterwarnings("error")
def test_dates_are_binned_by_a_window():
    dated = FRAME.assign(
        time=pd.Timestamp("2024-01-01") + pd.to_timedelta(FRAME.time, "D")
    )
    daily = spinodal.detect(dated, slices="time")
    assert set(daily.table["layer"]) == set(dated.time)
    for window in ("2d", datetime.timedelta(days=2)):
        assert spinodal.detect(dated, slices="time", window=window).layers == 2


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: spinodal.cheeger(GRAPHS), "layers"),
        (
            lambda: spinodal.detect([GRAPHS[0], nx.DiGraph([(0, 1)])]),
            "only some layers",
        ),
        (
            lambda: spinodal.detect({"a": GRAPHS[0], "b": np.ones((4, 5))}),
            "layer 'b': ",
        ),
        (lambda: spinodal.detect(GRAPHS[0], slices=True), "name a column"),
        (lambda: spinodal.detect(GRAPHS[1], slices="weight"), "lacks 'weight'"),
        (lambda: spinodal.detect(np.ones((4, 4)), layers="kind"), "layers"),
    ],
)
def test_layers_are_never_flattened_in_silence(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_an_update_keeps_the_caller_s_labels():
    old = {node: ("left", "right")[node // 4] for node in GRAPHS[0]}
    grown = nx.compose(GRAPHS[0], nx.Graph([(8, 0), (8, 1)]))
    assert spinodal.detect(grown, update=old).membership == old | {8: "left"}
    first = spinodal.detect(GRAPHS[0])
    updated = spinodal.detect(GRAPHS[1], update=first, write_moves=True)
    assert updated.labels.dtype == first.labels.dtype
    moves = updated.tables["write_moves"]
    assert updated.changed_communities == [0, 1]
    assert 7 in moves["node"]
    assert moves["from"].tolist() == [first.membership[node] for node in moves["node"]]
