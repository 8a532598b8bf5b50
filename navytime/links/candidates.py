"""Which pairs may be linked: all nearby ones, those that NavyTime's rules pick, or given ones."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from navytime.core.document import Link
from navytime.core.relations import inverse
from navytime.tables.mentions import CREATION, Mentions
from navytime.tables.pairs import Pairs


def all_candidates(mentions: Mentions) -> Pairs:
    """Every event with the creation time, and with the mentions one sentence either side."""
    nearby = Pairs.nearby(mentions, np.arange(len(mentions)), sentences=1)
    nearby = nearby.select((nearby.sources < nearby.targets) | ~mentions.is_event[nearby.targets])
    creation = Pairs.with_creation(mentions, mentions.events)
    return Pairs(
        mentions,
        np.concatenate([creation.sources, nearby.sources]),
        np.concatenate([creation.targets, nearby.targets]),
    )


def picked_by_rules(pairs: Pairs) -> NDArray[np.bool_]:
    """Neighbours in a sentence; main events with the next sentence's and the creation time."""
    main = pairs.mentions.main_events
    source_is_main, target_is_main = np.isin(pairs.sources, main), np.isin(pairs.targets, main)
    in_text = np.where(
        pairs.sentence_gaps == 0,
        np.abs(pairs.sources - pairs.targets) == 1,
        source_is_main & target_is_main,
    )
    return np.where(pairs.targets == CREATION, source_is_main, in_text)


def orient(mentions: Mentions, owner: int, link: Link) -> tuple[int, int, bool] | None:
    """A link's rows as `Pairs` orders them, and whether that turns it round.

    None if no classifier deals with it: between two times, or from a mention to itself.
    """
    source, target = (mentions.rows_by_id[owner][name] for name in (link.source, link.target))
    events = [row for row in (source, target) if row != CREATION and mentions.is_event[row]]
    if not events or source == target:
        return None
    return (source, target, False) if source == min(events) else (target, source, True)


def linked_pairs(mentions: Mentions) -> tuple[Pairs, list[str]]:
    """The pairs that the documents' own links join, with their relations."""
    relations = dict(_oriented_links(mentions))
    sources, targets = np.array(list(relations), dtype=np.intp).reshape(-1, 2).T
    return Pairs(mentions, sources, targets), list(relations.values())


def _oriented_links(mentions: Mentions) -> Iterator[tuple[tuple[int, int], str]]:
    for owner, document in enumerate(mentions.documents):
        for link in document.links:
            if oriented := orient(mentions, owner, link):
                source, target, turned = oriented
                yield (source, target), inverse(link.relation) if turned else link.relation
