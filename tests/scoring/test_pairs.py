import json
from itertools import product

import pytest

from navytime import evaluate
from navytime.core.document import Document, Link
from navytime.core.relations import POINT_ORDER, canonical
from navytime.scoring.transitivity import _is_possible, transitivity

EVENT_PAIRS = "storm e1 e2 b\nstorm e2 e4 b\n"
DENSE = EVENT_PAIRS + "storm e2 t1 ii\nstorm e1 t0 b\nstorm t1 t0 b\n"


@pytest.fixture
def run(tmp_path, capsys):
    """Scores one table against another."""

    def command(gold, system, *options):
        (tmp_path / "gold.txt").write_text(gold)
        (tmp_path / "system.txt").write_text(system)
        code = evaluate.main([str(tmp_path / "gold.txt"), str(tmp_path / "system.txt"), *options])
        return code, *capsys.readouterr()

    return command


@pytest.mark.parametrize("text", [(), ("--text", "sample")])
def test_a_system_that_answers_one_kind_of_pair(run, text):
    code, out, err = run(DENSE, EVENT_PAIRS, "--format", "json", *text)
    scores = json.loads(out)
    kinds = ("event_event", "event_time", "event_dct", "time_time")
    assert code == 0
    assert [scores[f"pair_{kind}"]["f1"] for kind in kinds] == [100, 0, 0, 0]
    assert (scores["pair"]["r"], scores["answered_pairs"], scores["gold_pairs"]) == (40, 2, 5)
    warning = "answers 2 of the gold's 5 pairs, and none under pair_event_time, pair_event_dct"
    assert warning in err
    assert warning in run(DENSE, EVENT_PAIRS, *text)[1]


def test_gold_with_one_kind_of_pair_needs_no_breakdown_and_a_full_answer_no_warning(run):
    matres = "storm\tsaw\tfall\t6\t7\tEQUAL\nstorm\tsaw\tsaid\t6\t8\tVAGUE\n"
    system = "document,source,target,relation\nSTORM,ei7,ei6,s\nstorm,ei6,ei8,b\nstorm,ei6,ei9,b"
    code, out, err = run(matres, system, "--format", "json")
    scores = json.loads(out)
    assert (code, scores["pair_no_vague"]["p"], scores["pair_no_vague"]["r"]) == (0, 50, 100)
    assert "pair_event_event" not in scores
    assert "Warning" not in err
    assert "left out 1 rows for mentions" in err


def test_anchors_as_the_gold(run):
    anchors = "document,event,anchor\nstorm,e1,2021-01-16\nstorm,e2,{}"
    scores = json.loads(run(anchors.format("2020"), anchors.format("2021"), "--format", "json")[1])
    assert scores["anchor"]["f1"] == 50
    assert "anchor_to_dct" not in scores


def test_a_model_needs_the_text_of_a_gold_table(tmp_path, capsys):
    (tmp_path / "gold.txt").write_text(DENSE)
    command = [str(tmp_path / "gold.txt"), "paper", "--given", "pairs", "--format", "json"]
    assert evaluate.main(command) == 2
    assert "--text" in capsys.readouterr().err
    assert evaluate.main([*command, "--text", "sample"]) == 0
    assert json.loads(capsys.readouterr().out)["answered_pairs"] == 5


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ("a b BEFORE, b c BEFORE, c a AFTER", (0, 1, 0)),
        ("a b BEFORE, b c BEFORE, c a BEFORE", (1, 1, 1)),
        ("a b BEFORE, b c INCLUDES, a c SIMULTANEOUS", (1, 1, 1)),
        ("a b BEFORE, b c BEFORE, c a VAGUE", (0, 0, 0)),
        ("a b BEFORE, b c BEFORE, c d BEFORE, d a BEFORE", (0, 0, 1)),
        ("a b BEFORE, b a BEFORE", (0, 0, 1)),
    ],
)
def test_transitivity(links, expected):
    document = Document("", links=tuple(Link(*link.split()) for link in links.split(", ")))
    assert transitivity([document]) == expected


def test_a_triple_is_possible_exactly_when_some_intervals_show_it():
    relations = {order: canonical(name) for name, order in POINT_ORDER.items()}

    def relation(one, other):
        return relations.get(tuple((x > y) - (x < y) for x, y in product(one, other)))

    intervals = [(start, end) for end in range(6) for start in range(end)]
    shown = {
        (relation(a, b), relation(b, c), relation(a, c)) for a, b, c in product(intervals, repeat=3)
    }
    for triple in product(relations.values(), repeat=3):
        assert _is_possible(*triple) == (triple in shown), triple
