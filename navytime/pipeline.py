"""The annotator that `navytime.load()` returns: text in, every layer out."""

import pickle
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from navytime.anchors.anchorer import SOURCES
from navytime.core.document import Anchor, Document
from navytime.core.errors import InputError, UsageError, check_choice
from navytime.core.quadruple import Bounds
from navytime.formats.dates import read_day, with_creation_date
from navytime.formats.records import from_record, to_record
from navytime.formats.timeline import timeline_frame
from navytime.formats.timeml_writer import to_timeml
from navytime.model import GIVEN, Model
from navytime.recipe import configure
from navytime.syntax.parsers import get_parser

if TYPE_CHECKING:
    from pandas import DataFrame

Input = str | Mapping[str, Any] | Document
# Enough text to share the fixed cost of each array operation, and little enough to stream.
BATCH_CHARACTERS = 150_000
BATCH_DOCUMENTS = 1000


@dataclass(frozen=True)
class AnnotatedDocument(Document):
    """A document that can write itself."""

    def to_dict(self) -> dict[str, Any]:
        """What the `json` format holds."""
        return to_record(self)

    def to_timeml(self, *, anchors: bool = True) -> str:
        """TimeML with LETC's `tanchor`; without `anchors`, it passes TempEval-3's schema."""
        return to_timeml(self, anchors=anchors)

    def to_frame(self) -> "DataFrame":
        """A row for each event, in date order."""
        return timeline_frame([self])


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to annotate."""

    # Keep the inputs' `entities`, or those and their linked `pairs`.
    given: str | None = None
    # The evidence for anchors: `links`, `sr` or `both`.
    anchors_from: str | None = None
    # `times` stops after the time expressions.
    only: str | None = None
    # Give each anchor its `reasons`.
    explain: bool = False
    # Drop less probable links, and leave less probable anchors unknown.
    min_confidence: float = 0.0

    def __post_init__(self) -> None:
        for name, choices in (("given", GIVEN), ("anchors_from", SOURCES), ("only", ["times"])):
            if getattr(self, name) is not None:
                check_choice(name, getattr(self, name), choices)
        if self.only and self.given:
            raise UsageError("given keeps the input's times, so it cannot go with only='times'")
        if not 0 <= self.min_confidence <= 1:
            raise UsageError(f"min_confidence must be from 0 to 1; got {self.min_confidence}")


class Annotator:
    """A parser and a model. Call it on one text, or `pipe` many through it."""

    def __init__(self, *, model: str | Path = "default", parser: str = "builtin", **times: Any):
        self._settings = {"model": model, "parser": parser, **times}
        self.model = Model.load(model, **times)
        self.parser = get_parser(parser)

    def __call__(
        self, text: Input, dct: date | str | None = None, **options: Any
    ) -> AnnotatedDocument:
        """Annotate one text or record. The options are those of `pipe`."""
        return next(self.pipe([text], dct=dct, **options))

    def pipe(
        self,
        inputs: Iterable[Input],
        *,
        dct: date | str | None = None,
        n_jobs: int = 1,
        **options: Any,
    ) -> Iterator[AnnotatedDocument]:
        """Annotate texts, records (`text`, `id`, `dct`) or documents, lazily and in order.

        `dct` dates the inputs that have no date of their own. For the `options`, see `Options`.
        """
        if isinstance(inputs, str | Mapping):
            raise UsageError("pipe() takes many texts or records; for one, call the annotator")
        chosen = configure(Options, options, "annotator")
        day = None if dct is None else read_day(dct)
        batches = _batches(
            with_creation_date(_as_document(item, number), day)
            for number, item in enumerate(inputs, 1)
        )
        if n_jobs == 1:
            return chain.from_iterable(self._annotate(batch, chosen) for batch in batches)
        return chain.from_iterable(self._annotate_in_workers(batches, chosen, n_jobs))

    def _annotate(self, batch: list[Document], options: Options) -> list[AnnotatedDocument]:
        documents = self.parser.predict(batch)
        if options.only:
            documents = self.model.predict_times(documents)
        else:
            documents = self.model.predict(
                documents,
                given=options.given,
                anchors_from=options.anchors_from,
                explain=options.explain,
            )
        if options.min_confidence:
            documents = [_confident(document, options) for document in documents]
        return [AnnotatedDocument(**vars(document)) for document in documents]

    def _annotate_in_workers(
        self, batches: Iterable[list[Document]], options: Options, n_jobs: int
    ) -> Any:
        import cloudpickle
        from joblib import Parallel, delayed, parallel_config

        # Unlike pickle, cloudpickle can send a time rule that was defined in a notebook.
        settings = cloudpickle.dumps(self._settings)
        with parallel_config(backend="loky", inner_max_num_threads=1):
            workers = Parallel(n_jobs, return_as="generator", batch_size=1)
            return workers(delayed(_work)(settings, batch, options) for batch in batches)


@lru_cache(maxsize=1)
def _worker_annotator(settings: bytes) -> Annotator:
    return Annotator(**pickle.loads(settings))


def _work(settings: bytes, batch: list[Document], options: Options) -> list[AnnotatedDocument]:
    return _worker_annotator(settings)._annotate(batch, options)


def _confident(document: Document, options: Options) -> Document:
    """Without the doubtful links, unless they were given, and the doubtful anchors' days."""
    least = options.min_confidence
    anchors = (
        Anchor(Bounds(), Bounds(), "unknown", "assumed", 0.0)
        if event.anchor and event.anchor.confidence < least
        else event.anchor
        for event in document.events
    )
    links = (
        link for link in document.links if options.given == "pairs" or link.confidence >= least
    )
    return replace(document.with_anchors(anchors), links=tuple(links))


def _as_document(item: Input, number: int) -> Document:
    if isinstance(item, Document):
        return replace(item, syntax=None)
    if isinstance(item, str):
        return Document(item, id=str(number))
    if not isinstance(item, Mapping):
        raise InputError(f"input {number}: expected a text or a record; got {type(item).__name__}")
    try:
        return from_record(item, str(number))
    except InputError as error:
        raise InputError(f"input {number}: {error}") from None


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, characters = [], 0
    for document in documents:
        batch.append(document)
        characters += len(document.text)
        if characters >= BATCH_CHARACTERS or len(batch) >= BATCH_DOCUMENTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
