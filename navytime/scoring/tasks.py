"""Ways to run a model on gold documents. Each hides the answers that it is scored on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from navytime.anchors.anchorer import SOURCES, infer
from navytime.core.document import DCT_ID, Document, Link
from navytime.core.quadruple import SR_LABELS
from navytime.core.stage import Request
from navytime.pipeline import LEARNED_STAGES, Pipeline
from navytime.scoring.measures import ANCHORS, EVENTS, PAIRS, TIMES
from navytime.scoring.reader import READER
from navytime.tables.mentions import Mentions

Documents = Sequence[Document]


class Task(NamedTuple):
    """`given` is what the model sees, `stages` what it must have learned."""

    given: str
    stages: tuple[str, ...]
    measures: tuple[str, ...]
    run: Callable[[Pipeline, Documents], Documents]


def text_only(documents: Documents) -> list[Document]:
    return [replace(document, events=(), times=(), links=()) for document in documents]


def entities_only(documents: Documents, **hidden: None) -> list[Document]:
    """The events and times, without anchors, a reader's judgments or the `hidden` attributes."""
    blanks: dict[str, Any] = {"anchor": None, "status": None, "key": True, **hidden}
    return [
        replace(doc, links=(), events=tuple(replace(event, **blanks) for event in doc.events))
        for doc in documents
    ]


def pairs_only(documents: Documents) -> list[Document]:
    return [
        replace(bare, links=tuple(Link(link.source, link.target, "NONE") for link in gold.links))
        for bare, gold in zip(entities_only(documents), documents, strict=True)
    ]


def _entities(model: Pipeline, documents: Documents) -> Documents:
    # A reader marks no times, so the model finds them.
    bare = [
        model.times.predict([entities])[0] if gold.has_readers_labels else entities
        for gold, entities in zip(documents, entities_only(documents), strict=True)
    ]
    return model.predict(bare, given="entities")


def _undated(model: Pipeline, documents: Documents) -> Documents:
    # The gold times' values would give the date away, so the times are found afresh.
    undated = [replace(doc, dct=None, dct_source=None, times=()) for doc in documents]
    return model.predict(model.times.predict(entities_only(undated)), given="entities")


def _extents_only(documents: Documents) -> list[Document]:
    return entities_only(documents, event_class=None, tense=None, aspect=None, polarity=None)


def _own_attributes(model: Pipeline, documents: Documents) -> Documents:
    return model.predict(_extents_only(documents), given="entities")


def _labels_from_extents(model: Pipeline, documents: Documents) -> Documents:
    events = (bare.events for bare in _extents_only(documents))
    blind = [replace(doc, events=next(events)) for doc in pairs_only(documents)]
    request = Request(given="pairs")
    return model.links.predict(model.events.predict(blind, request), request)


def _anchors(model: Pipeline, documents: Documents, source: str | None = None) -> Documents:
    return model.anchors.predict(entities_only(documents), Request(anchors_from=source))


def _anchors_in_turn(
    model: Pipeline, documents: Documents, with_dct: bool | None = None
) -> Documents:
    """Anchors from the SRs: to the creation time alone, to the other times alone, or to both."""
    bare = entities_only(documents)
    evidence = model.anchors.sr_evidence(Mentions(bare))
    return infer(bare, (item for item in evidence if with_dct in (None, item[1].time == DCT_ID)))


def _sub_relations(model: Pipeline, documents: Documents) -> Documents:
    """The SR classifiers' answers, as links whose relation is four words."""
    bare = entities_only(documents)
    links: list[list[Link]] = [[] for _ in bare]
    for owner, item in model.anchors.sr_evidence(Mentions(bare)):
        relations = " ".join(SR_LABELS[index] for index in item.probabilities.argmax(axis=1))
        links[owner].append(Link(item.event, item.time, relations))
    return [replace(doc, links=tuple(found)) for doc, found in zip(bare, links, strict=True)]


_RAW, _ENTITIES, _PAIRS = "raw text", "gold entities", "gold pairs"
# The anchors may learn from the links' probabilities.
_DATING = ("links", "anchors")
TASKS = {
    # The whole pipeline, as `annotate` runs it.
    "raw": Task(
        _RAW,
        LEARNED_STAGES,
        (*EVENTS, *TIMES, "awareness", *ANCHORS, *READER),
        lambda model, gold: model.predict(text_only(gold)),
    ),
    "entities": Task(
        _ENTITIES,
        LEARNED_STAGES,
        ("awareness", *ANCHORS, *READER),
        _entities,
    ),
    "pairs": Task(
        _PAIRS,
        LEARNED_STAGES,
        ("awareness", *PAIRS),
        lambda model, gold: model.predict(pairs_only(gold), given="pairs"),
    ),
    "undated": Task(
        "gold events, no creation date",
        LEARNED_STAGES,
        ("anchor", "anchor_to_dct"),
        _undated,
    ),
    "own_attributes": Task("gold extents", LEARNED_STAGES, ANCHORS, _own_attributes),
    # One stage alone.
    "times": Task(_RAW, (), TIMES, lambda model, gold: model.times.predict(text_only(gold))),
    "events": Task(
        _RAW,
        ("events",),
        EVENTS,
        lambda model, gold: model.events.predict(model.times.predict(text_only(gold))),
    ),
    "links": Task(
        _ENTITIES,
        ("links",),
        ("awareness",),
        lambda model, gold: model.links.predict(entities_only(gold)),
    ),
    "labels": Task(
        _PAIRS,
        ("links",),
        ("awareness", *PAIRS),
        lambda model, gold: model.links.predict(pairs_only(gold), Request(given="pairs")),
    ),
    "labels_from_extents": Task(
        "gold pairs, without attributes", ("events", "links"), PAIRS, _labels_from_extents
    ),
    "anchors": Task(_ENTITIES, _DATING, ANCHORS, _anchors),
    # Parts of the anchor stage.
    **{
        f"anchors_from_{source}": Task(
            _ENTITIES, _DATING, ANCHORS, partial(_anchors, source=source)
        )
        for source in SOURCES
    },
    "in_turn": Task(_ENTITIES, _DATING, ANCHORS, _anchors_in_turn),
    "event_dct": Task(_ENTITIES, _DATING, ANCHORS, partial(_anchors_in_turn, with_dct=True)),
    "event_time": Task(_ENTITIES, _DATING, ANCHORS, partial(_anchors_in_turn, with_dct=False)),
    "sub_relations": Task(_ENTITIES, _DATING, (), _sub_relations),
}
# The tasks that measure each stage.
STAGE_TASKS = {
    "all": ("raw", "entities", "pairs", "undated"),
    "times": ("times",),
    "events": ("events",),
    "links": ("links", "labels"),
    "anchors": ("anchors",),
}


def stages_for(tasks: Sequence[str]) -> tuple[str, ...]:
    return tuple(s for s in LEARNED_STAGES if any(s in TASKS[task].stages for task in tasks))
