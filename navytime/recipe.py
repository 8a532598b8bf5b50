"""Recipes: which corpora, features and settings make a model. See `features/paper.toml`."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from navytime.anchors.anchorer import SR_CLASSIFIERS
from navytime.core.errors import UsageError, check_choice
from navytime.core.resources import shipped
from navytime.core.settings import check_types, checked, configure
from navytime.learning.classifier import Classifier, LearnedStage
from navytime.learning.tables import Table
from navytime.learning.templates import parts

Recipe = dict[str, Any]

# The recipes that ship trained, and all that have a name.
SHIPPED = ("default", "tempeval", "paper")
NEURAL = "attention-lstm"
RECIPES = (*SHIPPED, NEURAL, "decision-tree")
NEURAL_EXTRA = "the attention LSTM needs an extra: pip install '.[neural]' in a clone"
# The kinds of classifier. Each is imported only if a recipe has it: PyTorch takes seconds.
CLASSIFIERS = {
    "maxent": "navytime.learning.maxent:MaxEnt",
    "lstm": "navytime.anchors.neural.lstm:AttentionLstm",
}
# What a recipe holds besides a table of settings for each stage.
GENERAL_SETTINGS = {
    "name": str,
    "base": str,
    "corpora": list[str],
    "silver": list[str],
    "features": dict[str, dict[str, list[str]]],
}


def read_recipe(recipe: str | Path) -> Recipe:
    """A shipped recipe or a TOML file, laid over the recipe that it `extends`.

    `base` names the shipped model that supplies what the training data cannot teach.
    """
    path = shipped("features") / f"{recipe}.toml" if recipe in RECIPES else Path(recipe)
    if not path.is_file():
        raise UsageError(f"the recipe must be {', '.join(RECIPES)} or a file; got {str(recipe)!r}")
    try:
        changes = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None
    parent = changes.pop("extends", None)
    if parent is not None:
        check_choice(f"{path}: extends", parent, RECIPES)
    inherited = read_recipe(parent) if parent else {}
    return merge(inherited, {**changes, "name": path.stem})


def check_sections(recipe: Recipe, stages: Iterable[str]) -> None:
    """Raise `UsageError` for a section that is unknown, or of the wrong type."""
    kinds = GENERAL_SETTINGS | dict.fromkeys(stages, dict)
    for section, value in recipe.items():
        check_choice(f"recipe {recipe['name']}: a section", section, ("extends", *kinds))
        checked(value, kinds[section], f"recipe {recipe['name']}: {section}")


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


def build_classifiers(
    stage: type[LearnedStage], recipe: Recipe, section: str
) -> tuple[dict[str, Classifier], dict[str, Any]]:
    """The unfitted classifiers of the recipe's `section`, and its other settings."""
    settings = dict(recipe.get(section, {}))
    where = f"recipe {recipe['name']}: {section}.classifiers"
    listed = checked(settings.pop("classifiers", {}), dict[str, dict[str, Any]], where)
    # `[anchors.network]` is short for two SR classifiers of the kind `lstm`.
    if "network" in settings:
        network = checked(settings.pop("network"), dict[str, Any], f"{where}.network")
        listed |= {name: {"kind": "lstm", **network} for name in SR_CLASSIFIERS}
    return {
        name: _classifier(dict(described), stage.table_for(name), recipe, f"{where}.{name}")
        for name, described in listed.items()
    }, settings


def _classifier(
    settings: dict[str, Any], table: type[Table], recipe: Recipe, where: str
) -> Classifier:
    kind = settings.pop("kind", "maxent")
    check_choice(f"{where}.kind", kind, list(CLASSIFIERS))
    if "features" in settings or kind == "maxent":
        names = checked(settings.pop("features", []), list[str], f"{where}.features")
        for name in names:
            check_choice(f"{where}.features", name, recipe.get("features", {}))
        templates = (template for name in names for template in _templates(recipe, name, table))
        settings["templates"] = list(dict.fromkeys(templates))
    try:
        maker = resolve_name(CLASSIFIERS[kind])
    except ImportError:
        raise UsageError(NEURAL_EXTRA) from None
    check_types(maker, settings, where)
    classifier: Classifier = configure(maker, settings, where)
    return classifier


def _templates(recipe: Recipe, feature_set: str, table: type[Table]) -> Iterator[str]:
    """Those of one `[features.SET]`, checked against the names that `table` has."""
    for group, templates in recipe["features"][feature_set].items():
        try:
            for template in templates:
                for part in parts(template):
                    table.check(part)
        except UsageError as error:
            where = f"recipe {recipe['name']}: features.{feature_set}.{group}"
            raise UsageError(f"{where}: {error}") from None
        yield from templates
