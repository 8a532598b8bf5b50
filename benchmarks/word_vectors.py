"""Write a spaCy pipeline's vectors for the words of some corpora, in GloVe's text format."""

from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

import spacy

from navytime.corpora import load_corpus
from navytime.syntax.builtin import BuiltinParser
from navytime.syntax.cache import parse_cached


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("pipeline", help="a name such as en_core_web_md, or its folder")
    parser.add_argument("corpora", nargs="+", metavar="corpus")
    parser.add_argument("-o", "--output", required=True, type=Path)
    options = parser.parse_args()
    vocabulary = spacy.load(options.pipeline).vocab
    counts = Counter(
        word.lower()
        for name in options.corpora
        for document in parse_cached(load_corpus(name), BuiltinParser())
        for word in document.parse.words
    )
    options.output.parent.mkdir(parents=True, exist_ok=True)
    with options.output.open("w", encoding="utf-8") as file:
        for word, _ in counts.most_common():
            if vocabulary.has_vector(word):
                print(word, *map("{:.3f}".format, vocabulary.get_vector(word).tolist()), file=file)


if __name__ == "__main__":
    main()
