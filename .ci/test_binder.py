"""Binder's steps, without an image: install, run postBuild, and start the lab and the app."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from dataclasses import replace
from importlib.resources import files
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import browsers
from tests.browser.driving import Notebook, PanelDriver, watched_page, work_both_panels
from tests.browser.servers import serving

ROOT = Path(__file__).resolve().parents[1]
PYTHON = (ROOT / "binder" / "runtime.txt").read_text().strip().removeprefix("python-")
LOCK = files("repo2docker") / "buildpacks" / "conda" / f"environment.py-{PYTHON}-linux-64.lock"
# What Binder's image has of Jupyter before it installs a repository.
JUPYTER = ["ipykernel", "ipywidgets", "jupyterlab", "notebook"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A copy of the files under version control."""
    folder = tmp_path_factory.mktemp("repository")
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    for name in listed.split("\0")[:-1]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, folder / name)
    return folder


def test_repo2docker_accepts_the_folder(repository):
    command = [sys.executable, "-m", "repo2docker", "--no-build", "--user-id=1000", "--user-name=a"]
    dockerfile = subprocess.check_output(
        [*command, repository], text=True, stderr=subprocess.STDOUT
    )
    for name in ("requirements.txt", "postBuild", "start"):
        assert f"binder/{name}" in dockerfile
    assert f"python={PYTHON}" in dockerfile


def locked_versions():
    """The Python packages in repo2docker's lock, whose files are named name-version-build."""
    return dict(re.findall(r"/([^/]+)-([^/-]+)-py[^/-]+\.(?:conda|tar)", LOCK.read_text()))


@pytest.fixture(scope="module")
def image(repository, tmp_path_factory):
    """Build an environment as Binder does, and return the variables that select it."""
    folder, locked = tmp_path_factory.mktemp("image"), locked_versions()
    venv.create(folder / "environment", with_pip=True)
    variables = {
        "PATH": f"{folder / 'environment' / 'bin'}:{os.environ['PATH']}",
        "NUMBA_CACHE_DIR": str(folder / "numba"),
    }
    (pins := folder / "pins.txt").write_text("".join(f"{n}=={v}\n" for n, v in locked.items()))
    for step in (
        ["pip", "install", "-q", "--constraint", pins, *JUPYTER],
        ["pip", "install", "-q", "-r", "binder/requirements.txt"],
        ["binder/postBuild"],
    ):
        subprocess.run(step, cwd=repository, env=os.environ | variables, check=True)
    return variables


def test_jupyter_stays_at_the_locked_versions(image):
    listed = subprocess.check_output(["pip", "list", "--format=json"], env=os.environ | image)
    installed = {each["name"]: each["version"] for each in json.loads(listed)}
    assert [installed[name] for name in JUPYTER] == [locked_versions()[name] for name in JUPYTER]


def test_the_lab_and_the_app_work_with_nothing_left_to_compile(repository, image):
    cache = Path(image["NUMBA_CACHE_DIR"])
    compiled = set(cache.rglob("*.nbc"))
    assert compiled

    command = ["binder/start", "jupyter", "lab", "--allow-root", "--ip=127.0.0.1"]
    with (
        serving(repository, command=command, environment=image) as server,
        sync_playwright() as playwright,
        watched_page(browsers.launch(playwright), server, height=2000) as page,
    ):
        cells = ("import explorer as ex", "ex.AssemblyPanel()", "ex.EmergencePanel()")
        book = Notebook(page, replace(server, folder=repository), *cells).run_all()
        work_both_panels(book.panel(0), book.panel(1))

        # A reload deletes the subshell that handles the widgets, here while it has a job.
        book.panel(1).click("More")
        book.command("docmanager:save")
        book.panel(1).type("n", 20_000)
        page.reload()
        book.await_kernel()
        expect(book.panel(1).row("Nodes").first).to_have_text("20,000")
        book.panel(1).type("n", 100)
        expect(book.panel(1).row("Nodes").first).to_have_text("100")

        book = Notebook(page, server, name="explorer-notebooks/0-start-here.ipynb").run_all()
        with book.panel().repainting():
            book.panel().click("Step")
        page.goto(f"{server.url}/voila/render/explorer-notebooks/app.ipynb?alpha=2")
        panel = PanelDriver(page, page.locator(".ex-panel:visible")).drawn()
        with panel.repainting():
            panel.press("α", "ArrowLeft", times=10)
    assert {path.name for path in set(cache.rglob("*.nbc")) - compiled} == set()
