"""A bottom-up chart parser for the rules, run only on stretches of words that they know."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from navytime.core.errors import UsageError
from navytime.times.mentions import Page, word_set
from navytime.times.points import OFF_THE_CALENDAR
from navytime.times.readings import Date, Reading
from navytime.times.rules import Condition, Producer, Rule, lexemes
from navytime.times.traps import HOUR_CUES

# The categories of whole expressions. Of two that cover the same words, the earlier is tried first.
# A "lone" date is too doubtful to build on: only a whole expression has its condition checked.
EXPRESSIONS = ("lone", "date", "range", "set", "vague", "duration")
_RANKS = {f"{{{category}}}": rank for rank, category in enumerate(EXPRESSIONS)}
# In characters. It keeps the work linear, whatever repeats.
LONGEST_PHRASE = 150
CACHED_STRETCHES = 20_000
CACHED_LENGTH = 200
CACHED_ENDING = 16
CACHED_WORDS = 100_000

# No expression is made of these words and plain numbers alone, so they start no search.
_FILLERS = word_set(
    """, . - -- / 's : ( ) + & the a an of to in on at by for from and or that this as than more
    about over after before up so all no some i s t is new other first third last most many
    under through until its good same long just right very well next each every per few several
    number least less nearly almost around another early late earlier later end ended start close
    part half full time times local central previous following final latest recent once
    near short possible financial business trading working these million billion hundred
    one two three four five six seven eight nine ten we
    @ till til since between not too little back ahead come extra"""
)
_LONGEST_CLIPPED = 3
_PLAIN_NUMBER = re.compile(r"\d\d?|(?!\d\d\.[12]\d{3}$)[\d,]*\d(?:\.\d+|,\d{3})")
_HOURS = word_set(
    "1 2 3 4 5 6 7 8 9 10 11 12 one two three four five six seven eight nine ten half"
)
# A word is unknown (u), known (k) or a cue (c). A stretch is known words with a cue among them.
# An hour (h) is a cue only after a preposition (p).
_STRETCH = re.compile(r"(?<![kc])k*c[kc]*")


class Span(NamedTuple):
    start: int
    end: int
    reading: Reading


class Check(NamedTuple):
    start: int
    end: int
    condition: Condition


@dataclass(slots=True, eq=False)
class Phrase:
    """A word, or what a rule made, over characters `start` to `end`.

    These count back from the end of the stretch, so all that end in "March 2021" share its phrases.
    """

    symbol: str
    start: int
    end: int
    # The phrases that start at the word after it.
    following: Sequence["Phrase"]
    meaning: Any = None
    rule: Rule | None = None
    # For a range: each of its ends.
    members: tuple[Span, ...] = ()
    # The `ends_if` of its rule, and of the parts that it ends with.
    end_checks: tuple[Check, ...] = ()


@dataclass(slots=True)
class _Column:
    """What starts at one word, and those that are whole expressions, the longest first."""

    phrases: list[Phrase]
    candidates: list[Phrase]


@dataclass(slots=True)
class _Node:
    """A step in the tree of all patterns, and the rules complete there, with their captures."""

    next: dict[str, "_Node"] = field(default_factory=dict)
    complete: list[tuple[Rule, Producer, tuple[tuple[int, str], ...]]] = field(default_factory=list)


class _Memo(dict[str, str]):
    """A function's results, for as long as they are few. Twice as fast as `lru_cache`."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __missing__(self, key: str) -> str:
        if len(self) > CACHED_WORDS:
            self.clear()
        self[key] = result = self._function(key)
        return result


def _cut_at_stops(kinds: str, page: Page) -> str:
    """No phrase goes on past a full stop, unless that may belong to "Wed." or to "5. March"."""
    letters = list(kinds)
    for opening in page.openings[1:-1]:
        if page.words[opening - 1] == "." and len(page.words[opening - 2]) > _LONGEST_CLIPPED:
            letters[opening - 1] = "u"
    return "".join(letters)


def _members(readings: dict[str, Reading], parts: dict[str, Phrase]) -> tuple[Span, ...]:
    spans = (Span(parts[name].start, parts[name].end, each) for name, each in readings.items())
    return tuple(sorted(spans, key=lambda span: span.start))


def _without_short_ranges(candidates: list[Phrase]) -> list[Phrase]:
    """In "12 March 1901 - 3 June 1977", no range may stop at "3 June"."""
    dates = (each for each in candidates if each.symbol in ("{date}", "{lone}"))
    reach = dict(sorted((each.start, each.end) for each in dates))
    return [
        each
        for each in candidates
        if not each.members or reach.get(each.members[-1].start, each.end) <= each.end
    ]


def _edge_symbols(rules: Sequence[Rule], edge: int) -> set[str]:
    """The words and categories that can begin (0) or end (-1) a whole expression."""
    symbols, size = set(_RANKS), 0
    while size < len(symbols):
        size = len(symbols)
        for rule in rules:
            if rule.symbol in symbols:
                symbols.update(path[edge][0] for path, _ in rule.paths)
    return symbols


class Grammar:
    """Where two rules make the same category of the same words, the earlier one wins."""

    def __init__(self, rules: Sequence[Rule], extra: Sequence[Rule] = ()) -> None:
        self._root = _Node()
        self._shapes = [(rule, *rule.shape) for rule in (*extra, *rules) if rule.shape]
        self._vocabulary: set[str] = set()
        self._fillers = set(_FILLERS)
        categories = {rule.symbol for rule in (*extra, *rules)}
        for rule in (*extra, *rules):
            self._add(rule, categories)
        for rule in extra:
            if rule.category not in EXPRESSIONS and rule.symbol not in self._vocabulary:
                raise UsageError(
                    f"no pattern uses the category {rule.category!r} of the rule {rule.name}; "
                    'a whole expression is a "date", "duration" or "set"'
                )
        # A user's phrase of nothing but fillers still needs a word to start the search.
        for path in (path for rule in extra for path, _ in rule.paths):
            if _FILLERS.issuperset(symbol for symbol, _ in path):
                self._fillers.discard(path[-1][0])
        self._never_first = self._fillers - _edge_symbols((*extra, *rules), 0)
        self._never_last = self._fillers - _edge_symbols((*extra, *rules), -1) | {"."}
        self._kinds = _Memo(self._kind_of)
        self._shapes_of = lru_cache(CACHED_STRETCHES)(self._match_shapes)
        self._columns: dict[str, _Column] = {}
        self._cached_candidates = lru_cache(CACHED_STRETCHES)(self.candidates)

    def _add(self, rule: Rule, categories: set[str]) -> None:
        for path, produce in rule.paths:
            node = self._root
            for symbol, name in path:
                if name and symbol not in categories:
                    known = ", ".join(sorted(categories))
                    raise UsageError(f"the rule {rule.name} asks for {symbol}; choose from {known}")
                self._vocabulary.add(symbol)
                node = node.next.get(symbol) or node.next.setdefault(symbol, _Node())
            slots = tuple((index, name) for index, (_, name) in enumerate(path) if name)
            node.complete.append((rule, produce, slots))

    def _kind_of(self, word: str) -> str:
        if word.isalpha() and word not in self._fillers:
            return "c" if word in self._vocabulary else "u"
        if word in self._fillers or _PLAIN_NUMBER.fullmatch(word):
            return "p" if word in HOUR_CUES else "h" if word in _HOURS else "k"
        pieces = [lexeme[0] for lexeme in lexemes(word)]
        known = [piece for piece in pieces if piece in self._vocabulary or piece[0].isdigit()]
        if not self._fillers.issuperset(known):
            return "c"
        return "k" if len(known) == len(pieces) else "u"

    def scan(self, page: Page) -> Iterator[tuple[int, tuple[Phrase, ...]]]:
        """The end of each stretch that holds any candidates, and those, relative to it."""
        words = page.words
        kinds = "".join(map(self._kinds.__getitem__, words))
        kinds = kinds.replace("ph", "kc").replace("p", "k").replace("h", "k")
        for stretch in _STRETCH.finditer(_cut_at_stops(kinds, page)):
            first, last = stretch.start(), stretch.end() - 1
            # Trimming what cannot be part of a phrase lets far more stretches share a parse.
            while words[first] in self._never_first:
                first += 1
            while words[last] in self._never_last:
                last -= 1
            text = page.text[page.starts[first] : page.ends[last]]
            parse = self._cached_candidates if len(text) < CACHED_LENGTH else self.candidates
            if found := parse(text):
                yield page.ends[last], found

    def candidates(self, text: str) -> tuple[Phrase, ...]:
        """Every expression in `text`, overlapping or not: leftmost first, then longest."""
        found = [candidate for column in self._chart(text) for candidate in column.candidates]
        has_range = any(candidate.members for candidate in found)
        return tuple(_without_short_ranges(found) if has_range else found)

    def chart(self, text: str) -> list[list[Phrase]]:
        """The phrases that start at each word."""
        return [column.phrases for column in self._chart(text)]

    def _chart(self, text: str) -> list[_Column]:
        """Going backwards, all that can follow a word is known."""
        if len(self._columns) > CACHED_STRETCHES:
            self._columns.clear()
        columns, size = [_Column([], [])], len(text)
        for word in reversed(lexemes(text)):
            start, end = word.span()
            ending = text[start:] if size - start <= CACHED_ENDING else None
            column = self._columns.get(ending) if ending else None
            if column is None:
                first = Phrase(word[0].lower(), start - size, end - size, columns[-1].phrases)
                column = self._column(first)
                if ending:
                    self._columns[ending] = column
            columns.append(column)
        return columns[:0:-1]

    def _column(self, word: Phrase) -> _Column:
        phrases = [word]
        if word.symbol[0].isdigit():
            for rule, meaning in self._shapes_of(word.symbol):
                phrases.append(
                    Phrase(rule.symbol, word.start, word.end, word.following, meaning, rule)
                )
        made = {(phrase.symbol, phrase.end) for phrase in phrases}
        # The list grows as we go: a new phrase may begin a longer one.
        for phrase in phrases:
            if node := self._root.next.get(phrase.symbol):
                _extend(node, (phrase,), phrases, made)
        candidates = [phrase for phrase in phrases if phrase.symbol in _RANKS]
        if len(candidates) > 1:
            candidates.sort(key=lambda phrase: (-phrase.end, _RANKS[phrase.symbol]))
        return _Column(phrases, candidates)

    def _match_shapes(self, number: str) -> list[tuple[Rule, Any]]:
        return [
            (rule, meaning)
            for rule, regex, produce in self._shapes
            if (match := regex.fullmatch(number))
            and (meaning := produce(**match.groupdict())) is not None
        ]


def _extend(
    node: _Node, sequence: tuple[Phrase, ...], phrases: list[Phrase], made: set[tuple[str, int]]
) -> None:
    """Add to `phrases` all that the patterns through `node` make of `sequence` and what follows."""
    start, last = sequence[0].start, sequence[-1]
    for rule, produce, slots in node.complete:
        symbol = rule.symbol
        if (symbol, last.end) in made:
            continue
        try:
            meaning = produce(**{name: sequence[index].meaning for index, name in slots})
        except OFF_THE_CALENDAR:
            continue
        if meaning is None:
            continue
        if symbol == "{date}" and not isinstance(meaning, Date):
            raise UsageError(f"the rule {rule.name} must build its date with `operators`")
        made.add((symbol, last.end))
        members: tuple[Span, ...] = ()
        if symbol == "{range}":
            members = _members(meaning, {name: sequence[index] for index, name in slots})
        checks = last.end_checks
        if rule.ends_if:
            checks = (Check(start, last.end, rule.ends_if), *checks)
        phrases.append(
            Phrase(symbol, start, last.end, last.following, meaning, rule, members, checks)
        )
    if steps := node.next:
        for following in last.following:
            if following.symbol in steps and following.end - start <= LONGEST_PHRASE:
                _extend(steps[following.symbol], (*sequence, following), phrases, made)
