import re
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from navytime.anchors.rules import RULES, Clues
from navytime.core.document import Document, Event
from navytime.core.periods import period_of
from navytime.core.stage import Request
from navytime.pipeline import Pipeline
from navytime.recipe import merge, read_recipe
from navytime.tables.mentions import Mentions

THURSDAY = date(2024, 3, 14)


def read_examples():
    rule = None
    for line in Path(__file__).with_name("rule_examples.txt").read_text("utf-8").splitlines():
        if line.startswith("## "):
            rule = line[3:]
        elif line and not line.startswith("#"):
            yield rule, *line.replace("\\n", "\n").split(" => ")


EXAMPLES = list(read_examples())


def prepared(annotator, marked):
    """The document with the marked events, and the id of the one in square brackets."""
    marks = list(re.finditer(r"[\[{](\w+)[]}]", marked))
    events = tuple(
        Event(f"e{n + 1}", mark.start() - 2 * n, mark.end() - 2 * n - 2, mark[1])
        for n, mark in enumerate(marks)
    )
    raw = Document(re.sub(r"[][{}]", "", marked), dct=THURSDAY, events=events)
    timed = annotator.pipeline.times.predict(annotator.parser.predict([raw]))
    asked = next(e.id for e, mark in zip(events, marks, strict=True) if mark[0][0] == "[")
    return annotator.pipeline.events.predict(timed, Request(given="events"))[0], asked


def proposed(rule, document, event):
    mentions = Mentions([document])
    proposal = RULES[rule](Clues(mentions))
    is_asked = proposal.events == mentions.ids.index(event)
    days = np.stack([proposal.firsts, proposal.lasts], axis=1)[is_asked].tolist()
    return [tuple(map(date.fromordinal, period)) for period in days]


def test_every_rule_has_an_example_and_says_what_it_does():
    assert {rule for rule, _, period in EXAMPLES if period != "nothing"} | {"dated_object"} == set(
        RULES
    )
    assert all(rule.__doc__ for rule in RULES.values())


@pytest.mark.parametrize(("rule", "marked", "expected"), EXAMPLES)
def test_example(annotator, rule, marked, expected):
    first, _, last = expected.partition("..")
    periods = [] if first == "nothing" else [(period_of(first)[0], period_of(last or first)[1])]
    assert proposed(rule, *prepared(annotator, marked)) == periods


def test_a_time_that_a_parser_hung_on_the_object(annotator):
    document, event = prepared(annotator, "They [fined] the airline in 2019.")
    heads, relations = document.parse.heads.copy(), list(document.parse.relations)
    heads[5], relations[5] = 3, "nmod"
    document = replace(document, syntax=replace(document.parse, heads=heads, relations=relations))
    assert proposed("dated_object", document, event) == [period_of("2019")]
    assert proposed("dated", document, event) == []


def test_a_recipe_switches_a_rule_off(sample):
    def features(changes):
        pipeline = Pipeline(merge(read_recipe("default"), changes)).fit(sample, stages=["anchors"])
        return pipeline.classifiers["anchors.date_period"].vocabulary_.names

    assert "rules=story_time" in features({})
    assert "rules=story_time" not in features({"anchors": {"rules": {"story_time": False}}})
