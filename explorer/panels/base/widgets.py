"""The stock controls, in the panels' style."""

import math
from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import ipywidgets as widgets

from explorer.catalogue import PROPERTIES
from explorer.network.parameters import Parameter

# The class of a widget that a recorded page leaves out.
NEEDS_KERNEL = "ex-needs-kernel"
_STYLE = {"description_width": "initial"}
# A Dropdown goes blank at the value None, so this stands for it among the options.
_NONE = object()


def box(classes: str, *children: widgets.Widget) -> widgets.Box:
    """Return a container that the stylesheet arranges by these classes."""
    return widgets.Box(children, _dom_classes=classes.split())


def control_for(parameter: Parameter, listed: bool = False) -> Any:
    """Return a list, a checkbox, a slider that acts while it is dragged, or a box for a number."""
    label, hint, whole = parameter.label, parameter.meaning, isinstance(parameter.default, int)
    if listed or parameter.choices is not None:
        return choice(label, hint, parameter.choices or {})
    if isinstance(parameter.default, bool):
        return widgets.Checkbox(description=label, tooltip=hint, indent=False)
    if parameter.slider:
        return (widgets.IntSlider if whole else widgets.FloatSlider)(**_labelled(label, hint))
    return (widgets.IntText if whole else widgets.FloatText)(**_labelled(label, hint))


def property_parameter(name: str, label: str, default: str) -> Parameter:
    """Return a choice among all the properties."""
    choices = {key: each.label for key, each in PROPERTIES.items()}
    return Parameter(name, label, "Any property", default, choices=choices)


def fit_slider(control: Any, value: float, start: float, end: float, step: float) -> None:
    """Give a slider its range, made wide and fine enough for `value`."""
    start, end = min(start, math.floor(value)), max(end, math.ceil(value))
    # The page snaps a value to the slider's steps, and would report that as a move.
    while step > 1e-6 and not math.isclose(value / step, round(value / step), abs_tol=1e-6):
        step = 10.0 ** math.ceil(math.log10(step) - 1)
    control.max = max(end, control.min)  # Neither end may pass the other.
    control.min, control.max, control.step = start, end, step
    if isinstance(control, widgets.FloatSlider):
        control.readout_format = f".{max(2, math.ceil(-math.log10(step)))}f"


def set_choices(control: widgets.Dropdown, choices: Mapping[Any, str]) -> None:
    """Give a list other values, each with its label."""
    if control.options != (listed := _options(choices)):
        control.options = listed


def choice(label: str, hint: str, choices: Mapping[Any, str]) -> widgets.Dropdown:
    """Return a list of values, each with its label, set to the first."""
    return widgets.Dropdown(options=_options(choices), **_labelled(label, hint))


def button(label: str, hint: str, action: Callable[[], object], main: bool = False) -> Any:
    """Return a button that calls `action`."""
    made = widgets.Button(description=label, tooltip=hint, button_style="primary" if main else "")
    made.on_click(lambda _: action())
    return made


class Words(widgets.HTML):
    """Plain text, which is never taken for markup or mathematics."""

    def __init__(self, text: str = "", classes: str = "ex-words") -> None:
        super().__init__(escape(text), _dom_classes=classes.split())

    def say(self, text: str) -> None:
        """Replace the text."""
        self.value = escape(text)


def set_value(control: widgets.ValueWidget, value: Any) -> None:
    """Set a control, leaving alone a slider that is there but for rounding."""
    if not isinstance(value, float) or not math.isclose(value, control.value, abs_tol=1e-9):
        control.value = _NONE if value is None else value


def chosen(value: Any) -> Any:
    """Return what a control's value stands for, without a slider's rounding error."""
    if isinstance(value, float):
        return round(value, 9)
    return None if value is _NONE else value


def has_range(control: Any) -> bool:
    """Whether a control offers a finite set of values."""
    return isinstance(control, widgets.Dropdown | widgets.Checkbox) or hasattr(control, "max")


def values_of(control: Any) -> list[Any]:
    """Return every value that a list, a checkbox or a slider offers."""
    if isinstance(control, widgets.Dropdown):
        return [chosen(value) for _, value in control.options]
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    steps = round((control.max - control.min) / control.step)
    return [chosen(control.min + count * control.step) for count in range(steps + 1)]


def label_of(control: Any, value: Any) -> Any:
    """Return what stands for a value on screen: a list's label, or else the value itself."""
    options = control.options if isinstance(control, widgets.Dropdown) else ()
    return next((label for label, each in options if chosen(each) == value), value)


def set_visible(widget: widgets.DOMWidget, visible: bool) -> None:
    """Show or hide a widget."""
    widget.layout.display = None if visible else "none"


def disconnect(widget: Any) -> None:
    """Cut a widget and its parts off from the browser. Their traits go on working."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in (*parts, *getattr(widget, "children", ()), *getattr(widget, "offstage", ())):
        if isinstance(part, widgets.Widget):
            disconnect(part)
    widgets.Widget.close(widget)


def _options(choices: Mapping[Any, str]) -> tuple[tuple[str, Any], ...]:
    return tuple((label, _NONE if value is None else value) for value, label in choices.items())


def _labelled(label: str, hint: str) -> dict[str, Any]:
    return {"description": label, "tooltip": hint, "style": _STYLE}
