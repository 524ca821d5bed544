"""Putting a new file safely in place."""

import errno
import os
import secrets
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from explorer.network.arguments import one_of
from explorer.reading.source import File, name_of


def format_of(target: File, format: str | None, formats: Collection[str]) -> str:
    """Return the format that is asked for, by name or else by the target's suffix."""
    return one_of("format", (format or name_of(target).rpartition(".")[2]).lower(), formats)


@contextmanager
def writing(target: File) -> Iterator[IO[bytes]]:
    """Open a target for writing. A path gets the whole new file, or keeps its old one.

    A pipe or a device is written to as it is, and a read-only file is refused.
    """
    if not isinstance(target, str | os.PathLike):
        yield target
        return
    given = Path(target).expanduser()
    if given.exists() and not given.is_file():
        with given.open("wb") as stream:
            yield stream
        return
    path = given.resolve()
    if not path.parent.is_dir():
        raise FileNotFoundError(f"cannot write {path.name}: there is no folder {path.parent}")
    # Replacing a file takes only its folder's permission, and root has every permission.
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise PermissionError(errno.EACCES, "The file is read-only", os.fspath(target))
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        if error.errno is None or str(error.filename or draft) != str(draft):
            raise
        raise OSError(error.errno, error.strerror, os.fspath(target)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
