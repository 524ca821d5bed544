import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from explorer import course
from explorer.course import copy_notebooks


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Make the course consist of these one-cell notebooks."""

    def release(**lessons):
        folder = tmp_path / "-".join(["release", *lessons.values()])
        folder.mkdir()
        for name, code in lessons.items():
            nbformat.write(new_notebook(cells=[new_code_cell(code)]), folder / f"{name}.ipynb")
        monkeypatch.setattr(course, "NOTEBOOKS", folder)

    return release


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "mine"


def code_in(folder):
    return {path.stem: nbformat.read(path, 4).cells[0].source for path in folder.iterdir()}


def save_as_jupyter(path, code=None):
    notebook = nbformat.read(path, 4)
    notebook.cells[0].update(execution_count=1, outputs=[new_output("stream", text="ran")])
    notebook.cells[0].source = code or notebook.cells[0].source
    notebook.cells.append(new_code_cell())
    notebook.metadata.language_info = {"name": "python", "version": "3.11"}
    nbformat.write(notebook, path)


def test_the_copies_are_the_course(folder):
    assert copy_notebooks(folder) == []
    for original in course.NOTEBOOKS.glob("*.ipynb"):
        nbformat.validate(copy := nbformat.read(folder / original.name, 4))
        assert copy.cells == nbformat.read(original, 4).cells


def test_an_upgrade_refreshes_only_what_is_not_edited(release, folder):
    release(unopened="old", run="old", edited="old", dropped="old", dropped_edited="old")
    copy_notebooks(folder)
    save_as_jupyter(folder / "run.ipynb")
    for name in ("edited", "dropped_edited"):
        save_as_jupyter(folder / f"{name}.ipynb", "mine")
    (folder / "duplicate.ipynb").write_bytes((folder / "run.ipynb").read_bytes())

    release(unopened="new", run="new", edited="new", added="new")
    assert copy_notebooks(folder) == ["edited.ipynb"]
    assert code_in(folder) == {
        **dict.fromkeys(["unopened", "run", "added"], "new"),
        **dict.fromkeys(["edited", "dropped_edited"], "mine"),
        "duplicate": "old",
    }


def test_outputs_stay_while_a_lesson_is_current(release, folder):
    release(lesson="old")
    copy_notebooks(folder)
    save_as_jupyter(path := folder / "lesson.ipynb")
    saved = path.read_bytes()
    assert (copy_notebooks(folder), path.read_bytes()) == ([], saved)


def test_a_copy_from_the_first_release_is_refreshed(release, folder):
    folder.mkdir()
    first = new_notebook(cells=[new_code_cell("import explorer as ex\n\nex.Demo()")])
    nbformat.write(first, folder / "app.ipynb")
    release(app="new")
    copy_notebooks(folder)
    assert code_in(folder) == {"app": "new"}


@pytest.mark.parametrize("content", [b"mine", b"", b"[]", b'{"cells": [1]}', b"\xff\xfe\xfd"])
def test_a_file_that_is_no_notebook_is_kept(release, folder, content):
    release(lesson="new")
    folder.mkdir()
    for name in ("lesson.ipynb", "other.ipynb"):
        (folder / name).write_bytes(content)
    assert copy_notebooks(folder) == ["lesson.ipynb"]
    assert [path.read_bytes() for path in folder.iterdir()] == [content] * 2


def test_a_read_only_or_linked_copy_is_kept(release, folder, tmp_path):
    release(locked="old", linked="old")
    copy_notebooks(folder)
    (folder / "locked.ipynb").chmod(0o444)
    (folder / "linked.ipynb").symlink_to((folder / "linked.ipynb").rename(tmp_path / "moved"))
    release(locked="new", linked="new")
    copy_notebooks(folder)
    assert code_in(folder) == {"locked": "old", "linked": "old"}
