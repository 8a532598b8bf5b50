"""Agreement with TempEval-3's scorer, on outputs that it has scored."""

import json

import pytest

from navytime import evaluate

VECTORS = ("gold", "a", "b", "c", "d", "e", "ning_sp_ilp", "ning_codl", "heideltime", "ttk")


def test_every_vector_is_checked(checks):
    assert set(json.loads((checks / "scorer/expected.json").read_text())) == set(VECTORS)


@pytest.mark.parametrize("vector", VECTORS)
def test_scores_are_the_official_ones(vector, checks, capsys):
    official = json.loads((checks / "scorer/expected.json").read_text())[vector]
    system = "platinum" if vector == "gold" else str(checks / "scorer" / vector)
    assert evaluate.main(["platinum", system, "--format", "json"]) == 0
    ours = json.loads(capsys.readouterr().out)

    events, times = official["event"], official["timex"]
    expected = {
        "event": events["relaxed"],
        "time_strict": times["strict"],
        "time_relaxed": times["relaxed"],
        **{name: {"f1": f1} for name, f1 in events["attribute_f1"].items()},
        **{f"time_{name}": {"f1": f1} for name, f1 in times["attribute_f1"].items()},
    }
    assert len(expected) == 8
    for measure, scores in expected.items():
        assert {key: round(ours[measure][key], 2) for key in scores} == scores, measure
    awareness = official["temporal_awareness"]["f1"]
    assert ours["awareness"]["f1"] == pytest.approx(awareness, abs=0.45)
