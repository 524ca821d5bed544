"""The course's notebooks, and keeping a user's copies of them up to date."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# A wheel holds the notebooks. A checkout has them beside the package.
NOTEBOOKS = next(
    folder for folder in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks") if folder.is_dir()
)
FIRST_NOTEBOOK = "0-start-here.ipynb"
APP_NOTEBOOK = "app.ipynb"

# A copy has its fingerprint under this key of its metadata, so a later edit can be recognised.
_STAMP = "explorer_fingerprint"
# The fingerprints of version 0.1.0's notebooks, whose copies have no stamp.
_UNSTAMPED = {
    "776bf2ede28a304f",
    "61dcddce76bd6947",
    "a1a8716c8227b5cb",
    "877e3720c99d6e3a",
    "c594b5e8ace05609",
    "d7aff27d18a3bf4a",
    "5f2be568ccc1d9ec",
    "108a6b700d81d9d0",
    "cb882889ea93c776",
    "ef7f369ad717c6ef",
}


def copy_notebooks(folder: Path) -> list[str]:
    """Bring `folder` up to date with the course, leaving alone all that the user has edited.

    A notebook is edited if its cells' text, or its name, differs from that of the copy. Running it
    is no edit. Unedited copies of notebooks that the course no longer has are removed.

    Returns
    -------
    list of str
        The names of the course's notebooks that are kept as the user left them.
    """
    folder.mkdir(parents=True, exist_ok=True)
    course = {path.name: json.loads(path.read_bytes()) for path in NOTEBOOKS.glob("*.ipynb")}
    kept = []
    for name in sorted({*course, *(path.name for path in folder.glob("*.ipynb"))}):
        path = folder / name
        found, unedited = _examine(path)
        wanted = fingerprint(name, course[name]) if name in course else None
        if found == wanted:
            continue
        if unedited:
            path.unlink(missing_ok=True)
        if wanted:
            course[name]["metadata"][_STAMP] = wanted
            try:
                with path.open("x", encoding="utf-8") as copy:
                    json.dump(course[name], copy, indent=1, ensure_ascii=False)
            except FileExistsError:
                kept.append(name)
    return kept


def fingerprint(name: str, notebook: dict[str, Any]) -> str:
    """Hash a notebook's name and text. Empty cells, which Shift+Enter adds, do not count."""
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    text = json.dumps([name, *(cell for cell in cells if cell[1])])
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _examine(path: Path) -> tuple[str | None, bool]:
    """Return a file's fingerprint, if it is a notebook, and whether it is an unedited copy."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        if path.is_file():
            notebook = json.loads(path.read_bytes())
            found = fingerprint(path.name, notebook)
            ours = found in _UNSTAMPED or found == notebook["metadata"].get(_STAMP)
            protected = path.is_symlink() or not path.stat().st_mode & 0o200
            return found, ours and not protected
    return None, False
