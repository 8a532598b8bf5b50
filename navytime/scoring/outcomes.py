"""Single decisions beside the gold's: for lists of misses, label scores and confusion matrices."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

import pandas as pd
from sklearn.metrics import precision_recall_fscore_support

from navytime.core.document import Document, Event, Time
from navytime.core.tanchor import write_tanchor
from navytime.scoring.measures import pair_answers, to_dct
from navytime.scoring.reader import FAULTS, reader_decisions
from navytime.scoring.scores import Mention, align_events, align_times, aligned_links, verify

ABSENT = "(none)"
# The measures whose labels are few enough for a confusion matrix.
CATEGORICAL = ("class", "tense", "aspect", "time_type", "pair", "anchor_to_dct")
_CONTEXT = 30


class Outcome(NamedTuple):
    """`mentions` holds the event or time, or those ends of a link that are in the text."""

    measure: str
    gold: str
    system: str
    mentions: Sequence[Event | Time]


def outcomes(gold: Document, system: Document) -> Iterator[Outcome]:
    """What each side says of every event, time, anchor and gold pair."""
    events = align_events(gold.events, system.events)
    times = list(align_times(gold.times, system.times))
    yield from _unmatched("event", gold.events, system.events, events)
    yield from _unmatched("time_relaxed", gold.times, system.times, times)
    yield from _compared(events, {"class": "event_class", "tense": "tense", "aspect": "aspect"})
    yield from _compared(times, {"time_strict": "text", "time_type": "type", "time_value": "value"})
    answers = {theirs.id: ours.anchor for theirs, ours in events}
    for event in gold.events:
        if event.anchor:
            ours = answers.get(event.id)
            written = write_tanchor(ours.quadruple) if ours else ABSENT
            yield Outcome("anchor", write_tanchor(event.anchor.quadruple), written, [event])
            relation = to_dct(ours, system) if ours else ABSENT
            yield Outcome("anchor_to_dct", to_dct(event.anchor, gold), relation, [event])
    for link, answer in pair_answers(gold, system):
        yield Outcome(
            "pair", link.relation, answer or ABSENT, _ends(gold, link.source, link.target)
        )


def _unverified(gold: Document, system: Document) -> Iterator[Outcome]:
    """The links of each side that the other neither states nor entails."""
    aligned = aligned_links(gold, system)
    for link, holds in zip(gold.links, verify(gold.links, aligned), strict=True):
        if not holds:
            yield Outcome("awareness", link.relation, ABSENT, _ends(gold, link.source, link.target))
    for link, holds in zip(system.links, verify(aligned, gold.links), strict=True):
        if not holds:
            ends = _ends(system, link.source, link.target)
            yield Outcome("awareness", ABSENT, link.relation, ends)


def _unhelpful(gold: Document, system: Document) -> Iterator[Outcome]:
    """The cases that go against the system, under each of a reader's measures."""

    def described(event: Event | None) -> str:
        if event is None:
            return ABSENT
        anchor = write_tanchor(event.anchor.quadruple) if event.anchor else "unknown"
        return ", ".join(filter(None, (anchor, event.status, "key" if event.key else "")))

    if gold.has_readers_labels:
        for measure, holds, label, event in reader_decisions(gold, system):
            if holds == (measure in FAULTS) and (mention := label or event):
                yield Outcome(measure, described(label), described(event), [mention])


def _ends(document: Document, *ids: str) -> list[Event | Time]:
    layers: tuple[Sequence[Event | Time], ...] = (document.events, document.times)
    return [m for name in ids for layer in layers for m in layer if m.id == name]


def _unmatched(
    measure: str,
    gold: Iterable[Mention],
    system: Iterable[Mention],
    pairs: Sequence[tuple[Mention, Mention]],
) -> Iterator[Outcome]:
    found, right = {theirs.id for theirs, _ in pairs}, {ours.id for _, ours in pairs}
    yield from (Outcome(measure, m.text, ABSENT, [m]) for m in gold if m.id not in found)
    yield from (Outcome(measure, ABSENT, m.text, [m]) for m in system if m.id not in right)


def _compared(
    pairs: Sequence[tuple[Mention, Mention]], attributes: Mapping[str, str]
) -> Iterator[Outcome]:
    for measure, attribute in attributes.items():
        label = attrgetter(attribute)
        for theirs, ours in pairs:
            if label(theirs) or label(ours):
                yield Outcome(measure, label(theirs) or ABSENT, label(ours) or ABSENT, [theirs])


def misses(
    gold: Sequence[Document], system: Sequence[Document], measures: Sequence[str]
) -> pd.DataFrame:
    """A row for each wrong decision, with the words round it."""
    rows = [
        (theirs.id, miss.measure, miss.gold, miss.system, _context(theirs.text, miss.mentions))
        for theirs, ours in zip(gold, system, strict=True)
        for miss in (*outcomes(theirs, ours), *_unverified(theirs, ours), *_unhelpful(theirs, ours))
        if miss.measure in measures and miss.gold != miss.system
    ]
    return pd.DataFrame(rows, columns=["document", "measure", "gold", "answer", "context"])


def _context(text: str, mentions: Iterable[Event | Time]) -> str:
    passages = (
        f"{text[max(m.start - _CONTEXT, 0) : m.start]}[{m.text}]{text[m.end : m.end + _CONTEXT]}"
        for m in mentions
    )
    return " -> ".join(" ".join(passage.split()) for passage in passages)


def decisions(gold: Sequence[Document], system: Sequence[Document]) -> pd.DataFrame:
    """The columns `measure`, `gold` and `system` of every outcome."""
    rows = [outcome[:3] for pair in zip(gold, system, strict=True) for outcome in outcomes(*pair)]
    return pd.DataFrame(rows, columns=["measure", "gold", "system"])


def label_scores(decided: pd.DataFrame) -> pd.DataFrame:
    """Precision, recall and F1 for each label that either side uses, the commonest first."""
    labels = sorted({*decided["gold"], *decided["system"]} - {ABSENT})
    precision, recall, f1, count = precision_recall_fscore_support(
        decided["gold"], decided["system"], labels=labels, average=None, zero_division=0
    )
    scores = {"P": 100 * precision, "R": 100 * recall, "F1": 100 * f1, "gold": count.astype(int)}
    frame = pd.DataFrame({"label": labels, **scores})
    return frame.sort_values("gold", ascending=False, kind="stable")


def confusion(decided: pd.DataFrame) -> pd.DataFrame:
    """A row for each gold label and a column for each of the system's, in the same order."""
    labels = list(dict.fromkeys([*decided["gold"].value_counts().index, *decided["system"]]))
    matrix = pd.crosstab(decided["gold"], decided["system"])
    square = matrix.reindex(index=labels, columns=labels, fill_value=0)
    return square.rename_axis(index="gold \\ system", columns=None).reset_index()
