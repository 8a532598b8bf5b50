"""Pair labels and anchors in tables, keyed by another corpus's ids.

A table is TSV, CSV or JSON Lines with named columns, or a file in a corpus's own layout.
"""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from navytime.core.cells import one_line
from navytime.core.document import DCT_ID, Anchor, Document, Link
from navytime.core.errors import InputError
from navytime.core.quadruple import BOUNDS, Bounds, Quadruple
from navytime.core.relations import POINT_ORDER
from navytime.core.tanchor import read_tanchor
from navytime.readers.dates import read_day
from navytime.readers.decoding import decode
from navytime.readers.inputs import Complain
from navytime.readers.json_values import json_values
from navytime.readers.registry import kind_of
from navytime.readers.sheets import read_headerless, read_table, stripped

_PAIR = ("document", "source", "target", "relation")
_ANCHOR = ("document", "event", "anchor")
_QUADRUPLE = ("document", "event", *BOUNDS)
_LAYOUTS = (_PAIR, _ANCHOR, _QUADRUPLE)
_EXPECTED = f"expected the columns {'; or '.join(', '.join(layout) for layout in _LAYOUTS)}"
_CORPORA = "TimeBank-Dense, TDDiscourse, MATRES or EventTime"
_COLUMN_SYNONYMS = {
    "doc": "document", "docid": "document", "doc_id": "document", "document_id": "document",
    "label": "relation", "tanchor": "anchor",
}  # fmt: skip
# As TimeBank-Dense and MATRES spell them.
_RELATION_SYNONYMS = {
    "B": "BEFORE", "A": "AFTER", "I": "INCLUDES", "II": "IS_INCLUDED", "V": "VAGUE",
    "S": "SIMULTANEOUS", "EQUAL": "SIMULTANEOUS",
}  # fmt: skip
_RELATIONS = (*POINT_ORDER, "VAGUE", "NONE")
_UNKNOWN_DAYS = ("", "~", "-", "unknown", "none", "null", "nan", "nat", "na", "n/a")

PlacedCells = tuple[str, dict[str, str]]


class PairLabel(NamedTuple):
    """`place` is the file and line that it came from."""

    place: str
    document: str
    source: str
    target: str
    relation: str

    @property
    def mentions(self) -> tuple[str, ...]:
        return self.source, self.target


class AnchorLabel(NamedTuple):
    place: str
    document: str
    event: str
    quadruple: Quadruple

    @property
    def mentions(self) -> tuple[str, ...]:
        return (self.event,)


Label = PairLabel | AnchorLabel


def holds_labels(path: Path) -> bool:
    """Whether this is a table, rather than TimeML or whole documents in JSON."""
    if not path.is_file() or path.suffix.lower() in (".tml", ".xml"):
        return False
    if kind_of(path) != "json":
        return True
    _, first = next(json_values(io.StringIO(_text(path), newline="")), ("", None))
    return not (isinstance(first, dict) and {"text", "events"} <= first.keys())


def read_labels(path: Path) -> list[Label]:
    """Every row of a table. One that cannot be read stops the reading."""
    text, labels = _text(path), []
    if _is_in_a_corpus_layout(text):
        return list(_headerless_labels(text, path))
    try:
        rows = list(_json_rows(text) if kind_of(path) == "json" else _delimited_rows(text))
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None
    for place, row in rows:
        try:
            labels.append(_label(f"{path}: {place}", row))
        except ValueError as error:
            raise InputError(f"{path}: {place}: {error}") from None
    if not labels:
        raise InputError(f"{path}: the table has no rows")
    return labels


def corpus_label(place: str, fields: Sequence[str]) -> Label | None:
    """A row in a corpus's own layout; None for an event that EventTime leaves undated."""
    match fields:
        # TimeBank-Dense and TDDiscourse.
        case [document, source, target, relation]:
            return PairLabel(place, document, source, target, relation)
        # MATRES, which gives the two verbs and then the numbers of their instances.
        case [document, _, _, source, target, relation] if f"{source}{target}".isdigit():
            return PairLabel(place, document, f"ei{source}", f"ei{target}", relation)
        case [_, _, _, "event", _, _, _, "n/a"]:
            return None
        case [document, _, _, "event", event, _, _, anchor]:
            quadruple = _quadruple(anchor.replace("xxxx-xx-xx", "unknown"))
            return AnchorLabel(place, document, event, quadruple)
    raise ValueError(f"not a row of {_CORPORA}")


def _is_corpus_row(fields: Sequence[str]) -> bool:
    """Whether these are data. A header has no relation in its last column."""
    try:
        label = corpus_label("", [field for field in fields if field])
    except ValueError:
        return False
    return not isinstance(label, PairLabel) or relation_named(label.relation) in _RELATIONS


def _headerless_rows(text: str) -> Iterator[tuple[str, list[str]]]:
    lines = io.StringIO(text, newline="")
    for place, cells in read_headerless(lines, _is_corpus_row, "\t;, "):
        if fields := [cell for cell in stripped(cells) if cell]:
            yield place, fields


def _is_in_a_corpus_layout(text: str) -> bool:
    _, first = next(_headerless_rows(text), ("", []))
    return _is_corpus_row(first)


def _headerless_labels(text: str, path: Path) -> Iterator[Label]:
    for place, fields in _headerless_rows(text):
        try:
            if label := corpus_label(f"{path}: {place}", fields):
                yield label
        except ValueError as error:
            raise InputError(f"{path}: {place}: {error}") from None


def _text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _json_rows(text: str) -> Iterator[PlacedCells]:
    for place, record in json_values(io.StringIO(text, newline="")):
        if isinstance(record, InputError):
            raise InputError(f"{place}: {record}")
        if not isinstance(record, dict):
            raise InputError(f"{place}: not a JSON object")
        yield place, {_column(k): "" if v is None else str(v).strip() for k, v in record.items()}


def _delimited_rows(text: str) -> Iterator[PlacedCells]:
    lines = io.StringIO(text, newline="")
    names, rows = read_table(lines, lambda cells: len(_layout(map(_column, cells))), "\t")
    header = list(map(_column, names))
    if not _layout(header):
        raise InputError(f"no header line; {_EXPECTED}; or only rows of {_CORPORA}")
    if twice := [name for name in _layout(header) if header.count(name) > 1]:
        raise InputError(f"two columns mean {twice[0]!r}; remove one")
    for place, cells in rows:
        if isinstance(cells, InputError):
            raise InputError(f"{place}: {cells}")
        padded = [cell.strip() for cell in cells] + [""] * len(header)
        yield place, dict(zip(header, padded, strict=False))


def _column(name: str) -> str:
    plain = re.sub(r"[\s-]+", "_", name.strip(" \t#\ufeff\xa0").lower())
    return _COLUMN_SYNONYMS.get(plain, plain)


def _layout(columns: Iterable[str]) -> tuple[str, ...]:
    present = set(columns)
    return next((layout for layout in _LAYOUTS if present.issuperset(layout)), ())


def _label(place: str, row: Mapping[str, str]) -> Label:
    layout = _layout(row)
    if not layout:
        raise ValueError(_EXPECTED)
    if blank := [name for name in layout if not row[name] and name not in BOUNDS]:
        raise ValueError(f"the {blank[0]} is empty")
    if layout == _PAIR:
        return PairLabel(place, *(row[name] for name in _PAIR))
    if layout == _ANCHOR:
        return AnchorLabel(place, row["document"], row["event"], _quadruple(row["anchor"]))
    days = [None if row[b].lower() in _UNKNOWN_DAYS else read_day(row[b]) for b in BOUNDS]
    quadruple = Quadruple(Bounds(*days[:2]), Bounds(*days[2:]))
    return AnchorLabel(place, row["document"], row["event"], quadruple)


def _quadruple(anchor: str) -> Quadruple:
    try:
        return read_tanchor(anchor)
    except ValueError:
        if re.search("before|after|begin|end", anchor, re.IGNORECASE):
            raise
        # A spreadsheet respells the anchors that are one plain day.
        day = read_day(anchor)
        return Quadruple.within(day, day)


def with_labels(
    documents: Sequence[Document], labels: Sequence[Label], complain: Complain
) -> list[Document]:
    """The documents with `labels` in place of their links, of their anchors, or of both.

    A label for a document or mention that is not there goes to `complain`.
    """
    owners = {document_key(document.id): index for index, document in enumerate(documents)}
    ids = [mention_ids(document) for document in documents]
    links: dict[int, list[Link]] = defaultdict(list)
    anchors: dict[int, dict[str, Anchor]] = defaultdict(dict)
    for label in labels:
        owner = owners.get(document_key(label.document))
        if owner is None:
            complain(InputError(f"{label.place}: the gold has no document {label.document!r}"))
            continue
        found = [ids[owner].get(name.casefold(), "") for name in label.mentions]
        if not all(found):
            unknown = label.mentions[found.index("")]
            complain(InputError(f"{label.place}: {label.document} has no mention {unknown!r}"))
        elif isinstance(label, PairLabel):
            links[owner].append(Link(found[0], found[1], relation_named(label.relation)))
        elif all(event.id != found[0] for event in documents[owner].events):
            complain(InputError(f"{label.place}: {label.document} has no event {label.event!r}"))
        elif anchors[owner].setdefault(found[0], new := Anchor(*label.quadruple)) != new:
            complain(
                InputError(f"{label.place}: a second anchor for {label.event}; kept the first")
            )
    kinds = set(map(type, labels))

    def relabelled(owner: int, document: Document) -> Document:
        if AnchorLabel in kinds:
            document = document.with_anchors(anchors[owner].get(e.id) for e in document.events)
        return replace(document, links=tuple(links[owner])) if PairLabel in kinds else document

    return [relabelled(owner, document) for owner, document in enumerate(documents)]


def document_key(name: str) -> str:
    """What the ways to write one document's name have in common."""
    return one_line(name).casefold().removesuffix(".tml")


def relation_named(written: str) -> str:
    """
    >>> relation_named("is included"), relation_named("ii")
    ('IS_INCLUDED', 'IS_INCLUDED')
    """
    plain = re.sub(r"[\s-]+", "_", written.upper())
    return _RELATION_SYNONYMS.get(plain, plain)


def mention_ids(document: Document) -> dict[str, str]:
    """The id of each mention, by every name that a table may use for it."""
    instances = {event.instance.casefold(): event.id for event in document.events if event.instance}
    mentions = {mention.id.casefold(): mention.id for mention in document.mentions}
    return {DCT_ID: DCT_ID, "dct": DCT_ID} | instances | mentions
