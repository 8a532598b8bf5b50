"""The built-in tagger and parser."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import xxhash

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.core.parse import Parse
from navytime.core.resources import shipped
from navytime.syntax import phrases
from navytime.syntax.network import Labels, Network
from navytime.syntax.segmentation import Segments, segment
from navytime.syntax.spelling import sentence_forms

WEIGHTS = "weights.npz"


class BuiltinParser:
    """A small network trained on Universal Dependencies. `folder` names another one."""

    name = "builtin"

    def __init__(self, *, folder: Path | None = None) -> None:
        self.folder = folder or shipped("models") / "parser"

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the weights."""
        return xxhash.xxh3_64_hexdigest(self._weights.read_bytes())

    @cached_property
    def cache_key(self) -> str:
        """Changes with the weights and with the code that makes a parse."""
        code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
        return f"{self.fingerprint}-{xxhash.xxh3_64_hexdigest(code)}"

    @property
    def _weights(self) -> Path:
        if not (self.folder / WEIGHTS).is_file():
            raise InputError(f"{self.folder} has no {WEIGHTS}; `make parser` builds a parser")
        return self.folder / WEIGHTS

    @cached_property
    def _network(self) -> Network:
        return Network(self._weights)

    def predict(self, documents: Iterable[Document]) -> list[Document]:
        """Add the syntax layer."""
        documents = list(documents)
        segmented = [segment(document.text) for document in documents]
        labels = self._network.parse(
            [forms for segments in segmented for forms in sentence_forms(segments)]
        )
        parsed, end = [], 0
        for document, segments in zip(documents, segmented, strict=True):
            start, end = end, end + len(segments.words)
            tags, heads, relations = (column[start:end] for column in labels)
            parse = self._assemble(segments, Labels(tags, heads - start, relations))
            parsed.append(replace(document, syntax=parse))
        return parsed

    def _assemble(self, segments: Segments, labels: Labels) -> Parse:
        tags = self._network.tags[labels.tags].tolist()
        relations = self._network.relations[labels.relations].tolist()
        tokens = np.arange(len(tags))
        heads = np.where(labels.heads == tokens, -1, labels.heads)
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
