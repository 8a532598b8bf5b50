"""The times that plainly date an event: "fell on Monday", "taught from 1994 to 1999"."""

from collections.abc import Iterator

from navytime.core.document import Time
from navytime.links.mentions import SIGNALS, Mentions

_HOLDING = {"on", "in", "at", "during", "throughout"}
_RANGES = {("from", "to"), ("from", "until"), ("from", "through"), ("between", "and")}
_RANGES |= {(signal, "-") for signal in ("from", "in", "on", "during")}
# A parser often hangs a clause's time on the nearest noun: "fined [the airline last year]".
_LOOSE = ("nmod", "obl", "appos", "advmod", "parataxis")


def plain_datings(mentions: Mentions) -> dict[int, tuple[int, int]]:
    """For each plainly dated event's row, the rows of the first and last time that hold it."""
    datings: dict[int, tuple[int, int]] = {}
    disputed = set()
    for first, last in _holding_times(mentions):
        event = _dated_event(mentions, first)
        rival, _ = datings.setdefault(event, (first, last))
        if mentions.periods[rival] != mentions.periods[first]:
            disputed.add(event)
    return {event: times for event, times in datings.items() if event not in {-1, *disputed}}


def _dated_event(mentions: Mentions, time: int) -> int:
    """The event that a time hangs from, directly or through one noun; else -1."""
    host, tokens = int(mentions.hosts[time]), mentions.tokens
    if host < 0:
        return -1
    chain = mentions.head_chains[time]
    relation, steps = tokens.relations[chain[0]], chain.index(mentions.heads[host])
    through_noun = steps == 2 and tokens.tags[chain[1]][:2] == "NN" and relation != "nmod:poss"
    if relation != "conj" and (steps == 1 or (through_noun and relation.startswith(_LOOSE))):
        return host
    return -1


def _holding_times(mentions: Mentions) -> Iterator[tuple[int, int]]:
    """The times, and ranges of two, that something happens in rather than before or since."""
    dated, signals = mentions.dated.tolist(), mentions.signals
    for time, following in zip(dated, [*dated[1:], -1], strict=False):
        item, signal = mentions.items[time], signals[time]
        is_now = isinstance(item, Time) and item.value == "PRESENT_REF"
        adjacent = following >= 0 and mentions.firsts[following] - mentions.lasts[time] == 2
        if adjacent and (signal, signals[following]) in _RANGES:
            yield time, following
        elif not is_now and (signal in _HOLDING or signal not in SIGNALS or signal == ","):
            yield time, time
