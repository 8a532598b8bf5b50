from dataclasses import replace
from datetime import date
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import navytime
from navytime.core.document import Anchor, Document, Event, Link, Time
from navytime.core.ordering import Ordering
from navytime.core.periods import period_of
from navytime.core.relations import POINT_ORDER, inverse
from navytime.core.stage import Request
from navytime.core.tanchor import read_tanchor
from navytime.links.candidates import all_candidates, picked_by_rules
from navytime.links.consistency import ConsistentLinks
from navytime.pipeline import Pipeline
from navytime.recipe import merge, read_recipe
from navytime.tables.mentions import Mentions


def story(times=(), **anchors):
    events = tuple(
        Event(name, 0, 0, "", anchor=anchor and Anchor(*read_tanchor(anchor)))
        for name, anchor in anchors.items()
    )
    times = tuple(Time(value, 0, 0, "", "DATE", value, *period_of(value)) for value in times)
    return ConsistentLinks(Document("", dct=date(2024, 5, 9), events=events, times=times))


def accepted(known, *links):
    return [known.add(*link.split()) for link in links]


names = st.sampled_from("abcde")


@given(st.lists(st.tuples(names, st.sampled_from(list(POINT_ORDER)), names), max_size=14))
def test_without_dates_a_story_accepts_what_the_point_algebra_accepts(links):
    known, ordering = story(**dict.fromkeys("abcde")), Ordering()
    assert [known.add(*link) for link in links] == [ordering.add(*link) for link in links]


def test_links_cannot_reorder_times():
    known = story(["2024-03", "2024-03-01", "2024-04"], a=None, b=None)
    assert accepted(known, "a IS_INCLUDED 2024-04", "a BEFORE b", "b BEFORE 2024-03") == [1, 1, 0]
    known = story(["2024-03", "2024-03-01"], a=None)
    assert accepted(known, "a AFTER 2024-03-01", "a BEFORE 2024-03") == [1, 0]
    known = story(["2024-03-01T10:00", "2024-03-01TEV"], a=None)
    assert accepted(known, "a AFTER 2024-03-01TEV", "a BEFORE 2024-03-01T10:00") == [1, 0]


def test_links_cannot_reorder_anchors_even_through_an_undated_event():
    known = story(a="2024-05-02", b=None, c="2024-05-01")
    assert accepted(known, "a BEFORE b", "b BEFORE c", "c BEFORE b") == [1, 0, 1]


def test_events_of_one_day_can_be_ordered():
    known = story(a="2024-05-09", b="2024-05-09")
    assert accepted(known, "a BEFORE b", "b BEFORE t0") == [1, 1]


def contradictions(document):
    """An independent check, by the point algebra and by days."""
    ordering, periods = Ordering(), document.periods
    for x, y in combinations(periods, 2):
        if periods[x].last < periods[y].first:
            ordering.add(x, "BEFORE", y)
        elif periods[y].last < periods[x].first:
            ordering.add(y, "BEFORE", x)
    points = {name: [(day, day) for day in period] for name, period in periods.items()}
    points |= {event.id: event.anchor.quadruple for event in document.events}
    for link in document.links:
        if not ordering.add(link.source, link.relation, link.target):
            yield link
        ends = product(points.get(link.source, ()), points.get(link.target, ()))
        for (x, y), order in zip(ends, POINT_ORDER[link.relation], strict=False):
            if (order <= 0 and x[0] and y[1] and x[0] > y[1]) or (
                order >= 0 and y[0] and x[1] and y[0] > x[1]
            ):
                yield link


def test_the_check_notices_a_contradiction(sample):
    wrong = replace(sample[0], links=(Link("e1", "t0", "AFTER"),))
    assert list(contradictions(wrong))


def test_no_contradiction_in_all_of_silver(annotator, data):
    from navytime.corpora import load_corpus

    documents = list(annotator.pipe(load_corpus("silver")))
    assert sum(len(document.links) for document in documents) > 50_000
    assert not [link for document in documents for link in contradictions(document)]


def test_rules_pick_neighbours_and_main_events(parser):
    text = "He said prices fell on Monday. After talks failed, unions struck."
    spans = {
        word: (text.index(word), text.index(word) + len(word), word)
        for word in "said fell failed struck Monday".split()
    }
    time = Time("Monday", *spans.pop("Monday"), "DATE", "")
    events = tuple(Event(word, *span) for word, span in spans.items())
    mentions = Mentions(parser.predict([Document(text, events=events, times=(time,))]))
    pairs = all_candidates(mentions)
    picked = {
        f"{mentions.ids[x]} {mentions.ids[y]}" for x, y in pairs.select(picked_by_rules(pairs)).rows
    }
    assert picked == {
        "said fell",
        "fell Monday",
        "failed struck",
        "said struck",
        "said t0",
        "struck t0",
    }


@pytest.mark.parametrize("model", ["paper", "default"])
def test_given_pairs_all_get_a_label_without_their_own_being_read(model, sample):
    annotator = navytime.load(model)
    for document in sample[:4]:
        blind = replace(
            document.with_anchors([None] * len(document.events)),
            links=tuple(Link(link.target, link.source, "NONE") for link in document.links),
        )
        seen, unseen = annotator.pipe([document, blind], given="pairs")
        assert [(link.source, link.target) for link in seen.links] == [
            (link.source, link.target) for link in document.links
        ]
        assert [link.relation for link in seen.links] == [
            inverse(link.relation) for link in unseen.links
        ]
        assert seen.events == unseen.events
        assert {link.relation for link in seen.links} <= POINT_ORDER.keys()


def test_linked_times_of_one_value_are_tied(annotator):
    text = "Rain fell on Monday. The bridge shut on Monday. It reopened on Thursday."
    links = annotator(text, "2024-05-09").links
    ties = {(link.source, link.relation, link.target) for link in links if link.source[0] == "t"}
    assert ties == {("t2", "SIMULTANEOUS", "t1"), ("t3", "SIMULTANEOUS", "t0")}


def test_times_are_labelled_by_their_values(annotator, sample):
    lighthouse = next(document for document in sample if document.id == "lighthouse")
    asked = replace(lighthouse, links=(Link("t2", "t1", "NONE"), Link("t1", "t0", "NONE")))
    assert [link.relation for link in annotator(asked, given="pairs").links] == ["AFTER", "BEFORE"]


def test_silver_teaches_only_the_labelers_of_the_weighted_kinds(sample):
    def labeler_features(silver_weights):
        recipe = merge(read_recipe("paper"), {"links": {"silver_weights": silver_weights}})
        model = Pipeline(recipe).fit(sample[:4], sample[4:], stages=["links"])
        return {name: set(each.vocabulary_.names) for name, each in model.links.classifiers.items()}

    without, with_silver = labeler_features({}), labeler_features({"event_dct": 0.5})
    assert with_silver.pop("label_event_dct") > without.pop("label_event_dct")
    assert with_silver == without


def test_silver_does_not_shift_how_common_the_labels_are(sample):
    def all_before(document):
        links = (Link(event.id, "t0", "BEFORE") for event in document.events[1:])
        return replace(document, links=(*links, Link(document.events[0].id, "t0", "AFTER")))

    def odds_of_after(weight):
        changes = {
            "silver_weights": {"event_dct": weight},
            "classifiers": {"label_event_dct": {"c": 1e-6}},
        }
        model = Pipeline(merge(read_recipe("paper"), {"links": changes}))
        model.fit(sample, [all_before(document) for document in sample], stages=["links"])
        pairs = all_candidates(Mentions(sample[:1]))
        answer = model.links.classifiers["label_event_dct"].predict(pairs)["relation"]
        return answer.over(["AFTER"])[0, 0] / answer.over(["BEFORE"])[0, 0]

    assert odds_of_after(1) == pytest.approx(odds_of_after(0), rel=0.05)


@pytest.mark.parametrize(("heeds", "relation"), [(True, "AFTER"), (False, "BEFORE")])
def test_an_anchor_overrules_a_given_pairs_label_only_if_heeded(heeds, relation, parser):
    model = Pipeline.load("tempeval")
    model.links.given_pairs_heed_anchors = heeds
    [document] = model.predict(parser.predict([Document("He resigned.", dct=date(2024, 5, 9))]))
    misdated = document.with_anchors([Anchor(*read_tanchor("2030-01-01"))])
    asked = replace(misdated, links=(Link("e1", "t0", "NONE"),))
    [answer] = model.links.predict([asked], Request(given="pairs"))
    assert (answer.links[0].relation, answer.events) == (relation, misdated.events)
