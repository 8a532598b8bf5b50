"""The corpus `reader-dates`: the package holds its labels, and rebuilds its text from upstream.

Each line of a file in `labels/` is a document:

- `source`: the upstream file, under the data folder.
- `lines`: for each line of the text, the spans of the upstream text that make it up. What lies
  between the spans is markup, captions, citations and other documents.
- `checksum`: of the rebuilt text.
- `anchors`: the distinct quadruples, each as four days.
- `events`: start, end, key (0 or 1), an index into `STATUSES` and an index into `anchors`.
"""

import html
import json
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any

from xxhash import xxh32_hexdigest

from navytime.core.document import Document, Event
from navytime.core.errors import InputError
from navytime.core.resources import data_folder
from navytime.corpora.download import fetch, sources
from navytime.corpora.labelled import STATUSES, anchor_of
from navytime.readers.timeml import read_timeml

SPLITS = {"reader-dates": "train.jsonl", "reader-dates-dev": "dev.jsonl"}
_LABELS = Path(__file__).with_name("labels")
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")

Record = dict[str, Any]


def records(corpus: str) -> list[Record]:
    """The labels of each document of a split, without any text."""
    lines = (_LABELS / SPLITS[corpus]).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def read_split(corpus: str, say: Callable[[str], None]) -> list[Document]:
    """The documents of a split. Missing upstream files are downloaded."""
    labelled = records(corpus)
    folders = [
        folder
        for folder in sources()
        if any(record["source"].startswith(f"{folder}/") for record in labelled)
    ]
    for folder in folders:
        fetch(folder, say)
    # Many documents share a large file, which is read once.
    read = lru_cache(maxsize=1)(upstream_text)
    documents = {}
    for record in sorted(labelled, key=lambda record: record["source"]):
        path = data_folder() / record["source"]
        try:
            documents[record["id"]] = _document(record, read(path))
        except (OSError, ValueError) as error:
            folder = next(name for name in folders if record["source"].startswith(f"{name}/"))
            raise InputError(
                f"{path}: {getattr(error, 'strerror', None) or error}; "
                f"delete {data_folder() / folder} to download it again"
            ) from None
    return [documents[record["id"]] for record in labelled]


def upstream_text(path: Path) -> str:
    """A file's characters, without the escapes of JSON and HTML."""
    if path.suffix == ".tml":
        return read_timeml(path.read_bytes(), path.stem).text
    content = path.read_text(encoding="utf-8", errors="replace")
    if path.suffix == ".json":
        content = "\n".join(_strings(json.loads(content)))
    return html.unescape(content)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)


def _rebuilt(upstream: str, lines: Sequence[Sequence[tuple[int, int]]]) -> str:
    return "\n".join(
        "".join(_WHITE_SPACE.sub(" ", upstream[start:end]) for start, end in spans)
        for spans in lines
    )


def _document(record: Record, upstream: str) -> Document:
    text, dct = _rebuilt(upstream, record["lines"]), date.fromisoformat(record["dct"])
    if xxh32_hexdigest(text.encode()) != record["checksum"]:
        raise InputError("this is not the text that was labelled")
    anchors = [anchor_of({"begin": days[:2], "end": days[2:]}, dct) for days in record["anchors"]]
    events = tuple(
        Event(
            f"e{number}",
            start,
            end,
            text[start:end],
            status=STATUSES[status],
            anchor=anchors[anchor],
            key=bool(key),
        )
        for number, (start, end, key, status, anchor) in enumerate(record["events"], 1)
    )
    return Document(text, record["id"], dct, "document", events, meta={"genre": record["genre"]})
