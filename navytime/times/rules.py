"""How to write a rule: a name, patterns of words, and a function that builds a meaning."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, product
from types import ModuleType
from typing import Any

from navytime.core.errors import UsageError
from navytime.times.mentions import Mention

Producer = Callable[..., Any]
Condition = Callable[[Mention], bool]
# A word or "{category}", and the keyword under which the producer gets its meaning.
Slot = tuple[str, str | None]

_PLAIN = str.maketrans("‐‑‒–—―−’‘`⁄０１２３４５６７８９", "-------'''/0123456789")
_LEXEME = re.compile(
    r"""[0-9]+ (?:-[0-9]+){2,} (?![0-9:])                    # 2021-03-05, but not 3-5
      | [0-9]{4} (?=:[0-9]{2}:)                              # 05/Mar/2024:14:06:31
      | [0-9]+ (?:[.:/][0-9]+ | ,[0-9]{3}(?![0-9]))* (?:(?:st|nd|rd|th|s|(?<=0)'s)\b)?
      | 's\b | [^\W\d_]+ | [^\s\ufeff\u200b\u2060]""",
    re.VERBOSE | re.IGNORECASE,
)
_CAPTURE = re.compile(r"\{(?:(\w+):)?(\w+)\}")


def lexemes(text: str) -> list[re.Match[str]]:
    """Cut text more finely than the parser does, with one spelling for dashes and apostrophes.

    >>> [lexeme[0] for lexeme in lexemes("4.15pm, 3–5 Oct/2019")]
    ['4.15', 'pm', ',', '3', '-', '5', 'Oct', '/', '2019']
    """
    return list(_LEXEME.finditer(text if text.isascii() else text.translate(_PLAIN)))


def _literal(phrase: str) -> tuple[Slot, ...]:
    return tuple((lexeme[0].lower(), None) for lexeme in lexemes(phrase))


def _expand(pattern: str) -> Iterator[tuple[Slot, ...]]:
    """Every sequence of slots that a pattern allows."""
    choices = []
    for element in pattern.split():
        options: list[tuple[Slot, ...]] = [()] if element.endswith("?") else []
        for option in element.removesuffix("?").split("|"):
            if capture := _CAPTURE.fullmatch(option):
                options.append(((f"{{{capture[2]}}}", capture[1] or capture[2]),))
            elif option and "{" not in option and "}" not in option:
                options.append(_literal(option.replace("_", " ")))
            else:
                raise UsageError(f"cannot read {element!r} in the pattern {pattern!r}")
        choices.append(options)
    for chosen in product(*choices):
        if not (path := tuple(chain.from_iterable(chosen))):
            raise UsageError(f"the pattern {pattern!r} must require at least one word")
        yield path


@dataclass(frozen=True, eq=False)
class Rule:
    """Makes a phrase of `category` from any of `paths`, or from one number of a certain `shape`.

    A match must meet `only_if` where it is a whole expression, and `ends_if` wherever it ends one.
    """

    name: str
    category: str
    paths: tuple[tuple[tuple[Slot, ...], Producer], ...] = ()
    shape: tuple[re.Pattern[str], Producer] | None = None
    only_if: Condition | None = None
    ends_if: Condition | None = None

    @cached_property
    def symbol(self) -> str:
        """How patterns name its category."""
        return f"{{{self.category}}}"


def rule(
    category: str,
    *patterns: str,
    only_if: Condition | None = None,
    ends_if: Condition | None = None,
) -> Callable[[Producer], Rule]:
    """Turn a function into a rule of the same name. The function may decline, with None.

    A pattern is words, `either|or`, `two_words`, `optional?`, and phrases: `{year}` reaches the
    function as the argument `year`, and `{first:year}` as `first`. Case does not matter.
    """

    def build(produce: Producer) -> Rule:
        paths = tuple((path, produce) for pattern in patterns for path in _expand(pattern))
        return Rule(produce.__name__, category, paths, only_if=only_if, ends_if=ends_if)

    return build


def shape(
    category: str, regex: str, only_if: Condition | None = None
) -> Callable[[Producer], Rule]:
    """A rule for one lexeme that starts with a digit. Named groups reach the function as text."""
    return lambda produce: Rule(
        produce.__name__, category, shape=(re.compile(regex), produce), only_if=only_if
    )


def words(
    name: str, category: str, meanings: Mapping[str, object], only_if: Condition | None = None
) -> Rule:
    """A rule from a table of patterns and their fixed meanings."""
    paths = tuple(
        (path, _constant(meaning))
        for pattern, meaning in meanings.items()
        for path in _expand(pattern)
    )
    return Rule(name, category, paths, only_if=only_if)


def _constant(meaning: object) -> Producer:
    return lambda **captured: meaning


def rules_in(*modules: ModuleType) -> tuple[Rule, ...]:
    """The rules that the modules define, in their order."""
    found = (value for module in modules for value in vars(module).values())
    return tuple(dict.fromkeys(value for value in found if isinstance(value, Rule)))
