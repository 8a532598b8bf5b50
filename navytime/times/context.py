"""What a reading may ask about its surroundings: whose "today" it is, the story, the tense."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from navytime.times.mentions import Mention
from navytime.times.points import Point, Unit
from navytime.times.roles import Role, follows_title, is_diary_date, role_of
from navytime.times.story import Story, Told
from navytime.times.tense import Lean, lean_of, names_happening, speaks_in_present

# An age moves a life story on to a year that the text does not give.
_AGE = re.compile(
    r"\b(?:at (?:the )?age|aged? \d|years? old\b|at \d\d,|when s?he was (?:\d|\w+(?:teen|ty)\b))",
    re.IGNORECASE,
)
_AGE_REACH = 600


class UnplacedError(ValueError):
    """The text does not say enough to put a reading on the calendar."""


@dataclass
class Context:
    """One mention's view of the story. Ask only once the times before it have been told."""

    story: Story
    mention: Mention
    # The next date that the text will give in full.
    upcoming: Point | None = None
    # A day that the same sentence names, for a clock time that has none.
    named_day: Told | None = None

    @cached_property
    def lean(self) -> Lean:
        return lean_of(self.mention)

    @cached_property
    def role(self) -> Role:
        return role_of(self.mention)

    def belies_tense(self, point: Point) -> bool:
        """Whether `point` is still to come, though the sentence tells it as past."""
        creation = self.story.creation
        return bool(creation and point.days_from(creation) > 0) and self.lean is Lean.PAST

    def present(self, unit: Unit = Unit.DAY) -> Point:
        """The reference of "yesterday" and "last year": when these words were written or said."""
        point = self._speech.point if self._speech else self.story.creation
        if point is None or point.unit > unit:
            raise UnplacedError
        return point.at(None) if point.clock else point

    @property
    def is_reported(self) -> bool:
        """Whether these are the words of another day than the document's."""
        return self._speech is not None

    @cached_property
    def _speech(self) -> Told | None:
        story, mention = self.story, self.mention
        if story.told and mention.is_quoted and (scene := self._scene_of_quotation()):
            return scene
        heading = story.heading_at(mention)
        if heading and heading.point.unit is Unit.DAY and story.years_since(heading.point) > 0:
            return heading if is_diary_date(heading.mention, mention) else None
        return None

    def _scene_of_quotation(self) -> Told | None:
        story = self.story
        scene = story.scene_at(self.mention)
        if story.is_history:
            return scene
        if scene and story.years_since(scene.point) > 0 and scene.has_speech:
            is_news = story.clock.is_recent(scene.point.period) and scene.dates_speech
            if is_news or self.is_beside(scene):
                return scene
        # A story that is written up some days later quotes what was said on its own day.
        return None if story.names_today else story.last_news_day

    def is_beside(self, told: Told) -> bool:
        return told.mention.sentence == self.mention.sentence

    def is_near(self, told: Told) -> bool:
        return told.mention.paragraph == self.mention.paragraph

    def is_stale(self, told: Told) -> bool:
        """Whether a new section has begun since `told`."""
        return follows_title(told.mention, self.mention)

    def references(self) -> Iterator[Told]:
        """The dates that this one may count from, the likeliest first."""
        passed: list[Told] = []
        for told in self.story.recalled():
            if told.role is Role.ASIDE and not self._shares_aside(told):
                continue
            # What is told in passing holds only to the end of its sentence.
            holds = self.is_beside(told) and (told.digresses or self.role < Role.MAIN)
            if told.role is Role.BACKGROUND and not holds:
                passed.append(told)
                continue
            # But it still outranks the main clauses of other paragraphs.
            if passed and told.role is not Role.HEADING and not self.is_near(told):
                yield from filter(self.is_near, passed)
                passed.clear()
            yield told
        yield from passed

    def _shares_aside(self, told: Told) -> bool:
        if told.mention.is_quoted:
            return self.mention.is_quoted and self.is_near(told)
        return self.is_beside(told) and told.mention.is_bracketed == self.mention.is_bracketed

    def from_story(self, unit: Unit, move: Callable[[Point], Point]) -> Point:
        """As in "the next day" and "that year": `move` from a date no coarser than `unit`."""
        for origin in self._origins(unit):
            point = move(origin)
            if not self.belies_tense(point):
                return point
        raise UnplacedError

    def _origins(self, unit: Unit) -> Iterator[Point]:
        story, scene = self.story, None
        for told in self.references():
            if told.mention.start < story.lost_at:
                return
            # In a history, an earlier day counts only while the story stays around it.
            has_left = scene is not None and scene.days_from(told.point)
            if story.is_history and (has_left or (unit >= Unit.YEAR and self._has_aged(told))):
                return
            if told.point.unit <= unit:
                yield told.point
            scene = scene or told.point
        if story.lost_at < 0 and (not story.is_history or (story.is_thin and not story.told)):
            yield self.present(unit)

    def _has_aged(self, told: Told) -> bool:
        text, end = self.mention.page.text, self.mention.start
        start = max(told.mention.end, end - _AGE_REACH)
        return not self.is_beside(told) and bool(_AGE.search(text, start, end))

    @cached_property
    def scene(self) -> Told | None:
        """Where the story stands for a date without its year."""
        for told in self.references():
            is_passing = told.role < Role.MAIN <= self.role
            describes = is_passing and names_happening(told.mention) and not self.is_beside(told)
            if not (describes or (is_passing and self.story.is_thin)):
                return told
        return None

    def follows_story(self, unit: Unit) -> bool:
        """Whether a date that leaves `unit` open belongs to the story, not the day of writing."""
        story, scene = self.story, self.scene
        if scene is None:
            is_told_later = story.is_history and not story.is_thin and unit is Unit.YEAR
            return is_told_later and story.creation is not None and not self._is_promised
        if unit is Unit.WEEK:
            return self._tells_day_by_day(scene) and not self._is_promised
        if story.is_history:
            return not self._is_promised
        if story.heading_at(self.mention) is scene:
            return story.years_since(scene.point) > 1 / 2
        is_exact = scene.point.unit <= Unit.MONTH
        return is_exact and self.is_in_flashback(scene) and self.lean is Lean.PAST

    def is_in_flashback(self, scene: Told) -> bool:
        """Even news tells some history: "He was arrested in March 1995. In June he was tried"."""
        years = self.story.years_since(scene.point)
        if self.is_beside(scene):
            return years > 1
        goes_on = self.is_near(scene) or scene.mention.sentence + 1 == self.mention.sentence
        # "The 1988 bombing" is only a name.
        is_told = scene.role >= Role.MAIN and scene.mention.before() != "the"
        return years > 2 and is_told and goes_on

    def _tells_day_by_day(self, scene: Told) -> bool:
        """Whether a bare weekday is one of the story's. Most are of the week of writing."""
        story, point = self.story, scene.point
        if point.unit > Unit.WEEK or self.is_reported or story.years_since(point) < 1 / 12:
            return False
        gives_weekday = story.dated_weekdays.get(point.day.isoweekday()) == point.to(Unit.DAY)
        if gives_weekday or scene.role is Role.HEADING:
            return story.is_history or self.is_near(scene)
        return story.is_history and not story.is_thin and story.creation is not None

    @property
    def _is_promised(self) -> bool:
        """A history does not look ahead, except with "would" or in a quotation."""
        if self.is_reported or self.role is Role.HEADING:
            return False
        words = self.mention.sentence_words
        if "will" in words and '"' not in words:
            return self.lean.ahead
        return self.story.is_thin and self.lean.ahead and speaks_in_present(self.mention)

    def reference(self, unit: Unit) -> Point:
        """The reference of "the year" and "the end of the month"."""
        if self.follows_story(unit) or (self.story.is_history and not self._is_promised):
            return self.from_story(unit, lambda point: point)
        return self.present(unit)

    @property
    def reads_fiscally(self) -> bool:
        """Whether "a year ago" and "the quarter" speak of the quarter just reported."""
        fiscal = self.story.fiscal
        return fiscal == "always" or (fiscal == "earnings" and self.mention.in_earnings)

    @property
    def reported_quarter(self) -> Point:
        """The quarter that the text has named, or else the last to have ended."""
        return self.story.quarter or self.present().to(Unit.QUARTER).shift(-1)
