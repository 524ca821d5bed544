"""Getting the bytes and the text of a file, and putting a new file safely in place."""

import bz2
import gzip
import io
import lzma
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import chardet

from explorer.reading.account import NeedsChoice
from explorer.reading.limits import LIMITS, within_limit

# A path, or a file that is open in binary mode.
File = str | os.PathLike[str] | IO[bytes]

_UNZIP: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh9": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
# A few accented names are too little to tell one legacy code page from another, so the only
# candidate is the commonest.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def name_of(file: File) -> str:
    """Return a file's name in lower case, or "" if it has none."""
    name = file if isinstance(file, str | os.PathLike) else getattr(file, "name", "")
    return Path(str(name)).name.lower()


def read_bytes(source: File) -> bytes:
    """Return the contents of a file, unzipped."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        within_limit(path.stat().st_size, "bytes")
        with path.open("rb") as file:
            return read_bytes(file)
    if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
        raise TypeError(f"expected a path or a binary file, not {type(source).__name__}")
    data = _read_within_limit(source)
    for signature, unzip in _UNZIP.items():
        if data.startswith(signature):
            try:
                return _read_within_limit(unzip(io.BytesIO(data)))
            except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
                raise ValueError(f"the zipped file is truncated or damaged: {error}") from None
    return data


def _read_within_limit(file: IO[bytes]) -> bytes:
    data = io.BytesIO()
    while chunk := file.read(min(2**20, LIMITS["bytes"] + 1)):
        within_limit(data.tell() + len(chunk), "bytes")
        data.write(chunk)
    return data.getvalue()


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """Return the text of a file, and the encoding that it was read in."""
    encoding = encoding or chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, compat_names=False
    ).get("encoding")
    if encoding is None:
        raise ValueError("the file is neither text nor an xlsx workbook")
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except (UnicodeError, LookupError) as error:
        others = ("utf-8", "cp1252", "cp1250", "cp1251", "shift_jis", "gb18030", "mac_roman")
        raise NeedsChoice(f"the text cannot be decoded: {error}", "encoding", others) from None
