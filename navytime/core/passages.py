"""A very long document as passages, so that the memory that a stage needs has a limit.

Each passage comes with some sentences either side, for context. It knows nothing of the rest, so
no link joins two passages.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from navytime.core.document import DCT_ID, Document, Event, Link

PASSAGE_TOKENS = 30_000
CONTEXT_TOKENS = 1_000


def is_long(document: Document) -> bool:
    return len(document.parse) > PASSAGE_TOKENS + 2 * CONTEXT_TOKENS


def by_passages(document: Document, annotate: Callable[[Document], Document]) -> Document:
    """A parsed document that has its times, with the events and links that `annotate` finds."""
    parse = document.parse
    events: list[Event] = []
    links: list[Link] = []
    cuts = [parse.sentence_start(token) for token in range(0, len(parse), PASSAGE_TOKENS)]
    for first, stop in pairwise(dict.fromkeys([*cuts, len(parse)])):
        opening = parse.sentence_start(max(first - CONTEXT_TOKENS, 0))
        has_more = stop + CONTEXT_TOKENS < len(parse)
        closing = parse.sentence_start(stop + CONTEXT_TOKENS) if has_more else len(parse)
        shift = int(parse.starts[opening])
        passage = annotate(_excerpt(document, opening, closing))
        inside = range(parse.starts[first] - shift, parse.ends[stop - 1] - shift)
        kept = [event for event in passage.events if event.start in inside]
        ids = {event.id: f"e{number}" for number, event in enumerate(kept, len(events) + 1)}
        ids |= {time.id: time.id for time in passage.times if time.start in inside}
        ids[DCT_ID] = DCT_ID
        links += (
            Link(ids[link.source], ids[link.target], link.relation, link.confidence)
            for link in passage.links
            if link.source in ids and link.target in ids
        )
        events += _moved(kept, shift, ids | {time.id: time.id for time in passage.times})
    return replace(document, events=tuple(events), links=tuple(links))


def _excerpt(document: Document, opening: int, closing: int) -> Document:
    """The tokens from `opening` up to `closing`, as a document of their own."""
    parse = document.parse
    start, end = int(parse.starts[opening]), int(parse.ends[closing - 1])
    times = tuple(
        replace(time, start=time.start - start, end=time.end - start)
        for time in document.times
        if start <= time.start and time.end <= end
    )
    syntax = parse.excerpt(opening, closing)
    return replace(document, text=document.text[start:end], times=times, syntax=syntax)


def _moved(events: list[Event], shift: int, ids: dict[str, str]) -> Iterator[Event]:
    for event in events:
        anchor, sentence = event.anchor, event.sentence
        evidence = tuple(ids[name] for name in anchor.evidence if name in ids) if anchor else ()
        yield replace(
            event,
            id=ids[event.id],
            start=event.start + shift,
            end=event.end + shift,
            anchor=anchor and replace(anchor, evidence=evidence),
            sentence=sentence and (sentence[0] + shift, sentence[1] + shift),
        )
