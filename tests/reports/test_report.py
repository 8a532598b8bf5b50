"""Each report, from the command line to its files."""

import re
import subprocess
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import pandas as pd
import pytest

from navytime import report
from navytime.core.document import Document, Event, Link, Time
from navytime.core.periods import period_of
from navytime.core.tanchor import write_tanchor
from navytime.pipeline import Pipeline
from navytime.recipe import read_recipe
from navytime.reports.baselines import literal_inference
from navytime.reports.bench import Bench
from navytime.reports.chambers import with_labelers
from navytime.reports.cheng_miyao import oracle_table
from navytime.reports.papers import Study
from navytime.reports.published import beside, published
from navytime.scoring.tasks import TASKS

SAMPLE = ("--corpus", "sample", "--folds", "2")
PAPER = ("--recipe", "paper")


@pytest.fixture
def run(tmp_path):
    """Runs a report, and returns its frames by name."""

    def command(*arguments):
        assert report.main([*arguments, "-o", str(tmp_path / "out")]) == 0
        return {path.stem: pd.read_csv(path) for path in (tmp_path / "out").glob("*.csv")}

    return command


def test_cv(run, tmp_path, compile_latex):
    frames = run("cv", *PAPER, *SAMPLE)
    scores = frames["scores"].set_index(["given", "measure"])
    assert 70 < scores.loc[("raw text", "event"), "F1"] < 100
    assert scores.loc[("gold pairs", "awareness"), "SD"] > 0
    assert re.search(
        "recipe paper@.*train sample@.*parser.*2 by document", scores.signature.iloc[0]
    )
    matrix = frames["confusion-pair"].select_dtypes("number").to_numpy()
    accuracy = 100 * matrix.trace() / matrix.sum()
    assert accuracy == pytest.approx(scores.loc[("gold pairs", "pair"), "F1"], abs=0.01)
    assert set(frames["calibration"]["layer"]) == {"anchors", "links"}
    assert (tmp_path / "out/thresholds.png").is_file()
    compile_latex(tmp_path / "out")


def test_cv_of_the_benchmark_recipe(run):
    scores = run("cv", *SAMPLE)["scores"].set_index(["given", "measure"])
    assert 0 < scores.loc[("gold entities", "anchor"), "F1"] < 100


def test_workers_give_the_same_figures(run, tmp_path, monkeypatch):
    scores = []
    for jobs in "12":
        monkeypatch.setenv("NAVYTIME_CACHE", str(tmp_path / jobs))
        scores.append(run("cv", *PAPER, *SAMPLE, "--stage", "events", "--jobs", jobs)["scores"])
    assert scores[0].equals(scores[1])


def test_own_labels_own_split_and_what_was_inherited(run, gold, folder_of, capsys):
    def relabelled(document):
        links = tuple(replace(link, relation="SOON") for link in document.links)
        events = tuple(replace(event, anchor=None) for event in document.events)
        return replace(document, links=links, events=events)

    documents = list(map(relabelled, gold.values()))
    split = ("--corpus", folder_of("a", documents[:7]), "--test", folder_of("b", documents[7:]))
    frames = run("cv", *PAPER, *split)
    assert frames["labels-pair"]["label"][0] == "SOON"
    assert not {"anchor", "awareness"} & set(frames["scores"]["measure"])
    assert "SD" not in frames["scores"]
    assert "Inherited for lack of annotation: anchors.event_dct" in capsys.readouterr().out


def test_papers(run, tmp_path, compile_latex):
    frames = run("papers", *SAMPLE)
    expected = {*published("papers"), "navytime-labelers", "navytime-identification"}
    expected |= {"cheng-miyao-inference"}
    assert set(frames) == expected - {"cheng-miyao-table-7"} | {"cheng-miyao-figure-4"}
    assert not any("published" in column for frame in frames.values() for column in frame)
    srs = frames["cheng-miyao-table-6"].set_index("row")[["E-D", "E-T"]]
    assert srs.loc["SR1", "E-D"] == srs.loc["SR2", "E-D"]
    assert srs.loc["Complete match"].equals(srs.min().rename("Complete match"))
    anchors = frames["cheng-miyao-table-4"].set_index("row")["exact"]
    assert anchors["SRs, E-D"] != anchors["SRs, E-D + E-T"] > anchors["Always the creation day"]
    assert frames["navytime-identification"]["F1"].nunique() == 3
    compile_latex(tmp_path / "out")


def test_the_oracle_is_near_the_published_one(data, parser):
    bench = Bench(parser=parser)
    study = Study(bench, read_recipe("paper"), None, {}, [], {}, published("papers"))
    frame = oracle_table(study, [bench.corpus("te3-test"), bench.corpus("tbet-test")]).frame
    gaps = (frame["exact"] - frame["exact (published)"]).abs()
    assert gaps[frame["row"].str.endswith("E-D")].max() < 0.5
    assert gaps.count() == 8
    assert gaps.max() < 6


def test_one_labeler_has_the_features_of_all():
    classifiers = with_labelers(read_recipe("paper"), ["event"])["links"]["classifiers"]
    assert list(classifiers) == ["label_event"]
    assert {"event_event", "event_time", "event_dct"} <= {*classifiers["label_event"]["features"]}


def test_published_figures_stand_beside_ours():
    frame = beside({"us": {"a": 1, "b": 2}}, {"us": {"a": 3}, "them": {"a": 4}})
    assert list(frame) == ["row", "a", "a (published)", "b"]
    assert frame.fillna(0).to_numpy().tolist() == [["us", 1, 3, 2], ["them", 0, 4, 0]]


def test_every_benchmark_asks_for_what_its_task_measures():
    rows = [row for benchmark in published("benchmarks").values() for row in benchmark["rows"]]
    assert all(row["measure"] in TASKS[row["task"]].measures for row in rows)
    assert all(("record" in row) == ("source" in row) for row in rows)


def test_records_stand_beside_runs_that_never_see_gold_attributes(sample):
    model = Pipeline(read_recipe("paper")).fit(sample[2:])

    def misleading(document):
        wrong = {"tense": "FUTURE", "aspect": "PROGRESSIVE", "event_class": "STATE"}
        return replace(document, events=tuple(replace(e, **wrong) for e in document.events))

    def ignores_attributes(task):
        run = TASKS[task].run
        return run(model, sample[:2]) == run(model, [misleading(each) for each in sample[:2]])

    benchmarks = published("benchmarks")
    names = ("te3-anchors", "tbet", "eventtime", "matres")
    tasks = {row["task"] for name in names for row in benchmarks[name]["rows"] if "record" in row}
    assert all(map(ignores_attributes, tasks))
    assert not ignores_attributes("entities")


def test_read_to_the_letter_a_far_time_undoes_a_near_one(parser):
    text = "The mill closed in 2021. A review is due in 2030."
    times = tuple(
        Time(year, text.index(year), text.index(year) + 4, year, "DATE", year, *period_of(year))
        for year in ("2021", "2030")
    )
    [document] = parser.predict(
        [Document(text, dct=date(2024, 5, 9), events=(Event("e1", 9, 15, "closed"),), times=times)]
    )

    def anchor(to_creation):
        srs = {"2030": "before " * 4, "2021": "after before " * 2, "t0": f"{to_creation} " * 4}
        links = tuple(Link("e1", time, relations) for time, relations in srs.items())
        answer = literal_inference(replace(document, links=links))
        return write_tanchor(answer.events[0].anchor.quadruple)

    assert anchor("before") == "(after 2021-01-01, before 2030-12-31)"
    assert anchor("equal") == "2024-05-09"


def test_a_pair_benchmark_is_one_command(run, data, capsys):
    row = run("records", "timebank-dense", "--model", "paper")["timebank-dense"].iloc[0]
    assert 0 < row["paper, low"] < row["paper"] < row["paper, high"] < 100
    assert "train timebank-dense-train@" in row.signature
    assert "Warning" not in capsys.readouterr().out


def test_records_on_own_data_warn_of_training_documents(run, capsys):
    scores = run("records", "--model", "paper", *SAMPLE, "--test", "sample", "--with-cv")["scores"]
    event = scores.set_index("measure").loc["event, raw text"]
    assert event["paper"] > event["paper, CV"]
    assert "Warning: 10 of the scored documents" in capsys.readouterr().out


def test_ablation_drops_the_named_group(run):
    frames = run("ablation", *PAPER, *SAMPLE, "--group", "token.tag_ngrams")
    assert list(frames) == ["ablation-events"]
    tense = frames["ablation-events"].query("measure == 'tense'")
    assert tense["without"].tolist() == ["nothing", "token.tag_ngrams"]
    assert tense["change"].iloc[1] == pytest.approx(tense["F1"].diff().iloc[1], abs=0.001)
    assert tense["change"].iloc[1] < 0


@pytest.mark.parametrize("model", ["paper", "default"])
def test_weights_name_the_telling_features(run, model):
    weights = run("weights", "--model", model, "--top", "10")["weights-events-attributes"]
    assert weights.query("label == 'FUTURE'")["feature"].str.contains("will").any()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("cv", *PAPER, "--corpus", "sample", "--folds", "11"), "which is 10; got 11"),
        (("cv", "--corpus", "nowhere"), "got 'nowhere'"),
        (("ablation", *PAPER, *SAMPLE, "--group", "lemma"), "token.lemma"),
        (("records", "mattress"), "matres"),
        (("records", "--corpus", "sample"), "--test"),
    ],
)
def test_wrong_calls_write_nothing(arguments, cause, tmp_path, capsys):
    assert report.main([*arguments, "-o", str(tmp_path / "out")]) == 2
    assert cause in capsys.readouterr().err.splitlines()[-1]
    assert not (tmp_path / "out").exists()


def test_a_stage_without_annotation_is_refused(gold, folder_of, tmp_path, capsys):
    unlinked = folder_of("unlinked", [replace(document, links=()) for document in gold.values()])
    assert report.main(["cv", "--corpus", unlinked, "--stage", "links", "-o", str(tmp_path)]) == 1
    assert "no annotation to score --stage links" in capsys.readouterr().err


def test_the_output_is_checked_before_the_work(capsys):
    assert report.main(["cv", "-o", __file__]) == 2
    assert capsys.readouterr().err.count("\n") == 1


@pytest.mark.parametrize("command", ["evaluate", "report"])
def test_commands_start_without_heavy_imports(command):
    code = f"import sys, navytime.{command} as c; c.arguments(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_guides_recipe_runs(run, tmp_path):
    guide = (Path(__file__).parents[2] / "docs/research.md").read_text(encoding="utf-8")
    (tmp_path / "mine.toml").write_text(re.search(r"```toml\n(.*?)```", guide, re.DOTALL)[1])
    group = re.search(r"--group (\S+)", guide)[1]
    frames = run("ablation", "--recipe", str(tmp_path / "mine.toml"), *SAMPLE, "--group", group)
    assert group in set(frames["ablation-links"]["without"])
