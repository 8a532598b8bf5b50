"""What an event can be dated against: the creation time, a time, or a range of two times."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product

import numpy as np

from navytime.core.parse import Indices
from navytime.core.quadruple import SR_LABELS, Evidence
from navytime.learning.columns import Column
from navytime.learning.tables import Table, Values, attribute, step
from navytime.links.mentions import Mentions
from navytime.links.pairs import Pairs
from navytime.syntax.tokens import SENTENCE_GAP

# An event is tried against this many different periods, the nearest first.
MAX_PERIODS = 8
_SOURCES = ("sr", "links")
_BELIEFS = [f"{source} sr{n} {label}" for source, n, label in product(_SOURCES, "1234", SR_LABELS)]
_CONTENT_TAGS = ("NN", "VB", "JJ")

Beliefs = Mapping[tuple[int, int], Sequence[Evidence]]


def by_rows(mentions: Mentions, evidence: Iterable[tuple[int, Evidence]]) -> Beliefs:
    """Evidence by the rows of its event and time."""
    beliefs: dict[tuple[int, int], list[Evidence]] = {}
    for owner, item in evidence:
        rows = mentions.rows_by_id[owner]
        beliefs.setdefault((rows[item.event], rows[item.time]), []).append(item)
    return beliefs


class References(Pairs):
    """Pairs of an event and a time, which know the evidence. A range also has an `end` time."""

    def __init__(self, pairs: Pairs, beliefs: Beliefs, ends: Indices | None = None) -> None:
        super().__init__(pairs.mentions, pairs.sources, pairs.targets)
        self.beliefs = beliefs
        self.ends = pairs.targets if ends is None else ends

    @classmethod
    def to_times(cls, mentions: Mentions, beliefs: Beliefs) -> "References":
        """Each event with the times in its sentence and the nearest mention of other periods."""
        pairs = Pairs.nearby(mentions, mentions.dated, SENTENCE_GAP - 1)
        # A time after the event counts as half a sentence further than one before it.
        gaps = pairs.sentence_gaps
        distances = 2 * np.abs(gaps) + (gaps > 0)
        pairs = pairs.select(
            np.lexsort([np.abs(pairs.targets - pairs.sources), distances, pairs.sources])
        )
        periods = Column.of(mentions.periods).codes[pairs.targets]
        _, firsts = np.unique(pairs.sources * (len(mentions) + 2) + periods, return_index=True)
        kept = pairs.sentence_gaps == 0
        kept[firsts] = True
        pairs = pairs.select(kept)
        return cls(pairs.select(_ranks(pairs.sources) < MAX_PERIODS), beliefs)

    @classmethod
    def to_ranges(cls, times: "References") -> "References":
        """Those of `times` in the event's sentence that the next time follows in the calendar."""
        mentions = times.mentions
        ends = np.append(mentions.dated, -1)[mentions.dated.searchsorted(times.targets) + 1]
        together = (times.sentence_gaps == 0) & (
            mentions.sentences[ends] == mentions.sentences[times.targets]
        )
        kept = together & (ends >= 0) & (mentions.days[times.targets, 1] < mentions.days[ends, 1])
        return cls(times.select(kept), times.beliefs, ends[kept])

    def _evidence(self, events: Indices, times: Indices) -> Column:
        amounts = np.zeros((len(self), len(_SOURCES), 4, 4), dtype=np.float32)
        for row, pair in enumerate(zip(events.tolist(), times.tolist(), strict=True)):
            for item in self.beliefs.get(pair, ()):
                amounts[row, _SOURCES.index(item.source)] = item.probabilities
        return Column.measured(_BELIEFS, amounts.reshape(len(self), len(_BELIEFS)))

    @step(Mentions)
    def end(self) -> tuple[Table, Indices]:
        return self.mentions, self.ends

    @attribute
    def evidence(self) -> Values:
        """The SR classifiers' and the labelers' probabilities for this pair."""
        return self._evidence(self.sources, self.targets)

    @attribute
    def host_evidence(self) -> Values:
        """The same for the event that governs this one."""
        return self._evidence(self.mentions.hosts[self.sources], self.targets)

    @attribute
    def rank(self) -> Values:
        """How many of the event's times are nearer."""
        return _ranks(self.sources)

    @attribute
    def range_gap(self) -> Values:
        """How many tokens lie between a range's two times, up to 4."""
        return (self.mentions.firsts[self.ends] - self.mentions.lasts[self.targets] - 1).clip(0, 4)

    @cached_property
    def _periods(self) -> list[tuple[int, object]]:
        """For each row of the mentions, what names its period in the batch."""
        return list(zip(self.mentions.owners.tolist(), self.mentions.periods, strict=True))

    @attribute
    def echo(self) -> Values:
        """Whether the document uses the event's word again beside a mention of this period."""
        return self._echo(self.sources)

    @attribute
    def host_echo(self) -> Values:
        return self._echo(self.mentions.hosts[self.sources])

    @cached_property
    def _words_beside(self) -> dict[tuple[int, object], dict[int, dict[int, str]]]:
        """For each period, the words of the events in its sentences, and how near each is."""
        mentions, stems = self.mentions, self._stems
        beside: dict[tuple[int, object], dict[int, dict[int, str]]] = {}
        pairs = Pairs.nearby(mentions, mentions.dated, 0)
        hosts = mentions.hosts.tolist()
        for event, time in pairs.rows:
            events = beside.setdefault(self._periods[time], {}).setdefault(stems[event], {})
            if events.get(event) != "dated":
                events[event] = "dated" if hosts[time] == event else "near"
        return beside

    @cached_property
    def _stems(self) -> list[int]:
        """Crude, so that "bombed" and "bombing" meet."""
        stems: list[int] = Column.of(
            [lemma[:4] for lemma in self.mentions.column("lemma").tolist()]
        ).codes.tolist()
        return [*stems, -1]

    def _echo(self, events: Indices) -> Values:
        beside, stems, periods = self._words_beside, self._stems, self._periods
        return [
            min((how for other, how in found.items() if other != event), default="")
            if (found := beside.get(periods[time], {}).get(stems[event]))
            else ""
            for event, time in zip(events.tolist(), self.targets.tolist(), strict=True)
        ]

    @attribute
    def shared_words(self) -> Values:
        """About how many content words the two sentences share."""
        tokens = self.mentions.tokens
        content = np.flatnonzero(
            tokens.has("tag", *_CONTENT_TAGS) & ~tokens.has("relation", "aux", "cop")
        )
        words: dict[int, set[int]] = {}
        lemmas = tokens.column("lemma").codes[content].tolist()
        for sentence, lemma in zip(tokens.sentences[content].tolist(), lemmas, strict=True):
            words.setdefault(sentence, set()).add(lemma)
        sentences = self.mentions.sentences
        pairs = list(
            zip(sentences[self.sources].tolist(), sentences[self.targets].tolist(), strict=True)
        )
        shared = {
            (x, y): -1 if x == y else min(len(words.get(x, set()) & words.get(y, set())), 4)
            for x, y in set(pairs)
        }
        return [shared[pair] for pair in pairs]


def _ranks(sources: Indices) -> Indices:
    return np.arange(len(sources)) - sources.searchsorted(sources)
