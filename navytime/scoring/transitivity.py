"""Whether a system's links can all be true at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from navytime.core.document import Document, Link
from navytime.core.ordering import Ordering
from navytime.core.relations import POINT_ORDER, inverse
from navytime.scoring.scores import statement


class Transitivity(NamedTuple):
    """A linked triple is three mentions with every pair ordered. A violation is an impossible one.

    `contradictory_documents` also counts those with a longer cycle, or two labels for one pair.
    """

    transitivity_violations: int
    linked_triples: int
    contradictory_documents: int


def transitivity(documents: Iterable[Document]) -> Transitivity:
    """VAGUE and other labels that are not TimeML's order nothing, and are left out."""
    violations = triples = contradictory = 0
    for document in documents:
        links = [link for link in document.links if link.relation in POINT_ORDER]
        possible = [_is_possible(*triple) for triple in _triples(links)]
        violations += possible.count(False)
        triples += len(possible)
        story = Ordering()
        contradictory += not (all(possible) and all(story.add(*statement(x)) for x in links))
    return Transitivity(violations, triples, contradictory)


def _triples(links: Iterable[Link]) -> Iterator[tuple[str, str, str]]:
    """The relations of a to b, b to c and a to c, once for each triple. A pair's first counts."""
    onward: dict[str, dict[str, str]] = defaultdict(dict)
    for link in links:
        if link.source < link.target:
            onward[link.source].setdefault(link.target, link.relation)
        elif link.target < link.source:
            onward[link.target].setdefault(link.source, inverse(link.relation))
    for from_a in onward.values():
        for b, a_to_b in from_a.items():
            from_b = onward.get(b, {})
            yield from ((a_to_b, from_b[c], from_a[c]) for c in from_a.keys() & from_b.keys())


@cache
def _is_possible(a_to_b: str, b_to_c: str, a_to_c: str) -> bool:
    story = Ordering()
    return (
        story.add("a", a_to_b, "b") and story.add("b", b_to_c, "c") and story.add("a", a_to_c, "c")
    )
