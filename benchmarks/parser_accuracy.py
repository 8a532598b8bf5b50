"""Tag accuracy and LAS of built-in parsers on UD English PUD, from raw text.

    python benchmarks/parser_accuracy.py [FOLDER...]

As in the CoNLL 2018 shared task, tokens match by their offsets, punctuation counts, relations
lose their subtypes, and scores are F1.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import conllu

from navytime.core.document import Document
from navytime.corpora.download import fetch
from navytime.syntax.builtin import BuiltinParser

Span = tuple[int, int]
# For each token's span: its tag, its head's span and its relation.
Analysis = dict[Span, tuple[str, Span | None, str]]
CASES = {"as written": str, "lower case": str.lower, "capitals": str.upper}


def treebank() -> Iterator[tuple[str, Analysis]]:
    documents: list[list[conllu.TokenList]] = []
    path = fetch("ud-english/en_pud-ud-test.conllu", print)
    for sentence in conllu.parse(path.read_text(encoding="utf-8")):
        if "newdoc id" in sentence.metadata:
            documents.append([])
        documents[-1].append(sentence)
    for sentences in documents:
        text = " ".join(sentence.metadata["text"] for sentence in sentences)
        analysis, end = {}, 0
        for sentence in sentences:
            tokens, spans = sentence.filter(id=lambda number: isinstance(number, int)), {}
            for token in tokens:
                end = text.index(token["form"], end) + len(token["form"])
                spans[token["id"]] = (end - len(token["form"]), end)
            for token in tokens:
                relation = token["deprel"].partition(":")[0]
                analysis[spans[token["id"]]] = (token["xpos"], spans.get(token["head"]), relation)
        yield text, analysis


def analyse(document: Document) -> Analysis:
    parse = document.parse
    spans = [*zip(parse.starts.tolist(), parse.ends.tolist(), strict=True), None]
    tokens = zip(spans, parse.tags, parse.heads, parse.relations, strict=False)
    return {span: (tag, spans[head], name.partition(":")[0]) for span, tag, head, name in tokens}


def recased(text: str, change: Callable[[str], str]) -> str:
    """Letter for letter, so that the offsets hold."""
    return "".join(change(letter)[0] for letter in text)


def scores(gold: Sequence[Analysis], ours: Sequence[Analysis]) -> str:
    pairs = [(x[span], y[span]) for x, y in zip(gold, ours, strict=True) for span in x.keys() & y]
    half = sum(map(len, [*gold, *ours])) / 2
    tags = sum(x[0] == y[0] for x, y in pairs) / half
    attachments = sum(x[1:] == y[1:] for x, y in pairs) / half
    return (
        f"tokens {100 * len(pairs) / half:.1f}, tags {100 * tags:.1f}, LAS {100 * attachments:.1f}"
    )


def main() -> None:
    texts, gold = zip(*treebank(), strict=True)
    for folder in map(Path, sys.argv[1:]) if sys.argv[1:] else [None]:
        parser = BuiltinParser(folder=folder)
        for case, change in CASES.items():
            documents = parser.predict(Document(recased(text, change)) for text in texts)
            print(f"{parser.folder.name}, {case}: {scores(gold, list(map(analyse, documents)))}")


if __name__ == "__main__":
    main()
