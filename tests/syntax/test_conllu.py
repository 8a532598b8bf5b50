import re
import subprocess
import sys
from datetime import date
from pathlib import Path
from unicodedata import normalize

import pytest

from navytime.core.errors import InputError, UsageError
from navytime.syntax.conllu_reader import read_conllu
from navytime.syntax.parsers import get_parser

TREEBANK = Path(__file__).with_name("treebank.conllu").read_text(encoding="utf-8")


def without_columns(*numbers):
    rows = (line.split("\t") for line in TREEBANK.splitlines())
    return "\n".join("\t".join("_" if n in numbers else c for n, c in enumerate(r)) for r in rows)


def summary(text):
    return [
        (doc.id, doc.text, doc.parse.tags, doc.parse.heads.tolist(), doc.parse.starts.tolist())
        for doc in read_conllu(text, "news")
    ]


def test_documents_with_their_names_dates_and_syntax():
    first, second = read_conllu(TREEBANK, "news")
    assert [(doc.id, doc.dct) for doc in (first, second)] == [
        ("prices", date(2024, 5, 9)),
        ("news-2", None),
    ]
    assert first.text == "Prices fell on Monday.\nTraders don't expect a recovery."
    parse = first.parse
    assert [first.text[a:b] for a, b in zip(parse.starts, parse.ends, strict=True)] == parse.words
    assert parse.words[6:8] == ["do", "n't"]
    assert parse.heads.tolist() == [1, -1, 3, 1, 1, 8, 8, 8, -1, 10, 8, 8]
    assert str(parse.tree(0)[0, 1]) == "(VP (VBD fell) (PP (IN on) (NP (NNP Monday))))"
    assert second.parse.relations[4] == "obl:unmarked"


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + TREEBANK.replace("\n", "\r\n"),
        TREEBANK.replace("\n\n", "\n \n\n").replace("# newdoc\n", "# newdoc\n\n").rstrip(),
        re.sub("# text.*\n", "", TREEBANK),
        TREEBANK.replace("SpaceAfter=No", "_"),
        TREEBANK.replace("3\ton", "2.1\tfell\t_\t_\t_\t_\t_\t_\t2:conj\t_\n3\ton"),
        without_columns(4),
        without_columns(3, 5),
    ],
    ids=["windows", "blank lines", "no text", "no spacing", "empty node", "no xpos", "only xpos"],
)
def test_other_ways_to_write_the_same(variant):
    assert summary(variant) == summary(TREEBANK)


@pytest.mark.parametrize(("in_text", "in_words"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_the_text_and_the_words_may_encode_accents_differently(in_text, in_words):
    lines = (
        TREEBANK.replace("Prices", "Cafés").replace("don't", "dón't").replace("\tdo\t", "\tdó\t")
    )
    mixed = (
        normalize(in_text if line[:1] == "#" else in_words, line) for line in lines.split("\n")
    )
    document = read_conllu("\n".join(mixed), "news")[0]
    parse = document.parse
    assert document.text.startswith(normalize(in_text, "Cafés fell"))
    spans = [document.text[a:b] for a, b in zip(parse.starts, parse.ends, strict=True)]
    assert spans == [normalize(in_text, word) for word in parse.words]


def test_words_that_do_not_spell_their_token_share_its_characters():
    document = read_conllu(TREEBANK.replace("3\tn't", "3\tnot"), "news")[0]
    parse = document.parse
    assert (parse.words[7], document.text[parse.starts[7] : parse.ends[7]]) == ("not", "n't")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# text = Nothing\n", "no words"),
        ("Prices fell.", "line 1: CoNLL-U has 10 columns"),
        (TREEBANK.replace("\tobj\t", "\tdobj\t"), "line 19: 'recovery' .*'dobj'.* not in Univ"),
        (without_columns(4, 5), "line 6: 'fell' is tagged 'VERB'; tense is read from"),
        (without_columns(6, 7), "line 5: 'Prices' has no head"),
        (TREEBANK.replace("\t0\troot", "\t1\tconj"), "line 6: the head of 'fell' makes a cycle"),
        (TREEBANK.replace("\t4\tcase", "\t9\tcase"), "line 7: .* outside the sentence"),
        (TREEBANK.replace("\t4\tcase", "\tfour\tcase"), "line 7: 'four'"),
        (TREEBANK.replace("\n\n", "\n"), "line 12: expected word 6"),
        (TREEBANK.replace("2-3", "2-9"), "line 11: .* lacks a word"),
        (TREEBANK.replace("= Prices", "= Costs"), "line 1: the token 'Prices' is not in"),
        (TREEBANK.partition("5\ttomorrow")[0], "line 28: the words stop before 'tomorrow.'"),
        (TREEBANK.replace("2024-05-09", "05/09/24"), "line 1: `# dct` must be like"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals_name_the_line_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_conllu(text, "news")


def test_the_shipped_model_reads_it(annotator):
    document, _ = annotator.pipeline.predict(read_conllu(TREEBANK, "news"))
    assert document.events[0].text == "fell"
    assert document.events[0].anchor.begin == (date(2024, 5, 6),) * 2


def test_an_unknown_parser_or_a_missing_extra_gets_one_line(monkeypatch):
    with pytest.raises(UsageError, match="builtin, stanza, stanza:FOLDER; got 'corenlp'"):
        get_parser("corenlp")
    monkeypatch.setitem(sys.modules, "stanza", None)
    with pytest.raises(UsageError, match=r"pip install '\.\[stanza\]'"):
        get_parser("stanza")


def test_the_extras_are_imported_only_when_asked_for():
    script = "import sys, navytime; navytime.load(model='paper')('It fell.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"stanza", "navytime.anchors.neural.lstm"} & set(loaded)
