"""Finding Chromium and Firefox, or getting them. Browser tests fail without them: none skips."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROGRAMS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
    "firefox": ("firefox-esr", "firefox"),
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
START_MS = 300_000


def launch(playwright, name="chromium"):
    """Start a headless browser: "chromium" or "firefox"."""
    kind = getattr(playwright, name)
    path = _find_or_get(name, kind.executable_path)
    if name == "chromium":
        return kind.launch(executable_path=path, args=QUIET, timeout=START_MS)
    # Any Firefox but Playwright's own build is driven through WebDriver BiDi.
    channel = None if path == kind.executable_path else "moz-firefox"
    return kind.launch(executable_path=path, channel=channel, timeout=START_MS)


def _find_or_get(name, playwrights_own):
    variable = f"EXPLORER_{name.upper()}"
    installers = [[[sys.executable, "-m", "playwright", "install", name]]]
    if shutil.which("apt-get") and os.geteuid() == 0:
        package = PROGRAMS[name][0]
        installers.insert(0, [["apt-get", "update"], ["apt-get", "install", "-y", package]])
    for commands in [[], *installers]:
        for command in commands:
            subprocess.run(command, check=False)
        for path in [os.getenv(variable), playwrights_own, *map(shutil.which, PROGRAMS[name])]:
            if path and Path(path).exists():
                return path
    raise RuntimeError(
        f"The browser tests need {name.title()}, which was not found and could not be installed. "
        f"Install it, or set {variable} to its path."
    )
