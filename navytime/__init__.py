"""What happened and when: events, times, temporal links and event dates from English text.

>>> import navytime
>>> document = navytime.load()("Prices fell on Monday.", dct="2024-05-09")
>>> document.events[0].text, document.times[0].value
('fell', '2024-05-06')
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from navytime.core.errors import InputError, NavytimeError, UsageError

if TYPE_CHECKING:
    from pathlib import Path

    from navytime.annotated import AnnotatedDocument, read, to_frame, write
    from navytime.annotator import Annotator
    from navytime.readers.columns import Columns

__version__ = "0.2.0"
__all__ = [
    "AnnotatedDocument",
    "Annotator",
    "Columns",
    "InputError",
    "NavytimeError",
    "UsageError",
    "load",
    "read",
    "to_frame",
    "write",
]
# Imported on first use, so that `--help` does not wait for NumPy.
_MODULES = {"Annotator": "annotator", "Columns": "readers.columns"}


def load(model: "str | Path" = "default", parser: str = "builtin", **times: Any) -> "Annotator":
    """An annotator with the model `default`, `tempeval`, `paper`, or one in a folder.

    Further keywords go to the time tagger: `rules`, `day_first` and `fiscal_year_start`.
    """
    from navytime.annotator import Annotator

    return Annotator(model=model, parser=parser, **times).load()


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'navytime' has no attribute {name!r}")
    return getattr(import_module(f"navytime.{_MODULES.get(name, 'annotated')}"), name)
