"""Extreme texts through the whole command. A quadratic step would take minutes on them."""

import json
from datetime import date, timedelta
from pathlib import Path

import pytest

from navytime.readers.timeml import read_timeml

OPENING, ENDING = "Prices fell on Monday. ", " They will rise tomorrow."


@pytest.fixture
def annotate(run):
    """The JSON record of a file, once every other format has been written from it too."""

    def annotate(content, name="a.txt"):
        Path(name).write_text(content)
        assert run(f"{name} --dct 2024-05-09 -o a.json")[0] == 0
        for ending in ("tml", "csv", "html", "txt"):
            assert run(f"a.json -o out.{ending}")[0] == 0
        record = json.loads(Path("a.json").read_text())
        timeml = read_timeml(Path("out.tml").read_bytes(), "")
        assert (timeml.text, len(timeml.events)) == (record["text"], len(record["events"]))
        return record

    return annotate


def values(record):
    return [time["value"] for time in record["times"]]


@pytest.mark.parametrize("piece", ["x", "(", "9"])
def test_a_token_of_100_000_characters(annotate, piece):
    record = annotate(f"{OPENING}{piece * (100_000 // len(piece))}.{ENDING}")
    assert values(record) == ["2024-05-06", "2024-05-10"]
    assert {"fell", "rise"} <= {event["text"] for event in record["events"]}


def test_a_text_with_no_punctuation(annotate):
    record = annotate("the bank said prices fell yesterday and " * 2000)
    assert values(record) == ["2024-05-08"] * 2000
    assert sum(event["text"] == "fell" for event in record["events"]) > 1900
    assert len(record["links"]) < 10 * len(record["events"])


def test_a_table_of_20_000_dates(annotate):
    days = [str(date(1950, 1, 1) + timedelta(number)) for number in range(20_000)]
    rows = (f"{day}\t{'yes' if number % 50 else 'It opened.'}" for number, day in enumerate(days))
    record = annotate("\n".join(rows))
    assert values(record) == days
    assert sum(event["text"] == "opened" for event in record["events"]) > 350


def test_a_sentence_with_500_verbs(annotate):
    record = annotate(f"On Monday he {'ran, jumped, ' * 249}slipped and fell.")
    assert values(record) == ["2024-05-06"]
    assert len(record["events"]) > 450
    assert record["events"][0]["anchor"]["to_dct"] == "before"
    assert len(record["links"]) < 10 * len(record["events"])


def nested(depth):
    return f"<TimeML><TEXT>{'<s>' * depth}{OPENING}{'</s>' * depth}</TEXT></TimeML>"


def test_deep_xml(annotate):
    record = annotate(nested(250), "a.tml")
    assert (record["text"], values(record)) == (OPENING, ["2024-05-06"])


def test_xml_that_is_too_deep_is_named_and_the_rest_finish(run):
    Path("deep.tml").write_text(nested(100_000))
    code, out, notes = run("deep.tml a.txt --format json")
    assert (code, json.loads(out)["id"]) == (1, "a")
    assert notes[0] == "navytime: deep.tml: broken XML: the tags are nested too deeply"
