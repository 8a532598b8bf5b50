import json
from datetime import date

import pytest
from xxhash import xxh32_hexdigest

from navytime import InputError
from navytime.corpora import fingerprint, load_corpus, reader_dates

MAY = {"begin": ["2024-05-01", "2024-05-31"], "end": ["2024-05-01", None]}
CLOSED = {"start": 9, "end": 15, "text": "closed", "key": False, "status": "alleged", "anchor": MAY}
RECORD = {"id": "pier", "genre": "news", "dct": "2024-06-03", "text": "The pier closed in May."}


def labelled(folder, *events):
    path = folder / "labels.jsonl"
    path.write_text(json.dumps(RECORD | {"events": events}))
    return load_corpus(path)


def test_a_users_own_labels(tmp_path):
    (document,) = labelled(tmp_path, CLOSED)
    (event,) = document.events
    assert (event.text, event.key, event.status) == ("closed", False, "alleged")
    assert event.anchor.end == (date(2024, 5, 1), None)
    assert (document.dct, document.meta) == (date(2024, 6, 3), {"genre": "news"})
    assert document.has_readers_labels
    assert not any(document.has_readers_labels for document in load_corpus("sample"))


def test_offsets_as_a_data_frame_writes_them(tmp_path):
    assert labelled(tmp_path, CLOSED | {"start": 9.0, "end": "15"}) == labelled(tmp_path, CLOSED)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": 8}, "is ' closed', not 'closed'"),
        ({"end": 99}, "offsets in the text"),
        ({"key": "no"}, "key must be true or false"),
        ({"status": "rumoured"}, "status must be one of asserted"),
        ({"anchor": "2024-05"}, "anchor must have a begin and an end"),
        ({"anchor": MAY | {"end": [None, "2020-01-01"]}}, "runs backwards"),
    ],
)
def test_a_bad_label_is_named(tmp_path, change, cause):
    with pytest.raises(InputError, match=rf"labels.jsonl, line 1: events\[0\]: .*{cause}"):
        labelled(tmp_path, CLOSED | change)


def test_the_fingerprint_covers_key_and_status(tmp_path):
    changes = ({}, {"key": True}, {"status": "planned"})
    assert len({fingerprint(labelled(tmp_path, CLOSED | change)) for change in changes}) == 3


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    """A one-document corpus, and the file that its text is cut from."""
    source = "reader-dates/upstream/kimihiroh/timeset/story.md"
    record = RECORD | {
        "source": source,
        "lines": [[[2, 6]], [], [[8, 17], [19, 25], [27, 36]]],
        "checksum": xxh32_hexdigest(b"Pier\n\nThe pier closed & sank."),
        "anchors": [MAY["begin"] + MAY["end"]],
        "events": [[15, 21, 1, 0, 0]],
    }
    monkeypatch.setattr(reader_dates, "records", lambda corpus: [record])
    monkeypatch.setenv("NAVYTIME_DATA", str(tmp_path))
    (tmp_path / source).parent.mkdir(parents=True)
    return tmp_path / source


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_text_is_cut_from_upstream(upstream, newline):
    upstream.write_text("# Pier\n\nThe pier **closed**\n&amp; sank.", newline=newline)
    (document,) = load_corpus("reader-dates")
    assert document.text == "Pier\n\nThe pier closed & sank."
    assert [(event.text, event.key) for event in document.events] == [("closed", True)]


def test_a_changed_upstream_file_is_refused(upstream):
    upstream.write_text("# Pier\n\nThe pier **opened**\n&amp; sank.")
    with pytest.raises(InputError, match=r"story.md: .*not the text.*delete .*timeset to"):
        load_corpus("reader-dates")


def test_the_corpus_is_rebuilt_whole_and_its_splits_share_no_text(data):
    train, dev = load_corpus("reader-dates"), load_corpus("reader-dates-dev")
    sizes = [(len(split), sum(len(each.events) for each in split)) for split in (train, dev)]
    assert sizes == [(1144, 59724), (194, 9588)]
    genres = {document.meta["genre"] for document in train}
    assert genres == {"news", "biography", "history", "legal", "incident"}
    assert not {each.fingerprint for each in train} & {each.fingerprint for each in dev}
