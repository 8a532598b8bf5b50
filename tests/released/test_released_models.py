"""The model folders and recipes that users of a release stored still open whole, and run."""

import json
from pathlib import Path

import pytest

import navytime
from navytime import train
from navytime.pipeline import Pipeline

HERE = Path(__file__).parent


def check_dates_a_plain_event(folder):
    document = navytime.load(folder)("The council approved the budget on Monday.", "2024-05-09")
    event = next(event for event in document.events if event.text == "approved")
    assert set(map(str, (*event.anchor.begin, *event.anchor.end))) == {"2024-05-06"}
    assert event.key
    assert document.links


@pytest.mark.parametrize("folder", sorted(HERE.glob("*/model-*")), ids=lambda path: path.name)
def test_a_stored_model(folder):
    stored = json.loads((folder / "manifest.json").read_text())["classifiers"]
    loaded = Pipeline.load(folder).classifiers
    assert {name: list(each.vocabulary_.templates) for name, each in loaded.items()} == {
        name: described["templates"] for name, described in stored.items()
    }
    check_dates_a_plain_event(folder)


@pytest.mark.parametrize("recipe", sorted(HERE.glob("*/recipe.toml")), ids=lambda path: path.name)
def test_a_stored_recipe(recipe, tmp_path):
    assert train.main(["--recipe", str(recipe), "--corpus", "sample", "-o", str(tmp_path)]) == 0
    check_dates_a_plain_event(tmp_path)
