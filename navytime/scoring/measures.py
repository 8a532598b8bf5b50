"""Every measure by name: TempEval-3's, those of the pair corpora, anchors, and a reader's."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product

from navytime.core.document import DCT_ID, Anchor, Document, Link
from navytime.core.quadruple import Quadruple, in_order
from navytime.core.relations import POINT_ORDER, canonical, inverse
from navytime.scoring.reader import READER, reader_counts
from navytime.scoring.scores import Counts, align_events, aligned_links, score_document

EVENTS = ("event", "class", "tense", "aspect")
TIMES = ("time_strict", "time_relaxed", "time_type", "time_value")
PAIR_KINDS = ("pair_event_event", "pair_event_time", "pair_event_dct", "pair_time_time")
PAIRS = ("pair", "pair_no_vague", *PAIR_KINDS)
ANCHORS = (
    "anchor", "anchor_single", "anchor_multi",
    "anchor_relaxed", "anchor_relaxed_single", "anchor_relaxed_multi", "anchor_to_dct",
)  # fmt: skip
MEASURES = (*EVENTS, *TIMES, "awareness", *PAIRS, *ANCHORS, *READER)
VAGUE = "VAGUE"

# For each measure, the counts of each document.
Tally = dict[str, list[Counts]]


def tally(gold: Sequence[Document], system: Sequence[Document]) -> Tally:
    """Count every measure. The documents must be in the same order on both sides."""
    rows = [_count(*pair) for pair in zip(gold, system, strict=True)]
    return {name: [row.get(name, Counts()) for row in rows] for name in MEASURES}


def total(counts: Iterable[Counts]) -> Counts:
    return sum(counts, Counts())


def annotated(gold: Sequence[Document], measures: Iterable[str] = MEASURES) -> list[str]:
    """Those of `measures` that the gold has the annotation for."""
    events = [event for document in gold for event in document.events]
    relations = {link.relation for document in gold for link in document.links}
    kinds = {kind for document in gold for kind in _pair_kinds(document)}
    present = {
        "event": bool(events),
        "class": any(event.event_class for event in events),
        "tense": any(event.tense for event in events),
        "aspect": any(event.aspect for event in events),
        **dict.fromkeys(TIMES, any(document.times for document in gold)),
        "awareness": not relations.isdisjoint(POINT_ORDER),
        "pair": bool(relations - {"NONE"}),
        "pair_no_vague": VAGUE in relations,
        **{kind: kind in kinds and len(kinds) > 1 for kind in PAIR_KINDS},
        **dict.fromkeys(ANCHORS, any(event.anchor for event in events)),
        "anchor_to_dct": any(event.anchor for each in gold if each.dct for event in each.events),
        **dict.fromkeys(READER, any(document.has_readers_labels for document in gold)),
    }
    return [name for name in measures if present[name]]


def _count(gold: Document, system: Document) -> dict[str, Counts]:
    counts = score_document(gold, system)
    labels = [(link.relation, answer) for link, answer in pair_answers(gold, system)]
    counts["pair"] = _micro(labels)
    counts["pair_no_vague"] = _micro(labels, no_relation=VAGUE)
    kinds = _pair_kinds(gold)
    for kind in set(kinds):
        counts[kind] = _micro([pair for pair, of in zip(labels, kinds, strict=True) if of == kind])
    if gold.has_readers_labels:
        counts |= reader_counts(gold, system)
    if "anchor" in counts:
        counts |= _anchor_counts(gold, system, counts["anchor"])
    return counts


def _pair_kinds(gold: Document) -> list[str]:
    """The kind of each labelled pair. A time with the creation time is a pair of times."""
    events = {event.id for event in gold.events}

    def kind(*ends: str) -> str:
        if events.issuperset(ends):
            return "pair_event_event"
        if events.isdisjoint(ends):
            return "pair_time_time"
        return "pair_event_dct" if DCT_ID in ends else "pair_event_time"

    return [kind(link.source, link.target) for link in gold.links if link.relation != "NONE"]


def pair_answers(gold: Document, system: Document) -> list[tuple[Link, str | None]]:
    """Each gold link, and the system's first label for that pair, read in the gold's direction."""

    def plain(relation: str) -> str:
        return canonical(relation) if relation in POINT_ORDER else relation

    answers: dict[tuple[str, str], str] = {}
    for link in aligned_links(gold, system):
        if link.relation != "NONE":
            answers.setdefault((link.source, link.target), plain(link.relation))
            answers.setdefault((link.target, link.source), inverse(plain(link.relation)))
    return [
        (
            Link(link.source, link.target, plain(link.relation)),
            answers.get((link.source, link.target)),
        )
        for link in gold.links
        if link.relation != "NONE"
    ]


def _micro(labels: Sequence[tuple[str, str | None]], no_relation: str | None = None) -> Counts:
    right = sum(theirs == ours != no_relation for theirs, ours in labels)
    answered = sum(ours not in (None, no_relation) for _, ours in labels)
    return Counts(right, answered, right, sum(theirs != no_relation for theirs, _ in labels))


def _anchor_counts(gold: Document, system: Document, exact: Counts) -> dict[str, Counts]:
    answers = [
        (theirs.anchor, ours.anchor)
        for theirs, ours in align_events(gold.events, system.events)
        if theirs.anchor and ours.anchor
    ]
    matches: dict[str, Callable[[Quadruple, Quadruple], bool]] = {
        "anchor": lambda theirs, ours: theirs == ours,
        "anchor_relaxed": compatible,
    }
    counts = {}
    for (name, match), single in product(matches.items(), (True, False)):
        dated = [pair for pair in answers if _is_single_day(pair[0]) == single]
        right = sum(match(theirs.quadruple, ours.quadruple) for theirs, ours in dated)
        wanted = sum(_is_single_day(e.anchor) == single for e in gold.events if e.anchor)
        counts[f"{name}_{'single' if single else 'multi'}"] = Counts(
            right, len(dated), right, wanted
        )
    right = counts["anchor_relaxed_single"].right + counts["anchor_relaxed_multi"].right
    counts["anchor_relaxed"] = Counts(right, exact.system, right, exact.gold)
    if gold.dct:
        right = sum(to_dct(theirs, gold) == to_dct(ours, system) for theirs, ours in answers)
        counts["anchor_to_dct"] = Counts(right, exact.system, right, exact.gold)
    return counts


def _is_single_day(anchor: Anchor) -> bool:
    return anchor.begin == anchor.end


def compatible(one: Quadruple, other: Quadruple) -> bool:
    """Reimers' relaxed match: some begin and some end satisfy both."""
    return all(
        in_order(x.earliest, y.latest) and in_order(y.earliest, x.latest)
        for x, y in zip(one, other, strict=True)
    )


def to_dct(anchor: Anchor, document: Document) -> str:
    """The relation to the creation day: by the dates if that day is known, else as stated."""
    return anchor.quadruple.relation_to_day(document.dct) if document.dct else anchor.to_dct
