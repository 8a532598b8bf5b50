from dataclasses import replace
from datetime import date

import pytest

from navytime import AnnotatedDocument
from navytime.core import passages
from navytime.core.document import Document


@pytest.fixture
def short_passages(monkeypatch):
    def shorten():
        monkeypatch.setattr(passages, "PASSAGE_TOKENS", 150)
        monkeypatch.setattr(passages, "CONTEXT_TOKENS", 40)

    return shorten


def test_passages_give_the_events_of_the_whole(annotator, sample, short_passages):
    book = Document("\n\n".join(story.text for story in sample), dct=date(2024, 5, 9))
    whole = annotator(book)
    short_passages()
    note, pieced = annotator.pipe(["It fell in 2020.", book])

    def spans(document):
        return [(e.id, e.start, e.end, e.text, e.sentence, e.tense) for e in document.events]

    assert spans(pieced) == spans(whole)
    assert pieced.times == whole.times
    assert 0.8 * len(whole.links) < len(pieced.links) != len(whole.links)
    assert AnnotatedDocument.from_dict(pieced.to_dict()) == pieced
    assert replace(note, id="a") == replace(annotator("It fell in 2020."), id="a")


def test_an_excerpt_keeps_its_sentences_trees(parser):
    parse = parser.predict([Document("Rain fell. The old mill closed in May. It sold.")])[0].parse
    excerpt = parse.excerpt(3, 10)
    assert excerpt.tree(0) == parse.tree(1)
    assert (excerpt.starts[0], excerpt.heads.min(), excerpt.heads.max()) == (0, -1, 5)
