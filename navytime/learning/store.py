"""Model folders: a JSON manifest, and a file of arrays for each classifier. No pickle."""

import json
import tempfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from navytime.core.errors import InputError, UsageError
from navytime.learning.maxent import MaxEnt
from navytime.learning.templates import Vocabulary

FORMAT = 1
MANIFEST = "manifest.json"
_REQUIRED = {"recipe", "classifiers", "training_texts", "inherited"}


class Network(Protocol):
    """A learner that lays out its own arrays."""

    @property
    def is_fitted(self) -> bool: ...

    def to_arrays(self) -> Mapping[str, Any]: ...

    def restore(self, arrays: Mapping[str, NDArray[Any]]) -> None: ...


def check_replaceable(folder: Path) -> None:
    """Refuse a place that holds anything but a model."""
    if not folder.exists():
        return
    own = set()
    if (folder / MANIFEST).is_file():
        own = {MANIFEST, *(path.name for path in folder.glob("*.*.npz"))}
    if not folder.is_dir() or {path.name for path in folder.iterdir()} - own:
        raise UsageError(f"{folder} holds something other than a model; name a new or empty folder")


def save(
    folder: Path,
    manifest: Mapping[str, Any],
    classifiers: Mapping[str, MaxEnt],
    networks: Mapping[str, Network],
) -> None:
    """Write a model. One that is already there stays whole until the new one is complete."""
    folder = folder.resolve()
    check_replaceable(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=f".{folder.name}-") as scratch:
        fresh = Path(scratch, "new")
        fresh.mkdir()
        for name, classifier in classifiers.items():
            np.savez_compressed(
                fresh / f"{name}.npz",
                keys=classifier.vocabulary_.keys,
                names=classifier.vocabulary_.packed_names,
                weights=classifier.weights_.astype(np.float16),
            )
        for name, network in networks.items():
            np.savez_compressed(fresh / f"{name}.npz", **network.to_arrays())
        described = {
            name: {"templates": classifier.vocabulary_.templates, "labels": classifier.labels_}
            for name, classifier in classifiers.items()
        }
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


def restore(folder: Path, manifest: Mapping[str, Any], name: str, classifier: MaxEnt) -> None:
    """Give `classifier` the learned state stored under `name`."""
    with _arrays(folder, name) as arrays:
        described = manifest["classifiers"][name]
        templates = tuple(described["templates"])
        classifier.vocabulary_ = Vocabulary(templates, arrays["keys"], arrays["names"])
        classifier.weights_ = arrays["weights"].astype(np.float32)
        classifier.labels_ = described["labels"]


def restore_network(folder: Path, name: str, network: Network) -> None:
    with _arrays(folder, name) as arrays:
        network.restore(arrays)


@contextmanager
def _arrays(folder: Path, name: str) -> Iterator[Mapping[str, NDArray[Any]]]:
    path = folder / f"{name}.npz"
    try:
        with np.load(path) as arrays:
            yield arrays
    except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error) as error:
        raise _damaged(path, error) from None


def _damaged(path: Path, error: Exception) -> InputError:
    return InputError(
        f"{path}: the model is damaged ({type(error).__name__}); train or copy it again"
    )
