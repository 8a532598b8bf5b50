from datetime import date

import pytest

from navytime.core.document import Document
from navytime.times import TimeTagger


@pytest.fixture(scope="session")
def tag(parser):
    """The times in a text, by default one written on Thursday 9 May 2024."""

    def tag(text, dct=date(2024, 5, 9), **settings):
        documents = parser.predict([Document(text, dct=dct)])
        return TimeTagger(**settings).predict(documents)[0].times

    return tag
