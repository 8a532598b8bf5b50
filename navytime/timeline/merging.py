"""The rows of many documents as one timeline: in order, and one line for each happening."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from navytime.timeline.gists import Gist, dates_agree, doubt, gist_of, likeness
from navytime.timeline.rows import BASES, MergedRow, Row, Sheet

_NO_DAY = "~"
_DATE_FIELDS = ("when", "bounds", "time", "basis", "confidence", "reasons", "date_words")
# A row is compared with so many happenings, for each of so many of its rarest words.
_MOST_RIVALS = 10
_RAREST_WORDS = 4


class SourcedRow(NamedTuple):
    document: int
    row: Row
    # Its clock time, or else the last one that its document gave for that day.
    clock: str


class Statement(NamedTuple):
    """Mentions that one row words in full. It is the first one's."""

    gist: Gist
    mentions: list[SourcedRow]


def merge(sheets: Iterable[Sheet], events: str = "all") -> list[MergedRow]:
    """The rows in date order. A repeated sentence gives one line wherever its dates agree.

    With `events="key"` only key facts are kept, and those of one happening share a line.
    """
    printings: dict[tuple[object, ...], list[SourcedRow]] = defaultdict(list)
    for mention in _mentions(sheets):
        if mention.row.key or events == "all":
            printings[_printing(mention.row)].append(mention)
    for reprints in printings.values():
        if len(reprints) > 1:
            dated = _with_date_of(min(reprints, key=_weakness).row, reprints[0].row)
            reprints[0] = reprints[0]._replace(row=dated)
    if events == "all":
        placed = [
            (reprints[0], _line(reprints[0].row, reprints)) for reprints in printings.values()
        ]
    else:
        placed = list(map(_happening_line, _happenings(_statements(printings.values()))))
    return [line for _, line in sorted(placed, key=lambda pair: _place(pair[0]))]


def _mentions(sheets: Iterable[Sheet]) -> Iterator[SourcedRow]:
    for number, sheet in enumerate(sheets):
        clocks: dict[str, str] = {}
        for row in sheet.rows:
            if row.time:
                clocks[row.bounds[0]] = row.time
            is_one_day = row.bounds[0] == row.bounds[1]
            yield SourcedRow(number, row, clocks.get(row.bounds[0], "") if is_one_day else row.time)


def _printing(row: Row) -> tuple[object, ...]:
    """The same for a row and its reprints."""
    # A reprint says no more than that the event came before that later day too.
    is_earlier = row.basis == "assumed" and row.bounds[3] and not (row.bounds[0] or row.bounds[2])
    return row.identity, row.status, "earlier" if is_earlier else tuple(row.bounds)


def _weakness(mention: SourcedRow) -> tuple[object, ...]:
    row = mention.row
    return row.bounds[3], [row.basis != basis for basis in BASES], -row.confidence


def _statements(printings: Iterable[list[SourcedRow]]) -> Iterator[Statement]:
    """A row joins one of its own sentence that begins with its words, and has its date and status.

    So "a bomb exploded" is part of "a bomb exploded, killing two".
    """
    by_clause: dict[tuple[object, ...], list[list[SourcedRow]]] = defaultdict(list)
    for reprints in printings:
        document, row, _ = reprints[0]
        by_clause[document, row.sentence, row.words.partition(" ")[0], row.status].append(reprints)
    for neighbours in by_clause.values():
        groups: list[list[SourcedRow]] = []
        for reprints in sorted(neighbours, key=lambda reprints: -len(reprints[0].row.words)):
            row = reprints[0].row
            fuller = [group for group in groups[:_MOST_RIVALS] if _includes(group[0].row, row)]
            if fuller:
                fuller[0].extend(reprints)
            else:
                groups.append(list(reprints))
        for mentions in groups:
            document, row, _ = mentions[0]
            event_words = (mention.row.word for mention in mentions)
            yield Statement(gist_of(row, document, event_words), mentions)


def _includes(fuller: Row, row: Row) -> bool:
    if fuller.words == row.words:
        # The reader could not tell them apart, so dates that overlap will do.
        first, last = max(fuller.bounds[0], row.bounds[0]), (fuller.bounds[1], row.bounds[1])
        if first and all(last) and first <= min(last):
            return True
    is_prefix = f"{fuller.words} ".replace(",", "").startswith(f"{row.words} ".replace(",", ""))
    return is_prefix and (tuple(fuller.bounds), fuller.time) == (tuple(row.bounds), row.time)


def _happenings(statements: Iterable[Statement]) -> list[list[Statement]]:
    """Each happening's statements, the fullest first. All the others are like that one."""
    happenings: list[list[Statement]] = []
    # By an action; then by a word or a document.
    indexes: dict[str, dict[str | int, tuple[int, ...]]] = defaultdict(dict)
    for statement in sorted(statements, key=_fullness, reverse=True):
        gist = statement.gist
        keys: list[str | int] = [*sorted(gist.terms), gist.document]
        rivals: set[int] = set()
        for action in gist.actions:
            known = filter(None, map(indexes[action].get, keys))
            rivals.update(*sorted(known, key=len)[:_RAREST_WORDS])
        if match := _best_match(gist, [happenings[number] for number in sorted(rivals)]):
            match.append(statement)
            continue
        latest = (len(happenings),)
        for index in map(indexes.__getitem__, gist.actions):
            for key in keys:
                index[key] = index[key][1 - _MOST_RIVALS :] + latest if key in index else latest
        happenings.append([statement])
    return happenings


def _fullness(statement: Statement) -> int:
    return len(statement.gist.terms) + len(statement.gist.actions)


def _best_match(gist: Gist, happenings: Sequence[list[Statement]]) -> list[Statement] | None:
    scored = [
        (score, happening)
        for happening in happenings
        if (score := likeness(happening[0].gist, gist)) and _admits(happening, gist)
    ]
    if not scored:
        return None
    best = max(score for score, _ in scored)
    matches = [happening for score, happening in scored if score == best]
    # What could as well be either of two happenings is neither.
    if any(not dates_agree(matches[0][0].gist, other[0].gist) for other in matches[1:]):
        return None
    return matches[0]


def _admits(happening: list[Statement], gist: Gist) -> bool:
    """A loosely dated statement must not tie together two happenings that are dated apart."""
    return all(
        dates_agree(other.gist, gist) or likeness(other.gist, gist)
        for other in happening[1:_MOST_RIVALS]
    )


def _happening_line(statements: list[Statement]) -> tuple[SourcedRow, MergedRow]:
    """The line, with the fullest wording and the tightest date; and the mention with that date."""
    # A headline is terse, and in the present tense.
    statements.sort(key=lambda statement: statement.gist.row.sentence[-1:].isalnum())
    fullest = statements[0].mentions[0]
    if len(statements) == 1:
        return fullest, _line(fullest.row, statements[0].mentions)
    tightest = min(statements, key=_looseness)
    dated = tightest.gist.row
    conflicts = list(
        dict.fromkeys(
            gist.row.when
            for gist, _ in statements
            if not dates_agree(gist, tightest.gist) or gist.row.time not in ("", dated.time)
        )
    )
    row = _with_date_of(dated, fullest.row)
    if conflicts:
        row = row._replace(when=f"{row.when} (also given as {'; '.join(conflicts)})")
    mentions = [mention for statement in statements for mention in statement.mentions]
    return tightest.mentions[0], _line(row, mentions, conflicts)


def _with_date_of(dated: Row, row: Row) -> Row:
    return row._replace(**{name: getattr(dated, name) for name in _DATE_FIELDS})


def _looseness(statement: Statement) -> tuple[object, ...]:
    gist, row = statement.gist, statement.gist.row
    firmness = [row.basis != basis for basis in BASES]
    return gist.latest - gist.earliest + doubt(row), not row.time, firmness, -row.confidence


def _line(row: Row, mentions: list[SourcedRow], conflicts: Sequence[str] = ()) -> MergedRow:
    if len(mentions) > 2:
        mentions = [mentions[0], *sorted(mentions[1:], key=lambda mention: mention.document)]
    places = [(mention.document, mention.row.id) for mention in mentions]
    return MergedRow(row, places, [mention.row for mention in mentions], conflicts)


def _place(mention: SourcedRow) -> tuple[object, ...]:
    """By the first known day, open starts first; then by the clock, and as the texts tell them."""
    document, row, clock = mention
    first, last = min(filter(None, row.bounds), default=_NO_DAY), row.bounds[3] or _NO_DAY
    # What starts on one known day takes its turn there, however long it lasts.
    is_one_day = row.bounds[0] and row.bounds[0] == row.bounds[1]
    return first, row.bounds[0], first if is_one_day else last, clock, document, row.start
