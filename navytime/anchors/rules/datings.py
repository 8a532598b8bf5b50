"""Which time of a sentence dates which of its events, as the parse shows it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from navytime.core.parse import Indices
from navytime.tables.mentions import SIGNALS, Mentions

# What stands before a time that holds the event. The empty word is "no preposition".
_HOLDING = {"", "on", "in", "at", "during", "throughout", "around", "about", "circa"}
_BOUNDING = set("until till through to since from by before after starting beginning".split())
_RANGE_JOINS = {"to", "until", "till", "through", "-", "–", "—", "and", "or"}
_SCHEDULING = {"schedule", "set", "plan", "slate", "arrange", "fix", "book"}
_RESCHEDULING = set("move postpone delay reschedule shift defer push adjourn put bring".split())
# A parser often hangs a clause's time on the nearest noun: "fined [the airline last year]".
_LOOSE = ("nmod", "obl", "appos", "advmod", "parataxis")


class Dating(NamedTuple):
    """A sentence sets `event` against the times `first` to `last`.

    `kind` is `in`, `near` (in, but through a noun), `bound` or `range`.
    """

    event: int
    kind: str
    first: int
    last: int


class DatingReader:
    """Reads the `placed` times of one batch."""

    def __init__(self, mentions: Mentions, placed: Indices) -> None:
        self.mentions, self.tokens, self.placed = mentions, mentions.tokens, placed

    def read(self) -> list[Dating]:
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
