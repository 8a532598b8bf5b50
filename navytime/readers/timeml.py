"""Read TimeML: TempEval-3, TimeBank 1.2 and LETC."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date

from lxml import etree

from navytime.core.document import DCT_ID, Anchor, Document, Event, Link, Time
from navytime.core.errors import InputError
from navytime.core.periods import Period, period_of
from navytime.core.tanchor import read_tanchor
from navytime.readers.dates import read_day
from navytime.readers.decoding import decode

Element = etree._Element
Span = tuple[Element, int, int]
_OTHER_ENCODING = re.compile(rb"\s*<\?xml[^>]*encoding\s*=\s*[\"'](?!utf)", re.IGNORECASE)


def read_timeml(data: bytes, name: str, skipped: Counter[str] | None = None) -> Document:
    """The document in `data`, with `name` as its id unless it has a DOCID.

    Annotations that cannot be kept are counted in `skipped`, by reason.
    """
    skipped = Counter() if skipped is None else skipped
    root = _root(data)
    text, spans = _flatten(_body(root))
    creation = _creation_time(root)
    dct = _creation_day(creation)
    spans = [span for span in spans if span[0] is not creation]

    events = list(_events(root, text, spans, skipped))
    times = list(_times(text, spans, dct))
    names = [event.id for event in events] + [time.id for time in times]
    ids = {name: name for name in names}
    if len(ids) < len(names):
        raise InputError(f"the id {Counter(names).most_common(1)[0][0]!r} is used twice")
    creation_id = DCT_ID if creation is None else creation.get("tid", DCT_ID)
    if DCT_ID in ids:
        raise InputError(f"the id {DCT_ID!r} is kept for the creation time; renumber that TIMEX3")
    ids[creation_id] = DCT_ID
    event_ids = {event.id for event in events}
    for instance in root.iter("MAKEINSTANCE"):
        if (event := instance.get("eventID", "")) in event_ids:
            ids[instance.get("eiid", "")] = event
    return Document(
        text,
        id=(root.findtext(".//DOCID") or "").strip() or name,
        dct=dct,
        dct_source="document" if dct else None,
        events=tuple(events),
        times=tuple(times),
        links=tuple(_links(root, ids, skipped)),
    )


def _root(data: bytes) -> Element:
    # An editor may have saved in another encoding a file that says, or implies, UTF-8.
    trusted = data.isascii() or _OTHER_ENCODING.match(data)
    parser = etree.XMLParser(
        encoding=None if trusted else "utf-8",
        resolve_entities="internal",
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring((data if trusted else decode(data).encode()).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = "the tags are nested too deeply" if "Excessive depth" in error.msg else error.msg
        raise InputError(f"broken XML: {' '.join(cause.split())}") from None


def _body(root: Element) -> Element:
    bodies = root.findall(".//TEXT")
    if len(bodies) > 1:
        raise InputError(f"line {bodies[1].sourceline}: a second <TEXT>; a file holds one document")
    if not bodies and root.tag != "TimeML":
        raise InputError(f"not TimeML: the root is <{root.tag!s}> and there is no <TEXT>")
    return bodies[0] if bodies else root


def _flatten(body: Element) -> tuple[str, list[Span]]:
    """The tag-free text, and where in it each element lies."""
    pieces, length = [], 0
    starts: dict[Element, int] = {}
    spans = []
    for action, element in etree.iterwalk(body, events=("start", "end")):
        if action == "start":
            starts[element] = length
            piece = element.text
        else:
            spans.append((element, starts[element], length))
            piece = None if element is body else element.tail
        pieces.append(piece or "")
        length += len(pieces[-1])
    return "".join(pieces), sorted(spans, key=lambda span: span[1:])


def _creation_time(root: Element) -> Element | None:
    paths = (
        ".//DCT//TIMEX3",
        ".//TIMEX3[@functionInDocument='CREATION_TIME']",
        ".//TIMEX3[@functionInDocument='PUBLICATION_TIME']",
    )
    return next((found for path in paths if (found := root.find(path)) is not None), None)


def _creation_day(creation: Element | None) -> date | None:
    value = "" if creation is None else creation.get("value", "").strip()
    if not value or "X" in value.partition("T")[0]:
        return None
    try:
        return read_day(value)
    except InputError as error:
        raise InputError(f"the creation time: {error}") from None


def _events(root: Element, text: str, spans: list[Span], skipped: Counter[str]) -> Iterator[Event]:
    instances = {element.get("eventID"): element for element in root.iter("MAKEINSTANCE")}
    for element, start, end in spans:
        if element.tag != "EVENT":
            continue
        event_id = _required(element, "eid")
        instance = instances.get(event_id, element)
        attributes = dict(instance.items()) | dict(element.items())
        yield Event(
            event_id,
            start,
            end,
            text[start:end],
            event_class=attributes.get("class"),
            tense=attributes.get("tense"),
            aspect=attributes.get("aspect"),
            polarity=attributes.get("polarity"),
            anchor=_anchor(attributes.get("tanchor"), skipped),
            instance=attributes.get("eiid"),
        )


def _anchor(tanchor: str | None, skipped: Counter[str]) -> Anchor | None:
    if tanchor is None:
        return None
    try:
        quadruple = read_tanchor(tanchor)
    except ValueError:
        skipped["unreadable anchors"] += 1
        return None
    if not quadruple.is_possible:
        # Scoring keeps them, as the published figures do.
        skipped["impossible anchors (in training only)"] += 1
    return Anchor(*quadruple)


def _times(text: str, spans: list[Span], dct: date | None) -> Iterator[Time]:
    for element, start, end in spans:
        if element.tag != "TIMEX3":
            continue
        value, mod = element.get("value", ""), element.get("mod")
        period = Period(dct, dct) if value == "PRESENT_REF" and dct else period_of(value, mod)
        yield Time(
            _required(element, "tid"),
            start,
            end,
            text[start:end],
            element.get("type", ""),
            value,
            first_day=period.first if period else None,
            last_day=period.last if period else None,
            mod=mod,
            quant=element.get("quant"),
            freq=element.get("freq"),
        )


def _links(root: Element, ids: dict[str, str], skipped: Counter[str]) -> Iterator[Link]:
    for link in root.iter("TLINK"):
        source = link.get("eventInstanceID") or link.get("timeID") or link.get("eventID")
        target = link.get("relatedToEventInstance") or link.get("relatedToTime")
        target = target or link.get("relatedToEvent")
        if source in ids and target in ids:
            yield Link(ids[source], ids[target], link.get("relType", "NONE"))
        else:
            skipped["links to something outside the text"] += 1


def _required(element: Element, name: str) -> str:
    if value := element.get(name):
        return value
    raise InputError(f"line {element.sourceline}: <{element.tag!s}> has no {name}")
