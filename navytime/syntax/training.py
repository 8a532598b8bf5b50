"""Train and measure the built-in tagger and parser.

The parser learns from a Universal Dependencies treebank. The treebank is web text, so a
teacher model also labels news, and the shared encoder learns its tags and grammatical roles.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

import conllu
import spacy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Adam, fix_random_seed

from navytime.syntax.segmentation import segment
from navytime.syntax.tokenizer import plain_spelling

SENTENCES_PER_EXAMPLE = 3
TREEBANK_EXAMPLES_PER_STEP = 16
NEWS_EXAMPLES_PER_STEP = 6
LEARNING_RATE = 0.003
# spaCy would take these for "we'd" and "I'd".
_WHOLE_WORDS = ("wed", "id")


def read_treebank(path: Path, vocab: Vocab) -> list[Doc]:
    """The sentences of a CoNLL-U file, a few to a `Doc`, as the parser meets them later."""
    with path.open(encoding="utf-8") as lines:
        sentences = [_sentence_doc(sentence, vocab) for sentence in conllu.parse_incr(lines)]
    starts = range(0, len(sentences), SENTENCES_PER_EXAMPLE)
    return [Doc.from_docs(sentences[start : start + SENTENCES_PER_EXAMPLE]) for start in starts]


def _sentence_doc(sentence: conllu.TokenList, vocab: Vocab) -> Doc:
    tokens = [token for token in sentence if isinstance(token["id"], int)]
    unspaced: set[int] = set()
    for token in sentence:
        number = token["id"]
        if isinstance(number, tuple) and number[1] == "-":
            unspaced.update(range(number[0], number[2]))
            number = number[2]
        if (token["misc"] or {}).get("SpaceAfter") == "No":
            unspaced.add(number)
    return Doc(
        vocab,
        words=[plain_spelling(token["form"]) for token in tokens],
        spaces=[token["id"] not in unspaced for token in tokens],
        tags=[token["xpos"] for token in tokens],
        heads=[(token["head"] or token["id"]) - 1 for token in tokens],
        deps=[token["deprel"] if token["head"] else "ROOT" for token in tokens],
    )


def label_news(texts: Iterable[str], teacher: Language, vocab: Vocab) -> Iterator[Doc]:
    """Let `teacher` label our tokens.

    Its dependencies follow another scheme, so they are kept only as a role for each token.
    """
    for doc in teacher.pipe(_unlabelled(texts, teacher), batch_size=64):
        yield Doc(
            vocab,
            words=[token.text for token in doc],
            spaces=[bool(token.whitespace_) for token in doc],
            tags=[token.tag_ for token in doc],
            morphs=[f"Role={token.dep_}|HeadAhead={token.head.i > token.i}" for token in doc],
        )


def _unlabelled(texts: Iterable[str], teacher: Language) -> Iterator[Doc]:
    for text in texts:
        segments = segment(text)
        spaces = segments.spaces
        cuts = [*segments.sentence_starts[::SENTENCES_PER_EXAMPLE], len(segments.words)]
        for start, end in pairwise(cuts):
            yield Doc(teacher.vocab, words=segments.words[start:end], spaces=spaces[start:end])


def blank_pipeline(*, width: int, depth: int, hidden_width: int) -> Language:
    """An untrained tagger and parser on one convolutional encoder."""
    listener = {"@architectures": "spacy.Tok2VecListener.v1", "width": width}
    tagger = {"@architectures": "spacy.Tagger.v2", "tok2vec": listener}
    encoder: dict[str, Any] = {
        "@architectures": "spacy.Tok2Vec.v2",
        "embed": {
            "@architectures": "spacy.MultiHashEmbed.v2",
            "width": width,
            "attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY"],
            "rows": [12000, 500, 2500, 1000, 20],
            "include_static_vectors": False,
        },
        "encode": {
            "@architectures": "spacy.MaxoutWindowEncoder.v2",
            "width": width,
            "depth": depth,
            "window_size": 1,
            "maxout_pieces": 2,
        },
    }
    parser = {
        "@architectures": "spacy.TransitionBasedParser.v2",
        "state_type": "parser",
        "extra_state_tokens": False,
        "hidden_width": hidden_width,
        "maxout_pieces": 2,
        "use_upper": True,
        "tok2vec": listener,
    }
    nlp = spacy.blank("en")
    tokenizer = cast(Tokenizer, nlp.tokenizer)
    tokenizer.rules = {
        word: pieces for word, pieces in tokenizer.rules.items() if word.lower() not in _WHOLE_WORDS
    }
    nlp.add_pipe("tok2vec", config={"model": encoder})
    nlp.add_pipe("tagger", config={"model": tagger, "label_smoothing": 0.05})
    nlp.add_pipe("morphologizer", name="roles", config={"model": tagger})
    nlp.add_pipe("parser", config={"model": parser, "min_action_freq": 30})
    return nlp


def fit(
    nlp: Language,
    treebank: Sequence[Doc],
    news: Sequence[Doc],
    *,
    steps: int,
    seed: int = 0,
    track: Callable[[range], Iterable[int]] = iter,
) -> None:
    """Train `nlp` in place, then drop the parts that only training needs."""
    fix_random_seed(seed)
    shuffler = random.Random(seed)
    trees, tagged = [_example(doc) for doc in treebank], [_example(doc) for doc in news]
    nlp.initialize(lambda: trees + tagged)
    optimizer = Adam(LEARNING_RATE, L2=0.01, grad_clip=1.0, use_averages=False)
    for step in track(range(steps)):
        optimizer.learn_rate = LEARNING_RATE * min((step + 1) / 100, 1 - step / steps)
        batch = shuffler.sample(trees, min(TREEBANK_EXAMPLES_PER_STEP, len(trees)))
        batch += shuffler.sample(tagged, min(NEWS_EXAMPLES_PER_STEP, len(tagged)))
        nlp.update(batch, drop=0.1, sgd=optimizer)
    nlp.remove_pipe("roles")


def _example(gold: Doc) -> Example:
    guess = Doc(
        gold.vocab,
        words=[token.text for token in gold],
        spaces=[bool(token.whitespace_) for token in gold],
        sent_starts=[token.is_sent_start for token in gold],
    )
    return Example(guess, gold)
