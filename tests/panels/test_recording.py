import base64
import gzip
import io
import re
from threading import Event

import networkx as nx
import pytest

import explorer as ex
from explorer.execution.stopping import Stopped
from tests.panels.using import downloads, upload


def recorded(panel, **options):
    """Return a panel's page, and the bytes of the recording in it."""
    ex.write_html(panel, file := io.BytesIO(), progress=False, **options)
    page = file.getvalue().decode()
    packed = re.search(r'querySelector\("main"\), "(.*?)"', page)[1]
    return page, gzip.decompress(base64.b64decode(packed))


def test_recording_leaves_the_panel_as_it_was():
    panel = ex.AssemblyPanel(3)
    before = panel.history, panel.scene
    recorded(panel)
    assert (panel.history, panel.scene) == before


def test_a_page_holds_only_what_it_shows(tmp_path):
    graph = nx.relabel_nodes(nx.star_graph(6), lambda node: f"person {node}")
    for number, node in enumerate(graph):
        graph.add_node(node, phone=f"private-{number}")
    nx.write_graphml(graph, tmp_path / "people.graphml")
    (tmp_path / "earlier.csv").write_text("hidden,names\nnames,here\n")
    panel = ex.EmergencePanel(n=10)
    upload(panel, tmp_path / "earlier.csv")
    upload(panel, tmp_path / "people.graphml")
    page, recording = recorded(panel)
    assert b"person 3" in recording
    for secret in ("private-", "earlier.csv", str(tmp_path), ex.__path__[0]):
        assert secret not in page and secret.encode() not in recording


def test_a_grid_past_the_limit_is_refused_before_recording(tmp_path):
    updates = []
    with pytest.raises(ValueError, match=r"about [\d,]+ states.*leave out one of the controls p, "):
        ex.write_html(
            ex.AssemblyPanel(),
            tmp_path / "page.html",
            controls=["p", "max_merges", "history_loss", "timeline"],
            progress=updates.append,
        )
    assert (updates, list(tmp_path.iterdir())) == ([], [])


@pytest.mark.parametrize(
    ("options", "message"),
    [({"controls": ["seed"]}, "one of .*'timeline'.* not 'seed'"), ({"pages": ["export"]}, "page")],
)
def test_what_cannot_be_recorded_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        recorded(ex.AssemblyPanel(3), **options)


def test_a_panel_whose_pages_all_need_a_kernel_says_so():
    with pytest.raises(ValueError, match="need a kernel"):
        recorded(ex.AssemblyPanel(2, pages=["build"]))


def test_a_cancelled_recording_keeps_the_earlier_file(tmp_path):
    (path := tmp_path / "page.html").write_text("earlier")
    stop, shares = Event(), []

    def progress(update):
        shares.append(update.done / update.total)
        if shares[-1] > 0.2:
            stop.set()

    with pytest.raises(Stopped):
        ex.write_html(ex.AssemblyPanel(4), path, progress=progress, stop=stop)
    assert shares == sorted(shares) and shares[-1] < 0.3
    assert path.read_text() == "earlier"


def test_a_button_that_only_the_explorer_has_is_left_out():
    both = ex.Explorer(assembly={"steps": 2, "controls": ["timeline", "send"]})
    assert b"Send to emergence" not in recorded(both.assembly)[1]


def test_the_export_page_records_the_first_page():
    files = downloads(ex.AssemblyPanel(2), "panel.html")
    assert files["panel.html"].startswith(b"<!doctype html>")
