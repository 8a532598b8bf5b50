"""`nlp.add_pipe("navytime")`. spaCy finds this module by its entry point; nothing else imports it.

spaCy imports it for every pipeline, so the rest of the package loads only when it is asked for.
"""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import tee
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc, Span

import navytime

if TYPE_CHECKING:
    from navytime.annotated import AnnotatedDocument
    from navytime.core.document import Event, Time

NAME = "navytime"


@Language.factory(NAME, assigns=["doc._.navytime", "span._.navytime", "doc.spans"])
class Component:
    """Annotates each `Doc`'s text, with `doc._.dct` or else `dct` as its creation date.

    It parses the text itself, because the models learned from that parser's output.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: str = "default",
        parser: str = "builtin",
        dct: str | None = None,
        day_first: bool | None = None,
        fiscal_year_start: int | None = None,
    ) -> None:
        settings = {"day_first": day_first, "fiscal_year_start": fiscal_year_start}
        given = {setting: value for setting, value in settings.items() if value is not None}
        self.annotator = navytime.load(model, parser, **given)
        self.dct = dct
        if not Doc.has_extension("dct"):
            Doc.set_extension("dct", default=None)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        """The annotator makes its own batches, by length, so `batch_size` has no effect."""
        waiting, to_read = tee(docs)
        records = ({"text": doc.text, "dct": doc._.dct} for doc in to_read)
        for annotated, doc in zip(self.annotator.pipe(records, dct=self.dct), waiting, strict=True):
            # As JSON, because spaCy can save that and send it between processes.
            doc.user_data[NAME] = json.dumps(annotated.to_dict())
            doc.spans["navytime_events"] = [
                _span(doc, event, event.event_class or "EVENT") for event in annotated.events
            ]
            doc.spans["navytime_times"] = [_span(doc, time, time.type) for time in annotated.times]
            yield doc


def _span(doc: Doc, mention: "Event | Time", label: str) -> Span:
    """The tokens that the mention touches: spaCy may split the text elsewhere."""
    span = doc.char_span(
        mention.start, mention.end, label, span_id=mention.id, alignment_mode="expand"
    )
    assert span is not None, "only strict alignment can fail"
    return span


@lru_cache(maxsize=16)
def _restored(record: str) -> "tuple[AnnotatedDocument, dict[str, Event | Time]]":
    document = navytime.AnnotatedDocument.from_dict(json.loads(record))
    return document, {mention.id: mention for mention in document.mentions}


def _document_of(doc: Doc) -> "AnnotatedDocument | None":
    return _restored(doc.user_data[NAME])[0] if NAME in doc.user_data else None


def _mention_of(span: Span) -> "Event | Time | None":
    stored = span.doc.user_data
    return _restored(stored[NAME])[1].get(span.id_) if NAME in stored else None


Doc.set_extension(NAME, getter=_document_of, force=True)
Span.set_extension(NAME, getter=_mention_of, force=True)
