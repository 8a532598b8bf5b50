"""Any system's output, lined up with the gold: TimeML, a table of labels, or a model to run."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from navytime.core.document import Document, Event, Time
from navytime.core.errors import InputError, UsageError
from navytime.corpora import CORPORA, load_corpus
from navytime.learning.store import MANIFEST
from navytime.readers.inputs import Complain
from navytime.readers.labels import (
    AnchorLabel,
    Label,
    PairLabel,
    document_key,
    holds_labels,
    mention_ids,
    read_labels,
    relation_named,
    with_labels,
)
from navytime.recipe import SHIPPED
from navytime.scoring.gold import among, has_text
from navytime.scoring.measures import ANCHORS, MEASURES, PAIRS
from navytime.scoring.reader import READER, READER_DATES
from navytime.scoring.scores import Mention


@dataclass(frozen=True)
class System:
    """`documents` follow the gold's order and text. `measures` are those that it attempts.

    `problems` is what could not be read or matched. `seen` names the gold documents that the
    system was trained on.
    """

    name: str
    documents: Sequence[Document]
    measures: Sequence[str] = MEASURES
    problems: Sequence[str] = ()
    seen: Sequence[str] = ()


def is_model(name: str) -> bool:
    """Whether this names a shipped model or a model folder."""
    return (Path(name) / MANIFEST).is_file() or (name in SHIPPED and not Path(name).exists())


def load_system(
    name: str,
    gold: Sequence[Document],
    given: str | None,
    say: Callable[[str], None],
    parser: str = "builtin",
) -> System:
    """`given` is what a model may keep of the gold: its `entities`, or its `pairs` too."""
    path = Path(name)
    if not (is_model(name) or path.exists() or name in CORPORA):
        raise UsageError(f"{name}: no such file, folder or model")
    if not has_text(gold) and not holds_labels(path):
        raise UsageError(
            f"{name} is matched to the gold by its text, which a table lacks; "
            "name the corpus that the table labels with --text"
        )
    if is_model(name):
        return _run_model(name, gold, given, parser)
    problems: list[InputError] = []
    if holds_labels(path):
        system = _from_table(name, gold, problems.append, say)
    else:
        documents = line_up(gold, load_corpus(name, say, problems.append), problems.append)
        system = System(name, documents, _attempted(documents))
    return replace(system, problems=list(dict.fromkeys(map(str, problems))))


def _attempted(documents: Sequence[Document]) -> list[str]:
    events = [event for document in documents for event in document.events]
    absent: set[str] = set()
    if not any(event.anchor for event in events):
        absent.update(ANCHORS, READER)
    if not any(event.status for event in events):
        # TimeML holds no status, key, basis or confidence.
        absent.update({*READER} - {*READER_DATES})
    return [measure for measure in MEASURES if measure not in absent]


def _run_model(name: str, gold: Sequence[Document], given: str | None, parser: str) -> System:
    from navytime.pipeline import Pipeline
    from navytime.scoring.tasks import TASKS
    from navytime.syntax.cache import parse_cached
    from navytime.syntax.parsers import get_parser

    model, task = Pipeline.load(name), TASKS[given or "raw"]
    known = set(model.training_texts_)
    seen = [document.id for document in gold if document.fingerprint in known]
    documents = task.run(model, parse_cached(gold, get_parser(parser)))
    return System(name, documents, task.measures, seen=seen)


def _from_table(
    name: str, gold: Sequence[Document], complain: Complain, say: Callable[[str], None]
) -> System:
    def remark(message: str) -> None:
        say(f"{name}: {message}")

    labels = among(gold, read_labels(Path(name)), "the gold", remark)
    if not has_text(gold):
        labels = _on_known_mentions(gold, labels, remark)
    if not labels:
        raise InputError(f"{name} has no rows for the gold's documents and mentions")
    documents = with_labels(gold, labels, complain)
    kinds = set(map(type, labels))
    measures = ("awareness", *PAIRS) * (PairLabel in kinds)
    measures += (*ANCHORS, *READER_DATES) * (AnchorLabel in kinds)

    def is_labelled(document: Document) -> bool:
        dated = AnchorLabel in kinds and any(event.anchor for event in document.events)
        return dated or (PairLabel in kinds and bool(document.links))

    for theirs, ours in zip(gold, documents, strict=True):
        if is_labelled(theirs) and not is_labelled(ours):
            complain(InputError(f"{theirs.id} has no rows; scored as empty"))
    used = Counter(relation_named(row.relation) for row in labels if isinstance(row, PairLabel))
    known = {link.relation for document in gold for link in document.links}
    if strange := [f"{label} ({count})" for label, count in used.items() if label not in known]:
        remark(f"labels that the gold never uses: {', '.join(strange)}")
    return System(name, documents, measures)


def _on_known_mentions(
    gold: Sequence[Document], labels: Sequence[Label], say: Callable[[str], None]
) -> list[Label]:
    """A gold table knows only the mentions that it labels, so another is no fault."""
    ids = {document_key(document.id): mention_ids(document) for document in gold}
    known = [
        label
        for label in labels
        if all(name.casefold() in ids[document_key(label.document)] for name in label.mentions)
    ]
    if len(known) < len(labels):
        say(f"left out {len(labels) - len(known):,} rows for mentions that the gold does not label")
    return known


def line_up(
    gold: Sequence[Document], system: Sequence[Document], complain: Complain
) -> list[Document]:
    """The system's version of each gold document, found by its text whatever the white space.

    One that is missing or has another text is reported, and scored as if nothing was found in it.
    """
    spare = dict(enumerate(system))
    texts = {index: document.fingerprint for index, document in spare.items()}
    found: dict[int, Document] = {}
    # Ids come first, as they tell apart two documents with one text.
    for by_id in (True, False):
        for place, theirs in enumerate(gold):
            text = theirs.fingerprint
            for index, ours in spare.items() if place not in found else ():
                if texts[index] == text and (ours.id == theirs.id or not by_id):
                    found[place] = _moved(spare.pop(index), theirs.text)
                    break
    namesakes = {document.id: document for document in spare.values()}
    for place, theirs in enumerate(gold):
        if place not in found:
            other = namesakes.get(theirs.id)
            fault = f"has another text{_difference(theirs, other)}" if other else "is missing"
            complain(InputError(f"{theirs.id} {fault}; scored as empty"))
            found[place] = Document(theirs.text, theirs.id, theirs.dct)
            spare = {index: ours for index, ours in spare.items() if ours is not other}
    for ours in spare.values():
        complain(InputError(f"{ours.id} matches no gold document; not scored"))
    return [found[place] for place in range(len(gold))]


def _inked(text: str) -> list[int]:
    return [offset for offset, character in enumerate(text) if not character.isspace()]


def _difference(gold: Document, system: Document) -> str:
    pairs = zip(_inked(gold.text), _inked(system.text), strict=False)
    for x, y in pairs:
        if gold.text[x] != system.text[y]:
            return f" ({system.text[y : y + 20]!r} for {gold.text[x : x + 20]!r})"
    return " (one of the two is cut short)"


def _moved(document: Document, text: str) -> Document:
    """`document` with its spans carried over to `text`, which differs only in white space."""
    if document.text == text:
        return document
    old, new = _inked(document.text), [*_inked(text), len(text)]

    def move(mention: Mention) -> Mention:
        first, stop = bisect_left(old, mention.start), bisect_left(old, mention.end)
        start, end = new[first], new[stop - 1] + 1 if stop > first else new[first]
        return replace(mention, start=start, end=end, text=text[start:end])

    events: list[Event] = [move(event) for event in document.events]
    times: list[Time] = [move(time) for time in document.times]
    return replace(document, text=text, events=tuple(events), times=tuple(times))
