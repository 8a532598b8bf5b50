"""What the rules read: which time dates which event, and which events are tied to each other."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from navytime.core.parse import Indices
from navytime.tables.mentions import CREATION, SIGNALS, Mentions
from navytime.times import story_clock
from navytime.times.roles import Role

# What stands before a time that holds the event. The empty word is "no preposition".
_HOLDING = {"", "on", "in", "at", "during", "throughout", "around", "about", "circa"}
_BOUNDING = set("until till through to since from by before after starting beginning".split())
_RANGE_JOINS = {"to", "until", "till", "through", "-", "–", "—", "and", "or"}
_SCHEDULING = {"schedule", "set", "plan", "slate", "arrange", "fix", "book"}
_RESCHEDULING = set("move postpone delay reschedule shift defer push adjourn put bring".split())
# A parser often hangs a clause's time on the nearest noun: "fined [the airline last year]".
_LOOSE = ("nmod", "obl", "appos", "advmod", "parataxis")
# Words that put their own event first (1), second (-1), or at the same time as the one above.
ORDERING = {
    **dict.fromkeys(("after", "following", "since", "once"), 1),
    **dict.fromkeys(("before", "until", "till", "prior", "ahead"), -1),
    **dict.fromkeys(("when", "while", "as", "during", "upon", "amid"), 0),
}
# "Bombed" and "bombing" meet in their first letters.
_STEM_LETTERS = 4


class Proposal(NamedTuple):
    """For each of `events`, a period from `firsts` to `lasts`, as ordinals.

    It comes from the time in `times`, by way of the event in `vias`, if any. All are rows of
    the mention table, or -1.
    """

    events: Indices
    firsts: Indices
    lasts: Indices
    times: Indices
    vias: Indices

    @classmethod
    def of(cls, rows: Iterable[tuple[int, int, int, int, int]]) -> Self:
        return cls(*np.array(list(rows), dtype=np.intp).reshape(-1, 5).T)


class Dating(NamedTuple):
    """A sentence sets `event` against the times `first` to `last`.

    `kind` is `in`, `near` (in, but through a noun), `bound` or `range`.
    """

    event: int
    kind: str
    first: int
    last: int


class Tie(NamedTuple):
    """The token `word` orders the event `lower`, which it introduces, and the event above it."""

    upper: int
    word: int
    lower: int


class Clues:
    """What the rules share about one batch. An array by row has -1 where there is nothing."""

    def __init__(self, mentions: Mentions) -> None:
        self.mentions, self.tokens, self.events = mentions, mentions.tokens, mentions.events

    def offer(
        self, times: Indices, events: Indices | None = None, vias: Indices | None = None
    ) -> Proposal:
        """Propose the days of `times` to `events`, by default to every event."""
        events = self.events if events is None else events
        vias = np.full(len(events), -1) if vias is None else vias
        days, found = self.mentions.days, (times >= 0) & (events >= 0)
        times = times[found]
        return Proposal(events[found], days[times, 1], days[times, 2], times, vias[found])

    @cached_property
    def placed(self) -> Indices:
        """The times that can place a story: those on the calendar, but for "now" and its like."""
        dated = self.mentions.dated
        return dated[~self.mentions.column("value_shape").among(["PRESENT_REF"])[dated]]

    @cached_property
    def datings(self) -> list[Dating]:
        datings = [dating for dating in self._datings() if dating.event >= 0]
        # What "stays closed until March" is closed until then.
        tokens, heads = self.tokens, self.mentions.heads
        is_state = tokens.has("relation", "xcomp") & tokens.has("tag", "JJ", "VBN", "VBG")
        states = self.mentions.events_by_token[np.where(is_state[self._objects], self._objects, -1)]
        return datings + [
            dating._replace(event=state)
            for dating in datings
            if dating.kind in ("bound", "range")
            and (state := int(states[heads[dating.event]])) >= 0
        ]

    @cached_property
    def datings_of(self) -> dict[int, list[Dating]]:
        by_event: dict[int, list[Dating]] = {}
        for dating in self.datings:
            by_event.setdefault(dating.event, []).append(dating)
        return by_event

    def _datings(self) -> Iterator[Dating]:
        mentions, placed, range_end = self.mentions, self.placed.tolist(), -1
        for time, following in zip(placed, [*placed[1:], -1], strict=False):
            if time == range_end:
                continue
            (event, is_direct), word = self._dated_event(time), self._preposition(time)
            is_stretch = mentions.column("time_type").value(time) == "DURATION"
            is_range = self._is_range(time, following)
            range_end = following if is_range else -1
            if self._reschedules(event) and (word in ("to", "until") or is_range):
                new_time = following if is_range else time
                yield Dating(self._scheduled_event(time, _RESCHEDULING), "in", new_time, new_time)
            elif is_range:
                yield Dating(event, "range", time, following)
            elif word in _HOLDING or (is_stretch and word in ("over", "for", "within")):
                yield Dating(event, "in" if is_direct else "near", time, time)
            elif word == "for":
                yield Dating(self._scheduled_event(time, _SCHEDULING), "in", time, time)
            elif word in _BOUNDING:
                yield Dating(event, "bound", time, time)

    def _reschedules(self, event: int) -> bool:
        """As in "moved the hearing to 20 May", which is not when it was moved."""
        verb = self.mentions.heads[event]
        is_passive = self.tokens.relations[self._subjects[verb]] == "nsubj:pass"
        has_patient = is_passive or self.tokens.relations[self._objects[verb]] == "obj"
        return has_patient and self.tokens.column("lemma").value(verb) in _RESCHEDULING

    def _preposition(self, time: int) -> str:
        """The word before a time if it relates the time to something, else the empty word."""
        word = self.tokens.word_beside(self.mentions.firsts[time], -1)
        signal = self.mentions.signals[time]
        return word if signal in SIGNALS - {","} or signal == "I" or word in _BOUNDING else ""

    def _is_range(self, time: int, following: int) -> bool:
        mentions = self.mentions
        last = mentions.lasts[time]
        return bool(
            0 < mentions.firsts[following] - last <= 3
            and self.tokens.word_beside(last, 1) in _RANGE_JOINS
            and mentions.sentences[following] == mentions.sentences[time]
            and mentions.days[time, 1] <= mentions.days[following, 1]
        )

    def _dated_event(self, time: int) -> tuple[int, bool]:
        """The event that a time hangs from, and whether directly or through one noun."""
        mentions, tokens = self.mentions, self.tokens
        host = int(mentions.hosts[time])
        if host < 0 or host == mentions.verbs_before[time]:
            return host, True
        token, verb = mentions.heads[time], mentions.heads[host]
        relation, above = tokens.relations[token], tokens.heads[token]
        if above == verb and relation != "conj":
            return host, True
        # The years in "Reis (1902–1980) painted" belong to the name.
        is_bracketed = tokens.word_beside(mentions.firsts[time], -1) == "("
        is_loose = relation.startswith(_LOOSE) and relation != "nmod:poss" and not is_bracketed
        through_noun = is_loose and tokens.tags[above][:2] == "NN" and tokens.heads[above] == verb
        return host if through_noun else -1, False

    def _scheduled_event(self, time: int, verbs: set[str]) -> int:
        """The "hearing" of "a hearing is set for Friday"; else -1."""
        mentions, tokens = self.mentions, self.tokens
        verb = int(tokens.heads[mentions.heads[time]])
        if tokens.column("lemma").value(verb) not in verbs:
            return -1
        is_participle = tokens.relations[verb].startswith("acl")
        nouns = (
            [tokens.heads[verb]] if is_participle else [self._objects[verb], self._subjects[verb]]
        )
        return int(next((row for row in mentions.events_by_token[nouns] if row >= 0), -1))

    @cached_property
    def _subjects(self) -> Indices:
        return self.tokens.subject()[1]

    @cached_property
    def _objects(self) -> Indices:
        return self.tokens.complement()[1]

    @cached_property
    def stated(self) -> Indices:
        """By row, the first time that an event's sentence says it lies in."""
        times = np.full(len(self.mentions), -1)
        for event, kind, first, _ in reversed(self.datings):
            if kind != "bound":
                times[event] = first
        return times

    @cached_property
    def partners(self) -> Indices:
        """By row, the dated event that this one is joined to or completes, or is named by."""
        mentions = self.mentions
        joins = self.tokens.has("relation", "conj", "xcomp", "obj", "nsubj", "appos")
        above = mentions.events_by_token[self.tokens.heads[mentions.heads]]
        above = np.where(joins[mentions.heads] & mentions.is_event, above, -1)
        found = np.where(self.stated[above] >= 0, above, -1)
        return np.where(found >= 0, found, found[above])

    @cached_property
    def descriptions(self) -> Indices:
        """By row, the dated participle or relative clause that describes the event."""
        mentions, dated = self.mentions, np.flatnonzero(self.stated >= 0)
        clauses = dated[self.tokens.has("relation", "acl")[mentions.heads[dated]]]
        found = np.full(len(mentions), -1)
        found[mentions.events_by_token[self.tokens.heads[mentions.heads[clauses]]]] = clauses
        found[CREATION] = -1
        return found

    @cached_property
    def in_sentence(self) -> Indices:
        """By row, an event's stated time, or else its description's or its partner's."""
        related = np.where(self.descriptions >= 0, self.descriptions, self.partners)
        return np.where(self.stated >= 0, self.stated, self.stated[related])

    @cached_property
    def stems(self) -> Indices:
        lemmas = self.mentions.column("lemma")
        stems = np.unique([lemma[:_STEM_LETTERS] for lemma in lemmas.values], return_inverse=True)
        return np.asarray(stems[1][lemmas.codes])

    @cached_property
    def namesakes(self) -> Indices:
        """By row, the nearest dated event with the same stem."""
        donors = self.events[self.in_sentence[self.events] >= 0]
        return self.nearest(donors, self.stems)

    @cached_property
    def known(self) -> Indices:
        """By row, the best time that the text gives an event, here or where it is named again."""
        return np.where(self.in_sentence >= 0, self.in_sentence, self.in_sentence[self.namesakes])

    @cached_property
    def _clock(self) -> Indices:
        """By row: a time's role, and the times of the scene and the heading around its sentence."""
        mentions, tokens = self.mentions, self.tokens
        clock = np.full((len(mentions), 3), -1)
        starts = mentions.owners.searchsorted(np.arange(len(mentions.documents) + 1)).tolist()
        for document, start, stop in zip(mentions.documents, starts, starts[1:], strict=False):
            if document.times:
                scenes, headings, roles, _ = story_clock(document)
                times = np.append(start + np.flatnonzero(~mentions.is_event[start:stop]), -1)
                opening = tokens.offsets[mentions.owners[start]]
                sentences = mentions.sentences[start:stop] - tokens.sentences[opening]
                clock[times[:-1], 0] = roles
                clock[start:stop, 1:] = times[[scenes, headings]].T[sentences]
        return clock

    @property
    def roles(self) -> Indices:
        return self._clock[:, 0]

    @property
    def scenes(self) -> Indices:
        """By row, where the story clock stands as its sentence begins."""
        return self._clock[:, 1]

    @property
    def headings(self) -> Indices:
        return self._clock[:, 2]

    @cached_property
    def main_times(self) -> Indices:
        """The times that date a main clause, or that stand alone as a heading does."""
        return self.placed[self.roles[self.placed] >= Role.MAIN]

    @cached_property
    def story(self) -> Indices:
        """By row, the last of those, in this sentence or an earlier one."""
        sentences = self.mentions.sentences
        sentence_ends = sentences.searchsorted(sentences, side="right")
        return self.before(self.main_times, sentence_ends)

    @cached_property
    def ties(self) -> list[Tie]:
        mentions, tokens = self.mentions, self.tokens
        marks = tokens.among("word", ORDERING) & tokens.has("relation", "mark", "case", "advmod")
        words = np.flatnonzero(marks)
        lowers = mentions.events_by_token[tokens.heads[words]]
        found = np.stack([mentions.hosts[lowers], words, lowers], axis=1)
        return list(map(Tie._make, found[found[:, 0] >= 0].tolist()))

    def before(self, rows: Indices, places: Indices | None = None) -> Indices:
        """By row, the last of `rows` before it (or before its place), in its document."""
        places = np.arange(len(self.mentions)) if places is None else places
        return self._in_document(rows, rows.searchsorted(places) - 1)

    def after(self, rows: Indices, places: Indices | None = None) -> Indices:
        """By row, the first of `rows` after it (or from its place on), in its document."""
        places = np.arange(len(self.mentions)) + 1 if places is None else places
        return self._in_document(rows, rows.searchsorted(places))

    def first_of(self, rows: Indices) -> Indices:
        """By row, the first of `rows` that is in its document. They need not be in text order."""
        owners = self.mentions.owners
        firsts = np.full(owners[-1] + 1, -1)
        firsts[owners[rows[::-1]]] = rows[::-1]
        return firsts[owners]

    def _in_document(self, rows: Indices, indices: Indices) -> Indices:
        found, owners = np.append(rows, -1)[indices.clip(-1)], self.mentions.owners
        return np.where(owners[found] == owners, found, -1)

    def nearest(self, donors: Indices, keys: Indices) -> Indices:
        """By row, the last other of `donors` with its key in its document, or else the next."""
        size = len(self.mentions)
        groups = self.mentions.owners * (keys.max(initial=0) + 1) + keys
        places = groups * size + np.arange(size)
        taken = np.sort(places[donors])
        neighbours = np.append(taken, -1)[
            [taken.searchsorted(places) - 1, taken.searchsorted(places, side="right")]
        ]
        previous, following = np.where(neighbours // size == groups, neighbours % size, -1)
        return np.asarray(np.where(previous >= 0, previous, following))


Rule = Callable[[Clues], Proposal]
