import json
from dataclasses import replace

import pytest

from navytime import annotate, evaluate, report
from navytime.core.document import Anchor, Document, Event
from navytime.core.tanchor import read_tanchor
from navytime.scoring.reader import calibration_error, reader_counts, reliability, verdicts
from navytime.scoring.tasks import entities_only


def story(*events):
    """Each event is a date and its changes, or None for a word that is not marked."""
    marked = [
        Event(f"e{n}", n, n + 1, "x", status="asserted", anchor=Anchor(*read_tanchor(event[0])))
        for n, event in enumerate(events)
        if event
    ]
    changes = [event[1] for event in events if event]
    changed = (replace(event, **change) for event, change in zip(marked, changes, strict=True))
    return Document("x" * len(events), events=tuple(changed))


@pytest.mark.parametrize(
    ("label", "answer", "wrong", "sound", "right"),
    [
        ("2020-05-06", "2020-05-06", False, True, True),
        ("2020-05-06", "2020-05-07", True, False, False),
        ("2020-05-06", "after 2020-05-04 before 2020-05-08", False, True, True),
        ("2020-05-06", "after 2020-05-04 before 2020-05-09", False, True, False),
        ("2020-05-06", "unknown", False, True, False),
        ("2020-06", "after 2020-06-01 before 2020-06-10", False, True, True),
        ("2020-06", "after 2020-06-01 before 2020-06-09", False, False, False),
        ("begin:1998, end:2004", "1998", True, False, False),
        ("before 2020-05-06", "before 2020-05-01", False, True, True),
        ("unknown", "2020", False, False, False),
    ],
)
def test_a_date_is_judged(label, answer, wrong, sound, right):
    (verdict,) = verdicts(story((label, {})), story((answer, {})))
    assert (verdict.wrong, verdict.sound, verdict.right) == (wrong, sound, right)


def test_what_each_measure_counts():
    minor = {"key": False}
    gold = story(
        ("2020", {}), ("2020", {}), ("2020", {}), ("before 2020", {}), ("2020", minor), None
    )
    system = story(
        ("2020", {}),
        ("2021", minor),
        None,
        ("before 2020", {"status": "planned"}),
        ("2020", {"anchor": None}),
        ("2020", {}),
    )
    assert {name: (c.right, c.gold) for name, c in reader_counts(gold, system).items()} == {
        "sound": (3, 4),
        "wrong": (1, 4),
        "right": (2, 4),
        "found": (1, 3),
        "worthy": (2, 4),
        "kept": (1, 3),
        "status": (3, 4),
        "stated_wrong": (1, 3),
    }


def test_calibration_errors_of_different_bins_do_not_cancel():
    def answer(year, confidence):
        return year, {"anchor": Anchor(*read_tanchor(year), confidence=confidence)}

    system = story(
        answer("2020", 1.0), answer("1990", 0.9), answer("2020", 0.2), answer("2020", 0.2)
    )
    error = calibration_error([story(*[("2020", {})] * 4)], [system])
    assert error == pytest.approx(100 * (0.9 + 1.6) / 4)
    assert reliability([story(*[("2020", {})] * 4)], [system]) == [(20, 100, 2), (95, 50, 2)]


def test_given_events_give_away_no_judgment():
    (bare,) = entities_only([story(("2020", {"key": False, "status": "negated"}))])
    assert (bare.events[0].key, bare.events[0].status, bare.events[0].anchor) == (True, None, None)


@pytest.fixture
def labels(tmp_path):
    """The text dates both closings to 2019, and the second label disagrees."""
    records = [
        {
            "id": genre,
            "genre": genre,
            "dct": "2024-06-03",
            "text": f"The {place} closed on 4 March 2019.",
            "events": [{"start": 9, "end": 15, "anchor": {"begin": [day] * 2, "end": [day] * 2}}],
        }
        for genre, place, day in (("news", "pier", "2019-03-04"), ("legal", "bank", "1950-01-01"))
    ]
    (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, records)))
    return str(tmp_path / "labels.jsonl")


def test_a_model_and_its_saved_output_score_alike(labels, tmp_path, capsys):
    # The output carries the labels along among the input's fields. They are not its answers.
    output = str(tmp_path / "out.json")
    assert annotate.main([labels, "-o", output]) == 0
    assert evaluate.main([labels, "default", output, "--format", "json"]) == 0
    model, saved = map(json.loads, capsys.readouterr().out.splitlines()[-2:])
    assert model["wrong"]["genres"] == saved["wrong"]["genres"] == {"legal": 100, "news": 0}
    assert (saved["found"]["share"], saved["found"]["of"]) == (50, 2)
    assert model["calibration_error"] == saved["calibration_error"]

    evaluate.main([labels, output, "--errors", "--format", "json"])
    misses = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert {miss["document"] for miss in misses} == {"legal"}
    assert "wrong" in {miss["measure"] for miss in misses}


def test_the_report_on_a_test_set(labels, tmp_path):
    assert report.main(["reader", "--model", "default", "--test", labels, "-o", str(tmp_path)]) == 0
    rows = [line.split(",")[:3] for line in (tmp_path / "test.csv").read_text().splitlines()]
    assert rows == [
        ["genre", "sound", "wrong"],
        ["legal", "0.0", "100.0"],
        ["news", "100.0", "0.0"],
        ["all", "50.0", "50.0"],
    ]


def test_the_report_scores_only_a_readers_documents_and_never_trains_on_them(labels, tmp_path):
    options = ["--recipe", "paper", "--corpus", "sample", "--corpus", labels, "--folds", "2"]
    options += ["--corpus", "constructions"]
    assert report.main(["reader", *options, "-o", str(tmp_path)]) == 0
    for name, folds in (("folds", "2 by document"), ("genres", "2 by genre")):
        table = (tmp_path / f"{name}.md").read_text()
        assert "over all 2 documents" in table
        assert folds in table
        assert "Warning" not in table
