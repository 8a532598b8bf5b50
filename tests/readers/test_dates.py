from datetime import date, datetime

import pytest

from navytime import InputError
from navytime.core.document import Document
from navytime.readers.dates import dateline_day, read_day, with_creation_date

DAY = date(2021, 3, 25)


@pytest.mark.parametrize(
    "written",
    [
        "2021-03-25", " 2021/03/25 ", "20210325", "March 25, 2021", "25 MARCH 2021", "25.03.2021",
        "3/25/2021", "Thu, 25 Mar 2021 23:30:00 -0800", "2021-03-25T23:59:59Z", "25th March 2021",
        "March\u00a025, 2021", DAY, datetime(2021, 3, 25, 23), 1616673600, "1616673600000",
        "2021–03–25", "2021\u201103\u201125", "\u200e25 \u200eMarch \u200e2021",
        "２０２１-０３-２５",
    ],
)  # fmt: skip
def test_spellings(written):
    assert read_day(written) == DAY


@pytest.mark.parametrize("day_first", [None, True, False])
@pytest.mark.parametrize("written", ["Fri 2021/03/05", "2:32 PM, 2021-03-05", "Friday 20210305"])
def test_the_month_follows_a_leading_year_whatever_stands_before_it(written, day_first):
    assert read_day(written, day_first) == date(2021, 3, 5)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("03/04/2021", "may be 2021-03-04 or 2021-04-03"),
        ("March 2021", "lacks a day"),
        ("March 5", "lacks a day"),
        ("Friday", "lacks a day"),
        ("Sunday May 2000", "lacks a day"),
        ("200404", "century"),
        ("17 Apr 00 20:07 +2000", "century"),
        ("25 March 21", "century"),
        ("2021-02-30", "not a date"),
        ("2021-25-03", "not a date"),
        ("soon", "not a date"),
    ],
)
def test_refusals(written, cause):
    with pytest.raises(InputError, match=cause):
        read_day(written)


@pytest.mark.parametrize(
    "top",
    [
        "March 25, 2021\n",
        "OSLO, March 25, 2021 (Wire) - ",
        "OSLO, Norway, March 25, 2021 — ",
        "Ferries stop as storm nears\n\nBy our reporter\nThursday 25 March 2021\n\n",
        "Published: 2021-03-25T08:00:00Z\n",
        "\ufeffDate: Thu, 25 Mar 2021 10:00\r\n",
        "Harbour Gazette | 25 March 2021 | News\n",
        "OSLO (March 25, 2021) ",
        "March 25, 2021\n\nKey dates\n2019 - Opened\nMay 4, 2020 - Closed\n",
        "Date: 25 March 2021\n\n3 May 2020 - Opened\n4 May 2020 - Closed\n",
        "2021-03-25 08:00 started\n2021-03-25 09:30 stopped\n",
        "25 March 2021\n\n09:00\nDoors opened\n\n",
    ],
)
def test_datelines(top):
    assert dateline_day(f"{top}Prices fell on Monday.") == DAY


@pytest.mark.parametrize(
    "text",
    [
        "On March 25, 2021, prices fell.",
        "March 25, 2021 was a bad day.",
        "Remembering March 25, 2021\n\nPrices fell.",
        "OSLO, March 25 (Wire) - Prices fell.",
        "The poet (25 March 1921 – 4 May 1988) wrote odes.",
        "Born: 25 March 1921\nShe wrote odes.",
        "Prices fell on Thursday, March 25, 2021.",
        "It ended Thursday, March 25, 2021.",
        "The bank said that prices fell again this week.\n\nMarch 25, 2021",
        "it ended thursday, march 25, 2021.",
        "PRICES FELL ON THURSDAY, MARCH 25, 2021 - A RECORD",
        "Case chronology\nMarch 25, 2021 - They signed.\nJune 14, 2022 - They fell out.",
        "• 25 March 2021 - Signed\n• Summer 2022 - Delivered",
        "25 March 2021\nWe sailed at dawn.\n\n2 April 2021\nWe sighted land.",
        "2021-03-25 08:00 started\n2021-03-26 09:30 stopped",
    ],
)
def test_other_dates_are_not_datelines(text):
    assert dateline_day(text) is None


@pytest.mark.parametrize("recase", [str.lower, str.upper])
@pytest.mark.parametrize("top", ["Port Alder, March 25, 2021 - ", "By Ann Reed | 25 March 2021\n"])
def test_a_dateline_needs_no_capitals(recase, top):
    assert dateline_day(recase(f"Harbour reopens\n\n{top}Prices fell on Monday.")) == DAY


def test_the_document_outranks_the_option_which_outranks_the_dateline():
    text, stated, option = "March 25, 2021\nPrices fell.", date(2000, 1, 1), date(2010, 1, 1)
    settled = [
        with_creation_date(Document(text, dct=stated), option),
        with_creation_date(Document(text), option),
        with_creation_date(Document(text), None),
        with_creation_date(Document("Prices fell."), None),
    ]
    assert [(document.dct, document.dct_source) for document in settled] == [
        (stated, "document"),
        (option, "option"),
        (DAY, "dateline"),
        (None, None),
    ]
