"""Getting the bytes and the text of a file."""

import bz2
import gzip
import io
import lzma
import os
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

import chardet

from explorer.network.wording import quoted
from explorer.reading.account import NeedsChoice
from explorer.reading.limits import LIMITS, within_limit

# A path, or a file that is open in binary mode.
File = str | os.PathLike[str] | IO[bytes]
UNZIP_ERRORS = EOFError, OSError, RuntimeError, zlib.error, lzma.LZMAError, BadZipFile


def _only_member(file: IO[bytes]) -> IO[bytes]:
    """Open the one file in a zip archive. A workbook is left as it is."""
    archive = ZipFile(file)
    names = [name for name in archive.namelist() if not re.search(r"^__MACOSX/|/$", name)]
    if "xl/workbook.xml" in names:
        within_limit(sum(member.file_size for member in archive.infolist()), "bytes")
        file.seek(0)
        return file
    if len(names) != 1:
        raise ValueError(f"the zip archive holds {quoted(names)}: unpack it, and give one file")
    return archive.open(names[0])


_UNZIP: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ": lzma.open,
    rb"PK\x03\x04": _only_member,
}
#: The encodings that are offered where one is wrong, with the scripts that they are for.
ENCODINGS = {
    "utf-8": "Unicode",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "mac_roman": "Western, old Mac",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}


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
        if re.match(signature, data):
            try:
                return _read_within_limit(unzip(io.BytesIO(data)))
            except UNZIP_ERRORS as error:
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
    if encoding is None:
        found = chardet.detect(
            data,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=len(data) + 1,
            compat_names=False,
        )
        if found["encoding"] is None:
            if found["mime_type"] == "application/octet-stream":
                raise undecodable(data, "the file has control characters, and may not be text")
            kind = found["mime_type"]
            raise ValueError(f"the file is neither text nor an xlsx workbook: it looks like {kind}")
        encoding = found["encoding"]
    try:
        return data.decode(encoding).removeprefix("\ufeff").removesuffix("\x1a"), encoding
    except (UnicodeError, LookupError) as error:
        raise undecodable(data, f"the text cannot be decoded: {error}") from None


def undecodable(data: bytes, problem: str) -> NeedsChoice:
    """Return the question of a file's encoding, which offers those that can read it."""
    start = data[: 2**20].rpartition(b"\n")[0] or data
    fitting = [name for name in ENCODINGS if "\ufffd" not in start.decode(name, "replace")]
    return NeedsChoice(problem, "encoding", ["utf-16-le"] * (b"\0" in start) + fitting[:4])
