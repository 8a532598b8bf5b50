from dataclasses import replace
from datetime import date

import pytest

from navytime.core.document import Anchor, Document, Event
from navytime.core.tanchor import read_tanchor, write_tanchor
from navytime.pipeline import Pipeline
from navytime.recipe import merge, read_recipe
from navytime.scoring.tasks import entities_only

# One sentence for each kind of path through the tree.
PATHS = [
    ("The mayor speaks.", "speaks", "2024-05-09"),
    ("The mill closed in 2021.", "closed", "(after 2021-01-01, before 2021-12-31)"),
    ("The firm resigned over a plan for 2030.", "resigned", "before 2024-05-09"),
    ("The ship sank after 2019.", "sank", "(after 2019-12-31, before 2024-05-09)"),
    ("Prices rose throughout 2022.", "rose", "(begin:2022-01-01, end:2022-12-31)"),
    ("She has ruled since 2015.", "ruled", "(begin:2015-01-01, end:after 2024-05-09)"),
]


@pytest.fixture(scope="module")
def taught(parser):
    loose = {name: {"c": 100} for name in ("span", "event_dct", "relevance", "event_time")}
    model = Pipeline(merge(read_recipe("decision-tree"), {"anchors": {"classifiers": loose}}))
    documents = []
    for text, word, anchor in PATHS:
        start = text.index(word)
        event = Event("e1", start, start + len(word), word, anchor=Anchor(*read_tanchor(anchor)))
        documents.append(Document(text, dct=date(2024, 5, 9), events=(event,)))
    documents = model.times.predict(parser.predict(documents))
    return model.fit(documents * 2, stages=["anchors"]), documents


def test_every_path_leads_to_its_anchor(taught):
    model, documents = taught
    answers = [doc.events[0].anchor for doc in model.anchors.predict(entities_only(documents))]
    assert [write_tanchor(each.quadruple) for each in answers] == [path[2] for path in PATHS]
    assert all(0.5 < each.confidence <= 1 for each in answers)


def test_without_a_creation_date_the_relation_to_it_remains(taught):
    model, documents = taught
    [undated] = model.anchors.predict(entities_only([replace(documents[0], dct=None)]))
    assert undated.events[0].anchor.to_dct == "on"


def test_a_trained_tree_loads_and_takes_texts_without_events_or_times(sample, parser, tmp_path):
    model = Pipeline(read_recipe("decision-tree")).fit(sample)
    model.save(tmp_path / "tree", {})
    loaded = Pipeline.load(tmp_path / "tree")
    assert loaded.predict(sample[:2]) == model.predict(sample[:2])
    for text, events in (("Hello.", 0), ("The storm destroyed the bridge.", 1)):
        [answer] = loaded.predict(parser.predict([Document(text, dct=date(2024, 5, 9))]))
        assert sum(event.anchor is not None for event in answer.events) >= events
