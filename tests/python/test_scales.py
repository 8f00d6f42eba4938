import networkx as nx
import pytest
import spinodal


def test_auto_finds_the_cliques_of_a_ring():
    result = spinodal.detect(
        nx.ring_of_cliques(60, 5), resolution="auto", effort="fast"
    )
    assert sorted(map(min, result.communities)) == list(range(0, 300, 5))
    assert result.resolution > 1
    assert result.scale["supported"]


def test_auto_warns_of_a_random_graph():
    with pytest.warns(spinodal.ResultWarning, match="no scale is supported"):
        spinodal.detect(
            nx.gnm_random_graph(100, 400, seed=1), resolution="auto", effort="fast"
        )


def test_each_level_of_a_hierarchy_is_a_partition():
    graph = nx.les_miserables_graph()
    result = spinodal.hierarchy(graph, max_size=8, effort="fast")
    top, leaves = result.level(1), result.level(-1)
    assert nx.community.modularity(graph, top.communities) == pytest.approx(
        top.modularity
    )
    assert max(map(len, leaves.communities)) <= 8
    for leaf in leaves.communities:
        assert len({top.membership[node] for node in leaf}) == 1
    assert spinodal.score(graph, leaves).modularity == pytest.approx(leaves.modularity)
    with pytest.raises(IndexError):
        result.level(0)
