"""Markdown, with the date in its front matter."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

import yaml
from markdown_it import MarkdownIt

from navytime.core.errors import InputError
from navytime.readers.columns import Columns, names_for
from navytime.readers.dates import read_day
from navytime.readers.markup import drop_unread, parse_html, plain_text
from navytime.readers.source import Entry, Source

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n(\w[\w -]*[:=].*?)\n(?:\1|\.\.\.) *(?:\n|\Z)", re.S)
# Markdown takes "1998. The mill closed" for a list item, whose number is not text.
_YEAR_AS_NUMBER = re.compile(r"^(\d{4})(?=[.)] )", re.MULTILINE)


def read_markdown(source: Source) -> Iterator[Entry]:
    text, day = re.sub(r"\r\n?", "\n", source.text()), None
    if match := _FRONT_MATTER.match(text):
        fields, text = _fields(match[2], is_toml=match[1] == "+++"), text[match.end() :]
        names = names_for("date", fields, Columns(date=source.columns.date))
        # Front matter also has `published: true`.
        if written := [fields[name] for name in names if _may_be_date(fields[name])]:
            day = read_day(written[0], source.columns.day_first)
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    tokens = markdown.parse(_YEAR_AS_NUMBER.sub(r"\1\\", text))
    prose = [token for token in tokens if token.type != "fence"]
    page = parse_html(markdown.renderer.render(prose, markdown.options, {}))
    yield source.entry(plain_text(drop_unread(page)), day)


def _fields(front_matter: str, *, is_toml: bool) -> dict[str, Any]:
    try:
        # The base loader leaves every value a string.
        fields = (
            tomllib.loads(front_matter) if is_toml else yaml.load(front_matter, yaml.BaseLoader)
        )
    except (yaml.YAMLError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"broken front matter: {' '.join(str(error).split())}") from None
    return fields if isinstance(fields, dict) else {}


def _may_be_date(value: object) -> bool:
    return not isinstance(value, list | dict) and any(map(str.isdigit, str(value)))
