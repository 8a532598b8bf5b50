import shutil
from itertools import chain

import spacy

from navytime import build
from navytime.core.document import Document
from navytime.core.resources import shipped
from navytime.corpora import catalogue
from navytime.syntax.builtin import BuiltinParser

ROWS = """1 Prices _ _ NNS _ 4 nsubj _ _
2-3 didn't _ _ _ _ _ _ _ _
2 did _ _ VBD _ 4 aux _ _
3 n't _ _ RB _ 4 advmod _ _
4 fall _ _ VB _ 0 root _ SpaceAfter=No
5 . _ _ . _ 4 punct _ _

""".replace(" ", "\t")


def test_a_parser_learns_a_tiny_treebank(tmp_path, monkeypatch):
    monkeypatch.setenv("NAVYTIME_DATA", str(tmp_path))
    (tmp_path / "ud-english").mkdir()
    (tmp_path / "ud-english" / "en_ewt-ud-train.conllu").write_text(ROWS * 45)
    shutil.copytree(catalogue._SAMPLE, tmp_path / "tempeval3" / "silver")
    teacher = tmp_path / "teacher"
    nlp = spacy.load(shipped("models") / "parser", exclude=["vocab"])
    for label in chain(*nlp.pipe_labels.values()):
        nlp.vocab.strings.add(label)
    nlp.to_disk(teacher)
    sizes = ["--width", "16", "--depth", "1", "--hidden-width", "16", "--steps", "80"]
    assert (
        build.main(["parser", "--teacher", str(teacher), *sizes, "-o", str(tmp_path / "new")]) == 0
    )
    parse = (
        BuiltinParser(folder=tmp_path / "new").predict([Document("Prices didn't fall.")])[0].parse
    )
    assert parse.tags == ["NNS", "VBD", "RB", "VB", "."]
    assert parse.heads.tolist() == [3, 3, 3, -1, 3]
