import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from html import unescape
from itertools import count, islice
from types import SimpleNamespace

import pandas as pd
import pytest

import navytime
from navytime import AnnotatedDocument, Columns, InputError, UsageError

TEXT = "Prices fell on Monday."


@pytest.fixture(scope="module")
def records(sample):
    return [
        {"id": doc.id, "text": doc.text, "dct": doc.dct if n % 2 else None}
        for n, doc in enumerate(sample)
    ]


@pytest.fixture(scope="module")
def together(annotator, records):
    return list(annotator.pipe(records))


def test_batch_order_changes_nothing(annotator, records, together):
    assert list(annotator.pipe(records[::-1]))[::-1] == together


def test_threads_share_an_annotator(annotator, records, together):
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(annotator, records * 2)) == together * 2


def test_workers_change_nothing(annotator, records, together, monkeypatch):
    monkeypatch.setattr("navytime.annotator.BATCH_DOCUMENTS", 1)
    assert list(annotator.pipe(records, n_jobs=2)) == together


def test_an_endless_stream_is_read_only_as_needed(annotator, monkeypatch):
    monkeypatch.setattr("navytime.annotator.BATCH_DOCUMENTS", 2)
    numbers = count()
    assert len(list(islice(annotator.pipe(TEXT for _ in numbers), 4))) == 4
    assert next(numbers) == 4


def test_wrong_calls(annotator):
    with pytest.raises(UsageError, match="call the annotator"):
        annotator.pipe(TEXT)
    with pytest.raises(UsageError, match="links, sr, both"):
        annotator(TEXT, anchors_from="all")
    with pytest.raises(UsageError, match="raise, skip"):
        annotator.pipe([TEXT], on_error="ignore")


def test_the_caller_chooses_what_a_bad_record_does(annotator):
    inputs, errors = [TEXT, None, {"text": TEXT, "dct": "soon"}, TEXT], []
    documents = annotator.pipe(inputs)
    assert next(documents).id == "1"
    with pytest.raises(InputError, match="input 2"):
        next(documents)
    for on_error in ("skip", errors.append):
        assert [doc.id for doc in annotator.pipe(inputs, on_error=on_error)] == ["1", "4"]
    assert [str(error)[:7] for error in errors] == ["input 2", "input 3"]


def test_offsets_are_exact_through_emoji_and_combining_marks(annotator):
    text = "👩‍🔬 The cafe\u0301 🇳🇴 closed on Monday."
    spans = [(mention.start, mention.end) for mention in annotator(text).mentions]
    assert [text[start:end] for start, end in spans][-2:] == ["closed", "Monday"]


def test_a_data_frame_goes_in_and_out(annotator):
    articles = pd.DataFrame(
        {
            "words": ["The mill closed in 2020.", "The mill opened in 1590.", TEXT],
            "Published": pd.to_datetime(["2024-05-09", "2024-05-10", None]),
            "page": [7, 8, 9],
        },
        index=["x", "y", "z"],
    )
    frame = navytime.to_frame(annotator.pipe(articles, columns=Columns(text="words")))
    assert frame[["event", "source", "page"]].to_numpy().tolist() == [
        ["opened", "y", "8"],
        ["closed", "x", "7"],
        ["fell", "z", "9"],
    ]
    assert frame.begin_earliest[0] == pd.Timestamp("1590-01-01")
    assert frame.end_latest.isna().tolist() == [False, False, True]
    assert list(navytime.to_frame([])) == list(annotator(TEXT).to_frame())


def test_the_callers_own_events_are_dated(annotator):
    document = annotator("The shares went down on Monday.", "2024-05-09", events=[(11, 20)])
    (event,) = document.events
    assert (event.text, event.anchor.begin.earliest) == ("went down", date(2024, 5, 6))


@pytest.mark.parametrize(
    ("spans", "cause"),
    [
        ([(7, 99)], "outside"),
        ([(7, 7)], "empty"),
        ([(0, 9), (7, 11)], "overlaps"),
        ([7], "a list of"),
    ],
)
def test_bad_spans_are_refused(annotator, spans, cause):
    with pytest.raises(InputError, match=cause):
        annotator(TEXT, events=spans)


def test_a_parsed_document_is_not_parsed_again(annotator, sample):
    assert annotator(sample[0]).syntax is sample[0].syntax


def test_a_stanza_document_goes_in(annotator):
    def token(text, start, upos, xpos, head, deprel):
        word = SimpleNamespace(
            text=text, upos=upos, xpos=xpos, feats=None, head=head, deprel=deprel
        )
        return SimpleNamespace(start_char=start, end_char=start + len(text), words=[word])

    tokens = [
        token("Prices", 0, "NOUN", "NNS", 2, "nsubj"),
        token("fell", 7, "VERB", "VBD", 0, "root"),
    ]
    sentence = SimpleNamespace(tokens=tokens, constituency=None)
    document = annotator(SimpleNamespace(text="Prices fell", sentences=[sentence]), "2024-05-09")
    assert [(mention.subject, mention.text) for mention in document.events] == [("Prices", "fell")]


def test_json_reads_back_into_the_same_documents(annotator, records, tmp_path):
    documents = list(annotator.pipe((record | {"tags": ["a"]} for record in records), explain=True))
    navytime.write(documents, tmp_path / "saved.json")
    assert list(navytime.read(tmp_path / "saved.json")) == documents
    assert (
        AnnotatedDocument.from_dict(json.loads(json.dumps(documents[0].to_dict()))) == documents[0]
    )


def test_timeml_reads_back_into_the_same_documents(together, tmp_path):
    def layers(document):
        events = [
            (
                mention.id,
                mention.start,
                mention.end,
                mention.event_class,
                mention.tense,
                mention.aspect,
                mention.polarity,
                mention.anchor.quadruple,
            )
            for mention in document.events
        ]
        times = [
            (mention.id, mention.start, mention.end, mention.type, mention.value, mention.mod)
            for mention in document.times
        ]
        links = [replace(link, confidence=1) for link in document.links]
        return document.id, document.text, document.dct, events, times, links

    for document in together:
        navytime.write([document], tmp_path / "saved.tml")
        assert list(map(layers, navytime.read(tmp_path / "saved.tml"))) == [layers(document)]
    with pytest.raises(UsageError, match="holds one document"):
        navytime.write(together, tmp_path / "saved.tml")


def test_a_document_draws_itself_in_a_frame_of_its_own(annotator):
    document = annotator(TEXT)
    before, page, _ = document._repr_html_().rsplit('"', 2)
    assert 'sandbox="allow-scripts' in before and "same-origin" not in before
    assert unescape(page) == document.to_html()


@pytest.mark.parametrize(
    ("text", "word", "fact"),
    [
        ("The bank bought two rivals.", "bought", ("The bank", "bought", "two rivals")),
        ("The bank didn't buy it.", "buy", ("The bank", "didn't buy", "it")),
        ("The bank was sold by the state.", "sold", ("The bank", "was sold", "by the state")),
        ("The bank failed to pay its staff.", "pay", ("The bank", "failed to pay", "its staff")),
        ("The bank closed and left the city.", "left", ("The bank", "left", "the city")),
        ("They sued the bank that fired them.", "fired", ("the bank", "fired", "them")),
        ("The bank closed on Monday.", "closed", ("The bank", "closed", None)),
        ("The bank closed on 12 January 1981.", "closed", ("The bank", "closed", None)),
        ("The bank closed in June 1929.", "closed", ("The bank", "closed", None)),
        ("They opposed the sale of the bank.", "sale", (None, "the sale of the bank", None)),
    ],
)
def test_an_event_reads_as_a_fact(annotator, text, word, fact):
    text = f"It rained. {text}"
    start = text.index(word)
    (event,) = annotator(text, events=[(start, start + len(word))]).events
    assert (event.subject, event.predicate, event.object) == fact
    assert event.sentence == (11, len(text))
