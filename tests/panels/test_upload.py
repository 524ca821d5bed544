"""The form in which a user says how an upload is read."""

import networkx as nx
import pytest

import explorer as ex
from explorer.network.convert import to_networkx
from explorer.panels.base.upload import Uploader
from tests.panels.using import hear, run_code, upload

CONTACTS = "20 a b RED 1.5\n40 b c RED 2.5\n60 c a BLU -3.5\n80 c d BLU 4.5\n"


@pytest.fixture
def send(tmp_path, monkeypatch):
    """Upload files to a new panel. Return it, the view of its uploads, and a way to work that."""
    monkeypatch.chdir(tmp_path)

    def send(kind=ex.EmergencePanel, **files):
        for name, text in files.items():
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        panel = kind()
        upload(panel, *(tmp_path / name for name in files))
        view = next(each for each in panel.children if isinstance(each, Uploader)).view
        return panel, view, lambda name, **details: hear(view, event="action", name=name, **details)

    return send


def roles(view):
    return " ".join(column["role"] for column in view.form["columns"])


def shown(panel, name):
    return to_networkx(panel.state.uploads[name].network)


def test_the_counts_follow_the_menus_and_one_press_accepts(send):
    panel, view, act = send(contacts=CONTACTS)
    assert roles(view) == "ignore source target ignore ignore"
    assert (view.form["counts"], panel.state.uploads) == ("4 nodes, 4 undirected edges", {})
    act("assign", column="column 4", role="target")
    assert view.form["counts"] == "5 nodes, 3 undirected edges"
    act("assign", column="column 4", role="source")
    assert roles(view) == "ignore target ignore source ignore"
    act("assign", column="column 4", role="ignore")
    act("accept")
    assert (view.form["error"], panel.state.uploads) == ("Choose a column for the source.", {})
    act("assign", column="column 3", role="source")
    act("assign", column="column 5", role="weight")
    assert "negative" in " ".join(note["text"] for note in view.form["notes"])
    act("choose", option="absolute", value=True)
    act("choose", option="directed", value=True)
    act("choose", option="reverse", value=True)
    act("accept")
    expected = {("a", "b", 1.5), ("b", "c", 2.5), ("c", "a", 3.5), ("c", "d", 4.5)}
    assert set(shown(panel, "contacts").edges(data="weight")) == expected
    assert set(run_code(panel)["graph"].edges(data="weight")) == expected
    assert (view.form, panel.error) == ({}, "")


def test_a_guess_has_its_alternative_and_undo_brings_it_back(send):
    panel, view, act = send(pairs="source,target\na,b\nb,c\n")
    before = view.files
    (answer,) = before[0]["notes"][0]["answers"]
    act("reread", file=0, option=answer["option"], value=answer["value"])
    assert (answer["label"], shown(panel, "pairs").is_directed()) == ("Read as directed", True)
    panel.undo()
    assert view.files == before


def test_the_form_goes_on_cancel_or_another_action_and_changes_nothing(send):
    panel, view, act = send(pairs="source,target\na,b\nb,c\n")
    state = panel.state
    act("open", file=0)
    act("choose", option="header", value=False)
    assert view.form["counts"] == "5 nodes, 3 undirected edges"
    act("close")
    assert (view.form, panel.state) == ({}, state)
    act("open", file=0)
    panel.undo()
    assert (view.form, view.files) == ({}, [])


def test_node_attributes_reach_the_network_and_the_code(send, tmp_path):
    panel, view, act = send(pairs="source,target\n1,2\n2,3\n")
    act("open", file=0)
    for text, error in (("id,club\nx,y\n", "no column"), ("Id,Label\n1,Ann\n4,Di\n", "")):
        (tmp_path / "people.csv").write_text(text)
        hear(view, event="begin")
        hear(view, text.encode(), event="piece", name="people.csv")
        hear(view, event="end")
        assert error in view.form["error"]
    assert view.form["counts"] == "4 nodes, 2 undirected edges"
    act("accept")
    labels = nx.get_node_attributes(shown(panel, "pairs"), "label")
    assert labels == nx.get_node_attributes(run_code(panel)["graph"], "label")
    assert labels == {"1": "Ann", "4": "Di"}
    (tmp_path / "people.csv").write_text("Id,Label\n1,Other\n")
    with pytest.raises(ValueError, match=r"you uploaded, people\.csv"):
        run_code(panel)


def test_the_encoding_can_be_changed(send):
    _, view, act = send(towns="source,target\nŁódź,Kraków\nKraków,Gdańsk\n".encode("cp1250"))
    act("open", file=0)
    assert view.form["rows"][0] == ["Łódź", "Kraków"]
    act("choose", option="encoding", value="cp1252")
    assert view.form["rows"][0] == ["£ódŸ", "Kraków"]


def test_an_answer_can_be_changed_after_it_is_accepted(send):
    panel, view, act = send(gaps="a b\nb c 2\n")
    act("accept")
    act("open", file=0)
    assert [answer.get("chosen") for answer in view.form["notes"][0]["answers"]] == [1, 0, None]
    act("choose", option="missing_weight", value=0)
    act("accept")
    assert panel.state.uploads["gaps"].file.options == {"missing_weight": 0}


def test_another_format_offers_its_attributes_as_weights(send):
    _, view, act = send(roads="graph [ edge [ source 1 target 2 km 5 ] ]")
    act("open", file=0)
    act("assign", column="km", role="weight")
    act("accept")
    assert "weighted by 'km'" in view.files[0]["account"]


def test_each_of_several_files_is_asked_about_in_turn(send):
    panel, view, act = send(ex.AssemblyPanel, one=CONTACTS, plain="a b\n", two="a,b,c\nb,c\n")
    for name in ("one", "two"):
        assert view.form["name"] == name
        assert "directed" not in [setting["option"] for setting in view.form["settings"]]
        act("accept")
    assert [each.network.size for each in panel.state.uploads.values()] == [4, 2, 3]
