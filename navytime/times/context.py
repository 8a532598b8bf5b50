"""What a reading may ask about its surroundings: whose "today" it is, the story, the tense."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from navytime.times.mentions import Mention
from navytime.times.points import Point, Unit
from navytime.times.roles import Role, follows_title, is_diary_date, role_of
from navytime.times.story import Story, Told
from navytime.times.tense import Lean, lean_of, speaks_in_present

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
    upcoming: Told | None = None
    # A day that the same sentence names, for a clock time that has none.
    named_day: Told | None = None

    @cached_property
    def lean(self) -> Lean:
        return lean_of(self.mention)

    @cached_property
    def role(self) -> Role:
        return role_of(self.mention)

    def present(self, unit: Unit = Unit.DAY) -> Point:
        """The reference of "yesterday" and "last year": when these words were written or said."""
        point = self._speech.point if self._speech else self.story.creation
        if point is None or point.unit > unit:
            raise UnplacedError
        return point.to(point.unit) if point.clock else point

    @property
    def is_reported(self) -> bool:
        """Whether these are the words of another day than the document's."""
        return self._speech is not None

    @cached_property
    def _speech(self) -> Told | None:
        story, mention = self.story, self.mention
        if not story.told:
            return None
        if mention.is_quoted and (scene := self._quoted_scene()):
            return scene
        heading = story.heading_at(mention)
        if heading and heading.point and heading.point.unit is Unit.DAY and self._is_past(heading):
            return heading if is_diary_date(heading.mention, mention) else None
        return None

    def _quoted_scene(self) -> Told | None:
        story, mention = self.story, self.mention
        scene = story.scene_at(mention)
        if story.is_history:
            return scene
        if scene and self._is_past(scene) and scene.has_speech:
            is_recent = scene.point and story.clock.is_recent(scene.point.period)
            if scene.mention.sentence == mention.sentence or (is_recent and scene.dates_speech):
                return scene
        # A story that is written up some days later quotes what was said on its own day.
        return None if story.names_today else story.last_news_day

    def _is_past(self, told: Told) -> bool:
        creation = self.story.creation
        return not (told.point and creation) or told.point.days_from(creation) < 0

    def from_story(self, unit: Unit, move: Callable[[Point], Point]) -> Point:
        """As in "the next day" and "that year": `move` from a date no coarser than `unit`."""
        for origin in self._origins(unit):
            point = move(origin)
            if not self.belies_tense(point):
                return point
        raise UnplacedError

    def belies_tense(self, point: Point) -> bool:
        """Whether `point` is still to come, though the sentence tells it as past."""
        creation = self.story.creation
        return bool(creation and point.days_from(creation) > 0) and self.lean is Lean.PAST

    def _origins(self, unit: Unit) -> Iterator[Point]:
        story, scene = self.story, None
        for told in self.references():
            if told.point is None or self._has_moved_on(told, unit):
                return
            # In a history, an earlier day counts only while the story stays around it.
            if story.is_history and scene and scene.days_from(told.point):
                return
            if told.point.unit <= unit:
                yield told.point
            scene = scene or told.point
        if not story.is_history or (story.is_thin and not story.told):
            yield self.present(unit)

    def references(self) -> Iterator[Told]:
        """The dates that this one may count from, the likeliest first."""
        mention = self.mention
        passed: list[Told] = []
        for told in self.story.recalled():
            if told.role is Role.ASIDE and not self._shares_aside(told):
                continue
            is_beside = told.mention.sentence == mention.sentence and (
                told.digresses or self.role < Role.MAIN
            )
            if told.role is not Role.BACKGROUND or is_beside:
                # What is only background still outranks the main clauses of other paragraphs.
                if told.mention.paragraph != mention.paragraph and told.role is not Role.HEADING:
                    yield from (
                        near for near in passed if near.mention.paragraph == mention.paragraph
                    )
                    passed.clear()
                yield told
            else:
                passed.append(told)
        yield from passed

    def _shares_aside(self, told: Told) -> bool:
        aside, mention = told.mention, self.mention
        if aside.is_quoted:
            return mention.is_quoted and aside.paragraph == mention.paragraph
        return aside.sentence == mention.sentence and aside.is_bracketed == mention.is_bracketed

    def _has_moved_on(self, told: Told, unit: Unit) -> bool:
        """Whether a history has gone on from `told` to a time that it has not dated."""
        if not self.story.is_history:
            return False
        start = max(told.mention.end, self.mention.start - _AGE_REACH)
        aged = told.mention.sentence < self.mention.sentence and unit >= Unit.YEAR
        return bool(aged and _AGE.search(self.mention.page.text, start, self.mention.start))

    @cached_property
    def scene(self) -> Told | None:
        """Where the story stands for a date without its year."""
        for told in self.references():
            is_passing = told.role < Role.MAIN <= self.role
            describes = told.mention.precedes_noun and told.mention.sentence < self.mention.sentence
            if told.point is None and told.role >= Role.MAIN and self.story.creation is None:
                return None
            if told.point and not (is_passing and (self.story.is_thin or describes)):
                return told
        return None

    def is_stale(self, told: Told) -> bool:
        """Whether a new section has begun since `told`."""
        return follows_title(told.mention, self.mention)

    def follows_story(self, unit: Unit) -> bool:
        """Whether a date that leaves `unit` open belongs to the story, not the day of writing."""
        story, scene = self.story, self.scene
        if scene is None or scene.point is None:
            is_told_later = story.is_history and not story.is_thin and unit is Unit.YEAR
            return is_told_later and story.creation is not None and not self._is_promised
        if unit is Unit.WEEK:
            return self._tells_day_by_day(scene, scene.point) and not self._is_promised
        if story.is_history:
            return not self._is_promised
        if scene.role is Role.HEADING and story.heading_at(self.mention) is scene:
            return story.years_since(scene.point) > 0.5
        return (
            self.goes_on_with(scene) and scene.point.unit <= Unit.MONTH and self.lean is Lean.PAST
        )

    def goes_on_with(self, scene: Told) -> bool:
        """Even news tells some history: "He was arrested in March 1995. In June he was tried"."""
        if not scene.point:
            return False
        earlier, mention, years = scene.mention, self.mention, self.story.years_since(scene.point)
        if earlier.sentence == mention.sentence:
            return years > 1
        is_near = earlier.paragraph == mention.paragraph or earlier.sentence + 1 == mention.sentence
        return is_near and scene.role >= Role.MAIN and years > 2

    def _tells_day_by_day(self, scene: Told, point: Point) -> bool:
        """Whether a bare weekday is one of the story's. Most are of the week of writing."""
        story = self.story
        if point.unit > Unit.WEEK or self.is_reported:
            return False
        if story.years_since(point) < 1 / 12:
            return False
        gives_weekday = story.dated_weekdays.get(point.day.isoweekday()) == point.to(Unit.DAY)
        if gives_weekday or scene.role is Role.HEADING:
            return story.is_history or scene.mention.paragraph == self.mention.paragraph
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
