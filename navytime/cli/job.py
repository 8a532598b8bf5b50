"""One run of `annotate`: from its inputs to its destination."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from xxhash import xxh3_64

from navytime import __version__
from navytime.annotator import Annotator, Item, Options
from navytime.cli.command import FAILED, note
from navytime.cli.destination import Destination
from navytime.cli.journal import Journal, journals_at, lines_of
from navytime.cli.options import other_parser_remark
from navytime.cli.summary import FOREIGN, REDONE, UNEXPLAINED, Receipt, Summary, some_of
from navytime.core.errors import InputError, UsageError
from navytime.readers.columns import Columns
from navytime.readers.dates import dateline_day, read_day
from navytime.readers.folders import contents_of
from navytime.readers.inputs import STDIN, files_in, preview, read_entries, stem
from navytime.readers.language import is_foreign
from navytime.readers.registry import READERS
from navytime.readers.source import Entry
from navytime.timeline.filters import Selection
from navytime.timeline.view import View
from navytime.writers.files import is_stream, remove_drafts, write_whole
from navytime.writers.outputs import Format

_SETTINGS = ("model", "parser", "day_first", "fiscal_year_start")
# These have no use but in annotating, so each asks for saved JSON to be annotated afresh.
_MODEL_OPTIONS = ("model", "parser", "given", "anchors_from", "fiscal_year_start")
# These may change between a run and its resumption. The inputs are compared apart.
_FREE_OPTIONS = ("inputs", "output", "resume", "jobs", "scheduler")


class Job:
    """Checks the call when it is made, so that a wrong one writes nothing."""

    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.tally = Summary()
        self.needs_parser = False
        self.columns = Columns(
            text=options.text_column,
            date=options.date_column,
            id=options.id_column,
            day_first=options.day_first,
        )
        self.how = Options(
            dct=_creation_option(options.dct, options.day_first),
            given=options.given,
            anchors_from=options.anchors_from,
            only=options.only,
            explain=bool(options.explain),
            min_confidence=options.min_confidence,
        )
        self.selection = Selection(
            start=options.start,
            end=options.end,
            about=options.about,
            basis=options.basis,
            status=options.status,
            events=options.events,
            day_first=options.day_first,
        )
        if (self.selection or options.events == "key") and options.only:
            raise UsageError("the filters choose among events, so they cannot go with --only times")
        chosen = {name: value for name, value in vars(options).items() if value is not None}
        settings = {name: chosen[name] for name in _SETTINGS if name in chosen}
        self.annotator = Annotator(**settings)
        self.keeps_saved = chosen.keys().isdisjoint(_MODEL_OPTIONS)
        self.destination = Destination(
            options.output,
            options.format,
            View(self.selection, options.title),
            times_only=bool(options.only),
        )
        self.files = [file for path in options.inputs for file in self._files_in(path)]
        self.destination.protect(self.files)
        if self.destination.is_folder:
            self._claim_names()
        if options.resume and (not self.destination.journal or any(map(_reads_once, self.files))):
            raise UsageError("--resume needs files to read, and -o with a file or a folder")

    def run(self) -> int:
        if path := self.destination.journal:
            self._run_with_journal(path)
        else:
            self.destination.write(self.destination.format.join(self._parts()))
        self.tally.summarise(filtered=bool(self.selection))
        if self.tally.written > 1 and not (
            self.destination.format.holds_many or self.destination.is_folder
        ):
            note("the TimeML documents follow one another; for other XML tools, use -o out/")
        return FAILED if self.tally.failed else 0

    def _parts(self) -> Iterator[Any]:
        for result in self._results():
            self.tally.add(result)
            if result.name is not None:
                yield result.part

    def _run_with_journal(self, first: Path) -> None:
        earlier, description = journals_at(first), self._description()
        resume = bool(self.options.resume and earlier)
        if earlier and not resume:
            note(f"starting again; --resume would have finished the run in {earlier[0]}")
        journal = (
            Journal.resume(earlier, description) if resume else Journal.start(first, description)
        )
        with closing(journal):
            if resume:
                self._catch_up(journal)
            try:
                self._work(journal)
            except BaseException as error:
                if self.tally.done and not isinstance(error, UsageError):
                    note(f"stopped after {self.tally.done} documents; add --resume to go on")
                elif not resume:
                    journal.remove()
                if isinstance(error, OSError):
                    error.filename = error.filename or str(self.destination.path)
                raise
            journal.remove()
        for path in filter(Path.exists, earlier):
            if self._replaces(path, description):
                path.unlink(missing_ok=True)
            else:
                note(f"kept the unfinished run in {path}; resume it, or delete that file")
        remove_drafts(first.parent, self.destination.names)

    def _catch_up(self, journal: Journal) -> None:
        stopped, changed = journal.path.stat().st_mtime, []
        for stored in journal.items():
            self.tally.add(receipt := Receipt(*stored))
            if self.destination.is_folder and receipt.name is not None:
                file = self.destination.file_for(receipt.name)
                changed += [file] if file.exists() and file.stat().st_mtime > stopped else []
        note(f"resuming after {self.tally.done} documents")
        if changed:
            note(f"changed since the run stopped, and left as they are: {some_of(changed)}")

    def _replaces(self, journal: Path, description: dict[str, object]) -> bool:
        """Whether this finished run leaves no use for an earlier one's progress."""
        lines = lines_of(journal)
        if next(lines, None) == description:
            return True
        if self.tally.failed or not self.tally.written:
            return False
        # Runs on other inputs may share an output folder.
        names = (name for _, name, *_ in lines if name is not None)
        return not self.destination.is_folder or all(
            self.destination.file_for(name).name in self.destination.names for name in names
        )

    def _work(self, journal: Journal) -> None:
        destination, join = self.destination, self.destination.format.join
        for result in self._results(self.tally.done):
            if destination.is_folder and result.name is not None:
                write_whole(destination.file_for(result.name), join([result.part]))
            journal.add(result._replace(part=None) if destination.is_folder else result)
            self.tally.add(result)
        if not destination.is_folder and (self.tally.written or not self.tally.failed):
            results = (Receipt(*stored) for stored in journal.items())
            parts = (result.part for result in results if result.name is not None)
            destination.write(join(parts), is_complete=not self.tally.failed)

    def _results(self, skip: int = 0) -> Iterator[Receipt]:
        options = self.options
        finish = partial(_result, self.selection, self.destination.format, options.day_first)
        entries = islice(self._entries(), skip, None)
        remark = other_parser_remark(options.model or "default", options.parser or "builtin")
        for outcome in self.annotator.outcomes(
            entries, self.how, finish, options.jobs, options.scheduler
        ):
            # Said only now, so that it never comes before the news that there is no such parser.
            if remark and self.needs_parser and not options.only:
                note(remark)
                remark = None
            yield Receipt(str(outcome)) if isinstance(outcome, InputError) else outcome

    def _files_in(self, path: Path) -> list[Path]:
        """An empty folder stands for itself, to be reported in its turn."""
        if path == STDIN or not path.is_dir():
            return [path]
        files, outputs = contents_of(path, self.columns, self.options.input_format)
        files = [file for file in files if not self.destination.is_standard_output(file)]
        if self.options.resume:
            files = [file for file in files if not self.destination.is_unfinished(file)]
        if outputs:
            note(f"passed over navytime's earlier output in {path}: {some_of(outputs)}")
        return files or [path]

    def _read(self, file: Path) -> Iterable[Item]:
        if file != STDIN and file.is_dir():
            return [InputError(f"{file}: this folder has no documents")]
        return read_entries(file, self.columns, self.options.input_format)

    def _claim_names(self) -> None:
        """Two documents with one output name are refused before either is written."""
        for file in self.files:
            if _reads_once(file):
                continue
            kind = self.options.input_format or preview(file, self.columns)[0]
            if kind and READERS[kind].holds_one:
                self.destination.claim(stem(file), str(file))
                continue
            for entry in self._read(file):
                if isinstance(entry, Entry):
                    self.destination.claim(entry.name, entry.place)

    def _entries(self) -> Iterator[Item]:
        count = 0
        for file in self.files:
            must_claim = self.destination.is_folder and _reads_once(file)
            for entry in self._read(file):
                count += isinstance(entry, Entry)
                if count > 1 and not self.destination.holds_many:
                    raise UsageError(
                        "a TimeML file holds one document; give -o a folder, as in out/"
                    )
                try:
                    yield self._admitted(entry, must_claim) if isinstance(entry, Entry) else entry
                except (InputError, UsageError) as error:
                    yield InputError(error)

    def _admitted(self, entry: Entry, must_claim: bool) -> Entry:
        document, given = entry.document, self.options.given
        is_marked = (
            document.events or document.times or (given == "events" and "events" in document.meta)
        )
        if given and document.text.strip() and not is_marked:
            raise InputError(
                f"{entry.place}: --given needs marked events or times, and it has none"
            )
        if must_claim:
            self.destination.claim(entry.name, entry.place)
        if entry.is_saved:
            entry = self._kept_or_redone(entry)
        self.needs_parser |= not entry.is_saved and document.syntax is None
        return entry

    def _kept_or_redone(self, saved: Entry) -> Entry:
        """Saved JSON may hold corrections, so it is annotated again only on request."""
        document = saved.document
        # --dct outranks a date that came from an earlier --dct or from a dateline.
        is_redated = document.dct_source != "document" and self.how.dct not in (None, document.dct)
        if is_redated or not self.keeps_saved:
            document = replace(document, dct=None) if is_redated else document
            return saved._replace(is_saved=False, document=document, remark=REDONE)
        if self.how.only:
            return saved._replace(document=replace(document, events=(), links=()))
        anchors = [event.anchor for event in document.events if event.anchor]
        is_unexplained = self.how.explain and anchors and not any(a.reasons for a in anchors)
        return saved._replace(remark=UNEXPLAINED) if is_unexplained else saved

    def _description(self) -> dict[str, object]:
        """Everything that the results depend on."""
        model, inputs = xxh3_64(), xxh3_64()
        for file in files_in(self.annotator.folder):
            model.update(file.read_bytes())
        for file in self.files:
            status = file.stat() if file.is_file() else None
            stamp = file.absolute(), status and (status.st_size, status.st_mtime_ns)
            inputs.update(ascii(stamp).encode())
        options = vars(self.options) | {"dct": self.how.dct, "format": self.destination.format_name}
        return {
            "version of navytime": __version__,
            "model": model.hexdigest(),
            "input": inputs.hexdigest(),
            "options": {
                name: str(value) for name, value in options.items() if name not in _FREE_OPTIONS
            },
        }


def _result(selection: Selection, format: Format, day_first: bool | None, entry: Entry) -> Receipt:
    """Runs in the worker, so that the parent process only reads and writes."""
    document, remark = entry.document, None
    if document.dct_source == "option" and not entry.is_saved:
        stated = dateline_day(document.text, day_first)
        if stated and stated != document.dct:
            remark = f"{document.id}: its dateline says {stated}; using --dct {document.dct}"
    counts = len(document.events), len(selection.apply(document).events)
    part = format.part(document)
    cautions = [entry.remark, not entry.is_saved and is_foreign(document.text) and FOREIGN]
    return Receipt(
        remark, entry.name, part, document.dct_source, entry.is_saved, *counts,
        [caution for caution in cautions if caution],
    )  # fmt: skip


def _reads_once(file: Path) -> bool:
    return file == STDIN or is_stream(file)


def _creation_option(written: str | None, day_first: bool | None) -> date | None:
    if written is None:
        return None
    try:
        return date.today() if written.lower() == "today" else read_day(written, day_first)
    except InputError as error:
        raise UsageError(f"--dct: {error}") from None
