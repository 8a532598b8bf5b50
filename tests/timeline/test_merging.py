"""Which rows are one happening. A star follows the event's word."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navytime.core.document import Anchor, Document, Event
from navytime.core.quadruple import Bounds, Quadruple
from navytime.timeline.filters import Selection
from navytime.timeline.merging import merge
from navytime.timeline.rows import to_sheet
from navytime.timeline.wording import in_words


def bounds(days):
    """Days of May 2024, such as "6", "6-9" or "-9"."""
    first, last = (days.split("-") * 2)[:2]
    return Bounds(*(date(2024, 5, int(day)) if day else None for day in (first, last)))


def sheet(*facts, written=10):
    text, events = "", []
    for number, (sentence, days, *changes) in enumerate(facts, 1):
        before, _, rest = sentence.partition("*")
        subject, _, word = before.rpartition(" ")
        start, end = len(text) + len(before) - len(word), len(text) + len(before)
        fields = {
            "status": "asserted",
            "anchor": Anchor(bounds(days), bounds(days)),
            "subject": subject,
            "object": rest.strip(),
            "sentence": (len(text), end + len(rest) + 1),
        }
        events.append(Event(f"e{number}", start, end, word, **fields | dict(*changes)))
        text += f"{before}{rest}. "
    return to_sheet(Document(text, dct=date(2024, 5, written), events=tuple(events)))


def test_one_happening_has_the_fullest_words_the_tightest_date_and_every_source():
    sheets = [
        sheet(("Norda bought* Vela Marine", "6")),
        sheet(("Norda bought* its rival Vela Marine in Oslo", "1-10")),
        sheet(("Norda acquired* Vela Marine", "5-7"), ("Norda closed* a yard", "8")),
    ]
    line, other = merge(sheets, "key")
    assert (line.row.when, line.row.fact) == (
        "6 May 2024",
        "Norda bought its rival Vela Marine in Oslo",
    )
    assert line.mentions == [(1, "e1"), (0, "e1"), (2, "e1")]
    assert (other.row.word, len(merge(sheets, "all"))) == ("closed", 4)


def test_a_sentence_words_the_line_rather_than_a_headline():
    headline = ("Norda buys* rival Vela Marine", "6", {"sentence": (0, 28)})
    (line,) = merge([sheet(headline, ("Norda bought* Vela Marine", "6"))], "key")
    assert line.row.fact == "Norda bought Vela Marine"


def test_a_noun_joins_its_verb_within_a_document():
    noun = ("resignation*", "-10", {"predicate": "Ada Lane's resignation from Norda"})
    (line,) = merge([sheet(("Ada Lane resigned* from Norda", "6"), noun)], "key")
    assert line.row.when == "6 May 2024"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("Norda beat* Vela Marine", "6"), ("Vela Marine beat* Norda", "6")),
        (("Ada Lane met* Tom Reed", "6"), ("Ada Lane met* Eva Holt", "6")),
        (("A bomb in Oslo killed* five guards", "6"), ("A bomb in Oslo killed* 7 guards", "6")),
        (("Norda closed* a yard in Oslo", "6"), ("Norda closed* another yard in Oslo", "6")),
        (("Ada Lane denied* the theft", "6"), ("Ada Lane denied* the fraud", "6")),
        (
            ("Norda sold* Vela Marine", "6"),
            ("Norda sold* Vela Marine here", "6", {"status": "planned"}),
        ),
        (("Ada Lane visited* Oslo Harbour", "1"), ("Ada Lane visited* the Oslo Harbour", "10")),
        (("Police arrested* a man", "6"), ("The police arrested* a man", "6")),
    ],
)
def test_happenings_that_differ_stay_apart(one, other):
    assert len(merge([sheet(one), sheet(other)], "key")) == 2


def test_dates_that_conflict_are_shown():
    first = sheet(("Norda bought* Vela Marine", "6"))
    second = sheet(("Norda bought* the Vela Marine", "7"))
    (line,) = merge([first, second], "key")
    assert line.row.when == "6 May 2024 (also given as 7 May 2024)"
    assert line.conflicts == ["7 May 2024"]


def test_daily_reports_are_not_a_conflict():
    monday = sheet(("Oslo shares closed* higher", "6"), written=6)
    tuesday = sheet(("The Oslo shares closed* higher", "7"), written=7)
    assert len(merge([monday, tuesday], "key")) == 2


def test_a_loose_mention_of_either_of_two_happenings_joins_neither():
    facts = [("Ada Lane visited* Oslo by ship", "1"), ("Ada Lane visited* Oslo by train", "9")]
    assert len(merge([sheet(*facts, ("Ada Lane visited* Oslo", "1-10"))], "key")) == 3


def test_a_chronology_counts_the_rows_that_it_leaves_out():
    sheets = [sheet(("Norda closed* a yard", "6"), ("Norda said* so", "6", {"key": False}))]
    lines, left_out = Selection(events="key").chronology(sheets)
    assert ([line.row.word for line in lines], left_out) == (["closed"], 1)
    assert Selection(events="key", about="Vela").chronology(sheets) == ([], 0)


FACTS = st.tuples(
    st.sampled_from(
        ["Norda sold* Vela Marine", "Norda sold* Vela Marine in Oslo", "Ada Lane died* here"]
    ),
    st.sampled_from(["6", "7", "1-9", "-9", "6-", "-"]),
)


@given(st.lists(st.lists(FACTS, max_size=4), max_size=4), st.sampled_from(["key", "all"]))
def test_every_mention_is_in_one_line(documents, events):
    lines = merge([sheet(*facts) for facts in documents], events)
    assert sorted(mention for line in lines for mention in line.mentions) == [
        (number, f"e{index + 1}")
        for number, facts in enumerate(documents)
        for index in range(len(facts))
    ]


@pytest.mark.parametrize(
    ("days", "words"),
    [
        ("2024-03-01 2024-05-31", "between March and May 2024"),
        ("2024-04-28 2024-05-02", "between 28 April and 2 May 2024"),
        ("2023-12-28 2024-01-02", "between 28 December 2023 and 2 January 2024"),
        ("1902-01-01 1929-12-31", "between 1902 and 1929"),
        ("1990-01-01 1999-12-31", "during the 1990s"),
        ("1846-04-26 1919-06-04", "between 1846 and 1919"),
        ("1926-01-01 2018-03-29 1930-01-01 2021-10-02", "between 1926 and 2021"),
        ("2024-05-06 2024-05-09 2024-05-06 ?", "starting between 6 and 9 May 2024"),
        ("? 1930-12-31", "in or before 1930"),
        ("1930-01-01 ?", "in or after 1930"),
        ("1998-01-01 1998-12-31 2004-01-01 2004-12-31", "from 1998 to 2004"),
        ("2019-01-01 2019-12-31 2024-05-09 ?", "from 2019, ongoing on 9 May 2024"),
        ("2019-01-01 2019-12-31 2019-01-01 ?", "from 2019"),
        (
            "2019-01-01 2019-12-31 2019-01-01 2024-05-09",
            "from 2019, ending on or before 9 May 2024",
        ),
        ("? 1922-12-31 1922-01-01 1922-12-31", "until 1922"),
        (
            "? 2020-06-01 2024-05-09 ?",
            "starting on or before 1 June 2020, ending on or after 9 May 2024",
        ),
    ],
)
def test_dates_are_worded_no_finer_than_they_are_known(days, words):
    four = [None if day == "?" else date.fromisoformat(day) for day in (days.split() * 2)[:4]]
    assert in_words(Quadruple(Bounds(*four[:2]), Bounds(*four[2:]))) == words
