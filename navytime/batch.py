"""One run of `annotate`: its inputs, where the results go, and what to say about it."""

import gc
import os
import re
import sys
from argparse import Namespace
from collections import Counter, deque
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import navytime
from navytime.command import FAILED, note
from navytime.core.document import Document
from navytime.core.errors import InputError, UsageError
from navytime.formats.dates import dateline_day, read_day
from navytime.formats.inputs import STDIN, files_in, holds_records, read_file, stem
from navytime.formats.outputs import FORMATS, write_whole

_DCT_SOURCES = {"document": "the document", "option": "--dct", "dateline": "a dateline"}


class Batch:
    """Checks the call when it is made, so that a wrong one writes nothing."""

    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.failures = 0
        self.dct_sources: Counter[str | None] = Counter()
        self.dct = _creation_option(options.dct)
        self.files = [file for path in options.inputs for file in self._files_in(path)]
        self.protected = {_identity(file) for file in self.files} - {None}
        self.output = Path(options.output) if options.output not in (None, "-") else None
        self.to_folder = self.output is not None and (
            self.output.is_dir() or options.output.endswith(("/", os.sep))
        )
        self.format = FORMATS[options.format or self._default_format()]
        self.claimed: dict[str, Path] = {}
        if self.to_folder:
            for file in self.files:
                if not holds_records(file):
                    self._claim(stem(file), file)
            self.claimed.clear()
        elif self.output and _identity(self.output) in self.protected:
            raise UsageError(f"{self.output} is an input; name another output")

    def run(self) -> int:
        annotated = self._annotated()
        if self.to_folder:
            for path, document in annotated:
                write_whole(path, self.format.write([document]))
        else:
            pieces = self.format.write(document for _, document in annotated)
            if self.output:
                write_whole(self.output, pieces, self._destination)
            else:
                sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
                sys.stdout.flush()
        self._summarise()
        return FAILED if self.failures else 0

    def _files_in(self, path: Path) -> list[Path]:
        files = files_in(path)
        if not files:
            self._complain(InputError(f"{path}: this folder has no files"))
        return files

    def _default_format(self) -> str:
        if self.output is None:
            return "table" if sys.stdout.isatty() else "timeml"
        ending = "" if self.to_folder else self.output.suffix.lower()
        if ending in (".html", ".htm", ".tsv", ".xlsx", ".pdf"):
            raise UsageError(
                f"no format is written as {ending}; choose one of {', '.join(FORMATS)}"
            )
        return next((name for name, own in FORMATS.items() if ending in own.endings), "timeml")

    def _claim(self, name: str, source: Path) -> Path:
        """The file in the output folder for the document `name`."""
        file_name = re.sub(r'^\.|[<>:"/\\|?*\x00-\x1f\ud800-\udfff]', "_", name)[:200]
        path = (self.output or Path()) / f"{file_name}{self.format.endings[0]}"
        if _identity(path) in self.protected:
            raise UsageError(f"{path} is an input and would be overwritten; name another folder")
        # Some file systems ignore case.
        if other := self.claimed.get(path.name.casefold()):
            raise UsageError(f"{source}: its output {path} is also that of a document in {other}")
        self.claimed[path.name.casefold()] = source
        return path

    def _annotated(self) -> Iterator[tuple[Path, Document]]:
        options = self.options
        times = {"day_first": options.day_first, "fiscal_year_start": options.fiscal_year_start}
        annotator = navytime.load(
            options.model, options.parser, **{name: own for name, own in times.items() if own}
        )
        # The libraries' objects live until exit; spare the collector from visiting them.
        gc.freeze()
        paths: deque[Path] = deque()
        results = annotator.pipe(
            self._documents(paths),
            dct=self.dct,
            given=options.given,
            anchors_from=options.anchors_from,
            only=options.only,
            explain=options.explain,
            min_confidence=options.min_confidence,
            n_jobs=options.jobs,
        )
        for document in results:
            self.dct_sources[document.dct_source] += 1
            if document.dct_source == "option":
                self._check_dateline(document)
            yield paths.popleft(), document

    def _documents(self, paths: deque[Path]) -> Iterator[Document]:
        """The readable documents. Where each is to be written joins `paths`."""
        one_only = self.output and not self.to_folder and not self.format.holds_many
        count = 0
        for file in self.files:
            for name, document in read_file(file, self._complain):
                count += 1
                if one_only and count > 1:
                    raise UsageError(
                        "a TimeML file holds one document; give -o a folder, as in out/"
                    )
                try:
                    self._check_given(file, document)
                    paths.append(self._claim(name, file) if self.to_folder else STDIN)
                except (InputError, UsageError) as error:
                    self._complain(error)
                else:
                    yield document

    def _check_given(self, file: Path, document: Document) -> None:
        if self.options.given and document.text.strip() and not (document.events or document.times):
            raise InputError(f"{file}: --given needs marked events or times, and it has none")

    def _check_dateline(self, document: Document) -> None:
        stated = dateline_day(document.text)
        if stated and stated != document.dct:
            note(f"{document.id}: its dateline says {stated}; using --dct {document.dct}")

    def _complain(self, error: Exception) -> None:
        self.failures += 1
        note(error)

    def _destination(self, path: Path) -> Path | None:
        """Results that lack some input never replace an earlier output."""
        if self.failures and not self.dct_sources:
            return None
        if not self.failures or not path.exists():
            return path
        names = (f"{path.stem}.partial{number or ''}{path.suffix}" for number in range(sys.maxsize))
        partial = next(other for name in names if not (other := path.with_name(name)).exists())
        note(
            f"some input failed, so {path.name} is unchanged and the results are in {partial.name}"
        )
        return partial

    def _summarise(self) -> None:
        counts = self.dct_sources
        if taken := [
            f"{counts[key]} from {name}" for key, name in _DCT_SOURCES.items() if counts[key]
        ]:
            note(f"creation date: {', '.join(taken)}")
        if counts[None]:
            note(
                f"no creation date for {counts[None]} of {counts.total()} documents, so times "
                'such as "Friday" stay unresolved there; give one with --dct'
            )


def _creation_option(written: str | None) -> date | None:
    if written is None:
        return None
    try:
        return date.today() if written.lower() == "today" else read_day(written)
    except InputError as error:
        raise UsageError(f"--dct: {error}") from None


def _identity(path: Path) -> tuple[int, int] | None:
    """The same for every name of one regular file."""
    try:
        status = os.fstat(sys.stdin.fileno()) if path == STDIN else path.stat()
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if path == STDIN or path.is_file() else None
