"""What the emergence panel's pages share."""

from explorer.panels.base.page import Page
from explorer.panels.base.store import Store
from explorer.panels.emergence.figures import Figure
from explorer.panels.emergence.scene import EmergenceScene
from explorer.panels.emergence.state import EmergenceState
from explorer.views.chart import Chart

EmergenceStore = Store[EmergenceState, EmergenceScene]
EmergencePage = Page[EmergenceState, EmergenceScene]

# The class of a view whose groups are not the panel's. The list of groups is hidden beside it.
OTHER_GROUPS = "ex-other-groups"


def plot(chart: Chart, figure: Figure | str | None) -> None:
    """Draw a figure, or the reason why there is none. While one is on its way, fade the last."""
    if figure is None:
        chart.fade()
    elif isinstance(figure, str):
        chart.clear(figure)
    else:
        chart.show(*figure)
