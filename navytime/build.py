"""Rebuild the shipped parser and WordNet table. `train` rebuilds the classifiers."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from navytime.cli.command import Arguments, execute, note, positive
from navytime.core.errors import InputError, UsageError


def arguments() -> Arguments:
    parser = Arguments(prog="python -m navytime.build", description=__doc__)
    parts = parser.add_subparsers(required=True)
    syntax = parts.add_parser("parser", help="train the tagger and parser")
    syntax.add_argument("--teacher", default="en_core_web_md", help="a spaCy model or its folder")
    syntax.add_argument("--width", type=positive, default=64)
    syntax.add_argument("--depth", type=positive, default=4)
    syntax.add_argument("--hidden-width", type=positive, default=64)
    syntax.add_argument("--steps", type=positive, default=10_000)
    syntax.set_defaults(build=build_parser)
    wordnet = parts.add_parser("wordnet", help="make the WordNet table")
    wordnet.set_defaults(build=build_wordnet)
    for part in (syntax, wordnet):
        part.add_argument("-o", "--output", required=True, type=Path)
    return parser


def build_parser(options: Namespace) -> int:
    import spacy
    from rich.console import Console
    from rich.progress import track
    from thinc.api import use_ops

    from navytime.corpora import load_corpus
    from navytime.corpora.download import fetch
    from navytime.syntax import training

    try:
        teacher = spacy.load(options.teacher, exclude=["ner", "lemmatizer", "attribute_ruler"])
    except OSError:
        raise UsageError(
            f"cannot load the teacher {options.teacher}; `python -m spacy download "
            "en_core_web_md` installs the usual one"
        ) from None
    with use_ops("numpy", use_blis=False):
        nlp = training.blank_pipeline(
            width=options.width, depth=options.depth, hidden_width=options.hidden_width
        )
        treebank = training.read_treebank(
            fetch("ud-english/en_ewt-ud-train.conllu", note), nlp.vocab
        )
        texts = [document.text for document in load_corpus("silver", note)]
        note("the teacher is labelling news")
        news = list(training.label_news(texts, teacher, nlp.vocab))
        training.fit(
            nlp,
            treebank,
            news,
            steps=options.steps,
            track=lambda steps: track(steps, "training", console=Console(stderr=True)),
        )
    # The vocabulary only lists the training words; the weights do not need it.
    nlp.to_disk(options.output, exclude=["vocab"])
    return 0


def build_wordnet(options: Namespace) -> int:
    import nltk

    from navytime.core.resources import data_folder
    from navytime.syntax.lexicon import build_table

    folder = data_folder() / "nltk_data"
    archive = folder / "corpora" / "wordnet.zip"
    if not archive.exists() and not nltk.download("wordnet", str(folder), quiet=True):
        raise InputError(f"cannot download WordNet; put NLTK's wordnet.zip at {archive}")
    nltk.data.path.insert(0, str(folder))
    build_table(nltk.corpus.wordnet, options.output)
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    return execute(arguments(), lambda options: int(options.build(options)), argv)


if __name__ == "__main__":
    sys.exit(main())
