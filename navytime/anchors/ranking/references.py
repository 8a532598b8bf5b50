"""What an event can be dated against: the creation time, a time, or a range of two times."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from navytime.anchors.ranking.dossier import FAR_FUTURE, Dossier
from navytime.anchors.rules import CHECKABLE
from navytime.core.parse import Indices
from navytime.core.usefulness import OPEN
from navytime.learning.columns import Column, expand
from navytime.learning.tables import Table, Values, attribute, step
from navytime.tables.mentions import Mentions, gap_class, length_class
from navytime.tables.pairs import Pairs
from navytime.tables.tokens import SENTENCE_GAP, Mask

# An event is tried against this many different periods, the nearest first.
MAX_PERIODS = 8


class References(Pairs):
    """Pairs of an event and the time behind a period that it may be dated against.

    `days` has each period's first and last day, then those of the second period of a range. That
    comes from the time in `ends`.
    """

    # For ranges of two proposed periods, the table and its rows that each is made of.
    parts: "tuple[References, Indices, Indices] | None" = None

    def __init__(
        self,
        pairs: Pairs,
        dossier: Dossier,
        ends: Indices | None = None,
        days: Indices | None = None,
    ) -> None:
        super().__init__(pairs.mentions, pairs.sources, pairs.targets)
        self.dossier, self.beliefs = dossier, dossier.beliefs
        self.ends = pairs.targets if ends is None else ends
        of_times = self.mentions.days[:, 1:]
        self.days = (
            np.hstack([of_times[self.targets], of_times[self.ends]]) if days is None else days
        )
        self.creation = self.mentions.days[self.sources, 0]
        self.vias = np.full(len(self), -1)

    @classmethod
    def to_creation(cls, dossier: Dossier) -> "References":
        """Each event with the creation time."""
        return cls(Pairs.with_creation(dossier.mentions, dossier.mentions.events), dossier)

    @classmethod
    def to_times(cls, dossier: Dossier) -> "References":
        """Each event with the times in its sentence and the nearest mention of other periods."""
        mentions = dossier.mentions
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
        return cls(pairs.select(_ranks(pairs.sources) < MAX_PERIODS), dossier)

    @classmethod
    def to_ranges(cls, times: "References") -> "References":
        """Those of `times` in the event's sentence that the next time follows in the calendar."""
        mentions = times.mentions
        ends = np.append(mentions.dated, -1)[mentions.dated.searchsorted(times.targets) + 1]
        together = (times.sentence_gaps == 0) & (
            mentions.sentences[ends] == mentions.sentences[times.targets]
        )
        kept = together & (mentions.days[times.targets, 1] < mentions.days[ends, 1])
        return cls(times.select(kept), times.dossier, ends[kept])

    @classmethod
    def to_periods(cls, dossier: Dossier) -> "References":
        """Each event with the periods that the rules propose for it, in calendar order."""
        (events, firsts, lasts, times, vias), _ = dossier.proposed
        days = np.stack([firsts, lasts, firsts, lasts], axis=1)
        periods = cls(Pairs(dossier.mentions, events, times), dossier, days=days)
        periods.vias = vias
        return periods

    @classmethod
    def between(cls, periods: "References") -> "References":
        """Each two of an event's `periods` of which the second begins and ends later."""
        following = np.arange(len(periods)) + 1
        stops = periods.sources.searchsorted(periods.sources, side="right")
        first, second = expand(following, np.minimum(stops - following, MAX_PERIODS))
        is_later = (periods.days[second, :2] > periods.days[first, :2]).all(axis=1)
        first, second = first[is_later], second[is_later]
        days = np.hstack([periods.days[first, :2], periods.days[second, :2]])
        ranges = cls(periods.select(first), periods.dossier, periods.targets[second], days)
        ranges.parts = periods, first, second
        return ranges

    @cached_property
    def rule_bits(self) -> Indices:
        """For each row, a bit for each of the dossier's rules that proposes its period."""
        if self.parts:
            return self.parts[0].rule_bits[self.parts[1]]
        return self.dossier.rule_bits(self.sources, *self.days.T[:2])

    @cached_property
    def life_ends(self) -> Indices:
        """For each row, the last day of the life that its document tells, or 0."""
        return self.dossier.clues.life_ends[self.sources]

    @cached_property
    def are_checkable(self) -> Mask:
        """The rows whose periods a reader can see or work out from the event's own sentence."""
        if self.parts:
            periods, firsts, seconds = self.parts
            return np.asarray(periods.are_checkable[firsts] & periods.are_checkable[seconds])
        return self.column("rule").among(CHECKABLE)

    @step(Mentions)
    def end(self) -> tuple[Table, Indices]:
        """A range's second time."""
        return self.mentions, self.ends

    @step(Mentions)
    def via(self) -> tuple[Table, Indices]:
        """The other event through which a rule found the period."""
        return self.mentions, self.vias

    @step(Mentions)
    def story(self) -> tuple[Table, Indices]:
        """The last time that dated a main clause, up to the end of the event's sentence."""
        return self.mentions, self.dossier.clues.story[self.sources]

    @step()
    def first(self) -> tuple[Table, Indices]:
        """The earlier of a pair of proposed periods."""
        return (self.parts[0], self.parts[1]) if self.parts else (self, np.arange(len(self)))

    @step()
    def second(self) -> tuple[Table, Indices]:
        """The later of a pair of proposed periods."""
        return (self.parts[0], self.parts[2]) if self.parts else (self, np.arange(len(self)))

    @attribute
    def rules(self) -> Values:
        """The rules that propose this period for the event, as a bag."""
        names = self.dossier.rules
        fired = (self.rule_bits[:, None] >> np.arange(len(names))) & 1
        return Column.measured(names, fired.astype(np.float32))

    @attribute
    def rule(self) -> Values:
        """The most specific of those rules, where an exact `offset` counts as `dated`."""
        return self._first_rules(self.rule_bits)

    @attribute
    def best_rule(self) -> Values:
        """The same for all the rules that propose any period for the event."""
        return self._first_rules(self.dossier.event_bits[self.sources])

    def _first_rules(self, bits: Indices) -> Column:
        # Offsets are too few to learn from alone, and as sure as a date that is written out.
        names = ["dated" if name == "offset" else name for name in self.dossier.rules]
        lowest_bit = bits & -bits
        return Column.of(names).take(np.frexp(lowest_bit)[1] - 1)

    @attribute
    def life(self) -> Values:
        """Which of a birth and a death the rules have found in the event's document."""
        wanted = [n for n, name in enumerate(self.dossier.rules) if name in ("birth", "death")]
        found = self.dossier.event_bits[self.sources, None] >> np.array(wanted, dtype=np.intp) & 1
        return np.asarray(found @ (1 << np.arange(len(wanted))))

    @attribute
    def period_age(self) -> Values:
        """About how long before (negative) or after the creation day the period lies."""
        ages = gap_class(self.creation, self.creation, *self.days.T[:2])
        return np.where(self.creation == FAR_FUTURE.toordinal(), 9, ages)

    @attribute
    def period_length(self) -> Values:
        """About how many days the period lasts."""
        return length_class(*self.days.T[:2])

    @attribute
    def period_gap(self) -> Values:
        """About how far apart the two periods of a range are."""
        return gap_class(*self.days.T)

    @attribute
    def to_story(self) -> Values:
        """About how far before or after the story's time the period lies."""
        story = self.mentions.days[self.dossier.clues.story[self.sources]]
        return gap_class(story[:, 1], story[:, 2], *self.days.T[:2])

    @attribute
    def paragraph_distance(self) -> Values:
        """How many paragraphs on the time is, from -3 to 3."""
        paragraphs = self.mentions.paragraphs
        gaps = (paragraphs[self.targets] - paragraphs[self.sources]).clip(-3, 3)
        return np.where(self.targets < 0, 0, gaps)

    @attribute
    def times_between(self) -> Values:
        """How many times of main clauses stand between the event and the time, up to 3."""
        main_times = self.dossier.clues.main_times
        left, right = np.sort([self.sources, self.targets], axis=0)
        counts = main_times.searchsorted(right) - main_times.searchsorted(left, side="right")
        return np.where(self.targets < 0, 0, counts.clip(0, 3))

    @attribute
    def role(self) -> Values:
        """The time's part in the story, from 0 for an aside to 3 for a heading."""
        return self.dossier.clues.roles[self.targets]

    @attribute
    def breaks_between(self) -> Values:
        """How many main clauses between the two leave the past tense or report speech, up to 2."""
        mentions = self.mentions
        main = mentions.main_events
        narrates = mentions.column("tense").among(["PAST"])
        narrates &= ~mentions.column("event_class").among(["REPORTING"])
        breaks = main[~narrates[main]]
        left, right = np.sort([self.sources, self.targets], axis=0)
        counts = breaks.searchsorted(right, side="right") - breaks.searchsorted(left)
        return np.where(self.targets < 0, 0, counts.clip(0, 2))

    @attribute
    def times_inside(self) -> Values:
        """About how many of the document's times lie inside the period."""
        mentions = self.mentions
        owners, dated = mentions.owners[self.sources], mentions.dated
        starts = np.sort(mentions.owners[dated] * OPEN + mentions.days[dated, 1])
        first, last = owners * OPEN + self.days.T[:2]
        counts = starts.searchsorted(last, side="right") - starts.searchsorted(first)
        return np.asarray(np.digitize(counts, [1, 2, 3, 5]))

    @attribute
    def same_word(self) -> Values:
        """Whether the event through which the period came has the same dictionary form."""
        return self._same("lemma", self.sources, self.vias)

    @attribute
    def same_actor(self) -> Values:
        """Whether the event that the time hangs from has the same subject."""
        return self._same("subject.lemma", self.sources, self.mentions.hosts[self.targets])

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

    def _echo(self, events: Indices) -> Values:
        mentions, stems = self.mentions, self.dossier.clues.stems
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
        words, openings = self.mentions.sentence_words, self.mentions.sentence_openings
        # Many rows have the same two sentences.
        both = openings[self.sources] * words.shape[0] + openings[self.targets]
        distinct, rows = np.unique(both, return_inverse=True)
        of_event, of_time = np.divmod(distinct, words.shape[0])
        counts = (words[of_event] * words[of_time]).sum(axis=1).clip(0, 4)
        return np.where(of_event == of_time, -1, counts)[rows]


def _ranks(sources: Indices) -> Indices:
    return np.arange(len(sources)) - sources.searchsorted(sources)
