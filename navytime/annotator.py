"""The annotator that `navytime.load()` returns: text in, every layer out."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar
from uuid import uuid4

from navytime.anchors.anchorer import SOURCES
from navytime.annotated import AnnotatedDocument
from navytime.core.document import Anchor, Document
from navytime.core.errors import InputError, NavytimeError, UsageError, check_choice
from navytime.core.quadruple import Bounds
from navytime.core.settings import configure
from navytime.core.stage import GIVEN
from navytime.pipeline import Pipeline, model_folder
from navytime.readers.columns import Columns
from navytime.readers.dates import read_day, with_creation_date
from navytime.readers.inputs import Complain, fail
from navytime.readers.objects import entries_of, with_spans
from navytime.readers.source import MAX_CHARACTERS, TOO_LONG, Entry
from navytime.workers import in_order

if TYPE_CHECKING:
    from navytime.syntax.parsers import Parser

Product = TypeVar("Product")
Item = Entry | InputError
# Enough text to share the fixed cost of each array operation, and little enough to stream.
BATCH_CHARACTERS = 150_000
BATCH_DOCUMENTS = 1000


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to annotate."""

    # The creation date of the inputs that have none of their own.
    dct: date | None = None
    # Keep the inputs' `events`; those and their times (`entities`); or their linked `pairs` too.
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
        choices = {"given": GIVEN, "anchors_from": SOURCES, "only": ("times",)}
        for name, allowed in choices.items():
            if getattr(self, name) is not None:
                check_choice(name, getattr(self, name), allowed)
        if self.only and self.given:
            raise UsageError("given keeps the input's events, so it cannot go with only='times'")
        if not 0 <= self.min_confidence <= 1:
            raise UsageError(f"min_confidence must be from 0 to 1; got {self.min_confidence}")


class Annotator:
    """A parser and a model. Call it on one text, or `pipe` many through it, from any thread.

    Each is loaded on first use, so a process that only hands out work loads neither.
    """

    def __init__(self, *, model: str | Path = "default", parser: str = "builtin", **times: Any):
        self.folder = model_folder(model)
        # A worker elsewhere has the shipped models in its own place.
        self._model = model if self.folder != Path(model) else self.folder.resolve()
        self._parser, self._times = parser, times
        self._day_first: bool | None = times.get("day_first")
        self._identity = uuid4().hex

    @cached_property
    def pipeline(self) -> Pipeline:
        return Pipeline.load(self._model, **self._times)

    @cached_property
    def parser(self) -> "Parser":
        from navytime.syntax.parsers import get_parser

        return get_parser(self._parser)

    def load(self, *, parser: bool = True) -> Self:
        """Load the model, and the parser, now."""
        _ = self.pipeline, parser and self.parser
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _shared_annotator, (self._identity, self._settings)

    @cached_property
    def _settings(self) -> bytes:
        # Unlike pickle, cloudpickle can send a time rule that was defined in a notebook.
        import cloudpickle

        return bytes(
            cloudpickle.dumps({"model": self._model, "parser": self._parser, **self._times})
        )

    def __call__(
        self,
        text: object,
        dct: date | str | None = None,
        *,
        events: Iterable[Sequence[int]] | None = None,
        **options: Any,
    ) -> AnnotatedDocument:
        """Annotate one input of the kinds that `pipe` takes, with the same options.

        `events` holds the caller's own spans, to describe and date in place of the model's.

        >>> document = Annotator()("The fire of 1921 spread.", events=[(4, 8)])
        >>> [event.text for event in document.events], document.times[0].value
        (['fire'], '1921')
        """
        if events is not None:
            entry = next(entries_of([text], Columns(day_first=self._day_first)))
            if isinstance(entry, InputError):
                raise entry
            text, options = with_spans(entry.document, events), {"given": "events", **options}
        return next(self.pipe([text], dct=dct, on_error="raise", **options))

    def pipe(
        self,
        inputs: Iterable[object],
        *,
        dct: date | str | None = None,
        columns: Columns | None = None,
        on_error: str | Complain = "raise",
        n_jobs: int = 1,
        scheduler: str | None = None,
        **options: Any,
    ) -> Iterator[AnnotatedDocument]:
        """Annotate texts, records, documents, Stanza documents or a data frame's rows, in order.

        It reads `inputs` only as it needs them. `dct` dates those with no date of their own.
        `on_error` is `raise`, `skip`, or a function that takes a bad input's error in its place.
        For the `options`, see `Options`.

        >>> records = [{"text": "It fell today.", "dct": "2024-05-09"}, {"text": None}]
        >>> [doc.times[0].value for doc in Annotator().pipe(records, on_error=print)]
        input 2: a record needs a string under 'text'; there is none
        ['2024-05-09']
        """
        if isinstance(inputs, str | Mapping):
            raise UsageError("pipe() takes many texts or records; for one, call the annotator")
        if not callable(on_error):
            check_choice("on_error", on_error, ("raise", "skip"))
            on_error = fail if on_error == "raise" else lambda error: None
        if not n_jobs:
            raise UsageError("n_jobs must be a number of workers, or -1 for one a core; got 0")
        day = None if dct is None else read_day(dct, self._day_first)
        chosen = configure(Options, {**options, "dct": day}, "annotator")
        columns = columns or Columns()
        if columns.day_first is None:
            columns = replace(columns, day_first=self._day_first)
        entries = entries_of(inputs, columns)
        return _successes(self.outcomes(entries, chosen, _document, n_jobs, scheduler), on_error)

    def outcomes(
        self,
        entries: Iterable[Item],
        options: Options,
        finish: Callable[[Entry], Product],
        n_jobs: int = 1,
        scheduler: str | None = None,
    ) -> Iterator[Product | InputError]:
        """For each entry, its fault or what `finish` makes of it, in the worker, once annotated."""
        work = partial(self._work, options, finish)
        batches = _batches(_checked(entry, options) for entry in entries)
        for outcomes in in_order(work, batches, n_jobs, scheduler):
            yield from outcomes

    def _work(
        self, options: Options, finish: Callable[[Entry], Product], batch: list[Item]
    ) -> list[Product | InputError]:
        fresh = [item.document for item in batch if isinstance(item, Entry) and not item.is_saved]
        # Loaded first: a fault in these belongs to no one document.
        if fresh:
            self.load(parser=any(document.syntax is None for document in fresh))
        try:
            annotated = iter(self._annotate(fresh, options) if fresh else ())

            def finished(entry: Entry) -> Product:
                document = entry.document if entry.is_saved else next(annotated)
                return finish(entry._replace(document=_confident(document, options)))

            return [item if isinstance(item, InputError) else finished(item) for item in batch]
        except UsageError:
            raise
        except Exception as error:
            if len(batch) > 1:
                return [self._work(options, finish, [item])[0] for item in batch]
            return [_fault(batch[0], error)]

    def _annotate(self, documents: list[Document], options: Options) -> list[Document]:
        documents = [with_creation_date(doc, options.dct, self._day_first) for doc in documents]
        if raw := [document for document in documents if document.syntax is None]:
            parsed = iter(self.parser.predict(raw))
            documents = [next(parsed) if doc.syntax is None else doc for doc in documents]
        if options.only:
            return self.pipeline.predict_times(documents)
        return self.pipeline.predict(
            documents,
            given=options.given,
            anchors_from=options.anchors_from,
            explain=options.explain,
        )


@lru_cache(maxsize=1)
def _shared_annotator(identity: str, settings: bytes) -> Annotator:
    """What a copied annotator becomes, as in a worker: the same object for all of its batches."""
    return Annotator(**pickle.loads(settings))


def _confident(document: Document, options: Options) -> Document:
    """Without the doubtful links, unless they were given, and the doubtful anchors' days."""
    if not (least := options.min_confidence):
        return document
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


def _checked(item: Item, options: Options) -> Item:
    """The entry with any event spans that its record gives, or else why it is refused."""
    if isinstance(item, InputError):
        return item
    document = item.document
    try:
        if len(document.text) > MAX_CHARACTERS:
            raise InputError(TOO_LONG)
        if options.given == "events" and "events" in document.meta:
            others = dict(document.meta)
            document = replace(with_spans(document, others.pop("events")), meta=others)
    except InputError as error:
        return _fault(item, error)
    return item._replace(document=document)


def _fault(item: Item, error: Exception) -> InputError:
    if isinstance(item, InputError):
        return item
    cause = error if isinstance(error, NavytimeError) else f"cannot be annotated: {error!r}"
    fault = InputError(f"{item.place}: {cause}")
    fault.__cause__ = error
    return fault


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch, characters = [], 0
    for item in items:
        batch.append(item)
        characters += len(item.document.text) if isinstance(item, Entry) else 0
        if characters >= BATCH_CHARACTERS or len(batch) >= BATCH_DOCUMENTS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _document(entry: Entry) -> AnnotatedDocument:
    return AnnotatedDocument.of(entry.document)


def _successes(outcomes: Iterable[Product | InputError], complain: Complain) -> Iterator[Product]:
    for outcome in outcomes:
        if isinstance(outcome, InputError):
            complain(outcome)
        else:
            yield outcome
