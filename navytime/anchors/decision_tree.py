"""The decision tree of Reimers et al. (2018), with a MaxEnt where the original has a network.

The root, `span`, says whether an event takes one day or several. The other nodes then place its
one day, or its begin and its end: `event_dct` against the creation day, and `event_time` against
each time that `relevance` lets through. The engine narrows their answers to the tightest bounds.
"""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from navytime.anchors.evidence import Testimony, best_combination, certain, target_periods
from navytime.core.document import Event
from navytime.core.periods import Period
from navytime.core.quadruple import Bounds, Quadruple
from navytime.learning.classifier import Classifier, Distribution, Floats, Targets
from navytime.tables.pairs import Pairs

# The nodes besides the two that every strategy has.
NODES = ("span", "relevance")
_POINTS = ("day", "begin", "end")
_NO_OPINION = certain(["vague", "vague"])


def fit(nodes: Mapping[str, Classifier], pairs: Mapping[str, Pairs]) -> None:
    """Each node learns from the events that the gold anchors send its way."""
    creation, times = pairs["event_dct"], pairs["event_time"]
    spans = ["single" if "day" in gold else "multi" if gold else None for gold in _gold(creation)]
    nodes["span"].fit(creation, {"span": spans})
    nodes["event_dct"].fit(creation, _targets(creation, _relation))
    nodes["relevance"].fit(times, _targets(times, _relevance))
    nodes["event_time"].fit(times, _targets(times, _relation_if_relevant))


def _gold(pairs: Pairs) -> Iterator[dict[str, Bounds]]:
    """For each pair, its event's one day, or its begin and end; nothing without an anchor."""
    for event in map(pairs.mentions.items.__getitem__, pairs.sources.tolist()):
        if not isinstance(event, Event) or not event.anchor:
            yield {}
        else:
            begin, end = event.anchor.quadruple
            yield {"day": begin} if begin == end else {"begin": begin, "end": end}


def _targets(pairs: Pairs, label: Callable[[Bounds, Period], str | None]) -> Targets:
    rows = list(zip(_gold(pairs), target_periods(pairs), strict=True))
    return {
        point: [label(gold[point], time) if time and point in gold else None for gold, time in rows]
        for point in _POINTS
    }


def _relation(point: Bounds, time: Period) -> str:
    """To the time's first day and to its last, so that "after before" is inside it."""
    return " ".join(map(point.relation_to, Quadruple.spanning(time)))


def _relevance(point: Bounds, time: Period) -> str:
    return "irrelevant" if set(point).isdisjoint(time) else "relevant"


def _relation_if_relevant(point: Bounds, time: Period) -> str | None:
    return _relation(point, time) if _relevance(point, time) == "relevant" else None


def testimonies(nodes: Mapping[str, Classifier], pairs: Mapping[str, Pairs]) -> list[Testimony]:
    """The answers along each event's path through the tree, as SRs."""
    creation, times = pairs["event_dct"], pairs["event_time"]
    is_single = _chose(nodes["span"].predict(creation)["span"], "single")
    to_creation = _srs(nodes["event_dct"], creation)
    relevance = nodes["relevance"].predict(times)
    to_times = {
        point: np.where(_chose(relevance[point], "relevant"), srs, _NO_OPINION)
        for point, srs in _srs(nodes["event_time"], times).items()
    }
    event_of_pair = creation.sources.searchsorted(times.sources)
    return [
        Testimony(creation, _on_branch(is_single, to_creation), "sr"),
        Testimony(times, _on_branch(is_single[event_of_pair], to_times), "sr"),
    ]


def _chose(answer: Distribution, label: str) -> NDArray[np.bool_]:
    """The rows that went to `label`, shaped to choose between arrays of (row, SR, label)."""
    return answer.over([label])[:, :, None] > 0.5


def _srs(node: Classifier, pairs: Pairs) -> dict[str, Floats]:
    """Each point's two SRs."""
    return {point: best_combination(answer) for point, answer in node.predict(pairs).items()}


def _on_branch(is_single: NDArray[np.bool_], srs: Mapping[str, Floats]) -> Floats:
    return np.hstack([np.where(is_single, srs["day"], srs[point]) for point in ("begin", "end")])
