"""Progress, Ctrl-C and display, as somebody at a terminal or in a notebook meets them."""

import io
import pickle
import signal
import sys
import threading
import types
from xml.etree import ElementTree

import networkx as nx
import pytest
import spinodal

CLUB = nx.karate_club_graph()


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture(name="notebook")
def pretend_notebook(monkeypatch):
    shell = types.SimpleNamespace(kernel=None, config={})
    ipython = types.SimpleNamespace(get_ipython=lambda: shell)
    monkeypatch.setitem(sys.modules, "IPython", ipython)


@pytest.mark.parametrize(
    ("stream", "options", "shown"),
    [
        (Terminal, {}, True),
        (Terminal, {"quiet": True}, False),
        (Terminal, {"progress": False}, False),
        (io.StringIO, {}, False),
        (io.StringIO, {"progress": True}, True),
    ],
)
def test_a_bar_shows_where_somebody_watches(stream, options, shown, monkeypatch):
    monkeypatch.setattr("spinodal._progress._QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", stream())
    spinodal.detect(CLUB, time_limit=0.3 if shown else 0.1, threads=1, **options)
    assert ("detect: " in sys.stderr.getvalue()) == shown == bool(sys.stderr.getvalue())


@pytest.mark.usefixtures("notebook")
def test_a_notebook_gets_a_bar_too(monkeypatch, capsys):
    monkeypatch.setattr("spinodal._progress._QUIET_SECONDS", 0)
    spinodal.detect(CLUB, time_limit=0.3, threads=1)
    assert "detect: " in capsys.readouterr().err


def test_ctrl_c_keeps_the_best_result_and_writes_no_file(tmp_path):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt, match="interrupted_result"):
        spinodal.detect(CLUB, time_limit=600, threads=1, output=tmp_path / "a.tsv")
    signal.signal(signal.SIGINT, previous)
    best = spinodal.interrupted_result()
    assert best.stopped_by == "interrupt"
    assert best.modularity == pytest.approx(
        nx.community.modularity(CLUB, best.communities)
    )
    assert list(tmp_path.iterdir()) == []


def shapes(result, kind):
    page = ElementTree.fromstring(result._repr_html_())
    return page.findall(f".//{{http://www.w3.org/2000/svg}}{kind}")


def test_a_result_shows_its_summary_a_picture_and_names_as_text():
    name = "<script>alert(1)</script>"
    graph = nx.relabel_nodes(CLUB, {node: f"{name}{node}" for node in CLUB})
    result = spinodal.detect(graph, pin={f"{name}0": "<b>"})
    page = ElementTree.fromstring(result._repr_html_())
    assert "4 communities" in page.find("pre").text
    assert [cell.text for cell in page.findall(".//td")[:2]] == [f"{name}0", "<b>"]
    assert len(shapes(result, "circle")) == 34
    assert len(shapes(pickle.loads(pickle.dumps(result)), "rect")) == 4
    assert "<table>" in spinodal.score(graph, result)._repr_html_()


def test_a_large_graph_is_drawn_only_in_a_notebook(request):
    ring = spinodal.generate("ring", groups=20, degree=80)
    assert len(shapes(spinodal.detect(ring, effort="fast"), "rect")) == 20
    request.getfixturevalue("notebook")
    assert len(shapes(spinodal.detect(ring, effort="fast"), "circle")) == 20
