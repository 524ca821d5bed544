"""What a lesson's kernel displays while the site is built: recordings in place of widgets."""

from collections.abc import Generator
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from ipywidgets import Button
from tqdm.notebook import TqdmHBox

from explorer.panels.app.demo import Demo
from explorer.panels.app.explorer import Explorer
from explorer.panels.base.panel import Panel
from explorer.panels.base.recording import record
from explorer.panels.base.snapshot import Values
from explorer.studies.study import Study
from explorer.views.base import View
from explorer.views.chart import study_chart

#: An output of this type has a "recording", or None if only a kernel can show the widget.
RECORDING = "application/vnd.explorer.recording+json"


def display_as_recordings() -> None:
    """Have this kernel display each panel, chart and study as its recording."""
    shell: Any = get_ipython()
    widgets = shell.display_formatter.ipython_display_formatter
    for kind in (Demo, Explorer, Panel, View):
        widgets.for_type(kind, lambda widget: display(_bundle(widget), raw=True))
    widgets.for_type(TqdmHBox, lambda bar: None)
    # As a plain bundle, since a study that is running updates its own output.
    bundles = shell.display_formatter.mimebundle_formatter
    bundles.for_type(Study, lambda study: _bundle(study_chart(study)))


def _bundle(widget: Any) -> dict[str, Any]:
    if isinstance(widget, Explorer):
        recording = record(widget, each=_as_shown)
    elif not isinstance(widget, Panel):
        recording = record(widget)
    elif widget.recordable_pages:
        recording = record(SimpleNamespace(recording=partial(_as_shown, widget)))
    else:
        return {RECORDING: {"recording": None}}
    return {RECORDING: {"recording": recording}}


def _as_shown(panel: Panel, values: Values) -> Generator[float, None, dict[str, Any]]:
    """Record the pages and controls that a lesson chose, or else a panel's usual ones."""
    pages = panel.recordable_pages if len(panel.pages) < len(panel.PAGES) else None
    if len(panel.shown_controls) < len(panel.controls):
        with suppress(ValueError):  # The grid of these controls is too large.
            return (yield from panel.recording(values, _controls_of(panel), pages))
    return (yield from panel.recording(values, pages=pages))


def _controls_of(panel: Panel) -> list[str]:
    """Return the sliders and lists on show, and the usual ones that a button on show moves.

    A page's own controls would multiply the grid, so they count only where there are no others.
    """
    state, bounds = panel.state, {bound.name: bound for bound in panel.bound.values()}
    operable = [bound.name for bound in panel.operable()]
    shown = [name for name in panel.shown_controls if name in bounds]
    buttons = [bounds[name] for name in shown if isinstance(panel.controls[name], Button)]
    pressed = [button.write(state, None) for button in buttons]
    moved = [
        name
        for name in panel.RECORDED
        if name in bounds
        and any(bounds[name].read(after) != bounds[name].read(state) for after in pressed)
    ]
    chosen = [name for name in shown if name in operable] + moved
    usual = [name for page in panel.pages for name in panel.PAGES[page].RECORDED]
    return [*(chosen or operable), *usual]
