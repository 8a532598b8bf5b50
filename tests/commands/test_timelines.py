"""The command's options for timelines."""

import json
from pathlib import Path

import pytest


@pytest.fixture
def saved(run):
    """Saves a.json, whose one event is minor."""
    record = json.loads(run("a.txt --dct 2024-05-09 --format json")[1])
    record["events"][0]["key"] = False
    Path("a.json").write_text(json.dumps(record))


@pytest.mark.parametrize(
    ("options", "is_kept"),
    [("table", False), ("table --events all", True), ("csv", True), ("csv --events key", False)],
)
def test_events_has_a_default_for_each_format(run, saved, options, is_kept):
    code, out, _ = run(f"a.json --format {options}")
    assert (code, "6 May 2024" in out) == (0, is_kept)


def test_the_table_fits_the_terminal_but_a_file_has_a_line_a_row(run, saved, monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    assert max(map(len, run("a.json --format table --events all")[1].splitlines())) <= 30
    run("a.json --events all -o out.txt")
    assert "confidence" in Path("out.txt").read_text().splitlines()[0]


@pytest.mark.parametrize(("options", "column"), [("", 9), ("--only times", 3)])
def test_a_workbook_is_chosen_by_its_ending(run, options, column):
    assert run(f"a.txt --dct 2024-05-09 -o out.xlsx {options}")[0] == 0
    _, row = pytest.importorskip("openpyxl").load_workbook("out.xlsx").active.values
    assert str(row[column].date()) == "2024-05-06"


def test_a_workbook_is_not_sent_to_a_terminal(run, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    code, out, notes = run("a.txt --format xlsx")
    assert (code, out) == (2, "") and "-o timeline.xlsx" in notes[0]
