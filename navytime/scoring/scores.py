"""TempEval-3's measures and anchor accuracy, as counts that add up over documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from navytime.core.document import DCT_ID, Document, Event, Link, Time
from navytime.core.ordering import Ordering
from navytime.core.relations import POINT_ORDER, canonical, inverse

Mention = TypeVar("Mention", Event, Time)
Statement = tuple[str, str, str]


@dataclass(frozen=True)
class Counts:
    """How much of the system's output is right, and how much of the gold it found.

    Scores are in percent. A zero denominator gives 0.
    """

    right: int = 0
    system: int = 0
    found: int = 0
    gold: int = 0

    @classmethod
    def share(cls, part: int, whole: int) -> "Counts":
        return cls(part, whole, part, whole)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.right + other.right,
            self.system + other.system,
            self.found + other.found,
            self.gold + other.gold,
        )

    @property
    def precision(self) -> float:
        return 100 * self.right / self.system if self.system else 0.0

    @property
    def recall(self) -> float:
        return 100 * self.found / self.gold if self.gold else 0.0

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0


def score(gold: Iterable[Document], system: Iterable[Document]) -> dict[str, Counts]:
    """Totals over documents, which must be in the same order on both sides."""
    totals: dict[str, Counts] = {}
    for pair in zip(gold, system, strict=True):
        for measure, counts in score_document(*pair).items():
            totals[measure] = totals.get(measure, Counts()) + counts
    return totals


def score_document(gold: Document, system: Document) -> dict[str, Counts]:
    """Every measure for one text; `anchor` only if the gold has anchors."""
    events = align_events(gold.events, system.events)
    times = list(align_times(gold.times, system.times))

    def count_events(key: Callable[[Event], object]) -> Counts:
        return _agreement(events, key, len(gold.events), len(system.events))

    def count_times(key: Callable[[Time], object]) -> Counts:
        return _agreement(times, key, len(gold.times), len(system.times))

    counts = {
        "event": count_events(lambda event: True),
        "class": count_events(lambda event: event.event_class),
        "tense": count_events(lambda event: event.tense),
        "aspect": count_events(lambda event: event.aspect),
        "time_strict": count_times(lambda time: time.text),
        "time_relaxed": count_times(lambda time: True),
        "time_type": count_times(lambda time: time.type),
        "time_value": count_times(lambda time: time.value),
        "awareness": _awareness(_Story(gold.links), _Story(aligned_links(gold, system))),
    }
    if anchored := sum(event.anchor is not None for event in gold.events):
        # An event that the gold leaves undated counts for neither side.
        undated = sum(theirs.anchor is None and ours.anchor is not None for theirs, ours in events)
        counts["anchor"] = _agreement(
            [pair for pair in events if pair[0].anchor],
            lambda event: event.anchor and event.anchor.quadruple,
            anchored,
            sum(event.anchor is not None for event in system.events) - undated,
        )
    return counts


def align_events(gold: Sequence[Event], system: Sequence[Event]) -> list[tuple[Event, Event]]:
    """Pairs of events that start at the same character."""
    unmatched = {_first_letter(event): event for event in system if event.text.strip()}
    return [
        (event, unmatched.pop(start))
        for event in gold
        if (start := _first_letter(event)) in unmatched
    ]


def _first_letter(event: Event) -> int:
    return event.end - len(event.text.lstrip())


def align_times(gold: Sequence[Time], system: Sequence[Time]) -> Iterator[tuple[Time, Time]]:
    """Pairs of overlapping times, one to one, earliest first."""
    waiting = list(reversed(system))
    for time in gold:
        while waiting and waiting[-1].end <= time.start:
            waiting.pop()
        if waiting and waiting[-1].start < time.end:
            yield time, waiting.pop()


def _agreement(
    pairs: Sequence[tuple[Mention, Mention]],
    key: Callable[[Mention], object],
    gold: int,
    system: int,
) -> Counts:
    agreed = sum(key(theirs) == key(ours) for theirs, ours in pairs)
    return Counts(agreed, system, agreed, gold)


def aligned_links(gold: Document, system: Document) -> list[Link]:
    """The system's links under the gold's ids. Mentions without a match keep apart from those."""
    gold_ids = {DCT_ID: DCT_ID}
    gold_ids |= {ours.id: theirs.id for theirs, ours in align_events(gold.events, system.events)}
    gold_ids |= {ours.id: theirs.id for theirs, ours in align_times(gold.times, system.times)}

    def rename(name: str) -> str:
        return gold_ids.get(name, f"unmatched {name}")

    return [
        replace(link, source=rename(link.source), target=rename(link.target))
        for link in system.links
    ]


def verify(links: Iterable[Link], reference: Iterable[Link]) -> list[bool]:
    """For each link, whether the `reference` states or entails it."""
    story = _Story(reference)
    return [story.holds(statement(link)) for link in links]


def statement(link: Link) -> Statement:
    """One spelling for a link, its inverse and their synonyms."""
    relation = canonical(link.relation) if link.relation in POINT_ORDER else link.relation
    return min((link.source, relation, link.target), (link.target, inverse(relation), link.source))


class _Story:
    """What links say. `counted` are those that earlier ones do not already imply."""

    def __init__(self, links: Iterable[Link]) -> None:
        self.stated = dict.fromkeys(map(statement, links))
        self.ordering = Ordering()
        self.counted: list[Statement] = []
        for claim in self.stated:
            if claim[1] in POINT_ORDER and not self.ordering.entails(*claim):
                self.counted.append(claim)
                self.ordering.add(*claim)

    def holds(self, claim: Statement) -> bool:
        return claim in self.stated or (claim[1] in POINT_ORDER and self.ordering.entails(*claim))


def _awareness(gold: _Story, system: _Story) -> Counts:
    return Counts(
        right=sum(map(gold.holds, system.counted)),
        system=len(system.counted),
        found=sum(map(system.holds, gold.counted)),
        gold=len(gold.counted),
    )
