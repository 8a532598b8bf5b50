from datetime import date

import pytest

from navytime import Columns, InputError
from navytime.readers.inputs import read_entries

CLEAN = 'date,paper,text\n2024-05-19,Café,"It fell, “hard”."\n2024-05-20,Post,It rose.\n'
EXPECTED = [
    (date(2024, 5, 19), ["Café"], "It fell, “hard”."),
    (date(2024, 5, 20), ["Post"], "It rose."),
]


@pytest.fixture
def read(tmp_path):
    def read(content, name="news.csv", **columns):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return [
            str(entry)
            if isinstance(entry, InputError)
            else (entry.document.dct, list(entry.document.meta.values()), entry.document.text)
            for entry in read_entries(tmp_path / name, Columns(**columns))
        ]

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n,,\n\n"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("date,paper,text", " Publication Date , Paper , BODY "),
        CLEAN.replace("date,", '"Publication\nDate",'),
        f'"An open quote\n{CLEAN}',
        CLEAN.replace("2024-05-19", '"May 19, 2024"').replace("2024-05-20", "20.05.2024"),
        f"Story\nExported by hand, in May\n\n{CLEAN}",
        CLEAN.replace("2024-05-20", "date,paper,text\n2024-05-20"),
        "sep=;\ndate;paper;text\n2024-05-19;Café;It fell, “hard”.\n2024-05-20;Post;It rose.",
        "date\tpaper\ttext\n2024-05-19\tCafé\tIt fell, “hard”.\n2024-05-20\tPost\tIt rose.",
    ],
)
def test_however_it_was_saved(read, content):
    assert read(content) == EXPECTED


def test_a_long_cell_keeps_its_lines(read):
    text = "It fell.\r\n" * 20_000
    assert read(f'text\n"{text}"') == [(None, [], text)]


def test_a_quote_that_belongs_to_the_text_swallows_no_row(read):
    texts = ['"We won," it said.', '"Never closed.', "It rose."]
    content = "text\tpage\n" + "".join(f"{text}\t1\n" for text in texts)
    assert [row[2] for row in read(content, "news.tsv")] == texts


@pytest.mark.parametrize(("header", "row"), [("id,text", "{0},{1}"), ("text,id", "{1},doc-{0}")])
def test_two_stray_quotes_merge_no_rows_that_have_ids(read, header, row):
    texts = ['"Never closed.', "It rose.", 'It grew by 5"']
    rows = [row.format(number, text) for number, text in enumerate(texts, 9)]
    assert [found[2] for found in read("\n".join([header, *rows]))] == texts


@pytest.mark.parametrize(
    "text", ["It cost 1,200\nIt fell", "It fell, hard.\n2,000 left, too.", "In May, 12\nIn June"]
)
def test_lines_with_commas_and_numbers_stay_one_cell(read, text):
    assert read(f'text,id\n"{text}",7\n') == read(f'id,text\n7,"{text}"\n') == [(None, [], text)]


def test_a_bad_row_is_named_and_the_rest_are_read(read):
    bad = b"2024-05-21,Post,It fell, and rose.\n03/04/2021,Post,x\n2024-05-22,\x81,x\nTotal\n"
    rows = read(CLEAN.encode().replace(b"2024-05-20", bad + b"2024-05-20"))
    assert [rows[0], rows[-1]] == EXPECTED
    causes = [
        "3: more cells",
        "4: the date '03/04/2021' may be",
        "5: this is binary",
        "6: a record",
    ]
    for cause, row in zip(causes, rows[1:-1], strict=True):
        assert f"news.csv, line {cause}" in row


def test_columns_are_never_guessed_between(read):
    content = "body,content,created,posted\nA,B,2024-05-19,2024-05-20\n"
    assert "'body' or 'content'" in read(content)[0]
    assert "--date-column" in read(content, text="Body")[0]
    assert "no column 'day'" in read(content, text="body", date="day")[0]
    assert read(content, text="body", date="posted") == [
        (date(2024, 5, 20), ["B", "2024-05-19"], "A")
    ]


def test_no_column_is_lost(read):
    assert read("text,note,note,,note 3\nA,1,2,3,4\n") == [(None, ["1", "2", "3", "4"], "A")]
