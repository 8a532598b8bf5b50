import csv
import io

import pytest

from navytime.timeline.filters import Selection
from navytime.writers.outputs import FORMATS


def rows(*documents):
    return list(csv.DictReader(io.StringIO("".join(FORMATS["csv"].write(documents)))))


def test_rows_are_in_date_order_across_documents_and_in_words(story):
    first = story(
        ("A sank it", "?"), ("B sank it", "2024-05-06"), ("C sank it", "? 2024-05-09", "assumed")
    )
    second = story(("D sank it", "2024-05-09", "assumed"), ("E sank it", "2021-01-01 2021-12-31"))
    assert [(row["subject"], row["when"]) for row in rows(first, second)] == [
        ("E", "during 2021"),
        ("B", "6 May 2024"),
        ("C", "on or before 9 May 2024"),
        ("D", "9 May 2024 (assumed)"),
        ("A", "undated: before the time of writing"),
    ]


def test_the_table_lists_unplaced_events_apart(story):
    document = story(("A sank it", "?"), ("B sank it", "2024-05-06"), meta={"paper": "Post"})
    placed, unplaced = "".join(FORMATS["table"].write([document])).split("cannot be placed")
    assert (
        placed.splitlines()[2].split() == "6 May 2024 B sank it asserted stated 1.00 a Post".split()
    )
    assert "A sank it" in unplaced


@pytest.mark.parametrize("status", ["negated", "planned", "hypothetical", "alleged"])
def test_what_did_not_happen_does_not_read_as_if_it_had(story, status):
    (row,) = rows(story(("A sank it", "2024-05-06", "stated", status)))
    assert (row["event"], row["status"]) == (f"[{status}] sank", status)


def test_a_repeated_sentence_is_one_row_wherever_its_dates_agree(story):
    def article(name, day):
        return story(
            ("A opened it", "1921-01-01 1921-12-31"),
            ("B sold it", f"? {day}", "assumed"),
            ("C fell today", day),
            name=name,
            meta={"paper": name.upper()},
        )

    merged = rows(article("x", "2024-05-10"), article("y", "2024-05-09"))
    assert [(row["event"], row["end_latest"], row["source"], row["paper"]) for row in merged] == [
        ("opened", "1921-12-31", "x; y", "X; Y"),
        ("sold", "2024-05-09", "x; y", "X; Y"),
        ("fell", "2024-05-09", "y", "Y"),
        ("fell", "2024-05-10", "x", "X"),
    ]


def test_an_inputs_column_does_not_hide_one_of_ours(story):
    (row,) = rows(story(("A sank it", "?"), meta={"source": "Wire"}))
    assert (row["source"], row["input_source"]) == ("a", "Wire")


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-A1", "@SUM(A1)", "\t=1", "＝1", "x;=1", 'x;"=1'])
def test_no_cell_runs_as_a_formula(story, cell):
    written = "".join(
        FORMATS["csv"].write([story(("A sank it", "?"), name=cell, meta={cell: cell})])
    )
    for separator in ",;":
        cells = [
            cell for row in csv.reader(io.StringIO(written), delimiter=separator) for cell in row
        ]
        assert not [cell for cell in cells if cell.strip(' \t"').startswith(tuple("=+-@＝"))]


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        ({}, "Acme Acmeville Böhm Dock"),
        ({"start": "2024"}, "Acme Acmeville Dock"),
        ({"end": "May 2024"}, "Acme Böhm"),
        ({"start": "2024-05-06", "end": "2024-05-06"}, "Acme"),
        ({"start": "2024-05", "end": "2024-12"}, "Acme"),
        ({"about": "ACME"}, "Acme"),
        ({"about": ["bo\u0308hm", "the  quay"]}, "Böhm Dock"),
        ({"basis": ["inferred", "assumed"], "status": "asserted"}, "Acmeville Böhm"),
    ],
)
def test_filters_keep_what_is_known_to_fit(story, filters, kept):
    document = story(
        ("Acme sank it", "2024-05-06"),
        ("Acmeville sank it", "2024-01-01 2024-12-31", "inferred"),
        ("Böhm sank it", "? 2024-05-09", "assumed"),
        ("Dock left the quay", "2024-05-09 ?", "assumed", "planned"),
    )
    assert [event.subject for event in Selection(**filters).apply(document).events] == kept.split()
