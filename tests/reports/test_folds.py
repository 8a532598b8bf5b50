"""Folds, what a model may see of them, and when their predictions are reused."""

from dataclasses import replace

import pytest

from navytime.core.document import Document
from navytime.core.errors import UsageError
from navytime.corpora import load_corpus
from navytime.pipeline import Pipeline
from navytime.recipe import merge, read_recipe
from navytime.reports import trials
from navytime.reports.bench import Bench, Data
from navytime.reports.folds import assign_folds
from navytime.scoring.tasks import TASKS

STORIES = [
    "The volcano erupted, and lava reached the village.",
    "The bank raised interest rates against inflation.",
    "Lava from the volcano cooled near the village.",
    "Inflation slowed, so the bank held interest rates.",
]


def test_folds_share_out_the_documents_by_seed(gold):
    documents = list(gold.values())
    folds = assign_folds(documents, 3, "document", seed=1)
    assert sorted(index for fold in folds for index in fold) == list(range(10))
    assert sorted(map(len, folds)) == [3, 3, 4]
    assert assign_folds(documents, 3, "document", 1) == folds
    assert assign_folds(documents, 3, "document", 2) != folds


@pytest.mark.parametrize("seed", range(4))
def test_stories_and_versions_of_one_article_stay_together(seed):
    stories = [Document(text) for text in STORIES]
    assert sorted(assign_folds(stories, 2, "story", seed)) == [[0, 2], [1, 3]]
    versions = [Document(STORIES[0] * 2 + ending) for ending in ("One died.", "Two died.")]
    assert [4, 5] in assign_folds(stories + versions, 5, "document", seed)


def test_too_many_folds():
    with pytest.raises(UsageError, match="by story, which is 2; got 3"):
        assign_folds([Document(text) for text in STORIES], 3, "story", 1)


def test_aquaint_has_four_stories(data):
    folds = assign_folds(load_corpus("aquaint"), 4, "story", 1)
    assert sorted(map(len, folds)) == [10, 15, 23, 25]


@pytest.fixture(scope="module")
def paper():
    return read_recipe("paper")


@pytest.fixture(scope="module")
def model(paper, sample):
    return Pipeline(paper).fit(sample)


@pytest.mark.parametrize("task", TASKS)
def test_no_task_passes_on_the_answers(task, model, sample):
    def falsified(document):
        events = tuple(replace(event, anchor=None) for event in document.events)
        links = tuple(replace(link, relation="ENDS") for link in document.links)
        return replace(document, events=events, links=links)

    run = TASKS[task].run
    assert run(model, [falsified(document) for document in sample[:2]]) == run(model, sample[:2])


def test_without_the_date_no_gold_value_gives_it_away(model, sample):
    [storm] = TASKS["undated"].run(model, [doc for doc in sample if doc.id == "storm"])
    assert len(storm.times) == 3
    assert {day for e in storm.events for day in (*e.anchor.begin, *e.anchor.end)} == {None}


@pytest.fixture
def fits(monkeypatch, tmp_path):
    """The ids that each model was trained on, with an empty cache."""
    monkeypatch.setenv("NAVYTIME_CACHE", str(tmp_path / "cache"))
    calls, fit = [], Pipeline.fit

    def recorded(self, documents, silver=(), **options):
        calls.append({document.id for document in (*documents, *silver)})
        return fit(self, documents, silver, **options)

    monkeypatch.setattr(Pipeline, "fit", recorded)
    return calls


@pytest.fixture
def bench(parser):
    return Bench(folds=2, parser=parser)


def test_no_fold_trains_on_what_it_scores(fits, bench, paper, gold, folder_of):
    names = list(gold)
    recipe = paper | {
        "corpora": [folder_of("gold", [gold[name] for name in names[:8]])],
        "silver": [folder_of("silver", [gold[name] for name in names[8:]])],
    }
    result = bench.run(recipe, bench.data(recipe), ["events"])["events"]
    assert sorted(document.id for document in result.gold) == names[:8]
    assert fits == [set(names) - {doc.id for doc in test.documents} for test in result.tests]
    assert not bench.data(recipe, ["sample"]).silver.documents


def test_an_interrupted_run_resumes(fits, bench, paper):
    def interrupt(message):
        raise KeyboardInterrupt

    data = Data(bench.corpus("sample"))
    with pytest.raises(KeyboardInterrupt):
        replace(bench, say=interrupt).run(paper, data, ["events"])
    assert len(fits) == 1
    resumed = bench.run(paper, data, ["events"])
    assert len(fits) == 2
    assert bench.run(paper, data, ["events"]) == resumed
    assert len(fits) == 2


def test_stale_folds_are_not_reused(fits, bench, paper, gold, folder_of):
    data = Data(bench.corpus("sample"))
    corrected = folder_of("corrected", {**gold, "storm": replace(gold["storm"], links=())}.values())
    runs = [
        (bench, paper, data),
        (bench, merge(paper, {"features": {"token": {"lemma": []}}}), data),
        (bench, paper, Data(bench.corpus(corrected))),
        (replace(bench, code="newer"), paper, data),
    ]
    for runner, recipe, corpus in runs:
        runner.run(recipe, corpus, ["events"])
    assert len(fits) == 2 * len(runs)


def test_a_new_base_model_is_noticed_only_if_something_was_inherited(
    fits, bench, paper, gold, folder_of, monkeypatch
):
    unlinked = folder_of("unlinked", [replace(document, links=()) for document in gold.values()])
    data = Data(bench.corpus(unlinked), test=bench.corpus("sample"))
    for base in ("old", "new"):
        monkeypatch.setattr(trials, "weights_digest", lambda model, base=base: base)
        bench.run(paper, data, ["events"])
        bench.run(paper, data, ["links"])
    assert len(fits) == 3


def test_an_inherited_classifier_leaks_only_where_it_is_used(
    bench, paper, model, gold, folder_of, tmp_path
):
    model.save(tmp_path / "base", {})
    recipe = paper | {"base": str(tmp_path / "base")}

    def between_events(document):
        links = (link for link in document.links if link.source[0] == link.target[0] == "e")
        return replace(document, links=tuple(links))

    documents = list(gold.values())
    train = bench.corpus(folder_of("train", map(between_events, documents[:7])))
    for name, test, seen in (("a", map(between_events, documents[7:]), 0), ("b", documents[7:], 3)):
        data = Data(train, test=bench.corpus(folder_of(name, test)))
        [prediction] = bench.run(recipe, data, ["labels"])["labels"].predictions
        assert "links.label_event_dct" in prediction.inherited
        assert prediction.seen == seen


def test_the_code_digest_follows_the_code_and_the_parser(monkeypatch, tmp_path):
    monkeypatch.setattr(trials, "_PACKAGE", tmp_path / "code")
    monkeypatch.setattr(trials, "shipped", lambda folder: tmp_path / folder)
    for name, matters in {
        "code/links/linker.py": True,
        "models/parser/tagger/model": True,
        "code/reports/plots.py": False,
        "models/default/manifest.json": False,
    }.items():
        before = trials.code_digest()
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(name)
        assert (trials.code_digest() != before) == matters, name
