"""A model's predictions, kept on disk so that an interrupted report resumes."""

import json
from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from joblib import Memory
from xxhash import xxh3_64, xxh3_64_hexdigest

from navytime.core.document import Document
from navytime.core.resources import private_cache, shipped
from navytime.learning.maxent import linear
from navytime.pipeline import LEARNED_STAGES, Pipeline, model_folder
from navytime.recipe import SHIPPED, Recipe
from navytime.scoring.tasks import TASKS

_PACKAGE = Path(__file__).resolve().parent.parent
_CACHE_LIMIT = "2G"


def digest(*parts: object) -> str:
    return xxh3_64_hexdigest(json.dumps(parts, default=str).encode())


def digest_files(files: Iterable[Path]) -> str:
    hashed = xxh3_64()
    for file in sorted(files, key=lambda file: file.parts):
        if file.is_file():
            hashed.update(file.read_bytes())
    return hashed.hexdigest()


def code_digest() -> str:
    """Changes with the code and the resources, such as the parser, that predictions depend on."""
    here, models = Path(__file__), shipped("models")
    apart = {"reports", "features", "models", "__pycache__"}
    code = [f for f in _PACKAGE.rglob("*") if apart.isdisjoint(f.relative_to(_PACKAGE).parts)]
    resources = [
        file
        for file in models.rglob("*")
        if file.relative_to(models).parts[0] not in SHIPPED and file.suffix != ".md"
    ]
    return digest_files([*code, here, *resources])


def weights_digest(model: str | Path) -> str:
    return digest_files(model_folder(model).iterdir())


def vectors_digest(recipe: Recipe) -> str | None:
    """Changes with the file of word vectors, if the recipe names one."""
    path = recipe.get("anchors", {}).get("network", {}).get("vectors")
    return digest_files([Path(path)]) if path else None


@dataclass(frozen=True)
class Corpus:
    """Parsed documents. The `fingerprint` changes with their text and their annotation."""

    name: str
    documents: Sequence[Document] = ()
    fingerprint: str = ""

    def part(self, name: str, indices: Iterable[int]) -> Self:
        chosen = list(indices)
        documents = [self.documents[index] for index in chosen]
        return type(self)(name, documents, digest(self.fingerprint, chosen))

    def split(self, held_out: Sequence[int]) -> tuple[Self, Self]:
        """The other documents, and those at `held_out`."""
        rest = sorted(set(range(len(self.documents))) - set(held_out))
        return self.part(f"{self.name} (rest)", rest), self.part(
            f"{self.name} (held out)", held_out
        )

    def __str__(self) -> str:
        return f"{self.name}@{self.fingerprint[:8]}"


NO_CORPUS = Corpus("none")


class Prediction(NamedTuple):
    """`inherited` names the classifiers that the training data could not teach.

    `seen` counts the documents that the model, or an inherited part in use, had learned from.
    """

    documents: list[Document]
    stages: tuple[str, ...]
    inherited: list[str]
    seen: int


@dataclass(frozen=True)
class Trial:
    """A recipe's `stages` trained on `train`, or else a `saved` model.

    Nothing is trained until a prediction is missing from the cache. `code` is `code_digest()`.
    """

    code: str
    recipe: Recipe
    train: Corpus = NO_CORPUS
    silver: Corpus = NO_CORPUS
    stages: tuple[str, ...] = LEARNED_STAGES
    saved: str | None = None

    @cached_property
    def model(self) -> Pipeline:
        if self.saved:
            return Pipeline.load(self.saved)
        model = Pipeline(self.recipe)
        if self.stages:
            model.fit(self.train.documents, self.silver.documents, stages=self.stages)
        return model

    def predict(self, task: str, test: Corpus) -> Prediction:
        # A model's own list of corpora is only a default for `train`.
        recipe = {k: v for k, v in self.recipe.items() if k not in ("name", "corpora", "silver")}
        corpora = [corpus.fingerprint for corpus in (self.train, self.silver, test)]
        weights = weights_digest(self.saved) if self.saved else vectors_digest(self.recipe)
        key = digest(self.code, recipe, corpora, self.stages, weights)
        cached = memory().cache(_predict, ignore=["trial", "test"])
        prediction: Prediction = cached(key, task, self, test)
        if prediction.inherited and not self.saved:
            # Only now do we know that the base model matters too.
            base = weights_digest(self.recipe.get("base", "default"))
            prediction = cached(key + base, task, self, test)
        return prediction


def _predict(key: str, task: str, trial: Trial, test: Corpus) -> Prediction:
    model, run = trial.model, TASKS[task].run
    answers = run(model, test.documents)
    texts = [document.fingerprint for document in answers]
    taught = {
        document.fingerprint for document in (*trial.train.documents, *trial.silver.documents)
    }
    known = taught.union(model.training_texts_).intersection(texts if TASKS[task].stages else ())
    # What an inherited classifier has seen does not matter if the answers owe it nothing.
    if known and not trial.saved and run(_without_inherited(model), test.documents) == answers:
        known &= taught
    documents = [replace(document, syntax=None) for document in answers]
    return Prediction(documents, trial.stages, model.inherited_, sum(t in known for t in texts))


def _without_inherited(model: Pipeline) -> Pipeline:
    blanked = deepcopy(model)
    for classifier in linear(blanked.classifiers, model.inherited_):
        classifier.weights_ *= 0
    return blanked


def memory() -> Memory:
    """Where the reports keep what they have worked out."""
    return Memory(private_cache("predictions"), verbose=0)


def trim_cache() -> None:
    """Forget the predictions that were used longest ago."""
    memory().reduce_size(bytes_limit=_CACHE_LIMIT)
