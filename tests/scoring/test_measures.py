from dataclasses import replace
from datetime import date

import pytest

from navytime.core.document import Anchor, Document, Event, Link
from navytime.core.tanchor import read_tanchor
from navytime.reports import baselines, calibration
from navytime.reports.bench import Result
from navytime.reports.trials import Corpus, Prediction
from navytime.scoring.measures import annotated, tally
from navytime.scoring.outcomes import confusion, decisions, label_scores
from navytime.scoring.scores import Counts
from navytime.scoring.significance import interval, p_value


def story(*links, anchors=(None,) * 4, confidence=1.0, tense=None):
    """Four events a to d, written on 9 May 2024. A link is as "a BEFORE b"."""

    def event(index, written):
        anchor = written and Anchor(*read_tanchor(written), confidence=confidence)
        name = "abcd"[index]
        return Event(name, 2 * index, 2 * index + 1, name, tense=tense, anchor=anchor)

    return Document(
        "a b c d",
        dct=date(2024, 5, 9),
        events=tuple(event(*each) for each in enumerate(anchors)),
        links=tuple(Link(x, y, relation, confidence) for x, relation, y in map(str.split, links)),
    )


def count(gold, system, measure):
    return tally([gold], [system])[measure][0]


def result_of(gold, system):
    return Result([Corpus("gold", gold)], [Prediction(system, (), [], 0)])


def test_pairs_are_read_in_either_direction_and_vague_is_a_label_or_not():
    gold = story("a BEFORE b", "b VAGUE c", "c INCLUDES d", "a VAGUE d", "a BEFORE c")
    system = story("b AFTER a", "b VAGUE c", "c VAGUE d", "a AFTER d", "b BEFORE d")
    assert count(gold, system, "pair") == Counts(2, 4, 2, 5)
    assert count(gold, system, "pair_no_vague") == Counts(1, 2, 1, 3)


def test_vague_is_no_part_of_awareness():
    gold, system = story("a BEFORE b", "b VAGUE c"), story("a BEFORE b", "c VAGUE d")
    assert count(gold, system, "awareness") == Counts(1, 1, 1, 1)


def test_anchors_split_by_the_golds_length():
    week = "begin:2024-05-01, end:2024-05-07"
    gold = story(anchors=("2024-05-09", "2024-05-01", week, None))
    system = story(anchors=("2024-05-09", "after 2024-05-02", "before 2024-05-09", "2024-05-09"))
    right = {name: each[0].right for name, each in tally([gold], [system]).items() if "anc" in name}
    assert right == {
        "anchor": 1,
        "anchor_single": 1,
        "anchor_multi": 0,
        "anchor_relaxed": 2,
        "anchor_relaxed_single": 1,
        "anchor_relaxed_multi": 1,
        "anchor_to_dct": 2,
    }
    assert count(gold, system, "anchor") == Counts(1, 3, 1, 3)
    assert count(gold, system, "anchor_single") == Counts(1, 2, 1, 2)


def test_only_annotated_measures_are_offered():
    assert annotated([story("a SOON b")]) == ["event", "pair"]


def test_label_scores_and_confusions():
    gold = story("a BEFORE b", "b BEFORE c", "c SOON d")
    decided = decisions([gold], [story("a BEFORE b", "b SOON c")])
    assert label_scores(decided).round().to_numpy().tolist() == [
        ["BEFORE", 100, 50, 67, 2],
        ["SOON", 0, 0, 0, 1],
    ]
    assert confusion(decided).to_numpy().tolist() == [
        ["BEFORE", 1, 1, 0],
        ["SOON", 0, 0, 1],
        ["(none)", 0, 0, 0],
    ]


def test_the_paired_test_matches_exact_enumeration():
    better, worse = [Counts(3, 4, 3, 4)] * 5, [Counts(2, 4, 2, 4)] * 5
    # Of the 32 ways to swap, only none and all keep the whole difference.
    assert p_value(better, worse, seed=1) == pytest.approx(2 / 32, abs=0.01)
    assert p_value(better, better, seed=1) == 1


def test_the_interval_is_the_binomial_one_for_documents_of_one_item():
    counts = [Counts(right, 1, right, 1) for right in (0, 1) * 50]
    assert interval(counts, seed=1) == pytest.approx((40, 60), abs=1)
    assert interval([Counts()], seed=1) == (0, 0)


def test_calibration_and_thresholds():
    day, other = "2024-05-09", "2024-05-01"
    gold = story("a BEFORE b", "b BEFORE c", anchors=(day, day, day, None))
    sure = story("a BEFORE c", "c BEFORE d", anchors=(day,) * 4, confidence=0.9)
    unsure = story("a AFTER b", anchors=(other, other, other, day), confidence=0.2)
    result = result_of([gold, gold], [sure, unsure])

    errors = calibration.calibration_error(calibration.reliability(result)).set_index("layer")
    assert errors["count"].to_dict() == {"anchors": 6, "links": 3}
    expected = {"anchors": (0.1 + 0.2) / 2, "links": (2 * 0.4 + 0.2) / 3}
    assert errors["ECE"].to_dict() == pytest.approx(expected)

    curve = calibration.threshold_curve(result).set_index(["layer", "threshold"])
    assert curve.loc[("anchors", 0.0), ["P", "R"]].tolist() == [50, 50]
    assert curve.loc[("anchors", 0.3), ["P", "R"]].tolist() == [100, 50]


def test_the_anchor_of_a_spurious_event_is_wrong():
    system = story(anchors=("2024-05-09",) * 2)
    gold = replace(system, events=system.events[:1])
    assert [right for *_, right in calibration.verdicts(gold, system)] == [True, False]


def test_baselines():
    past = story(anchors=("before 2024-05-09",) + ("2024-05-01",) * 3, tense="PAST")
    test = [replace(story(tense=tense), dct=date(2020, 1, 2)) for tense in ("PAST", "FUTURE")]

    def answers(documents):
        return [document.events[0].anchor.quadruple for document in documents]

    on, before = read_tanchor("2020-01-02"), read_tanchor("before 2020-01-02")
    assert answers(baselines.creation_day(test)) == [on, on]
    assert answers(baselines.tense_alone([past], test)) == [before, on]
