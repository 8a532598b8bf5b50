from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navytime.core.quadruple import Bounds, Quadruple
from navytime.core.tanchor import read_tanchor, write_tanchor
from navytime.readers.inputs import files_in, read_file
from navytime.timeline.wording import in_words

bounds = st.builds(Bounds, st.none() | st.dates(), st.none() | st.dates())


@given(st.builds(Quadruple, bounds, bounds))
def test_every_quadruple_reads_back(quadruple):
    assert read_tanchor(write_tanchor(quadruple)) == quadruple


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("(begin:before 2011-03-04, end:before 2011-03-04)", "before 2011-03-04"),
        ("(begin:2011-Q3-FIRST, end:2011-Q3-LAST)", "(begin:2011-07-01, end:2011-09-30)"),
        ("(after 2011-AU-FIRST, before 2011-AU-LAST)", "(after 2011-09-01, before 2011-11-30)"),
        ("(after 2011-W6-EAR-FIRST, before 2011-W6-LAST)", "(after 2011-02-07, before 2011-02-13)"),
        ("(after 201X-LAT-FIRST, before 2019-MID-LAST)", "(after 2016-09-01, before 2019-08-31)"),
        ("after 2012-02-LAT-LAST", "after 2012-02-29"),
        ("2017-SU-2nd", "2017-06-02"),
        (
            "(begin:2011-01-01, end:after 2011-02-01, freq:1T/1D, dur:PxW)",
            "(begin:2011-01-01, end:after 2011-02-01)",
        ),
        ("(begin:after 2011-04-01, end:after 2011-04-01, dis=F1Y)\n", "after 2011-04-01"),
        (
            "(2011-03-12) AND (begin:2011-03-15, end:2011-03-21)",
            "(begin:2011-03-12, end:2011-03-21)",
        ),
        ("2018-02-09 OR 2018-02-12", "(after 2018-02-09, before 2018-02-12)"),
        (
            "beginPoint=after2011-01-01before2011-01-08endPoint=2011-02-01",
            "(begin:(after 2011-01-01, before 2011-01-08), end:2011-02-01)",
        ),
    ],
)
def test_forms(written, plain):
    assert write_tanchor(read_tanchor(written)) == plain


@pytest.mark.parametrize(
    "written",
    [
        "",
        "soon",
        "2011-02-30",
        "after 2011-01-01 or so",
        "2011-02-29TH",
        "0001-0TH",
        "9999-999TH",
        "not (begin:2011, end:2012)",
    ],
)
def test_what_is_not_an_anchor_is_refused(written):
    with pytest.raises(ValueError, match="not a"):
        read_tanchor(written)


@pytest.mark.parametrize(
    ("anchor", "words"),
    [
        ("2024-05-06", "6 May 2024"),
        ("before 2024-05-09", "on or before 9 May 2024"),
        ("(after 2024-02-01, before 2024-02-29)", "during February 2024"),
        ("(begin:2024-01-01, end:2024-12-31)", "throughout 2024"),
        ("(begin:2024-01-02, end:2024-01-05)", "2 January 2024 to 5 January 2024"),
        (
            "(begin:(after 2011-01-01, before 2011-12-31), end:2024-01-05)",
            "from 2011 to 5 January 2024",
        ),
    ],
)
def test_wording(anchor, words):
    assert in_words(read_tanchor(anchor)) == words


def test_all_of_letc_is_read_but_two_empty_anchors(data):
    skipped = Counter()
    files = [file for file in files_in(data / "letc") if file.suffix == ".tml"]
    documents = [document for file in files for document in read_file(file, skipped=skipped)]
    assert sum(bool(event.anchor) for document in documents for event in document.events) == 11_864
    assert sorted(skipped.values()) == [2, 28]
