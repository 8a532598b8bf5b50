"""Where the shipped files and the user's caches are."""

import os
from pathlib import Path
from typing import Literal

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: Literal["features", "models"]) -> Path:
    """A data folder: inside the package once installed, beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def cache_folder() -> Path:
    """For files that can be made again, such as parses."""
    return Path(os.environ.get("NAVYTIME_CACHE") or user_cache_path("navytime"))


def private_cache(name: str) -> Path:
    """A folder in the cache that only this user can open, for what holds users' texts."""
    folder = cache_folder() / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # An earlier release made it readable by all.
    folder.chmod(0o700)
    return folder


def data_folder() -> Path:
    """Where corpora live."""
    return Path(os.environ.get("NAVYTIME_DATA") or cache_folder() / "data")
