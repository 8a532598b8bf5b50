"""Days, attributes, settings and users' rules."""

import pickle
import re
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import pytest

from navytime.core.document import Document, Time
from navytime.core.errors import UsageError
from navytime.times import TimeTagger, operators, rule, words
from navytime.times.english import RULES

EARNINGS = "Profit in the latest quarter rose to $4 million from $3 million a year ago."
MOVE = "She moved to Leeds a year ago."


def values(times):
    return [time.value for time in times]


def days(time):
    return time.period and f"{time.first_day} {time.last_day}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It rained last week.", "2024-04-29 2024-05-05"),
        ("It rained last weekend.", "2024-05-04 2024-05-05"),
        ("It rained in February.", "2024-02-01 2024-02-29"),
        ("It rained in early March.", "2024-03-01 2024-03-10"),
        ("It rained in late 2019.", "2019-09-01 2019-12-31"),
        ("It rained in the 1990s.", "1990-01-01 1999-12-31"),
        ("It rained last night.", "2024-05-08 2024-05-08"),
        ("It rained earlier this year.", "2024-01-01 2024-05-09"),
        ("It will rain later this month.", "2024-05-09 2024-05-31"),
        ("It rained over the past three weeks.", "2024-04-18 2024-05-09"),
        ("It rained over the past year.", "2023-05-09 2024-05-09"),
        ("It will rain less by mid-century.", "2033-05-01 2066-08-31"),
        ("It rained in the last 24 hours.", "2024-05-08 2024-05-09"),
        ("It will rain for the next two months.", "2024-05-09 2024-07-09"),
        ("It is raining now.", "2024-05-09 2024-05-09"),
        ("It rained for three weeks.", None),
        ("It rained in the last two days of the trip.", None),
        ("It rains every Friday.", None),
        ("It rained in 44 BC.", None),
        ("It rained on February 30, 2021.", None),
    ],
)
def test_days(tag, text, expected):
    (time,) = tag(text)
    assert days(time) == expected


@pytest.mark.parametrize(
    ("text", "mod", "quant", "freq"),
    [
        ("It began in mid-March.", "MID", None, None),
        ("It began at the end of 2020.", "END", None, None),
        ("It began around 1850.", "APPROX", None, None),
        ("It took nearly a week.", "LESS_THAN", None, None),
        ("It took more than a week.", "MORE_THAN", None, None),
        ("It took at least two days.", "EQUAL_OR_MORE", None, None),
        ("It meets each month.", None, "EACH", None),
        ("It meets twice a week.", None, None, "2X"),
        ("It meets once every two years.", None, "EVERY", "1X"),
    ],
)
def test_attributes(tag, text, mod, quant, freq):
    (time,) = tag(text)
    assert (time.mod, time.quant, time.freq) == (mod, quant, freq)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sales rose in the year ended June 30, 2022.", "2021-07-01 2022-06-30"),
        ("For the three months ended March 31, 2023, sales fell.", "2023-01-01 2023-03-31"),
        ("It lost money in the quarter ended July 31, 2023.", "2023-05-01 2023-07-31"),
        ("It grew in the 52 weeks to 1 April 2023.", "2022-04-03 2023-04-01"),
    ],
)
def test_a_period_that_ended_is_no_single_day(tag, text, expected):
    assert [days(time) for time in tag(text)] == [expected, expected]


@pytest.mark.parametrize(
    "text",
    [
        "He filed his 2019 tax return late.",
        "For tax year 2018 he owed nothing.",
        "She drove a 2015 Honda Civic.",
        "The 2020 model was recalled.",
        "The shop is open from 9 to 5.",
        "We are open Monday to Friday.",
        "The town lies in present-day Iraq.",
        'In 1912 he wrote: "We are now at sea."',
        "By 1912 the war was over. He was now a captain.",
    ],
)
def test_a_time_that_dates_nothing_has_no_days(tag, text):
    assert tag(text)[-1].period is None


@pytest.mark.parametrize(
    "text",
    ["He cited a 1998 Supreme Court ruling.", "It was built in 1912. It is now a museum."],
)
def test_their_lookalikes_have_days(tag, text):
    assert tag(text)[-1].period


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("It began at 3 p.m. EST Monday.", ["EST"]),
        ("It broke at 2024-03-05T14:06:31-05:00.", ["-05:00"]),
        ("It broke at 2024-03-05T14:06:31Z.", ["Z"]),
        ("It ran 3-5 pm Eastern Time.", ["Eastern Time", "Eastern Time"]),
        ("It ran 09:00-17:00.", [None, None]),
    ],
)
def test_a_zone_is_kept_as_written(tag, text, zones):
    assert [time.zone for time in tag(text)] == zones


@pytest.mark.parametrize("error", [TypeError, NotImplementedError])
def test_a_holiday_beyond_the_librarys_tables_has_no_day(tag, monkeypatch, error):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr("holidays.country_holidays", fail)
    assert values(tag("We met on Chinese New Year 1863, and in 1870.")) == ["XXXX-XX-XX", "1870"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_line_endings_change_no_time(tag, ending):
    lines = [
        "3 March 2021",
        "",
        "22:15 We sailed, as planned on 1",
        "March by all the crew",
        "00:20 We sank",
    ]
    times = tag(ending.join(lines))
    assert values(times) == ["2021-03-03", "2021-03-03T22:15", "2021-03-01", "2021-03-04T00:20"]
    assert times[2].text == f"1{ending}March"


def test_without_a_creation_date_only_stated_dates_have_days(tag):
    times = tag("Now, as on Friday and in the past week, we recall 2 June 1953.", dct=None)
    assert [days(time) for time in times] == [None, None, "1953-06-02 1953-06-02"]


@pytest.mark.parametrize(("month", "year"), [(3, "2023"), (11, "2024")])
def test_the_past_year_is_named_after_most_of_its_days(tag, month, year):
    assert values(tag("Rents rose over the past year.", dct=date(2024, month, 1))) == [year]


def test_times_are_replaced_and_numbered_in_order(parser):
    old = (Time("t9", 0, 2, "It", "DATE", "1900"),)
    (document,) = parser.predict([Document("It ran 3-5 March 2020, for three days.")])
    (tagged,) = TimeTagger().predict([replace(document, times=old)])
    assert [(time.id, time.text, time.rule) for time in tagged.times] == [
        ("t1", "3", "days_before_month"),
        ("t2", "5 March 2020", "days_before_month"),
        ("t3", "three days", "length"),
    ]


@pytest.mark.parametrize("text", ["", " \n", "Nothing here."])
def test_text_without_times(tag, text):
    assert tag(text) == ()


@pytest.mark.parametrize(
    ("fiscal", "earnings", "move"),
    [("always", "2023-Q1", "2023-Q1"), ("earnings", "2023-Q1", "2023"), ("never", "2023", "2023")],
)
def test_fiscal_reading_of_a_year_ago(tag, fiscal, earnings, move):
    assert values(tag(EARNINGS, fiscal=fiscal)) == ["2024-Q1", earnings]
    assert values(tag(MOVE, fiscal=fiscal)) == [move]


@pytest.mark.parametrize(
    ("text", "start", "value", "expected", "approximate"),
    [
        ("It grew in fiscal 2023.", None, "2023", "2023-01-01 2023-12-31", True),
        ("It grew in fiscal 2023.", 1, "2023", "2023-01-01 2023-12-31", False),
        ("It grew in fiscal 2023.", 10, "2023", "2022-10-01 2023-09-30", False),
        ("It grew in Q1 FY24.", 7, "2024-Q1", "2023-07-01 2023-09-30", False),
        ("It will grow this fiscal year.", 4, "2025", "2024-04-01 2025-03-31", False),
        ("Profit rose in the latest quarter.", 10, "2024-Q2", "2024-01-01 2024-03-31", False),
        ("It grew in 2023.", 10, "2023", "2023-01-01 2023-12-31", False),
        ("It grew in Q1 2023.", None, "2023-Q1", "2023-01-01 2023-03-31", False),
    ],
)
def test_fiscal_year_start(tag, text, start, value, expected, approximate):
    (time,) = tag(text, fiscal_year_start=start)
    assert (time.value, days(time), time.approximate) == (value, expected, approximate)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Seen on 03/04/2021.", ["2021-04-03"]),
        ("Seen on 03/04/2021 14:30.", ["2021-04-03T14:30"]),
        ("Seen on 3/5.", ["2024-05-03"]),
        ("Seen on 2021-03-04.", ["2021-03-04"]),
        ("Seen on 03/04/2021 and on 03/25/2021.", ["2021-03-04", "2021-03-25"]),
        ("Seen a week after 03/04/2021.", ["2021-04-10"]),
        ("Seen Saturday 03/04/2021.", ["2021-04-03"]),
    ],
)
def test_day_first_yields_to_the_document(tag, text, expected):
    assert values(tag(text, day_first=True)) == expected


@pytest.mark.parametrize(
    "settings",
    [
        {"fiscal": "sometimes"},
        {"day_first": "yes"},
        {"fiscal_year_start": 13},
        {"fiscal_year_start": "April"},
        {"rules": ["founders day"]},
        {"rules": [words("capitals", "DATE", {"launch day": None})]},
        {"rules": [words("typo", "date", {"sprint {nubmer}": None})]},
    ],
)
def test_bad_settings(settings):
    with pytest.raises(UsageError):
        TimeTagger(**settings)


@pytest.mark.parametrize("pattern", ["", "the?", "sprint {number"])
def test_bad_patterns(pattern):
    with pytest.raises(UsageError, match="pattern"):
        words("bad", "date", {pattern: None})


def test_a_users_rule_composes_with_the_built_in_ones(tag):
    founders = words("founders_day", "holiday", {"founders' day": operators.yearly(3, 14)})
    text = "It opened two days after Founders' Day 2021 and shut last Founders' Day."
    assert values(tag(text, rules=[founders])) == ["2021-03-16", "2024-03-14"]
    assert "2024-03-14" not in values(tag(text))


def test_a_users_rule_takes_arguments_and_may_fail(tag):
    @rule("date", "sprint {number}")
    def sprint(number):
        return operators.on(date(2024, 1, 1) + timedelta(weeks=2 * int(number)))

    (time,) = tag("It ships in sprint three, not in sprint 999999.", rules=[sprint])
    assert (time.text, time.value, time.rule) == ("sprint three", "2024-02-12", "sprint")


def test_a_users_rule_must_use_the_operators(tag):
    plain = words("plain", "date", {"launch day": date(2024, 1, 1)})
    with pytest.raises(UsageError, match="plain"):
        tag("It broke on launch day.", rules=[plain])


def test_every_holiday_has_a_day(tag):
    (table,) = (each for each in RULES if each.name == "holiday_name")
    names = {" ".join(word for word, _ in path) for path, _ in table.paths}
    names = sorted(name for name in names if name.replace(" ", "").isalpha())
    times = tag("\n\n".join(f"We met on {name} 2019." for name in names))
    assert [time.text for time in times] == [f"{name} 2019" for name in names]
    assert all(time.first_day == time.last_day and time.first_day.year == 2019 for time in times)


def test_a_users_rule_wins(tag):
    canadian = words("canadian", "holiday", {"thanksgiving": operators.yearly(10, 14)})
    assert values(tag("We met on Thanksgiving 2019.", rules=[canadian])) == ["2019-10-14"]


def test_the_tagger_travels_to_workers(parser):
    tagger = pickle.loads(pickle.dumps(TimeTagger(day_first=True)))
    (document,) = tagger.predict(parser.predict([Document("Seen on 03/04/2021.")]))
    assert values(document.times) == ["2021-04-03"]


def test_the_manuals_table_of_kinds_is_true(tag):
    manual = (Path(__file__).parents[2] / "docs" / "times.md").read_text(encoding="utf-8")
    table = manual.partition("## What it covers")[2].partition("##")[0]
    rows = [re.findall(r"`(.+?)`", row) for row in table.splitlines() if row.startswith("| ")]
    examples = [pair for row in rows for pair in zip(row, row[len(row) // 2 :], strict=False)]
    assert len(examples) > 20
    for phrase, value in examples:
        assert [(time.text, time.value) for time in tag(f"It was {phrase}.")] == [(phrase, value)]
