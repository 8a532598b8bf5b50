"""Corpora by name."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import xxhash

from navytime.core.document import Document
from navytime.core.errors import InputError, UsageError
from navytime.corpora.download import fetch
from navytime.formats.inputs import files_in, read_file
from navytime.formats.timeml_writer import to_timeml

_SAMPLE = Path(__file__).parent / "sample"
_TBET_TRAINING = ("letc/TBD_TRAIN", "letc/TBD_VAL")

# Folders under the data folder.
CORPORA: dict[str, tuple[str, ...]] = {
    "sample": (),
    # TimeBank and AQUAINT with anchors: what both papers train on.
    "letc": ("letc/TB", "letc/AQ", *_TBET_TRAINING, "letc/TBD_TEST"),
    # The same without TBET's test documents: for choosing settings.
    "letc-dev": ("letc/TB", "letc/AQ", *_TBET_TRAINING),
    "letc-tb": ("letc/TB",),
    "letc-aq": ("letc/AQ",),
    "te3-test": ("letc/TE3_TEST",),
    "tbet-train": _TBET_TRAINING,
    "tbet-test": ("letc/TBD_TEST",),
    "timebank": ("tempeval3/timebank",),
    "aquaint": ("tempeval3/aquaint",),
    "silver": ("tempeval3/silver",),
    "platinum": ("tempeval3/platinum",),
    "wikiwars": ("wikiwars",),
}


def load_corpus(
    corpus: str | Path, say: Callable[[str], None] = lambda message: None
) -> list[Document]:
    """The documents of a named corpus, downloaded if need be, or of a folder of TimeML.

    `say` hears of downloads, and of annotations that had to be skipped.
    """
    if corpus in CORPORA:
        folders = [fetch(name, say) for name in CORPORA[str(corpus)]] or [_SAMPLE]
    elif Path(corpus).exists():
        folders = [Path(corpus)]
    else:
        raise UsageError(
            f"the corpus must be a folder or one of {', '.join(CORPORA)}; got {str(corpus)!r}"
        )
    skipped: Counter[str] = Counter()
    documents = [
        document
        for folder in folders
        for file in files_in(folder)
        if file.suffix.lower() in (".tml", ".xml", ".json", ".jsonl")
        for _, document in read_file(file, skipped=skipped)
    ]
    if not documents:
        raise InputError(f"{corpus}: no TimeML here; the files must end in .tml or .xml")
    if skipped:
        say(f"{corpus}: skipped {', '.join(f'{n} {reason}' for reason, n in skipped.items())}")
    return documents


def fingerprint(documents: Iterable[Document]) -> str:
    """A hash of the texts and their annotations."""
    digest = xxhash.xxh3_64()
    for document in documents:
        digest.update(to_timeml(replace(document, syntax=None)).encode())
    return digest.hexdigest()
