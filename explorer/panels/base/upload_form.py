"""The form in which a user says how to read a file: what it shows, and what each choice does."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from io import BytesIO
from typing import Any

from explorer.network.wording import counted
from explorer.panels.base.limits import require_drawable
from explorer.panels.base.opened import UploadedFile
from explorer.plotting.text import printable
from explorer.reading.account import Account, Guess, NeedsChoice
from explorer.reading.attributes import graph_with_attributes
from explorer.reading.network_file import NetworkFile
from explorer.reading.options import LAYOUTS, REPEATS, Options
from explorer.reading.preview import Preview, preview
from explorer.reading.source import ENCODINGS

_ANSWERS: dict[tuple[str, object], str] = {
    ("directed", True): "Directed",
    ("directed", False): "Undirected",
    ("header", True): "It is a header",
    ("header", False): "It is an edge",
    ("weight", None): "Ignore the weights",
    ("absolute", True): "Use absolute values",
    ("reverse", True): "Reverse the edges",
    ("missing_weight", 0): "Take it as 0",
    ("missing_weight", 1): "Take it as 1",
    ("decimal", "."): "Decimal point",
    ("decimal", ","): "Decimal comma",
    **{("layout", name): label for name, label in LAYOUTS.items()},
    **{("repeats", name): words.capitalize() for name, words in REPEATS.items()},
    **{("encoding", name): f"{script} ({name})" for name, script in ENCODINGS.items()},
}
# These change what the columns are called.
_RENAMING = {"layout", "header", "encoding", "sheet"}


def with_option(
    file: UploadedFile, option: str, value: Any, fixed: Collection[str]
) -> UploadedFile:
    """Return a file with one option chosen, less the earlier choices that this outdates."""
    outdated = {"ends", "weight"} if option in _RENAMING else set()
    outdated |= {"header"} if option in ("layout", "sheet") else set()
    options = {k: v for k, v in file.options.items() if k not in outdated or k in fixed}
    options[option] = tuple(value) if isinstance(value, list) else value
    if options[option] is getattr(Options, option):
        del options[option]
    return replace(file, options=options)


def notes_of(account: Account) -> list[dict[str, Any]]:
    """Return an account's guesses as the view shows them, each with any alternative."""
    return [_note(guess) for guess in account.guessed]


@dataclass(frozen=True, eq=False)
class Form:
    """A file whose reading is being chosen. `shown` may be a moment behind the `file`'s options."""

    file: UploadedFile
    #: The options that are not offered.
    fixed: Mapping[str, Any]
    parsed: NetworkFile | None = None
    shown: Preview | None = None
    account: Account | None = None
    error: str = ""
    #: By option. A question stays once it is answered, so that the answer can be changed.
    questions: Mapping[str, NeedsChoice] = field(default_factory=dict)

    def computed(self) -> Form:
        """Read the file with its options. This may be slow."""
        file, options = self.file, self.file.options
        parsed = self.parsed or NetworkFile(BytesIO(file.content), file.name)
        if self.shown and "" in (ends := options.get("ends", ())):
            error = f"Choose a column for the {'target' if ends[0] else 'source'}."
            shown = replace(self.shown, first_rows=replace(self.shown.first_rows, ends=ends))
            return replace(self, shown=shown, account=None, error=error)
        shown = preview(parsed, Options(**options))
        account, error = shown.merged.account if shown.merged else None, shown.error
        try:
            require_drawable(account.nodes if account else 0)
            if shown.merged and file.nodes:
                nodes = BytesIO(file.nodes.content)
                account = graph_with_attributes(shown.merged, nodes, shown.options.encoding)[1]
        except ValueError as failure:
            error = str(failure)
        questions = {name: each for name, each in self.questions.items() if name in options}
        for name in {"decimal", "missing_weight"} & options.keys() - questions.keys():
            reopened: dict[str, Any] = {**options, name: None}
            unanswered = preview(parsed, Options(**reopened))
            questions |= {q.option: q for q in unanswered.questions if q.option == name}
        questions |= {question.option: question for question in shown.questions}
        return Form(file, self.fixed, parsed, shown, account, error, questions)

    def accepted(self) -> UploadedFile:
        """Return the file with the options that give what is shown."""
        assert self.shown is not None
        options = asdict(self.shown.options).items()
        chosen = {name: value for name, value in options if value is not getattr(Options, name)}
        return replace(self.file, options=chosen)

    def choose(self, option: str, value: Any) -> Form:
        """Set an option. If that settles a question in another way, its earlier answer goes."""
        options = dict(self.file.options)
        for name, question in self.questions.items():
            if option in question.otherwise and options.get(name, ...) in question.choices:
                del options[name]
        file = with_option(replace(self.file, options=options), option, value, self.fixed)
        return replace(self, file=file)

    def assign(self, column: str, role: str) -> Form:
        """Make a column the source, the target or the weight, or ignore it."""
        assert self.shown is not None
        options, top = dict(self.file.options), self.shown.first_rows
        before = options.get("ends", top.ends)
        ends = ["" if end == column else end for end in before]
        if role in ("source", "target"):
            side = int(role == "target")
            if column == before[1 - side]:
                ends[1 - side] = before[side]
            ends[side] = column
        if top.layout:
            options["ends"] = tuple(ends)
        weight = self.account.weight if self.account else options.get("weight")
        options["weight"] = column if role == "weight" else None if weight == column else weight
        return replace(self, file=replace(self.file, options=options))

    def contents(self) -> dict[str, Any]:
        """Return all that the view shows."""
        assert self.shown is not None
        top, account, options = self.shown.first_rows, self.account, self.shown.options
        weight = account.weight if account else options.weight
        roles = {weight: "weight"} | dict(zip(top.ends, ("source", "target"), strict=False))
        offered = ["source", "target"] * bool(top.layout) + ["weight"] * (
            "weight" not in self.fixed
        )
        columns = [
            {
                "name": name,
                "role": roles.get(name, "ignore"),
                "roles": [*offered, "ignore"] if top.layout or name not in top.ends else [],
            }
            for name in top.names
        ]
        counts = ""
        if account:
            edges = f"{'directed' if account.directed else 'undirected'} edge"
            counts = f"{counted(account.nodes, 'node')}, {counted(account.edges, edges)}"
        return {
            "name": self.file.name,
            "counts": counts,
            "error": self.error,
            "columns": columns,
            "rows": [[printable("" if c is None else c, 40) for c in row] for row in top.rows],
            "labelled": top.has_header and not columns,
            "settings": [each for each in self._settings() if each["option"] not in self.fixed],
            "nodes": None if self.fixed else self.file.nodes.name if self.file.nodes else "",
            "notes": [
                *(_question(each, options) for each in self.questions.values()),
                *(notes_of(account) if account else []),
            ],
        }

    def _settings(self) -> list[dict[str, Any]]:
        assert self.shown is not None and self.parsed is not None
        top, account, options = self.shown.first_rows, self.account, self.shown.options
        settings: list[tuple[str, str, Any, Collection[Any]]] = []
        if top.layout:
            settings.append(("layout", "Table", top.layout, LAYOUTS))
            settings.append(("header", "First row is a header", top.has_header, ()))
        if len(top.sheets) > 1:
            settings.append(("sheet", "Sheet", options.sheet or top.sheets[0], sorted(top.sheets)))
        if encoding := self.parsed.encoding:
            settings.append(("encoding", "Encoding", encoding, {**ENCODINGS, encoding: ""}))
        if not self.fixed:
            directed = account.directed if account else bool(options.directed)
            repeats = account.repeats if account else options.repeats or "once"
            settings += [
                ("directed", "Direction", directed, (False, True)),
                ("repeats", "Repeats", repeats, REPEATS),
                ("reverse", "Reverse edges", options.reverse, ()),
                ("absolute", "Absolute weights", options.absolute, ()),
            ]
            if top.layout in ("matrix", "two-mode"):  # Its columns have no menus.
                settings.append(("weight", "Weight", account and account.weight, ("value", None)))
        return [
            {
                "option": option,
                "label": label,
                "value": value,
                "choices": [_answer(option, choice) for choice in choices],
            }
            for option, label, value, choices in settings
        ]


def _answer(option: str, value: Any) -> dict[str, Any]:
    if option == "ends":
        label = " and ".join(printable(name, 30) for name in value)
    else:
        label = f"Weigh by {value}" if option == "weight" else str(value)
    return {"option": option, "value": value, "label": _ANSWERS.get((option, value), label)}


def _note(guess: Guess) -> dict[str, Any]:
    answers = [_answer(guess.option, guess.alternative)] if guess.option else []
    if guess.option in ("directed", "encoding"):  # A bare name would read as the present state.
        label = answers[0]["label"]
        answers[0]["label"] = f"Read as {label.lower() if guess.option == 'directed' else label}"
    return {"text": guess.text, "answers": answers}


def _question(question: NeedsChoice, options: Options) -> dict[str, Any]:
    chosen = getattr(options, question.option)
    previews = question.previews or [()] * len(question.choices)
    answers = [
        _answer(question.option, choice) | {"chosen": choice == chosen, "hint": "\n".join(edges)}
        for choice, edges in zip(question.choices[:8], previews, strict=False)
    ]
    answers += [_answer(option, value) for option, value in question.otherwise.items()]
    text = f"{question.problem[0].upper()}{question.problem[1:]}."
    return {"text": text, "answers": answers, "question": True}
