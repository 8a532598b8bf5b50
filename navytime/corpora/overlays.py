"""Corpora that are a table of labels for another corpus's events and times."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.readers.labels import Label, corpus_label, with_labels

_TBET_SPLITS = ("train", "train-nodev", "dev", "test")
_DENSE = "timebank-dense/TimebankDense.T3.txt"
_EVENTTIME = "eventtime/event-times_normalized.tab"
_MATRES_TIMEBANK = ("timebank", "matres/timebank.txt")
_MATRES_AQUAINT = ("aquaint", "matres/aquaint.txt")
# For each part: the corpus that has the text, and the file of labels.
OVERLAYS: dict[str, list[tuple[str, str]]] = {
    **{f"timebank-dense-{split}": [(f"tbet-{split}", _DENSE)] for split in _TBET_SPLITS},
    **{f"eventtime-{split}": [(f"tbet-{split}", _EVENTTIME)] for split in _TBET_SPLITS},
    "matres-train": [_MATRES_TIMEBANK, _MATRES_AQUAINT],
    "matres-train-nodev": [_MATRES_TIMEBANK],
    "matres-dev": [_MATRES_AQUAINT],
    "matres-test": [("platinum", "matres/platinum.txt")],
    **{
        f"tddiscourse-{part.lower()}-{split.lower()}": [
            (text, f"tddiscourse/TDD{part}/TDD{part}{split}.tsv")
        ]
        for part in ("Man", "Auto")
        for split, text in {
            "Train": "tbet-train-nodev",
            "Dev": "tbet-dev",
            "Test": "tbet-test",
        }.items()
    },
}


def overlaid(documents: Sequence[Document], path: Path, skipped: Counter[str]) -> list[Document]:
    """The documents that `path` has labels for, with those in place of their own."""
    names = {document.id for document in documents}
    labels = list(_labels(path, names, skipped))
    labelled = {label.document for label in labels}
    return with_labels(
        [document for document in documents if document.id in labelled],
        labels,
        lambda error: skipped.update(["labels for something outside the text"]),
    )


def _labels(path: Path, names: set[str], skipped: Counter[str]) -> Iterator[Label]:
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        place, fields = f"{path}, line {number}", line.strip().split("\t")
        # One file holds the training and the test documents.
        if fields[0] not in names:
            continue
        try:
            label = corpus_label(place, fields)
        except ValueError as error:
            raise InputError(f"{place}: {error}; delete the file to download it again") from None
        if label:
            yield label
        else:
            skipped["events without an anchor"] += 1
