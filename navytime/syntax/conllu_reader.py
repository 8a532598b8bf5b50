"""CoNLL-U: documents that some Universal Dependencies parser has already parsed."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import groupby, pairwise
from operator import itemgetter
from unicodedata import normalize

from conllu.exceptions import ParseException
from conllu.parser import DEFAULT_FIELDS, parse_id_value, parse_int_value, parse_pair_value

from navytime.core.document import Document
from navytime.core.errors import InputError
from navytime.syntax.universal import Word, WordError, standardise, to_parse, word_spans

# Some tools compose or decompose the accents of the words, but not those of `# text`.
_SPELLINGS: tuple[Callable[[str], str], ...] = (
    str,
    partial(normalize, "NFD"),
    partial(normalize, "NFC"),
)


@dataclass
class _Token:
    """What the text has, which may be several words: "don't" is `do` and `n't`."""

    form: str
    spaced: bool
    last_word: int
    words: list[Word] = field(default_factory=list)


@dataclass
class _Sentence:
    first_line: int
    comments: dict[str, str] = field(default_factory=dict)
    tokens: list[_Token] = field(default_factory=list)
    word_lines: list[int] = field(default_factory=list)

    def opens(self, unit: str) -> bool:
        return unit in self.comments or f"{unit} id" in self.comments


def read_conllu(text: str, name: str) -> list[Document]:
    """A parsed document for each `# newdoc`. Those without an id are named after `name`."""
    sentences = list(_sentences(text))
    if not any(sentence.tokens for sentence in sentences):
        raise InputError("this CoNLL-U has no words")
    starts = [
        index for index, sentence in enumerate(sentences) if index and sentence.opens("newdoc")
    ]
    return [
        _document(sentences[start:end], f"{name}-{number}" if starts else name)
        for number, (start, end) in enumerate(pairwise([0, *starts, len(sentences)]), 1)
    ]


def _sentences(text: str) -> Iterator[_Sentence]:
    lines = enumerate(map(str.strip, re.split(r"\r*\n|\r", text.lstrip("\ufeff"))), 1)
    sentence = None
    for has_content, block in groupby(lines, key=lambda numbered: bool(numbered[1])):
        for number, line in block if has_content else ():
            sentence = sentence or _Sentence(number)
            try:
                _read_line(sentence, line, number)
            except (InputError, ParseException) as error:
                raise InputError(f"line {number}: {error}") from None
            except ValueError:
                raise InputError(f"line {number}: the id or the head is too large") from None
        # Comments that stand apart belong to the next sentence.
        if sentence and sentence.tokens:
            yield sentence
            sentence = None


def _read_line(sentence: _Sentence, line: str, line_number: int) -> None:
    if line.startswith("#"):
        key, value = parse_pair_value(line[1:])
        sentence.comments[key] = value or ""
        return
    cells = [cell.strip() for cell in line.split("\t")]
    if len(cells) != len(DEFAULT_FIELDS) or not all(cells):
        found = sum(map(bool, cells))
        raise InputError(f"CoNLL-U has 10 columns with tabs between them; found {found}")
    number, form = parse_id_value(cells[0]), cells[1]
    expected, spaced = len(sentence.word_lines) + 1, "SpaceAfter=No" not in cells[9]
    match number:
        case (_, ".", _):
            pass  # An empty node of the enhanced graph.
        case (first, "-", int(last)) if first == expected:
            sentence.tokens.append(_Token(form, spaced, last))
        case int() if number == expected:
            if not sentence.tokens or sentence.tokens[-1].last_word < expected:
                sentence.tokens.append(_Token(form, spaced, expected))
            upos, xpos, features, _, relation = (None if c == "_" else c for c in cells[3:8])
            word = Word(form, 0, 0, upos, xpos, features, parse_int_value(cells[6]), relation)
            sentence.tokens[-1].words.append(word)
            sentence.word_lines.append(line_number)
        case _:
            raise InputError(
                f"expected word {expected}, or a blank line before a new sentence; got {cells[0]}"
            )


def _document(sentences: Sequence[_Sentence], name: str) -> Document:
    text, parsed = "", []
    for sentence in sentences:
        if text:
            text += "\n\n" if sentence.opens("newpar") else "\n"
        written = sentence.comments.get("text") or _spelled_out(sentence.tokens)
        try:
            parsed.append(standardise(list(_placed_words(sentence, written, len(text)))))
        except WordError as error:
            raise InputError(f"line {sentence.word_lines[error.index]}: {error}") from None
        text += written
    dct = _creation_date(sentences[0])
    name = sentences[0].comments.get("newdoc id") or name
    return Document(text, name, dct, "document" if dct else None, syntax=to_parse(parsed))


def _spelled_out(tokens: Sequence[_Token]) -> str:
    return "".join(token.form + " " * token.spaced for token in tokens).rstrip()


def _placed_words(sentence: _Sentence, written: str, offset: int) -> Iterator[Word]:
    """The words with their spans. The sentence is `written` at `offset` in the document."""
    end = 0
    for token in sentence.tokens:
        start, spell = _find(token.form, written, end)
        if start < 0 or token.last_word > len(sentence.word_lines):
            problem = "is not in the sentence's `# text`" if start < 0 else "lacks a word"
            raise InputError(f"line {sentence.first_line}: the token {token.form!r} {problem}")
        end = start + len(spell(token.form))
        spans = word_spans(offset + start, offset + end, [spell(word.form) for word in token.words])
        for word, (first, last) in zip(token.words, spans, strict=False):
            yield word._replace(start=first, end=last)
    if rest := written[end:].strip():
        raise InputError(
            f"line {sentence.word_lines[-1]}: the words stop before {rest[:20]!r} in the "
            "sentence's `# text`; is the file cut short?"
        )


def _find(form: str, written: str, start: int) -> tuple[int, Callable[[str], str]]:
    """Where `form` comes next, or -1; and what respells accents as they are written there."""
    spellings = (str,) if form.isascii() else _SPELLINGS
    found = ((written.find(spell(form), start), spell) for spell in spellings)
    return min((place for place in found if place[0] >= 0), key=itemgetter(0), default=(-1, str))


def _creation_date(sentence: _Sentence) -> date | None:
    written = sentence.comments.get("dct")
    try:
        return date.fromisoformat(written) if written else None
    except ValueError:
        raise InputError(
            f"line {sentence.first_line}: `# dct` must be like 2024-05-09; got {written!r}"
        ) from None
