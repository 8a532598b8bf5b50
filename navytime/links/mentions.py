"""The events and times of a batch of documents, as one table."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from navytime.core.document import DCT_ID, Document, Event, Time
from navytime.core.parse import Indices
from navytime.core.periods import Period
from navytime.core.relations import relate
from navytime.learning.columns import NOTHING, Column
from navytime.learning.tables import Table, Values, attribute, step
from navytime.syntax.tokens import Tokens, tokens_of

# The row that stands for the creation time, which is not in the text.
CREATION = -1
_WEEKDAYS = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}


class Mentions(Table):
    """Rows are in text order. A mention also has the attributes of its head token."""

    implied_step = "token"

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.tokens = tokens_of(documents)
        self.items: list[Event | Time] = []
        self.rows_by_id: list[dict[str, int]] = []
        positions = []
        for index, (document, offset) in enumerate(
            zip(documents, self.tokens.offsets, strict=False)
        ):
            self.rows_by_id.append({DCT_ID: CREATION})
            for item in document.mentions:
                span = document.parse.tokens_of(item.start, item.end)
                head = document.parse.head_of(span)
                positions.append((index, offset + span[0], offset + span[-1], offset + head))
                self.rows_by_id[-1][item.id] = len(self.items)
                self.items.append(item)
        columns = np.array(positions, dtype=np.intp).reshape(-1, 4).T
        self.owners, self.firsts, self.lasts, self.heads = columns
        self.sentences = self.tokens.sentences[self.heads]
        self.is_event = np.array([isinstance(item, Event) for item in self.items], dtype=bool)
        self.events, self.times = np.flatnonzero(self.is_event), np.flatnonzero(~self.is_event)
        # The last id answers to the row CREATION.
        self.ids = [*(item.id for item in self.items), DCT_ID]

    def __len__(self) -> int:
        return len(self.items)

    @cached_property
    def periods(self) -> list[Period | None]:
        return [item.period if isinstance(item, Time) else None for item in self.items]

    @cached_property
    def phrase_chains(self) -> list[list[int]]:
        """For each mention, the phrases above its head, the innermost first."""
        return _chains(self.tokens.token_parents[self.heads], self.tokens.phrase_parents)

    @cached_property
    def head_chains(self) -> list[list[int]]:
        """For each mention, its head token and the tokens above that."""
        return _chains(self.heads, self.tokens.heads)

    @cached_property
    def main_events(self) -> Indices:
        """Each sentence's event under the highest VP, or else its highest event."""
        labels = self.tokens.phrase_labels
        main: dict[int, tuple[bool, int, int]] = {}
        for row, sentence in zip(
            self.events.tolist(), self.sentences[self.events].tolist(), strict=True
        ):
            above = [labels[phrase] for phrase in self.phrase_chains[row]]
            # Auxiliaries stack VPs without making a clause any lower.
            rank = (above[:1] != ["VP"], len(above) - above.count("VP"), row)
            main[sentence] = min(rank, main.get(sentence, rank))
        return np.array([row for *_, row in main.values()], dtype=np.intp)

    def _field(self, name: str) -> Values:
        return [getattr(item, name, NOTHING) for item in self.items]

    @step(Tokens)
    def token(self) -> tuple[Table, Indices]:
        return self.tokens, self.heads

    @step(Tokens)
    def first_token(self) -> tuple[Table, Indices]:
        return self.tokens, self.firsts

    @step(Tokens)
    def last_token(self) -> tuple[Table, Indices]:
        return self.tokens, self.lasts

    @attribute
    def tense(self) -> Values:
        return self._field("tense")

    @attribute
    def aspect(self) -> Values:
        return self._field("aspect")

    @attribute
    def event_class(self) -> Values:
        return self._field("event_class")

    @attribute
    def time_type(self) -> Values:
        return self._field("type")

    @attribute
    def phrase(self) -> Values:
        """All the mention's words."""
        spans = zip(self.firsts.tolist(), self.lasts.tolist(), strict=True)
        return [" ".join(self.tokens.lower[first : last + 1]) for first, last in spans]

    @attribute
    def is_weekday(self) -> Values:
        return [phrase in _WEEKDAYS for phrase in self.column("phrase").tolist()]

    @attribute
    def ends_sentence(self) -> Values:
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
        days = [self.documents[owner].dct for owner in self.owners.tolist()]
        return [
            relate(period, Period(day, day)) if period and day else NOTHING
            for period, day in zip(self.periods, days, strict=True)
        ]


def _chains(starts: Indices, parents: Indices) -> list[list[int]]:
    above, chains = parents.tolist(), []
    for node in starts.tolist():
        chain = []
        while node >= 0:
            chain.append(node)
            node = above[node]
        chains.append(chain)
    return chains
