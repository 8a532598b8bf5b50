"""The built-in tagger and parser."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

import numpy as np
import spacy
import xxhash
from numpy.typing import NDArray
from spacy.attrs import DEP, HEAD, NORM, PREFIX, SENT_START, SHAPE, SUFFIX, TAG
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from thinc.api import use_ops

from navytime.core.document import Document
from navytime.core.parse import Parse
from navytime.core.resources import shipped
from navytime.syntax import lines, phrases, segmentation, tokenizer
from navytime.syntax.segmentation import Segments, segment

# The parser steps through a batch's chunks side by side, so many short ones are fastest.
CHUNK_TOKENS = 100
BATCH_CHUNKS = 64
# spaCy keeps every word that it has seen; past this many we start afresh.
MAX_STRINGS = 100_000
_WORD_FEATURES = (NORM, PREFIX, SUFFIX, SHAPE)


class BuiltinParser:
    """A small spaCy model trained on Universal Dependencies. `folder` names another one."""

    name = "builtin"

    def __init__(self, *, folder: Path | None = None) -> None:
        self.folder = folder or shipped("models") / "parser"
        self._lock = threading.Lock()

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the weights and the tokenizer's rules."""
        weights = [*sorted(self.folder.glob("*/model")), self.folder / "tokenizer"]
        return xxhash.xxh3_64_hexdigest(b"".join(path.read_bytes() for path in weights))

    @cached_property
    def cache_key(self) -> str:
        """Changes with the weights and with the code that makes a parse."""
        sources = (
            __file__,
            lines.__file__,
            segmentation.__file__,
            tokenizer.__file__,
            phrases.__file__,
        )
        code = b"".join(Path(source).read_bytes() for source in sources)
        return f"{self.fingerprint}-{xxhash.xxh3_64_hexdigest(code)}"

    @cached_property
    def _nlp(self) -> Language:
        # The layers keep the backend that they were built with, so the host's is untouched.
        with use_ops("numpy", use_blis=False):
            nlp = spacy.load(self.folder, exclude=["vocab"])
        # By default it remembers how to split only the first 10,000 words that it meets.
        cast(Tokenizer, nlp.tokenizer).max_cache_size = MAX_STRINGS
        # Each new word would get a score of flags, such as "looks like a URL", that nothing reads.
        vocab = cast(Any, nlp.vocab)
        vocab.lex_attr_getters = {name: vocab.lex_attr_getters[name] for name in _WORD_FEATURES}
        return nlp

    @cached_property
    def _labels(self) -> dict[int, str]:
        labels = [label for own in self._nlp.pipe_labels.values() for label in own]
        return {get_string_id(label): label.replace("ROOT", "root") for label in labels}

    def predict(self, documents: Iterable[Document]) -> list[Document]:
        """Add the syntax layer."""
        documents = list(documents)
        with self._lock:
            parses = self._parse([document.text for document in documents])
            if len(self._nlp.vocab.strings) > MAX_STRINGS:
                del self._nlp
        return [
            replace(document, syntax=parse)
            for document, parse in zip(documents, parses, strict=True)
        ]

    def _parse(self, texts: list[str]) -> list[Parse]:
        segmented = [segment(text) for text in texts]
        chunks = (chunk for segments in segmented for chunk in self._chunks(segments))
        parsed = self._nlp.pipe(chunks, batch_size=BATCH_CHUNKS)
        arrays = [chunk.to_array([TAG, DEP, HEAD]) for chunk in parsed]
        table = np.concatenate([np.empty((0, 3), np.uint64), *arrays])
        ends = np.cumsum([len(segments.words) for segments in segmented], dtype=np.intp)
        return [
            self._assemble(segments, table[end - len(segments.words) : end])
            for segments, end in zip(segmented, ends, strict=True)
        ]

    def _chunks(self, segments: Segments) -> Iterator[Doc]:
        size, spaces = len(segments.words), segments.spaces
        openings = np.full(size, -1, dtype=np.int64)
        openings[segments.sentence_starts] = 1
        cuts = segments.sentence_starts[:1]
        for start in segments.sentence_starts:
            if start - cuts[-1] >= CHUNK_TOKENS:
                cuts.append(start)
        for start, end in pairwise([*cuts, size]):
            chunk = Doc(self._nlp.vocab, segments.words[start:end], spaces[start:end])
            yield chunk.from_array([SENT_START], openings[start:end].view(np.uint64))  # type: ignore[arg-type]

    def _assemble(self, segments: Segments, table: NDArray[np.uint64]) -> Parse:
        tag_ids, relation_ids, offsets = table.T
        tags = [self._labels[key] for key in tag_ids.tolist()]
        relations = [self._labels[key] for key in relation_ids.tolist()]
        tokens = np.arange(len(table))
        heads = np.where(offsets == 0, -1, tokens + offsets.astype(np.intp))
        return Parse(
            words=segments.words,
            starts=np.array(segments.starts, dtype=np.intp),
            ends=np.array(segments.ends, dtype=np.intp),
            tags=tags,
            relations=relations,
            heads=heads,
            sentences=np.searchsorted(segments.sentence_starts, tokens, side="right") - 1,
            phrases=phrases.project(tags, relations, heads),
        )
