import textwrap
from itertools import pairwise

import pytest

from navytime.core.document import Document
from navytime.syntax.lines import deliberate_breaks

PROSE = (
    "The yard opened on March 3, 1998, and by 2001 it had built nine ships - a record - for "
    "Norway. Work stopped between 12 May 2004 and June 2005, when the owner (born 1950) fell ill, "
    "and resumed at 10:30 one Monday in early 2006 with a crew of 12. It closed 14 June 2019."
)


def units(text):
    edges = [0, *deliberate_breaks(text), len(text)]
    return [text[start:end].strip() for start, end in pairwise(edges)]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\n\n"])
@pytest.mark.parametrize(
    "lines",
    [
        ["2019 - The firm opened a plant", "2020 - The firm hired 40 staff", "2022 - It closed"],
        ["2019: opened a plant in Leeds", "2020: hired forty more staff", "2022: closed the plant"],
        ["3 May 2019 opened the plant", "14 June 2020 hired the staff", "1 July 2022 closed it"],
        ["march 3 - signed the lease", "june 14 - moved the stock in"],
        ["1998–2004 | Clerk | Norwell Ltd", "2004–present | Manager | Tarn plc"],
        ["opened\t3 May 2019\tLeeds", "closed\t9 May 2022\tLeeds"],
        ["signed      3 May 2019", "delivered   9 May 2022"],
        ["Admitted: 3 May 2019", "Discharged: 9 May 2019"],
        ["[09:41:17] queue is full", "[09:41:20] worker restarts"],
        ["2023-07-29 09:41:17,208 queue full", "2023-07-29 09:41:20,001 restarted"],
        ["Jul 29 09:41:17 host queue is full", "Jul 29 09:41:20 host worker restarts"],
        ["(a) pay the rent in May; and", "(b) leave the flat by June"],
        ["- opened the shop,", "- hired a cook and", "- closed it again"],
        ["Monday 3 May", "saw the doctor", "Tuesday 4 May", "Felt better"],
    ],
)
def test_items_rows_and_dated_headings_are_units(lines, ending):
    assert units(ending.join(lines)) == lines


def test_a_wrapped_item_stays_whole():
    items = [
        "2019 - The firm opened a plant on the edge of\nLeeds, which it had planned since\n2015",
        "2020 - The firm hired staff from the towns\nnearby",
    ]
    assert units("\n".join(items)) == items


@pytest.mark.parametrize("recase", [str, str.lower])
@pytest.mark.parametrize("width", range(40, 100))
def test_wrapping_breaks_no_sentence(width, recase):
    assert all(unit.endswith(".") for unit in units(textwrap.fill(recase(PROSE), width)))


def test_a_headline_needs_no_capitals():
    assert len(units("harbour reopens\n\nthe harbour reopened on thursday.")) == 2


def test_an_items_number_stays_with_it(parser):
    (document,) = parser.predict([Document("1. They signed.\n2. They paid.")])
    assert document.parse.sentences[-1] == 1
