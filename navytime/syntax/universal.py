"""Another parser's Universal Dependencies, in the labels that the classifiers learned from."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from navytime.core.errors import InputError
from navytime.core.parse import Parse, Phrases
from navytime.syntax import phrases
from navytime.syntax.tokenizer import plain_spelling

_RELATIONS = frozenset(
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse "
    "dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan "
    "parataxis punct reparandum root vocative xcomp".split()
)
_SUBTYPES = frozenset(
    "acl:relcl advcl:relcl aux:pass cc:preconj compound:prt csubj:pass det:predet nmod:desc "
    "nmod:poss nmod:unmarked nsubj:outer nsubj:pass obl:agent obl:unmarked".split()
)
# The English treebanks merged these in release 2.15.
_RENAMED = {
    f"{old}:{kind}": f"{old}:unmarked" for old in ("obl", "nmod") for kind in ("tmod", "npmod")
}
_PENN_TAGS = frozenset(
    "# $ '' `` , . : -LRB- -RRB- ADD AFX CC CD DT EX FW GW HYPH IN JJ JJR JJS LS MD NFP NN NNP "
    "NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB "
    "XX".split()
)
# For each universal tag, the Penn tags with what each requires. The first that fits is taken.
_VERB_TAGS = (
    "VBG VerbForm=Ger; VBG VerbForm=Part Tense=Pres; VBN VerbForm=Part; VBD Tense=Past; "
    "VBZ Tense=Pres Person=3 Number=Sing; VBP Tense=Pres; VB VerbForm=Inf; VB Mood=Imp; "
    "VB Mood=Sub; "
)
_PENN_BY_FEATURES = {
    "ADJ": "JJR Degree=Cmp; JJS Degree=Sup; JJ",
    "ADP": "RP compound:prt; IN",
    "ADV": "WRB PronType=Int; WRB PronType=Rel; RBR Degree=Cmp; RBS Degree=Sup; RB",
    "AUX": _VERB_TAGS + "MD",
    "CCONJ": "CC",
    "DET": "PRP$ Poss=Yes; WDT PronType=Int; DT",
    "INTJ": "UH",
    "NOUN": "NNS Number=Plur; NN",
    "NUM": "CD",
    "PART": "TO mark; POS case; RB",
    "PRON": "PRP$ Poss=Yes; WDT PronType=Rel; WP PronType=Int; DT PronType=Dem; PRP",
    "PROPN": "NNPS Number=Plur; NNP",
    "PUNCT": "-LRB- (; -RRB- ); . .; . ?; . !; '' \"; HYPH -; ,",
    "SCONJ": "IN",
    "SYM": "$ $; SYM",
    "VERB": _VERB_TAGS + "VB",
    "X": "FW",
}


class Word(NamedTuple):
    """CoNLL-U's columns and a span of the text. `head` counts from 1, and is 0 for the root."""

    form: str
    start: int
    end: int
    upos: str | None
    xpos: str | None
    features: str | None
    head: int | None
    relation: str | None


class WordError(InputError):
    """A word cannot be used. `index` is its place in the sentence, from 0."""

    def __init__(self, message: str, index: int = 0) -> None:
        super().__init__(message)
        self.index = index


def word_spans(start: int, end: int, forms: Sequence[str]) -> list[tuple[int, int]]:
    """Share a token's characters among its words, from the right: "won't" is `wo` and `n't`.

    >>> word_spans(10, 15, ["will", "not"])
    [(10, 12), (12, 15)]
    """
    cuts = [end]
    for earlier in range(len(forms) - 1, 0, -1):
        cuts.append(min(cuts[-1], max(cuts[-1] - len(forms[earlier]), start + earlier)))
    return list(pairwise([start, *reversed(cuts)]))


def standardise(sentence: Sequence[Word]) -> list[Word]:
    """The words with Penn tags and the built-in parser's relations; else `WordError`."""
    has_penn_tags = all(word.xpos in _PENN_TAGS for word in sentence)
    has_features = any(word.features for word in sentence)
    words = []
    for index, word in enumerate(sentence):
        try:
            relation = _relation(word)
            tag = word.xpos if has_penn_tags else _derived_tag(word, has_features)
        except InputError as error:
            raise WordError(f"{word.form!r} {error}", index) from None
        words.append(word._replace(xpos=tag, relation=relation))
    _check_tree(sentence)
    return words


def _relation(word: Word) -> str:
    if word.head is None or word.relation is None:
        raise InputError("has no head or no relation; run a dependency parser first")
    relation = _RENAMED.get(word.relation, word.relation) if word.head else "root"
    general = relation.partition(":")[0]
    if general not in _RELATIONS:
        raise InputError(
            f"has the relation {relation!r}, which is not in Universal Dependencies 2; the "
            "classifiers know no other scheme, such as Stanford's, spaCy's or version 1"
        )
    return relation if relation in _SUBTYPES else general


def _derived_tag(word: Word, has_features: bool) -> str:
    """The Penn tag that the universal one implies. For a verb, that takes features."""
    if word.upos in _PENN_BY_FEATURES and (has_features or word.upos not in ("VERB", "AUX")):
        facts = {*(word.features or "").split("|"), word.relation, plain_spelling(word.form)}
        options = map(str.split, _PENN_BY_FEATURES[word.upos].split("; "))
        return next(tag for tag, *required in options if facts.issuperset(required))
    if word.xpos in _PENN_TAGS:
        return word.xpos
    raise InputError(
        f"is tagged {word.xpos or word.upos or '_'!r}; tense is read from Penn Treebank tags "
        "(XPOS), or else from universal tags with their features (UPOS and FEATS)"
    )


def _check_tree(sentence: Sequence[Word]) -> None:
    heads = {n: word.head or 0 for n, word in enumerate(sentence, 1)}
    rooted = {0}
    for number in heads:
        path = set()
        while number not in rooted:
            path.add(number)
            head = heads[number]
            if head in path or not 0 <= head <= len(sentence):
                problem = "makes a cycle" if head in path else "is outside the sentence"
                raise WordError(f"the head of {sentence[number - 1].form!r} {problem}", number - 1)
            number = head
        rooted |= path


def to_parse(sentences: Sequence[Sequence[Word]], trees: Phrases | None = None) -> Parse:
    """Join standardised sentences. Without `trees`, phrases are projected from dependencies."""
    words = [word for sentence in sentences for word in sentence]
    sizes = np.array([len(sentence) for sentence in sentences], dtype=np.intp)
    numbers = np.repeat(np.arange(len(sizes)), sizes)
    heads = np.array([word.head for word in words], dtype=np.intp)
    heads = np.where(heads == 0, -1, (sizes.cumsum() - sizes)[numbers] + heads - 1)
    tags, relations = [str(word.xpos) for word in words], [str(word.relation) for word in words]
    return Parse(
        words=[plain_spelling(word.form) for word in words],
        starts=np.array([word.start for word in words], dtype=np.intp),
        ends=np.array([word.end for word in words], dtype=np.intp),
        tags=tags,
        relations=relations,
        heads=heads,
        sentences=numbers,
        phrases=trees or phrases.project(tags, relations, heads),
    )
