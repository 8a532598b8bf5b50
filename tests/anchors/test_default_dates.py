"""What `default` says of sentences whose dates no reader would doubt. Model-labelled."""

from datetime import date

import pytest

from navytime.core.periods import period_of

THURSDAY = "2024-03-14"


def event_of(annotator, marked, dct=THURSDAY, **options):
    start, end = marked.index("["), marked.index("]") - 1
    document = annotator(marked.replace("[", "").replace("]", ""), dct, **options)
    return next((e for e in document.events if (e.start, e.end) == (start, end)), None)


def lies_within(bounds, periods):
    first, _, last = periods.partition("..")
    return (
        all(bounds) and period_of(first)[0] <= bounds[0] <= bounds[1] <= period_of(last or first)[1]
    )


@pytest.mark.parametrize(
    ("marked", "begin"),
    [
        (
            "The harbour reopened on Thursday, three days after a storm [tore] two cranes.",
            "2024-03-11",
        ),
        (
            "The minister resigned on Wednesday, two days after police [raided] his home.",
            "2024-03-11",
        ),
        ("Police raided the office on Monday, a day before the board [met].", "2024-03-12"),
        ("He [died] three days after he was admitted on 2 March.", "2024-03-05"),
        ("The mill closed in 1990, five years after the owner [sold] it.", "1985"),
        ("She quit in January, three months after she [joined] the firm.", "2023-10"),
        ("The plant [closed] a year after its owner died in 2019.", "2020"),
        ("The team [flew] home the day after it lost on Sunday.", "2024-03-11"),
        ("The team [flew] home the week after it lost on 1 March.", "2024-03-02..2024-03-14"),
        (
            "She had a transplant in May 2020. Three months after the transplant, she [flew].",
            "2020-07..2020-09",
        ),
        ("She has [lived] in Oslo for ten years.", "2013..2015"),
        ("She has [resided] in Oslo for ten years.", "2013..2015"),
        ("He was [mayor] from 1977 to 1995.", "1977"),
        ("In 1998 she decided to [move] to Lisbon.", "1998..2001"),
        ("She married a man who [died] in 1993.", "1993"),
        ("He was [arrested] on Monday for a robbery committed in 2019.", "2024-03-11"),
        ("He was arrested on Monday for a [robbery] committed in 2019.", "2019"),
        ("He was arrested on Monday for a robbery [committed] in 2019.", "2019"),
        ("She [received] the prize in 2010 and 2011.", "2010..2011"),
        ("The minister [resigned] in the third quarter of 2023 for health reasons.", "2023-Q3"),
        ("3 May 2021\n\n- The pump failed.\n- Crews [replaced] a valve.", "2021-05-03"),
        (
            "She was born in 1902. She [studied] chemistry in Porto. She married in 1929.",
            "1902..1929",
        ),
        ("The artist (1902–1980) was a painter. She [moved] to Porto.", "1902..1980"),
        ("She was born in 1902 in Porto. She [married] at the age of 25.", "1927..1928"),
    ],
)
def test_the_begin_lies_where_a_reader_puts_it(annotator, marked, begin):
    assert lies_within(event_of(annotator, marked).anchor.begin, begin)


@pytest.mark.parametrize(
    ("marked", "end"),
    [
        ("He was [mayor] from 1977 to 1995.", "1995"),
        ("She [lived] by the sea until 1922.", "1922"),
        ("She [received] the prize in 2010 and 2011.", "2010..2011"),
    ],
)
def test_a_stated_end(annotator, marked, end):
    anchor = event_of(annotator, marked).anchor
    assert lies_within(anchor.end, end)
    assert anchor.basis == "stated"
    assert anchor.confidence >= 0.6


@pytest.mark.parametrize(
    "marked",
    [
        "She [married] a man who died in 1993.",
        "The council [moved] the hearing from 3 May to 20 May.",
        "He [worked] as a baker before he moved to Spain in 2010.",
    ],
)
def test_another_events_time_is_not_stated_of_this_one(annotator, marked):
    assert event_of(annotator, marked).anchor.basis != "stated"


def test_what_came_before_a_dated_event_is_over_by_then(annotator):
    anchor = event_of(annotator, "He [worked] as a baker before he moved to Spain in 2010.").anchor
    assert anchor.begin.latest <= date(2010, 12, 31)


@pytest.mark.parametrize(
    "marked",
    ["The league has [banned] him for two years.", "He has been [suspended] for two years."],
)
def test_a_term_that_is_set_does_not_reach_back_from_today(annotator, marked):
    anchor = event_of(annotator, marked).anchor
    assert anchor.begin.latest >= date(2024, 1, 1)


def test_what_a_complaint_says_is_alleged(annotator):
    assert event_of(annotator, "According to the complaint, he [took] a bribe.").status == "alleged"
    assert event_of(annotator, "[According] to the complaint, he took a bribe.") is None


def test_a_counted_date_names_its_sources_and_its_rule(annotator):
    marked = "The minister resigned on Wednesday, two days after police [raided] his home."
    anchor = event_of(annotator, marked, explain=True).anchor
    assert (anchor.basis, anchor.to_dct, anchor.evidence) == ("inferred", "before", ("e1", "t1"))
    assert "rules=offset" in dict(anchor.reasons)


def test_a_history_is_dated_without_a_creation_date(annotator):
    marked = "She was born in 1902. She [studied] chemistry in Porto. She married in 1929."
    assert lies_within(event_of(annotator, marked, None).anchor.begin, "1902..1929")


def test_the_likely_begin_and_the_key_facts(annotator, sample):
    events = [event for document in annotator.pipe(sample) for event in document.events]
    assert {event.key for event in events} == {True, False}
    assert any(all(event.anchor.likely) and not all(event.anchor.begin) for event in events)


@pytest.mark.parametrize(
    "marked",
    [
        "He [left] 9000 years before she came in 1990.",
        "It will [end] 9000 years after it opens in 2030.",
        "It has been [growing] for 9000 years.",
        "It will [close] in 9999.",
    ],
)
@pytest.mark.parametrize("dct", [None, THURSDAY, "0001-01-01", "9999-12-31"])
def test_the_calendars_edges_make_no_impossible_date(annotator, marked, dct):
    assert event_of(annotator, marked, dct).anchor.quadruple.is_possible
