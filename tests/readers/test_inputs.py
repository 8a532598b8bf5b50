import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from navytime import InputError
from navytime.readers.decoding import decode
from navytime.readers.inputs import read_file
from navytime.writers.outputs import FORMATS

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
    documents = list(read_file(path, complaints.append))
    return documents, list(map(str, complaints))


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
    assert [(doc.id, doc.text, doc.dct, doc.meta) for doc in documents] == [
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


def test_numbers_that_json_lacks_are_written_as_null(tmp_path):
    [document], _ = read(tmp_path / "a.json", '{"text": "", "size": [1e999, 2]}')
    document.meta["empty cell"] = float("nan")
    written = json.loads("".join(FORMATS["json"].write([document])))
    assert written["meta"] == {"size": [None, 2], "empty cell": None}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", '{"text": "a"}\n{"text": "b"}'.encode("utf-32"), "a.json: this is binary"),
        ("a.json", '[\n{"text": "a\tb"}]', "line 2: broken JSON: Invalid control character at co"),
        ("a.json", '{"text": "", "a": ' + "[" * 700 + "]" * 700 + "}", "nested more than 100"),
        ("a.xml", "<all><TEXT>a</TEXT>\n<TEXT>b</TEXT></all>", "line 2: a second <TEXT>"),
        ("a.tml", "<TimeML><depth></TimeML>", "mismatch"),
        ("a.tml", '<TimeML><DCT><TIMEX3 value="2021"/></DCT></TimeML>', "the creation time: "),
        ("a.conllu", "x" * 5000 + "\t_" * 9, "is not a valid ID"),
        ("a.conllu", "9" * 5000 + "\t_" * 9, "line 1: the id or the head is too large"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_gets_one_short_complaint(tmp_path, name, content, cause):
    documents, [complaint] = read(tmp_path / name, content)
    assert not documents
    assert cause in complaint
    assert len(complaint.removeprefix(str(tmp_path))) < 200
