"""Damaged input is read or refused, and whatever is read can be written."""

import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from navytime import Columns, InputError
from navytime.core.tanchor import read_tanchor, write_tanchor
from navytime.readers.dates import dateline_day, read_day
from navytime.readers.inputs import read_entries
from navytime.readers.records import from_record
from navytime.readers.timeml import read_timeml
from navytime.writers.files import encoded
from navytime.writers.outputs import FORMATS

PIECES = [
    *"\"',;\t\r\n\0<>&{}[]-:9é", "null", "1e999", "-1", "\\ud800", "\ufeff", "9999-12-31",
    "[]", "{}", "9" * 5000,
]  # fmt: skip
ODD = "\0\x0c\x1b\x85\xa0\xad\u0301\u200b\u202e\u2028\ufeff\uffff\ud800İıſß²½٣３😀中א\r<&"
EDITS = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 8), st.sampled_from(["", *PIECES])), max_size=3
)


def phrases(words):
    return st.lists(st.sampled_from([*words.split(), " "]), max_size=10).map("".join)


def check_every_output(document):
    written = {name: b"".join(encoded(FORMATS[name].write([document]))) for name in FORMATS}
    spans = [(mention.start, mention.end) for mention in document.mentions]
    for back in (
        from_record(json.loads(written["json"], parse_constant=pytest.fail), ""),
        read_timeml(written["timeml"], ""),
    ):
        assert [(mention.start, mention.end) for mention in back.mentions] == spans
    header, *rows = csv.reader(io.StringIO(written["csv"].decode(), newline=""))
    assert all(len(row) == len(set(header)) for row in rows)


@pytest.fixture(scope="module")
def originals(annotator):
    document = annotator({"text": "It did not fall in May.", "dct": "2024-05-09", "page": 1})
    return {
        "a.json": "".join(FORMATS["json"].write([document])),
        "a.tml": document.to_timeml(),
        "a.csv": 'id,date,text\n1,2024-05-09,"It fell,\nhard."\n2,9 May 2024,It rose.\n',
        "a.conllu": "1\tIt\tit\tPRON\tPRP\t_\t2\tnsubj\t_\t_\n"
        "2\tfell\tfall\tVERB\tVBD\t_\t0\troot\t_\t_\n",
    }


@pytest.mark.parametrize("name", ["a.json", "a.tml", "a.csv", "a.conllu"])
@settings(max_examples=300)
@given(edits=EDITS)
def test_readers(originals, tmp_path_factory, name, edits):
    text, path = originals[name], tmp_path_factory.getbasetemp() / name
    for share, removed, piece in edits:
        at = int(share * len(text))
        text = text[:at] + piece + text[at + removed :]
    path.write_bytes(text.encode())
    for entry in read_entries(path, Columns()):
        if isinstance(entry, InputError):
            assert name in str(entry)
        else:
            check_every_output(entry.document)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 60), st.sampled_from(ODD)), max_size=6))
def test_odd_characters(annotator, insertions):
    text = "Prices fell on Friday, 3 April 2020, and will rise in six weeks."
    for at, character in insertions:
        text = text[:at] + character + text[at:]
    record = {"text": text, "id": text, "source": text, "input_source": text}
    document = annotator(record, "2024-05-09")
    assert all(text[mention.start : mention.end] == mention.text for mention in document.mentions)
    check_every_output(document)


@settings(max_examples=500)
@given(
    phrases(
        "( ) , begin: end: after before AND OR 2020 9999 0000 19XX -12 -31 -W53 -Q4 "
        "-LAT -LAST -99999999TH"
    )
)
@example("9999-12-99TH")
@example("2020-99999999999TH")
def test_anchors(text):
    try:
        quadruple = read_tanchor(text)
    except ValueError:
        return
    assert read_tanchor(write_tanchor(quadruple)) == quadruple


@settings(max_examples=500)
@given(phrases("2024 0001 99999999999 05 31 - / . : , T Z + May Mon th am h inf nan 1e9 ٣"))
def test_dates(text):
    dateline_day(text)
    with suppress(InputError):
        assert f"{read_day(text).year:04}" in text
