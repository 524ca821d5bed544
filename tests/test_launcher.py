import pytest

from explorer.launcher import FIRST_NOTEBOOK, NOTEBOOKS, copy_notebooks, main


def test_notebooks_are_copied_but_never_over_edited_ones(tmp_path):
    (tmp_path / FIRST_NOTEBOOK).write_text("mine")
    copy_notebooks(tmp_path)
    assert (tmp_path / FIRST_NOTEBOOK).read_text() == "mine"
    assert {path.name for path in tmp_path.iterdir()} == {
        path.name for path in NOTEBOOKS.glob("*.ipynb")
    }


def test_a_folder_that_cannot_be_written_is_explained(tmp_path, capsys):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit):
        main(["--folder", str(tmp_path / "file")])
    assert "choose another --folder" in capsys.readouterr().err
