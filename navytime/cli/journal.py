"""What a batch has done so far, on disk, so that `--resume` can finish it."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import Any, BinaryIO, Self

from navytime.core.errors import UsageError
from navytime.readers.folders import PROGRESS_ENDING

Run = Mapping[str, object]


def journals_at(first: Path) -> list[Path]:
    """The journals of one output's unfinished runs, the furthest along first."""
    named = re.compile(rf"{re.escape(first.stem)}(?:\.\d+)?{re.escape(PROGRESS_ENDING)}")
    found = (
        path for path in first.parent.glob(f"*{PROGRESS_ENDING}") if named.fullmatch(path.name)
    )
    return sorted(found, key=lambda path: -path.stat().st_size)


def lines_of(path: Path) -> Iterator[Any]:
    """A journal's description and items, without touching it."""
    with suppress(ValueError, OSError), path.open("rb") as file:
        yield from map(json.loads, file)


class Journal:
    """A line of JSON that describes the run, then a line for each document that is done.

    The file's presence marks the output as incomplete. Close it with `close` or `remove`.
    """

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path, self._file = path, file

    @classmethod
    def start(cls, first: Path, run: Run) -> Self:
        """A new journal, beside any of earlier runs: this run may yet fail, or be a mistake."""
        first.parent.mkdir(parents=True, exist_ok=True)
        names = chain([first], (first.with_stem(f"{first.stem}.{number}") for number in count(2)))
        while True:
            with suppress(FileExistsError):
                # Private, since it holds the texts, and the output that it becomes may be.
                opened = os.open(path := next(names), os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
                break
        journal = cls(path, os.fdopen(opened, "r+b"))
        journal.add(run)
        return journal

    @classmethod
    def resume(cls, paths: Sequence[Path], run: Run) -> Self:
        """The first of these journals that `run` can carry on."""
        for path in paths:
            if not _difference(path, run):
                return cls(path, path.open("r+b"))
        raise UsageError(
            f"cannot resume {paths[0]}: {_difference(paths[0], run)}; "
            "leave out --resume to start again"
        )

    def add(self, item: object) -> None:
        self._file.write(json.dumps(item).encode() + b"\n")
        self._file.flush()

    def items(self) -> Iterator[Any]:
        """Everything that was added. Once it is read to the end, `add` carries on from there."""
        self._file.seek(0)
        self._file.readline()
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


def _difference(path: Path, run: Run) -> str | None:
    earlier = next(lines_of(path), None)
    if not isinstance(earlier, dict):
        return "it is damaged"
    changed = [name for name, value in run.items() if earlier.get(name) != value]
    return f"the {' and the '.join(changed)} changed" if changed else None
