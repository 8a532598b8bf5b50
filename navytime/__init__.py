"""What happened and when: events, times, temporal links and event dates from English text.

>>> import navytime
>>> document = navytime.load()("Prices fell on Monday.", dct="2024-05-09")
>>> document.events[0].text, document.times[0].value
('fell', '2024-05-06')
"""

from typing import TYPE_CHECKING, Any

from navytime.core.errors import InputError, NavytimeError, UsageError

if TYPE_CHECKING:
    from pathlib import Path

    from navytime.pipeline import Annotator

__version__ = "0.1.0"
__all__ = ["InputError", "NavytimeError", "UsageError", "load"]


def load(model: "str | Path" = "default", parser: str = "builtin", **times: Any) -> "Annotator":
    """An annotator with the model `default`, `paper`, or one in a folder.

    Further keywords go to the time tagger: `rules`, `day_first` and `fiscal_year_start`.
    """
    # Imported late, so that `--help` does not wait for spaCy.
    from navytime.pipeline import Annotator

    return Annotator(model=model, parser=parser, **times)
