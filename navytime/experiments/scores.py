"""TempEval-3's measures and anchor accuracy, as counts that add up over documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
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

    gold_ids = {DCT_ID: DCT_ID} | {ours.id: theirs.id for theirs, ours in events}
    gold_ids |= {ours.id: theirs.id for theirs, ours in times}
    counts = {
        "event": count_events(lambda event: True),
        "class": count_events(lambda event: event.event_class),
        "tense": count_events(lambda event: event.tense),
        "aspect": count_events(lambda event: event.aspect),
        "time_strict": count_times(lambda time: time.text),
        "time_relaxed": count_times(lambda time: True),
        "time_type": count_times(lambda time: time.type),
        "time_value": count_times(lambda time: time.value),
        "awareness": _awareness(
            _statements(gold.links, lambda name: name),
            _statements(system.links, lambda name: gold_ids.get(name, f"unmatched {name}")),
        ),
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


def _statements(links: Iterable[Link], rename: Callable[[str], str]) -> list[Statement]:
    """Links in file order, each in one spelling and only once."""
    statements = []
    for link in links:
        if link.relation in POINT_ORDER:
            source, target = rename(link.source), rename(link.target)
            relation = canonical(link.relation)
            statements.append(min((source, relation, target), (target, inverse(relation), source)))
    return list(dict.fromkeys(statements))


def _awareness(gold: list[Statement], system: list[Statement]) -> Counts:
    gold_order, gold_counted = _reduce(gold)
    system_order, system_counted = _reduce(system)
    gold_stated, system_stated = set(gold), set(system)
    return Counts(
        right=sum(link in gold_stated or gold_order.entails(*link) for link in system_counted),
        system=len(system_counted),
        found=sum(link in system_stated or system_order.entails(*link) for link in gold_counted),
        gold=len(gold_counted),
    )


def _reduce(statements: list[Statement]) -> tuple[Ordering, list[Statement]]:
    """The order that the links give, and the links that earlier ones do not already imply."""
    ordering, counted = Ordering(), []
    for statement in statements:
        if not ordering.entails(*statement):
            counted.append(statement)
            ordering.add(*statement)
    return ordering, counted
