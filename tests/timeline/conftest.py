from datetime import date

import pytest

from navytime.core.document import Anchor, Document, Event
from navytime.core.quadruple import Bounds


@pytest.fixture(scope="session")
def story():
    """Makes a document of sentences such as "Mills closed doors", each with its four bounds.

    Two bounds stand for both the begin and the end, and one for a single day.
    """

    def story(*sentences, name="a", meta=None):
        text, events = "", []
        for number, (sentence, days, *labels) in enumerate(sentences, 1):
            subject, verb, rest = sentence.split(" ", 2)
            bounds = [
                None if day == "?" else date.fromisoformat(day) for day in (days.split() * 4)[:4]
            ]
            basis, status = (*labels, *("stated", "asserted")[len(labels) :])
            start = len(text) + len(subject) + 1
            event = Event(
                f"e{number}",
                start,
                start + len(verb),
                verb,
                status=status,
                anchor=Anchor(Bounds(*bounds[:2]), Bounds(*bounds[2:]), "before", basis),
                subject=subject,
                object=rest,
                sentence=(len(text), len(text) + len(sentence) + 1),
            )
            events.append(event)
            text += f"{sentence}. "
        return Document(text, name, events=tuple(events), meta=meta or {})

    return story
