"""The stage that finds time expressions and gives them values and days."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from navytime.core.document import Document
from navytime.core.errors import UsageError, check_choice
from navytime.core.stage import Request, Stage
from navytime.times.english import RULES
from navytime.times.grammar import Check, Grammar, Span
from navytime.times.mentions import Mention, Page
from navytime.times.resolution import Found, Resolver
from navytime.times.rules import Rule
from navytime.times.traps import stands_alone

FISCAL_MODES = ("always", "earnings", "never")


@lru_cache(maxsize=8)
def _grammar(extra: tuple[Rule, ...]) -> Grammar:
    return Grammar(RULES, extra)


class TimeTagger(Stage):
    """Finds TIMEX3s in parsed documents. It has nothing to fit.

    `fiscal` says where "a year ago" and "the quarter" mean the quarter just reported: `always`,
    in `earnings` reports, or `never`. `day_first` reads 03/04/2021 as 3 April, unless the
    document's other dates show otherwise. `fiscal_year_start` is a month, 1 to 12. `rules` are
    tried before the built-in ones.
    """

    def __init__(
        self,
        *,
        fiscal: str = "earnings",
        day_first: bool = False,
        fiscal_year_start: int | None = None,
        rules: Iterable[Rule] = (),
    ) -> None:
        check_choice("fiscal", fiscal, FISCAL_MODES)
        check_choice("day_first", day_first, (False, True))
        if fiscal_year_start is not None:
            check_choice("fiscal_year_start", fiscal_year_start, range(1, 13))
        self.rules = tuple(rules) if isinstance(rules, Iterable) else (rules,)
        for rule in self.rules:
            if not isinstance(rule, Rule):
                raise UsageError(f"rules must be made by navytime.times.rule; got {rule!r}")
        if self.rules:
            # A faulty pattern should fail here, not at the first document.
            _grammar(self.rules)
        self._resolver = Resolver(fiscal, day_first, fiscal_year_start and int(fiscal_year_start))

    def predict(
        self, documents: Iterable[Document], request: Request | None = None
    ) -> list[Document]:
        """Replace the layer of times, unless it is given."""
        if request and request.given in ("entities", "pairs"):
            return list(documents)
        grammar = _grammar(self.rules)
        return [
            replace(each, times=self._resolver.resolve(list(_find(grammar, each)), each.dct))
            for each in documents
        ]


def _find(grammar: Grammar, document: Document) -> Iterator[Found]:
    """The leftmost, longest candidates that pass their checks."""
    page = Page(document)
    for offset, candidates in grammar.scan(page):
        reached = 0
        for phrase in candidates:
            if offset + phrase.start < reached or (rule := phrase.rule) is None:
                continue
            whole = Mention.at(page, offset + phrase.start, offset + phrase.end)
            if rule.only_if and not rule.only_if(whole):
                continue
            ends = (check.condition(_part(whole, offset, check)) for check in phrase.end_checks)
            if (phrase.end_checks and not all(ends)) or not stands_alone(whole):
                continue
            reached = whole.end
            if not phrase.members:
                yield Found(whole, phrase.meaning, rule.name, whole)
            for member in phrase.members:
                yield Found(_part(whole, offset, member), member.reading, rule.name, whole)


def _part(whole: Mention, offset: int, extent: Check | Span) -> Mention:
    start, end = offset + extent.start, offset + extent.end
    return whole if (start, end) == (whole.start, whole.end) else Mention.at(whole.page, start, end)
