"""Options as keywords, and what is said of a useless result."""

import warnings

import networkx as nx
import numpy as np
import pytest
import spinodal

CLUB = nx.karate_club_graph()


def test_values_arrive_unchanged():
    options = spinodal.detect(
        CLUB,
        resolution=np.float64(0.1) + 0.9001,
        seed=2**64 - 1,
        spins=np.int8(9),
        work=1e1,
        largest_component=np.True_,
    ).options
    assert options["resolution"] == 0.1 + 0.9001
    assert (options["seed"], options["spins"], options["work"]) == (2**64 - 1, 9, 10)
    assert options["largest_component"] is True


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"resoluton": 2}, TypeError, "did you mean resolution"),
        ({"resolution": [1, 2]}, TypeError, "resolution= takes a number"),
        ({"spins": True}, TypeError, "whole number"),
        ({"effort": object()}, TypeError, "effort"),
        ({"spins": 2.5}, spinodal.UsageError, "whole number"),
        ({"seed": -1}, spinodal.UsageError, "whole number"),
        ({"time_limit": float("nan")}, spinodal.UsageError, "time_limit"),
        ({"replicas": 4}, spinodal.UsageError, "only with method='temper'"),
    ],
)
def test_a_bad_keyword_is_named_as_python_spells_it(options, error, words):
    with pytest.raises(error, match=words):
        spinodal.detect(CLUB, **options)


def test_the_old_names_of_outputs_write_nothing(tmp_path):
    mine = tmp_path / "mine.tsv"
    mine.write_text("precious")
    with pytest.raises(TypeError, match="write_partitions"):
        spinodal.scan(CLUB, partitions=mine)
    assert mine.read_text() == "precious"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: spinodal.detect(CLUB, resolution=99), "alone.*resolution=1,"),
        (lambda: spinodal.run("detect", CLUB, resolution=0.01), "one community"),
        (lambda: spinodal.detect(nx.Graph([(0, 1, {"weight": 0})])), "zero"),
        (lambda: spinodal.scan(CLUB, from_=99, to=100), "lower from_"),
        (
            lambda: spinodal.detect(nx.relabel_nodes(CLUB, {0: "TP53", 1: "tp53"})),
            "tp53",
        ),
    ],
)
def test_a_useless_result_warns_once_at_the_callers_line(call, words):
    with pytest.warns(spinodal.ResultWarning, match=words) as caught:
        call()
    assert [warning.filename for warning in caught] == [__file__]


def test_ordinary_and_quiet_runs_do_not_warn():
    graph = nx.disjoint_union(CLUB, nx.path_graph(2))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        result = spinodal.detect(
            graph, largest_component=True, truth=[node % 3 for node in graph]
        )
        assert spinodal.detect(CLUB, resolution=99, quiet=True).warnings
    assert (caught, result.input["notes"]) == ([], [])
