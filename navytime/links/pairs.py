"""Pairs of mentions, and the attributes that templates can ask of them."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from navytime.core.parse import Indices
from navytime.learning.columns import NOTHING, Column, expand
from navytime.learning.tables import Table, Values, attribute, step
from navytime.links.mentions import CREATION, Mentions

KINDS = (
    "event_event_within",
    "event_event_across",
    "event_time_within",
    "event_time_across",
    "event_dct",
)
# A mention is paired with at most this many others on each side, so lists stay linear.
MAX_NEIGHBOURS = 20


class Pairs(Table):
    """The `source` is an event. The `target` is a later event, a time, or the creation time."""

    def __init__(self, mentions: Mentions, sources: Indices, targets: Indices) -> None:
        self.mentions, self.sources, self.targets = mentions, sources, targets

    @classmethod
    def with_creation(cls, mentions: Mentions, events: Indices) -> "Pairs":
        return cls(mentions, events, np.full(len(events), CREATION))

    @classmethod
    def nearby(cls, mentions: Mentions, others: Indices, sentences: int) -> "Pairs":
        """Each event with those of `others` that are at most `sentences` away."""
        events, places = mentions.events, mentions.sentences
        middle = others.searchsorted(events)
        first = places[others].searchsorted(places[events] - sentences)
        stop = places[others].searchsorted(places[events] + sentences, side="right")
        first = np.maximum(first, middle - MAX_NEIGHBOURS)
        owners, chosen = expand(first, np.minimum(stop, middle + MAX_NEIGHBOURS) - first)
        return cls(mentions, events[owners], others[chosen])

    def __len__(self) -> int:
        return len(self.sources)

    def select(self, rows: np.ndarray) -> "Pairs":
        return Pairs(self.mentions, self.sources[rows], self.targets[rows])

    @cached_property
    def rows(self) -> list[tuple[int, int]]:
        return list(zip(self.sources.tolist(), self.targets.tolist(), strict=True))

    @cached_property
    def sentence_gaps(self) -> Indices:
        """The target's sentence less the source's; 0 for the creation time."""
        gaps = self.mentions.sentences[self.targets] - self.mentions.sentences[self.sources]
        return np.where(self.targets == CREATION, 0, gaps)

    @cached_property
    def kinds(self) -> Indices:
        """For each pair, its index in `KINDS`."""
        kinds = 2 * ~self.mentions.is_event[self.targets] + (self.sentence_gaps != 0)
        return np.where(self.targets == CREATION, KINDS.index("event_dct"), kinds)

    def _within_sentence(self, describe: Callable[[int, int], object]) -> Values:
        together = (self.sentence_gaps == 0) & (self.targets != CREATION)
        return [
            describe(*pair) if near else NOTHING
            for pair, near in zip(self.rows, together.tolist(), strict=True)
        ]

    @step(Mentions)
    def source(self) -> tuple[Table, Indices]:
        return self.mentions, self.sources

    @step(Mentions)
    def target(self) -> tuple[Table, Indices]:
        return self.mentions, self.targets

    @attribute
    def kind(self) -> Values:
        return Column.of(KINDS).take(self.kinds)

    @attribute
    def order(self) -> Values:
        """Which of the two comes first in the text."""
        return np.where(self.sources < self.targets, "source", "target")

    @attribute
    def sentence_distance(self) -> Values:
        return self.sentence_gaps.clip(-3, 3)

    @attribute
    def event_between(self) -> Values:
        seen = np.cumsum(self.mentions.is_event)
        left, right = np.sort([self.sources, self.targets], axis=0)
        return np.asarray(seen[left] < seen[right - 1])

    @attribute
    def dominance(self) -> Values:
        """Whose phrase contains the other."""
        chains = self.mentions.phrase_chains

        def describe(source: int, target: int) -> str:
            up, down = _fork(chains[source], chains[target])
            return ("neither" if up else "source") if down else ("target" if up else "both")

        return self._within_sentence(describe)

    @attribute
    def parse_path(self) -> Values:
        """The phrases from the source up to the lowest common one, and down to the target."""
        chains, labels = self.mentions.phrase_chains, self.mentions.tokens.phrase_labels

        def describe(source: int, target: int) -> str:
            up, down = _fork(chains[source], chains[target])
            rising = "<".join([labels[phrase] for phrase in chains[source][: up + 1]])
            return ">".join([rising, *[labels[phrase] for phrase in chains[target][:down][::-1]]])

        return self._within_sentence(describe)

    @attribute
    def dependency_path(self) -> Values:
        chains, relations = self.mentions.head_chains, self.mentions.tokens.relations

        def describe(source: int, target: int) -> str:
            up, down = _fork(chains[source], chains[target])
            rising = [f"<{relations[token]}" for token in chains[source][:up]]
            return "".join(
                rising + [f">{relations[token]}" for token in chains[target][:down][::-1]]
            )

        return self._within_sentence(describe)


def _fork(first: list[int], second: list[int]) -> tuple[int, int]:
    """How many nodes each of two upward chains has before they meet."""
    up, down = len(first), len(second)
    while up and down and first[up - 1] == second[down - 1]:
        up, down = up - 1, down - 1
    return up, down
