"""Time expressions: TIMEX3 spans, their values, and the days that they cover."""

from navytime.times import operators
from navytime.times.clock import StoryClock, story_clock
from navytime.times.points import Unit
from navytime.times.readings import Duration, Recurrence
from navytime.times.rules import Rule, rule, words
from navytime.times.tagger import TimeTagger

__all__ = [
    "Duration",
    "Recurrence",
    "Rule",
    "StoryClock",
    "TimeTagger",
    "Unit",
    "operators",
    "rule",
    "story_clock",
    "words",
]
