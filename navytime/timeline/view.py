"""What a reader has asked of an output."""

from dataclasses import dataclass, field

from navytime.timeline.filters import Selection


@dataclass(frozen=True)
class View:
    """Which events to show; the page's `title`; and the `width` that the table must fit, if any."""

    selection: Selection = field(default_factory=Selection)
    title: str | None = None
    width: int | None = None
