"""A bottom-up chart parser for the rules, run only on stretches of words that they know."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from navytime.core.errors import UsageError
from navytime.times.mentions import Page
from navytime.times.readings import Reading
from navytime.times.rules import Producer, Rule, lexemes

# The categories of whole expressions. Of two that cover the same words, the earlier is tried first.
EXPRESSIONS = ("range", "date", "time", "set", "duration", "vague")
CACHED_STRETCHES = 20_000
CACHED_LENGTH = 200

# No expression is made of these alone.
_FILLERS = frozenset(
    """, . - / ' 's : ( ) + the a an of to in on at by for from and or that this as than more about
    over after before up so all no some i s t is new other one two three first last most many
    under through its good same long""".split()
)
# A word is unknown (u), known (k) or a cue (c). A stretch is known words with a cue among them.
_STRETCH = re.compile(r"(?<![kc])k*c[kc]*")


class Span(NamedTuple):
    start: int
    end: int
    reading: Reading


class Candidate(NamedTuple):
    """A whole expression. A range, such as "3-5 March", has a span for each end."""

    start: int
    end: int
    rule: Rule
    spans: tuple[Span, ...]


class _Phrase(NamedTuple):
    symbol: str
    start: int
    end: int
    meaning: Any = None
    rule: Rule | None = None
    parts: dict[str, "_Phrase"] | None = None


@dataclass(slots=True)
class _Node:
    """A step in the tree of all patterns, and the rules that are complete there."""

    next: dict[str, "_Node"] = field(default_factory=dict)
    complete: list[tuple[Rule, str, Producer, tuple[str | None, ...]]] = field(default_factory=list)


class Grammar:
    """Where two rules make the same category of the same words, the earlier one wins."""

    def __init__(self, rules: Sequence[Rule], extra: Sequence[Rule] = ()) -> None:
        self._root = _Node()
        self._shapes = [(rule, *rule.shape) for rule in (*extra, *rules) if rule.shape]
        self._vocabulary: set[str] = set()
        self._last_words: set[str] = set()
        self._fillers = set(_FILLERS)
        categories = {f"{{{rule.category}}}" for rule in (*extra, *rules)}
        for rule in (*extra, *rules):
            self._add(rule, categories)
        for path in (path for rule in extra for path, _ in rule.paths):
            if _FILLERS.issuperset(symbol for symbol, _ in path):
                self._fillers.discard(path[-1][0])
        self._kind = lru_cache(CACHED_STRETCHES * 5)(self._kind_of)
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
            self._last_words.add(path[-1][0])
            names = tuple(name for _, name in path)
            node.complete.append((rule, f"{{{rule.category}}}", produce, names))

    def _kind_of(self, word: str) -> str:
        if word[0].isdigit():
            return "c"
        pieces = [word] if word.isalpha() else [lexeme[0] for lexeme in lexemes(word)]
        known = [piece for piece in pieces if piece in self._vocabulary or piece[0].isdigit()]
        if not self._fillers.issuperset(known):
            return "c"
        return "k" if len(known) == len(pieces) else "u"

    def scan(self, page: Page) -> Iterator[tuple[int, tuple[Candidate, ...]]]:
        """The offset of each stretch that holds any candidates, and those, relative to it."""
        words = page.words
        kinds = "".join(map(self._kind, words))
        for stretch in _STRETCH.finditer(kinds):
            first, last = stretch.start(), stretch.end() - 1
            # Trimming what cannot be part of a phrase lets far more stretches share a parse.
            while kinds[first] == "k" and words[first] not in self._root.next:
                first += 1
            while kinds[last] == "k" and words[last] not in self._last_words:
                last -= 1
            text = page.text[page.starts[first] : page.ends[last]]
            parse = self._cached_candidates if len(text) < CACHED_LENGTH else self.candidates
            if found := parse(text):
                yield page.starts[first], found

    def candidates(self, text: str) -> tuple[Candidate, ...]:
        """Every expression in `text`, overlapping or not: leftmost first, then longest."""
        pieces = lexemes(text)

        def extent(phrase: _Phrase) -> tuple[int, int]:
            return pieces[phrase.start].start(), pieces[phrase.end - 1].end()

        found = []
        for phrases in self._chart([piece[0].lower() for piece in pieces]):
            for phrase in phrases:
                if not phrase.rule or phrase.rule.category not in EXPRESSIONS:
                    continue
                if phrase.rule.category == "range" and phrase.parts:
                    ends = phrase.meaning.items()
                    spans = [Span(*extent(phrase.parts[name]), reading) for name, reading in ends]
                else:
                    spans = [Span(*extent(phrase), phrase.meaning)]
                found.append(Candidate(*extent(phrase), phrase.rule, tuple(spans)))
        found.sort(key=lambda each: (each.start, -each.end, EXPRESSIONS.index(each.rule.category)))
        return tuple(found)

    def _chart(self, words: list[str]) -> list[list[_Phrase]]:
        """The phrases that start at each word. Going backwards, all that can follow is known."""
        chart: list[list[_Phrase]] = [[] for _ in range(len(words) + 1)]
        for start in reversed(range(len(words))):
            phrases = chart[start]
            phrases.append(_Phrase(words[start], start, start + 1))
            if words[start][0].isdigit():
                phrases.extend(self._shaped(words[start], start))
            made = {(phrase.symbol, phrase.end) for phrase in phrases}
            # The list grows as we go: a new phrase may begin a longer one.
            for phrase in phrases:
                if node := self._root.next.get(phrase.symbol):
                    self._extend(node, (phrase,), chart, made)
        return chart

    def _shaped(self, word: str, start: int) -> Iterator[_Phrase]:
        for rule, regex, produce in self._shapes:
            match = regex.fullmatch(word)
            if match and (meaning := produce(**match.groupdict())) is not None:
                yield _Phrase(f"{{{rule.category}}}", start, start + 1, meaning, rule)

    def _extend(
        self,
        node: _Node,
        sequence: tuple[_Phrase, ...],
        chart: list[list[_Phrase]],
        made: set[tuple[str, int]],
    ) -> None:
        start, end = sequence[0].start, sequence[-1].end
        for rule, symbol, produce, names in node.complete:
            if (symbol, end) in made:
                continue
            parts = {name: part for name, part in zip(names, sequence, strict=True) if name}
            meaning = produce(**{name: part.meaning for name, part in parts.items()})
            if meaning is not None:
                made.add((symbol, end))
                chart[start].append(_Phrase(symbol, start, end, meaning, rule, parts))
        if node.next:
            for following in chart[end]:
                if child := node.next.get(following.symbol):
                    self._extend(child, (*sequence, following), chart, made)
