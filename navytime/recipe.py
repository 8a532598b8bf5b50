"""Recipes: which corpora, features and settings make a model. See `features/paper.toml`."""

import inspect
import tomllib
from collections.abc import Callable, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

from navytime.core.errors import UsageError, check_choice
from navytime.core.resources import shipped
from navytime.learning.maxent import MaxEnt
from navytime.learning.tables import Table
from navytime.learning.templates import parts

Recipe = dict[str, Any]
Built = TypeVar("Built")

# The recipes that ship trained, and all that have a name.
SHIPPED = ("default", "paper")
NEURAL = "attention-lstm"
RECIPES = (*SHIPPED, NEURAL)
NEURAL_EXTRA = "the attention LSTM needs an extra: pip install '.[neural]' in a clone"
_SECTIONS = ("name", "base", "corpora", "silver", "times", "events", "links", "anchors", "features")


def read_recipe(recipe: str | Path) -> Recipe:
    """A shipped recipe or a TOML file, laid over the recipe that it `extends`.

    `base` names the shipped model that supplies what the training data cannot teach.
    """
    path = shipped("features") / f"{recipe}.toml" if recipe in RECIPES else Path(recipe)
    if not path.is_file():
        raise UsageError(f"the recipe must be {', '.join(RECIPES)} or a file; got {str(recipe)!r}")
    try:
        own = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None
    parent = own.pop("extends", None)
    for section in own:
        check_choice(f"{path}: a section", section, ("extends", *_SECTIONS))
    if parent is not None:
        check_choice(f"{path}: extends", parent, RECIPES)
    inherited = read_recipe(parent) if parent else {}
    return merge(inherited, {**own, "name": path.stem})


def merge(recipe: Mapping[str, Any], changes: Mapping[str, Any]) -> Recipe:
    """`recipe` with `changes`. Tables merge, and anything else is replaced.

    >>> merge({"links": {"threshold": 0.3, "x": 1}}, {"links": {"x": 2}})
    {'links': {'threshold': 0.3, 'x': 2}}
    """
    merged = dict(recipe)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = merge(merged[key], value) if both_tables else value
    return merged


def with_network(recipe: Recipe, **settings: object) -> Recipe:
    """`recipe` with other `settings` for its LSTM. Those that are None stay as they were."""
    changes = {name: value for name, value in settings.items() if value is not None}
    if not changes:
        return recipe
    if "network" not in recipe.get("anchors", {}):
        raise UsageError(
            f"{', '.join(changes)}: the recipe {recipe['name']} has no network; try {NEURAL}"
        )
    return merge(recipe, {"anchors": {"network": changes}})


def has_neural_extra() -> bool:
    return find_spec("torch") is not None


def build_stage(
    stage: Callable[..., Built], table: type[Table], recipe: Recipe, name: str
) -> Built:
    """An unfitted stage from the recipe's section `name`, its templates checked against `table`."""
    settings = dict(recipe.get(name, {}))
    settings["classifiers"] = {
        label: _classifier(own, table, recipe, f"{name}.classifiers.{label}")
        for label, own in settings.get("classifiers", {}).items()
    }
    if "network" in settings:
        where = f"recipe {recipe['name']}: [{name}.network]"
        settings["network"] = _network(settings["network"], where)
    return configure(stage, settings, f"recipe {recipe['name']}: [{name}]")


def configure(maker: Callable[..., Built], settings: Mapping[str, Any], where: str) -> Built:
    """Call `maker`, explaining a setting that is misspelt or missing."""
    signature = inspect.signature(maker)
    for setting in settings:
        check_choice(f"{where}: a setting", setting, signature.parameters)
    try:
        signature.bind(**settings)
    except TypeError as error:
        raise UsageError(f"{where}: {error}") from None
    return maker(**settings)


def _network(settings: Mapping[str, Any], where: str) -> object:
    if not has_neural_extra():
        raise UsageError(NEURAL_EXTRA)
    # PyTorch takes seconds to import, so no other recipe does.
    from navytime.anchors.lstm import AttentionLstm

    return configure(AttentionLstm, settings, where)


def _classifier(own: Mapping[str, Any], table: type[Table], recipe: Recipe, name: str) -> MaxEnt:
    settings, sets = dict(own), recipe.get("features", {})
    templates: list[str] = []
    for feature_set in settings.pop("features", ()):
        check_choice(f"recipe {recipe['name']}: {name}.features", feature_set, sets)
        for group, members in sets[feature_set].items():
            try:
                for template in members:
                    for part in parts(template):
                        table.check(part)
            except UsageError as error:
                where = f"recipe {recipe['name']}: features.{feature_set}.{group}"
                raise UsageError(f"{where}: {error}") from None
            templates += members
    settings["templates"] = list(dict.fromkeys(templates))
    return configure(MaxEnt, settings, f"recipe {recipe['name']}: {name}")
