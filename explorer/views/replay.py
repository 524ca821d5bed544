"""The script and the page that replay a recording, with no kernel and no connection."""

import gzip
from base64 import b64encode
from html import escape

from explorer.views.base import asset
from explorer.views.chart import plotly_source

# The page may load nothing that is not in it.
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; "
    "img-src data: blob:"
)


def replay_script() -> str:
    """Return a script that defines ``explorerReplay(element, recording, {address})``."""
    files = asset("shared.js", "replay_widgets.js", "replay_grid.js", "replay.js")
    return f'(() => {{\n"use strict";\n{files}\n}})();'


def replay_style() -> str:
    """Return the styles that JupyterLab would otherwise give, in a light and a dark theme."""
    return asset("replay.css")


def replay_page(recording: str, title: str) -> str:
    """Return a page that holds a recording and all that it needs."""
    plotly = b64encode(gzip.compress(plotly_source(), 6, mtime=0)).decode()
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{escape(title)}</title>
<style>{replay_style()}</style>
<body class="ex-alone">
<main></main>
<noscript>This page needs JavaScript: open it in a web browser.</noscript>
<script>{replay_script()}</script>
<script>const shown = explorerReplay(document.querySelector("main"), "{recording}", {{ address: true }});</script>
<script>shown.then(() => explorerReplay.plotly("{plotly}"));</script>
</body>
</html>
"""  # noqa: E501
