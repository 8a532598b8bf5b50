"""What WordNet says about a word, from a table that ships with the package."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from navytime.core.resources import shipped

_PARTS_OF_SPEECH = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
_EXCEPTION_FILES = {"n": "noun.exc", "v": "verb.exc", "a": "adj.exc", "r": "adv.exc"}
_INFLECTED_TAGS = {"NNS", "NNPS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS", "RBR", "RBS"}
_CLITICS = {"'m": "be", "'re": "be", "'s": "be", "'ve": "have", "'d": "have"}
_MAX_BYTES = 24
_STORED_TYPES = {str: "S", bool: "?", int: "i1"}
_HAPPENINGS = ("noun.act", "noun.event", "noun.process")
# How far below the top a hypernym is: deep enough to tell a meeting from a committee.
_HYPERNYM_DEPTHS = {"n": 5, "v": 1}


class Lexeme(NamedTuple):
    """`synset`, `supersense` and `hypernym` are the first sense's. The rest ask about them all."""

    lemma: str
    synset: str = ""
    supersense: str = ""
    hypernym: str = ""
    is_event: bool = False
    # How many quarters of a noun's uses are for an act, an event or a process.
    event_share: int = -1


@cache
def _table() -> dict[str, np.ndarray[Any, Any]]:
    with np.load(shipped("models") / "wordnet.npz") as arrays:
        return dict(arrays)


def look_up(words: Sequence[tuple[str, ...]]) -> list[Lexeme]:
    """The entries for lower-case words with their Penn tags.

    >>> look_up([("fell", "VBD"), ("fell", "VB")])[0].lemma
    'fall'
    """
    return list(starmap(_entry, words))


@lru_cache(maxsize=1 << 16)
def _entry(word: str, tag: str) -> Lexeme:
    part_of_speech = _PARTS_OF_SPEECH.get(tag[:2])
    if part_of_speech is None:
        return Lexeme(word)
    word = _CLITICS.get(word, word) if part_of_speech == "v" else word
    table = _table()
    for marker in ("+", "") if tag in _INFLECTED_TAGS else ("", "+"):
        form = f"{part_of_speech}{marker}:{word}".encode()[:_MAX_BYTES]
        found = table["forms"][:-1].searchsorted(np.array(form, dtype=table["forms"].dtype))
        if table["forms"][found] == form:
            row = table["rows"][found]
            fields = (table[name].item(row) for name in Lexeme._fields)
            return Lexeme._make(
                field.decode() if isinstance(field, bytes) else field for field in fields
            )
    return Lexeme(word)


def build_table(wordnet: Any, path: Path) -> None:
    """Write the table, given NLTK's WordNet reader."""
    events = set(wordnet.synset("event.n.01").closure(lambda synset: synset.hyponyms()))
    entries: list[Lexeme] = []
    forms: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for pos in _EXCEPTION_FILES:
        irregular = defaultdict(list)
        for line in wordnet.open(_EXCEPTION_FILES[pos]):
            form, *bases = line.split()
            for base in bases:
                irregular[base].append(form)
        for name in sorted(filter(str.isalpha, wordnet.all_lemma_names(pos))):
            senses = wordnet.lemmas(name, pos)
            # A form of two words ("singing": sing, singe) goes to the more frequent.
            candidate = (-sum(sense.count() for sense in senses), len(entries))
            entries.append(_describe(name, senses, events))
            forms[f"{pos}:{name}"].append(candidate)
            for form in (*irregular[name], *_regular_forms(name, pos, wordnet)):
                forms[f"{pos}+:{form}"].append(candidate)
    keys = sorted(key for key in forms if key.isascii() and len(key) < _MAX_BYTES)
    columns: dict[str, Any] = {
        name: np.array(column, dtype=_STORED_TYPES[type(column[0])])
        for name, column in zip(Lexeme._fields, zip(*entries, strict=True), strict=True)
    }
    np.savez_compressed(
        path,
        forms=np.array(keys, dtype=f"S{_MAX_BYTES}"),
        rows=np.array([min(forms[key])[1] for key in keys], dtype=np.int32),
        **columns,
    )


def _describe(lemma: str, senses: Sequence[Any], events: set[Any]) -> Lexeme:
    first, share = senses[0].synset(), -1
    # The least, as NLTK gives several paths in no fixed order.
    path = min([sense.name() for sense in path] for path in first.hypernym_paths())
    hypernym = path[: _HYPERNYM_DEPTHS.get(first.pos(), 0) + 1][-1]
    if first.pos() == "n":
        uses = [(sense.synset().lexname(), sense.count() + 0.5) for sense in senses]
        happening = sum(count for supersense, count in uses if supersense in _HAPPENINGS)
        share = round(4 * happening / sum(count for _, count in uses))
    is_event = any(sense.synset() in events for sense in senses)
    return Lexeme(lemma, first.name(), first.lexname(), hypernym, is_event, share)


def _regular_forms(lemma: str, pos: str, wordnet: Any) -> Iterator[str]:
    for ending, base_ending in wordnet.MORPHOLOGICAL_SUBSTITUTIONS[pos]:
        if lemma.endswith(base_ending):
            yield lemma.removesuffix(base_ending) + ending
