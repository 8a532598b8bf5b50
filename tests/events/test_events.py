from dataclasses import replace

import pytest

import navytime
from navytime.core.document import Document, Event
from navytime.pipeline import Pipeline
from navytime.recipe import merge, read_recipe

STATUSES = {
    "asserted": [
        "The minister [resigned].",
        "He said the minister [resigned] on Monday.",
        "She managed to [escape].",
        "Prices began to [fall].",
        "They not only [won] but broke the record.",
        "He did not call, but the shop [opened] anyway.",
        "The board decided to sell after profits [fell].",
        "Police [accused] him of stealing.",
        "It will close the plant that it [bought] in 2010.",
        'Asked to comment, she [said] "no".',
        "The news prompted him to [resign].",
        "The firm was forced to [close] two plants.",
    ],
    "negated": [
        "The minister did not [resign].",
        "She has never [visited] Rome.",
        "They failed to [agree].",
        "He refused to [resign].",
        "Nobody [died].",
        "They did not report any [faults].",
        "No passengers were [injured].",
        "He left without [paying].",
        "Guards prevented them from [entering].",
        "Organisers cancelled the [race].",
        "He didn't resign or [apologise].",
    ],
    "planned": [
        "The minister plans to [resign].",
        "The shop will [open] in May.",
        "They are going to [merge].",
        "The trial is scheduled to [start] soon.",
        "The company said it would [close] the plant.",
        "It will close the plant and [sell] the land.",
        "The bank agreed to [buy] its rival.",
    ],
    "hypothetical": [
        "The minister might [resign].",
        "If prices [fall], we sell.",
        "She wants to [leave].",
        "They tried to [escape].",
        "Unions urged him to [resign].",
        "Did he [resign]?",
        "He does not plan to [resign].",
    ],
    "alleged": [
        "He was accused of [stealing] a car.",
        "She allegedly [stole] the money.",
        "Prosecutors allege that he [lied].",
        "He was charged with [killing] a guard.",
        "He denied [taking] the money.",
        "The alleged [attack] shocked the town.",
    ],
}


def marked(annotator, sentence):
    start, end = sentence.index("["), sentence.index("]") - 1
    text = sentence.replace("[", "").replace("]", "")
    document = Document(text, events=(Event("e1", start, end, text[start:end]),))
    return annotator(document, given="entities").events[0]


CASES = [(status, sentence) for status in STATUSES for sentence in STATUSES[status]]
# Readers differ on whether these happened, so the model that learns from them is not held to one.
DEBATABLE = ("They tried to [escape].", "He does not plan to [resign].")


@pytest.fixture(scope="module")
def by_rules():
    return navytime.load("tempeval")


@pytest.mark.parametrize(("status", "sentence"), CASES)
def test_status_by_rule(by_rules, status, sentence):
    event = marked(by_rules, sentence)
    assert event.status == status
    assert event.cue is None if status == "asserted" else event.cue in sentence.lower()


@pytest.mark.parametrize(("status", "sentence"), [c for c in CASES if c[1] not in DEBATABLE])
def test_learned_status(annotator, status, sentence):
    assert marked(annotator, sentence).status == status


def test_polarity_turns_only_on_the_event_itself(annotator):
    sentences = ["He did not [go].", "He failed to [go].", "He [went]."]
    assert [marked(annotator, sentence).polarity for sentence in sentences] == ["NEG", "POS", "POS"]


@pytest.mark.parametrize("model", ["paper", "default"])
def test_events_and_attributes(model):
    events = navytime.load(model)(
        "Officials said the bank has raised rates and will cut jobs."
    ).events
    assert [(e.text, e.event_class, e.tense, e.aspect) for e in events] == [
        ("said", "REPORTING", "PAST", "NONE"),
        ("raised", "OCCURRENCE", "PRESENT", "PERFECTIVE"),
        ("cut", "OCCURRENCE", "FUTURE", "NONE"),
    ]


def test_given_attributes_are_kept_and_missing_ones_filled(annotator, sample):
    document = sample[0]
    odd = replace(document.events[0], tense="FUTURE", aspect=None)
    event = annotator(replace(document, events=(odd,), links=()), given="entities").events[0]
    assert (event.id, event.tense, event.aspect) == (odd.id, "FUTURE", "NONE")


def test_a_readers_events_as_silver_teach_only_extent(sample):
    def as_read(document):
        events = (replace(e, event_class=None, status="asserted") for e in document.events)
        return replace(document, events=tuple(events))

    def features(weight):
        model = Pipeline(merge(read_recipe("tempeval"), {"events": {"reader_weight": weight}}))
        model.fit(sample[:4], list(map(as_read, sample[4:])), stages=["events"])
        return {name: {*each.vocabulary_.names} for name, each in model.events.classifiers.items()}

    without, with_reader = features(0), features(0.5)
    assert len(with_reader.pop("detect")) > len(without.pop("detect"))
    assert with_reader == without
