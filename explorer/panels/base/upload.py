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
from explorer.panels.base.limits import require_drawable
from explorer.panels.base.opened import Opened, UploadedFile
from explorer.panels.base.saved import SavedFile
from explorer.panels.base.state import S
from explorer.panels.base.store import Store
from explorer.panels.base.upload_form import Form, notes_of, with_option
from explorer.reading.account import NeedsChoice
from explorer.views.reading import ReadingView
from explorer.views.transfer import Upload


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
        self.view = ReadingView(self._act, self._receive_nodes, panel.report)
        self.children = [self.view]
        self._described: list[Opened] = []
        # The open form, the files that are read along with its own, and the state it opened in.
        self._form: Form | None = None
        self._batch: list[UploadedFile | None] = []
        self._opened_in = panel.state
        panel.watch(self._follow)

    def read(self, files: Sequence[UploadedFile]) -> None:
        """Open files and show them, or show the form of one that needs a choice."""

        def job(task: Task) -> None:
            opened = []
            for file in files:
                try:
                    if is_saved_work(file.content):
                        return task.show(self._apply, partial(self._load, SavedFile(file)))
                    opened.append(_opened(file))
                except NeedsChoice:
                    return task.show(self._open_form, files, Form(file, self._fixed).computed())
                except ValueError as error:
                    raise ValueError(f"{file.name}: {error}") from None
            task.show(self._apply, lambda now: self._use(shelved(now, opened), opened))

        self._worker.submit(job)

    def _receive(self, files: dict[str, bytes]) -> None:
        self._show_form(None)
        self.read([UploadedFile(name, content, self._fixed) for name, content in files.items()])

    def _receive_nodes(self, files: dict[str, bytes]) -> None:
        for name, content in files.items():
            if form := self._form:
                file = replace(form.file, nodes=UploadedFile(name, content))
                self._compute(replace(form, file=file))

    def _apply(self, action: Callable[[S], S]) -> None:
        self._show_form(None)
        self._panel.apply(action)

    def _load(self, saved: SavedFile, state: S) -> S:
        try:
            reopened = self._reopen(state, saved)
        except ValueError as error:
            raise ValueError(f"{saved.file.name}: {error}") from None
        return shelved(replace(reopened, uploads=state.uploads), self._in_use(reopened))

    def _follow(self, state: S) -> None:
        """Describe the files in use. The form goes when the user does something else."""
        self._described = [each for each in self._in_use(state) if each.file]
        self.view.files = [
            {"name": each.label, "account": str(each.account), "notes": notes_of(each.account)}
            for each in self._described
        ]
        if self._form and state.with_view_of(self._opened_in) != self._opened_in:
            self._act("close")

    def _act(self, name: str, file: int = 0, **details: Any) -> None:
        """Do what was asked on the line of a file in use, or in the form."""
        form, files = self._form, [each.file for each in self._described if each.file]
        if name == "reread" and file < len(files):
            files[file] = with_option(files[file], fixed=self._fixed, **details)
            self.read(files)
        elif name == "open" and file < len(files):
            fresh = Form(files[file], self._fixed)
            self._worker.submit(lambda task: task.show(self._open_form, files, fresh.computed()))
        elif form is None:
            return
        elif name == "close":
            self._worker.drop()
            self._show_form(None)
        elif name == "accept":
            self._worker.submit(lambda task: task.show(self._accept, form.computed()))
        elif name == "remove_nodes":
            self._compute(replace(form, file=replace(form.file, nodes=None)))
        else:
            self._compute((form.assign if name == "assign" else form.choose)(**details))

    def _open_form(self, files: Sequence[UploadedFile], form: Form) -> None:
        self._batch = [None if file is form.file else file for file in files]
        self._opened_in, self._panel.status.error = self._panel.state, ""
        self._show_form(form)

    def _compute(self, form: Form) -> None:
        self._form = form
        self._worker.submit(lambda task: task.show(self._show_form, form.computed()))

    def _accept(self, form: Form) -> None:
        self._show_form(form)
        if not form.error:
            self.read([file or form.accepted() for file in self._batch])

    def _show_form(self, form: Form | None) -> None:
        self._form, self.view.form = form, form.contents() if form else {}


def _opened(file: UploadedFile) -> Opened:
    nodes = BytesIO(file.nodes.content) if file.nodes else None
    graph, account = explorer.read_with_account(
        BytesIO(file.content), name=file.name, nodes=nodes, **file.options
    )
    require_drawable(len(graph))
    return Opened(file.name, as_network(graph), file.code, file.check, file=file, account=account)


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
