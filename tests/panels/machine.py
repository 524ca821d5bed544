"""What must hold after any sequence of actions in a panel. Each panel's tests add their own."""

import contextlib
import tempfile
from dataclasses import replace
from pathlib import Path

import ipywidgets
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from explorer.panels.base.links import pack, unpack
from explorer.panels.base.saved import to_record
from tests.panels.using import downloads, upload

# Shrinking a failure would take minutes.
SETTINGS = settings(max_examples=40, stateful_step_count=15, phases=[Phase.generate])
FILES = {
    "square.csv": "a,b\nb,c\nc,d\nd,a\n",
    "star.csv": "from,to,size\nhub,w,1\nhub,x,1\nhub,y,2\nhub,z,2\nz,end,5\n",
}


class PanelMachine(RuleBasedStateMachine):
    """Works every bound control of the panel and of the pages it has opened, and uploads files."""

    #: The download that reopens the panel.
    SAVED = ""

    def open(self, **arguments):
        """Return a new panel."""
        raise NotImplementedError

    def shown(self, panel):
        """Return what a panel shows, in a form that can be compared."""
        raise NotImplementedError

    def check_code(self):
        """Assert that the panel's code rebuilds what it shows."""
        raise NotImplementedError

    def __init__(self):
        super().__init__()
        self.exits = contextlib.ExitStack()
        self.folder = Path(self.exits.enter_context(tempfile.TemporaryDirectory()))
        self.exits.enter_context(contextlib.chdir(self.folder))
        self.panel = self.exits.enter_context(contextlib.closing(self.open()))
        self.before, self.saves = self.panel.history, 0

    def teardown(self):
        try:
            self.survives_saving()
            self.survives_a_link()
            self.check_code()
        finally:
            self.exits.close()

    @rule(data=st.data())
    def use_a_control(self, data):
        usable = [
            control
            for control, bound in self.panel.bound.items()
            if not (control.disabled or control.layout.display == "none" or bound.seconds)
        ]
        control = usable[data.draw(st.integers(0, len(usable) - 1))]
        if isinstance(control, ipywidgets.Button):
            control.click()
        elif isinstance(control, ipywidgets.Dropdown):
            control.index = data.draw(st.integers(0, len(control.options) - 1))
        elif isinstance(control, ipywidgets.Checkbox):
            control.value = not control.value
        elif hasattr(control, "max"):
            steps = data.draw(st.integers(0, round((control.max - control.min) / control.step)))
            control.value = control.min + steps * control.step
        else:
            control.value = data.draw(st.integers(-1, 12))

    @rule(data=st.data())
    def open_a_page(self, data):
        self.panel.page(data.draw(st.sampled_from(self.panel.pages)))

    @rule(name=st.sampled_from(sorted(FILES)))
    def upload_a_network(self, name):
        (self.folder / name).write_text(FILES[name])
        upload(self.panel, self.folder / name)
        assert name in self.panel.state.uploads

    @rule()
    def reopen(self):
        upload(self.panel, self.save())

    @rule(name=st.sampled_from(["undo", "redo"]))
    def travel(self, name):
        getattr(self.panel, name)()
        self.before = self.panel.history

    @rule()
    def undo_then_redo_changes_nothing(self):
        if self.panel.history.past:
            state, shown = self.panel.state, self.shown(self.panel)
            self.panel.undo()
            self.panel.redo()
            self.before = self.panel.history
            assert (self.panel.state, self.shown(self.panel)) == (state, shown)

    @invariant()
    def nothing_is_lost_beyond_undo(self):
        before, now = self.before, self.panel.history
        assert set(before.present.uploads) <= set(now.present.uploads)
        # A drag of a slider is one step, so the state to keep is the one before the drag.
        dragging = before.gesture and len(now.past) <= len(before.past)
        kept = before.past[-1] if dragging else before.present
        assert kept in [state.with_view_of(kept) for state in (*now.past, now.present)]
        self.before = now

    @invariant()
    def the_screen_shows_the_state(self):
        assert self.panel.settled().state == self.panel.state
        assert "Error" not in self.panel.error

    def save(self):
        page, self.saves = self.panel.state.page, self.saves + 1
        path = self.folder / f"saved-{self.saves}.json"
        path.write_bytes(downloads(self.panel, self.SAVED)[self.SAVED])
        self.panel.change(page=page)
        return path

    def survives_saving(self):
        path = self.save()
        with contextlib.closing(self.open()) as other:
            upload(other, path)
            other.change(page=self.panel.state.page)
            assert other.error == ""
            assert self.shown(other) == self.shown(self.panel)
            assert self.record(other.state) == self.record(self.panel.state)

    def record(self, state):
        return to_record(state)

    def survives_a_link(self):
        state = self.panel.state
        packed, left_out = pack(state, state.arguments())
        if not left_out:
            arguments = {key: str(value) for key, value in state.arguments().items()}
            linked = unpack(type(state), arguments, packed)
            assert linked == replace(state, uploads={})
            with contextlib.closing(self.open(state=linked)) as other:
                assert self.shown(other) == self.shown(self.panel)
