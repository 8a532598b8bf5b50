import csv
import io
import json
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from navytime.__main__ import main
from navytime.pipeline import model_folder
from navytime.writers.timeml import to_timeml

TEXT = "Prices fell on Monday."


def test_json_is_as_documented(run):
    code, out, notes = run("a.txt --dct 2024-05-09 --format json")
    record = json.loads(out)
    event, day = record["events"][0], "2024-05-06"
    assert (code, notes) == (0, ["navytime: creation date: 1 from --dct"])
    assert (
        record.items()
        >= {"id": "a", "dct": "2024-05-09", "dct_source": "option", "text": TEXT}.items()
    )
    assert (
        event.items()
        >= {"id": "e1", "start": 7, "end": 11, "class": "OCCURRENCE", "status": "asserted"}.items()
    )
    assert event["anchor"].items() >= {"begin": [day, day], "end": [day, day], "label": day}.items()
    assert record["times"][0].items() >= {"id": "t1", "value": day, "first_day": day}.items()
    assert ("e1", "t1", "IS_INCLUDED") in [tuple(link.values())[:3] for link in record["links"]]


def test_a_real_process_reads_standard_input_and_writes_timeml_to_a_pipe():
    command = [sys.executable, "-m", "navytime.annotate", "-", "--dct", "9 May 2024"]
    result = subprocess.run(
        command, input=f"Café: {TEXT}".encode(), capture_output=True, check=True
    )
    assert 'tanchor="2024-05-06">fell</EVENT>' in result.stdout.decode()


@pytest.mark.parametrize(
    ("output", "opening"),
    [
        ("o.json", "{"),
        ("o.jsonl", "{"),
        ("o.tml", "<?xml"),
        ("o.txt", "when "),
        ("o.csv", "when,"),
        ("o.HTML", "<!DOCTYPE html>"),
    ],
)
def test_the_format_follows_the_ending(run, output, opening):
    assert run(f"a.txt --dct 2024-05-09 -o {output}")[:2] == (0, "")
    assert Path(output).read_text().startswith(opening)


def test_tempeval3_has_no_anchors(run):
    out = run("a.txt --format tempeval3")[1]
    assert "<EVENT" in out
    assert "tanchor" not in out


def test_a_folder_gets_a_file_for_each_document(run, sample):
    Path("in").mkdir()
    Path("in/b.tml.TE3input").write_text(to_timeml(sample[0]))
    Path("in/c.jsonl").write_text('{"text": "It fell.", "id": "../up"}\n{"text": "It rose."}')
    Path("in/.hidden").write_bytes(b"\0")
    assert run("a.txt in -o out/")[0] == 0
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "_._up.tml",
        "a.tml",
        "b.tml",
        "c-2.tml",
    ]


def test_notes_on_creation_dates(run):
    Path("b.txt").write_text(f"OSLO, May 2, 2024 (Wire) - {TEXT}")
    assert "its dateline says 2024-05-02" in run("b.txt --dct 2024-05-09")[2][0]
    _, out, notes = run("a.txt b.txt a.txt --format json")
    assert [json.loads(line)["dct"] for line in out.splitlines()] == [None, "2024-05-02", None]
    assert len(notes) == 2
    assert "1 from a dateline" in notes[0]
    assert "no creation date for 2 of 3" in notes[1]
    assert json.loads(run("a.txt --dct today --format json")[1])["dct"] == str(date.today())


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.txt", None, "No such file"),
        ("image.png", b"\x89PNG\r\n\x1a\n\0\0\0\r", "binary"),
        ("cut.tml", b"<TimeML><TEXT>It", "broken XML"),
        ("wide.csv", b"title,words\nA,B\n", "--text-column"),
        ("short.conllu", b"1\tIt\n", "10 columns"),
        ("bad.jsonl", b'{"text": "x", "dct": "2024-13-45"}', "not a date"),
    ],
)
def test_a_bad_input_gets_one_line_and_the_rest_finish(run, name, content, cause):
    if content:
        Path(name).write_bytes(content)
    code, out, notes = run(f"{name} --format json")
    assert (code, out, len(notes)) == (1, "", 1)
    assert name in notes[0]
    assert cause in notes[0]
    code, out, _ = run(f"{name} a.txt --format json")
    assert (code, json.loads(out)["id"]) == (1, "a")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.txt --dct 2024-02-30", "not a date"),
        ("a.txt --model nope", "default, tempeval, paper"),
        ("a.txt --format pdf", "invalid choice"),
        ("a.txt --min-confidence 7", "from 0 to 1"),
        ("a.txt --parser nope -o o.json", "builtin"),
        ("a.txt -o o.ods", "no format is written as .ods"),
        ("a.txt --from 2025 --to 2024", "after it ends"),
        ("a.txt --from 03/04/2021", "may be"),
        ("a.txt --status true", "asserted, negated"),
        ("a.txt --only times --about x", "cannot go with"),
        ("a.txt --resume", "-o with a file"),
        ("a.txt -o ./a.txt", "is an input"),
        ("a.txt -o . --format table", "is an input"),
        ("a.txt a.txt -o out/", "also that of"),
        ("a.txt a.txt -o both.tml", "holds one document"),
    ],
)
def test_a_wrong_call_writes_nothing(run, arguments, cause):
    code, out, notes = run(arguments)
    assert (code, out, len(notes)) == (2, "", 1)
    assert cause in notes[0]
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"a.txt": TEXT}


def test_an_input_is_not_replaced_under_another_name(run):
    Path("alias.json").symlink_to("a.txt")
    assert run("a.txt -o alias.json")[0] == 2


def test_an_output_is_replaced_only_by_a_complete_one(run):
    Path("o.json").write_text("earlier")
    assert run("gone.txt -o o.json")[0] == run("a.txt gone.txt -o o.json")[0] == 1
    assert Path("o.json").read_text() == "earlier"
    assert json.loads(Path("o.partial.json").read_text())["id"] == "a"
    assert run("a.txt -o o.json")[0] == 0
    assert json.loads(Path("o.json").read_text())["id"] == "a"


@pytest.mark.parametrize("text", ["", " \n\n", "?!"])
@pytest.mark.parametrize("model", ["paper", "default"])
def test_empty_text_gives_an_empty_result(run, text, model):
    Path("a.txt").write_text(text)
    code, out, _ = run(f"a.txt --format json --model {model}")
    assert code == 0
    assert json.loads(out).items() >= {"text": text, "events": [], "times": [], "links": []}.items()


def test_an_input_without_records_is_remarked_on(run):
    Path("a.csv").write_text("date,text\n")
    assert run("a.csv --format json") == (0, "", ["navytime: the input holds no documents"])


@pytest.mark.parametrize("is_current", [True, False])
def test_a_model_that_learned_from_an_older_builtin_parser_gets_one_note(run, parser, is_current):
    path = shutil.copytree(model_folder("paper"), Path("mine")) / "manifest.json"
    manifest = json.loads(path.read_text())
    manifest["parser"]["fingerprint"] = parser.fingerprint if is_current else "0" * 16
    path.write_text(json.dumps(manifest))
    code, _, notes = run("a.txt a.txt --model mine")
    assert code == 0
    assert sum("another version of the built-in" in note for note in notes) == (not is_current)


def test_a_model_that_learned_from_another_parser_gets_one_note(run, capsys):
    manifest = shutil.copytree(model_folder("paper"), Path("mine")) / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"builtin"', '"stanza"'))
    Path("a.conllu").write_text("1\tFell\tfall\tVERB\tVBD\t_\t0\troot\t_\t_\n")
    remark = (
        "navytime: the model mine was trained with --parser stanza, and may do worse with builtin"
    )
    assert run("a.txt a.txt --model mine")[2].count(remark) == 1
    assert remark not in run("a.conllu --model mine")[2]
    assert not any("trained with" in line for line in run("a.txt --model paper")[2])
    assert main(["evaluate", "sample", "mine"]) == 0
    assert remark in capsys.readouterr().err


def test_given_needs_annotations(run):
    code, _, notes = run("a.txt --given entities")
    assert code == 1
    assert "needs marked events" in notes[0]


def test_text_cannot_steer_a_terminal_or_a_spreadsheet(run):
    Path("b.jsonl").write_text(json.dumps({"id": "=1+1", "text": "@x \x1b[2J Prices fell."}))
    assert "\x1b" not in run("b.jsonl --format table")[1]
    row = next(csv.DictReader(io.StringIO(run("b.jsonl --format csv")[1])))
    assert row["source"] == "'=1+1"
    assert row["sentence"].startswith("'@x")


def test_times_alone(run):
    Path("a.txt").write_text("It fell on 03/04/2021.")
    assert "2021-04-03" in run("a.txt --only times --day-first --format table")[1]


def test_times_alone_as_a_spreadsheet(run):
    (row,) = csv.DictReader(io.StringIO(run("a.txt --only times --dct 2024-05-09 --format csv")[1]))
    assert (row["text"], row["first_day"]) == ("Monday", "2024-05-06")


def test_records_that_share_an_output_name_are_refused_before_any_is_written(run):
    Path("b.csv").write_text("id,text\nx,It fell.\nX,It rose.\n")
    code, _, notes = run("a.txt b.csv -o out/")
    assert (code, Path("out").exists()) == (2, False)
    assert "b.csv, line 3: its output out/X.tml is also that of b.csv, line 2" in notes[0]


def test_an_empty_folder_is_a_failure(run):
    Path("in").mkdir()
    assert run("in --format json") == (1, "", ["navytime: in: this folder has no documents"])


@pytest.mark.parametrize(("order", "day"), [("day", "2021-04-03"), ("month", "2021-03-04")])
def test_an_ambiguous_date_needs_an_order(run, order, day):
    Path("b.csv").write_text("Date;Body\n03/04/2021;It fell.\n")
    assert f"--{order}-first" in run("b.csv")[2][0]
    assert json.loads(run(f"b.csv --{order}-first --format json")[1])["dct"] == day


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_encodings_and_line_endings_give_the_same_timeline(run, encoding, ending):
    text = "Café shuts\n\nThe café’s owners closed\nit on Monday. They “left” in 2020.\n"
    Path("a.txt").write_bytes(text.encode())
    clean = run("a.txt --dct 2024-05-09 --format table --events all")
    Path("a.txt").write_bytes(text.replace("\n", ending).encode(encoding))
    assert run("a.txt --dct 2024-05-09 --format table --events all") == clean
    assert "The café’s owners closed" in clean[1]


def test_conllu_brings_its_own_parse(run):
    rows = ["1 Prices price NOUN NNS _ 2 obj _ _", "2 fell fall VERB VBD _ 0 root _ _"]
    rows += ["3 we we PRON PRP _ 2 nsubj _ _"]
    Path("b.conllu").write_text("\n".join(rows).replace(" ", "\t") + "\n")
    (event,) = [
        mention
        for mention in json.loads(run("b.conllu --format json")[1])["events"]
        if mention["text"] == "fell"
    ]
    assert event["subject"] == "we"


def test_records_bring_their_own_event_spans(run):
    Path("b.jsonl").write_text(json.dumps({"text": TEXT, "events": [[0, 6]]}))
    record = json.loads(run("b.jsonl --given events --format json")[1])
    assert [mention["text"] for mention in record["events"] + record["times"]] == [
        "Prices",
        "Monday",
    ]
    assert "meta" not in record


def test_a_filtered_page_holds_no_text_that_it_does_not_need(run):
    Path("b.txt").write_text("The mill closed.")
    page = run("a.txt b.txt --about mill --format html")[1]
    assert "The mill closed." in page
    assert TEXT not in page


def test_an_analyst_filters_saved_json_without_annotating_again(run, monkeypatch):
    articles = Path(__file__).parents[2] / "examples" / "articles.csv"
    Path("b.csv").write_bytes(articles.read_bytes())
    filters = "--about northline --about council --from 2024 --to 2024-06 --status asserted"
    direct = {name: run(f"b.csv {filters} --format {name}")[1] for name in ("csv", "table", "html")}
    assert run("b.csv -o saved.json")[0] == 0
    assert (
        json.loads(run("saved.json --only times --format json")[1].splitlines()[0])["events"] == []
    )

    monkeypatch.delattr("navytime.annotator.Annotator._annotate")
    for name, expected in direct.items():
        code, out, notes = run(f"saved.json {filters} --format {name}")
        assert (code, out) == (0, expected)
        assert "the filters kept" in notes[-1]
    rows = {row["event"]: row for row in csv.DictReader(io.StringIO(direct["csv"]))}
    assert "installed" not in rows
    expected = {"when": "10 May 2024", "subject": "Northline Shipping", "paper": "Coast Courier"}
    assert rows["restarted"].items() >= expected.items()
