"""The events and times of a batch of documents, as one table."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from navytime.core.document import DCT_ID, Document, Event, Time
from navytime.core.parse import Indices
from navytime.core.periods import Period
from navytime.core.relations import relate
from navytime.core.stage import Request
from navytime.learning.columns import NOTHING, Column
from navytime.learning.tables import Table, Values, attribute, step
from navytime.syntax import trees
from navytime.tables.tokens import Tokens, tokens_of

# The row that stands for the creation time, which is not in the text.
CREATION = -1
_BLANK = Time(DCT_ID, 0, 0, "", NOTHING, NOTHING)
_WEEKDAYS = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}
SIGNALS = set(
    "in on at by for from to since until till through during before after between and of within "
    "over throughout than following ended ending - ,".split()
)
_BLANK_LINE = re.compile(r"\n\s*\n")
_NINES = str.maketrans("012345678", "9" * 9)


class Mentions(Table):
    """Rows are in text order. A mention also has the attributes of its head token.

    The last row, `CREATION`, is blank and belongs to no document, so -1 never reads one.
    """

    implied_step = "token"

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.tokens = tokens_of(documents)
        by_document = [document.mentions for document in documents]
        self.items = [*chain.from_iterable(by_document), _BLANK]
        self.ids = [item.id for item in self.items]
        self.owners = np.repeat(np.arange(len(documents) + 1), [*map(len, by_document), 1])
        blank_token = len(self.tokens) - 1
        self.firsts, self.lasts, self.heads = (
            np.append(tokens, blank_token) for tokens in self.tokens.locate(by_document)
        )
        self.sentences = self.tokens.sentences[self.heads]
        self.is_event = np.array([isinstance(item, Event) for item in self.items], dtype=bool)
        self.events, self.times = np.flatnonzero(self.is_event), np.flatnonzero(~self.is_event[:-1])

    @cached_property
    def rows_by_id(self) -> list[dict[str, int]]:
        """For each document, the row of each of its ids."""
        rows = [{DCT_ID: CREATION} for _ in self.documents]
        for row, owner in enumerate(self.owners[:-1].tolist()):
            rows[owner][self.ids[row]] = row
        return rows

    def __len__(self) -> int:
        return len(self.items)

    @cached_property
    def periods(self) -> list[Period | None]:
        return [item.period if isinstance(item, Time) else None for item in self.items]

    @cached_property
    def phrase_chains(self) -> list[list[int]]:
        """For each mention, the phrases above its head, the innermost first."""
        return trees.chains(self.tokens.phrase_parents, self.tokens.token_parents[self.heads])

    @cached_property
    def head_chains(self) -> list[list[int]]:
        """For each mention, its head token and the tokens above that."""
        return trees.chains(self.tokens.heads, self.heads)

    @cached_property
    def main_events(self) -> Indices:
        """Each sentence's event under the highest VP, or else its highest event."""
        tokens, sentences = self.tokens, self.sentences[self.events]
        is_vp = np.array([*tokens.phrase_labels, ""], dtype=object) == "VP"
        phrases = tokens.token_parents[self.heads[self.events]]
        # Auxiliaries stack VPs without making a clause any lower.
        depths = trees.totals(tokens.phrase_parents, 1 - is_vp[:-1])[phrases]
        order = np.lexsort([depths, ~is_vp[phrases], sentences])
        return self.events[order[np.unique(sentences[order], return_index=True)[1]]]

    @cached_property
    def events_by_token(self) -> Indices:
        """The event's row at each token, or -1; and -1 at the token -1."""
        rows = np.full(len(self.tokens) + 1, -1)
        rows[self.heads[self.events]] = self.events
        return rows

    @cached_property
    def verbs_before(self) -> Indices:
        """For each time, the event whose verb it follows, as in "said (on) Friday"; else -1."""
        previous = np.append(self.tokens.shifted(-1), -1)
        tokens = previous[self.firsts]
        is_on = self.tokens.among("word", ["on"]) & self.tokens.has("tag", "IN")
        tokens = np.where(is_on[tokens], previous[tokens], tokens)
        follows = self.tokens.has("tag", "VBD", "VBZ")[tokens] & ~self.is_event
        return np.where(follows, self.events_by_token[tokens], -1)

    @cached_property
    def hosts(self) -> Indices:
        """For each mention, the nearest event above it in the dependency tree, or -1.

        Parsers often give the "Friday" of "said Friday it would close" to the wrong verb.
        """
        rows = self.events_by_token
        above = rows[self.tokens.nearest_above(rows[:-1] >= 0)[self.heads]]
        is_weekday = self.tokens.among("word", _WEEKDAYS)[self.lasts]
        return np.where(is_weekday & (self.verbs_before >= 0), self.verbs_before, above)

    @cached_property
    def own_times(self) -> Indices:
        """For each event, a dated time that it hosts, or -1."""
        times = np.full(len(self) + 1, -1)
        times[self.hosts[self.dated[::-1]]] = self.dated[::-1]
        return times[:-1]

    @cached_property
    def dated(self) -> Indices:
        """The rows of the times that the calendar can place."""
        return np.flatnonzero([period is not None for period in self.periods])

    @cached_property
    def days(self) -> Indices:
        """For each row, the creation day and the first and last day, as ordinals; 0 is unknown."""
        days = np.zeros((len(self), 3), dtype=np.intp)
        creation = [doc.dct.toordinal() if doc.dct else 0 for doc in self.documents]
        days[:, 0] = np.array([*creation, 0], dtype=np.intp)[self.owners]
        for row, period in enumerate(self.periods):
            if period:
                days[row, 1:] = period.first.toordinal(), period.last.toordinal()
        return days

    @cached_property
    def period_ids(self) -> Indices:
        """A number for each row, shared by the times of a document that cover the same days."""
        periods = np.unique(self.days[:, 1] << 32 | self.days[:, 2], return_inverse=True)[1]
        return np.unique(self.owners * len(self) + periods, return_inverse=True)[1]

    @cached_property
    def signals(self) -> list[str]:
        """The word before each mention if it can relate it in time, else its tag's initial."""
        words, tags = self.tokens.lower, self.tokens.tags
        return [
            "^" if token < 0 else words[token] if words[token] in SIGNALS else tags[token][0]
            for token in self.tokens.shifted(-1)[self.firsts].tolist()
        ]

    @cached_property
    def sentence_openings(self) -> Indices:
        """For each row, the first token of its sentence."""
        return np.asarray(self.tokens.sentences.searchsorted(self.sentences))

    @cached_property
    def sentence_words(self) -> csr_array:
        """1 where a sentence, by its first token, has a content word.

        Each document has columns of its own.
        """
        tokens = self.tokens
        content = np.flatnonzero(
            tokens.has("tag", "NN", "VB", "JJ") & ~tokens.has("relation", "aux", "cop")
        )
        lemmas = tokens.column("lemma")
        owners = np.searchsorted(tokens.offsets, content, side="right")
        words = np.unique(owners * len(lemmas.values) + lemmas.codes[content], return_inverse=True)
        places = tokens.sentences.searchsorted(tokens.sentences[content]), words[1]
        present = csr_array((np.ones(len(content), bool), places), (len(tokens), len(words[0])))
        return present.astype(np.int32)

    @cached_property
    def paragraphs(self) -> Indices:
        """For each row, how many blank lines come before it in its document."""
        starts = self.tokens.starts[self.heads]
        by_document = np.split(starts, self.owners.searchsorted(np.arange(len(self.documents)) + 1))
        counts = [
            np.searchsorted([gap.start() for gap in _BLANK_LINE.finditer(document.text)], places)
            for document, places in zip(self.documents, by_document, strict=False)
        ]
        return np.asarray(np.concatenate([*counts, [0]]))

    def _field(self, name: str) -> list[str]:
        return [getattr(item, name, NOTHING) for item in self.items]

    @step(Tokens)
    def token(self) -> tuple[Table, Indices]:
        """The mention's head."""
        return self.tokens, self.heads

    @step(Tokens)
    def first_token(self) -> tuple[Table, Indices]:
        """The token that the mention begins with."""
        return self.tokens, self.firsts

    @step(Tokens)
    def last_token(self) -> tuple[Table, Indices]:
        """The token that the mention ends with."""
        return self.tokens, self.lasts

    @step()
    def host(self) -> tuple[Table, Indices]:
        """The nearest event above the mention."""
        return self, self.hosts

    @step()
    def own_time(self) -> tuple[Table, Indices]:
        """A dated time that hangs from this event."""
        return self, self.own_times

    @step()
    def main_event(self) -> tuple[Table, Indices]:
        """The main event of the mention's sentence."""
        rows = np.append(self.main_events, -1)
        found = rows[self.sentences[self.main_events].searchsorted(self.sentences)]
        return self, np.where(self.sentences[found] == self.sentences, found, -1)

    @step()
    def last_time(self) -> tuple[Table, Indices]:
        """The latest dated time before the mention, in its document."""
        found = np.append(self.dated, -1)[self.dated.searchsorted(np.arange(len(self))) - 1]
        return self, np.where(self.owners[found] == self.owners, found, -1)

    @step()
    def first_time(self) -> tuple[Table, Indices]:
        """The document's first dated time."""
        found = np.append(self.dated, -1)[self.owners[self.dated].searchsorted(self.owners)]
        return self, np.where(self.owners[found] == self.owners, found, -1)

    @step(Tokens)
    def opening(self) -> tuple[Table, Indices]:
        """The first token of its sentence."""
        return self.tokens, self.sentence_openings

    @attribute
    def era(self) -> Values:
        """In thirds, how many of the document's dates are over a year old, and how many recent."""
        ages = gap_class(*self.days[self.dated].T[[0, 0, 1, 2]])
        size, owners = len(self.documents) + 1, self.owners[self.dated]
        dates = np.bincount(owners, minlength=size).clip(1)
        old, recent = (
            Column.of_numbers(np.ceil(3 * np.bincount(owners, chosen, size) / dates).astype(int))
            for chosen in (ages <= -5, np.abs(ages) <= 3)
        )
        return Column.derived("old {} recent {}".format, old, recent).take(self.owners)

    @attribute
    def date_density(self) -> Values:
        """About how many different periods the document names for its number of events."""
        size = len(self.documents) + 1
        distinct = self.dated[np.unique(self.period_ids[self.dated], return_index=True)[1]]
        periods, events = (
            np.bincount(self.owners[rows], minlength=size) for rows in (distinct, self.events)
        )
        return np.digitize(periods / (events + 5), [0.04, 0.08, 0.16, 0.3])[self.owners]

    @attribute
    def opens_paragraph(self) -> Values:
        """Whether its sentence is the first with a mention in its paragraph."""
        previous = self.sentences.searchsorted(self.sentences) - 1
        is_new = self.paragraphs[previous] != self.paragraphs
        return np.asarray(is_new | (self.owners[previous] != self.owners))

    @attribute
    def status(self) -> Values:
        """An event's own status, or else the one that the cues around it give."""
        return [
            item.status or self.tokens.cues.status(head).name
            if isinstance(item, Event)
            else NOTHING
            for item, head in zip(self.items, self.heads.tolist(), strict=True)
        ]

    @attribute
    def is_main(self) -> Values:
        """Whether it is its sentence's main event."""
        return np.isin(np.arange(len(self)), self.main_events)

    @attribute
    def position(self) -> Values:
        """How far into the document the sentence is."""
        first = self.tokens.sentences[np.array(self.tokens.offsets)[self.owners]]
        return np.asarray(np.digitize(self.sentences - first, [1, 2, 4, 8, 16]))

    @attribute
    def place(self) -> Values:
        """How many events come before it in its sentence, up to 3."""
        earlier = self.events.searchsorted(np.arange(len(self)))
        in_sentence = earlier - self.sentences[self.events].searchsorted(self.sentences)
        return np.asarray(in_sentence.clip(max=3))

    @attribute
    def crowd(self) -> Values:
        """About how many events its sentence has."""
        with_events = self.sentences[self.events]
        first, stop = (with_events.searchsorted(self.sentences, side) for side in ("left", "right"))
        return np.asarray(np.digitize(stop - first, [1, 2, 3, 4, 6]))

    @attribute
    def signal(self) -> Values:
        """The word before the mention, such as `since`."""
        return self.signals

    @attribute
    def value_shape(self) -> Values:
        """A time's value without its digits, such as `9999-Q9`."""
        return Column.derived(
            lambda value: value.translate(_NINES), Column.of(self._field("value"))
        )

    @attribute
    def length(self) -> Values:
        """About how many days a time lasts."""
        return length_class(*self.days.T[1:])

    @attribute
    def age(self) -> Values:
        """About how long before (negative) or after the creation day a time lies."""
        dct, first, last = self.days.T
        return gap_class(dct, dct, first, last)

    @attribute
    def repeats(self) -> Values:
        """How often the document mentions this period."""
        counts = np.bincount(self.period_ids)[self.period_ids] * (self.days[:, 1] > 0)
        return np.digitize(counts, [1, 2, 3, 5])

    @attribute
    def tense(self) -> Values:
        """An event's TimeML tense."""
        return self._field("tense")

    @attribute
    def aspect(self) -> Values:
        """An event's TimeML aspect."""
        return self._field("aspect")

    @attribute
    def event_class(self) -> Values:
        """An event's TimeML class, such as `REPORTING`."""
        return self._field("event_class")

    @attribute
    def time_type(self) -> Values:
        """`DATE`, `TIME`, `DURATION` or `SET`."""
        return self._field("type")

    @attribute
    def phrase(self) -> Values:
        """All the mention's words."""
        spans = zip(self.firsts.tolist(), self.lasts.tolist(), strict=True)
        return [" ".join(self.tokens.lower[first : last + 1]) for first, last in spans]

    @attribute
    def is_weekday(self) -> Values:
        """Whether it is a weekday's name and no more."""
        return [phrase in _WEEKDAYS for phrase in self.column("phrase").tolist()]

    @attribute
    def ends_sentence(self) -> Values:
        """Whether nothing but a full stop follows it."""
        following = self.tokens.shifted(1)[self.lasts].tolist()
        return [token < 0 or self.tokens.tags[token] == "." for token in following]

    @attribute
    def nearby_words(self) -> Values:
        """The two words on either side, as a bag."""
        nearby = np.stack([self.tokens.shifted(n)[self.heads] for n in (-2, -1, 1, 2)], axis=1)
        words = self.tokens.column("word").take(nearby.ravel())
        return Column(words.values, words.keys, words.codes, np.arange(len(self) + 1) * 4)

    @attribute
    def to_dct(self) -> Values:
        """How a time lies to the creation day."""
        days = [document.dct for document in self.documents]
        return [
            relate(period, Period(day, day)) if period and (day := days[owner]) else NOTHING
            for period, owner in zip(self.periods, self.owners.tolist(), strict=True)
        ]


def length_class(first: Indices, last: Indices) -> Indices:
    """About how many days each period has, from 0 for one to 5 for years; -1 if it is unknown."""
    return np.where(first > 0, np.digitize(last - first, [1, 7, 31, 100, 366]), -1)


def gap_class(start: Indices, stop: Indices, first: Indices, last: Indices) -> Indices:
    """About how far before (negative) or after `start` to `stop` each period lies; 9 if unknown."""
    gaps = np.maximum(first - stop, 0) + np.minimum(last - start, 0)
    classes = np.sign(gaps) * np.digitize(np.abs(gaps), [1, 2, 8, 32, 366, 3000])
    return np.where((first > 0) & (start > 0), classes, 9)


def mentions_of(documents: Sequence[Document], request: Request) -> Mentions:
    """The mention table that the stages of one request share."""
    return request.once("mentions", lambda: Mentions(documents))
