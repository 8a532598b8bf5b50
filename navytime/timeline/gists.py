"""What a row says, as sets of words, and whether two rows tell of one happening."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from navytime.syntax.lexicon import look_up
from navytime.timeline.rows import Row

_WORD = re.compile(r"\d+(?:[.,:–-]\d+)*|[^\W\d_]+")
_EMPTY = frozenset(
    """a an the of in on at to for from by with and or as that which who is are was were be been
    being has have had having will would it its his her their he she they this these those s also
    than into after before over about up out some least more here there when while but mr mrs ms
    dr monday tuesday wednesday thursday friday saturday sunday today yesterday""".split()
)
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve".split()
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS, 1)}
# These mark a happening off from another of its kind.
_DISTINCT = frozenset(
    "not no never another again other second third fourth fifth sixth further previous".split()
)
# Nouns and verbs for one kind of happening, whose stems differ.
_KINDS = {
    "death": "die",
    "dead": "die",
    "birth": "bear",
    "marriage": "marry",
    "explosion": "explode",
    "blast": "explode",
    "sale": "sell",
    "purchase": "buy",
    "acquire": "buy",
    "acquisition": "buy",
    "victory": "win",
    "loss": "lose",
    "injure": "wound",
    "injury": "wound",
    "quake": "earthquake",
    "quit": "resign",
    "start": "begin",
    "collision": "collide",
    "decision": "decide",
    "establish": "found",
}
_PASSIVE = re.compile(r"\b(?:is|are|was|were|be|been|being) (?!\w+ing\b)")
_ENDING = re.compile(r"(?<=\w{4})(?:ation|ment|ing|ion|al|ate|e)$|(?<=\w{3})e$")
# To one person or thing, these happen once. Two dates for them conflict.
_ONCE = "die born kill murder assassinate execute founded sink collapse crash demolish".split()
# In days: how long a story runs in the news, and how far apart two reports may put one day.
_STORY = 21
_SLIP = 7
_YEAR = 366
_LEAST_SHARE = 2 / 3
_NEVER = date.max.toordinal()


class Gist(NamedTuple):
    """`document` is a number, and the days are ordinals: 0 and the last one if unknown."""

    row: Row
    document: int
    # Stems: of the events that it words, and of its other words, which hold the next three.
    actions: frozenset[str]
    terms: frozenset[str]
    subject: frozenset[str]
    names: frozenset[str]
    numbers: frozenset[str]
    earliest: int
    latest: int
    written: int


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    """The same for "resigned" and "resignation"; empty for a word that tells nothing."""
    word = word.casefold()
    if word in _EMPTY:
        return ""
    if word[0].isdigit() or word in _NUMBERS or word in _DISTINCT:
        return _NUMBERS.get(word) or word.replace(",", "")
    verb, noun = look_up([(word, "VBD"), (word, "NNS")])
    lemma = verb.lemma if verb.synset else noun.lemma
    return _ENDING.sub("", _KINDS.get(lemma, lemma))


def _stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset(filter(None, map(_stem, words)))


@lru_cache(maxsize=4096)
def _ordinal(day: str) -> int:
    return date.fromisoformat(day).toordinal() if day else 0


def gist_of(row: Row, document: int, event_words: Iterable[str]) -> Gist:
    """`event_words` are those of the events that the row stands for."""
    actions = _stems(word.rpartition(" ")[2] for word in event_words)
    subject = _WORD.findall(row.subject)
    rest = _WORD.findall(f"{row.event.removeprefix(f'[{row.status}]')} {row.object}")
    terms = _stems(subject + rest) - actions
    return Gist(
        row,
        document,
        actions,
        terms,
        _stems(subject) - actions,
        _stems(word for word in subject + rest if word[0].isupper()) - actions,
        frozenset(term for term in terms if term[0].isdigit()),
        _ordinal(row.bounds[0]),
        _ordinal(row.bounds[1] or row.bounds[3]) or _NEVER,
        _ordinal(row.written),
    )


def likeness(fuller: Gist, other: Gist) -> float:
    """The share of `other` that `fuller` says too, if they are one happening; else 0."""
    shared = len(fuller.terms & other.terms)
    share = shared / len(other.terms) if other.terms else 1.0
    if share < _LEAST_SHARE or fuller.row.status != other.row.status or _differ(fuller, other):
        return 0.0
    has_name = not fuller.names.isdisjoint(other.names)
    is_restated = share >= 0.8 and shared >= 0.6 * len(fuller.terms)
    if not dates_agree(fuller, other):
        return share if is_restated and has_name and _is_dated_twice(fuller, other) else 0.0
    if len(other.terms) - shared > 1 and share < 0.75:
        return 0.0
    # The looser their dates, the more words they must share.
    vagueness = max(fuller.latest - fuller.earliest, other.latest - other.earliest)
    is_one_text = fuller.document == other.document
    apart = abs(fuller.written - other.written) if fuller.written and other.written else _NEVER
    if not (is_one_text or has_name or vagueness == 0 or apart == 0):
        return 0.0
    if vagueness <= _SLIP:
        return share if shared >= (1 if is_one_text else 2 if has_name else 4) else 0.0
    if 2 * shared < len(fuller.terms) - 1 or (not is_one_text and _are_tallies(fuller, other)):
        return 0.0
    if vagueness <= _YEAR or _happens_once(other):
        needed = (2 if has_name else 4) + (share < 0.8)
    elif is_one_text or apart <= _STORY:
        needed = (3 if has_name else 5) + 2 * (share < 0.8)
    else:
        return share if is_restated and has_name and shared >= 5 else 0.0
    return share if shared >= needed else 0.0


def _are_tallies(one: Gist, other: Gist) -> bool:
    """Whether each sentence has a figure that the other lacks, as a running count does."""
    first, second = (
        {word for word in _WORD.findall(gist.row.sentence) if word[0].isdigit()}
        for gist in (one, other)
    )
    return bool(first - second and second - first)


def _differ(one: Gist, other: Gist) -> bool:
    """Whether they have other doers, figures or names, or one is "another" or "the second"."""
    if one.row.time and other.row.time and one.row.time != other.row.time:
        return one.document == other.document or not _happens_once(one)
    if one.document == other.document and one.row.sentence == other.row.sentence:
        return True
    # Only the passive can turn a fact round: "A beat B" is not "B beat A".
    is_same_voice = _is_passive(one.row) == _is_passive(other.row)
    if is_same_voice and one.subject and other.subject and one.subject.isdisjoint(other.subject):
        return True
    for part in (other.subject, other.terms - other.subject):
        if len(part & one.terms) < _LEAST_SHARE * len(part):
            return True
    # What the row is about comes first: "expressed thanks" is not "expressed hope".
    focus = next(filter(None, map(_stem, _WORD.findall(other.row.object))), None)
    said = one.terms | one.actions
    if not other.actions <= said or (focus and focus not in said):
        return True
    # "He" may be anyone.
    if bool(one.row.subject and not one.subject) != bool(other.row.subject and not other.subject):
        return True
    if not other.numbers <= one.numbers or not _DISTINCT.isdisjoint(one.terms ^ other.terms):
        return True
    return bool(other.names - one.terms and other.names - _stems(_WORD.findall(one.row.sentence)))


def _is_passive(row: Row) -> bool:
    return bool(_PASSIVE.search(row.event)) or "by" in row.object.split()


def dates_agree(one: Gist, other: Gist) -> bool:
    is_past, is_to_come = not one.earliest, one.latest == _NEVER
    if (not other.earliest, other.latest == _NEVER) == (
        is_to_come,
        is_past,
    ) and is_past != is_to_come:
        # "By Monday" and "from Monday on" share a day, but only just.
        return max(one.earliest, other.earliest) < min(one.latest, other.latest)
    return (
        one.earliest - doubt(one.row) <= other.latest
        and other.earliest - doubt(other.row) <= one.latest
    )


def doubt(row: Row) -> int:
    """By how many days it may be late. An assumed day only says that the thing was recent."""
    return _SLIP if row.basis == "assumed" else 0


def _happens_once(gist: Gist) -> bool:
    return not gist.actions.isdisjoint(map(_stem, _ONCE)) and not gist.numbers


def _is_dated_twice(one: Gist, other: Gist) -> bool:
    """Whether two dates that disagree are more likely a conflict than a repetition."""
    if _happens_once(one):
        return bool(one.subject) and one.subject & one.names == other.subject & other.names != set()
    if one.document == other.document or len(one.terms & other.terms) < 2:
        return False
    # Monday's report cannot be wrong about what happens on Tuesday.
    later = max(one.earliest, other.earliest)
    is_known = later <= min(one.written or _NEVER, other.written or _NEVER)
    return is_known and max(one.latest, other.latest) - min(one.earliest, other.earliest) <= _SLIP
