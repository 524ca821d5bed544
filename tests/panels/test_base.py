"""The base of the panels, through the smallest panel that it allows."""

from dataclasses import dataclass

from explorer.network.parameters import Parameter
from explorer.panels.base.page import Page
from explorer.panels.base.panel import Panel
from explorer.panels.base.state import Scene, State, view
from tests.panels.using import hear

COUNT = Parameter("count", "Count", "", 1, least=0, slider=(0, 9, 1))
SIZE = Parameter("size", "How large", "", 1, least=1)


@dataclass(frozen=True, kw_only=True)
class Counted(State):
    count: int = 1
    size: int = 1
    picked: int = view(0, per_network=True)

    @property
    def subject(self):
        return self.size


class Halves(Page):
    title = "Halves"

    def __init__(self, panel):
        super().__init__(panel)
        self.calls, self.work = 0, self.computation(lambda result: None)

    def show(self, scene):
        def half(progress, stop):
            self.calls += 1
            if scene.state.count % 2:
                raise ValueError("the count is odd")
            return scene.state.count // 2

        self.work.run((scene.state.count,), half)


class Counter(Panel):
    PAGES = {"halves": Halves}  # noqa: RUF012

    def __init__(self, count=2):
        super().__init__(Counted(count=count), ["nodes"])
        self.builds = 0
        self.start([{each.name: self.bind.control(each) for each in (COUNT, SIZE)}])

    def build(self, state, task):
        self.builds += 1
        if state.count == 7:
            raise LookupError("seven")
        return Scene(state)


def test_a_failure_before_the_first_picture_shows_until_it_is_mended():
    panel = Counter(7)
    panel.change(all_properties=True)
    assert (panel.error, panel.busy.state) == ("LookupError: seven", {})
    panel.controls["count"].value = 4
    assert (panel.error, panel.page("halves").work.result) == ("", 2)


def test_a_state_that_cannot_be_built_leaves_no_step_to_undo():
    panel = Counter()
    panel.controls["count"].value = 7
    assert (panel.controls["count"].value, panel.history.past) == (2, ())
    assert panel.error == "LookupError: seven"


def test_a_refused_value_is_named_by_its_label_and_the_control_goes_back():
    panel = Counter()
    panel.controls["size"].value = 0
    assert panel.error.startswith("How large must be") and panel.controls["size"].value == 1


def test_a_view_field_builds_nothing_and_belongs_to_its_network():
    panel = Counter()
    panel.change(picked=3)
    assert (panel.builds, panel.history.past, panel.scene.state.picked) == (1, (), 3)
    panel.change(size=5)
    assert panel.state.picked == 0
    panel.undo()
    assert panel.state.picked == 3


def test_a_drag_that_returns_to_its_start_leaves_no_step_to_undo():
    panel = Counter()
    for count in (3, 4, 2):
        panel.controls["count"].value = count
    assert panel.controls["undo"].disabled


def test_work_runs_once_for_what_it_depends_on_and_its_error_goes_with_its_cause():
    panel = Counter(3)
    page = panel.page("halves")
    panel.change(size=2)
    assert (page.calls, page.work.bar.state["error"], panel.error) == (1, "the count is odd", "")
    hear(page.work.bar, event="again")
    assert page.calls == 2
    panel.change(count=8)
    assert (page.work.result, page.work.bar.state.get("error")) == (4, None)
