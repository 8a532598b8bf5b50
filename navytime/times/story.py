"""What resolving one document has to remember: its kind, its dates, and the times told so far."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import NamedTuple

from navytime.times.clock import Clock, Scene
from navytime.times.mentions import Mention, word_set
from navytime.times.points import YEAR_DAYS, Point, Unit
from navytime.times.roles import Role

_FEW_DATES = 3
_MOST_FOR_ONE_HAPPENING = 30
# How many times back a reference may lie. It keeps the work linear.
_MEMORY = 40
_SAYING = word_set(
    """said says say told tells wrote writes tweeted stated declared reported added confirmed
    announced quoted saying statement"""
)
_TWO_YEARS = re.compile(r"(\d{4})[-–/](?:\d\d)?(\d\d)\b")


class Told(NamedTuple):
    """A date that the text has given."""

    mention: Mention
    role: Role
    point: Point
    # Whether a main clause left the story's time for this one, and the story will come back.
    digresses: bool = False

    @property
    def dates_speech(self) -> bool:
        """As in "police said on Monday", which is when the story was told and not when it was."""
        page = self.mention.page
        governor = page.heads[self.mention.head]
        return governor >= 0 and page.words[governor] in _SAYING

    @property
    def has_speech(self) -> bool:
        return not _SAYING.isdisjoint(self.mention.sentence_words)

    @property
    def new_year(self) -> Point | None:
        """The day in the middle of a season such as "2017-18", if this is either of its years."""
        around = self.mention.text_before(5) + self.mention.text + self.mention.text_after(6)
        years = _TWO_YEARS.search(around)
        if not years or (int(years[1]) + 1) % 100 != int(years[2]):
            return None
        year = Point.of_year(int(years[1]) + 1)
        return year.to(Unit.DAY, year.day.replace(month=1))


@dataclass
class Story:
    """One document, as far as it has been read."""

    creation: Point | None
    fiscal: str
    day_first: bool
    clock: Clock = field(default_factory=lambda: Clock(None, is_news=False))
    old_dates: int = 0
    # The dates that it gives in full, wherever they stand.
    stated: list[Told] = field(default_factory=list)
    # Whether it names the day of writing, outside quotations.
    names_today: bool = False
    # Its weekdays that have no date, by number.
    bare_weekdays: dict[int, list[Mention]] = field(default_factory=dict)
    # Those that it has given with a date, as in "Friday, May 3".
    dated_weekdays: dict[int, Point] = field(default_factory=dict)
    told: list[Told] = field(default_factory=list)
    # Of the days that the news is about, the first to be told and the last in time.
    lead: Told | None = None
    last_news_day: Told | None = None
    # The offset of the last main date that could not be placed, or -1.
    lost_at: int = -1
    # A year on a line of its own, while the story stays in it.
    year_heading: Point | None = None
    # The quarter that an earnings report is about, once it has named it.
    quarter: Point | None = None

    def tell(self, told: Told) -> None:
        mention, role, point, _ = told
        period = point.period
        self.clock.tell(Scene(len(self.told), mention, role, period))
        self.told.append(told)
        if role >= Role.MAIN and self.year_heading and point.year != self.year_heading.year:
            self.year_heading = None
        if (
            role is Role.HEADING
            and point.unit is Unit.YEAR
            and mention.sentence_words == mention.words
        ):
            self.year_heading = point
        if role > Role.ASIDE and point.unit is Unit.DAY and self.clock.is_recent(period):
            if not self.last_news_day or self.last_news_day.point.day <= point.day:
                self.last_news_day = told
            if not self.lead and not told.dates_speech:
                self.lead = told

    @property
    def is_history(self) -> bool:
        return not self.clock.is_news

    @property
    def is_thin(self) -> bool:
        """Whether its old dates are so few that they may be only the background of a note."""
        return self.old_dates <= _FEW_DATES

    def years_since(self, point: Point) -> float:
        """How long before the writing `point` ended. With no creation date, it may be any time."""
        return -point.days_from(self.creation) / YEAR_DAYS if self.creation else inf

    def recalled(self) -> Iterator[Told]:
        """The last dates told, the latest first."""
        latest = reversed(self.told[-_MEMORY:])
        if self.creation or self.lost_at < 0:
            return latest
        # The story has gone on to "last week", and nothing says how far that is.
        return (told for told in latest if told.mention.start > self.lost_at)

    @property
    def latest(self) -> Point | None:
        return self.told[-1].point if self.told else None

    def scene_at(self, mention: Mention) -> Told | None:
        scene = self.clock.scene_in(mention.paragraph)
        return self.told[scene.number] if scene else None

    def heading_at(self, mention: Mention) -> Told | None:
        heading = self.clock.heading_over(mention.paragraph)
        return self.told[heading.number] if heading else None

    def stated_day(self, like: Point) -> Point | None:
        """The same day of the same month, if the text gives it anywhere with its year."""
        is_day = like.unit is Unit.DAY
        return self._stated_days.get((like.day.month, like.day.day)) if is_day else None

    @cached_property
    def _stated_days(self) -> dict[tuple[int, int], Point]:
        points = (told.point for told in self.stated)
        days = (point for point in points if point.unit is Unit.DAY and point.year > 0)
        return {(point.day.month, point.day.day): point for point in days}

    @cached_property
    def subject(self) -> Point | None:
        """The day that an account of one happening gives at its start."""
        if len(self.stated) > _MOST_FOR_ONE_HAPPENING:
            return None
        opening = (told for told in self.stated[:_FEW_DATES] if not told.mention.is_bracketed)
        points = (told.point for told in opening if "born" not in told.mention.sentence_words)
        return next((point for point in points if point.unit is Unit.DAY), None)
