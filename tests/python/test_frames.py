"""A DataFrame gives the graph that its file gives, or a message that names the doubt."""

import io
import re

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import spinodal

import igraph

pytestmark = pytest.mark.filterwarnings("ignore::spinodal.ResultWarning")

BARBELL = ["a,b", "a,c", "b,c", "d,e", "d,f", "e,f", "c,d"]


def table(header, *cells):
    """The barbell, with further columns that each run through their cells."""
    rows = [
        ",".join([edge, *(column[row % len(column)] for column in cells)])
        for row, edge in enumerate(BARBELL)
    ]
    return "\n".join([header, *rows]) + "\n"


def facts(result):
    groups = {frozenset(map(str, group)) for group in result.communities}
    return result.nodes, result.edges, result.model, round(result.energy, 9), groups


@pytest.mark.parametrize(
    ("text", "reading", "nodes"),
    [
        ("source,target\n1,2\n2,3\n3,1\n3,x\n", {}, 4),
        (
            (
                "source,target\n1000000000000000001,1000000000000000002\n"
                "1000000000000000002,1000000000000000003\n1000000000000000003,18000000000000000000\n"
            ),
            {},
            4,
        ),
        (",1,2,3,4\n1,0,1,1,0\n2,1,0,1,0\n3,1,1,0,1\n4,0,0,1,0\n", {"index_col": 0}, 4),
        (",1,2,3,4\n1,0,1,1,0\n2,1,0,1,0\n3,1,1,0,1\n4,0,0,1,0\n", {}, 4),
        (",p,q,r\np,1,0.8,-0.3\nq,0.8,1,0.1\nr,-0.3,0.1,1\n", {"index_col": 0}, 3),
        (",p,q,r\np,1,0.8,\nq,0.8,1,\nr,,,\n", {"index_col": 0}, 3),
        (",X1,X2,X3\n1,0,2,1\n2,2,0,0\n3,1,0,0\n", {"index_col": 0}, 3),
        (table("Source,Target,Weight", "123"), {"dtype": str}, 6),
        (table("Source,Target,Weight", "123"), {"index_col": 0}, 6),
        (table("u,v,count", "123"), {"index_col": [0, 1]}, 6),
        (table("Source,Target,Type", ["Directed"]), {}, 6),
        (table("Source,Target,Type,Weight", ["Directed", "Undirected"], "123"), {}, 6),
        (table("from,to,kind", ["friend", "foe"]), {}, 6),
        ("\n".join(f"{edge},2" for edge in BARBELL), {"header": None}, 6),
    ],
)
def test_a_frame_gives_the_graph_of_its_file(text, reading, nodes, tmp_path):
    path = tmp_path / "graph.csv"
    path.write_text(text)
    result = spinodal.detect(pd.read_csv(path, **reading))
    assert result.nodes == nodes
    assert facts(result) == facts(spinodal.detect(path))


@pytest.mark.parametrize("seed", range(5))
def test_the_types_of_the_two_columns_do_not_matter(seed):
    random = np.random.default_rng(seed)
    plain = pd.DataFrame(
        random.integers(12, size=(30, 2)), columns=["source", "target"]
    )
    kinds = random.choice(
        ["int32", "uint64", "float64", "str", "Int64", "category"], size=2
    )
    mixed = plain.astype(dict(zip(plain.columns, kinds, strict=True)))
    assert facts(spinodal.detect(mixed)) == facts(spinodal.detect(plain))


def test_rival_weights_are_refused_and_the_advice_works():
    frame = pd.read_csv(io.StringIO(table("source,target,score,count", "123", "71")))
    with pytest.raises(ValueError, match=r"score.*count") as refusal:
        spinodal.detect(frame)
    assert not re.search(r"--[a-z]", str(refusal.value))
    for name in ("score", "count", None):
        graph = nx.from_pandas_edgelist(frame, edge_attr=True)
        result = spinodal.detect(frame, weight=name)
        assert result.modularity == pytest.approx(
            nx.community.modularity(graph, result.communities, weight=name)
        )
    with pytest.raises(ValueError, match=r"score.*count"):
        spinodal.detect(graph)


def test_an_attribute_called_weight_in_any_case_is_the_weight():
    graph = nx.Graph(
        [(0, 1, {"Weight": "1"}), (1, 2, {"Weight": "10"}), (2, 3, {"Weight": "1"})]
    )
    for form in (graph, igraph.Graph.from_networkx(graph)):
        result = spinodal.detect(form)
        assert (len(result.communities), result.input["weight"]) == (1, "Weight")
    assert len(spinodal.detect(graph, weight=None).communities) == 2


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (
            pd.DataFrame(np.random.default_rng(0).random((500, 2)), columns=["x", "y"]),
            "coordinates",
        ),
        (pd.DataFrame(np.random.default_rng(0).random((500, 2))), "coordinates"),
        (pd.DataFrame({"source": [1e18, 2e18], "target": [2e18, 3e18]}), "floats"),
        (pd.DataFrame({"source": [1], "target": [2], "Weight": ["heavy"]}), "heavy"),
        (
            pd.DataFrame({"source": [1, 2], "target": [2, 3], "weight": [1, None]}),
            "row 1",
        ),
        (pd.DataFrame({"source": ["a", ""], "target": ["b", "c"]}), "row 1"),
    ],
)
def test_a_doubtful_frame_is_refused(frame, words):
    with pytest.raises(ValueError, match=words):
        spinodal.detect(frame)


def test_attributes_go_through_to_a_graph_file(tmp_path):
    graph = nx.Graph()
    graph.add_node("zoe", country="BE", code="007", age=30, alone=False)
    graph.add_node("amy", country="FR", age=41)
    graph.add_node("dropped", country="NL")
    graph.add_edge("zoe", "amy", year=1999, weight=2.5)
    graph.add_edge("zoe", "bob", year=2001, weight=1)
    twin = igraph.Graph.from_networkx(graph, vertex_attr_hashable="name")
    for form in (graph, twin, nx.to_pandas_edgelist(graph)):
        spinodal.detect(form, output=tmp_path / "a.graphml", largest_component=True)
        written = nx.read_graphml(tmp_path / "a.graphml")
        written = nx.relabel_nodes(
            written,
            {node: data["label"] for node, data in written.nodes.items()},
        )
        assert (
            written.edges["amy", "zoe"].items() >= {"year": 1999, "weight": 2.5}.items()
        )
        if not isinstance(form, pd.DataFrame):
            assert written.nodes["zoe"].items() >= graph.nodes["zoe"].items()
            assert "country" not in written.nodes["bob"]


def test_attributes_are_read_only_for_a_graph_file(tmp_path):
    class Touchy:
        def __str__(self):
            raise RuntimeError("touched")

    graph = nx.barbell_graph(3, 0)
    graph.nodes[0]["mood"] = Touchy()
    assert len(spinodal.detect(graph, output=tmp_path / "a.tsv").communities) == 2
    with pytest.raises(RuntimeError, match="touched"):
        spinodal.detect(graph, output=tmp_path / "a.gml")
    assert not (tmp_path / "a.gml").exists()
