"""Write TimeML that the official TempEval-3 tools accept."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape

from navytime.core.document import DCT_ID, Document, Event
from navytime.core.tanchor import write_tanchor

# XML cannot hold these even escaped. A space takes the place of each, so that offsets hold.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PARTS_OF_SPEECH = {"VB": "VERB", "NN": "NOUN", "JJ": "ADJECTIVE", "IN": "PREPOSITION"}


def to_timeml(document: Document, *, anchors: bool = True) -> str:
    """The document as TimeML; with `anchors`, each event has a `tanchor` as in LETC."""
    events, times = document.events, document.times
    ids = {DCT_ID: DCT_ID}
    for prefix, mentions in (("e", events), ("t", times)):
        given = [mention.id for mention in mentions]
        ids.update(zip(given, _valid_ids(prefix, given), strict=True))
    wanted = [event.instance or f"ei{ids[event.id][1:]}" for event in events]
    instances = dict(zip((event.id for event in events), _valid_ids("ei", wanted), strict=True))

    dct = str(document.dct or "XXXX-XX-XX")
    creation = _attributes(tid=DCT_ID, type="DATE", value=dct, functionInDocument="CREATION_TIME")
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        "<TimeML>",
        f"<DOCID>{_escaped(document.id)}</DOCID>",
        f"<DCT><TIMEX3{creation}>{dct}</TIMEX3></DCT>",
        f"<TEXT>{''.join(_marked_up(document, ids, anchors))}</TEXT>",
    ]
    for event in events:
        instance = _attributes(
            eiid=instances[event.id],
            eventID=ids[event.id],
            tense=event.tense or "NONE",
            aspect=event.aspect or "NONE",
            polarity=event.polarity,
            pos=_part_of_speech(document, event),
        )
        lines.append(f"<MAKEINSTANCE{instance}/>")
    for number, link in enumerate(document.links, 1):
        source, target = instances.get(link.source), instances.get(link.target)
        tlink = _attributes(
            lid=f"l{number}",
            relType=link.relation,
            eventInstanceID=source,
            timeID=None if source else ids[link.source],
            relatedToEventInstance=target,
            relatedToTime=None if target else ids[link.target],
        )
        lines.append(f"<TLINK{tlink}/>")
    return "\n".join([*lines, "</TimeML>", ""])


def _valid_ids(prefix: str, ids: Sequence[str]) -> Sequence[str]:
    """`ids` if the schema allows them, else new ones."""
    pattern = re.compile(rf"{prefix}[0-9]+")
    if len(set(ids)) == len(ids) and all(map(pattern.fullmatch, ids)):
        return ids
    return [f"{prefix}{number}" for number in range(1, len(ids) + 1)]


def _marked_up(document: Document, ids: dict[str, str], anchors: bool) -> Iterator[str]:
    position = 0
    unclosed: list[tuple[int, str]] = []

    def text_up_to(offset: int) -> Iterator[str]:
        nonlocal position
        while unclosed and unclosed[-1][0] <= offset:
            end, tag = unclosed.pop()
            yield f"{_escaped(document.text[position:end])}</{tag}>"
            position = max(position, end)
        yield _escaped(document.text[position:offset])
        position = offset

    for mention in document.mentions:
        yield from text_up_to(mention.start)
        if isinstance(mention, Event):
            anchor = write_tanchor(mention.anchor.quadruple) if anchors and mention.anchor else None
            attributes = {"eid": ids[mention.id], "class": mention.event_class, "tanchor": anchor}
        else:
            attributes = {"tid": ids[mention.id], "type": mention.type, "value": mention.value}
            attributes |= {"mod": mention.mod, "quant": mention.quant, "freq": mention.freq}
        unclosed.append((mention.end, "EVENT" if isinstance(mention, Event) else "TIMEX3"))
        yield f"<{unclosed[-1][1]}{_attributes(**attributes)}>"
    yield from text_up_to(len(document.text))


def _part_of_speech(document: Document, event: Event) -> str:
    if not document.syntax:
        return "UNKNOWN"
    tag = document.syntax.tags[document.syntax.tokens_of(event.start, event.end)[-1]]
    return _PARTS_OF_SPEECH.get(tag[:2], "OTHER")


def _attributes(**values: str | None) -> str:
    return "".join([_attribute(name, value) for name, value in values.items() if value is not None])


@lru_cache(maxsize=4096)
def _attribute(name: str, value: str) -> str:
    return f' {name}="{_escaped(value, quote=True)}"'


def _escaped(text: str, quote: bool = False) -> str:
    # A parser would turn a bare carriage return into a line feed.
    return escape(_FORBIDDEN.sub(" ", text), quote).replace("\r", "&#13;")
