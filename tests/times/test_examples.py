"""The example tables: texts with every expression and value that they should give."""

import json
import re
from datetime import date
from pathlib import Path
from typing import NamedTuple

import pytest

from navytime.core.document import Document
from navytime.times import TimeTagger
from navytime.times.english import RULES
from navytime.times.grammar import Grammar

HERE = Path(__file__).parent
MARK = re.compile(r"\[([^|\]]+)\|(?:([A-Z]+) )?([^\]]+)\]")


class Example(NamedTuple):
    kind: str
    text: str
    dct: date | None
    expected: list[tuple[str, str, str]]


def marked_examples():
    kind, dct = "", None
    for line in (HERE / "examples.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("## "):
            kind = line[3:]
        elif line.startswith("@ "):
            dct = None if line == "@ none" else date.fromisoformat(line[2:])
        elif line and not line.startswith("#"):
            line = line.replace("\\n", "\n")
            expected = [(text, type_ or "DATE", value) for text, type_, value in MARK.findall(line)]
            yield Example(kind, MARK.sub(r"\1", line), dct, expected)


def reported_faults():
    """Kinds of fault that have been reported against other taggers."""
    tables = (path.read_text(encoding="utf-8") for path in sorted(HERE.glob("*.jsonl")))
    for line in "".join(tables).splitlines():
        case = json.loads(line)
        expected = [(time["text"], time["type"], time["value"]) for time in case["expect"]]
        yield Example(case["kind"], case["text"], date.fromisoformat(case["dct"]), expected)


EXAMPLES = [*marked_examples(), *reported_faults()]


@pytest.fixture(scope="module")
def tagged(parser):
    documents = parser.predict(Document(each.text, dct=each.dct) for each in EXAMPLES)
    return TimeTagger().predict(documents)


@pytest.mark.parametrize("index", range(len(EXAMPLES)), ids=[each.kind for each in EXAMPLES])
def test_example(tagged, index):
    found = [(time.text, time.type, time.value) for time in tagged[index].times]
    assert found == EXAMPLES[index].expected, EXAMPLES[index].text


def test_every_rule_has_an_example():
    grammar = Grammar(RULES)
    charts = (grammar.chart(each.text) for each in EXAMPLES)
    used = {phrase.rule for chart in charts for phrases in chart for phrase in phrases}
    assert [rule.name for rule in RULES if rule not in used] == []


def test_rules_have_distinct_names():
    names = [rule.name for rule in RULES]
    assert len(names) == len(set(names))
