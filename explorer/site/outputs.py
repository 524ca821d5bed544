"""What a lesson's kernel displays while the site is built: recordings in place of widgets."""

from contextlib import suppress
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from tqdm.notebook import TqdmHBox

from explorer.panels.app.demo import Demo
from explorer.panels.app.explorer import Explorer
from explorer.panels.base.panel import Panel
from explorer.panels.base.recording import record
from explorer.studies.study import Study
from explorer.views.base import View
from explorer.views.chart import study_chart

#: An output of this type has a "recording", or None if only a kernel can show the widget.
RECORDING = "application/vnd.explorer.recording+json"


def display_as_recordings() -> None:
    """Have this kernel display each panel, chart and study as its recording."""
    shell: Any = get_ipython()
    formatter = shell.display_formatter.ipython_display_formatter
    for kind in (Demo, Explorer, View):
        formatter.for_type(kind, lambda widget: _display(record(widget)))
    formatter.for_type(Panel, lambda panel: _display(_record_panel(panel)))
    formatter.for_type(Study, lambda study: _display(record(study_chart(study))))
    formatter.for_type(TqdmHBox, lambda bar: None)


def _display(recording: str | None) -> None:
    display({RECORDING: {"recording": recording}}, raw=True)


def _record_panel(panel: Panel) -> str | None:
    """Record the pages and controls that a lesson chose, or else a panel's usual ones."""
    pages = [name for name in panel.pages if panel.PAGES[name].RECORDABLE]
    if not pages:
        return None
    chosen = pages if len(panel.pages) < len(panel.PAGES) else None
    if len(panel.shown_controls) < len(panel.controls):
        with suppress(ValueError):  # The grid of these controls is too large.
            return record(panel, pages=chosen, controls=[each.name for each in panel._operable()])
    return record(panel, pages=chosen)
