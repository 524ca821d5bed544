"""Saving a trajectory, a macroscale or a study as versioned JSON, and opening it again."""

import json
import re
from collections.abc import Iterable
from typing import Any

from explorer.assembly.record import from_record, to_record
from explorer.assembly.trajectory import Trajectory
from explorer.emergence.macroscale import Macroscale
from explorer.export.scale_record import listed, read_scale, scale_record
from explorer.export.study_record import read_study, study_record
from explorer.export.target import writing
from explorer.network.arguments import one_of, whole_number
from explorer.reading.formats.node_link import parse_json
from explorer.reading.limits import within_limit
from explorer.reading.source import File, decode, read_bytes
from explorer.studies.study import Study

VERSION = 2

Work = Trajectory | Macroscale | Study


def save(work: Work, path: File, *, futures: Iterable[Trajectory] = ()) -> None:
    """Save a trajectory with its other `futures`, a macroscale with its network, or a study.

    The file is JSON. A path is replaced in one step, so a failure leaves the earlier file whole.

    Examples
    --------
    >>> import io
    >>> from explorer import assemble
    >>> run, file = assemble(10, seed=1), io.BytesIO()
    >>> save(run, file, futures=[run.rewind(4, seed=2)])
    >>> load(io.BytesIO(file.getvalue())) == run
    True
    """
    write_document(document_of(work, futures), path)


def document_of(work: Work, futures: Iterable[Trajectory]) -> dict[str, Any]:
    """Return work as the fields of a saved file."""
    futures = list(futures)
    if all(isinstance(run, Trajectory) for run in [work, *futures]):
        first, *others = (to_record(run) for run in [work, *futures] if isinstance(run, Trajectory))
        body = {"kind": "trajectory", "trajectory": first, "futures": others}
    elif isinstance(work, Macroscale) and not futures:
        body = {"kind": "macroscale", **scale_record(work)}
    elif isinstance(work, Study) and not futures:
        body = {"kind": "study", **study_record(work)}
    else:
        found = ", ".join(sorted({type(each).__name__ for each in [work, *futures]}))
        raise TypeError(
            f"save takes a Macroscale, a Study, or a Trajectory and futures, not {found}"
        )
    return {"format": "explorer", "version": VERSION, **body}


def write_document(fields: dict[str, Any], path: File) -> None:
    """Write the fields of a saved file, one to a line."""
    lines = (f'  "{key}": {json.dumps(value, allow_nan=False)}' for key, value in fields.items())
    data = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    within_limit(len(data), "bytes")  # Write nothing that could not be opened again.
    with writing(path) as file:
        file.write(data)


def load(source: File) -> Work:
    """Open what `save` wrote. For a trajectory, `load_futures` gives its other futures."""
    return work_in(read_document(source))[0]


def load_futures(source: File) -> list[Trajectory]:
    """Return the other futures that were saved with a trajectory. Other work has none."""
    return work_in(read_document(source))[1:]


def work_in(document: dict[str, Any]) -> list[Any]:
    """Return a saved file's macroscale or study, or its trajectory and then the other futures."""
    if document["kind"] == "macroscale":
        return [read_scale(document)]
    if document["kind"] == "study":
        return [read_study(document)]
    futures = listed({"futures": []} | document, "futures")
    return [from_record(record) for record in [document.get("trajectory", {}), *futures]]


def is_saved_work(content: bytes) -> bool:
    """Whether a file's bytes begin as those that `save` writes."""
    return re.match(rb'\s*\{\s*"format"\s*:\s*"explorer"', content) is not None


def read_document(source: File) -> dict[str, Any]:
    """Return the fields of a saved file."""
    data = parse_json(decode(read_bytes(source), None)[0])
    if not isinstance(data, dict) or data.get("format") != "explorer":
        raise ValueError("this file is not saved work: read_network opens a plain network")
    if (version := whole_number("version", data.get("version"), 1)) > VERSION:
        raise ValueError(
            f"the file has version {version}, and this release reads up to {VERSION}: upgrade it"
        )
    one_of("kind", data.get("kind"), ("trajectory", "macroscale", "study"))
    return data
