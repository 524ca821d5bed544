"""Starting JupyterLab or Voilà, on this computer only unless the user says otherwise."""

import html
import webbrowser
from collections.abc import Mapping
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import urlencode

from explorer.course import APP_NOTEBOOK, FIRST_NOTEBOOK, NOTEBOOKS


def serve_lab(folder: Path, options: list[str]) -> None:
    """Run JupyterLab in `folder`, open on the first lesson."""
    from jupyterlab.labapp import LabApp

    defaults = {
        "ServerApp.root_dir": folder,
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.allow_root": True,
        "LabApp.default_url": f"/lab/tree/{FIRST_NOTEBOOK}",
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    LabApp.launch_instance(with_defaults(options, defaults, LabApp.aliases))


def serve_app(options: list[str]) -> None:
    """Run Voilà on the app's notebook, behind a token."""
    from voila.app import Voila

    class App(Voila):
        def launch_browser(self) -> None:
            # Voilà's own leaves the token out. It goes through a private file, as other users of
            # the computer can read a browser's command line.
            token = urlencode({"token": self.identity_provider.token})
            address = html.escape(f"{self.connection_url}?{token}")
            page = Path(self.connection_dir) / "open.html"
            page.write_text(f'<meta http-equiv="refresh" content="0;url={address}">')
            try:
                browser = webbrowser.get(self.browser or None)
            except webbrowser.Error:
                self.log.warning("No web browser was found: open the address above in one.")
            else:
                Thread(target=browser.open, args=(page.as_uri(), self.webbrowser_open_new)).start()

    defaults = {"Voila.ip": "127.0.0.1", "Voila.auto_token": True}
    notebook = str(NOTEBOOKS / APP_NOTEBOOK)
    App.launch_instance([notebook, *with_defaults(options, defaults, Voila.aliases)])


def with_defaults(
    options: list[str], defaults: Mapping[str, object], aliases: Mapping[Any, Any]
) -> list[str]:
    """Add to a command line each default that it does not set, by its full name or an alias."""
    names = [option.lstrip("-").partition("=")[0] for option in options if option.startswith("-")]
    given = [aliases.get(name.replace("_", "-"), name) for name in names]
    return [
        *(f"--{name}={value}" for name, value in defaults.items() if name not in given),
        *options,
    ]
