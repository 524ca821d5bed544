"""The `explorer` command."""

import argparse
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import explorer

_PACKAGE = Path(__file__).parent
# A wheel holds the notebooks. A checkout has them beside the package.
NOTEBOOKS = next(
    folder for folder in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks") if folder.is_dir()
)
FIRST_NOTEBOOK = "0-start-here.ipynb"
APP_NOTEBOOK = "app.ipynb"


def main(arguments: Sequence[str] | None = None) -> None:
    """Open the course in JupyterLab, or serve the app."""
    parser = argparse.ArgumentParser(
        prog="explorer",
        description="Open the explorer's notebooks in JupyterLab, on this computer only.",
        epilog="Other options, such as --port=9000 or --no-browser, go to JupyterLab or Voilà.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--folder",
        type=Path,
        default=Path("explorer-notebooks"),
        help="where the notebooks are copied, never over existing ones (default: %(default)s)",
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--app", action="store_true", help="serve the panels with no code in sight")
    mode.add_argument("--prepare", action="store_true", help="copy and compile, and then exit")
    options, others = parser.parse_known_args(arguments)

    if not options.app:
        try:
            copy_notebooks(options.folder)
        except OSError as error:
            parser.error(f"the notebooks cannot be copied ({error}): choose another --folder")
    if options.prepare:
        return compile_ahead()
    with _compiling():
        _serve_app(others) if options.app else _serve_lab(options.folder.resolve(), others)


@contextmanager
def _compiling() -> Iterator[None]:
    command = [sys.executable, "-c", "from explorer.launcher import *; compile_ahead()"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as compiler:
        try:
            yield
        finally:
            compiler.terminate()


def copy_notebooks(folder: Path) -> None:
    """Copy into `folder` each notebook that is not there already."""
    folder.mkdir(parents=True, exist_ok=True)
    for notebook in NOTEBOOKS.glob("*.ipynb"):
        with suppress(FileExistsError), (folder / notebook.name).open("xb") as copy:
            copy.write(notebook.read_bytes())


def compile_ahead() -> None:
    """Fill Numba's cache, beginning with what the first pictures need."""
    import networkx as nx

    from explorer.emergence.search.methods import METHODS
    from explorer.network.controls.sampling import CONTROL_MODELS

    run = explorer.assemble(20, seed=1)
    explorer.layout(run.largest())
    tree, mesh = (explorer.preferential_attachment(60, m, 1.5, seed=1) for m in (1, 3))
    large = explorer.preferential_attachment(600, 2, 1.0, seed=1)
    for graph in (tree, mesh, large, nx.cycle_graph(300), nx.path_graph(3000)):
        explorer.properties(explorer.spectral_sweep(graph).best)
        explorer.properties(graph)
        explorer.properties(graph, "diameter")
    explorer.history_loss(run, 3, futures=4, seed=1, progress=False)
    for erased in (False, True):
        explorer.ensemble(4, 12, seed=1, erase_history=erased, progress=False)
    for model in CONTROL_MODELS:
        for graph in (mesh, large):
            explorer.controls(graph, model, samples=4, seed=1, progress=False)
    for method in METHODS:
        explorer.coarse_grain(mesh, method, seed=1)


def _serve_lab(folder: Path, others: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            str(folder / FIRST_NOTEBOOK),
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{FIRST_NOTEBOOK}",
            "--ServerApp.ip=127.0.0.1",
            "--ServerApp.allow_root=True",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            *others,
        ]
    )


def _serve_app(others: list[str]) -> None:
    from voila.app import Voila

    Voila.launch_instance(
        [
            str(NOTEBOOKS / APP_NOTEBOOK),
            "--Voila.ip=127.0.0.1",
            "--Voila.auto_token=True",
            *others,
        ]
    )
