from dataclasses import replace

import numpy as np
import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from navytime import UsageError
from navytime.learning import ranking
from navytime.learning.columns import Column
from navytime.learning.maxent import MaxEnt
from navytime.learning.tables import Table, attribute, step
from navytime.learning.templates import Vocabulary


class Words(Table):
    def __init__(self, text):
        self.words = text.split()

    def __len__(self):
        return len(self.words)

    @attribute
    def word(self):
        return self.words

    @attribute
    def letters(self):
        offsets = np.cumsum([0, *map(len, self.words)])
        return replace(Column.of("".join(self.words)), offsets=offsets)

    @attribute
    def size(self):
        return Column.measured(["letters"], np.array([[len(w)] for w in self.words], np.float32))

    @step()
    def prev(self):
        return self, np.arange(len(self)) - 1


def fired(vocabulary, table):
    return [
        {name: amount for name, amount in zip(vocabulary.names, row, strict=True) if amount}
        for row in vocabulary.matrix(table).toarray()
    ]


def test_templates_combine_values_bags_and_amounts_under_readable_names():
    table = Words("a bb")
    vocabulary = Vocabulary.learn(["prev.word + letters", "prev.letters", "size + word"], table, 1)
    assert fired(vocabulary, table) == [
        {"prev.word=<none> + letters=a": 1, "size=letters + word=a": 1},
        {"prev.word=a + letters=b": 2, "prev.letters=a": 1, "size=letters + word=bb": 2},
    ]


def test_singletons_are_trimmed_and_unknown_features_ignored():
    vocabulary = Vocabulary.learn(["word"], Words("a a b"), min_count=2)
    assert fired(vocabulary, Words("z a b")) == [{}, {"word=a": 1}, {}]


def test_every_known_feature_finds_its_own_column():
    table = Words(" ".join(map(str, range(3000))))
    vocabulary = Vocabulary.learn(["word"], table, 1)
    names = vocabulary.names
    assert [names[column] for column in vocabulary.matrix(table).indices] == [
        f"word={n}" for n in range(3000)
    ]


@pytest.mark.parametrize("labels", ["xyxyxy", "xyzxyz"])
def test_probabilities_are_scikit_learns(labels):
    table = Words("a b c a b a")
    ours = MaxEnt(templates=["word"], min_count=1).fit(table, {"y": list(labels)}).predict(table)
    matrix = DictVectorizer(sparse=False).fit_transform([{"word": word} for word in table.words])
    theirs = LogisticRegression().fit(matrix, list(labels)).predict_proba(matrix)
    np.testing.assert_allclose(ours["y"].probabilities, theirs, atol=2e-3)


def test_one_label_or_none():
    table = Words("a b")
    answer = MaxEnt(templates=["word"]).fit(table, {"y": ["x", None]}).predict(table)["y"]
    assert (answer.winners(), answer.probabilities.tolist()) == (["x", "x"], [[1], [1]])
    assert not MaxEnt(templates=["word"]).fit(table, {"y": [None, None]}).is_fitted


def test_a_misspelt_name_lists_the_valid_ones():
    with pytest.raises(UsageError, match=r"did you mean 'word'.*letters, size, word, prev\.\*"):
        Words.check("prev.wrod")


def test_ranking_learns_to_choose_among_an_items_rows():
    table = Words("good bad bad good good bad " * 5)
    term = ranking.Term(0, np.arange(30), np.ones((1, 1), np.float32))
    blocks = [ranking.Block(np.arange(30) // 2, np.ones((30, 1), bool), [term])]
    right = np.array(table.words) == "good"
    scorer = MaxEnt(templates=["word"], c=10)
    ranking.fit([scorer], [table], blocks, [np.float32(right[:, None])], [np.eye(1)])
    (probabilities,) = ranking.probabilities([scorer.scores(table)], blocks, 15)
    assert probabilities[right].min() > 0.95
    np.testing.assert_allclose(probabilities.reshape(-1, 2).sum(axis=1), 1, rtol=1e-5)
