"""The stock controls, in the panels' style."""

import math
from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets as widgets

from explorer.catalogue import PROPERTIES
from explorer.network.parameters import Parameter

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


def slider(
    label: str, hint: str, value: float, least: float, most: float, step: float
) -> widgets.FloatSlider:
    """Return a slider that acts while it is dragged, and is wide and fine enough for `value`."""
    # The page snaps a value to the slider's steps, and would report that as a move.
    while step > 1e-6 and not math.isclose(value / step, round(value / step), abs_tol=1e-6):
        step = 10.0 ** math.ceil(math.log10(step) - 1)
    return widgets.FloatSlider(
        value,
        min=min(least, math.floor(value)),
        max=max(most, math.ceil(value)),
        step=step,
        readout_format=f".{max(2, math.ceil(-math.log10(step)))}f",
        **_labelled(label, hint),
    )


def whole_slider(label: str, hint: str, value: int, least: int, most: int) -> widgets.IntSlider:
    """Return a slider over whole numbers."""
    return widgets.IntSlider(value, min=least, max=max(most, value), **_labelled(label, hint))


def number(label: str, hint: str, value: int) -> widgets.IntText:
    """Return a box for a whole number, which acts on Enter or on leaving it."""
    return widgets.IntText(value, **_labelled(label, hint))


def choice(label: str, hint: str, options: Any) -> widgets.Dropdown:
    """Return a list of values, each with its label, set to the first."""
    return widgets.Dropdown(options=_options(options), **_labelled(label, hint))


def property_choice(label: str, name: str) -> widgets.Dropdown:
    """Return a list of all the properties, set to `name`."""
    made = choice(label, "Any property", [(each.label, key) for key, each in PROPERTIES.items()])
    made.value = name
    return made


def switch(label: str, hint: str) -> widgets.Checkbox:
    """Return a checkbox."""
    return widgets.Checkbox(description=label, tooltip=hint, indent=False)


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


def set_options(control: widgets.Dropdown, options: Iterable[tuple[str, Any]], value: Any) -> None:
    """Give a list other options, and its value among them."""
    with control.hold_sync():
        if control.options != (listed := _options(options)):
            control.options = listed
        set_value(control, value)


def set_value(control: widgets.ValueWidget, value: Any) -> None:
    """Set a control, leaving alone a slider that is there but for rounding."""
    if not isinstance(value, float) or not math.isclose(value, control.value, abs_tol=1e-9):
        control.value = _NONE if value is None else value


def chosen(value: Any) -> Any:
    """Return what a control's value stands for, without a slider's rounding error."""
    if isinstance(value, float):
        return round(value, 9)
    return None if value is _NONE else value


def set_visible(widget: widgets.DOMWidget, visible: bool) -> None:
    """Show or hide a widget."""
    widget.layout.display = None if visible else "none"


def _options(options: Any) -> tuple[tuple[str, Any], ...]:
    if isinstance(options, Mapping):
        options = [(label, value) for value, label in options.items()]
    return tuple((label, _NONE if value is None else value) for label, value in options)


def _labelled(label: str, hint: str) -> dict[str, Any]:
    return {"description": label, "tooltip": hint, "style": _STYLE}
