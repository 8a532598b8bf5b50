"""Annotated documents in Python: read them, and write them in any format."""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from navytime.core.document import Document
from navytime.core.errors import InputError, UsageError
from navytime.readers.columns import Columns
from navytime.readers.folders import contents_of
from navytime.readers.inputs import read_entries
from navytime.readers.records import from_record
from navytime.timeline.filters import Selection
from navytime.timeline.rows import to_sheet
from navytime.timeline.view import View
from navytime.writers import spreadsheets
from navytime.writers.files import write_whole
from navytime.writers.outputs import FORMATS, format_name
from navytime.writers.records import to_record
from navytime.writers.timeml import to_timeml

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class AnnotatedDocument(Document):
    """A document that can write and draw itself."""

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(**vars(document))

    @classmethod
    def from_dict(cls, record: dict[str, Any]) -> Self:
        """The document that gave `record` as its `to_dict()`."""
        return cls.of(from_record(record, "document"))

    def to_dict(self) -> dict[str, Any]:
        """What the `json` format holds."""
        return to_record(self)

    def to_timeml(self, *, anchors: bool = True) -> str:
        """TimeML with LETC's `tanchor`; without `anchors`, it passes TempEval-3's schema."""
        return to_timeml(self, anchors=anchors)

    def to_frame(self, **filters: Any) -> "DataFrame":
        """A row for each event, in date order. For the `filters`, see `Selection`."""
        return to_frame([self], **filters)

    def to_html(self, *, title: str | None = None, **filters: Any) -> str:
        """A self-contained page with the text beside its timeline."""
        return "".join(FORMATS["html"].showing(View(Selection(**filters), title)).write([self]))

    def _repr_html_(self) -> str:
        # In a frame, the page and the notebook cannot touch each other's styles or scripts.
        return (
            '<iframe title="Timeline" sandbox="allow-scripts allow-downloads allow-modals" '
            f'style="width:100%;height:560px;border:0" srcdoc="{escape(self.to_html())}"></iframe>'
        )


def read(path: str | Path, columns: Columns | None = None) -> Iterator[AnnotatedDocument]:
    """The documents in a file or folder, with any annotations that they have.

    It warns of a part that it cannot read, such as a scanned page or an attachment.
    """
    path, columns = Path(path), columns or Columns()
    for file in contents_of(path, columns).documents if path.is_dir() else [path]:
        for entry in read_entries(file, columns):
            if isinstance(entry, InputError):
                raise entry
            if entry.remark:
                warnings.warn(f"{entry.place}: {entry.remark}", stacklevel=2)
            yield AnnotatedDocument.of(entry.document)


def write(
    documents: Iterable[Document],
    path: str | Path,
    format: str | None = None,
    *,
    title: str | None = None,
    **filters: Any,
) -> None:
    """Write one file, in the format that its ending names. For the `filters`, see `Selection`.

    `title` heads the web page.
    """
    view = View(Selection(**filters), title)
    chosen = FORMATS[format_name(format, Path(path).suffix)].showing(view)
    if not chosen.holds_many:
        documents = list(documents)
        if len(documents) != 1:
            raise UsageError(f"a TimeML file holds one document; got {len(documents)}")
    write_whole(Path(path), chosen.write(documents))


def to_frame(documents: Iterable[Document], **filters: Any) -> "DataFrame":
    """The documents' timeline, with the columns of `csv`. For the `filters`, see `Selection`.

    >>> import navytime
    >>> texts = ["The mill closed in 2020.", "The mill opened in 1990."]
    >>> navytime.to_frame(navytime.load().pipe(texts), start="1980").event.tolist()
    ['opened', 'closed']
    """
    grid = spreadsheets.timeline_grid(map(to_sheet, documents), Selection(**filters))
    return spreadsheets.to_frame(grid)
