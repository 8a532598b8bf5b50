"""Stanza as the parser, and its documents as ours. Stanza is imported only to run it."""

import hashlib
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64_hexdigest

from navytime.core.document import Document
from navytime.core.errors import InputError, UsageError
from navytime.core.parse import Parse, Phrases
from navytime.syntax import universal
from navytime.syntax.universal import Word, standardise, to_parse, word_spans

# Stanza adds `mwt`, which splits "don't", wherever the tokenizer needs it.
PROCESSORS = "tokenize,pos,lemma,depparse,constituency"
BATCH_DOCUMENTS = 32
_HOW_TO_GET = (
    "get them with stanza.download('en', model_dir=FOLDER) where there is a network, "
    "and give --parser stanza:FOLDER"
)
# Stanza would make tokens of these, and knows a paragraph's end only by its line feeds.
_INVISIBLE = re.compile(r"[\x00-\x09\x0b-\x1f\ufeff\u200b\ud800-\udfff]")
_LINE_END = re.compile(r"\r(?!\n)|[\f\v\x85\u2028\u2029]")


class StanzaParser:
    """Stanza's English pipeline, from a `folder` that has a `resources.json`.

    Without one it uses Stanza's own folder, and downloads the official models if they are missing.
    """

    name = "stanza"

    def __init__(self, *, folder: Path | None = None) -> None:
        if not find_spec("stanza"):
            raise UsageError("the parser stanza needs an extra: pip install '.[stanza]' in a clone")
        self._pipeline = _load(folder) if folder else _load_official()
        self._lock = threading.Lock()

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the weights."""
        digests = b""
        for setting, path in sorted(self._pipeline.config.items()):
            if setting.endswith("_path") and Path(path).is_file():
                with Path(path).open("rb") as weights:
                    digests += hashlib.file_digest(weights, "sha256").digest()
        return xxh3_64_hexdigest(digests)

    @cached_property
    def cache_key(self) -> str:
        """Changes with the weights and with the code that makes a parse."""
        code = Path(__file__).read_bytes() + Path(universal.__file__).read_bytes()
        return f"{self.fingerprint}-{version('stanza')}-{xxh3_64_hexdigest(code)}"

    def predict(self, documents: Iterable[Document]) -> list[Document]:
        """Add the syntax layer."""
        documents = list(documents)
        # One character for another, so that the offsets hold for the unchanged text.
        texts = [_INVISIBLE.sub(" ", _LINE_END.sub("\n", doc.text)) for doc in documents]
        with self._lock:
            parses = map(_parse, self._pipeline.stream(texts, batch_size=BATCH_DOCUMENTS))
            return [
                replace(doc, syntax=parse) for doc, parse in zip(documents, parses, strict=True)
            ]


def _load(folder: Path, download_method: str | None = None) -> Any:
    import stanza

    try:
        return stanza.Pipeline(
            "en",
            dir=str(folder),
            processors=PROCESSORS,
            download_method=download_method,
            logging_level="ERROR",
        )
    # The network, JSON, PyTorch and Stanza itself each fail in their own ways.
    except Exception as error:
        verb = "download" if download_method else "load"
        raise UsageError(
            f"{folder}: cannot {verb} Stanza's English models ({type(error).__name__}); "
            f"{_HOW_TO_GET}"
        ) from error


def _load_official() -> Any:
    from stanza.resources.common import DEFAULT_MODEL_DIR

    try:
        return _load(Path(DEFAULT_MODEL_DIR))
    except UsageError:
        return _load(Path(DEFAULT_MODEL_DIR), "download_resources")


def from_stanza(document: Any) -> Document:
    """A `stanza.Document` that has tags and dependencies, as a parsed document.

    If it has no constituency trees, phrases are projected from the dependencies.
    """
    tokens = (token for sentence in document.sentences for token in sentence.tokens)
    if not isinstance(document.text, str) or any(token.start_char is None for token in tokens):
        raise InputError(
            "this Stanza document lacks its text or offsets; make it with a stanza.Pipeline"
        )
    if document.text.strip() and not document.sentences:
        raise InputError("this Stanza document has no sentences; run a stanza.Pipeline on it")
    return Document(document.text, syntax=_parse(document))


def _parse(document: Any) -> Parse:
    sentences = []
    for number, sentence in enumerate(document.sentences, 1):
        try:
            sentences.append(standardise(list(_words(sentence))))
        except InputError as error:
            raise InputError(f"Stanza's sentence {number}: {error}") from None
    trees = [sentence.constituency for sentence in document.sentences]
    has_trees = all(
        tree is not None and len(tree.leaf_labels()) == len(words)
        for tree, words in zip(trees, sentences, strict=True)
    )
    return to_parse(sentences, _phrases(trees) if has_trees else None)


def _words(sentence: Any) -> Iterator[Word]:
    # A word has offsets of its own only if its token's words spell the token.
    for token in sentence.tokens:
        spans = word_spans(token.start_char, token.end_char, [word.text for word in token.words])
        for word, span in zip(token.words, spans, strict=True):
            yield Word(word.text, *span, word.upos, word.xpos, word.feats, word.head, word.deprel)


def _phrases(trees: Sequence[Any]) -> Phrases:
    """Stanza's trees have a ROOT above the phrases, and a tag above each word."""
    labels: list[str] = []
    parents, token_parents = [], []
    waiting = [(tree, -1) for tree in reversed(trees)]
    while waiting:
        node, parent = waiting.pop()
        if node.is_preterminal():
            token_parents.append(parent)
            continue
        if node.label != "ROOT":
            labels.append(node.label)
            parents.append(parent)
            parent = len(labels) - 1
        waiting += [(child, parent) for child in reversed(node.children)]
    return Phrases(labels, np.array(parents, np.intp), np.array(token_parents, np.intp))
