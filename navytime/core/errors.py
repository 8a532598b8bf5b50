"""The errors that navytime raises on purpose. Each message says what to fix."""

from collections.abc import Collection


class NavytimeError(ValueError):
    """Something that the caller can put right."""


class InputError(NavytimeError):
    """A file or record cannot be read."""


class UsageError(NavytimeError):
    """A setting, recipe or model name is wrong."""


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Raise `UsageError` unless `value` is one of `choices`."""
    if value not in choices:
        raise UsageError(f"{name} must be one of {', '.join(map(str, choices))}; got {value!r}")
