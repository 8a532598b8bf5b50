"""What WordNet says about a word, from a table that ships with the package."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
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


def look_up(words: Sequence[tuple[str, str]]) -> list[Entry]:
    """The entries for lower-case words with their Penn tags.

    >>> look_up([("fell", "VBD"), ("fell", "VB")])[0].lemma
    'fall'
    """
    table = _table()
    words = [(_CLITICS.get(word, word) if tag[:2] == "VB" else word, tag) for word, tag in words]
    base, inflected = (_find(words, marker) for marker in ("", "+"))
    prefers_inflected = np.array([tag in _INFLECTED_TAGS for _, tag in words], dtype=bool)
    rows = np.where((inflected >= 0) & (prefers_inflected | (base < 0)), inflected, base)
    fields = zip(*(table[name][rows].tolist() for name in Entry._fields), strict=True)
    return [
        Entry(lemma.decode(), synset.decode(), supersense.decode(), is_event)
        if row >= 0
        else Entry(word)
        for (word, _), row, (lemma, synset, supersense, is_event) in zip(
            words, rows.tolist(), fields, strict=True
        )
    ]


def _find(words: Sequence[tuple[str, str]], marker: str) -> np.ndarray[Any, Any]:
    forms, rows = _table()["forms"], _table()["rows"]
    keys = [f"{_PARTS_OF_SPEECH.get(tag[:2], '?')}{marker}:{word}".encode() for word, tag in words]
    # Cut to one byte more than any form has, so that a longer word matches nothing.
    wanted = np.array(keys, dtype=forms.dtype)
    found = np.minimum(forms.searchsorted(wanted), len(forms) - 1)
    return np.where(forms[found] == wanted, rows[found], -1)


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
