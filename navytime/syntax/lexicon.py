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


class Entry(NamedTuple):
    """`synset` and `supersense` are the first sense's; `is_event` asks about any noun sense."""

    lemma: str
    synset: str = ""
    supersense: str = ""
    is_event: bool = False


@cache
def _table() -> dict[str, np.ndarray[Any, Any]]:
    with np.load(shipped("models") / "wordnet.npz") as arrays:
        return dict(arrays)


def look_up(words: Sequence[tuple[str, ...]]) -> list[Entry]:
    """The entries for lower-case words with their Penn tags.

    >>> look_up([("fell", "VBD"), ("fell", "VB")])[0].lemma
    'fall'
    """
    return list(starmap(_entry, words))


@lru_cache(maxsize=1 << 15)
def _entry(word: str, tag: str) -> Entry:
    part_of_speech = _PARTS_OF_SPEECH.get(tag[:2])
    if part_of_speech is None:
        return Entry(word)
    word = _CLITICS.get(word, word) if part_of_speech == "v" else word
    table = _table()
    for marker in ("+", "") if tag in _INFLECTED_TAGS else ("", "+"):
        form = f"{part_of_speech}{marker}:{word}".encode()[:_MAX_BYTES]
        found = table["forms"][:-1].searchsorted(np.array(form, dtype=table["forms"].dtype))
        if table["forms"][found] == form:
            row = table["rows"][found]
            lemma, synset, supersense, is_event = (table[name].item(row) for name in Entry._fields)
            return Entry(lemma.decode(), synset.decode(), supersense.decode(), is_event)
    return Entry(word)


def build_table(wordnet: Any, path: Path) -> None:
    """Write the table, given NLTK's WordNet reader."""
    events = set(wordnet.synset("event.n.01").closure(lambda synset: synset.hyponyms()))
    entries: list[Entry] = []
    forms: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for pos in _EXCEPTION_FILES:
        irregular = defaultdict(list)
        for line in wordnet.open(_EXCEPTION_FILES[pos]):
            form, *bases = line.split()
            for base in bases:
                irregular[base].append(form)
        for name in sorted(filter(str.isalpha, wordnet.all_lemma_names(pos))):
            senses = wordnet.lemmas(name, pos)
            first = senses[0].synset()
            is_event = any(sense.synset() in events for sense in senses)
            # A form of two words ("singing": sing, singe) goes to the more frequent.
            candidate = (-sum(sense.count() for sense in senses), len(entries))
            entries.append(Entry(name, first.name(), first.lexname(), is_event))
            forms[f"{pos}:{name}"].append(candidate)
            for form in (*irregular[name], *_regular_forms(name, pos, wordnet)):
                forms[f"{pos}+:{form}"].append(candidate)
    keys = sorted(key for key in forms if key.isascii() and len(key) < _MAX_BYTES)
    lemma, synset, supersense, is_event_column = zip(*entries, strict=True)
    np.savez_compressed(
        path,
        forms=np.array(keys, dtype=f"S{_MAX_BYTES}"),
        rows=np.array([min(forms[key])[1] for key in keys], dtype=np.int32),
        lemma=np.array(lemma, dtype="S"),
        synset=np.array(synset, dtype="S"),
        supersense=np.array(supersense, dtype="S"),
        is_event=np.array(is_event_column),
    )


def _regular_forms(lemma: str, pos: str, wordnet: Any) -> Iterator[str]:
    for ending, base_ending in wordnet.MORPHOLOGICAL_SUBSTITUTIONS[pos]:
        if lemma.endswith(base_ending):
            yield lemma.removesuffix(base_ending) + ending
