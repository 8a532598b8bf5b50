"""Corpora by name."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import xxhash

from navytime.core.document import Document
from navytime.core.errors import InputError, UsageError
from navytime.corpora.constructions import read_constructions
from navytime.corpora.download import fetch
from navytime.corpora.labelled import with_reader_labels
from navytime.corpora.overlays import OVERLAYS, overlaid
from navytime.corpora.reader_dates import SPLITS, read_split
from navytime.readers.columns import Columns
from navytime.readers.inputs import Complain, fail, files_in, read_entries
from navytime.writers.timeml import to_timeml

_SAMPLE = Path(__file__).parent / "sample"
_TBET_TRAINING = ("letc/TBD_TRAIN", "letc/TBD_VAL")

# Folders under the data folder.
_FOLDERS: dict[str, tuple[str, ...]] = {
    "sample": (),
    # TimeBank and AQUAINT with anchors: what both papers train on.
    "letc": ("letc/TB", "letc/AQ", *_TBET_TRAINING, "letc/TBD_TEST"),
    # The same without TBET's test documents: for choosing settings.
    "letc-dev": ("letc/TB", "letc/AQ", *_TBET_TRAINING),
    # All of TimeBank, then the part of it that is not in TBET.
    "letc-timebank": ("letc/TB", *_TBET_TRAINING, "letc/TBD_TEST"),
    "letc-tb": ("letc/TB",),
    "letc-aq": ("letc/AQ",),
    "te3-test": ("letc/TE3_TEST",),
    "tbet-train": _TBET_TRAINING,
    "tbet-train-nodev": ("letc/TBD_TRAIN",),
    "tbet-dev": ("letc/TBD_VAL",),
    "tbet-test": ("letc/TBD_TEST",),
    "timebank": ("tempeval3/timebank",),
    "aquaint": ("tempeval3/aquaint",),
    "silver": ("tempeval3/silver",),
    "platinum": ("tempeval3/platinum",),
    "wikiwars": ("wikiwars",),
}
CORPORA = (*_FOLDERS, *OVERLAYS, *SPLITS, "constructions")


def load_corpus(
    corpus: str | Path, say: Callable[[str], None] = lambda message: None, complain: Complain = fail
) -> list[Document]:
    """The documents of a named corpus, downloaded if need be, or of a file or folder.

    `say` hears of downloads, and of annotations that had to be skipped. A file that cannot be
    read goes to `complain`.
    """
    skipped: Counter[str] = Counter()
    if corpus in SPLITS:
        documents = read_split(str(corpus), say)
    elif corpus == "constructions":
        documents = read_constructions()
    elif corpus in OVERLAYS:
        documents = [
            document
            for base, labels in OVERLAYS[str(corpus)]
            for document in overlaid(
                _read(base, say, complain, Counter()), fetch(labels, say), skipped
            )
        ]
    else:
        documents = _read(corpus, say, complain, skipped)
    if not documents:
        raise InputError(f"{corpus}: no documents here; the files must end in .tml, .xml or .jsonl")
    if skipped:
        say(f"{corpus}: skipped {', '.join(f'{n} {reason}' for reason, n in skipped.items())}")
    return documents


def _read(
    corpus: str | Path, say: Callable[[str], None], complain: Complain, skipped: Counter[str]
) -> list[Document]:
    if corpus in _FOLDERS:
        folders = [fetch(name, say) for name in _FOLDERS[str(corpus)]] or [_SAMPLE]
    elif Path(corpus).exists():
        folders = [Path(corpus)]
    else:
        raise UsageError(
            f"the corpus must be a path or one of {', '.join(CORPORA)}; got {str(corpus)!r}"
        )
    return [
        document
        for folder in folders
        for file in files_in(folder)
        if file.suffix.lower() in (".tml", ".xml", ".json", ".jsonl")
        for document in _documents(file, complain, skipped)
    ]


def _documents(file: Path, complain: Complain, skipped: Counter[str]) -> Iterator[Document]:
    for entry in read_entries(file, Columns(), skipped=skipped):
        if isinstance(entry, InputError):
            complain(entry)
        # Saved output keeps its input's fields, so the labels there are not its own answers.
        elif entry.is_saved or "events" not in entry.document.meta:
            yield entry.document
        else:
            try:
                yield with_reader_labels(entry.document)
            except InputError as error:
                complain(InputError(f"{entry.place}: {error}"))


def fingerprint(documents: Iterable[Document]) -> str:
    """A hash of the texts and their annotations."""
    digest = xxhash.xxh3_64()
    for document in documents:
        digest.update(to_timeml(replace(document, syntax=None)).encode())
        # TimeML has no place for these.
        judgments = [(event.key, event.status) for event in document.events if event.status]
        digest.update(repr(judgments).encode() if judgments else b"")
    return digest.hexdigest()
