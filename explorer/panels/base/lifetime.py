"""Closing widgets, which otherwise live as long as the kernel and the page."""

from typing import Any

from IPython.core.getipython import get_ipython
from ipywidgets import Widget

# For each notebook cell, the widgets that it made, and in which execution.
_MADE: dict[str, list[tuple[str, Widget]]] = {}


class Closing(Widget):
    """A widget that closes all that it holds when it is closed."""

    def close(self) -> None:
        """Free this widget and its parts, in the kernel and in the page."""
        if self.comm is not None:
            super().close()
            for part in _parts(self):
                close_all(part)


def close_with_cell(widget: Widget) -> None:
    """Close `widget` once its cell has run again, unless a variable still names it."""
    # Panels within it, which were made first, close when it does.
    for made in _MADE.values():
        made[:] = [entry for entry in made if entry[1].comm and not _holds(widget, entry[1])]
    shell: Any = get_ipython()
    request = shell.kernel.get_parent() if hasattr(shell, "kernel") else {}
    if not (cell := request.get("metadata", {}).get("cellId")):
        return
    execution = request["header"]["msg_id"]
    named = {id(value) for name, value in shell.user_ns.items() if not name.startswith("_")}
    kept = [(execution, widget)]
    for made_in, earlier in _MADE.get(cell, []):
        if made_in == execution or id(earlier) in named:
            kept.append((made_in, earlier))
        else:
            earlier.close()
            _forget_output(shell, earlier)
    _MADE[cell] = kept


def close_all(widget: Widget) -> None:
    """Close a widget and all that it holds."""
    parts = [] if isinstance(widget, Closing) else _parts(widget)
    widget.close()
    for part in parts:
        close_all(part)


def _forget_output(shell: Any, widget: Widget) -> None:
    """Take a closed widget out of IPython's history of outputs, which would keep it in memory."""
    outputs = shell.history_manager.output_hist
    for count in [count for count, output in outputs.items() if output is widget]:
        del outputs[count]
        shell.drop_by_id({f"_{count}": widget})


def _holds(widget: Widget, part: Widget) -> bool:
    return any(each is part or _holds(each, part) for each in getattr(widget, "children", ()))


def _parts(widget: Widget) -> list[Widget]:
    held = [getattr(widget, name, None) for name in ("layout", "style")]
    parts = (*getattr(widget, "children", ()), *getattr(widget, "offstage", ()), *held)
    return [part for part in parts if isinstance(part, Widget)]
