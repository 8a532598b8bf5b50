"""The built-in parser's run time."""

import os
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.syntax import network
from navytime.syntax.builtin import BuiltinParser
from navytime.syntax.decoding import best_trees, keep_surest
from navytime.syntax.network import UNIT, Linear

WATCHED_RUN = """
import sys
def refuse(event, arguments):
    if event.startswith(("socket.", "subprocess.", "os.exec", "os.posix_spawn")):
        print(event)
sys.addaudithook(refuse)
from navytime.core.document import Document
from navytime.syntax.builtin import BuiltinParser
print(*BuiltinParser().predict([Document("It fell.")])[0].parse.tags)
print(*{"spacy", "thinc", "torch", "transformers"} & set(sys.modules))
"""


def is_tree(heads):
    tops = list(range(len(heads)))
    for _ in heads:
        tops = [heads[word] for word in tops]
    return len(set(tops)) == 1


@pytest.mark.parametrize("length", [1, 2, 3, 4, 5])
def test_no_tree_with_the_same_root_scores_more(length):
    scores = np.random.default_rng(length).normal(size=(200, length, length)).astype(np.float32)
    words = np.arange(length)
    trees = np.array([heads for heads in product(words, repeat=length) if is_tree(heads)])
    for arcs, heads in zip(scores, best_trees(scores), strict=True):
        assert is_tree(heads)
        rivals = trees[((trees == words) == (heads == words)).all(axis=1)]
        assert arcs[words, heads].sum() == pytest.approx(arcs[words, rivals].sum(axis=1).max())


@pytest.mark.parametrize("spread", [0, 1])
def test_long_sentences_of_noise_or_ties_become_trees(spread):
    noise = np.random.default_rng(0).normal(scale=spread, size=(2, 250, 250)).astype(np.float32)
    # Symmetric scores make the most cycles.
    assert all(map(is_tree, best_trees(noise + noise.transpose(0, 2, 1)).tolist()))


def test_products_do_not_round():
    random = np.random.default_rng(0)
    layer = Linear(random.normal(size=(192, 64)).astype(np.float32))
    extremes = UNIT * np.sign(layer.weights.T)
    activations = np.vstack([random.integers(-UNIT, UNIT, (99, 192)), extremes]).astype(np.float32)
    assert np.array_equal(layer(activations), activations.astype(float) @ layer.weights)


def test_a_parse_does_not_depend_on_its_batch(parser, sample, monkeypatch):
    monkeypatch.setattr(network, "BATCH_TOKENS", 1)
    for together in sample:
        alone = parser.predict([Document(together.text)])[0].parse
        assert (alone.tags, alone.relations) == (together.parse.tags, together.parse.relations)
        assert np.array_equal(alone.heads, together.parse.heads)


def test_every_sentence_is_one_tree_whose_top_alone_is_labelled_root(parser, sample):
    words = np.random.default_rng(0).permutation(sample[0].parse.words * 10)
    parse = parser.predict([Document(" ".join(words))])[0].parse
    assert [name == "root" for name in parse.relations] == (parse.heads < 0).tolist()
    for number in np.unique(parse.sentences):
        tokens = np.flatnonzero(parse.sentences == number)
        assert is_tree(np.where(parse.heads[tokens] < 0, tokens, parse.heads[tokens]) - tokens[0])


def test_empty_documents_among_others(parser):
    documents = parser.predict(map(Document, ["", "It fell.", " \n", "It rose."]))
    assert [document.parse.heads.tolist() for document in documents] == [[], [1, -1, 1]] * 2
    assert parser.predict([]) == []


def test_parsing_opens_no_connection_and_stores_nothing(tmp_path):
    homes = (
        "HOME",
        "XDG_CACHE_HOME",
        "XDG_CONFIG_HOME",
        "XDG_DATA_HOME",
        "TMPDIR",
        "NAVYTIME_CACHE",
    )
    environment = os.environ | dict.fromkeys(homes, str(tmp_path))
    output = subprocess.check_output(
        [sys.executable, "-c", WATCHED_RUN], env=environment, text=True
    )
    assert output.split() == ["PRP", "VBD", "."]
    assert not list(tmp_path.iterdir())


def test_a_folder_without_weights_is_named(tmp_path):
    with pytest.raises(InputError, match=f"{tmp_path.name} has no weights"):
        BuiltinParser(folder=tmp_path).predict([Document("It fell.")])


@pytest.mark.parametrize(("second_choice", "heads"), [(8, [1, 2, 2]), (1, [2, 2, 2])])
def test_the_less_sure_of_two_rivals_moves_if_it_has_somewhere_to_go(second_choice, heads):
    scores = np.array([[0, second_choice, 9], [0, 0, 9], [0, 0, 9]], np.float32)
    keep_surest(scores, np.array([0, 1]), 2)
    assert best_trees(scores[None]).tolist() == [heads]
