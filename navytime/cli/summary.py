"""What became of each document of a batch, and what to say about them all."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from navytime.cli.command import note

FOREIGN = "this does not look like English, the only language that navytime reads"
REDONE = "saved JSON was annotated afresh, as the options ask; the output lacks any corrections"
UNEXPLAINED = "saved without reasons; to annotate afresh with them, add --model default"
SHOWN_NAMES = 3
_DCT_SOURCES = {"document": "the document", "option": "--dct", "dateline": "a dateline"}


class Receipt(NamedTuple):
    """What became of one document, as JSON can store it. One that failed has only a `remark`."""

    remark: str | None
    name: str | None = None
    part: Any = None
    dct_source: str | None = None
    was_saved: bool = False
    events: int = 0
    kept_events: int = 0
    # Remarks that many documents may share. Each is said once, at the end.
    cautions: Sequence[str] = ()


def some_of(names: Sequence[object], total: int = 0) -> str:
    """The first few of `names`, which may themselves be the first of a `total`.

    >>> some_of(["a", "b", "c", "d", "e"])
    'a, b, c and 2 more'
    """
    more = (total or len(names)) - SHOWN_NAMES
    return ", ".join(map(str, names[:SHOWN_NAMES])) + (f" and {more:,} more" if more > 0 else "")


class Summary:
    """Counts the results, and says what is worth saying about them."""

    def __init__(self) -> None:
        self.written = self.failed = self.saved = self.events = self.kept_events = 0
        self.dct_sources: Counter[str | None] = Counter()
        self.cautions: Counter[str] = Counter()
        self.examples: dict[str, list[str]] = defaultdict(list)

    @property
    def done(self) -> int:
        return self.written + self.failed

    def add(self, result: Receipt) -> None:
        if result.remark:
            note(result.remark)
        if result.name is None:
            self.failed += 1
            return
        self.written += 1
        self.saved += result.was_saved
        self.dct_sources[result.dct_source] += not result.was_saved
        self.events += result.events
        self.kept_events += result.kept_events
        for caution in result.cautions:
            self.cautions[caution] += 1
            if self.cautions[caution] <= SHOWN_NAMES:
                self.examples[caution].append(result.name)

    def summarise(self, *, filtered: bool) -> None:
        if not self.done:
            note("the input holds no documents")
        for caution, total in self.cautions.items():
            note(f"{some_of(self.examples[caution], total)}: {caution}")
        counts = self.dct_sources
        taken = [f"{counts[key]} from {name}" for key, name in _DCT_SOURCES.items() if counts[key]]
        if taken:
            note(f"creation date: {', '.join(taken)}")
        if counts[None]:
            note(
                f"no creation date for {counts[None]} of {self.written} documents, so times "
                'such as "Friday" stay unresolved there; give one with --dct or --date-column'
            )
        if self.saved:
            note(f"kept the annotations of {self.saved} saved documents; --model redoes them")
        if filtered and self.written:
            note(f"the filters kept {self.kept_events} of {self.events} events")
