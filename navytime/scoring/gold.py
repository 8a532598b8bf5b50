"""The gold side of a comparison: a corpus, or a table of labels with or without their text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from navytime.core.document import DCT_ID, Document, Event, Time
from navytime.core.errors import InputError, UsageError
from navytime.corpora import CORPORA, load_corpus
from navytime.readers.inputs import fail
from navytime.readers.labels import Label, document_key, holds_labels, read_labels, with_labels

_TIME_ID = re.compile(r"(t|tmx)\d+")


def load_gold(name: str, text: str | None, say: Callable[[str], None]) -> list[Document]:
    """`text` names the corpus whose mentions a table's ids refer to."""
    if name in CORPORA or not holds_labels(Path(name)):
        if text:
            raise UsageError(f"--text is for gold that is a table of labels, which {name} is not")
        return load_corpus(name, say)
    labels = read_labels(Path(name))
    if not text:
        return with_labels(_without_text(labels), labels, fail)
    documents = load_corpus(text, say)
    labels = among(documents, labels, text, lambda remark: say(f"{name}: {remark}"))
    if not labels:
        raise InputError(f"{name} names no document of {text}")
    labelled = {document_key(label.document) for label in labels}
    documents = [document for document in documents if document_key(document.id) in labelled]
    return with_labels(documents, labels, lambda error: say(f"{error}; left out"))


def among(
    documents: Iterable[Document], labels: Sequence[Label], corpus: str, say: Callable[[str], None]
) -> list[Label]:
    """The labels of these documents. A corpus's file may hold those of its other splits too."""
    keys = {document_key(document.id) for document in documents}
    if others := [label for label in labels if document_key(label.document) not in keys]:
        say(
            f"left out {len(others):,} rows for documents that are not in {corpus}, "
            f"such as {others[0].document!r}"
        )
    return [label for label in labels if document_key(label.document) in keys]


def has_text(documents: Iterable[Document]) -> bool:
    return not any(document.meta.get("ids_only") for document in documents)


def _without_text(labels: Iterable[Label]) -> list[Document]:
    """A document for each that the labels name. Its words are the ids of their mentions."""
    names: dict[str, str] = {}
    ids: dict[str, set[str]] = defaultdict(set)
    for label in labels:
        key = document_key(label.document)
        names.setdefault(key, label.document)
        ids[key].update(mention.casefold() for mention in label.mentions)
    return [_spelled_out(name, sorted(ids[key] - {DCT_ID, "dct"})) for key, name in names.items()]


def _spelled_out(name: str, ids: Sequence[str]) -> Document:
    events, times, start = [], [], 0
    for word in ids:
        if _TIME_ID.fullmatch(word):
            times.append(Time(word, start, start + len(word), word, "", ""))
        else:
            events.append(Event(word, start, start + len(word), word))
        start += len(word) + 1
    text = " ".join(ids)
    return Document(text, name, events=tuple(events), times=tuple(times), meta={"ids_only": True})
