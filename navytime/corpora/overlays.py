"""Corpora that are a table of labels for another corpus's events and times."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.core.tanchor import read_tanchor
from navytime.readers.labels import AnchorLabel, Label, PairLabel, with_labels

Reader = Callable[[str, list[str]], Label | None]


def _dense(place: str, fields: list[str]) -> Label:
    document, source, target, relation = fields
    return PairLabel(place, document, source, target, relation)


def _matres(place: str, fields: list[str]) -> Label:
    document, _, _, source, target, relation = fields
    return PairLabel(place, document, f"ei{source}", f"ei{target}", relation)


def _eventtime(place: str, fields: list[str]) -> Label | None:
    document, _, _, _, event, _, _, anchor = fields
    if anchor == "n/a":
        return None
    return AnchorLabel(
        place, document, event, read_tanchor(anchor.replace("xxxx-xx-xx", "unknown"))
    )


_DENSE = "timebank-dense/TimebankDense.T3.txt"
_EVENTTIME = "eventtime/event-times_normalized.tab"
# For each part: the corpus that has the text, the file of labels, and the reader of its lines.
OVERLAYS: dict[str, list[tuple[str, str, Reader]]] = {
    "timebank-dense-train": [("tbet-train", _DENSE, _dense)],
    "timebank-dense-test": [("tbet-test", _DENSE, _dense)],
    "matres-train": [
        ("timebank", "matres/timebank.txt", _matres),
        ("aquaint", "matres/aquaint.txt", _matres),
    ],
    "matres-test": [("platinum", "matres/platinum.txt", _matres)],
    "eventtime-train": [("tbet-train", _EVENTTIME, _eventtime)],
    "eventtime-test": [("tbet-test", _EVENTTIME, _eventtime)],
}


def overlaid(
    documents: Sequence[Document], path: Path, read: Reader, skipped: Counter[str]
) -> list[Document]:
    """The documents that `path` has labels for, with those in place of their own."""
    names = {document.id for document in documents}
    labels = list(_labels(path, read, names, skipped))
    labelled = {label.document for label in labels}
    return with_labels(
        [document for document in documents if document.id in labelled],
        labels,
        lambda error: skipped.update(["labels for something outside the text"]),
    )


def _labels(path: Path, read: Reader, names: set[str], skipped: Counter[str]) -> Iterator[Label]:
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").splitlines(), 1):
        place, fields = f"{path}, line {number}", line.strip().split("\t")
        # One file holds the training and the test documents.
        if fields[0] not in names:
            continue
        try:
            label = read(place, fields)
        except ValueError as error:
            raise InputError(f"{place}: {error}; delete the file to download it again") from None
        if label:
            yield label
        else:
            skipped["events without an anchor"] += 1
