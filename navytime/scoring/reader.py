"""A reader's measures: whether a date is true and tight, and whether its row is worth a line."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from navytime.core.document import Anchor, Document, Event
from navytime.core.quadruple import Bounds
from navytime.core.usefulness import PRECISE_DAYS, judge, to_ordinals
from navytime.scoring.scores import Counts

READER_DATES = ("sound", "wrong", "right", "found")
READER = (*READER_DATES, "worthy", "kept", "status", "stated_wrong")
# The measures that count faults, where less is better.
FAULTS = ("wrong", "stated_wrong")
BINS = 10
_UNDATED = Anchor(Bounds(), Bounds(), basis="none", confidence=1.0)


class Judged(NamedTuple):
    """How a system's `event` compares with the reader's `label` for the same word."""

    label: Event
    event: Event
    wrong: bool
    sound: bool
    right: bool


class Decision(NamedTuple):
    """One case that a measure counts. Either side may lack the event."""

    measure: str
    holds: bool
    label: Event | None
    event: Event | None


class Bin(NamedTuple):
    """Some anchors' mean `confidence` and the share that are `sound`, both in percent."""

    confidence: float
    sound: float
    anchors: int


def verdicts(gold: Document, system: Document) -> list[Judged]:
    """One for each of the reader's events whose first character lies in one of the system's."""
    covering = {at: event for event in system.events for at in range(event.start, event.end)}
    pairs = [(e, covering[e.start]) for e in gold.events if e.anchor and e.start in covering]
    bounds = [to_ordinals((each.anchor or _UNDATED).quadruple) for pair in pairs for each in pair]
    truths, claims = np.array(bounds, dtype=np.intp).reshape(-1, 2, 4).swapaxes(0, 1)
    findings = np.transpose(judge(truths, claims)).tolist()
    return [Judged(*pair, *found) for pair, found in zip(pairs, findings, strict=True)]


def reader_decisions(gold: Document, system: Document) -> Iterator[Decision]:
    judged = {verdict.label.id: verdict for verdict in verdicts(gold, system)}
    for label, event, wrong, sound, right in judged.values():
        yield Decision("sound", sound, label, event)
        yield Decision("wrong", wrong, label, event)
        yield Decision("right", right, label, event)
        yield Decision("status", event.status == label.status, label, event)
        if event.anchor and event.anchor.basis == "stated":
            yield Decision("stated_wrong", wrong, label, event)
    for label in filter(_is_datable_key_fact, gold.events):
        verdict = judged.get(label.id)
        answer = verdict.event if verdict else None
        yield Decision("found", bool(verdict and verdict.right), label, answer)
        yield Decision("kept", bool(answer and answer.key), label, answer)
    labels = {verdict.event.id: verdict.label for verdict in judged.values()}
    worthy = {each.event.id for each in judged.values() if each.label.key and each.sound}
    for event in system.events:
        if event.key:
            yield Decision("worthy", event.id in worthy, labels.get(event.id), event)


def _is_datable_key_fact(label: Event) -> bool:
    first, last = label.anchor.begin if label.anchor else Bounds()
    return bool(label.key and first and last and (last - first).days < PRECISE_DAYS)


def reader_counts(gold: Document, system: Document) -> dict[str, Counts]:
    """Each measure is one share, so its precision, recall and F1 are all the same."""
    cases = Counter(decision[:2] for decision in reader_decisions(gold, system))
    return {
        name: Counts.share(cases[name, True], cases[name, True] + cases[name, False])
        for name in READER
    }


def reliability(gold: Sequence[Document], system: Sequence[Document]) -> list[Bin]:
    """A bin for each tenth of confidence that has any anchors."""
    tenths: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for pair in zip(gold, system, strict=True):
        for verdict in verdicts(*pair):
            if anchor := verdict.event.anchor:
                tenth = min(int(anchor.confidence * BINS), BINS - 1)
                tenths[tenth].append((anchor.confidence, verdict.sound))
    bins = []
    for _, cases in sorted(tenths.items()):
        confidence, sound = (100 * np.mean(cases, axis=0)).tolist()
        bins.append(Bin(confidence, sound, len(cases)))
    return bins


def calibration_error(gold: Sequence[Document], system: Sequence[Document]) -> float:
    """In percent: each bin's gap between confidence and soundness, weighted by its anchors."""
    bins = reliability(gold, system)
    gaps = sum(abs(confidence - sound) * anchors for confidence, sound, anchors in bins)
    return gaps / max(sum(each.anchors for each in bins), 1)


def genres(documents: Sequence[Document]) -> dict[str, list[int]]:
    """The indices of each genre's documents, in order of name. Those without one are `other`."""
    names = [str(document.meta.get("genre") or "other").strip().lower() for document in documents]
    return {
        genre: [index for index, name in enumerate(names) if name == genre]
        for genre in sorted(set(names))
    }
