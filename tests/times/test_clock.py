from datetime import date

import pytest

from navytime.core.document import Document
from navytime.times import TimeTagger, story_clock
from navytime.times.roles import Role


@pytest.fixture
def follow(parser):
    """The words of each sentence's scene and heading, and each time's role."""

    def follow(text):
        (document,) = TimeTagger().predict(parser.predict([Document(text, dct=date(2024, 5, 9))]))
        clock, words = story_clock(document), [*(time.text for time in document.times), None]
        scenes, headings = ([words[index] for index in column] for column in clock[:2])
        return scenes, headings, clock.roles

    return follow


def test_a_history_stays_where_a_main_clause_left_it(follow):
    scenes, _, roles = follow(
        "In 1991 the ship left. Her captain (born 1950) fell ill. "
        "He blamed the cook, who was hired in 1987.\n\nThe crew went home."
    )
    assert scenes == [None, "1991", "1991", "1991"]
    assert roles == [Role.MAIN, Role.ASIDE, Role.BACKGROUND]


def test_news_returns_to_its_day_after_a_paragraph_of_background(follow):
    scenes, _, _ = follow(
        "The mill shut on Tuesday.\n\nIt opened in 1987. It made paper.\n\nWorkers protested."
    )
    assert scenes == [None, "Tuesday", "1987", "Tuesday"]


def test_headings_and_labels_govern_what_follows(follow):
    _, headings, _ = follow(
        "Log\n\n3 May 2021\n\nWe sailed. It rained.\n\n2022 - Sold the boat\n\nIn 2023 we moved."
    )
    assert headings == [None, "3 May 2021", "3 May 2021", "3 May 2021", "2022", None]


def test_a_text_without_words_has_no_scenes(follow):
    assert follow(" ") == ([], [], [])


@pytest.mark.parametrize(
    ("lines", "days"),
    [
        (
            ["2019 - The firm opened a plant", "2020 - The firm hired staff", "2022 - It closed"],
            ["2019-01-01", "2020-01-01", "2022-01-01"],
        ),
        (
            ["Case chronology", "March 3, 2021 - They signed.", "June 14, 2022 - She cancelled."],
            ["2021-03-03", "2022-06-14"],
        ),
    ],
)
def test_each_entry_of_a_list_is_dated_by_its_label(annotator, lines, days):
    document = annotator("\n".join(lines))
    assert document.dct is None
    assert [str(event.anchor.begin.earliest) for event in document.events] == days
