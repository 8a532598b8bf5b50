"""The last stage: each event as a fact, with who is meant, who says so, and the clock time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from operator import attrgetter

import numpy as np

from navytime.core.document import Document, Event
from navytime.core.stage import Request, Stage
from navytime.links.consistency import ConsistentLinks
from navytime.tables.tokens import tokens_of
from navytime.timeline.clauses import Clauses
from navytime.timeline.clock import timings
from navytime.timeline.hints import PRONOUNS, NameHints
from navytime.timeline.reporters import Reporters
from navytime.timeline.resolution import resolve
from navytime.timeline.spelling import Speller
from navytime.timeline.subtrees import Subtrees

_SLACK = timedelta(days=7)
# `replace` would take longer than wording the event does.
_earlier_fields = attrgetter(*Event.__match_args__[: Event.__match_args__.index("anchor")])


class FactWriter(Stage):
    """The stage that words each event."""

    def predict(
        self, documents: Sequence[Document], request: Request | None = None
    ) -> list[Document]:
        if not any(document.events for document in documents):
            return list(documents)
        reader = FactReader(documents)
        worded = [
            replace(document, events=tuple(reader.worded(number)))
            for number, document in enumerate(documents)
        ]
        # Given pairs each need their label.
        if request and request.given == "pairs":
            return worded
        return list(map(_without_outdated_links, documents, worded))


def _without_outdated_links(before: Document, after: Document) -> Document:
    """A log's stamp can narrow a date, and so rule out a link that fitted the wider one."""
    if all(old.anchor is new.anchor for old, new in zip(before.events, after.events, strict=True)):
        return after
    then, now = ConsistentLinks(before), ConsistentLinks(after)
    links = (
        link
        for link in after.links
        if not then.add(link.source, link.relation, link.target)
        or now.add(link.source, link.relation, link.target)
    )
    return replace(after, links=tuple(links))


class FactReader:
    """Reads the facts of one batch of parsed documents."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents, self.tokens = documents, tokens_of(documents)
        tokens = self.tokens
        in_date = tokens.inside(
            [time for time in document.times if time.type in ("DATE", "TIME")]
            for document in documents
        )
        self.subtrees = Subtrees(tokens)
        self.reporters = Reporters(self.subtrees)
        self.clauses = Clauses(self.subtrees, self.reporters, in_date)
        hints = NameHints(self.subtrees, in_date, documents)
        self.resolution = resolve(hints, self.reporters.subjects, documents)
        self._impersonal = hints.impersonal
        self.speller = Speller(self.subtrees, self.resolution.references)

        firsts, lasts, heads = tokens.locate(document.events for document in documents)
        opens = np.flatnonzero(np.diff(tokens.sentences, prepend=-1))
        opening = opens[opens.searchsorted(firsts, side="right") - 1]
        closing = opens[opens.searchsorted(lasts, side="right")] - 1
        # For each document: of its events, the heads and their sentences' ends; its times' heads.
        event_counts = np.cumsum([len(document.events) for document in documents])
        self._places = np.split(np.stack([heads, opening, closing]), event_counts, axis=1)
        time_heads = tokens.locate(document.times for document in documents)[2]
        self._time_heads = np.split(time_heads, np.cumsum([len(doc.times) for doc in documents]))

    def worded(self, number: int) -> Iterator[Event]:
        """The events of the document with this number."""
        document, spell = self.documents[number], self.speller.spell
        text, events = document.text, document.events
        heads, openings, closings = self._places[number].tolist()
        time_heads = self._time_heads[number].tolist()
        times = timings(document, self.tokens, heads, time_heads)
        time_head = {time.id: head for time, head in zip(document.times, time_heads, strict=True)}
        by_head = dict(zip(heads, events, strict=True))

        def same_date(token: int) -> bool:
            return token not in by_head or _can_date(event, by_head[token])

        for event, head, opening, closing, (time, anchor) in zip(
            events, heads, openings, closings, times, strict=True
        ):
            is_asserted = event.status in ("asserted", None)
            wording = self.clauses.wording(head, is_asserted, by_head, same_date)
            if event.anchor and wording.object:
                evidence = (time_head.get(name, -1) for name in event.anchor.evidence)
                self.clauses.drop_date(wording, head, evidence)
            subject = spell(text, wording.subject)
            predicate = spell(text, wording.predicate, subject)
            rest = spell(text, wording.object, f"{subject} {predicate}")
            is_bare = head in self.clauses.bare_passives and event.status == "asserted"
            if is_bare and (verb := self.clauses.missing_helper(wording, head)):
                predicate = f"{verb} {predicate[:1].lower()}{predicate[1:]}"
            context = wording.context
            if subject.lower() in PRONOUNS and not self._is_dummy(subject, wording.top):
                context = self.clauses.host_clause(wording.top)
            if context:
                rest = f"{rest} ({spell(text, context)})".lstrip()
            reporter = self._reporter(text, event, head, wording.top)
            if reporter and event.status == "planned" and reporter.lower() == subject.lower():
                # A plan is its maker's word in any case.
                reporter = None
            # A span may reach into the white space around its sentence.
            start = min(self.speller.starts[opening], event.start)
            end = max(self.speller.ends[closing], event.end)
            yield Event(  # type: ignore[misc]
                *_earlier_fields(event),
                anchor=anchor,
                subject=subject or None,
                predicate=predicate or event.text,
                object=rest or None,
                sentence=(start, end),
                key=event.key,
                time=time,
                reporter=reporter,
                names=self.resolution.names.get(opening, ()),
                instance=event.instance,
            )

    def _reporter(self, text: str, event: Event, head: int, top: int) -> str | None:
        source = self.reporters.accuser(head) if event.status == "alleged" else None
        # A speaker takes "the vote" for granted, and does not report it.
        if source is None and self.clauses.is_clause[top]:
            source = self.reporters.of(top)
        if source is None or self._is_unknown(source) or self.tokens.tags[source][:2] == "VB":
            return None
        spans = self.subtrees.noun_phrase(source, before=top)
        # It will stand in the middle of a row.
        return self.speller.spell(text, spans, said=" ") or None

    def _is_dummy(self, subject: str, clause: int) -> bool:
        return subject.lower() == "it" and clause in self._impersonal

    def _is_unknown(self, token: int) -> bool:
        return self.tokens.tags[token] == "PRP" and token not in self.resolution.references


def _can_date(event: Event, host: Event) -> bool:
    """Whether the event's date can stand beside a row that tells of its host too."""
    if not event.anchor or not host.anchor or event.anchor.begin == host.anchor.begin:
        return True
    (first, last), (host_first, host_last) = event.anchor.begin, host.anchor.begin
    if not (first and last and host_first and host_last):
        return False
    is_as_tight = host_last - host_first <= last - first + _SLACK
    return is_as_tight and first <= host_last and host_first <= last
