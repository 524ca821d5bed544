"""Putting a new file safely in place."""

import os
import secrets
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from explorer.network.arguments import one_of
from explorer.reading.source import File, name_of


def format_of(target: File, format: str | None, formats: Collection[str]) -> str:
    """Return the format that is asked for, by name or else by the target's suffix."""
    return one_of("format", (format or name_of(target).rpartition(".")[2]).lower(), formats)


@contextmanager
def writing(target: File) -> Iterator[IO[bytes]]:
    """Open a target for writing. A path gets the whole new file, or keeps its old one."""
    if not isinstance(target, str | os.PathLike):
        yield target
        return
    path = Path(target).expanduser().resolve()
    if not path.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path.name}: there is no folder {path.parent}")
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
