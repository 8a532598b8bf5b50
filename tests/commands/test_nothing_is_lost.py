"""Outputs, corrections and the cache: what a run must leave alone."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import navytime
from navytime.core.document import Document
from navytime.syntax.cache import parse_cached

posix = pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout and file modes")


def ids(out):
    return [json.loads(line)["id"] for line in out.splitlines()]


@pytest.fixture
def corrected(run):
    """saved.json, in which the user has changed an event's subject."""
    record = json.loads(run("a.txt --dct 2024-05-09 --format json")[1])
    record["events"][0]["subject"] = "Corrected"
    record["times"][0]["value"] = "1999"
    Path("saved.json").write_text(json.dumps(record))


@posix
@pytest.mark.parametrize("output", ["/dev/stdout", "/dev/fd/1"])
def test_a_log_behind_standard_output_is_appended_to(corrected, output, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(navytime.__file__).parents[1]))
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        command = ["-m", "navytime.annotate", "saved.json", "--format", "json", "-o", output]
        subprocess.run([sys.executable, *command], stdout=log, check=True)
    earlier, added = Path("log").read_text().splitlines()
    assert (earlier, ids(added)) == ("earlier", ["a"])


@pytest.mark.parametrize("output", ["out/a.tml", "out/"])
def test_a_read_only_output_is_not_replaced(run, output):
    Path("out").mkdir()
    (file := Path("out/a.tml")).write_text("earlier")
    file.chmod(0o444)
    code, _, [note] = run(f"a.txt -o {output}")
    assert (code, "read-only" in note) == (2, True)
    with pytest.raises(PermissionError, match="read-only"):
        navytime.write([Document("")], file)
    assert file.read_text() == "earlier"


@pytest.mark.parametrize(
    "output", ["x.docx", "x.md", "x.json.gz --format json", "x.xlsx --format csv"]
)
def test_an_ending_that_cannot_be_written_is_refused(run, output):
    assert run(f"a.txt -o {output}")[0] == 2
    assert list(Path().iterdir()) == [Path("a.txt")]


def test_any_ending_for_text_will_do_once_the_format_is_named(run):
    assert run("a.txt -o x.out --format json")[0] == 0
    assert ids(Path("x.out").read_text()) == ["a"]


def test_several_timeml_documents_on_standard_output_read_back(run):
    Path("b.txt").write_text("It rose </TimeML> <TimeML>.")
    _, out, notes = run("a.txt b.txt")
    assert "use -o out/" in notes[-1]
    Path("both.tml").write_text(out)
    assert [document.text for document in navytime.read("both.tml")] == [
        Path(name).read_text() for name in ("a.txt", "b.txt")
    ]


@pytest.mark.parametrize(
    "options", ["--explain", "--from 03/04/2021 --day-first", "--month-first", "--dct 2024-05-09"]
)
def test_corrections_survive(run, corrected, options):
    _, out, notes = run(f"saved.json {options} --format json")
    assert json.loads(out)["events"][0]["subject"] == "Corrected"
    assert ("saved without reasons" in notes[0]) == (options == "--explain")


def test_corrected_times_survive_a_listing_of_times(run, corrected):
    record = json.loads(run("saved.json --only times --format json")[1])
    assert (record["events"], record["times"][0]["value"]) == ([], "1999")


@pytest.mark.parametrize("options", ["--model default", "--dct 2024-05-16"])
def test_new_annotation_is_on_request_and_is_announced(run, corrected, options):
    _, out, notes = run(f"saved.json {options} --format json")
    assert json.loads(out)["events"][0]["subject"] == "Prices"
    assert "annotated afresh" in notes[0]


def test_our_earlier_outputs_in_a_folder_are_passed_over(run):
    Path("b.csv").write_text("id,text\nx,It rose in 2020.\n")
    outputs = ["o.json", "o.csv", "o.txt", "o.html", "out/", "t.csv --only times", "o.json"]
    for output in outputs:
        assert run(f". -o {output}")[0] == 0
    Path("a.txt").write_text("Prices fell again.")
    code, out, notes = run(". --format json")
    assert (code, ids(out)) == (0, ["a", "x"])
    assert "passed over navytime's earlier output in .: o.csv, o.html, o.json and 4" in notes[0]
    assert [document.id for document in navytime.read(".")] == ["a", "x"]
    assert "a timeline that navytime wrote" in run("o.txt")[2][0]


def test_our_workbook_in_a_folder_is_passed_over(run):
    assert run(". -o o.xlsx")[0] == 0
    assert run(". --format json")[0] == 0


def test_saved_json_of_other_documents_in_a_folder_is_read(run, corrected):
    Path("a.txt").unlink()
    Path("b.txt").write_text("It rose.")
    assert ids(run(". --format json")[1]) == ["b", "a"]


def test_text_in_another_language_gets_one_note(run):
    german = Path(__file__).parents[1] / "readers" / "inputs" / "german.txt"
    code, _, notes = run(f"a.txt {german} --format json")
    assert (code, notes[0][:51]) == (0, "navytime: german: this does not look like English, ")


@posix
def test_the_cache_of_texts_is_private(parser, tmp_path, monkeypatch):
    monkeypatch.setenv("NAVYTIME_CACHE", str(tmp_path))
    (tmp_path / "parses").mkdir(mode=0o755)
    parse_cached([Document("A secret fell.")], parser)
    assert [folder.stat().st_mode & 0o077 for folder in tmp_path.iterdir()] == [0]
