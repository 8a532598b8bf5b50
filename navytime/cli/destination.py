"""Where a batch's results go: standard output, one file, or a folder with a file a document."""

import os
import re
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from navytime.cli.command import note
from navytime.cli.journal import journals_at
from navytime.core.errors import UsageError
from navytime.readers.folders import PROGRESS_ENDING
from navytime.readers.inputs import STDIN
from navytime.timeline.view import View
from navytime.writers.files import Piece, encoded, is_read_only, is_stream, write_whole
from navytime.writers.outputs import FORMATS, TIME_FORMATS, format_name

LONGEST_NAME = 200
_UNSAFE_IN_NAMES = re.compile(r'^\.|[<>:"/\\|?*\x00-\x1f\ud800-\udfff]')


class Destination:
    """`output` is what `-o` says. Nothing is ever written over an input."""

    def __init__(
        self, output: str | None, format: str | None, view: View, *, times_only: bool = False
    ) -> None:
        self.path = None if output in (None, "-") else Path(output or "")
        self.is_folder = bool(
            self.path and (self.path.is_dir() or str(output).endswith(("/", os.sep)))
        )
        if not format and not self.path and sys.stdout.isatty():
            format = "table"
        self.format_name = format_name(
            format, self.path.suffix if self.path and not self.is_folder else ""
        )
        if not self.path:
            if format == "xlsx" and sys.stdout.isatty():
                raise UsageError("a terminal cannot show a workbook; add -o timeline.xlsx")
            view = replace(view, width=shutil.get_terminal_size(fallback=(0, 0)).columns)
        self.format = (TIME_FORMATS if times_only else FORMATS)[self.format_name].showing(view)
        self._inputs: set[tuple[int, int] | None] = set()
        self._claimed: dict[str, str] = {}
        self._is_interrupted = bool(self.journal and journals_at(self.journal))
        # The files that this run is to write, by name.
        self.names = {self.journal.stem} if self.journal and not self.is_folder else set()
        if self.path and not is_stream(self.path):
            _check_writable(self.path)

    @property
    def journal(self) -> Path | None:
        """Where an unfinished run keeps its progress, if it can."""
        if self.path is None or is_stream(self.path):
            return None
        if self.is_folder:
            return self.path / f"navytime{PROGRESS_ENDING}"
        file = self.path.resolve() if self.path.is_symlink() else self.path
        return file.with_name(file.name + PROGRESS_ENDING)

    @property
    def holds_many(self) -> bool:
        return self.path is None or self.is_folder or self.format.holds_many

    def is_unfinished(self, file: Path) -> bool:
        """Whether `file` looks like part of this output folder, left by an interrupted run."""
        journal = self.journal if self.is_folder and file.suffix == self.format.endings[0] else None
        return bool(journal and self._is_interrupted and file.parent.samefile(journal.parent))

    def is_standard_output(self, file: Path) -> bool:
        """Whether the shell made `file` for this run's results, as `> in/all.json` does."""
        with suppress(OSError):
            return not self.path and os.path.samestat(file.stat(), os.fstat(sys.stdout.fileno()))
        return False

    def protect(self, inputs: Iterable[Path]) -> None:
        self._inputs = set(map(_identity, inputs)) - {None}
        for path in (self.path, self.journal):
            if path and _identity(path) in self._inputs:
                raise UsageError(f"{path} is an input; name another output")

    def file_for(self, name: str) -> Path:
        """The file in the output folder for the document `name`."""
        safe = _UNSAFE_IN_NAMES.sub("_", name).encode()[:LONGEST_NAME].decode(errors="ignore")
        return (self.path or Path()) / f"{safe}{self.format.endings[0]}"

    def claim(self, name: str, place: str) -> None:
        """Reserve that file for the document at `place`."""
        path = self.file_for(name)
        if _identity(path) in self._inputs:
            raise UsageError(f"{path} is an input and would be overwritten; name another folder")
        _check_writable(path)
        # Some file systems ignore case.
        if other := self._claimed.get(path.name.casefold()):
            raise UsageError(f"{place}: its output {path} is also that of {other}")
        self._claimed[path.name.casefold()] = place
        self.names.add(path.name)

    def write(self, pieces: Iterable[Piece], *, is_complete: bool = True) -> None:
        """Write the one output. Results that lack some input never replace an earlier file."""
        if self.path is None:
            sys.stdout.buffer.writelines(encoded(pieces))
            sys.stdout.flush()
        elif is_complete or not self.path.is_file():
            write_whole(self.path, pieces)
        else:
            path = self.path
            names = (path.with_stem(f"{path.stem}.partial{number or ''}") for number in count())
            write_whole(partial := next(name for name in names if not name.exists()), pieces)
            note(
                f"some input failed, so {path.name} is unchanged; the results are in {partial.name}"
            )


def _check_writable(path: Path) -> None:
    if is_read_only(path):
        raise UsageError(f"{path} is read-only; name another output")


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one regular file."""
    try:
        status = os.fstat(sys.stdin.fileno()) if path == STDIN else path.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if path == STDIN or path.is_file() else None
