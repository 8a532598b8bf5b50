"""Rebuild the shipped parser and WordNet table. `train` rebuilds the classifiers."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from navytime.cli.command import Arguments, execute, note, positive
from navytime.core.errors import InputError, UsageError


def arguments() -> Arguments:
    parser = Arguments(prog="python -m navytime.build", description=__doc__)
    parts = parser.add_subparsers(required=True)
    syntax = parts.add_parser("parser", help="train the tagger and parser")
    add = syntax.add_argument
    add("text", nargs="*", type=Path, help="plain text to label besides silver: files or folders")
    add("--leave-out", type=Path, help="documents, such as a test set, whose ids are not labelled")
    add("--teacher", default="FacebookAI/roberta-base", help="a Hugging Face name, or a folder")
    add("--teacher-epochs", type=positive, default=2)
    add("--tokens", type=positive, default=1_800_000, help="how much text the teacher labels")
    add("--width", type=positive, default=96, help="of the student's layers")
    add("--epochs", type=positive, default=14, help="of the student")
    add("--bfloat16", action="store_true", help="far faster on processors that have it")
    syntax.set_defaults(build=build_parser)
    wordnet = parts.add_parser("wordnet", help="make the WordNet table")
    wordnet.set_defaults(build=build_wordnet)
    for part in (syntax, wordnet):
        part.add_argument("-o", "--output", required=True, type=Path)
    return parser


def build_parser(options: Namespace) -> int:
    from navytime.annotated import read
    from navytime.core.resources import cache_folder
    from navytime.corpora import load_corpus
    from navytime.corpora.download import fetch
    from navytime.syntax.builtin import WEIGHTS

    try:
        from navytime.syntax.training.distillation import Distillation
        from navytime.syntax.training.fitting import Trainer
        from navytime.syntax.training.sentences import read_treebank
    except ModuleNotFoundError as error:
        raise UsageError(
            f"training the parser needs {error.name}; `pip install '.[neural]'` installs it"
        ) from None

    left_out = {document.id for document in read(options.leave_out)} if options.leave_out else ()
    documents = chain(*map(read, options.text), load_corpus("silver", note))
    texts = [document.text for document in documents if document.id not in left_out]
    train, dev, test = (
        read_treebank(fetch(f"ud-english/en_ewt-ud-{part}.conllu", note))
        for part in ("train", "dev", "test")
    )
    Distillation(
        teacher=options.teacher,
        teacher_epochs=options.teacher_epochs,
        tokens=options.tokens,
        width=options.width,
        epochs=options.epochs,
        trainer=Trainer(held_out=dev, bfloat16=options.bfloat16, say=note),
        work=cache_folder() / "parser",
    ).run(train + test, texts, options.output / WEIGHTS)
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
