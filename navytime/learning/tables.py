"""Tables of things to classify, whose attributes the templates name.

A name is an attribute (`lemma`), or steps to related rows and then one of their attributes
(`event.head.lemma`). A table computes each column once, on first use.
"""

import difflib
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, ClassVar, TypeVar

import numpy as np

from navytime.core.errors import UsageError
from navytime.core.parse import Indices
from navytime.learning.columns import Column

Values = Column | Iterable[object]
Method = TypeVar("Method", bound=Callable[..., Any])


def attribute(method: Method) -> Method:
    """Offer a method to templates. It returns a value for each row, or a `Column`."""
    vars(method)["is_attribute"] = True
    return method


def step(target: "type[Table] | None" = None) -> Callable[[Method], Method]:
    """Offer a step to rows of a `target` table, by default of the same kind.

    The method returns that table and, for each row here, a row there or -1.
    """

    def mark(method: Method) -> Method:
        vars(method)["step_target"] = target
        return method

    return mark


class Table:
    """Subclasses define `__len__`, attributes and steps."""

    # A step whose attributes may be named without it: an event has those of its token.
    implied_step: ClassVar[str | None] = None
    attributes: ClassVar[list[str]]
    steps: ClassVar[dict[str, "type[Table]"]]

    def __init_subclass__(cls) -> None:
        members = {name: getattr(cls, name) for name in dir(cls)}
        cls.attributes = [name for name, m in members.items() if hasattr(m, "is_attribute")]
        cls.steps = {
            name: m.step_target or cls for name, m in members.items() if hasattr(m, "step_target")
        }

    def __len__(self) -> int:
        raise NotImplementedError

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return {}

    @cached_property
    def _steps_taken(self) -> dict[str, tuple["Table | None", Indices]]:
        return {}

    def column(self, name: str) -> Column:
        if (column := self._columns.get(name)) is None:
            column = self._columns[name] = self._compute(name)
        return column

    def _compute(self, name: str) -> Column:
        if name in self.attributes:
            values = getattr(self, name)()
            if isinstance(values, Column):
                return values
            if not isinstance(values, np.ndarray):
                return Column.of(values)
            is_small = values.dtype.kind in "bi" and np.abs(values).max(initial=0) < len(values)
            return Column.of_numbers(values) if is_small else Column.of(values.tolist())
        first, _, rest = name.partition(".")
        if first not in self.steps:
            first, rest = str(self.implied_step), name
        if first not in self._steps_taken:
            table, rows = getattr(self, first)()
            # A table that held itself would keep its arrays until the collector came by.
            self._steps_taken[first] = None if table is self else table, rows
        table, rows = self._steps_taken[first]
        return (self if table is None else table).column(rest).take(rows)

    @classmethod
    def check(cls, name: str) -> None:
        """Raise `UsageError`, listing the valid names, unless `name` is a column."""
        *path, last = name.split(".")
        table = cls
        for part in path:
            if part not in table._reachable()[1]:
                raise table._unknown(part, name)
            table = table._reachable()[1][part]
        if last not in table._reachable()[0]:
            raise table._unknown(last, name)

    @classmethod
    def _reachable(cls) -> tuple[list[str], dict[str, "type[Table]"]]:
        if cls.implied_step is None:
            return cls.attributes, cls.steps
        attributes, steps = cls.steps[cls.implied_step]._reachable()
        return sorted({*attributes, *cls.attributes}), steps | cls.steps

    @classmethod
    def _unknown(cls, part: str, name: str) -> UsageError:
        attributes, steps = cls._reachable()
        valid = [*attributes, *(f"{other}.*" for other in sorted(steps))]
        close = difflib.get_close_matches(part, valid, n=1)
        hint = f" (did you mean {close[0]!r}?)" if close else ""
        where = "" if part == name else f" in {name!r}"
        return UsageError(f"unknown name {part!r}{where}{hint}; valid names: {', '.join(valid)}")


class Subset(Table):
    """Some rows of another table, which computes the columns."""

    def __init__(self, table: Table, rows: Indices) -> None:
        self.table, self.rows = table, rows

    def __len__(self) -> int:
        return len(self.rows)

    def _compute(self, name: str) -> Column:
        return self.table.column(name).take(self.rows)
