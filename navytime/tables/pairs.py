"""Pairs of mentions, and the attributes that templates can ask of them."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from navytime.core.parse import Indices
from navytime.core.relations import relate
from navytime.learning.columns import NOTHING, Column, expand
from navytime.learning.tables import Table, Values, attribute, step
from navytime.syntax import trees
from navytime.tables.mentions import CREATION, Mentions

KINDS = (
    "event_event_within",
    "event_event_across",
    "event_time_within",
    "event_time_across",
    "event_dct",
)
# A mention is paired with at most this many others on each side, so lists stay linear.
MAX_NEIGHBOURS = 20
LONGEST_PATH = 3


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

    def _where(self, chosen: NDArray[np.bool_], describe: Callable[[int, int], object]) -> Column:
        """A description of each `chosen` pair, and nothing for the others."""
        values = map(describe, self.sources[chosen].tolist(), self.targets[chosen].tolist())
        return Column.of(values).take(np.where(chosen, np.cumsum(chosen) - 1, -1))

    @cached_property
    def _within(self) -> tuple[Indices, Indices]:
        """The head tokens of the pairs within a sentence, and each pair's place there or -1."""
        chosen = (self.sentence_gaps == 0) & (self.targets != CREATION)
        heads = self.mentions.heads[[self.sources[chosen], self.targets[chosen]]]
        return heads, np.where(chosen, np.cumsum(chosen) - 1, -1)

    @cached_property
    def _head_forks(self) -> Indices:
        tokens = self.mentions.tokens
        return trees.forks(tokens.heads, tokens.depths, *self._within[0])

    @cached_property
    def _phrase_forks(self) -> Indices:
        tokens = self.mentions.tokens
        phrases = tokens.token_parents[self._within[0]]
        return trees.forks(tokens.phrase_parents, tokens.phrase_depths, *phrases)

    def _paths(self, forks: Indices, describe: Callable[[int, int, int, int], str]) -> Column:
        """A description of each pair within a sentence, from its rows and its fork."""
        places = self._within[1]
        rows = np.vstack([self.sources[places >= 0], self.targets[places >= 0], forks])
        return Column.of(map(describe, *rows.tolist())).take(places)

    @step(Mentions)
    def source(self) -> tuple[Table, Indices]:
        """The event."""
        return self.mentions, self.sources

    @step(Mentions)
    def target(self) -> tuple[Table, Indices]:
        """The other mention. The creation time has no attributes."""
        return self.mentions, self.targets

    @attribute
    def kind(self) -> Values:
        """One of `KINDS`."""
        return Column.of(KINDS).take(self.kinds)

    @attribute
    def order(self) -> Values:
        """Which of the two comes first in the text."""
        return Column.of(["source", "target"]).take(np.where(self.sources < self.targets, 0, 1))

    @attribute
    def sentence_distance(self) -> Values:
        """How many sentences on the target is, from -3 to 3."""
        return self.sentence_gaps.clip(-3, 3)

    @attribute
    def event_between(self) -> Values:
        """Whether another event stands between the two."""
        seen = np.cumsum(self.mentions.is_event)
        left, right = np.sort([self.sources, self.targets], axis=0)
        return np.asarray(seen[left] < seen[right - 1])

    @attribute
    def mention_distance(self) -> Values:
        """About how many mentions on the target is; negative if it comes first."""
        gaps = self.targets - self.sources
        return np.asarray(np.sign(gaps) * np.digitize(np.abs(gaps), [1, 2, 3, 4, 6, 10, 20]))

    @attribute
    def words_between(self) -> Values:
        """All of them, if there are at most three."""
        left, right = np.sort([self.sources, self.targets], axis=0)
        starts, stops = self.mentions.lasts + 1, self.mentions.firsts
        words = self.mentions.tokens.lower
        return self._where(
            (stops[right] - starts[left] <= 3) & (self.targets != CREATION),
            lambda *pair: " ".join(words[starts[min(pair)] : stops[max(pair)]]),
        )

    def _same(self, name: str, sources: Indices, targets: Indices) -> Values:
        codes = self.mentions.column(name).take(np.stack([sources, targets])).codes
        return np.asarray((codes[0] == codes[1]) & (codes[0] > 0))

    @attribute
    def same_lemma(self) -> Values:
        """Whether the two have one dictionary form."""
        return self._same("lemma", self.sources, self.targets)

    @attribute
    def same_subject(self) -> Values:
        """Whether their subjects have one dictionary form."""
        return self._same("subject.lemma", self.sources, self.targets)

    @attribute
    def attachment(self) -> Values:
        """How the target hangs from the source, or from the events around it."""
        hosts, sources, targets = self.mentions.hosts, self.sources, self.targets
        above, theirs = hosts[sources], hosts[targets]
        cases = {
            "own": theirs == sources,
            "host": above == targets,
            "host's": (theirs == above) & (above >= 0),
            "grandhost's": (theirs == hosts[above]) & (above >= 0) & (theirs >= 0),
            "dependent's": (hosts[theirs] == sources) & (theirs >= 0),
            "same sentence": self.sentence_gaps == 0,
        }
        firsts = np.select(list(cases.values()), range(len(cases)), len(cases))
        return Column.of([*cases, "elsewhere"]).take(firsts)

    @attribute
    def date_order(self) -> Values:
        """How the source's own time lies to the target, or to the target's own time."""
        mentions = self.mentions
        times = np.where(mentions.is_event, mentions.own_times, np.arange(len(mentions)))
        is_dated = (times >= 0) & (mentions.days[times, 1] > 0)

        def describe(source: int, target: int) -> object:
            x, y = mentions.periods[times[source]], mentions.periods[times[target]]
            return x and y and relate(x, y)

        chosen = is_dated[self.sources] & is_dated[self.targets] & (self.targets != CREATION)
        return self._where(chosen, describe)

    @attribute
    def marked_path(self) -> Values:
        """The dependency path with its prepositions and conjunctions, if it has at most 3 steps."""
        tokens, (heads, places) = self.mentions.tokens, self._within
        up, down = self._head_forks[:, :, None]
        steps, rows = np.arange(LONGEST_PATH), np.arange(len(up))[:, None]
        rising, falling = (trees.ancestors(tokens.heads, side, LONGEST_PATH) for side in heads)
        path = np.where(steps < up, rising, falling[rows, (up + down - 1 - steps) % LONGEST_PATH])
        path[(steps >= up + down) | (up + down > LONGEST_PATH)] = -1

        def describe(up: str, down: str, *edges: str) -> str:
            if edges[0] == NOTHING and (up, down) != ("0", "0"):
                return f"{up} up, {down} down"
            return "".join(map(str.__add__, "<" * int(up) + ">" * int(down), edges))

        sizes = map(Column.of_numbers, self._head_forks.clip(max=LONGEST_PATH))
        edges = map(tokens.column("marked_relation").take, path.T)
        return Column.derived(describe, *sizes, *edges).take(places)

    @attribute
    def dominance(self) -> Values:
        """Whose phrase contains the other."""
        up, down = self._phrase_forks > 0
        names = Column.of(["both", "source", "target", "neither"])
        return names.take(2 * up + down).take(self._within[1])

    @attribute
    def parse_path(self) -> Values:
        """The phrases from the source up to the lowest common one, and down to the target."""
        chains, labels = self.mentions.phrase_chains, self.mentions.tokens.phrase_labels

        def describe(source: int, target: int, up: int, down: int) -> str:
            rising = "<".join([labels[phrase] for phrase in chains[source][: up + 1]])
            return ">".join([rising, *[labels[phrase] for phrase in chains[target][:down][::-1]]])

        return self._paths(self._phrase_forks, describe)

    @attribute
    def dependency_path(self) -> Values:
        """The relations from the source up to the lowest common head, and down to the target."""
        chains, relations = self.mentions.head_chains, self.mentions.tokens.relations

        def describe(source: int, target: int, up: int, down: int) -> str:
            rising = [f"<{relations[token]}" for token in chains[source][:up]]
            return "".join(
                rising + [f">{relations[token]}" for token in chains[target][:down][::-1]]
            )

        return self._paths(self._head_forks, describe)
