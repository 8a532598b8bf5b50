"""Whether confidences mean what they say, and what a threshold on them buys."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from navytime.core.document import Document
from navytime.reports.bench import Result
from navytime.scoring.measures import annotated
from navytime.scoring.scores import align_events, aligned_links, score, verify

BINS = 10
# The measure of each layer that has confidences.
_MEASURES = {"anchors": "anchor", "links": "awareness"}


def verdicts(gold: Document, system: Document) -> Iterator[tuple[str, float, bool]]:
    """The layer and confidence of each anchor and link, and whether it is right.

    Anchors of events that the gold leaves undated are not judged.
    """
    if any(event.anchor for event in gold.events):
        matched = {ours.id: theirs for theirs, ours in align_events(gold.events, system.events)}
        for event in system.events:
            truth = matched[event.id].anchor if event.id in matched else None
            if event.anchor and (truth or event.id not in matched):
                right = truth is not None and truth.quadruple == event.anchor.quadruple
                yield "anchors", event.anchor.confidence, right
    if gold.links:
        links = aligned_links(gold, system)
        for link, right in zip(links, verify(links, gold.links), strict=True):
            yield "links", link.confidence, right


def reliability(result: Result) -> pd.DataFrame:
    """For each layer and tenth of confidence: the count, mean confidence and share right."""
    rows = [row for pair in zip(result.gold, result.system, strict=True) for row in verdicts(*pair)]
    judged = pd.DataFrame(rows, columns=["layer", "confidence", "right"])
    judged["bin"] = np.minimum((judged["confidence"] * BINS).astype(int), BINS - 1)
    groups = judged.groupby(["layer", "bin"])
    bins = (100 * groups[["confidence", "right"]].mean()).assign(count=groups.size())
    return bins.reset_index().drop(columns="bin")


def calibration_error(bins: pd.DataFrame) -> pd.DataFrame:
    """Each layer's expected calibration error, from 0 to 1, given its `reliability`."""
    rows = [
        {
            "layer": layer,
            "count": its_bins["count"].sum(),
            "confidence": np.average(its_bins["confidence"], weights=its_bins["count"]),
            "right": np.average(its_bins["right"], weights=its_bins["count"]),
            "ECE": np.average(
                abs(its_bins["confidence"] - its_bins["right"]), weights=its_bins["count"]
            )
            / 100,
        }
        for layer, its_bins in bins.groupby("layer")
    ]
    return pd.DataFrame(rows)


def threshold_curve(result: Result) -> pd.DataFrame:
    """Precision and recall when answers below each confidence are dropped."""
    rows = []
    for threshold in (step / BINS for step in range(BINS)):
        totals = score(result.gold, [_confident(doc, threshold) for doc in result.system])
        for layer, measure in _MEASURES.items():
            if annotated(result.gold, [measure]):
                counts = totals[measure]
                rows.append(
                    (layer, threshold, counts.system, counts.precision, counts.recall, counts.f1)
                )
    frame = pd.DataFrame(rows, columns=["layer", "threshold", "kept", "P", "R", "F1"])
    return frame.sort_values(["layer", "threshold"])


def _confident(document: Document, threshold: float) -> Document:
    events = (
        replace(event, anchor=None)
        if event.anchor and event.anchor.confidence < threshold
        else event
        for event in document.events
    )
    links = (link for link in document.links if link.confidence >= threshold)
    return replace(document, events=tuple(events), links=tuple(links))
