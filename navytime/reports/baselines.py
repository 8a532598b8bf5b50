"""Plain ways to anchor events, which any system should beat."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from itertools import product

from navytime.core.document import DCT_ID, Anchor, Document, Event, Link
from navytime.core.quadruple import Bounds

# For each of the four bounds, whether it is the creation day; if not, it is unknown.
Shape = tuple[bool, ...]
_ON: Shape = (True,) * 4


def creation_day(documents: Iterable[Document]) -> list[Document]:
    """Every event happened on the day of writing."""
    return [_anchored(document, lambda event: _ON) for document in documents]


def tense_alone(training: Iterable[Document], documents: Iterable[Document]) -> list[Document]:
    """Each tense gets the commonest of its training anchors that name only the creation day."""
    shapes: dict[str | None, Counter[Shape]] = defaultdict(Counter)
    for document in training:
        for event in document.events:
            days = (*event.anchor.begin, *event.anchor.end) if event.anchor else ()
            if days and set(days) <= {None, document.dct}:
                shapes[event.tense][tuple(day is not None for day in days)] += 1
    commonest = {tense: counts.most_common(1)[0][0] for tense, counts in shapes.items()}
    return [_anchored(doc, lambda event: commonest.get(event.tense, _ON)) for doc in documents]


def literal_inference(document: Document) -> Document:
    """Section 4.4 of Cheng and Miyao to the letter, on a document whose links are four SRs each.

    Each SR overwrites a bound, from the creation time to the farthest time, unless the same SR to
    the creation time was `equal`.
    """
    parse, periods = document.parse, document.periods
    sentences = {
        mention.id: parse.sentences[parse.tokens_of(mention.start, mention.end)[0]]
        for mention in document.mentions
    }

    def distance(link: Link) -> int:
        return -1 if link.target == DCT_ID else abs(sentences[link.target] - sentences[link.source])

    bounds = {event.id: [Bounds(), Bounds()] for event in document.events}
    settled = set()
    for link in sorted((link for link in document.links if link.target in periods), key=distance):
        points = bounds[link.source]
        cells = zip(product((0, 1), periods[link.target]), link.relation.split(), strict=True)
        for number, ((point, day), relation) in enumerate(cells):
            if (link.source, number) in settled:
                continue
            if relation in ("after", "equal"):
                points[point] = points[point]._replace(earliest=day)
            if relation in ("before", "equal"):
                points[point] = points[point]._replace(latest=day)
            if relation == "equal" and link.target == DCT_ID:
                settled.add((link.source, number))
    return document.with_anchors(Anchor(begin, end) for begin, end in bounds.values())


def _anchored(document: Document, shape: Callable[[Event], Shape]) -> Document:
    def anchor(event: Event) -> Anchor:
        days: list[date | None] = [document.dct if known else None for known in shape(event)]
        return Anchor(Bounds(*days[:2]), Bounds(*days[2:]))

    return document.with_anchors(map(anchor, document.events))
