"""Rules for a person's life: birth, death and ages."""

import numpy as np

from navytime.anchors.rules.arithmetic import YEAR, Counted, Length
from navytime.anchors.rules.clues import Clues, Proposal
from navytime.core.parse import Indices
from navytime.core.periods import calendar_edges

_YOUTH, _OLDEST = (16, 26), 110
_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
).split()


def _whole_number(word: str) -> int | None:
    if word in _NUMBERS:
        return _NUMBERS.index(word) + 1
    return int(word) if word.isdecimal() and len(word) <= 3 else None


def _life_times(clues: Clues) -> tuple[Indices, Indices]:
    """The times of births and of deaths: "was born in 1902", "died in 1980", "(1902–1980)"."""
    mentions, tokens, placed = clues.mentions, clues.tokens, clues.placed
    above = tokens.nearest_above(tokens.has("tag", "VB"))[mentions.heads[placed]]
    previous = tokens.shifted(-1)[mentions.firsts[placed]]
    is_born = tokens.among("word", ["born", "b."])
    is_dead = tokens.among("word", ["died", "d."])
    births, deaths = is_born[above] | is_born[previous], is_dead[above] | is_dead[previous]
    # The two ends of a bracketed range, after a name.
    opens, closes = (tokens.among("word", [bracket]) for bracket in "()")
    depth: Indices = np.cumsum(opens) - np.cumsum(closes)
    opening = tokens.sentences.searchsorted(mentions.sentences[placed])
    is_bracketed = depth[mentions.heads[placed]] > depth[opening]
    years = np.diff(mentions.days[placed, 1]) / YEAR
    is_life = (
        is_bracketed[:-1]
        & is_bracketed[1:]
        & (np.diff(mentions.sentences[placed]) == 0)
        & (years > _YOUTH[0])
        & (years < _OLDEST)
    )
    births[:-1] |= is_life
    deaths[1:] |= is_life
    return placed[births], placed[deaths]


def age(clues: Clues) -> Proposal:
    """An age, counted from the document's first birth: "married at the age of 25"."""
    mentions, tokens, counted = clues.mentions, clues.tokens, Counted(clues)
    births = clues.first_of(_life_times(clues)[0])
    above = tokens.nearest_above(mentions.events_by_token[:-1] >= 0)
    for token in np.flatnonzero(tokens.has("tag", "CD")).tolist():
        years = _whole_number(tokens.lower[token])
        if years and years < _OLDEST and _is_age(clues, token):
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
    births, deaths = (clues.first_of(times)[clues.events] for times in _life_times(clues))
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
    return _years_of_life(clues, _YOUTH[0], _OLDEST)


def birth(clues: Clues) -> Proposal:
    """The document's first birth."""
    return clues.offer(clues.first_of(_life_times(clues)[0])[clues.events])


def death(clues: Clues) -> Proposal:
    """The document's first death."""
    return clues.offer(clues.first_of(_life_times(clues)[1])[clues.events])


RULES = (birth, death, youth, adult_life)
