"""What an event can be dated against: the creation time, a time, or a range of two times."""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from navytime.anchors.evidence import Testimony
from navytime.core.parse import Indices
from navytime.core.quadruple import SR_LABELS
from navytime.learning.columns import Column
from navytime.learning.tables import Table, Values, attribute, step
from navytime.tables.mentions import Mentions
from navytime.tables.pairs import Pairs
from navytime.tables.tokens import SENTENCE_GAP

# An event is tried against this many different periods, the nearest first.
MAX_PERIODS = 8
_SOURCES = ("sr", "links")
_BELIEFS = [f"{source} sr{n} {label}" for source, n, label in product(_SOURCES, "1234", SR_LABELS)]
_CONTENT_TAGS = ("NN", "VB", "JJ")


class Beliefs:
    """A batch's evidence, by the rows of its event and its time."""

    def __init__(self, mentions: Mentions, testimonies: Sequence[Testimony]) -> None:
        self._stride = len(mentions) + 1
        keys = [own.pairs.sources * self._stride + own.pairs.targets for own in testimonies]
        # A last, empty entry answers for the pairs without evidence.
        self._keys = np.unique(np.concatenate([*keys, [self._stride**2]]))
        self._amounts = np.zeros((len(self._keys), len(_SOURCES), 4, 4), dtype=np.float32)
        for own, (_, probabilities, source) in zip(keys, testimonies, strict=True):
            self._amounts[self._keys.searchsorted(own), _SOURCES.index(source)] = probabilities

    def about(self, events: Indices, times: Indices) -> Column:
        keys = events * self._stride + times
        found = self._keys.searchsorted(keys)
        amounts = self._amounts.reshape(len(self._keys), len(_BELIEFS))
        rows = np.where(self._keys[found] == keys, found, -1)
        return Column.measured(_BELIEFS, amounts).take(rows)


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
        periods = mentions.period_ids[pairs.targets]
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

    @step(Mentions)
    def end(self) -> tuple[Table, Indices]:
        """A range's second time."""
        return self.mentions, self.ends

    @attribute
    def evidence(self) -> Values:
        """The SR classifiers' and the labelers' probabilities for this pair."""
        return self.beliefs.about(self.sources, self.targets)

    @attribute
    def host_evidence(self) -> Values:
        """The same for the event that governs this one."""
        return self.beliefs.about(self.mentions.hosts[self.sources], self.targets)

    @attribute
    def rank(self) -> Values:
        """How many of the event's times are nearer."""
        return _ranks(self.sources)

    @attribute
    def range_gap(self) -> Values:
        """How many tokens lie between a range's two times, up to 4."""
        gaps = self.mentions.firsts[self.ends] - self.mentions.lasts[self.targets] - 1
        return np.asarray(gaps.clip(0, 4))

    @attribute
    def echo(self) -> Values:
        """Whether the document uses the event's word again beside a mention of this period."""
        return self._echo(self.sources)

    @attribute
    def host_echo(self) -> Values:
        """The same for the event that governs this one."""
        return self._echo(self.mentions.hosts[self.sources])

    @cached_property
    def _stems(self) -> Indices:
        """Crude, so that "bombed" and "bombing" meet."""
        return Column.derived(lambda lemma: lemma[:4], self.mentions.column("lemma")).codes

    def _echo(self, events: Indices) -> Values:
        mentions, stems = self.mentions, self._stems
        beside = Pairs.nearby(mentions, mentions.dated, 0)

        def echoes(pairs: Pairs) -> NDArray[np.bool_]:
            """Whether another event of `pairs` has the same stem and period."""
            size = len(mentions) + 1
            wanted = (mentions.period_ids[self.targets] * size + stems[events]) * size
            groups = (mentions.period_ids[pairs.targets] * size + stems[pairs.sources]) * size
            known = np.unique(groups + pairs.sources)
            count = known.searchsorted(wanted + size) - known.searchsorted(wanted)
            return np.asarray((count > np.isin(wanted + events, known)) & (events >= 0))

        hosted = beside.select(mentions.hosts[beside.targets] == beside.sources)
        return Column.of(["", "near", "dated"]).take(
            echoes(beside).astype(np.intp) + echoes(hosted)
        )

    @attribute
    def shared_words(self) -> Values:
        """About how many content words the two sentences share."""
        tokens = self.mentions.tokens
        content = tokens.has("tag", *_CONTENT_TAGS) & ~tokens.has("relation", "aux", "cop")
        # A sentence goes by its first token.
        firsts = tokens.sentences.searchsorted(tokens.sentences)
        lemmas = tokens.column("lemma")
        words = csr_array(
            (content[content], (firsts[content], lemmas.codes[content])),
            shape=(len(tokens), len(lemmas.values)),
        )
        own, theirs = (firsts[self.mentions.heads[rows]] for rows in (self.sources, self.targets))
        return np.where(own == theirs, -1, (words[own] * words[theirs]).sum(axis=1).clip(0, 4))


def _ranks(sources: Indices) -> Indices:
    return np.arange(len(sources)) - sources.searchsorted(sources)
