"""Uploading files: how each was read, and the choices that the user can change."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import Any, Generic

import ipywidgets

import explorer
from explorer.execution.worker import Task
from explorer.export.saving import is_saved_work
from explorer.network.convert import as_network
from explorer.panels.base import widgets
from explorer.panels.base.lifetime import close_all
from explorer.panels.base.limits import require_drawable
from explorer.panels.base.opened import Opened, UploadedFile
from explorer.panels.base.saved import SavedFile
from explorer.panels.base.state import S
from explorer.panels.base.store import Store
from explorer.reading.account import NeedsChoice
from explorer.reading.options import REPEATS
from explorer.views.transfer import Upload

_ANSWERS = {
    ("directed", True): "Directed",
    ("directed", False): "Undirected",
    ("header", True): "The first row is a header",
    ("header", False): "The first row is an edge",
    ("weight", None): "Ignore the weights",
    ("layout", "edges"): "A list of edges",
    ("layout", "matrix"): "A matrix",
}


class Uploader(ipywidgets.Box, Generic[S]):
    """Reads what its `button` is given, and says how the files in use were read.

    Parameters
    ----------
    panel : Store
    hint : str
    use : callable
        ``use(state, networks)`` is the state that shows a list of `Opened`.
    reopen : callable
        ``reopen(state, saved)`` is the state that shows a `SavedFile`.
    in_use : callable
        ``in_use(state)`` lists the `Opened` that are on show.
    multiple : bool
    **fixed
        Options of `read_network` that are not offered.
    """

    children: Sequence[ipywidgets.Widget]

    def __init__(
        self,
        panel: Store[S, Any],
        hint: str,
        use: Callable[[S, list[Opened]], S],
        reopen: Callable[[S, SavedFile], S],
        in_use: Callable[[S], Sequence[Opened]],
        multiple: bool = False,
        **fixed: Any,
    ) -> None:
        super().__init__(_dom_classes=["ex-opener"])
        self.button = Upload("Upload…", hint, self._receive, panel.report, multiple)
        self._panel, self._fixed = panel, fixed
        self._use, self._reopen, self._in_use = use, reopen, in_use
        self._worker = panel.new_worker(on_slow=panel.say_busy)
        self._described: list[Opened] = []
        self._asked_in: S | None = None
        panel.watch(self._follow)

    def read(self, files: Sequence[UploadedFile]) -> None:
        """Open files, and show them, or the question that one raises."""

        def job(task: Task) -> None:
            opened = []
            for file in files:
                try:
                    if is_saved_work(file.content):
                        return task.show(self._panel.apply, partial(self._load, SavedFile(file)))
                    opened.append(self._open(file))
                except NeedsChoice as question:
                    return task.show(self._ask, files, file, question)
                except ValueError as error:
                    raise ValueError(f"{file.name}: {error}") from None
            task.show(self._panel.apply, lambda now: self._use(shelved(now, opened), opened))

        self._worker.submit(job)

    def _receive(self, files: dict[str, bytes]) -> None:
        self.read([UploadedFile(name, content, self._fixed) for name, content in files.items()])

    def _open(self, file: UploadedFile) -> Opened:
        graph, account = explorer.read_with_account(
            BytesIO(file.content), name=file.name, **file.options
        )
        require_drawable(len(graph))
        network = as_network(graph)
        return Opened(file.name, network, file.code, file.check, file=file, account=account)

    def _load(self, saved: SavedFile, state: S) -> S:
        try:
            reopened = self._reopen(state, saved)
        except ValueError as error:
            raise ValueError(f"{saved.file.name}: {error}") from None
        return shelved(replace(reopened, uploads=state.uploads), self._in_use(reopened))

    def _follow(self, state: S) -> None:
        """Describe the files in use. A question goes when the user does something else."""
        used = [each for each in self._in_use(state) if each.file]
        if used != self._described or self._asked_in not in (None, state):
            self._described, self._asked_in = used, None
            self._replace(self._account())

    def _account(self) -> list[ipywidgets.Widget]:
        if not self._described:
            return []
        lines = [
            " ".join([f"{each.label}: {each.account}", *each.account.guesses])
            for each in self._described
        ]
        account, parts = self._described[0].account, []
        for option, label, choices in (
            ("directed", "Direction", {False: "Undirected", True: "Directed"}),
            ("weight", "Weight", {None: "None"} | {name: name for name in account.weight_choices}),
            ("repeats", "Repeats", {how: words.capitalize() for how, words in REPEATS.items()}),
        ):
            if not self._fixed:
                control = widgets.choice(label, "Read the file again, this way", choices)
                widgets.set_value(control, getattr(account, option))
                control.observe(partial(self._choose, option), "value")
                parts.append(control)
        return [widgets.box("ex-row", widgets.Words("\n".join(lines)), *parts)]

    def _choose(self, option: str, change: Any) -> None:
        files = [each.file for each in self._described if each.file]
        self._replace(self._account())  # The lists show the picture's reading until it changes.
        self._answer(files, option, widgets.chosen(change["new"]))

    def _answer(self, files: Sequence[UploadedFile], option: str, value: Any) -> None:
        self.read([replace(file, options={**file.options, option: value}) for file in files])

    def _ask(self, files: Sequence[UploadedFile], file: UploadedFile, asked: NeedsChoice) -> None:
        answers = [
            widgets.button(
                _ANSWERS.get((asked.option, answer), f"{asked.option.capitalize()}: {answer}"),
                "Read the file this way",
                partial(self._answer, files, asked.option, answer),
            )
            for answer in asked.choices
        ]
        words = widgets.Words(f"{file.name}: {asked.problem}.")
        self._asked_in = self._panel.state
        self._replace([*self._account(), widgets.box("ex-row ex-question", words, *answers)])

    def _replace(self, rows: list[ipywidgets.Widget]) -> None:
        before, self.children = self.children, rows
        for child in before:
            close_all(child)


def shelved(state: S, networks: Sequence[Opened]) -> S:
    """Add new networks to the state's `uploads`. One whose label is taken is given a number.

    Another reading of the same file takes the place of the first.
    """
    uploads = dict(state.uploads)
    for opened in networks:
        name, number = opened.label, 1
        while (rival := uploads.get(opened.label)) and not _same_source(rival, opened):
            opened.label = f"{name} ({(number := number + 1)})"
        uploads[opened.label] = opened
    return replace(state, uploads=uploads)


def _same_source(first: Opened, second: Opened) -> bool:
    if first.file and second.file:
        return first.file.digest == second.file.digest
    return (first.code, first.preamble) == (second.code, second.preamble)
