"""What a reading may ask about its surroundings: the creation date, the story so far, the tense."""

from dataclasses import dataclass, field
from functools import cached_property

from navytime.times.mentions import Mention
from navytime.times.points import Point, Unit
from navytime.times.tense import Lean, lean_of


class UnplacedError(ValueError):
    """The text does not say enough to put a reading on the calendar."""


@dataclass
class Story:
    """What holds through a document, and the times that it has reached so far."""

    creation: Point | None
    narrative: bool
    day_first: bool
    fiscal: str
    # The latest point of each unit, the most recently mentioned last.
    told: dict[Unit, Point] = field(default_factory=dict)
    # The quarter that an earnings report is about, once it has named it.
    quarter: Point | None = None

    def tell(self, point: Point) -> None:
        self.told.pop(point.unit, None)
        self.told[point.unit] = point

    @property
    def latest(self) -> Point | None:
        return next(reversed(self.told.values()), None)

    def latest_within(self, unit: Unit) -> Point | None:
        """The last point that is no coarser than `unit`, unless a narrative has moved on."""
        latest = self.latest
        for point in reversed(self.told.values()):
            if latest and point.unit <= unit:
                return None if self.narrative and latest.days_from(point) else point
        return None


@dataclass
class Context:
    """One mention's view of the story."""

    story: Story
    mention: Mention
    # A day that the same sentence names, for a clock time that has none.
    named_day: Point | None = None

    @cached_property
    def lean(self) -> Lean:
        return lean_of(self.mention)

    @property
    def creation(self) -> Point:
        """The reference of "yesterday" and "last year"."""
        if self.story.creation is None:
            raise UnplacedError
        return self.story.creation

    def last_told(self, unit: Unit) -> Point:
        """The reference of "the next day" and "that year"."""
        if point := self.story.latest_within(unit):
            return point
        if self.story.narrative and self.story.latest:
            raise UnplacedError
        return self.creation

    @property
    def follows_story(self) -> bool:
        """Whether a date without its year belongs to the story and not to the day of writing."""
        story = self.story
        return story.narrative and story.latest is not None and not self.mention_looks_ahead

    @property
    def mention_looks_ahead(self) -> bool:
        """Whether the sentence says "will", which a narrative of the past does not."""
        page = self.mention.page
        sentence = page.sentence_of(self.mention.first)
        return "will" in page.words[sentence.start : sentence.stop] and self.lean.ahead

    def reference(self, unit: Unit) -> Point:
        """The reference of "in March" and "the end of the year"."""
        return self.last_told(unit) if self.follows_story else self.creation

    @property
    def reads_fiscally(self) -> bool:
        """Whether "a year ago" and "the quarter" speak of the quarter just reported."""
        fiscal = self.story.fiscal
        return fiscal == "always" or (fiscal == "earnings" and self.mention.in_earnings)
