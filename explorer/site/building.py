"""Running the notebooks, and writing a page for each."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import jinja2
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError

from explorer.course import APP_NOTEBOOK, NOTEBOOKS
from explorer.site.outputs import RECORDING
from explorer.site.text import code_html, markdown_html
from explorer.views.chart import plotly_source
from explorer.views.replay import replay_script, replay_style

#: The site's folder of scripts and styles.
FILES = "explorer-files"
#: A cell with this tag is marked as a step that the site cannot do.
NEEDS_KERNEL = "needs-kernel"

_ASSETS = files(__package__) / "assets"
_SIGNATURE = b'<meta name="generator" content="explorer">'
_SET_UP = "__import__('explorer.site.outputs').site.outputs.display_as_recordings()"


@dataclass(frozen=True)
class Page:
    """A notebook, and the page that it becomes."""

    path: Path
    notebook: Any

    @property
    def name(self) -> str:
        """The page's file name. The first page of all is the demo."""
        return "index.html" if self.is_demo else f"{self.path.stem}.html"

    @property
    def is_demo(self) -> bool:
        """Whether this is the app, whose code is not shown."""
        return self.path.name == APP_NOTEBOOK

    @property
    def title(self) -> str:
        """The notebook's first heading."""
        texts = (cell.source for cell in self.notebook.cells if cell.cell_type == "markdown")
        lines = (line for text in texts for line in text.splitlines())
        otherwise = self.notebook.metadata.get("title", self.path.stem)
        return next((line[2:] for line in lines if line.startswith("# ")), otherwise)


def build_site(
    folder: Path, notebooks: Path | None = None, announce: Callable[[str], object] = print
) -> None:
    """Write the demo and the lessons to `folder`, in place of any site that was built there.

    Parameters
    ----------
    folder
        Nothing in it changes unless every notebook runs.
    notebooks
        A folder of notebooks to use in place of the course. They are run in it.
    announce
        Is told of each notebook as it starts.
    """
    pages = _read(notebooks or NOTEBOOKS)
    for page in pages:
        if (path := folder / page.name).exists() and not _is_ours(path):
            raise ValueError(f"{path} is not from an earlier site: choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    content = {
        f"{FILES}/site.js": f"{replay_script()}\n{_asset('site.js')}".encode(),
        f"{FILES}/site.css": f"{replay_style()}\n{_asset('site.css')}".encode(),
        f"{FILES}/plotly.min.js": plotly_source(),
    }
    with TemporaryDirectory() as scratch:
        for count, page in enumerate(pages, 1):
            announce(f"Recording {count} of {len(pages)}: {page.title}")
            _run(page, notebooks or Path(scratch))
            content |= _render(page, pages)

    shutil.rmtree(folder / FILES, ignore_errors=True)
    (folder / FILES).mkdir()
    for path in filter(_is_ours, list(folder.glob("*.html"))):
        path.unlink()
    for name, data in content.items():
        (folder / name).write_bytes(data)


def _read(notebooks: Path) -> list[Page]:
    """Return the demo, which is ours unless the folder has one, and the lessons in order."""
    paths = [path for path in notebooks.glob("*.ipynb") if path.name != APP_NOTEBOOK]
    if not paths:
        raise ValueError(f"there are no notebooks in {notebooks}")
    if any(path.stem == "index" for path in paths):
        raise ValueError("index.html is the demo's page: rename index.ipynb")
    # By the number that a name starts with, so that 10 comes after 9.
    paths.sort(key=lambda path: path.name.zfill(len(path.name.lstrip("0123456789")) + 9))
    demo = next(filter(Path.exists, [notebooks / APP_NOTEBOOK, NOTEBOOKS / APP_NOTEBOOK]))
    return [Page(path, nbformat.read(path, as_version=4)) for path in (demo, *paths)]


def _run(page: Page, folder: Path) -> None:
    cells = page.notebook.cells
    cells.insert(0, nbformat.v4.new_code_cell(_SET_UP))
    client = NotebookClient(page.notebook, kernel_name="python3", store_widget_state=False)
    client.extra_arguments = ["--log-level=ERROR"]
    try:
        client.execute(cwd=str(folder))
    except (CellExecutionError, DeadKernelError) as error:
        raise ValueError(f"{page.path.name} did not run. {error}") from None
    del cells[0]
    # IPython shows an error in a display formatter, but does not count the cell as failed.
    for cell in cells:
        for output in cell.get("outputs", []):
            if output.output_type == "error" and "raises-exception" not in _tags(cell):
                raise ValueError(f"{page.path.name} could not be recorded: {output.evalue}")


def _render(page: Page, pages: list[Page]) -> dict[str, bytes]:
    """Return the files of one page: its HTML, and a script for each recording."""
    content: dict[str, bytes] = {}
    names = {each.path.name: each.name for each in pages}

    def script_of(recording: str) -> str:
        name = f"{FILES}/{page.path.stem}-{len(content) + 1}.js"
        content[name] = f'explorerSite.show("{recording}");\n'.encode()
        return name

    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {
        "markdown": lambda source: markdown_html(source, names),
        "code": code_html,
        "script": script_of,
    }
    environment.tests["needing_a_kernel"] = lambda cell: NEEDS_KERNEL in _tags(cell)
    environment.tests["recorded"] = lambda cell: RECORDING in cell.outputs[-1].get("data", {})
    template = environment.from_string(_asset("page.html"))
    html = template.render(page=page, pages=pages, FILES=FILES, RECORDING=RECORDING)
    return content | {page.name: html.encode()}


def _tags(cell: Any) -> list[str]:
    return cell.metadata.get("tags", [])


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _is_ours(path: Path) -> bool:
    return path.is_file() and _SIGNATURE in path.read_bytes()
