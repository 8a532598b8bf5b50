"""What the rules read: which time dates which event, and which events are tied to each other."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from navytime.anchors.rules.datings import Dating, DatingReader
from navytime.core.parse import Indices
from navytime.tables.mentions import CREATION, Mentions
from navytime.times import story_clock
from navytime.times.roles import Role

# Words that put their own event first (1), second (-1), or at the same time as the one above.
ORDERING = {
    **dict.fromkeys(("after", "following", "since", "once"), 1),
    **dict.fromkeys(("before", "until", "till", "prior", "ahead"), -1),
    **dict.fromkeys(("when", "while", "as", "during", "upon", "amid"), 0),
}
# "Bombed" and "bombing" meet in their first letters.
_STEM_LETTERS = 4
# A year in days, and the years that a bracketed range must span to be a life.
YEAR = 365.25
_SHORTEST_LIFE, OLDEST = 16, 110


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
        datings = DatingReader(self.mentions, self.placed).read()
        # The label of "2022 - It closed" dates the entry's main event, however it was parsed.
        mentions, dated = self.mentions, {dating.event for dating in datings}
        labels = self.headings[mentions.main_events]
        is_entry = mentions.sentences[labels] == mentions.sentences[mentions.main_events]
        entries = zip(
            mentions.main_events[is_entry].tolist(), labels[is_entry].tolist(), strict=True
        )
        return datings + [Dating(e, "in", label, label) for e, label in entries if e not in dated]

    @cached_property
    def datings_of(self) -> dict[int, list[Dating]]:
        by_event: dict[int, list[Dating]] = {}
        for dating in self.datings:
            by_event.setdefault(dating.event, []).append(dating)
        return by_event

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
    def _life_times(self) -> tuple[Indices, Indices]:
        """The times of births and of deaths: "was born in 1902", "died in 1980", "(1902–1980)"."""
        mentions, tokens, placed = self.mentions, self.tokens, self.placed
        above = tokens.nearest_above(tokens.has("tag", "VB"))[mentions.heads[placed]]
        previous = tokens.shifted(-1)[mentions.firsts[placed]]
        is_born = tokens.among("word", ["born", "b."])
        is_dead = tokens.among("word", ["died", "d."])
        births, deaths = is_born[above] | is_born[previous], is_dead[above] | is_dead[previous]
        # The two ends of a bracketed range, after a name.
        opens, closes = (tokens.among("word", [bracket]) for bracket in "()")
        depth: Indices = np.cumsum(opens) - np.cumsum(closes)
        opening = tokens.sentences.searchsorted(mentions.sentences[placed])
        is_bracketed = depth[mentions.heads[placed]] > depth[opening]
        years = np.diff(mentions.days[placed, 1]) / YEAR
        is_life = (
            is_bracketed[:-1]
            & is_bracketed[1:]
            & (np.diff(mentions.sentences[placed]) == 0)
            & (years > _SHORTEST_LIFE)
            & (years < OLDEST)
        )
        births[:-1] |= is_life
        deaths[1:] |= is_life
        return placed[births], placed[deaths]

    @cached_property
    def births(self) -> Indices:
        """By row, the time of its document's first birth."""
        return self.first_of(self._life_times[0])

    @cached_property
    def deaths(self) -> Indices:
        """By row, the time of its document's first death."""
        return self.first_of(self._life_times[1])

    @cached_property
    def life_ends(self) -> Indices:
        """By row, the last day of that death if the document has the birth too; else 0."""
        return np.where(self.births >= 0, self.mentions.days[self.deaths, 2], 0)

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


AnchorRule = Callable[[Clues], Proposal]
