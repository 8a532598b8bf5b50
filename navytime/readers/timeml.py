"""Read TimeML: TempEval-3, TimeBank 1.2 and LETC, and the older TIMEX2."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import count

from lxml import etree

from navytime.core.document import DCT_ID, Anchor, Document, Event, Link, Time
from navytime.core.errors import InputError
from navytime.core.periods import Period, period_of
from navytime.core.tanchor import read_tanchor
from navytime.readers.dates import read_day
from navytime.readers.decoding import decode

Element = etree._Element
Span = tuple[Element, int, int]
# The attributes that may name each end of a TLINK.
_SOURCES = ("eventInstanceID", "timeID", "eventID", "from", "fromID")
_TARGETS = ("relatedToEventInstance", "relatedToTime", "relatedToEvent", "to", "toID")
_OTHER_ENCODING = re.compile(rb"\s*<\?xml[^>]*encoding\s*=\s*[\"'](?!utf)", re.IGNORECASE)


def read_timeml(data: bytes, name: str, skipped: Counter[str] | None = None) -> Document:
    """The document in `data`, with `name` as its id unless it has a DOCID.

    Annotations that cannot be kept are counted in `skipped`, by reason.
    """
    skipped = Counter() if skipped is None else skipped
    root = _root(data)
    _upgrade_timex2(root, skipped)
    text, spans = _flatten(_body(root))
    creation = _creation_time(root)
    dct = _creation_day(creation)
    spans = [span for span in spans if span[0] is not creation]

    events = list(_events(root, text, spans, skipped))
    times = list(_times(text, spans, dct))
    names = [event.id for event in events] + [time.id for time in times]
    if len(set(names)) < len(names):
        raise InputError(f"the id {Counter(names).most_common(1)[0][0]!r} is used twice")
    ids = _link_ends(root, names, events, creation)
    if DCT_ID in names:
        # Documents keep that id for the creation time.
        events = [replace(event, id=ids[event.id]) for event in events]
        times = [replace(time, id=ids[time.id]) for time in times]
    return Document(
        text,
        id=(root.findtext(".//DOCID") or "").strip() or name,
        dct=dct,
        dct_source="document" if dct else None,
        events=tuple(events),
        times=tuple(times),
        links=tuple(_links(root, ids, skipped)),
    )


def _link_ends(
    root: Element, names: Sequence[str], events: Sequence[Event], creation: Element | None
) -> dict[str, str]:
    """For each name that a link may use, the id that its mention has in the document."""
    ids = {name: name for name in names}
    if DCT_ID in ids:
        ids[DCT_ID] = next(_unused_time_ids(root))
    creation_id = None if creation is None else creation.get("tid")
    if creation_id in ids and any(creation_id in _ends(link) for link in root.iter("TLINK")):
        raise InputError(
            f"a link names {creation_id!r}, which is the id of both the creation time and a "
            "mention in the text; renumber one of them"
        )
    ids.setdefault(creation_id or DCT_ID, DCT_ID)
    event_ids = {event.id for event in events}
    instances = [(each.get("eiid"), each.get("eventID")) for each in root.iter("MAKEINSTANCE")]
    instances += [(event.instance, event.id) for event in events]
    return ids | {name: ids[event] for name, event in instances if name and event in event_ids}


def _unused_time_ids(root: Element) -> Iterator[str]:
    used = {element.get(key) for element in root.iter() for key in ("tid", "eid", "eiid")}
    return (name for number in count(1) if (name := f"t{number}") not in used)


def _upgrade_timex2(root: Element, skipped: Counter[str]) -> None:
    """Turn each TIMEX2 into a TIMEX3. One inside another is left out, as TIMEX3s do not nest."""
    new_ids = _unused_time_ids(root)
    for element in list(root.iter("TIMEX2")):
        if next(element.iterancestors("TIMEX3"), None) is not None:
            skipped["TIMEX2s inside another time"] += 1
            continue
        old = {key.lower(): value for key, value in element.items()}
        value = old.get("val") or old.get("value", "")
        element.tag = "TIMEX3"
        element.set("tid", old.get("tid") or old.get("id") or next(new_ids))
        element.set("value", value)
        element.set("type", "SET" if old.get("set", "").upper() == "YES" else _type_of(value))
        if old.get("mod"):
            element.set("mod", old["mod"])


def _type_of(value: str) -> str:
    """
    >>> [_type_of(value) for value in ("PAST_REF", "PT2H", "1998-02-03TNI")]
    ['DATE', 'DURATION', 'TIME']
    """
    if value.endswith("_REF"):
        return "DATE"
    if value.startswith("P"):
        return "DURATION"
    return "TIME" if "T" in value else "DATE"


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
        # As ACE and WikiWars, which use TIMEX2, have it.
        "./DATETIME/TIMEX3",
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


def _ends(link: Element) -> list[str]:
    """The source and the target, or "" for one that is missing. ISO-TimeML puts `#` before each."""
    return [
        next(filter(None, map(link.get, attributes)), "").removeprefix("#")
        for attributes in (_SOURCES, _TARGETS)
    ]


def _links(root: Element, ids: dict[str, str], skipped: Counter[str]) -> Iterator[Link]:
    for link in root.iter("TLINK"):
        source, target = _ends(link)
        if source in ids and target in ids:
            yield Link(ids[source], ids[target], link.get("relType") or link.get("type") or "NONE")
        elif source and target:
            skipped["links to something outside the text"] += 1
        else:
            skipped["links with no known attribute for their source or target"] += 1


def _required(element: Element, name: str) -> str:
    if value := element.get(name):
        return value
    raise InputError(f"line {element.sourceline}: <{element.tag!s}> has no {name}")
