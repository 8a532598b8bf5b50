import json
from datetime import date, timedelta
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import navytime
from navytime.anchors.anchorer import SOURCES, oracle
from navytime.anchors.engine import Clue, apply_clues
from navytime.core.periods import Period, period_of
from navytime.core.quadruple import SR_LABELS
from navytime.core.tanchor import write_tanchor
from navytime.corpora import load_corpus
from navytime.recipe import SHIPPED
from navytime.scoring.scores import score

# Model-labelled sentences in which the event's whole quadruple must lie within two days.
PLAINLY_DATED = list(
    map(json.loads, Path(__file__).with_name("anchors.jsonl").read_text().splitlines())
)


def inferred(*clues):
    clues = [Clue("t", period_of(value), srs.split(), [1] * 4) for value, srs in clues]
    return write_tanchor(apply_clues(clues)[0])


def test_a_time_tightens_what_the_creation_day_left_open():
    past = ("2024-05-09", "before before before before")
    assert inferred(past) == "before 2024-05-09"
    assert (
        inferred(past, ("2021", "after before after before"))
        == "(after 2021-01-01, before 2021-12-31)"
    )
    assert inferred(past, ("2030", "before before before before")) == "before 2024-05-09"
    assert inferred(past, ("2030", "after after after after")) == "before 2024-05-09"


def test_equal_settles_a_point():
    same = "equal equal equal equal"
    assert inferred(("2024-05-09", same), ("2024-05-06", same)) == "2024-05-09"


days = st.integers(0, 8).map(lambda number: date(2024, 2, 25) + timedelta(number))
periods = st.lists(days, min_size=2, max_size=2).map(lambda ends: Period(*sorted(ends)))
srs = st.lists(st.sampled_from(SR_LABELS), min_size=4, max_size=4)


@given(st.lists(st.builds(Clue, st.just("t"), periods, srs, st.just([1] * 4))))
def test_no_evidence_makes_an_impossible_quadruple(clues):
    assert apply_clues(clues)[0].is_possible


def oracle_score(parser, window, *corpora):
    documents = parser.predict(document for name in corpora for document in load_corpus(name))
    return score(documents, oracle(documents, window))["anchor"].f1


def test_the_oracle_reproduces_table_5(parser, data):
    assert oracle_score(parser, None, "te3-test") == pytest.approx(48.3, abs=0.3)
    assert oracle_score(parser, None, "tbet-test") == pytest.approx(64.6, abs=0.3)
    assert oracle_score(parser, 1, "letc-tb", "letc-aq") >= 67


def test_plainly_dated_events_lie_inside_their_dates(annotator):
    inside = []
    for case, document in zip(PLAINLY_DATED, annotator.pipe(PLAINLY_DATED), strict=True):
        anchors = {event.text: event.anchor for event in document.events}
        for expected in case["expect"]:
            anchor, (first, last) = anchors.get(expected["event"]), expected["within"]
            bounds = (*anchor.begin, *anchor.end) if anchor else [None]
            inside.append(all(day and first <= str(day) <= last for day in bounds))
    assert all(inside[:14])
    assert sum(inside) >= 0.97 * len(inside)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("model", SHIPPED)
def test_each_source_dates_a_plain_event(model, source, sample):
    annotator = navytime.load(model)
    document = annotator(
        "The council approved the budget on Monday.", "2024-05-09", anchors_from=source
    )
    anchor = document.events[0].anchor
    assert write_tanchor(anchor.quadruple) == "2024-05-06"
    assert (anchor.to_dct, anchor.basis, anchor.evidence) == ("before", "stated", ("t1",))
    documents = annotator.pipe(sample, anchors_from=source)
    assert all(event.anchor.quadruple.is_possible for doc in documents for event in doc.events)


@pytest.mark.parametrize("model", SHIPPED)
def test_masking_a_source_changes_the_evidence(model, sample):
    annotator = navytime.load(model)
    results = {tuple(annotator(sample[0], anchors_from=source).events) for source in SOURCES}
    assert len(results) == len(SOURCES)


@pytest.mark.parametrize("model", SHIPPED)
def test_without_a_creation_date_only_the_texts_dates_are_used(model):
    text = "The mill opened in 1931.\n\nRain came.\n\nWinds rose.\n\nIt will close on Friday."
    document = navytime.load(model)(text)
    anchors = {event.text: event.anchor for event in document.events}
    assert (document.dct, document.times[1].value) == (None, "XXXX-WXX-5")
    assert {day.year for each in anchors.values() for day in (*each.begin, *each.end) if day} == {
        1931
    }
    assert (anchors["opened"].to_dct, anchors["close"].to_dct) == ("before", "after")


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        (
            "It said on Tuesday it would cut jobs by the end of the year.",
            "said",
            ["2024-10-15"] * 4,
        ),
        (
            "It said on Tuesday it would cut jobs by the end of the year.",
            "cut",
            [..., ..., ..., "2024-12-31"],
        ),
        ("She lived by the sea until 1922.", "lived", [None, ..., "1922-01-01", "1922-12-31"]),
        (
            "The factory will stay closed until March.",
            "closed",
            [..., ..., "2025-03-01", "2025-03-31"],
        ),
        ("The firm has struggled since 2022.", "struggled", ["2022-01-01", ..., ..., ...]),
        (
            "The ban lasted from March 4 through March 8.",
            "lasted",
            ["2024-03-04", ..., ..., "2024-03-08"],
        ),
        ("A hearing is scheduled for November 12.", "hearing", ["2024-11-12"] * 4),
        (
            "Sales have doubled over the past six months.",
            "doubled",
            ["2024-04-15", ..., ..., "2024-10-15"],
        ),
    ],
)
def test_prepositions_bound_an_event(annotator, text, word, expected):
    anchor = next(e.anchor for e in annotator(text, "2024-10-15").events if e.text == word)
    bounds = zip((*anchor.begin, *anchor.end), expected, strict=True)
    assert [... if wanted is ... else day and str(day) for day, wanted in bounds] == expected
    assert anchor.basis == "stated"


def test_a_range_needs_no_from(annotator):
    lasted = annotator("The ban lasted March 4 through March 8.", "2024-10-15").events[-1]
    days = [str(day) for bounds in lasted.anchor.quadruple for day in bounds]
    assert days == ["2024-03-04", "2024-03-04", "2024-03-08", "2024-03-08"]


@pytest.mark.parametrize("preposition", ["beyond", "into", "despite", "against"])
def test_other_prepositions_do_not_put_an_event_inside_a_time(annotator, preposition):
    texts = [f"It will grow {word} 2030." for word in ("in", preposition)]
    documents = annotator.pipe(texts, dct="2024-10-15")
    assert [doc.events[0].anchor.basis == "stated" for doc in documents] == [True, False]


@pytest.mark.parametrize(
    "text",
    [
        "It acquired a rival in the second quarter of 2022.",
        "The minister resigned in the third quarter for health reasons.",
    ],
)
def test_a_brief_event_does_not_fill_its_period(annotator, text):
    event = next(event for event in annotator(text, "2024-10-15").events if event.tense == "PAST")
    assert event.anchor.basis == "stated"
    assert event.anchor.begin == event.anchor.end


def test_an_undated_event_is_only_assumed(annotator):
    anchor = annotator("The firm will hire staff.", "2024-05-09").events[0].anchor
    assert (write_tanchor(anchor.quadruple), anchor.basis) == ("after 2024-05-09", "assumed")


@pytest.mark.parametrize(
    ("model", "reason"),
    [("paper", "SRs to t1"), ("tempeval", "rules=dated"), ("default", "rules=dated")],
)
def test_explanations_name_what_decided(model, reason):
    annotator = navytime.load(model)
    plain, explained = (
        annotator("Prices fell on Monday.", "2024-05-09", explain=on).events[0].anchor
        for on in (False, True)
    )
    assert not plain.reasons
    assert plain.quadruple == explained.quadruple
    assert any(reason in feature for feature, _ in explained.reasons)


def test_min_confidence_keeps_only_the_probable(annotator, sample):
    everything, sure = (annotator(sample[0], min_confidence=least) for least in (0, 0.9))
    assert sure.links == tuple(link for link in everything.links if link.confidence >= 0.9)
    dated = [any((*event.anchor.begin, *event.anchor.end)) for event in sure.events]
    assert dated == [event.anchor.confidence >= 0.9 for event in everything.events]
    assert set(dated) == {True, False}


@pytest.mark.parametrize("model", ["default", "tempeval"])
@pytest.mark.parametrize("when", ["on Monday", "yesterday", "last week", "last year"])
def test_a_day_that_counts_from_an_unknown_one_takes_no_old_date(model, when):
    document = navytime.load(model)(f"The mill opened on 3 March 1998. The mayor resigned {when}.")
    anchors = {event.text: event.anchor for event in document.events}
    assert all(anchors["opened"].begin)
    assert not any((*anchors["resigned"].begin, *anchors["resigned"].end))
    assert anchors["resigned"].basis == "assumed"
