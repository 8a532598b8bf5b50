"""Rules for a person's life: birth, death and ages."""

import numpy as np

from navytime.anchors.rules.arithmetic import Counted, Length
from navytime.anchors.rules.clues import OLDEST, YEAR, Clues, Proposal
from navytime.core.periods import calendar_edges

_YOUTH = (16, 26)
_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
).split()


def _whole_number(word: str) -> int | None:
    if word in _NUMBERS:
        return _NUMBERS.index(word) + 1
    return int(word) if word.isdecimal() and len(word) <= 3 else None


def age(clues: Clues) -> Proposal:
    """An age, counted from the document's first birth: "married at the age of 25"."""
    mentions, tokens, counted = clues.mentions, clues.tokens, Counted(clues)
    births = clues.births
    above = tokens.nearest_above(mentions.events_by_token[:-1] >= 0)
    for token in np.flatnonzero(tokens.has("tag", "CD")).tolist():
        years = _whole_number(tokens.lower[token])
        if years and years < OLDEST and _is_age(clues, token):
            event = int(mentions.events_by_token[above[token]])
            length = Length(years * YEAR, (years + 1) * YEAR - 1, 1)
            counted.add(event, length, 1, births[event])
    return Proposal.of(counted.rows)


def _is_age(clues: Clues, number: int) -> bool:
    two_before, before, after, two_after = (
        clues.tokens.word_beside(number, distance) for distance in (-2, -1, 1, 2)
    )
    if before in ("age", "aged") or (two_before, before) == ("age", "of"):
        return True
    stands_alone = after in (",", ".", "he", "she") or (after, two_after) == ("years", "old")
    return stands_alone and (before == "at" or (two_before in ("he", "she") and before == "was"))


def _years_of_life(clues: Clues, first_year: int, last_year: int) -> Proposal:
    """Between two ages, from the first birth, but not past a death or the day of writing."""
    births, deaths = clues.births[clues.events], clues.deaths[clues.events]
    life, days = clues.offer(births), clues.mentions.days
    death = days[deaths[births >= 0], 2]
    latest = np.where(death > life.lasts, death, days[life.events, 0])
    firsts = calendar_edges(life.firsts + round((first_year + 0.1) * YEAR), "Y")[0]
    lasts = np.minimum(calendar_edges(life.lasts + round((last_year - 0.1) * YEAR), "Y")[1], latest)
    return Proposal(*(part[firsts <= lasts] for part in life._replace(firsts=firsts, lasts=lasts)))


def youth(clues: Clues) -> Proposal:
    """The years in which the subject of a biography studied and set out."""
    return _years_of_life(clues, *_YOUTH)


def adult_life(clues: Clues) -> Proposal:
    """From that youth to the subject's death, or to the day of writing."""
    return _years_of_life(clues, _YOUTH[0], OLDEST)


def birth(clues: Clues) -> Proposal:
    """The document's first birth."""
    return clues.offer(clues.births[clues.events])


def death(clues: Clues) -> Proposal:
    """The document's first death."""
    return clues.offer(clues.deaths[clues.events])


RULES = (birth, death, youth, adult_life)
