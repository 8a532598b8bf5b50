"""The stages in order, as one recipe sets them up, with their weights."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, cast

from threadpoolctl import threadpool_limits

from navytime import __version__
from navytime.anchors import Anchorer
from navytime.anchors.key import KeyChooser
from navytime.core.document import Document
from navytime.core.errors import InputError, UsageError
from navytime.core.passages import by_passages, is_long
from navytime.core.resources import shipped
from navytime.core.settings import check_types, configure
from navytime.core.stage import Request, Stage
from navytime.events import EventTagger
from navytime.learning import store
from navytime.learning.classifier import Classifier, LearnedStage
from navytime.learning.maxent import MaxEnt
from navytime.links import Linker
from navytime.recipe import SHIPPED, Recipe, build_classifiers, check_sections
from navytime.timeline.facts import FactWriter
from navytime.times import TimeTagger

# In the order that they run, under the names of their sections in a recipe. A stage whose
# constructor has a keyword of such a name is given that stage, which then learns before it.
STAGES: dict[str, type[Stage]] = {
    "times": TimeTagger,
    "events": EventTagger,
    "anchors": Anchorer,
    "links": Linker,
    "key": KeyChooser,
    "facts": FactWriter,
}
LEARNED_STAGES = tuple(name for name, stage in STAGES.items() if issubclass(stage, LearnedStage))


class Pipeline:
    """Works on parsed documents. `time_settings` override the recipe's for the time tagger."""

    def __init__(self, recipe: Recipe, **time_settings: Any) -> None:
        check_sections(recipe, STAGES)
        self.recipe = recipe
        self._time_settings = time_settings
        self.stages: dict[str, Stage] = {}
        for name in STAGES:
            self._stage(name)
        # Hashes of the texts that it has learned from, and the classifiers that it has not.
        self.training_texts_: list[str] = []
        self.inherited_: list[str] = []

    def _stage(self, name: str) -> Stage:
        if name not in self.stages:
            kind, settings = STAGES[name], self.recipe.get(name, {})
            needed = [other for other in inspect.signature(kind).parameters if other in STAGES]
            parts: dict[str, object] = {other: self._stage(other) for other in needed}
            if issubclass(kind, LearnedStage):
                parts["classifiers"], settings = build_classifiers(kind, self.recipe, name)
            where = f"recipe {self.recipe['name']}: [{name}]"
            check_types(kind, settings, where)
            if name == "times" and self._time_settings:
                settings, where = settings | self._time_settings, "[times]"
            self.stages[name] = configure(kind, settings, where, **parts)
        return self.stages[name]

    @property
    def times(self) -> TimeTagger:
        return cast(TimeTagger, self.stages["times"])

    @property
    def events(self) -> EventTagger:
        return cast(EventTagger, self.stages["events"])

    @property
    def anchors(self) -> Anchorer:
        return cast(Anchorer, self.stages["anchors"])

    @property
    def links(self) -> Linker:
        return cast(Linker, self.stages["links"])

    @property
    def classifiers(self) -> dict[str, Classifier]:
        """Every classifier, by a name such as `events.detect`."""
        return {
            f"{section}.{name}": classifier
            for section, stage in self.stages.items()
            if isinstance(stage, LearnedStage)
            for name, classifier in stage.classifiers.items()
        }

    def fit(
        self,
        documents: Sequence[Document],
        silver: Sequence[Document] = (),
        progress: Callable[[str], object] = lambda stage: None,
        stages: Sequence[str] = LEARNED_STAGES,
    ) -> Self:
        """Train each of `stages` on gold documents, and on machine-labelled `silver` ones.

        A classifier that they have no labels for is inherited from the recipe's base model.
        """
        if not any(document.events for document in documents):
            raise InputError("nothing to learn from: the training documents mark no events")
        self.training_texts_ = sorted({document.fingerprint for document in (*documents, *silver)})
        self.inherited_ = []
        # One thread: sums then come out the same on any number of cores.
        with threadpool_limits(1):
            for name, stage in self.stages.items():
                if name in stages:
                    progress(name)
                    stage.fit(documents, silver)
                    self._inherit(name)
        return self

    def _inherit(self, stage: str) -> None:
        """Take the stage's untaught classifiers from the recipe's base model."""
        for name, classifier in self.classifiers.items():
            if name.startswith(f"{stage}.") and not classifier.is_fitted:
                # A stored recipe may name a base that has since dropped this classifier.
                folders = map(model_folder, (self.recipe.get("base", "default"), *SHIPPED))
                base = next((each for each in folders if (each / f"{name}.npz").is_file()), None)
                if base is None or not isinstance(classifier, MaxEnt):
                    raise InputError(
                        f"nothing for {name} to learn from: the training documents have no "
                        "labels for it, and no shipped model has one like it"
                    )
                manifest = store.read_manifest(base)
                store.restore(base, manifest, name, classifier)
                self.inherited_.append(name)
                self.training_texts_ = sorted({*self.training_texts_, *manifest["training_texts"]})

    def predict(self, documents: Sequence[Document], **options: Any) -> list[Document]:
        """Run every stage. For the `options`, see `Request`."""
        if options.get("given") or not any(map(is_long, documents)):
            return self._run(STAGES, documents, options)
        return [self._predict_alone(document, options) for document in documents]

    def _predict_alone(self, document: Document, options: Mapping[str, Any]) -> Document:
        if not is_long(document):
            return self._run(STAGES, [document], options)[0]
        # The story's times run through the whole text.
        times, *others = STAGES
        timed = self._run([times], [document], options)[0]
        return by_passages(timed, lambda passage: self._run(others, [passage], options)[0])

    def _run(
        self, stages: Iterable[str], documents: Sequence[Document], options: Mapping[str, Any]
    ) -> list[Document]:
        request, annotated = Request(**options), list(documents)
        for name in stages:
            annotated = self.stages[name].predict(annotated, request)
        return annotated

    def predict_times(self, documents: Sequence[Document]) -> list[Document]:
        """Find the times alone."""
        return [replace(doc, events=(), links=()) for doc in self.times.predict(documents)]

    def save(self, folder: Path, provenance: Mapping[str, Any]) -> None:
        """Write a complete model folder. `provenance` names the corpora and the parser."""
        manifest = {
            "navytime": __version__,
            **provenance,
            "inherited": self.inherited_,
            "recipe": self.recipe,
            "training_texts": self.training_texts_,
        }
        store.save(folder, manifest, self.classifiers)

    @classmethod
    def load(cls, model: str | Path, **time_settings: Any) -> Self:
        """A shipped model by its name, or a folder that training wrote."""
        folder = model_folder(model)
        manifest = store.read_manifest(folder)
        loaded = cls(manifest["recipe"], **time_settings)
        for name, classifier in loaded.classifiers.items():
            store.restore(folder, manifest, name, classifier)
        loaded.training_texts_ = manifest["training_texts"]
        loaded.inherited_ = manifest["inherited"]
        return loaded


def model_folder(model: str | Path) -> Path:
    folder = shipped("models") / str(model) if model in SHIPPED else Path(model)
    if not (folder / store.MANIFEST).is_file():
        raise UsageError(
            f"the model must be {', '.join(SHIPPED)} or a folder that navytime.train wrote; "
            f"got {str(model)!r}"
        )
    return folder
