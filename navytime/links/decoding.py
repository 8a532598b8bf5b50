"""From the classifiers' probabilities to each document's links."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from navytime.core.document import DCT_ID, Document, Link, rounded
from navytime.core.parse import Indices
from navytime.core.relations import POINT_ORDER, inverse, relate
from navytime.learning.classifier import Distribution, Floats
from navytime.links.candidates import orient
from navytime.links.consistency import ConsistentLinks
from navytime.tables.pairs import Pairs

_REFERENCES = {"PAST_REF": -1, "FUTURE_REF": 1}
# For two times whose values say nothing, the commonest relations first.
_GUESSES = [(0.4, "SIMULTANEOUS"), (0.2, "BEFORE"), (0.2, "IS_INCLUDED")]


@dataclass(frozen=True)
class Proposals:
    """For each pair, the probability that it is `linked`, and of each of the `relations`."""

    pairs: Pairs
    linked: Floats
    relations: Distribution


def choose_independent(
    documents: Sequence[Document], proposals: Proposals, threshold: float
) -> list[Document]:
    """Each identified pair with its best label, if that is probable enough."""
    probabilities = proposals.relations.probabilities
    best = probabilities.max(axis=1)
    rows = np.flatnonzero((proposals.linked > 0) & (best >= threshold))
    return _with_links(documents, proposals, rows, probabilities[rows].argmax(axis=1), best[rows])


def choose_consistent(
    documents: Sequence[Document],
    proposals: Proposals,
    threshold: float,
    calibration: Sequence[Sequence[float]],
) -> list[Document]:
    """The most probable links first, skipping each that the story so far rules out."""
    pairs, probabilities = proposals.pairs, proposals.relations.probabilities
    # A link is wrong if one of its events is.
    found = np.array([getattr(item, "confidence", 1) for item in pairs.mentions.items])
    linked = proposals.linked * found[pairs.sources] * found[pairs.targets]
    confidences = probabilities * linked[:, None]
    rows, columns = np.nonzero((confidences >= threshold) & (confidences > 0))
    order = np.argsort(-confidences[rows, columns], kind="stable")
    rows, columns = rows[order], columns[order]
    stories = [ConsistentLinks(document) for document in documents]
    # For each pair, the place of its first option that fits.
    fitting: dict[int, int] = {}
    for place, (row, owner, source, target, relation) in enumerate(
        zip(rows.tolist(), *_spelt_out(proposals, rows, columns), strict=True)
    ):
        if row not in fitting and stories[owner].add(source, relation, target):
            fitting[row] = place
    chosen = list(fitting.values())
    rows, columns = rows[chosen], columns[chosen]
    stated, true = np.transpose(calibration)
    calibrated = np.interp(confidences[rows, columns], stated, true)
    return _with_links(documents, proposals, rows, columns, calibrated)


def _spelt_out(
    proposals: Proposals, rows: Indices, columns: Indices
) -> tuple[list[int], list[str], list[str], list[str]]:
    """The documents, sources, targets and relations of these cells of the proposals."""
    mentions, pairs = proposals.pairs.mentions, proposals.pairs.select(rows)
    ids = np.array(mentions.ids, dtype=object)
    return (
        mentions.owners[pairs.sources].tolist(),
        ids[pairs.sources].tolist(),
        ids[pairs.targets].tolist(),
        np.array(proposals.relations.labels, dtype=object)[columns].tolist(),
    )


def _with_links(
    documents: Sequence[Document],
    proposals: Proposals,
    rows: Indices,
    columns: Indices,
    confidences: Floats,
) -> list[Document]:
    """The documents with these cells of the proposals as their links, in text order."""
    order = np.lexsort([proposals.pairs.targets[rows], proposals.pairs.sources[rows]])
    owners, sources, targets, relations = _spelt_out(proposals, rows[order], columns[order])
    links = map(Link, sources, targets, relations, map(rounded, confidences[order].tolist()))
    counts = np.bincount(owners, minlength=len(documents)).tolist()
    return [
        replace(document, links=tuple(islice(links, count)))
        for document, count in zip(documents, counts, strict=True)
    ]


def with_same_times(document: Document, confidence: float) -> Document:
    """Tie each linked time to the first of its value, so that order carries across the text."""
    linked = {link.target for link in document.links}
    dct = document.dct
    firsts = {(str(dct), dct, dct): DCT_ID}
    ties = [
        Link(time.id, first, "SIMULTANEOUS", confidence)
        for time in document.times
        if time.id in linked
        and time.first_day
        and (first := firsts.setdefault((time.value, time.first_day, time.last_day), time.id))
        != time.id
    ]
    return replace(document, links=(*document.links, *ties))


def relabel(
    documents: Sequence[Document],
    pairs: Pairs,
    relations: Distribution,
    *,
    consistent: bool,
    heed_anchors: bool,
) -> list[Document]:
    """A relation for each of the documents' links, whose pairs are `pairs`."""
    answers = dict(zip(pairs.rows, relations.probabilities.tolist(), strict=True))
    inverses = [inverse(label) for label in relations.labels]
    results = []
    for owner, document in enumerate(documents):
        times = _TimeRelations(document)
        options = []
        for link in document.links:
            if oriented := orient(pairs.mentions, owner, link):
                labels = inverses if oriented[2] else relations.labels
                options.append(
                    sorted(zip(answers[oriented[:2]], labels, strict=True), reverse=True)
                )
            else:
                options.append(times.options(link))
        known = document if heed_anchors else document.with_anchors(None for _ in document.events)
        picks = _consistent_picks(known, options) if consistent else [best for best, *_ in options]
        links = (
            Link(link.source, link.target, relation, rounded(probability))
            for link, (probability, relation) in zip(document.links, picks, strict=True)
        )
        results.append(replace(document, links=tuple(links)))
    return results


def _consistent_picks(
    document: Document, options: list[list[tuple[float, str]]]
) -> list[tuple[float, str]]:
    """Best first. A pair that no relation fits, as when two times overlap, keeps its best."""
    story, picks = ConsistentLinks(document), {}
    last_resorts = [(0.0, relation) for relation in POINT_ORDER]
    ranked = [
        (option, index) for index, listed in enumerate(options) for option in listed + last_resorts
    ]
    for option, index in sorted(ranked, key=lambda entry: -entry[0][0]):
        link = document.links[index]
        if index not in picks and story.add(link.source, option[1], link.target):
            picks[index] = option
    return [picks.get(index, listed[0]) for index, listed in enumerate(options)]


class _TimeRelations:
    """Relates two times by their values."""

    def __init__(self, document: Document) -> None:
        self.periods = document.periods
        self.references = {time.id: _REFERENCES.get(time.value, 0) for time in document.times}

    def options(self, link: Link) -> list[tuple[float, str]]:
        x, y = self.periods.get(link.source), self.periods.get(link.target)
        if x and y and (relation := relate(x, y)):
            return [(1.0, relation)]
        side = self.references.get(link.source, 0) - self.references.get(link.target, 0)
        return [(0.9, "BEFORE" if side < 0 else "AFTER")] if side else _GUESSES
