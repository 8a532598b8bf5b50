import json
import shutil
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import navytime
from navytime import report, train
from navytime.anchors.anchorer import sr_pairs
from navytime.anchors.evidence import induce
from navytime.core.errors import InputError, UsageError
from navytime.pipeline import Pipeline
from navytime.recipe import merge, read_recipe, with_network
from navytime.tables.mentions import Mentions

torch = pytest.importorskip("torch")

ROTE = {"held_out": 0, "min_count": 1, "dropout": 0, "word_dropout": 0, "max_epochs": 25}


def recipe(**settings):
    return with_network(read_recipe("attention-lstm"), **settings)


def fitted(documents, **settings):
    return Pipeline(recipe(**settings)).fit(documents, stages=["anchors"])


def beliefs(model, documents):
    evidence = model.anchors.sr_evidence(Mentions(documents))
    return np.array([item.probabilities for _, item in evidence])


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A model trained on vectors whose file is gone."""
    scratch = tmp_path_factory.mktemp("lstm")
    vectors = scratch / "glove.txt"
    vectors.write_text("the 0.5 0 1\nwill 1 0 -1\nzebra 0.25 2 0\n")
    options = ["--recipe", "attention-lstm", "--corpus", "sample", "--vectors", str(vectors)]
    assert train.main([*options, "-o", str(scratch / "model")]) == 0
    vectors.unlink()
    return scratch / "model"


@pytest.mark.parametrize("attention", [True, False])
def test_both_networks_can_learn_their_training_data(sample, attention):
    model = fitted(sample, attention=attention, **ROTE)
    for name, pairs in sr_pairs(Mentions(sample), 1).items():
        network = model.anchors.classifiers[name]
        assert ("alignment.weight" in network.stored()[1]) == attention
        answers = zip(network.predict(pairs)["srs"].winners(), induce(pairs), strict=True)
        assert np.mean([label == " ".join(gold) for label, gold in answers if gold]) > 0.8


def test_training_stops_early_and_keeps_the_best_epoch(sample):
    endless, bounded = (fitted(sample, max_epochs=epochs) for epochs in (10**6, 30))
    assert np.array_equal(beliefs(endless, sample), beliefs(bounded, sample))


def test_the_seed_alone_decides_and_the_hosts_is_untouched(sample):
    state = torch.get_rng_state()
    first, again, other = (beliefs(fitted(sample, seed=n, max_epochs=2), sample) for n in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.allclose(first, other)
    assert torch.equal(state, torch.get_rng_state())


@pytest.mark.parametrize("attention", [True, False])
def test_padding_does_not_change_an_answer(sample, attention):
    network = fitted(sample, attention=attention, max_epochs=2).anchors.classifiers["event_time"]
    pairs = sr_pairs(Mentions(sample), 1)["event_time"]
    together = network.predict(pairs)["sr1"].probabilities
    for row in range(5):
        alone = network.predict(pairs.select(np.array([row])))["sr1"].probabilities
        assert np.allclose(alone[0], together[row], atol=1e-5)


def test_a_saved_model_gives_the_same_answers(sample, tmp_path):
    model = Pipeline(recipe(max_epochs=2)).fit(sample)
    model.save(tmp_path, {})
    assert np.array_equal(beliefs(Pipeline.load(tmp_path), sample), beliefs(model, sample))


def test_vectors_are_stored_unchanged_and_without_pickle(folder):
    with np.load(folder / "anchors.event_dct.npz", allow_pickle=False) as stored:
        arrays = dict(stored)
    assert arrays["vocabulary"].tobytes() == b"\nthe\nwill\nzebra"
    assert arrays["words.weight"][1:].tolist() == [[0.5, 0, 1], [1, 0, -1], [0.25, 2, 0]]


def test_the_folder_annotates_like_any_other(folder):
    annotator = navytime.load(model=folder)
    document = annotator("The bridge opened on Monday.", dct="2024-05-09", explain=True)
    assert document.events[0].anchor.reasons[0][0].startswith("SRs to t0")
    assert annotator("").events == ()


def test_the_candidate_ranker_can_use_its_evidence(sample):
    network = recipe(max_epochs=1)["anchors"]["network"]
    model = Pipeline(merge(read_recipe("default"), {"anchors": {"network": network}})).fit(sample)
    assert type(model.classifiers["anchors.event_dct"]).__name__ == "AttentionLstm"
    assert all(event.anchor for event in model.predict(sample[:1], given="entities")[0].events)


def test_weights_that_do_not_fit_the_recipe_are_refused(folder, tmp_path):
    path = shutil.copytree(folder, tmp_path / "copy") / "manifest.json"
    manifest = json.loads(path.read_text())
    manifest["recipe"]["anchors"]["network"]["hidden_size"] = 5
    path.write_text(json.dumps(manifest))
    with pytest.raises(InputError, match=r"anchors\.event_dct\.npz: the model is damaged"):
        Pipeline.load(path.parent)


def test_what_cannot_be_trained_gets_one_line(sample, monkeypatch):
    with pytest.raises(InputError, match=r"nothing for anchors\.event_time to learn from"):
        fitted([replace(document, times=()) for document in sample], max_epochs=1)
    with pytest.raises(UsageError, match="batch_size: Expected `int` >= 1; the value is 0"):
        Pipeline(recipe(batch_size=0))
    with pytest.raises(UsageError, match="vectors: the recipe paper has no network"):
        with_network(read_recipe("paper"), vectors="glove.txt")
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "navytime.anchors.neural.lstm")
    with pytest.raises(UsageError, match=r"pip install '\.\[neural\]'"):
        Pipeline(recipe())


def test_the_report(tmp_path):
    assert report.main(["neural", "--corpus", "sample", "--folds", "2", "-o", str(tmp_path)]) == 0
    anchors, srs = (pd.read_csv(tmp_path / f"lstm-table-{n}.csv", index_col="row") for n in (4, 6))
    for system in ("Attention LSTM", "LSTM without attention"):
        row = anchors.loc[f"{system}, E-D + E-T"]
        assert row["worst seed"] <= row["exact"] <= row["best seed"]
        assert row[["training (s)", "annotation (ms)"]].notna().all()
        assert srs.loc[f"{system}, Complete match", "E-T"] <= srs.loc[f"{system}, SR1", "E-T"]
    assert (anchors["worst seed"] < anchors["best seed"]).any()
    assert anchors.loc["Logistic regression, E-D + E-T", "exact"] > 0
