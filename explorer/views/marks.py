"""Marks on a slider's track, between which the arrow keys move."""

import traitlets

from explorer.views.base import View, script


class SliderMarks(View):
    """Marks `values` on the slider of a panel's control. It takes no room itself."""

    _esm = script("marks.js")

    control = traitlets.Unicode().tag(sync=True)
    #: Ascending values from 0 to 1, each on one of the slider's steps.
    values: traitlets.List = traitlets.List().tag(sync=True)

    def __init__(self, control: str) -> None:
        super().__init__("ex-marks", control=control)
