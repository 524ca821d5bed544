"""Finding Chromium, or getting it. Browser tests fail without it: they never skip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch(playwright):
    return playwright.chromium.launch(executable_path=_find_or_get(playwright), args=QUIET)


def _find_or_get(playwright):
    installers = [[[sys.executable, "-m", "playwright", "install", "chromium"]]]
    if shutil.which("apt-get") and os.geteuid() == 0:
        installers.insert(0, [["apt-get", "update"], ["apt-get", "install", "-y", "chromium"]])
    for commands in [[], *installers]:
        for command in commands:
            subprocess.run(command, check=False)
        paths = [os.getenv("EXPLORER_CHROMIUM"), *map(shutil.which, NAMES)]
        for path in [*paths, playwright.chromium.executable_path]:
            if path and Path(path).exists():
                return path
    raise RuntimeError(
        "The browser tests need Chromium, which was not found and could not be installed. "
        "Install it, or set EXPLORER_CHROMIUM to its path."
    )
