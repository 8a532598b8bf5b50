"""What a batch has done so far, on disk, so that `--resume` can finish it."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from navytime.core.errors import UsageError

ENDING = ".unfinished"


class Journal:
    """A line of JSON that describes the run, then a line for each document that is done.

    The file's presence marks the output as incomplete. Close it with `close` or `remove`.
    """

    def __init__(self, path: Path, run: Mapping[str, object], *, resume: bool) -> None:
        self.path = path
        if resume:
            self._file: BinaryIO = path.open("r+b")
            self._check(run)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            # A new file, not the old one emptied: another run may still be writing to that.
            path.unlink(missing_ok=True)
            # Private, since it holds the texts, and the output that it becomes may be.
            self._file = os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600), "r+b")
            self.add(run)

    def _check(self, run: Mapping[str, object]) -> None:
        earlier = next(self._lines(), None)
        if not isinstance(earlier, dict):
            cause = "it is damaged"
        elif changed := [name for name, own in run.items() if earlier.get(name) != own]:
            cause = f"the {' and the '.join(changed)} changed"
        else:
            return
        self.close()
        raise UsageError(f"cannot resume {self.path}: {cause}; leave out --resume to start again")

    def add(self, item: object) -> None:
        self._file.write(json.dumps(item).encode() + b"\n")
        self._file.flush()

    def items(self) -> Iterator[Any]:
        """Everything that was added. Once it is read to the end, `add` carries on from there."""
        lines = self._lines()
        next(lines)
        return lines

    def _lines(self) -> Iterator[Any]:
        self._file.seek(0)
        while line := self._file.readline():
            try:
                item = json.loads(line if line.endswith(b"\n") else b"")
            except ValueError:
                # The run was stopped in the middle of this line.
                self._file.truncate(self._file.seek(-len(line), os.SEEK_CUR))
                return
            yield item

    def close(self) -> None:
        # On a full disk, closing fails to write the last line again.
        with suppress(OSError):
            self._file.close()

    def remove(self) -> None:
        self.close()
        self.path.unlink(missing_ok=True)
