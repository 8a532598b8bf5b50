"""What a sentence plainly says of an event's date: "fell on Monday", "lived there until 1922"."""

from collections.abc import Iterator
from typing import NamedTuple

from navytime.core.document import Time
from navytime.tables.mentions import SIGNALS, Mentions

# What stands before a time that holds the event. The empty word is "no preposition".
_HOLDING = {"", "on", "in", "at", "during", "throughout", "around", "about"}
_RANGE_OPENERS, _RANGE_JOINS = _HOLDING | {"from"}, {"to", "until", "till", "through", "-"}
# The shapes that each preposition leaves open.
_ACROSS = ("FlFl", "FLfl", "FFll")
_UNTIL = ("?FFL", "?DFL", "D?FL")
_BOUNDING = {
    "until": _UNTIL,
    "till": _UNTIL,
    "since": ("FLDD", "FLD?", "FL?D", "F?DD", "FDD?", "FDFD"),
    "by": ("?L?L", "DLDL"),
    "before": ("?L?L", "DLDL"),
    "after": ("F?F?", "FDFD"),
    **dict.fromkeys(("starting", "beginning"), ("F?F?", "FFL?", "FLD?", "FLDD")),
}
_SCHEDULING = {"scheduled", "set", "planned", "slated"}
# A parser often hangs a clause's time on the nearest noun: "fined [the airline last year]".
_LOOSE = ("nmod", "obl", "appos", "advmod", "parataxis")


class Dating(NamedTuple):
    """The event has one of `shapes` against the times `first` to `last`, or else lies in them."""

    first: int
    last: int
    shapes: tuple[str, ...] = ()


def plain_datings(mentions: Mentions) -> dict[int, Dating]:
    """By the event's row. An event with two different datings is left to the classifiers."""
    datings: dict[int, Dating] = {}
    disputed = {-1}
    for event, dating in _datings(mentions):
        rival = datings.setdefault(event, dating)
        if mentions.periods[rival.first] != mentions.periods[dating.first]:
            disputed.add(event)
    return {event: dating for event, dating in datings.items() if event not in disputed}


def _datings(mentions: Mentions) -> Iterator[tuple[int, Dating]]:
    dated, range_end = mentions.dated.tolist(), -1
    for time, following in zip(dated, [*dated[1:], -1], strict=False):
        item, signal = mentions.items[time], _preposition(mentions, time)
        if not isinstance(item, Time) or item.value == "PRESENT_REF" or time == range_end:
            continue
        event = _dated_event(mentions, time)
        adjacent = following >= 0 and mentions.firsts[following] - mentions.lasts[time] == 2
        is_stretch = item.type == "DURATION" and signal in ("over", "for", "within")
        join = _preposition(mentions, following) if adjacent else ""
        if (signal in _RANGE_OPENERS and join in _RANGE_JOINS) or (signal, join) == (
            "between",
            "and",
        ):
            range_end = following
            yield event, Dating(time, following, _ACROSS)
        elif signal in _HOLDING or is_stretch:
            yield event, Dating(time, time)
        elif signal == "for":
            yield _scheduled_event(mentions, time), Dating(time, time)
        # What does not happen until Friday happens on Friday.
        elif signal in _BOUNDING and getattr(mentions.items[event], "status", "") != "negated":
            yield event, Dating(time, time, _BOUNDING[signal])


def _preposition(mentions: Mentions, time: int) -> str:
    """The word before a time if it relates the time to something, else the empty word."""
    word = mentions.tokens.lower[mentions.firsts[time] - 1]
    signal = mentions.signals[time]
    is_relating = (
        signal in SIGNALS - {","} or signal == "I" or (signal == "V" and word in _BOUNDING)
    )
    return word if is_relating else ""


def _dated_event(mentions: Mentions, time: int) -> int:
    """The event that a time hangs from, directly or through one noun; else -1."""
    host, tokens = int(mentions.hosts[time]), mentions.tokens
    if host < 0 or host == mentions.verbs_before[time]:
        return host
    own, verb = mentions.heads[time], mentions.heads[host]
    relation, above = tokens.relations[own], tokens.heads[own]
    is_loose = relation.startswith(_LOOSE) and relation != "nmod:poss"
    through_noun = is_loose and tokens.tags[above][:2] == "NN" and tokens.heads[above] == verb
    if relation != "conj" and (above == verb or through_noun):
        return host
    return -1


def _scheduled_event(mentions: Mentions, time: int) -> int:
    """The "hearing" of "a hearing is set for Friday"; else -1."""
    tokens, verb = mentions.tokens, mentions.firsts[time] - 2
    if verb < 0 or tokens.lower[verb] not in _SCHEDULING:
        return -1
    for row in range(time - 1, max(time - 4, -1), -1):
        token = mentions.heads[row]
        is_subject = tokens.heads[token] == verb and tokens.relations[token].startswith("nsubj")
        if mentions.is_event[row] and (is_subject or tokens.heads[verb] == token):
            return row
    return -1
