"""Write a file without loss: whole or not at all, and never over one that is protected."""

import errno
import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from xxhash import xxh32_hexdigest

Piece = str | bytes
# No run takes this long between two writes to a draft.
STALE_SECONDS = 3600
_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/(\d+)")
_STANDARD_STREAMS = {"/dev/stdin": 0, "/dev/stdout": 1, "/dev/stderr": 2}


def encoded(pieces: Iterable[Piece]) -> Iterator[bytes]:
    return (piece.encode() if isinstance(piece, str) else piece for piece in pieces)


def descriptor_named(path: Path) -> int | None:
    """1 for /dev/stdout, and the like. The file behind it is the shell's to empty or append to."""
    name = os.path.normpath(path.parent / path.readlink() if path.is_symlink() else path)
    for spelling in (os.path.normpath(path), name):
        if match := _DESCRIPTOR.fullmatch(spelling):
            return int(match[1])
        if spelling in _STANDARD_STREAMS:
            return _STANDARD_STREAMS[spelling]
    return None


def is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device, which can be neither replaced nor read twice."""
    is_special = path.exists() and not path.is_file() and not path.is_dir()
    return is_special or descriptor_named(path) is not None


def is_read_only(path: Path) -> bool:
    """By its mode too, since root may write anything."""
    return path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def write_whole(path: Path, pieces: Iterable[Piece]) -> None:
    """Write a draft beside `path`, then move the complete file into place."""
    if is_stream(path):
        descriptor = descriptor_named(path)
        with path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb") as file:
            file.writelines(encoded(pieces))
        return
    if is_read_only(path):
        raise PermissionError(errno.EACCES, "this file is read-only", os.fspath(path))
    final = path.resolve()
    final.parent.mkdir(parents=True, exist_ok=True)
    draft = final.with_name(f".navytime-{_mark(final.name)}-{uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            if final.exists():
                shutil.copymode(final, draft)
            file.writelines(encoded(pieces))
        draft.replace(final)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(folder: Path, written: Iterable[str]) -> None:
    """Remove what killed runs left: drafts of the files now `written`, and any that are old.

    A recent draft of another file may belong to a run that is still going.
    """
    marks = set(map(_mark, written))
    for draft in folder.glob(".navytime-*.tmp"):
        with suppress(OSError):
            is_old = time.time() - draft.stat().st_mtime > STALE_SECONDS
            if is_old or draft.name.split("-")[1] in marks:
                draft.unlink()


def _mark(name: str) -> str:
    return xxh32_hexdigest(os.fsencode(name))
