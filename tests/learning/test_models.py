import json
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest

import navytime
from navytime import InputError, UsageError, train
from navytime.anchors.ranking.references import References
from navytime.core.resources import shipped
from navytime.learning.templates import parts
from navytime.pipeline import Pipeline
from navytime.recipe import SHIPPED, read_recipe
from navytime.scoring.scores import score
from navytime.tables.mentions import Mentions
from navytime.tables.pairs import Pairs
from navytime.tables.tokens import Tokens
from navytime.writers.timeml import to_timeml


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("recipe", SHIPPED)
def test_training_is_repeatable_and_learns_its_corpus(recipe, sample, tmp_path):
    for name in ("one", "two"):
        assert (
            train.main(["--recipe", recipe, "--corpus", "sample", "-o", str(tmp_path / name)]) == 0
        )
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    assert score(sample, navytime.load(tmp_path / "one").pipe(sample))["event"].f1 > 85


@pytest.mark.parametrize("recipe", SHIPPED)
def test_a_loaded_model_agrees_with_the_fresh_one(recipe, sample, tmp_path):
    model = Pipeline(read_recipe(recipe)).fit(sample[:6])
    model.save(tmp_path / "model", {})
    assert Pipeline.load(tmp_path / "model").predict(sample[6:]) == model.predict(sample[6:])


@pytest.mark.parametrize("recipe", SHIPPED)
def test_shipped_models_come_from_the_shipped_recipes_and_parser(recipe, parser):
    manifest = json.loads((shipped("models") / recipe / "manifest.json").read_text())
    assert manifest["recipe"] == read_recipe(recipe)
    assert manifest["parser"]["fingerprint"] == parser.fingerprint
    assert manifest["inherited"] == []


@pytest.mark.parametrize("recipe", SHIPPED)
def test_every_template_fires(recipe):
    for classifier in Pipeline.load(recipe).classifiers.values():
        fired = {
            tuple(re.findall(r"(?:^| \+ )([a-z_.]+)=", name))
            for name in classifier.vocabulary_.names
        }
        assert set(map(parts, classifier.templates)) <= fired


@pytest.mark.parametrize("table", [Tokens, Mentions, Pairs, References])
def test_every_attribute_and_step_says_what_it_holds(table):
    assert [n for n in (*table.attributes, *table.steps) if not getattr(table, n).__doc__] == []


def test_what_a_corpus_cannot_teach_is_inherited(sample, tmp_path, capsys):
    for document in sample:
        (tmp_path / f"{document.id}.tml").write_text(to_timeml(document, anchors=False))
    assert train.main(["--corpus", str(tmp_path), "-o", str(tmp_path / "model")]) == 0
    assert "no labels for" in capsys.readouterr().err
    mine, base = Pipeline.load(tmp_path / "model"), Pipeline.load("default")
    assert "anchors.date_event" in mine.inherited_
    assert "events.detect" not in mine.inherited_
    np.testing.assert_array_equal(
        *(m.classifiers["anchors.date_event"].weights_ for m in (mine, base))
    )


def test_a_model_remembers_its_gold_and_silver_texts(sample):
    model = Pipeline(read_recipe("tempeval")).fit(sample[:2], sample[2:4], stages=["events"])
    assert model.training_texts_ == sorted(document.fingerprint for document in sample[:4])


def test_a_single_document_is_enough_to_train(sample):
    model = Pipeline(read_recipe("default")).fit(sample[:1])
    assert all(event.anchor for event in model.predict(sample[:1])[0].events)


def test_documents_without_events_teach_nothing(sample):
    with pytest.raises(InputError, match="no events"):
        Pipeline(read_recipe("paper")).fit([replace(sample[0], events=(), links=())])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('[features.token]\nmine = ["prev.wrod"]', r"features\.token\.mine.*valid names: .*word"),
        ("[links]\ntreshold = 1", "must be one of .*threshold"),
        ("[event]\nx = 1", "section must be one of .*events"),
        ('[events.classifiers]\ndetect = { features = ["tokens"] }', "must be one of token"),
        ('[events]\nthreshold = "high"', r"\[events\]: threshold: Expected `float`.*'high'"),
        ("[links]\nthreshold = 3", "threshold: Expected `float` <= 1"),
        ("[events.classifiers]\ndetect = { c = -1 }", r"detect: c: Expected `float` > 0"),
        ('[events.classifiers]\ndetect = { kind = "forest" }', "must be one of maxent"),
        ('corpora = "letc"', "corpora: Expected `array`"),
        ('[anchors]\nstrategy = "candidates"', "no classifier rank_event"),
        ("[links", "mine.toml"),
    ],
)
def test_a_wrong_recipe_says_what_is_valid(lines, message, tmp_path):
    (tmp_path / "mine.toml").write_text(f'extends = "paper"\n{lines}')
    with pytest.raises(UsageError, match=message):
        Pipeline(read_recipe(tmp_path / "mine.toml"))


def test_training_never_replaces_other_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert train.main(["--corpus", "sample", "-o", str(tmp_path)]) == 2
    assert contents(tmp_path) == {"notes.txt": b"mine"}


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("events.detect.npz", "cut short", "events.detect.npz: the model is damaged"),
        ("manifest.json", "{", "damaged"),
        ("manifest.json", '{"format": 1}', "damaged"),
        ("manifest.json", '{"format": 99}', "newer"),
    ],
)
def test_a_damaged_or_newer_model(file, content, message, tmp_path):
    folder = shutil.copytree(shipped("models") / "paper", tmp_path / "model")
    (folder / file).write_text(content)
    with pytest.raises(InputError, match=message):
        navytime.load(folder)
