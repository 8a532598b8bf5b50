"""The built-in rules, by kind of expression. Each stands beside the condition that guards it."""

from navytime.times.english import (
    clocks,
    dates,
    durations,
    early,
    festivals,
    fiscal,
    hours,
    numerals,
    numeric,
    offsets,
    ranges,
    relative,
    sets,
    stages,
    stamps,
    vague,
    years,
)
from navytime.times.rules import rules_in

# Where two rules read the same words, the one from the earlier module wins.
RULES = rules_in(
    numerals, fiscal, clocks, hours, festivals, years, early, dates, numeric, relative, offsets,
    stamps, stages, durations, sets, vague, ranges,
)  # fmt: skip
