"""Records, sheets and frames: finding their fields, and rows that could be misread."""

import csv
import io
import json
from datetime import date

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from navytime import Columns, InputError
from navytime.readers.objects import entries_of
from navytime.readers.sheets import read_table


def test_a_records_date_is_its_creation_date(opened):
    [document] = opened("date-field.jsonl")
    assert (document.dct, document.meta) == (date(2024, 5, 9), {})


@pytest.mark.parametrize(
    "names", ["id date text", "DocID Published Body", "article_id created_at content"]
)
def test_every_kind_of_record_finds_the_same_fields(opened, names):
    record = dict(zip(names.split(), ["a", "9 May 2024", "It fell."], strict=True)) | {"page": "1"}
    frame = pd.DataFrame([record])
    documents = [
        *opened("a.jsonl", json.dumps(record)),
        *opened("a.csv", frame.to_csv(index=False)),
        *(entry.document for held in ([record], frame) for entry in entries_of(held, Columns())),
    ]
    found = [(doc.id, doc.dct, doc.text, doc.meta) for doc in documents]
    assert found == [("a", date(2024, 5, 9), "It fell.", {"page": "1"})] * 4


def test_a_record_with_two_dates_of_one_rank_needs_a_choice(opened):
    record = json.dumps({"text": "", "created": "2024-05-09", "posted": "2024-05-10"})
    assert "--date-column" in opened("a.json", record)[0]
    assert opened("a.json", record, date="posted")[0].dct == date(2024, 5, 10)
    assert opened("a.json", record, date="dct")[0].dct is None


def test_two_stray_quotes_merge_no_rows(opened):
    documents = opened("stray-quote.tsv")
    assert [document.id for document in documents] == list("abcd")
    assert documents[0].text == '"We lost, he said on Monday.'
    assert documents[2].text == 'The pipe measured 12"'
    sheet = 'date,text\n2024-05-09,"We lost.\n2024-05-10,It closed.\n2024-05-11,It was 12"\n'
    assert [document.dct.day for document in opened("a.csv", sheet)] == [9, 10, 11]


@given(
    st.lists(st.lists(st.text('ab ,;"\n', min_size=1).map("x{}".format), min_size=2, max_size=2)),
    st.sampled_from(",;\t"),
)
def test_a_properly_quoted_table_reads_back(rows, separator):
    csv.writer(written := io.StringIO(newline=""), delimiter=separator).writerows(
        [["id", "text"], *rows]
    )
    written.seek(0)
    names, read = read_table(written, lambda names: "text" in names)
    assert (names, [cells for _, cells in read]) == (["id", "text"], rows)


def test_excels_unicode_text_is_a_sheet(opened):
    assert [(document.id, str(document.dct)) for document in opened("excel-unicode.txt")] == [
        ("a", "2021-03-05"),
        ("b", "2024-05-09"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Article\t1\nThe parties agree.",
        "Date\tEvent\n1990\tIt opened.",
        "Text, in short, is all.",
        "From: Ann\nTo: Bob\nDate: 9 May 2024\n\nIt fell.",
        "Received: 3 May 2021\nIt fell.",
        "<3 means love.",
        "when the event began, the source was unknown",
    ],
)
def test_prose_is_taken_for_no_other_format(opened, text):
    assert [document.text for document in opened("a.txt", text)] == [text]


def test_an_order_that_the_column_disproves_is_refused(opened):
    proof, doubtful = opened("month-first.csv", day_first=True)
    assert proof.dct == date(2024, 5, 14)
    assert "line 3: --day-first was given, but this input has the date '05/14/2024'" in doubtful
    assert opened("month-first.csv", day_first=False)[1].dct == date(2024, 5, 6)


def test_the_disproof_may_come_later(opened):
    records = [{"date": day, "text": ""} for day in ("05/06/2024", "14/05/2024")]
    assert "give --day-first" in opened("a.json", json.dumps(records), day_first=False)[0]
    columns = Columns(day_first=False)
    for held in (records, pd.DataFrame(records)):
        assert isinstance(next(entries_of(held, columns)), InputError)
    _, late = entries_of(iter(records), columns)
    assert "the earlier '05/06/2024' was probably misread" in str(late)
