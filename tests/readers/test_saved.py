import json
from dataclasses import replace
from datetime import date
from pathlib import Path

import jsonschema
import pytest

import navytime
from navytime import AnnotatedDocument, Columns, InputError
from navytime.core.schema import json_schema
from navytime.readers.inputs import read_entries
from navytime.writers.records import to_json_line

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "released" / "5a3de5b" / "articles.json"


@pytest.fixture
def record(annotator):
    return annotator("Prices fell on Monday.", "2024-05-09").to_dict()


def holds(new, old):
    """Whether `new` has all that `old` has. It may have more keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_the_first_releases_json_opens_whole():
    saved = [json.loads(line) for line in RELEASED.read_text().splitlines()]
    assert all(record["events"] and record["meta"] for record in saved)
    assert holds([document.to_dict() for document in navytime.read(RELEASED)], saved)
    assert all(entry.is_saved for entry in read_entries(RELEASED, Columns()))


@pytest.mark.parametrize("name", ["It", "Café 😀\u2028", "Half \ud83d"])
def test_our_json_is_ascii_and_reads_back_whole(annotator, name):
    record = {"text": f"{name} did not fall in early May.", "dct": "2024-05-09", "url": name}
    document = annotator(record, explain=True)
    line = to_json_line(document)
    assert line.isascii()
    assert document.events
    assert json.loads(line) == document.to_dict()
    assert AnnotatedDocument.from_dict(json.loads(line)) == document


def test_the_published_schema_is_current_and_fits_what_we_write(annotator, gold):
    published = (ROOT / "docs" / "document.schema.json").read_text()
    assert published == json_schema(), "run `make schema`"
    validator = jsonschema.Draft202012Validator(json.loads(published))
    marked = AnnotatedDocument.of(gold["storm"])
    record = annotator(replace(marked, meta={"page": 1}), explain=True).to_dict()
    for valid in (record, marked.to_dict(), json.loads(RELEASED.read_text().splitlines()[0])):
        validator.validate(valid)
    record["events"][0]["confidence"] = 2
    assert not validator.is_valid(record)


def test_another_tools_events_do_not_make_a_record_ours(tmp_path):
    events = [{"start": 3, "end": 7, "text": "fell", "key": True, "anchor": {"begin": [None] * 2}}]
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": "It fell.", "events": events}))
    [entry] = read_entries(tmp_path / "a.jsonl", Columns())
    assert (entry.is_saved, entry.document.events) == (False, ())
    assert entry.document.meta == {"events": events}


def test_corrected_days_outrank_the_likely_ones_and_an_added_field_is_kept(record):
    record["events"][0]["anchor"] |= {"begin": ["2020-01-02"] * 2, "end": ["2020-01-02"] * 2}
    document = AnnotatedDocument.from_dict(record | {"checked by": "me"})
    assert document.events[0].anchor.begin.earliest == date(2020, 1, 2)
    assert document.meta == {"checked by": "me"}
    anchor = document.to_dict()["events"][0]["anchor"]
    assert (anchor["likely"], anchor["label"]) == (["2020-01-02"] * 2, "2020-01-02")


NEW_DAYS = {"begin": ["2025-01-01", "2025-12-31"], "end": ["2025-01-01", "2025-12-31"]}


@pytest.mark.parametrize(
    "edit",
    [NEW_DAYS, {"label": "2025"}, NEW_DAYS | {"label": "2025"}, NEW_DAYS | {"checksum": None}],
)
def test_a_date_is_corrected_by_its_days_or_its_label_or_both(record, edit):
    record["events"][0]["anchor"] |= edit
    anchor = AnnotatedDocument.from_dict(record).to_dict()["events"][0]["anchor"]
    assert anchor["begin"] == anchor["end"] == anchor["likely"] == NEW_DAYS["begin"]
    assert anchor["to_dct"] == "after"


def test_two_corrections_that_disagree_are_refused(record):
    record["events"][0]["anchor"] |= NEW_DAYS | {"label": "2019"}
    with pytest.raises(InputError, match=r"the anchor of e1: .* edited to different dates"):
        AnnotatedDocument.from_dict(record)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("navytime_format", 2, "a later navytime saved this"),
        ("text", "Edited: prices fell.", "e1 does not match"),
        ("events", None, "events: Expected array, got null"),
        ("events.0", 7, "events[0]: Expected object, got int"),
        ("events.0.id", "t1", "the id 't1' is used twice"),
        ("events.0.start", -15, "e1 does not match the text at -15-11"),
        ("events.0.confidence", "nan", "events[0].confidence: Expected float"),
        ("events.0.sentence", [0, 99], "the sentence of e1 must be [start, end] within"),
        ("events.0.anchor.begin", ["2024-05-06"], "events[0].anchor.begin: Expected array of len"),
        ("events.0.anchor.reasons", {"a": "inf"}, "events[0].anchor.reasons[...]: Expected"),
        ("events.0.anchor.label", "soon", "the anchor of e1: its label 'soon' is not a date"),
        ("times.0.first_day", "6 May", "times[0].first_day: expected a day as YYYY-MM-DD"),
        ("links", [{"source": "e1", "target": "t9", "relation": "AFTER"}], "a link names 't9'"),
    ],
)
def test_a_fault_is_named_by_its_field(record, tmp_path, path, value, cause):
    part = record
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        part = part[step]
    part[last] = value
    (tmp_path / "a.json").write_text(json.dumps(record))
    with pytest.raises(InputError) as raised:
        list(navytime.read(tmp_path / "a.json"))
    assert f"a.json, line 1: {cause}" in str(raised.value)
