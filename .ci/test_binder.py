"""Binder's steps, without an image: install, run postBuild, and start the lab and the app."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.driving import Notebook, PanelDriver, watched_page
from tests.browser.servers import serving

ROOT = Path(__file__).resolve().parents[1]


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
    assert "python=3.11" in dockerfile


def test_the_lab_and_the_app_start_with_nothing_left_to_compile(repository, tmp_path):
    venv.create(tmp_path / "environment", with_pip=True)
    programs, cache = tmp_path / "environment" / "bin", tmp_path / "numba"
    variables = {"PATH": f"{programs}:{os.environ['PATH']}", "NUMBA_CACHE_DIR": str(cache)}
    for step in (["pip", "install", "-q", "-r", "binder/requirements.txt"], ["binder/postBuild"]):
        subprocess.run(step, cwd=repository, env=os.environ | variables, check=True)
    compiled = set(cache.rglob("*.nbc"))
    assert compiled

    command = ["binder/start", "jupyter", "lab", "--allow-root", "--ip=127.0.0.1"]
    with (
        serving(repository, command=command, environment=variables) as server,
        sync_playwright() as playwright,
        watched_page(chromium.launch(playwright), server) as page,
    ):
        panel = (
            Notebook(page, server, name="explorer-notebooks/0-start-here.ipynb").run_all().panel()
        )
        with panel.repainting():
            panel.click("Step")
        page.goto(f"{server.url}/voila/render/explorer-notebooks/app.ipynb?alpha=2")
        panel = PanelDriver(page, page.locator(".ex-panel:visible")).drawn()
        with panel.repainting():
            panel.press("α", "ArrowLeft", times=10)
    assert {path.name for path in set(cache.rglob("*.nbc")) - compiled} == set()
