"""The `explorer` command."""

import argparse
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from explorer.course import copy_notebooks
from explorer.serving import serve_app, serve_lab

FOLDER = Path("explorer-notebooks")


def main(arguments: Sequence[str] | None = None) -> None:
    """Open the course in JupyterLab, serve the app, or build the site."""
    parser = argparse.ArgumentParser(
        prog="explorer",
        description="Open the explorer's notebooks in JupyterLab, on this computer only.",
        epilog="Other options, such as --port=9000 or --no-browser, go to JupyterLab or Voilà.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--folder",
        type=Path,
        help=f"where the notebooks are copied, never over edited ones (default: {FOLDER}); "
        "with --site, your own notebooks to publish",
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--app", action="store_true", help="serve the panels with no code in sight")
    mode.add_argument("--prepare", action="store_true", help="copy and compile, and then exit")
    mode.add_argument(
        "--site", type=Path, metavar="FOLDER", help="write the demo and the course as static pages"
    )
    options, others = parser.parse_known_args(arguments)
    if others and (options.prepare or options.site):
        parser.error(f"unrecognized arguments: {' '.join(others)}")

    if options.site:
        from explorer.site.building import build_site

        try:
            build_site(options.site, options.folder)
        except (OSError, ValueError) as error:
            parser.exit(1, f"explorer: no site was built: {error}\n")
        return print(f"Open {options.site / 'index.html'}, or put the folder on any web host.")
    folder = options.folder or FOLDER
    if not options.app:
        try:
            kept = copy_notebooks(folder)
        except OSError as error:
            parser.error(f"the notebooks cannot be copied ({error}): choose another --folder")
        if kept:
            print(f"Kept as you edited them: {', '.join(kept)}. Rename one to get a new copy.")
    if options.prepare:
        from explorer.precompile import compile_ahead

        return compile_ahead()
    with _compiling():
        serve_app(others) if options.app else serve_lab(folder.resolve(), others)


@contextmanager
def _compiling() -> Iterator[None]:
    """Compile in another process, for as long as the server runs."""
    command = [sys.executable, "-m", "explorer.precompile"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as compiler:
        try:
            yield
        finally:
            compiler.terminate()
