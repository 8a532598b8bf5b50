"""A model: the stages of one recipe, in order, with their weights."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from threadpoolctl import threadpool_limits

from navytime import __version__
from navytime.anchors import Anchorer
from navytime.core.document import Document
from navytime.core.errors import InputError, UsageError, check_choice
from navytime.core.resources import shipped
from navytime.events import EventTagger
from navytime.learning import store
from navytime.learning.maxent import MaxEnt
from navytime.links import Linker
from navytime.links.mentions import Mentions
from navytime.recipe import SHIPPED, Recipe, build_stage, configure
from navytime.times import TimeTagger

GIVEN = ("entities", "pairs")
LEARNED_STAGES = ("events", "links", "anchors")


class Model:
    """Works on parsed documents. `time_settings` override the recipe's for the time tagger."""

    def __init__(self, recipe: Recipe, **time_settings: Any) -> None:
        self.recipe = recipe
        self.times = configure(TimeTagger, recipe.get("times", {}) | time_settings, "[times]")
        self.events = build_stage(EventTagger, EventTagger.table, recipe, "events")
        self.links = build_stage(Linker, Linker.table, recipe, "links")
        self.anchors = build_stage(Anchorer, Anchorer.table, recipe, "anchors")
        # Hashes of the texts that it has learned from, and the classifiers that it has not.
        self.training_texts_: list[str] = []
        self.inherited_: list[str] = []

    @property
    def classifiers(self) -> dict[str, MaxEnt]:
        """Every classifier, by a name such as `events.detect`."""
        return {
            f"{stage}.{name}": classifier
            for stage in LEARNED_STAGES
            for name, classifier in getattr(self, stage).classifiers.items()
        }

    @property
    def networks(self) -> dict[str, store.Network]:
        """The LSTMs, if the recipe has them in place of the SR classifiers."""
        return {f"anchors.{name}": own for name, own in self.anchors.networks.items()}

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
        aids: dict[str, list[object]] = {
            "events": [silver],
            "links": [],
            "anchors": [self.links, self.times],
        }
        # One thread: sums then come out the same on any number of cores.
        with threadpool_limits(1):
            for stage in stages:
                progress(stage)
                getattr(self, stage).fit(documents, *aids[stage])
        untaught = [name for name, own in self.networks.items() if not own.is_fitted]
        if untaught and "anchors" in stages:
            raise InputError(
                f"nothing for {' and '.join(untaught)} to learn from: the LSTM needs events "
                "with anchors, some of them near dated times"
            )
        self.training_texts_ = sorted({document.fingerprint for document in (*documents, *silver)})
        self.inherited_ = [
            name
            for name, own in self.classifiers.items()
            if not own.is_fitted and name.partition(".")[0] in stages
        ]
        if self.inherited_:
            base = model_folder(self.recipe.get("base", "default"))
            manifest = store.read_manifest(base)
            for name in self.inherited_:
                store.restore(base, manifest, name, self.classifiers[name])
            self.training_texts_ = sorted({*self.training_texts_, *manifest["training_texts"]})
        return self

    def predict(
        self,
        documents: Sequence[Document],
        *,
        given: str | None = None,
        anchors_from: str | None = None,
        explain: bool = False,
    ) -> list[Document]:
        """Annotate. `given` keeps the documents' `entities`, or those and their linked `pairs`."""
        if given is None:
            documents = self.events.predict(self.times.predict(documents))
        else:
            check_choice("given", given, GIVEN)
            documents = self.events.complete(documents)
        proposals = self.links.propose(Mentions(documents))
        documents = self.anchors.predict(proposals, anchors_from, explain=explain)
        if given == "pairs":
            return self.links.label(documents, anchored=True)
        return self.links.choose(documents, proposals)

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
        store.save(folder, manifest, self.classifiers, self.networks)

    @classmethod
    def load(cls, model: str | Path, **time_settings: Any) -> Self:
        """A shipped model by its name, or a folder that training wrote."""
        folder = model_folder(model)
        manifest = store.read_manifest(folder)
        loaded = cls(manifest["recipe"], **time_settings)
        for name, classifier in loaded.classifiers.items():
            store.restore(folder, manifest, name, classifier)
        for name, network in loaded.networks.items():
            store.restore_network(folder, name, network)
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
