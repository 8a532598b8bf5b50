"""The real Stanza pipeline, on tiny models that learn `treebank.conllu` by heart."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import navytime
from navytime import report, train
from navytime.core.document import Document
from navytime.core.errors import InputError, UsageError
from navytime.syntax.parsers import get_parser
from navytime.syntax.stanza_parser import from_stanza

stanza = pytest.importorskip("stanza")

TREEBANK = Path(__file__).with_name("treebank.conllu").read_text(encoding="utf-8")
TEXTS, TREES = (re.findall(rf"# {key} = (.*)", TREEBANK) for key in ("text", "constituency"))
ENCODER = "--no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 --num_layers 1"
ROTE = "--dropout 0 --word_dropout 0 --optim adam --lr 0.01 --max_steps 60 --eval_interval 60"
DATA = "--train_file all.conllu --eval_file all.conllu --output_file out.conllu"
TRAINING = {
    "tokenize": "--txt_file all.txt --label_file all.labels --mwt_json_file mwt.json "
    "--dev_txt_file all.txt --dev_label_file all.labels --dev_conll_gold all.conllu "
    "--conll_file out.conllu --steps 150 --eval_steps 150 --batch_size 4 --hidden_dim 16 "
    "--lr0 0.02 --dropout 0 --unit_dropout 0 --feat_unit_dropout 0",
    "mwt": f"{DATA} --gold_file all.conllu --dict_only",
    "pos": f"{DATA} {ENCODER} {ROTE} --word_cutoff 0",
    "lemma": f"{DATA} --dict_only",
    "depparse": f"{DATA} {ENCODER} {ROTE} --word_cutoff 0 --no_checkpoint",
}


def write_training_files():
    import torch
    from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
    from stanza.utils.datasets import prepare_tokenizer_data

    Path("all.conllu").write_text(f"{TREEBANK}\n" * 4, encoding="utf-8")
    Path("all.txt").write_text(f"{' '.join(TEXTS)}\n\n" * 4, encoding="utf-8")
    prepare_tokenizer_data.main("all.txt all.conllu -o ./all.labels -m mwt.json".split())
    vocabulary = PretrainedWordVocab(["fell", "open"])
    Pretrain(vocab=vocabulary, emb=torch.eye(len(vocabulary))).save("en/pretrain/tiny.pt")


def train_constituency():
    """Stanza's training step, without the loop around it, which scores each epoch in Java."""
    import torch
    from stanza.models.common.foundation_cache import FoundationCache
    from stanza.models.constituency import parser_training, tree_reader
    from stanza.models.constituency_parser import parse_args

    settings = parse_args(
        "--shorthand en_tiny --no_retag --no_multistage --no_checkpoint --hidden_size 32 "
        "--wordvec_pretrain_file en/pretrain/tiny.pt --num_lstm_layers 1 --optim adamw "
        "--learning_rate 0.005 --word_dropout 0 --predict_dropout 0 --lstm_input_dropout 0".split()
    )
    torch.manual_seed(1)
    trees = tree_reader.read_trees("\n".join(TREES))
    trainer, sequences, _, moves = parser_training.build_trainer(
        settings, trees, trees, [], FoundationCache(), None
    )
    targets = {move: torch.tensor([number]) for number, move in enumerate(moves)}
    data, loss = parser_training.compose_train_data(trees, sequences), torch.nn.CrossEntropyLoss()
    for epoch in range(60):
        parser_training.train_model_one_epoch(
            epoch, trainer, targets, lambda scores: scores, loss, data, None, settings
        )
    Path("en/constituency").mkdir()
    trainer.save("en/constituency/tiny.pt", save_optimizer=False)


def write_resources(folder):
    """The index of models, laid out as the official one is."""
    default = dict.fromkeys([*TRAINING, "constituency"], "tiny")
    english = {"lang_name": "English", "packages": {"default": default}}
    for path in folder.glob("en/*/tiny.pt"):
        english[path.parent.name] = {"tiny": {"md5": hashlib.md5(path.read_bytes()).hexdigest()}}
    english["constituency"]["tiny"]["dependencies"] = [{"model": "pretrain", "package": "tiny"}]
    (folder / "resources.json").write_text(json.dumps({"en": english}))


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer

    trainers = (tokenizer, mwt_expander, tagger, lemmatizer, parser)
    folder = tmp_path_factory.mktemp("stanza")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        write_training_files()
        for name, trainer in zip(TRAINING, trainers, strict=True):
            saving = f"--shorthand en_tiny --save_dir en/{name} --save_name tiny.pt"
            language = "" if name == "lemma" else "--lang en"
            trainer.main(f"{TRAINING[name]} {saving} {language}".split())
        train_constituency()
    write_resources(folder)
    return folder


@pytest.fixture(scope="module")
def tiny(models):
    return get_parser(f"stanza:{models}")


def parses(parser, *texts):
    return [document.parse for document in parser.predict(map(Document, texts))]


def written(text, parse):
    return [text[start:end] for start, end in zip(parse.starts, parse.ends, strict=True)]


def test_words_tags_and_dependencies(tiny):
    text = " ".join(TEXTS)
    (parse,) = parses(tiny, text)
    assert parse.words[5:9] == written(text, parse)[5:9] == ["Traders", "do", "n't", "expect"]
    assert parse.sentences.tolist() == [0] * 5 + [1] * 7 + [2] * 6
    assert parse.tags[5:9] == ["NNS", "VBP", "RB", "VB"]
    assert parse.heads[5:9].tolist() == [8, 8, 8, -1]
    assert parse.relations[-2:] == ["obl:unmarked", "punct"]


def test_phrases_are_stanzas_own_trees(tiny):
    (parse,) = parses(tiny, " ".join(TEXTS))
    assert [parse.tree(number).pformat(margin=999) for number in range(3)] == TREES


def test_each_document_of_a_batch_has_its_own_offsets(tiny):
    texts = ["", TEXTS[0], " \n\n ", f"\ufeff\x00  {TEXTS[1]}\r\r{TEXTS[2]}\n"] * 10
    found = parses(tiny, *texts)
    assert list(map(len, found)) == [0, 5, 0, 13] * 10
    assert all(
        written(text, parse) == parse.words for text, parse in zip(texts, found, strict=True)
    )
    assert [len(parse) for parse in parses(tiny, "", " ")] == [0, 0]


def test_offsets_hold_through_emoji_and_combining_marks(tiny):
    text = "👩‍🚀 cafe\u0301 (Prices)\u00a0fell\ton 😀 Monday."
    (parse,) = parses(tiny, text)
    assert "".join("".join(written(text, parse)).split()) == "".join(text.split())


@pytest.mark.parametrize("model", ["default", "paper"])
def test_the_shipped_classifiers_read_its_output(models, model):
    document = navytime.load(model=model, parser=f"stanza:{models}")(TEXTS[0], dct="2024-05-09")
    assert [(event.text, event.tense) for event in document.events] == [("fell", "PAST")]
    assert [time.value for time in document.times] == ["2024-05-06"]
    assert document.events[0].anchor.to_dct == "before"


def test_a_model_records_its_parser(models, tiny, tmp_path):
    arguments = ["--recipe", "paper", "--corpus", "sample", "--parser", f"stanza:{models}"]
    assert train.main([*arguments, "-o", str(tmp_path)]) == 0
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert manifest["parser"] == {"name": "stanza", "fingerprint": tiny.fingerprint}


def test_a_report_is_signed_with_it(models, tiny, tmp_path, capsys):
    arguments = "cv --recipe paper --stage events --corpus sample --folds 2".split()
    assert report.main([*arguments, "--parser", f"stanza:{models}", "-o", str(tmp_path)]) == 0
    assert f"parser stanza@{tiny.fingerprint[:8]}" in capsys.readouterr().out


def stanza_document(models, processors):
    pipeline = stanza.Pipeline("en", dir=str(models), processors=processors, download_method=None)
    return pipeline(TEXTS[1])


def test_a_document_without_trees_gets_projected_phrases(models):
    document = from_stanza(stanza_document(models, "tokenize,pos,lemma,depparse"))
    assert document.text == TEXTS[1]
    assert str(document.parse.tree(0)[0, 1, -1]) == "(NP (DT a) (NN recovery))"


def test_an_unparsed_document_is_refused(models):
    with pytest.raises(InputError, match="sentence 1: 'Traders' has no head"):
        from_stanza(stanza_document(models, "tokenize,pos"))
    with pytest.raises(InputError, match="no sentences"):
        from_stanza(stanza.Document([], text="It fell."))
    with pytest.raises(InputError, match="lacks its text or offsets"):
        from_stanza(stanza.Document([[{"id": 1, "text": "Fell"}]]))


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"cut short")])
@pytest.mark.parametrize("file", ["resources.json", "en/depparse/tiny.pt"])
def test_a_broken_folder_gets_one_line(models, tmp_path, file, damage):
    damage(shutil.copytree(models, tmp_path / "copy") / file)
    with pytest.raises(UsageError, match=r"^\S+copy: cannot load .*stanza.download.*FOLDER$"):
        get_parser(f"stanza:{tmp_path / 'copy'}")


def test_models_are_downloaded_on_first_use_only(models, tiny, tmp_path):
    served = shutil.copytree(models, tmp_path / "served")
    server = ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=served)
    )
    url = f"http://127.0.0.1:{server.server_port}"
    resources = json.loads((models / "resources.json").read_text())
    resources["url"] = url + "/{lang}/{filename}"
    (served / "resources_0.json").write_text(json.dumps(resources))
    settings = {
        "STANZA_RESOURCES_URL": url,
        "STANZA_RESOURCES_VERSION": "0",
        "STANZA_MODEL_URL": "default",
        "STANZA_RESOURCES_DIR": str(tmp_path / "home"),
        "no_proxy": "127.0.0.1",
    }
    # Stanza reads these settings as it is imported.
    script = f"""
import shutil
from navytime.syntax.parsers import get_parser
print(get_parser("stanza").fingerprint)
shutil.rmtree({str(served)!r})
print(get_parser("stanza").fingerprint)
shutil.rmtree({str(tmp_path / "home")!r})
get_parser("stanza")
"""
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server:
        command = [sys.executable, "-c", script]
        result = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
        server.shutdown()
    assert result.stdout.split() == [tiny.fingerprint] * 2
    assert "cannot download Stanza's English models (HTTPError)" in result.stderr
