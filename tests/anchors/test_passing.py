import pytest

from navytime.timeline.wording import in_words

THURSDAY = "2024-03-14"


def anchor_of(annotator, marked, dct=THURSDAY, **options):
    start, end = marked.index("["), marked.index("]") - 1
    document = annotator(marked.replace("[", "").replace("]", ""), dct, **options)
    return next(own.anchor for own in document.events if (own.start, own.end) == (start, end))


# Model-labelled.
@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "The minister resigned on Wednesday, two days after police [raided] his home.",
            "11 March 2024",
        ),
        ("Police raided the office on Monday, a day before the board [met].", "12 March 2024"),
        ("He [died] three days after he was admitted on 2 March.", "5 March 2024"),
        ("The mill closed in 1990, five years after the owner [sold] it.", "during 1985"),
        ("She quit in January, three months after she [joined] the firm.", "during October 2023"),
        ("The plant [closed] a year after its owner died in 2019.", "during 2020"),
        (
            "He [worked] as a baker before he moved to Spain in 2010.",
            "in or before 2010",
        ),
        ("The team [flew] home the day after it lost on Sunday.", "11 March 2024"),
        ("A three-day [strike] began on Tuesday.", "12 March 2024 to 14 March 2024"),
        ("The queen ended a four-day [visit] on Monday.", "8 March 2024 to 11 March 2024"),
        (
            "She has [lived] in Oslo for ten years.",
            "from 2014, ongoing on 14 March 2024",
        ),
        (
            "Crews have been [fighting] the fire for three days.",
            "from 11 March 2024, ongoing on 14 March 2024",
        ),
    ],
)
def test_an_event_is_placed_beside_a_dated_one(annotator, marked, expected):
    assert in_words(anchor_of(annotator, marked).quadruple) == expected


@pytest.mark.parametrize(
    "marked",
    [
        "The league has [banned] him for two years.",
        "He has been [suspended] for two years.",
        "She [lived] in Oslo for two years.",
        "She has [lived] in Oslo for more than two years.",
    ],
)
def test_other_durations_do_not_reach_back_from_today(annotator, marked):
    assert anchor_of(annotator, marked).begin.earliest is None


def test_an_order_that_is_denied_places_nothing(annotator):
    marked = "The board did not [meet] before the chairman resigned in January."
    assert not any(name.startswith("e") for name in anchor_of(annotator, marked).evidence)


def test_an_event_that_goes_on_after_a_dated_one_keeps_its_open_end(annotator):
    anchor = anchor_of(annotator, "Police are [investigating] after a man died on Monday.")
    assert str(anchor.begin.earliest) >= "2024-03-11"
    assert anchor.to_dct in ("spans", "on", "after")


def test_a_passed_anchor_names_its_source(annotator):
    marked = "The minister resigned on Wednesday, two days after police [raided] his home."
    anchor = anchor_of(annotator, marked, explain=True)
    assert (anchor.basis, anchor.to_dct, anchor.evidence) == ("inferred", "before", ("e1", "t2"))
    assert anchor.reasons == (('placed by "resigned" and "two days"', 1.0),)


@pytest.mark.parametrize("dct", [None, THURSDAY])
def test_a_history_puts_an_undated_event_between_its_neighbours(annotator, dct):
    marked = "She was born in 1902. She [studied] chemistry in Porto. She married in 1929."
    earliest, latest = anchor_of(annotator, marked, dct).begin
    assert 1902 <= earliest.year <= latest.year <= 1929


def test_news_is_not_taken_to_be_in_order(annotator):
    marked = "The firm opened in 1990.\n\nIts shares [fell] sharply.\n\nIt sold a plant on Monday."
    assert not {"e1", "e3"} <= set(anchor_of(annotator, marked).evidence)


@pytest.mark.parametrize(
    "marked",
    [
        "He [left] 9000 years before she came in 1990.",
        "It will [end] 9000 years after it opens in 2030.",
        "It has been [growing] for 9000 years.",
    ],
)
def test_a_distance_beyond_the_calendar_invents_no_day(annotator, marked):
    quadruple = anchor_of(annotator, marked).quadruple
    assert all(1900 < day.year < 2100 for bounds in quadruple for day in bounds if day)
