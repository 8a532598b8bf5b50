"""Model folders: a JSON manifest, and a file of arrays for each classifier. No pickle."""

import json
import tempfile
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from navytime.core.errors import InputError, UsageError
from navytime.learning.classifier import Classifier

FORMAT = 1
MANIFEST = "manifest.json"
_REQUIRED = {"recipe", "classifiers", "training_texts", "inherited"}


def check_replaceable(folder: Path) -> None:
    """Refuse a place that holds anything but a model."""
    if not folder.exists():
        return
    model_files = set()
    if (folder / MANIFEST).is_file():
        model_files = {MANIFEST, *(path.name for path in folder.glob("*.*.npz"))}
    if not folder.is_dir() or {path.name for path in folder.iterdir()} - model_files:
        raise UsageError(f"{folder} holds something other than a model; name a new or empty folder")


def save(folder: Path, manifest: Mapping[str, Any], classifiers: Mapping[str, Classifier]) -> None:
    """Write a model. One that is already there stays whole until the new one is complete."""
    folder = folder.resolve()
    check_replaceable(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        fresh = Path(scratch, "new")
        fresh.mkdir()
        described = {}
        for name, classifier in classifiers.items():
            described[name], arrays = classifier.stored()
            np.savez_compressed(fresh / f"{name}.npz", **arrays)  # type: ignore[arg-type]
        whole = {"format": FORMAT, **manifest, "classifiers": described}
        (fresh / MANIFEST).write_text(json.dumps(whole, indent=1) + "\n", encoding="utf-8")
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        fresh.rename(folder)


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_bytes())
        newer = manifest["format"] > FORMAT
        if not newer and (missing := _REQUIRED - manifest.keys()):
            raise KeyError(missing)
    except (ValueError, KeyError, TypeError) as error:
        raise _damaged(folder / MANIFEST, error) from None
    if newer:
        raise InputError(f"{folder}: this model is from a newer navytime; upgrade to read it")
    return manifest


def restore(folder: Path, manifest: Mapping[str, Any], name: str, classifier: Classifier) -> None:
    """Give `classifier` the learned state stored under `name`."""
    path = folder / f"{name}.npz"
    try:
        with np.load(path) as arrays:
            classifier.restore(manifest["classifiers"].get(name, {}), arrays)
    except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error) as error:
        raise _damaged(path, error) from None


def _damaged(path: Path, error: Exception) -> InputError:
    return InputError(
        f"{path}: the model is damaged ({type(error).__name__}); train or copy it again"
    )
