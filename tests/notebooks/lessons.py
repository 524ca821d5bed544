"""Reading the lessons, and running one in a kernel of its own."""

import json
import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*-*.ipynb"), key=lambda at: int(at.name.split("-")[0]))

# A sketch shows a study as a bare chart, so the studies are noted on their way to it.
_PREPARE = """
import explorer
get_ipython().sketched = {}
def _sketch(subject, sketch=explorer.sketch):
    get_ipython().sketched[chart := sketch(subject)] = subject
    return chart
explorer.sketch = _sketch
"""
_CHECK = """
import sys
sys.path.insert(0, {root!r})
from tests.notebooks.claims.checking import report
report({number}, list(Out.values()), get_ipython().sketched)
"""


def read(lesson):
    return nbformat.read(lesson, as_version=4)


def sources(lesson, kind):
    return [cell.source for cell in read(lesson).cells if cell.cell_type == kind]


def prose(lesson):
    """Return the text on one line, without marks of emphasis."""
    return re.sub(r"\s+", " ", " ".join(sources(lesson, "markdown")).replace("*", ""))


def run(lesson, folder):
    """Run a lesson in `folder`. Return its outputs, and the phrases that its results call for."""
    notebook = read(lesson)
    check = _CHECK.format(root=str(ROOT), number=LESSONS.index(lesson))
    notebook.cells.insert(0, nbformat.v4.new_code_cell(_PREPARE))
    notebook.cells.append(nbformat.v4.new_code_cell(check))
    NotebookClient(notebook, timeout=900, resources={"metadata": {"path": folder}}).execute()
    outputs = [output for cell in notebook.cells[:-1] for output in cell.get("outputs", [])]
    printed = [
        output.text for output in notebook.cells[-1].outputs if output.get("name") == "stdout"
    ]
    return outputs, json.loads("".join(printed))
