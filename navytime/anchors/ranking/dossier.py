"""What is known about a batch's events before any is dated."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import product

import numpy as np

from navytime.anchors.evidence import Testimony
from navytime.anchors.rules import RULES, Clues, Proposal
from navytime.core.document import Anchor, Document
from navytime.core.parse import Indices
from navytime.core.quadruple import SR_LABELS, Bounds
from navytime.learning.columns import Column
from navytime.tables.mentions import Mentions
from navytime.tables.tokens import Mask

_SOURCES = ("sr", "links")
_BELIEFS = [f"{source} sr{n} {label}" for source, n, label in product(_SOURCES, "1234", SR_LABELS)]
# A text without a creation date is read as if written long after all that it dates.
FAR_FUTURE = date(9000, 1, 1)
_NEAR_DAYS = 400
_DAY_BITS, _LENGTH_BITS = 22, 16


class Beliefs:
    """A batch's evidence, by the rows of its event and its time."""

    def __init__(self, mentions: Mentions, testimonies: Sequence[Testimony]) -> None:
        self._stride = len(mentions) + 1
        keys = [pairs.sources * self._stride + pairs.targets for pairs, _, _ in testimonies]
        # A last, empty entry answers for the pairs without evidence.
        self._keys = np.unique(np.concatenate([*keys, [self._stride**2]]))
        self._amounts = np.zeros((len(self._keys), len(_SOURCES), 4, 4), dtype=np.float32)
        for asked, (_, probabilities, source) in zip(keys, testimonies, strict=True):
            self._amounts[self._keys.searchsorted(asked), _SOURCES.index(source)] = probabilities

    @cached_property
    def _column(self) -> Column:
        amounts = self._amounts.reshape(len(self._keys), len(_BELIEFS))
        return Column.measured(_BELIEFS, amounts)

    def about(self, events: Indices, times: Indices) -> Column:
        keys = events * self._stride + times
        found = self._keys.searchsorted(keys)
        rows = np.where(self._keys[found] == keys, found, -1)
        return self._column.take(rows)


class Dossier:
    """The evidence about a batch's events, and what the named `rules` propose for them."""

    def __init__(
        self, mentions: Mentions, testimonies: Sequence[Testimony], rules: Sequence[str]
    ) -> None:
        self.mentions, self.rules = mentions, rules
        self.beliefs, self.clues = Beliefs(mentions, testimonies), Clues(mentions)

    @cached_property
    def proposed(self) -> tuple[Proposal, Indices]:
        """Each event's different periods, in order, and a bit for each rule that proposes one.

        The time and the other event behind a period are those of the first such rule.
        """
        proposals = [RULES[name](self.clues) for name in self.rules]
        every = Proposal(*map(np.concatenate, zip(Proposal.of(()), *proposals, strict=True)))
        bits = np.repeat(1 << np.arange(len(proposals)), [len(each.events) for each in proposals])
        keys = _period_keys(every.events, every.firsts, every.lasts)
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        merged = Proposal(*(part[order[starts]] for part in every))
        return merged, np.bitwise_or.reduceat(bits[order], starts)

    @cached_property
    def event_bits(self) -> Indices:
        """By row, the rules that propose anything for the event."""
        proposed, bits = self.proposed
        every = np.zeros(len(self.mentions), dtype=np.intp)
        np.bitwise_or.at(every, proposed.events, bits)
        return every

    @cached_property
    def count_from_unknown_day(self) -> Mask:
        """By row, whether its sentence has only times such as "on Monday", and no creation date."""
        mentions = self.mentions
        shapes = mentions.column("value_shape")
        dates = np.flatnonzero(
            shapes.among(value for value in shapes.values if value[:4] == "XXXX")
        )
        has_unplaced, has_placed = (
            np.isin(mentions.sentences, mentions.sentences[times])
            for times in (dates, mentions.dated)
        )
        return np.asarray(
            has_unplaced & ~has_placed & (mentions.days[:, 0] == FAR_FUTURE.toordinal())
        )

    def rule_bits(self, events: Indices, firsts: Indices, lasts: Indices) -> Indices:
        """The rules that propose each period for its event."""
        proposed, bits = self.proposed
        known, wanted = _period_keys(*proposed[:3]), _period_keys(events, firsts, lasts)
        found = known.searchsorted(wanted)
        return np.where(np.append(known, -1)[found] == wanted, np.append(bits, 0)[found], 0)


def _period_keys(events: Indices, firsts: Indices, lasts: Indices) -> Indices:
    """One number that sorts by event, then by first day, then by length, up to 170 years."""
    lengths = np.minimum(lasts - firsts, (1 << _LENGTH_BITS) - 1)
    return np.asarray((((events << _DAY_BITS) | firsts) << _LENGTH_BITS) | lengths)


def without_creation_date(document: Document) -> Document:
    """A labelled document as if it had come undated, to teach what can still be said of one.

    Its days around the creation day move to `FAR_FUTURE`, unless the text gives that year.
    """
    creation = document.dct

    def moved(day: date | None) -> date | None:
        if not (day and creation and abs((day - creation).days) < _NEAR_DAYS):
            return day
        is_in_text = day != creation and str(day.year) in document.text
        return day if is_in_text else FAR_FUTURE + (day - creation)

    anchors = (
        anchor and Anchor(Bounds(*map(moved, anchor.begin)), Bounds(*map(moved, anchor.end)))
        for anchor in (event.anchor for event in document.events)
    )
    return replace(document, dct=None).with_anchors(anchors)
