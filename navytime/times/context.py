"""What a reading may ask about its surroundings: the creation date, the story so far, the tense."""

from dataclasses import dataclass, field
from functools import cached_property

from navytime.times.mentions import Mention
from navytime.times.points import YEAR_DAYS, Point, Unit
from navytime.times.tense import Lean, lean_of

_FEW_DATES = 3


class UnplacedError(ValueError):
    """The text does not say enough to put a reading on the calendar."""


@dataclass
class Story:
    """What holds through a document, and the times that it has reached so far."""

    creation: Point | None
    fiscal: str
    day_first: bool
    narrative: bool = False
    old_dates: int = 0
    # The days that it gives in full, by month and day.
    stated_days: dict[tuple[int, int], Point] = field(default_factory=dict)
    # The latest point of each unit, the most recently mentioned last.
    told: dict[Unit, Point] = field(default_factory=dict)
    told_in_sentence: int = -1
    # Where the main line of the story stands: the latest point not told in passing.
    scene: Point | None = None
    # The quarter that an earnings report is about, once it has named it.
    quarter: Point | None = None

    def tell(self, point: Point, sentence: int, *, in_passing: bool) -> None:
        if not in_passing:
            self.scene = point
        self.told_in_sentence = sentence
        self.told.pop(point.unit, None)
        self.told[point.unit] = point

    @property
    def is_thin(self) -> bool:
        """Whether its old dates are so few that they may be only the background of a note."""
        return self.old_dates <= _FEW_DATES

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
    # The next date that the text will give in full.
    upcoming: Point | None = None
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

    def follows_story(self, unit: Unit) -> bool:
        """Whether a date that leaves `unit` open belongs to the story, not the day of writing."""
        story, mention = self.story, self.mention
        latest, sentences_since = story.latest, mention.sentence - story.told_in_sentence
        if latest is None or story.creation is None:
            return latest is not None and not self._is_promised
        if unit is Unit.WEEK:
            # History names few weekdays, and those next to a date.
            near = latest.unit <= Unit.WEEK and sentences_since <= 1
            return story.narrative and near and not self._is_promised
        if story.narrative:
            return not self._is_promised
        # Even news tells a sentence of history: "arrested in March 1995 and tried in June".
        dated = sentences_since == 0 and latest.unit <= Unit.MONTH
        old = dated and latest.days_from(story.creation) < -YEAR_DAYS
        return old and self.lean is Lean.PAST

    @property
    def _is_promised(self) -> bool:
        """A narrative of the past does not look ahead, except with "would" or in a quotation."""
        words = self.mention.sentence_words
        promised = "will" in words and '"' not in words
        return (promised or (self.story.is_thin and "would" not in words)) and self.lean.ahead

    def reference(self, unit: Unit) -> Point:
        """The reference of "in March" and "the end of the year"."""
        if not self.follows_story(unit):
            return self.creation
        story = self.story
        # What was told in passing holds only to the end of its sentence.
        if unit >= Unit.YEAR and story.scene and story.told_in_sentence < self.mention.sentence:
            return story.scene
        return self.last_told(unit)

    @property
    def reads_fiscally(self) -> bool:
        """Whether "a year ago" and "the quarter" speak of the quarter just reported."""
        fiscal = self.story.fiscal
        return fiscal == "always" or (fiscal == "earnings" and self.mention.in_earnings)

    @property
    def reported_quarter(self) -> Point:
        """The quarter that the text has named, or else the last to have ended."""
        return self.story.quarter or self.creation.to(Unit.QUARTER).shift(-1)
