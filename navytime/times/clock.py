"""The story clock: where a text's story stands, sentence by sentence.

Headings and the dates of main clauses move the story. A history stays where it was last moved. News
goes back to its own day when a paragraph of background, or of plans, ends.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from navytime.core.document import Document
from navytime.core.periods import Period
from navytime.times.mentions import Mention, Page
from navytime.times.points import YEAR_DAYS
from navytime.times.roles import Role, role_of

# A history has this many times more old dates than signs of the day of writing.
HISTORY_RATIO = 3
# How long before the day of writing the news may have happened.
NEWS_DAYS = 14
# How many signs the first date counts for: an obituary opens with "died on Tuesday".
_LEAD_WEIGHT = 5
_YEAR = re.compile(r"\d{4}")
_LONGEST_SCENE_DAYS = 10 * (YEAR_DAYS + 1)


class StoryClock(NamedTuple):
    """Where a document's story stands. Times are given by their index in `document.times`."""

    # For each sentence, the time at which the story stands at its start; -1 for none.
    scenes: list[int]
    # For each sentence, the heading or list item's label that it stands under or in; -1 for none.
    headings: list[int]
    # For each time.
    roles: list[Role]
    is_news: bool


def story_clock(document: Document) -> StoryClock:
    """Follow the story of a parsed document through its times, whether found or gold."""
    if not len(document.parse):
        return StoryClock([], [], [], False)
    page = Page(document)
    mentions = [Mention.at(page, time.start, time.end) for time in document.times]
    roles = list(map(role_of, mentions))
    dated = [
        (index, period)
        for index, time in enumerate(document.times)
        if (period := time.period) and time.type != "DURATION" and time.value != "PRESENT_REF"
    ]
    told = [(index, period) for index, period in dated if roles[index] > Role.ASIDE]
    ages = [(document.dct - period.last).days for _, period in told] if document.dct else []
    signs = (-YEAR_DAYS <= age <= 2 * NEWS_DAYS for age in ages)
    clock = Clock(document.dct, is_news(signs, sum(age > YEAR_DAYS for age in ages)))
    scenes, headings, waiting = [], [], dated[::-1]
    for sentence, paragraph in enumerate(page.paragraphs):
        scene = clock.scene_in(paragraph)
        scenes.append(scene.number if scene else -1)
        while waiting and mentions[waiting[-1][0]].sentence == sentence:
            index, period = waiting.pop()
            clock.tell(Scene(index, mentions[index], roles[index], period))
        heading = clock.heading_over(paragraph)
        headings.append(heading.number if heading else -1)
    return StoryClock(scenes, headings, roles, clock.is_news and document.dct is not None)


def is_news(signs: Iterable[bool], old_dates: int) -> bool:
    """`signs` says of each date whether it speaks of the days around the writing."""
    weight = sum(sign * (1 if index else 1 + _LEAD_WEIGHT) for index, sign in enumerate(signs))
    return old_dates <= HISTORY_RATIO * weight


class Scene(NamedTuple):
    """A time that the story has come to."""

    number: int
    mention: Mention
    role: Role
    period: Period


@dataclass
class Clock:
    """Is told a document's times in order, and keeps those that the story may stand at."""

    creation: date | None
    is_news: bool
    _latest: Scene | None = field(default=None, init=False)
    _heading: Scene | None = field(default=None, init=False)
    # The latest scene that is itself the news.
    _home: Scene | None = field(default=None, init=False)

    def tell(self, scene: Scene) -> None:
        if scene.role < Role.MAIN or scene.period.days > _LONGEST_SCENE_DAYS:
            return
        if scene.role is Role.HEADING:
            # The story under "1914-1918" starts at the first of them.
            if self._heading and _ends_range(scene, self._heading):
                return
            self._heading = scene
        elif self._heading and _leaves(scene, self._heading):
            self._heading = None
        self._latest = scene
        if self.is_recent(scene.period):
            self._home = scene

    def is_recent(self, period: Period) -> bool:
        """Whether all of `period` lies in the days that lead up to the writing."""
        if self.creation is None:
            return False
        return period.last <= self.creation and (self.creation - period.first).days <= NEWS_DAYS

    def scene_in(self, paragraph: int) -> Scene | None:
        latest = self._latest
        if latest and self.is_news and latest.mention.paragraph != paragraph:
            return self.heading_over(paragraph) or self._home
        return latest

    def heading_over(self, paragraph: int) -> Scene | None:
        """A heading holds until a main clause leaves its days. In news, it soon lapses."""
        heading = self._heading
        if heading and self.is_news and heading.period.days > 1:
            return heading if paragraph == heading.mention.paragraph else None
        return heading


def _leaves(scene: Scene, heading: Scene) -> bool:
    """The "tomorrow" of a diary does not take the story away from its day, but a new year does."""
    days, headed = scene.period, heading.period
    if days.first <= headed.last and headed.first <= days.last:
        return False
    return headed.days > 1 or bool(_YEAR.search(scene.mention.text))


def _ends_range(scene: Scene, heading: Scene) -> bool:
    return scene.mention.first - heading.mention.last == 2 and scene.mention.before() in ("-", "to")
