import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from explorer.site import building
from explorer.site.building import FILES, build_site


@pytest.fixture
def course(tmp_path):
    (folder := tmp_path / "course").mkdir()
    for name in ("app", "1-old"):
        nbformat.write(new_notebook(cells=[new_markdown_cell(name)]), folder / f"{name}.ipynb")
    return folder


@pytest.fixture
def no_kernel(monkeypatch):
    monkeypatch.setattr(building, "_run", lambda page, folder: None)


def test_a_new_site_replaces_the_old_one_and_nothing_else(course, tmp_path, no_kernel):
    build_site(site := tmp_path / "site", course)
    (site / "mine.html").write_text("mine")
    (course / "1-old.ipynb").rename(course / "1-new.ipynb")
    build_site(site, course)
    assert {path.name for path in site.iterdir()} == {
        FILES,
        "index.html",
        "1-new.html",
        "mine.html",
    }


def test_a_page_of_the_users_is_not_overwritten(course, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match=r"index\.html is not from an earlier site"):
        build_site(tmp_path, course)
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_folder_without_notebooks_is_refused(tmp_path):
    with pytest.raises(ValueError, match="there are no notebooks in"):
        build_site(tmp_path / "site", tmp_path / "mistyped")


def test_a_notebook_that_fails_is_named_and_nothing_is_written(course, tmp_path):
    nbformat.write(new_notebook(cells=[new_code_cell("1 / 0")]), course / "app.ipynb")
    with pytest.raises(ValueError, match=r"(?s)app\.ipynb did not run.*ZeroDivisionError"):
        build_site(tmp_path / "site", course)
    assert list((tmp_path / "site").iterdir()) == []
