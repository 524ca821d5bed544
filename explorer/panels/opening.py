"""Opening uploaded files: how each was read, and the choices that the user can change."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

import explorer
from explorer.execution.worker import Task
from explorer.network.compiled import Reals
from explorer.network.convert import as_network
from explorer.network.core import Network
from explorer.panels.base import widgets as controls
from explorer.panels.base.code import call
from explorer.panels.base.lifetime import close_all
from explorer.panels.panel import require_drawable
from explorer.reading.account import Account, NeedsChoice
from explorer.reading.options import REPEATS
from explorer.views.transfer import Upload

if TYPE_CHECKING:
    from explorer.panels.panel import Panel

_ANSWERS = {
    ("directed", True): "Directed",
    ("directed", False): "Undirected",
    ("header", True): "The first row is a header",
    ("header", False): "The first row is an edge",
    ("weight", None): "Ignore the weights",
    ("layout", "edges"): "A list of edges",
    ("layout", "matrix"): "A matrix",
}


@dataclass(frozen=True, eq=False)
class Opened:
    """A network that the user brought, and the Python that gives it."""

    label: str
    network: Network
    #: An expression for the graph, and any lines that it needs first.
    code: str
    preamble: tuple[str, ...] = ()
    #: The edge attribute that holds that graph's weights.
    weight: str | None = "weight"
    #: Where its nodes are already drawn, if they are.
    positions: Reals | None = None


class Opener(widgets.Box):
    """Reads what its `button` is given, and says how. It is empty until a file arrives.

    `on_networks` is given a list of `Opened`. `on_saved` is given the name and the bytes of saved
    work, off the kernel's thread, and returns the function that shows it.
    Reading options that are `fixed` are not offered.
    """

    children: Sequence[widgets.Widget]

    def __init__(
        self,
        panel: Panel,
        hint: str,
        on_networks: Callable[[list[Opened]], None],
        on_saved: Callable[[str, bytes], Callable[[], None]],
        multiple: bool = False,
        **fixed: Any,
    ) -> None:
        super().__init__(_dom_classes=["ex-opener"])
        self.button = Upload(
            "Upload…", hint, partial(self.read, options={}), panel.report, multiple
        )
        self._on_networks, self._on_saved, self._fixed = on_networks, on_saved, fixed
        self._worker = panel.new_worker(on_slow=panel.say_busy)
        self._account: list[widgets.Widget] = []
        self._described: Opened | None = None

    def read(self, files: Mapping[str, bytes], options: Mapping[str, Any]) -> None:
        """Open files, by their names and bytes, with these options of `read_network`."""

        def job(task: Task) -> None:
            from explorer.export.saving import is_saved_work

            chosen, opened, accounts = {**options, **self._fixed}, [], {}
            for name, content in files.items():
                try:
                    if is_saved_work(content):
                        task.show(self._on_saved(name, content))
                        task.show(self._replace, [], [])
                        return
                    graph, accounts[name] = explorer.read_with_account(
                        BytesIO(content), name=name, **chosen
                    )
                    require_drawable(len(graph))
                except NeedsChoice as question:
                    task.show(self._ask, name, question, files, options)
                    return
                except ValueError as error:
                    raise ValueError(f"{name}: {error}") from None
                opened.append(Opened(name, as_network(graph), call("read_network", name, **chosen)))
            task.show(self._describe, opened[0], accounts, files, options)
            task.show(self._on_networks, opened)

        self._worker.submit(job)

    def describe_only(self, shown: Sequence[Opened | None]) -> None:
        """Hide the account of a file unless its network is among those on show."""
        for row in self._account:
            controls.set_visible(row, self._described in shown)

    def _describe(
        self,
        first: Opened,
        accounts: Mapping[str, Account],
        files: Mapping[str, bytes],
        options: Mapping[str, Any],
    ) -> None:
        self._described = first
        lines = [" ".join([f"{name}: {each}", *each.guesses]) for name, each in accounts.items()]
        account, parts = next(iter(accounts.values())), []
        weights = [("None", None), *((name, name) for name in account.weight_choices)]
        for option, label, choices in (
            ("directed", "Direction", [("Undirected", False), ("Directed", True)]),
            ("weight", "Weight", weights),
            ("repeats", "Repeats", [(words.capitalize(), how) for how, words in REPEATS.items()]),
        ):
            if not self._fixed:
                control = controls.choice(label, "Read the file again, this way", choices)
                controls.set_value(control, getattr(account, option))
                control.observe(partial(self._choose, files, options, option), "value")
                parts.append(control)
        self._replace([controls.box("ex-row", controls.Words("\n".join(lines)), *parts)], [])

    def _choose(
        self, files: Mapping[str, bytes], options: Mapping[str, Any], option: str, change: Any
    ) -> None:
        control = change["owner"]
        if control.disabled:
            return
        # The list goes back to what the picture shows. A reading that succeeds replaces it.
        control.disabled = True
        control.value = change["old"]
        control.disabled = False
        self.read(files, {**options, option: controls.chosen(change["new"])})

    def _ask(
        self,
        name: str,
        question: NeedsChoice,
        files: Mapping[str, bytes],
        options: Mapping[str, Any],
    ) -> None:
        answers = [
            controls.button(
                _ANSWERS.get(
                    (question.option, answer), f"{question.option.capitalize()}: {answer}"
                ),
                "Read the file this way",
                partial(self.read, files, {**options, question.option: answer}),
            )
            for answer in question.choices
        ]
        asking = controls.box(
            "ex-row ex-question", controls.Words(f"{name}: {question.problem}."), *answers
        )
        self._replace(self._account, [asking])

    def _replace(self, account: list[widgets.Widget], below: list[widgets.Widget]) -> None:
        before, self._account = self.children, account
        self.children = [*account, *below]
        for child in before:
            if child not in self.children:
                close_all(child)
