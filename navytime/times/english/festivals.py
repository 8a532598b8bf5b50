"""Rules for holidays. Where countries differ, these are the dates of the United States."""

import warnings
from datetime import date, timedelta
from functools import lru_cache

from dateutil.easter import easter

from navytime.times import operators as op
from navytime.times.context import UnplacedError
from navytime.times.mentions import Mention, word_set
from navytime.times.points import Unit
from navytime.times.readings import Date
from navytime.times.rules import rule, words
from navytime.times.traps import follows_preposition


@lru_cache(maxsize=1024)
def _look_up(country: str, name: str, year: int) -> date:
    # Imported here: it loads slowly, and most texts name no holiday that moves.
    import holidays

    # For a year that its lunar tables do not reach, it warns or, by version and country, raises
    # one of several errors. Such a holiday just has no day.
    try:
        with warnings.catch_warnings(action="ignore"):
            calendar = holidays.country_holidays(
                country, years=year, observed=False, language="en_US"
            )
    except Exception as error:
        raise UnplacedError from error
    if not (days := calendar.get_named(name)):
        raise UnplacedError
    return min(days)


def _kept_in(country: str, name: str, days_later: int = 0) -> Date:
    return op.recurring(
        Unit.DAY, Unit.YEAR, lambda day: _look_up(country, name, day.year) + timedelta(days_later)
    )


def _from_easter(days: int) -> Date:
    return op.recurring(Unit.DAY, Unit.YEAR, lambda day: easter(day.year) + timedelta(days))


def _nth_sunday(nth: int, month: int) -> Date | None:
    return op.inside(op.nth_weekday(nth, 7), op.month(month))


names = words(
    "holiday_name",
    "holiday",
    {
        "new year 's|' day?": op.yearly(1, 1),
        "new years|year day": op.yearly(1, 1),
        "new year's|years eve": op.yearly(12, 31),
        "groundhog day": op.yearly(2, 2),
        "st|st.|saint? valentine's|valentines day": op.yearly(2, 14),
        "st|st.|saint patrick's|patricks day": op.yearly(3, 17),
        "april fool's|fools'|fools day": op.yearly(4, 1),
        "earth day": op.yearly(4, 22),
        "anzac day": op.yearly(4, 25),
        "may day": op.yearly(5, 1),
        "juneteenth": op.yearly(6, 19),
        "canada day": op.yearly(7, 1),
        "independence day": op.yearly(7, 4),
        "bastille day": op.yearly(7, 14),
        "halloween|hallowe'en": op.yearly(10, 31),
        "all saints'|saints day": op.yearly(11, 1),
        "veterans|veterans'|veteran's|armistice|remembrance day": op.yearly(11, 11),
        "christmas|xmas eve": op.yearly(12, 24),
        "christmas|xmas day?": op.yearly(12, 25),
        "boxing day": op.yearly(12, 26),
        "shrove_tuesday|mardi_gras": _from_easter(-47),
        "ash wednesday": _from_easter(-46),
        "palm sunday": _from_easter(-7),
        "maundy|holy thursday": _from_easter(-3),
        "good friday": _from_easter(-2),
        "easter sunday|day?": _from_easter(0),
        "easter monday": _from_easter(1),
        "ascension day": _from_easter(39),
        "pentecost|whit_sunday": _from_easter(49),
        "mother's|mothers|mothers' day": _nth_sunday(2, 5),
        "father's|fathers|fathers' day": _nth_sunday(3, 6),
        "martin_luther_king|mlk jr|jr.? day": _kept_in("US", "Martin Luther King"),
        "presidents|presidents'|president's day": _kept_in("US", "Washington"),
        "memorial day": _kept_in("US", "Memorial Day"),
        "labor day": _kept_in("US", "Labor Day"),
        "columbus day": op.inside(op.nth_weekday(2, 1), op.month(10)),
        "thanksgiving day?": _kept_in("US", "Thanksgiving"),
        "black friday": _kept_in("US", "Thanksgiving", 1),
        "cyber monday": _kept_in("US", "Thanksgiving", 4),
        "chinese|lunar new year": _kept_in("SG", "Chinese New Year"),
        "diwali|deepavali": _kept_in("IN", "Diwali"),
        "eid al|ul -? fitr": _kept_in("SG", "Eid al-Fitr"),
        "eid al|ul -? adha": _kept_in("SG", "Eid al-Adha"),
        "rosh hashanah|hashana": _kept_in("IL", "Rosh Hashanah"),
        "yom kippur": _kept_in("IL", "Yom Kippur"),
        "passover": _kept_in("IL", "Pesach"),
    },
)


_NAMED_AFTER_HOLIDAYS = word_set(
    """tree trees card cards present presents gift gifts lights decorations carol carols egg eggs
    bunny costume costumes island rising war"""
)


def _is_the_day(mention: Mention) -> bool:
    in_name = mention.precedes_name and not follows_preposition(mention)
    return not in_name and mention.after() not in _NAMED_AFTER_HOLIDAYS


def _names_attacks(mention: Mention) -> bool:
    return mention.after() in ("attacks", "terror", "terrorist", "hijackers", "hijackings")


september_11 = words(
    "september_11",
    "lone",
    dict.fromkeys(("september|sept|sept. 11|11th", "11_september|9/11"), op.on(date(2001, 9, 11))),
    only_if=_names_attacks,
)


@rule("date", "{holiday}", only_if=_is_the_day)
def holiday(holiday: Date) -> Date:
    return holiday


@rule("date", "the? {holiday} {unit}")
def holiday_week(holiday: Date, unit: Unit) -> Date | None:
    return op.containing(holiday, unit) if unit in (Unit.WEEK, Unit.WEEKEND) else None
