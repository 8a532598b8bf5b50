from collections import Counter

import pytest

from navytime.core.document import Link
from navytime.core.errors import InputError
from navytime.core.tanchor import read_tanchor
from navytime.corpora import load_corpus
from navytime.corpora.download import checksum, sources
from navytime.corpora.overlays import OVERLAYS, overlaid


@pytest.fixture
def overlay(tmp_path):
    """Lays lines in a corpus's format over the sample."""

    def lay(*lines):
        path, skipped = tmp_path / "labels.txt", Counter()
        path.write_text("".join(line.replace(" ", "\t") + "\n" for line in lines))
        [storm] = overlaid(load_corpus("sample"), path, skipped)
        return storm, sum(skipped.values())

    return lay


def test_timebank_dense_replaces_the_links(overlay):
    lines = ("storm e1 t0 b", "storm t1 e2 i", "storm e1 e3 v", "other e1 e2 a")
    storm, skipped = overlay(*lines)
    assert [link.relation for link in storm.links] == ["BEFORE", "INCLUDES", "VAGUE"]
    assert skipped == 0


def test_matres_names_instances_and_counts_what_it_cannot_place(overlay):
    storm, skipped = overlay("storm saw fall 6 7 EQUAL", "storm saw x 6 99 AFTER")
    assert (storm.links, skipped) == ((Link("e6", "e7", "SIMULTANEOUS"),), 1)


def test_eventtime_replaces_the_anchors(overlay):
    storm, skipped = overlay(
        "storm 0 1 event e1 1 time beginPoint=after2021-01-01before2021-01-16endPoint=xxxx-xx-xx",
        "storm 0 2 event e2 1 time n/a",
    )
    expected = read_tanchor("begin:(after 2021-01-01, before 2021-01-16), end:unknown")
    assert [event.anchor.quadruple for event in storm.events if event.anchor] == [expected]
    assert skipped == 1


def test_a_damaged_line_is_named(overlay):
    with pytest.raises(InputError, match=r"labels\.txt, line 2"):
        overlay("storm e1 t0 b", "storm e1")


@pytest.mark.parametrize(
    ("corpus", "training_pairs", "test_pairs"),
    [
        ("timebank-dense", 7776, 2231),
        ("matres", 12736, 837),
        ("tddiscourse-man", 3987, 1500),
        ("tddiscourse-auto", 32607, 4258),
    ],
)
def test_the_standard_splits(data, corpus, training_pairs, test_pairs):
    train, test = load_corpus(f"{corpus}-train"), load_corpus(f"{corpus}-test")
    assert sum(len(document.links) for document in train) == training_pairs
    assert sum(len(document.links) for document in test) == test_pairs
    assert {doc.fingerprint for doc in train}.isdisjoint(doc.fingerprint for doc in test)


@pytest.mark.parametrize("corpus", ["tbet", "timebank-dense", "eventtime", "matres"])
def test_the_development_split_and_the_rest_make_up_the_training_set(data, corpus):
    train, rest, dev = (
        [document.id for document in load_corpus(f"{corpus}-{split}")]
        for split in ("train", "train-nodev", "dev")
    )
    assert dev
    assert rest + dev == train


def test_eventtime_accounts_for_every_event(data):
    notes = []
    documents = load_corpus("eventtime-train", notes.append)
    documents += load_corpus("eventtime-test", notes.append)
    anchored = sum(event.anchor is not None for doc in documents for event in doc.events)
    skipped = sum(int(note.split()[2]) for note in notes)
    assert (len(documents), anchored, skipped) == (36, 1488, 10)


def test_the_label_files_are_the_pinned_ones(data):
    for name in {labels for parts in OVERLAYS.values() for _, labels in parts}:
        assert checksum([data / name]) == sources()[name].sha256
