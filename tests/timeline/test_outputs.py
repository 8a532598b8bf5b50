"""The table and the spreadsheets, and which events each format keeps."""

import csv
import json
import zipfile
from dataclasses import replace
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import navytime
from navytime.timeline.view import View
from navytime.writers.outputs import FORMATS


@pytest.fixture
def documents(story):
    """Two key facts, of which one is printed twice, and a minor event."""
    opening = ("Mills opened doors", "1921-06-01")
    first = story(opening, ("Smith said so", "2024-05-09"), ("Docks closed it", "1850-01-02"))
    opened, said, closed = first.events
    events = replace(opened, time="14:10"), replace(said, key=False), closed
    second = story(opening, name="b")
    second = replace(second, events=(replace(second.events[0], time="14:10"),))
    return [replace(first, events=events, meta={"time": "noon"}), second]


def table(documents, width=None):
    return "".join(FORMATS["table"].showing(View(width=width)).write(documents))


def cells_of(path, sheet=0):
    return list(pytest.importorskip("openpyxl").load_workbook(path).worksheets[sheet].rows)


@pytest.mark.parametrize(
    ("ending", "by_default"), [("txt", False), ("csv", True), ("json", True), ("tml", True)]
)
def test_only_the_table_leaves_minor_events_out_unasked(documents, tmp_path, ending, by_default):
    path = tmp_path / f"out.{ending}"
    for events, is_kept in ((None, by_default), ("key", False), ("all", True)):
        navytime.write(documents[:1], path, events=events)
        written = path.read_text()
        assert ("2024-05-09" in written or "9 May 2024" in written) == is_kept
        assert "1921" in written


def test_the_table_says_what_it_left_out(documents):
    assert table(documents).splitlines()[-1] == (
        "Left out: 1 minor event and 1 repeated mention. --events all shows every event."
    )
    assert "Left out" not in table(documents[1:])


@given(st.integers(20, 200), st.lists(st.text("ab語é", min_size=1, max_size=40), min_size=1))
def test_the_table_fits_any_terminal_and_loses_no_word(story, width, words):
    rest = " ".join(words)
    written = table([story((f"X Y {rest}", "2024-05-06 2024-06-07"), name="n" * 90)], width)
    assert max(map(cell_len, written.splitlines())) <= width
    assert (written.count("語"), written.count("é")) == (rest.count("語"), rest.count("é"))


def test_a_narrow_table_names_the_columns_it_has_no_room_for(documents):
    header, *_, note = table(documents, 72).splitlines()
    assert header.split() == "when event status basis source".split()
    assert note == "No room for confidence, input_time; --format csv has every column."
    assert "No room" not in table(documents, 120)


def test_csv_and_frames_say_which_words_gave_each_row(annotator, tmp_path):
    document = annotator("The harbour closed on Monday.", "2024-05-09")
    navytime.write([document], tmp_path / "out.csv")
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert (row["date_words"], row["start"], row["end"], row["time"]) == ("Monday", "12", "18", "")
    frame = document.to_frame()
    assert list(frame) == list(row)
    assert (frame.key.dtype, frame.start.tolist()) == (bool, [12])
    assert row["key"] == str(document.events[0].key)


def test_a_workbook_has_real_dates_where_excel_can(documents, tmp_path):
    navytime.write(documents, tmp_path / "out.xlsx")
    header, *rows = ([cell.value for cell in row] for row in cells_of(tmp_path / "out.xlsx"))
    old, opened, said = (dict(zip(header, row, strict=True)) for row in rows)
    assert header == list(navytime.to_frame(documents))
    assert (old["begin_earliest"], opened["end_latest"]) == ("1850-01-02", datetime(1921, 6, 1))
    assert (opened["time"], opened["input_time"], opened["source"]) == ("14:10", "noon", "a; b")
    assert (opened["key"], said["key"], opened["start"]) == (True, False, 6)


@pytest.mark.parametrize(
    "text", ["=1+1", "{=A1}", "007", "2024-05-06", "http://example.org", "<r><t>&</r>", "<r>"]
)
def test_text_stays_text_in_a_workbook(story, tmp_path, text):
    navytime.write([story(("A sank it", "?"), meta={text: text})], tmp_path / "out.xlsx")
    for *_, cell in cells_of(tmp_path / "out.xlsx"):
        assert (cell.value, cell.data_type, cell.hyperlink) == (text, "s", None)


def test_a_workbook_stays_within_excels_limits(documents, story, tmp_path, monkeypatch):
    monkeypatch.setattr("navytime.writers.spreadsheets.SHEET_ROWS", 3)
    long = story(("A sank it", "?"), meta={"notes": "🌧" * 20_000})
    navytime.write([*documents, long], tmp_path / "out.xlsx")
    header, last = cells_of(tmp_path / "out.xlsx", 1)
    assert (header[-1].value, last[-1].value) == ("notes", "🌧" * 16_383 + "…")


def test_a_workbook_does_not_depend_on_the_clock(tmp_path):
    navytime.write([], tmp_path / "out.xlsx")
    with zipfile.ZipFile(tmp_path / "out.xlsx") as book:
        assert str(datetime.now().year) not in book.read("docProps/core.xml").decode()
        assert max(member.date_time[0] for member in book.infolist()) == 1980


def test_json_keeps_only_links_between_the_events_that_stay(annotator, tmp_path):
    document = annotator("The harbour closed on Monday.", "2024-05-09")
    minor = replace(document, events=tuple(replace(e, key=False) for e in document.events))
    navytime.write([minor], tmp_path / "out.json", events="key")
    record = json.loads((tmp_path / "out.json").read_text())
    assert record["events"] == [] and "e1" not in json.dumps(record["links"])
