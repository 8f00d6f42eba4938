"""Labels reach the right nodes, or the call is refused."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import spinodal

import igraph

CLUB = nx.karate_club_graph()
FACTIONS = dict(CLUB.nodes(data="club"))


def ami(graph, truth, **options):
    return spinodal.detect(graph, truth=truth, **options).agreement["ami"]


@pytest.fixture(name="ncol")
def ncol_file(tmp_path):
    """Two triangles, whose nodes appear in another order than that of their names."""
    path = tmp_path / "order.ncol"
    path.write_text("f a\na d\nd f\nd b\nb e\ne c\nc b\n")
    return path


def test_a_clustering_is_matched_by_name(ncol):
    graph = igraph.Graph.Read_Ncol(str(ncol), directed=False)
    clustering = graph.community_fastgreedy().as_clustering()
    reordered = graph.permute_vertices([3, 1, 4, 0, 5, 2])
    frame = pd.read_csv(ncol, sep=" ", names=["source", "target"])
    for form in (
        ncol,
        graph,
        reordered,
        nx.read_edgelist(ncol),
        frame,
        graph.get_adjacency_sparse(),
    ):
        assert ami(form, clustering) == pytest.approx(1)
    for form in (ncol, frame):
        for bare in (clustering.membership, pd.Series(clustering.membership)):
            with pytest.raises(spinodal.InputError, match="dict from node to label"):
                ami(form, bare)


def test_the_labels_of_a_result_keep_their_nodes(ncol):
    labels = spinodal.detect(ncol).labels
    assert ami(ncol, labels) == ami(nx.read_edgelist(ncol), labels) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(6))
def test_no_shape_of_partition_is_matched_to_the_wrong_nodes(seed, tmp_path):
    random = np.random.default_rng(seed)
    first, spell = seed % 2, (int, str, "n{}".format)[seed % 3]
    ring = nx.ring_of_cliques(3, 4)
    name = {node: spell(int(node) + first) for node in random.permutation(12)}
    graph = nx.Graph()
    graph.add_nodes_from(name.values())
    graph.add_edges_from((name[source], name[target]) for source, target in ring.edges)
    known = {name[node]: node // 4 for node in ring}
    nx.write_edgelist(graph, tmp_path / "g.edges", data=False)
    twin = igraph.Graph.from_networkx(graph, vertex_attr_hashable="name")
    named = [
        known,
        pd.Series(known).rename_axis("node"),
        pd.DataFrame({"node": known.keys(), "group": known.values()}),
        spinodal.detect(graph),
        spinodal.detect(graph).labels,
        spinodal.detect(graph).communities,
        igraph.VertexClustering(twin, [known[node] for node in graph]),
    ]
    for form in (graph, twin, nx.to_pandas_edgelist(graph), tmp_path / "g.edges"):
        for truth in named:
            assert ami(form, truth) == pytest.approx(1)

    in_graph_order = [known[node] for node in graph]
    by_rows = spinodal.detect(nx.to_scipy_sparse_array(graph))
    for truth in (in_graph_order, pd.Series(in_graph_order), by_rows):
        if seed % 3 == 2:
            assert ami(graph, truth) == pytest.approx(1)
        else:
            with pytest.raises(spinodal.InputError, match="in doubt"):
                ami(graph, truth)
    assert ami(twin, in_graph_order) == pytest.approx(1)


def test_truth_column_names_an_attribute_or_a_column(tmp_path):
    expected = ami(CLUB, FACTIONS)
    for graph in (CLUB, igraph.Graph.from_networkx(CLUB)):
        assert ami(graph, None, truth_column="club") == expected
    nx.write_graphml(CLUB, tmp_path / "club.graphml")
    assert ami(tmp_path / "club.graphml", None, truth_column="club") == expected
    people = pd.DataFrame(
        {
            "id": list(CLUB),
            "side": FACTIONS.values(),
            "parity": [node % 2 for node in CLUB],
        }
    )
    people = people.rename(columns={"side": "party"}).iloc[::-1]
    for truth in (people, people.set_index("id")):
        assert ami(CLUB, truth, truth_column="party") == expected
    with pytest.raises(spinodal.InputError, match=r"<truth>.*truth_column"):
        ami(CLUB, people)
    with pytest.raises(spinodal.InputError, match="club"):
        ami(CLUB, None, truth_column="klub")
