"""`make parser`, with a tiny stand-in for the pretrained transformer."""

import json
import random
import shutil

import numpy as np
import pytest

from navytime import build
from navytime.core.document import Document
from navytime.corpora import catalogue
from navytime.syntax.builtin import WEIGHTS, BuiltinParser
from navytime.syntax.network import Network
from navytime.syntax.training.sentences import (
    Sentence,
    as_headline,
    as_list_item,
    batches,
    read_treebank,
    vary,
)

ROWS = """1 Prices _ _ NNS _ 4 nsubj _ _
2-3 didn’t _ _ _ _ _ _ _ _
2 did _ _ VBD _ 4 aux _ _
3 n’t _ _ RB _ 4 advmod _ _
4 fall _ _ VB _ 0 root _ SpaceAfter=No
5 . _ _ . _ 4 punct _ _

""".replace(" ", "\t")
PASSIVE = Sentence(
    [" The", " shop", " was", " sold", "."],
    ["DT", "NN", "VBD", "VBN", "."],
    [1, 3, 3, 3, 3],
    ["det", "nsubj:pass", "aux:pass", "root", "punct"],
)
ACTIVE = Sentence([" She", " left"], ["PRP", "VBD"], [1, 1], ["nsubj", "root"])


@pytest.fixture
def command(tmp_path, monkeypatch):
    transformers = pytest.importorskip("transformers")
    monkeypatch.setenv("NAVYTIME_DATA", str(tmp_path))
    monkeypatch.setenv("NAVYTIME_CACHE", str(tmp_path / "cache"))
    (tmp_path / "ud-english").mkdir()
    for part, copies in {"train": 500, "dev": 1, "test": 1}.items():
        (tmp_path / "ud-english" / f"en_ewt-ud-{part}.conllu").write_text(ROWS * copies, "utf-8")
    (tmp_path / "tempeval3" / "silver").mkdir(parents=True)
    shutil.copy(min(catalogue._SAMPLE.glob("*.tml")), tmp_path / "tempeval3" / "silver")
    records = [{"id": "kept", "text": "Wages didn't fall."}, {"id": "test", "text": "Zebras ran."}]
    (tmp_path / "text.jsonl").write_text("\n".join(map(json.dumps, records)))
    (tmp_path / "test.jsonl").write_text(json.dumps(records[1]))

    pieces = "[PAD] [UNK] [CLS] [SEP] [MASK] prices did n ' t fall .".split()
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(tmp_path / "teacher")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 1}
    config = transformers.BertConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes)
    transformers.BertModel(config).save_pretrained(tmp_path / "teacher")
    return [
        *("parser", str(tmp_path / "text.jsonl"), "--leave-out", str(tmp_path / "test.jsonl")),
        *("--teacher", str(tmp_path / "teacher"), "--teacher-epochs", "2"),
        *("--width", "16", "--epochs", "3", "-o", str(tmp_path / "new")),
    ]


def test_an_interrupted_run_resumes_and_learns(command, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("navytime.syntax.training.student.BATCH_TOKENS", 100)
    assert build.main(command) == 0
    parser = BuiltinParser(folder=tmp_path / "new")
    parse = parser.predict([Document("Prices didn't fall.")])[0].parse
    assert parse.tags == ["NNS", "VBD", "RB", "VB", "."]
    assert parse.heads.tolist() == [3, 3, 3, -1, 3]
    (labels,) = (tmp_path / "cache" / "parser").glob("labels-*")
    texts = ["".join(forms) for forms, *_ in json.loads(labels.read_text())]
    assert " Wages didn't fall." in texts
    assert " Zebras ran." not in texts

    def interrupt(message):
        if message.startswith("student, epoch 2"):
            raise InterruptedError(message)

    next((tmp_path / "cache" / "parser").glob("student-*")).unlink()
    with np.load(tmp_path / "new" / WEIGHTS) as file:
        whole = dict(file)
    with monkeypatch.context() as patch, pytest.raises(InterruptedError):
        patch.setattr(build, "note", interrupt)
        build.build_parser(build.arguments().parse_args(command))
    capsys.readouterr()
    assert build.main(command) == 0
    progress = capsys.readouterr().err
    assert [word in progress for word in ("teacher, ", "labelled", "epoch 2", "epoch 3")] == [
        *(False, False, False, True)
    ]
    with np.load(tmp_path / "new" / WEIGHTS) as resumed:
        assert all(np.array_equal(resumed[name], array) for name, array in whole.items())


def test_a_missing_teacher_is_named(command, tmp_path, capsys):
    (tmp_path / "empty").mkdir()
    assert build.main([*command, "--teacher", str(tmp_path / "empty")]) != 0
    assert f"cannot load the teacher {tmp_path / 'empty'}" in capsys.readouterr().err


def test_numpy_runs_the_network_that_pytorch_trained(tmp_path):
    torch = pytest.importorskip("torch")
    from navytime.syntax.training.student import Student

    torch.manual_seed(0)
    student = Student([PASSIVE, ACTIVE] * 2, width=16)
    for weights in student.parameters():
        torch.nn.init.normal_(weights, std=0.3)
    student.export(tmp_path / WEIGHTS)
    chance, forms = random.Random(0), [*PASSIVE.forms, *ACTIVE.forms, " unseen"]
    sentences = [chance.choices(forms, k=chance.randint(1, 12)) for _ in range(100)]
    expected, network = student.parse(sentences), Network(tmp_path / WEIGHTS)
    same = []
    for sentence in expected:
        tags, heads, relations = network.parse([sentence.forms])
        found = zip(network.tags[tags], heads, network.relations[relations], strict=True)
        same += map(tuple.__eq__, found, zip(*sentence[1:], strict=True))
    # Untrained scores are close, so rounding changes a few.
    assert np.mean(same) > 0.9


def test_the_treebank_keeps_its_spacing(tmp_path):
    (tmp_path / "one.conllu").write_text(ROWS, "utf-8")
    (sentence,) = read_treebank(tmp_path / "one.conllu")
    assert sentence.forms == [" Prices", " did", "n't", " fall", "."]
    assert sentence.heads == [3] * 5


def test_headlines_and_list_items():
    assert as_headline(PASSIVE) == (
        [" Shop", " sold"],
        ["NN", "VBN"],
        [1, 1],
        ["nsubj:pass", "root"],
    )
    assert as_list_item(ACTIVE, " -") == (
        [" -", " Left"],
        ["NFP", "VBD"],
        [1, 1],
        ["punct", "root"],
    )


def test_most_sentences_are_not_varied():
    chance = random.Random(0)
    texts = ["".join(vary(PASSIVE, chance).forms) for _ in range(1000)]
    assert {" THE SHOP WAS SOLD.", " the shop was sold.", " Shop Sold"} < set(texts)
    assert texts.count(" The shop was sold.") > 750


def test_batches_hold_each_sentence_once_with_others_of_its_length():
    chance = random.Random(0)
    sentences = [["a"] * chance.randint(1, 60) for _ in range(500)]
    found = list(batches(sentences, 50, [0] * 500))
    assert sorted(index for batch in found for index in batch) == list(range(500))
    assert all(len({len(sentences[index]) for index in batch}) == 1 for batch in found)
