import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navytime import InputError
from navytime.formats.decoding import decode
from navytime.formats.inputs import read_file
from navytime.formats.records import from_record, to_record

TEXTS = [
    "Café owners “protested” – £5 fines began on Monday.",
    "Café",
    "naïve",
    "ok",
    "£5 é",
    "It fell…",
]


def read(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    complaints = []
    return [document for _, document in read_file(path, complaints.append)], list(
        map(str, complaints)
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", TEXTS)
def test_encodings(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.text(st.characters(exclude_characters="\0\ufeff", exclude_categories=["Cs"])))
def test_utf8_is_always_read_as_utf8(text):
    assert decode(f"It fell. {text}".encode()) == f"It fell. {text}"


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(256)) * 4, b"PK\3\4\x14\0\0\0\x08\0"]
)
def test_binary_files_are_refused(data):
    with pytest.raises(InputError, match="binary"):
        decode(data)


def test_records_keep_their_order_and_other_fields_and_a_bad_one_is_named(tmp_path):
    lines = [
        '{"ID": 7, "Text": "One\u2028line.", "DCT": "March 5, 2021", "url": "u"}',
        "",
        "{broken",
        '{"text": 5}',
        '{"text": "x", "dct": "03/04/2021"}',
        '{"text": "Two.", "dct": null}',
    ]
    documents, complaints = read(tmp_path / "news.jsonl", "\ufeff" + "\r\n".join(lines))
    assert [(own.id, own.text, own.dct, own.meta) for own in documents] == [
        ("7", "One\u2028line.", date(2021, 3, 5), {"url": "u"}),
        ("news-5", "Two.", None, {}),
    ]
    causes = ["line 3: broken JSON", "line 4: a record needs a string", "line 5: the date"]
    assert all(
        f"news.jsonl, {cause}" in line for cause, line in zip(causes, complaints, strict=True)
    )


@pytest.mark.parametrize("content", ['[{"text": "One."}]', '{\n "text": "One."\n}'])
def test_plain_json_is_read_too(tmp_path, content):
    documents, complaints = read(tmp_path / "news.json", content)
    assert ([document.text for document in documents], complaints) == (["One."], [])


def test_our_json_reads_back_whole(annotator):
    record = {"text": "It did not fall in early May.", "dct": "2024-05-09", "url": "u"}
    written = json.loads(json.dumps(annotator(record, explain=True).to_dict()))
    assert written["events"]
    assert to_record(from_record(written, "")) == written


def test_annotations_that_do_not_fit_their_text_are_refused(annotator):
    written = annotator("Prices fell.").to_dict() | {"text": "Edited: prices fell."}
    with pytest.raises(InputError, match="e1 does not match"):
        from_record(written, "")
