"""Sentences to learn from, and the other ways in which people write them."""

import random
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import conllu

from navytime.syntax.tokenizer import plain_spelling

_ARTICLES = frozenset({"a", "an", "the"})
_FORMS_OF_BE = frozenset({"is", "are", "was", "were"})
_BULLETS = (" -", " *", " •")
# Short sentences are alike, so a batch full of them would be a poor sample.
_MAX_BATCH_SHARE = 1 / 8


class Sentence(NamedTuple):
    """A form is a word, with the space before it if there is one. The root is its own head."""

    forms: list[str]
    tags: list[str]
    heads: list[int]
    relations: list[str]


def read_treebank(path: Path) -> list[Sentence]:
    """The sentences of a CoNLL-U file."""
    with path.open(encoding="utf-8") as lines:
        return [_sentence(tokens) for tokens in conllu.parse_incr(lines)]


def _sentence(tokens: conllu.TokenList) -> Sentence:
    words = [token for token in tokens if isinstance(token["id"], int)]
    joined_to_next: set[int] = set()
    for token in tokens:
        number = token["id"]
        if isinstance(number, tuple) and number[1] == "-":
            joined_to_next.update(range(number[0], number[2]))
            number = number[2]
        if (token["misc"] or {}).get("SpaceAfter") == "No":
            joined_to_next.add(number)
    return Sentence(
        forms=[
            ("" if word["id"] - 1 in joined_to_next else " ") + plain_spelling(word["form"])
            for word in words
        ],
        tags=[word["xpos"] for word in words],
        heads=[(word["head"] or word["id"]) - 1 for word in words],
        relations=[word["deprel"] for word in words],
    )


def batches(
    sentences: Sequence[Sequence[str]], tokens: int, order: Sequence[float]
) -> Iterator[list[int]]:
    """Indices of equally long sentences, which need no padding. `order` sorts each length."""
    ranked = sorted(range(len(sentences)), key=lambda index: (len(sentences[index]), order[index]))
    for length, group in groupby(ranked, lambda index: len(sentences[index])):
        indices = list(group)
        size = max(int(tokens * min(1 / length, _MAX_BATCH_SHARE)), 1)
        count = -(-len(indices) // size)
        for part in range(count):
            yield indices[part * len(indices) // count : (part + 1) * len(indices) // count]


def vary(sentence: Sentence, chance: random.Random) -> Sentence:
    """Now and then, the sentence as a headline or a list item, or in other case or spacing."""
    layout = chance.random()
    if layout < 0.04 and len(sentence.forms) <= 20:
        sentence = as_headline(sentence)
        if chance.random() < 0.4:
            return sentence._replace(forms=[_capitalised(form) for form in sentence.forms])
    elif 0.04 <= layout < 0.07:
        sentence = as_list_item(sentence, chance.choice([None, *_BULLETS]))
    elif 0.07 <= layout < 0.10:
        sentence = _without(sentence, _final_stop(sentence))

    spelling = chance.random()
    if spelling < 0.025:
        return sentence._replace(forms=[form.upper() for form in sentence.forms])
    if spelling < 0.06:
        return sentence._replace(forms=[form.lower() for form in sentence.forms])
    if spelling < 0.07:
        return sentence._replace(forms=[f" {form.lstrip()}" for form in sentence.forms])
    return sentence


def as_headline(sentence: Sentence) -> Sentence:
    """Without articles, the main clause's "be" or a full stop."""
    dropped = _final_stop(sentence)
    for index, (form, _, head, relation) in enumerate(zip(*sentence, strict=True)):
        word = form.strip().lower()
        is_main_auxiliary = relation in ("aux", "aux:pass", "cop") and sentence.heads[head] == head
        if (relation == "det" and word in _ARTICLES) or (
            is_main_auxiliary and word in _FORMS_OF_BE
        ):
            dropped.add(index)
    return _without(sentence, dropped)


def as_list_item(sentence: Sentence, bullet: str | None) -> Sentence:
    """Without an opening pronoun, as in "- Joined the bank", and after any `bullet`."""
    if sentence.tags[:2] == ["PRP", "VBD"]:
        sentence = _without(sentence, {0})
    if bullet is None:
        return sentence
    forms, tags, heads, relations = sentence
    root = next(index for index, head in enumerate(heads) if head == index)
    return Sentence(
        [bullet, *forms],
        ["NFP", *tags],
        [head + 1 for head in [root, *heads]],
        ["punct", *relations],
    )


def _capitalised(form: str) -> str:
    return form.title() if form.islower() and form[0] == " " and len(form) > 4 else form


def _final_stop(sentence: Sentence) -> set[int]:
    return {len(sentence.forms) - 1} if sentence.forms[-1] == "." else set()


def _without(sentence: Sentence, dropped: set[int]) -> Sentence:
    """Drop those of the words that head nothing."""
    dropped = dropped - set(sentence.heads)
    kept = [index for index in range(len(sentence.forms)) if index not in dropped]
    places = {index: place for place, index in enumerate(kept)}
    forms = [sentence.forms[index] for index in kept]
    forms[0] = f" {forms[0].lstrip()}"
    if 0 in dropped and sentence.forms[0].istitle() and forms[0].islower():
        forms[0] = forms[0].title()
    return Sentence(
        forms,
        [sentence.tags[index] for index in kept],
        [places[sentence.heads[index]] for index in kept],
        [sentence.relations[index] for index in kept],
    )
