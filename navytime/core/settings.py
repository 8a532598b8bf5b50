"""Settings from a recipe or a caller, checked against the annotations of what takes them."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

import msgspec

from navytime.core.errors import UsageError, check_choice

Built = TypeVar("Built")
Probability = Annotated[float, msgspec.Meta(ge=0, le=1)]
# Points that map a raw confidence to how often it proves true.
Calibration = Sequence[tuple[Probability, Probability]]
Positive = Annotated[float, msgspec.Meta(gt=0)]
NotNegative = Annotated[float, msgspec.Meta(ge=0)]
Count = Annotated[int, msgspec.Meta(ge=1)]


def checked(value: object, kind: Any, where: str) -> Any:
    """`value` as the type `kind`.

    >>> checked("high", Probability, "threshold")
    Traceback (most recent call last):
    navytime.core.errors.UsageError: threshold: Expected `float`, got `str`; the value is 'high'
    """
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise UsageError(f"{where}: {error}; the value is {value!r:.80}") from None


def check_types(maker: Callable[..., object], settings: Mapping[str, Any], where: str) -> None:
    """Raise `UsageError` for a setting that is not of the type that `maker` declares for it."""
    for name, parameter in inspect.signature(maker).parameters.items():
        if name in settings:
            checked(settings[name], parameter.annotation, f"{where}: {name}")


def configure(
    maker: Callable[..., Built], settings: Mapping[str, Any], where: str, **parts: object
) -> Built:
    """Call `maker`, explaining a setting that is misspelt or missing.

    `parts` are objects that it also takes, and that no recipe can spell.
    """
    signature = inspect.signature(maker)
    known = [name for name in signature.parameters if name not in parts]
    for name in settings:
        check_choice(f"{where}: a setting", name, known)
    try:
        signature.bind(**settings, **parts)
    except TypeError as error:
        raise UsageError(f"{where}: {error}") from None
    return maker(**settings, **parts)
