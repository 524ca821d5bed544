"""Real JupyterLab and Voilà servers on loopback, started by the `explorer` command."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

# The `explorer` command, less its compiling in the background, which would slow the tests.
COMMAND = [
    sys.executable,
    "-c",
    "import contextlib, explorer.launcher as it; it._compiling = contextlib.nullcontext; it.main()",
]
LAB_SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
    "@jupyterlab/docmanager-extension/plugin": {"autosave": False},
}


@dataclass(frozen=True)
class Server:
    url: str
    token: str
    folder: Path
    process: subprocess.Popen


@contextmanager
def serving(home, app=False, command=COMMAND, environment=(), options=("--no-browser",)):
    """Run the command with its settings and notebooks under `home`."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    for name, values in LAB_SETTINGS.items():
        path = home / "settings" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    variables = os.environ | {name: str(home / folder) for name, folder in folders.items()}
    lab = ["--ServerApp.port_retries=0", "--LabApp.expose_app_in_browser=True"]
    options = [f"--port={port}", *options, *(["--app"] if app else lab)]
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, *options],
            cwd=home,
            env=variables | dict(environment),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        token = _await_token(process, log, port)
        yield Server(f"http://127.0.0.1:{port}", token, home / "explorer-notebooks", process)
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()


def _await_token(process, log, port):
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        printed = re.search(rf":{port}\S*token=(\w+)", log.read_text())
        with socket.socket() as probe:
            if printed and probe.connect_ex(("127.0.0.1", port)) == 0:
                return printed[1]
        time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
