"""What every report needs: parsed corpora, trials, folds and signatures."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from joblib import Parallel, delayed

from navytime import __version__
from navytime.core.document import Document
from navytime.core.errors import UsageError
from navytime.corpora import fingerprint, load_corpus
from navytime.learning.store import read_manifest
from navytime.pipeline import Pipeline, model_folder
from navytime.recipe import RECIPES, SHIPPED, Recipe, read_recipe
from navytime.reports.folds import assign_folds
from navytime.reports.tables import write_signature
from navytime.reports.trials import (
    NO_CORPUS,
    Corpus,
    Prediction,
    Trial,
    code_digest,
    digest,
    weights_digest,
)
from navytime.scoring.measures import Tally, tally, total
from navytime.scoring.significance import interval
from navytime.scoring.tasks import stages_for
from navytime.syntax.builtin import BuiltinParser
from navytime.syntax.cache import parse_cached
from navytime.syntax.parsers import Parser

# Where settings are chosen: no test set of any benchmark is in it.
DEVELOPMENT = "letc-dev"


@dataclass(frozen=True)
class Result:
    """One task's predictions on one or more test sets, such as the folds of a corpus."""

    tests: Sequence[Corpus]
    predictions: Sequence[Prediction]

    @property
    def gold(self) -> list[Document]:
        return [document for test in self.tests for document in test.documents]

    @property
    def system(self) -> list[Document]:
        return [document for prediction in self.predictions for document in prediction.documents]

    @cached_property
    def tally(self) -> Tally:
        return tally(self.gold, self.system)

    def f1(self, measure: str) -> float:
        """Over all documents together."""
        return total(self.tally[measure]).f1

    def with_interval(self, measure: str, name: str, seed: int) -> dict[str, float]:
        """The F1 and its 95% interval, as the columns of a `ReportTable` under `name`."""
        low, high = interval(self.tally[measure], seed)
        return {name: self.f1(measure), f"{name}, low": low, f"{name}, high": high}

    def answered(self, documents: Sequence[Document]) -> "Result":
        """Other answers to the same tests, such as a baseline's."""
        return Result(self.tests, [Prediction(list(documents), (), [], 0)])

    def fold_f1(self, measure: str) -> list[float]:
        counts = iter(self.tally[measure])
        return [total(next(counts) for _ in test.documents).f1 for test in self.tests]


@dataclass(frozen=True)
class Data:
    """What to train on, and what to test on. Without a `test`, folds of `train` take turns."""

    train: Corpus
    silver: Corpus = NO_CORPUS
    test: Corpus | None = None


@dataclass
class Bench:
    """The settings that a report's experiments share. `say` hears of progress."""

    folds: int = 10
    fold_by: str = "document"
    seed: int = 1
    jobs: int = 1
    say: Callable[[str], None] = lambda message: None
    parser: Parser = field(default_factory=BuiltinParser)
    code: str = field(default_factory=code_digest)
    _corpora: dict[str, Corpus] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # The built-in parser's weights are among the resources that `code` covers.
        if not isinstance(self.parser, BuiltinParser):
            self.code = digest(self.code, self.parser.cache_key)

    def corpus(self, *names: str) -> Corpus:
        """Named corpora or folders, parsed and joined."""
        for name in names:
            if name not in self._corpora:
                documents = load_corpus(name, self.say)
                self.say(f"parsing {name}: {len(documents)} documents")
                parsed = parse_cached(documents, self.parser)
                self._corpora[name] = Corpus(name, parsed, fingerprint(documents))
        parts = [self._corpora[name] for name in dict.fromkeys(names)]
        if len(parts) < 2:
            return parts[0] if parts else NO_CORPUS
        documents = [document for part in parts for document in part.documents]
        return Corpus("+".join(names), documents, digest(*(part.fingerprint for part in parts)))

    def data(self, recipe: Recipe, corpora: Sequence[str] = (), test: Sequence[str] = ()) -> Data:
        """For scoring on `test`, or else on folds, which leave TBET's test documents out."""
        if test:
            return replace(self.training_data(recipe, corpora), test=self.corpus(*test))
        names = [DEVELOPMENT if name == "letc" else name for name in recipe.get("corpora", ())]
        return self.training_data(recipe | {"corpora": names}, corpora)

    def training_data(self, recipe: Recipe, corpora: Sequence[str]) -> Data:
        """The user's `corpora`, which replace the recipe's silver too, or else the recipe's."""
        if corpora:
            return Data(self.corpus(*corpora))
        if not recipe.get("corpora"):
            raise UsageError(f"the recipe {recipe['name']} names no corpora; give --corpus")
        return Data(self.corpus(*recipe["corpora"]), self.corpus(*recipe.get("silver", ())))

    def splits(self, data: Data) -> list[tuple[Corpus, Corpus]]:
        """Training and test documents: the user's split, or one for each fold."""
        if data.test:
            return [(data.train, data.test)]
        folds = assign_folds(data.train.documents, self.folds, self.fold_by, self.seed)
        return [data.train.split(fold) for fold in folds]

    def trial(self, recipe: Recipe, data: Data, tasks: Sequence[str]) -> Trial:
        """A model, still to be trained, that can do `tasks`."""
        return Trial(self.code, recipe, data.train, data.silver, stages_for(tasks))

    def named(self, model: str, corpora: Sequence[str], tasks: Sequence[str]) -> Trial:
        """A shipped model, a model folder, or another recipe to train.

        With `corpora`, a model too gives only its recipe, which is trained on those.
        """
        is_recipe = model not in SHIPPED and (model in RECIPES or Path(model).is_file())
        recipe = read_recipe(model) if is_recipe else read_manifest(model_folder(model))["recipe"]
        if is_recipe or corpora:
            return self.trial(recipe, self.training_data(recipe, corpora), tasks)
        return Trial(self.code, recipe, saved=model)

    def run(
        self,
        recipe: Recipe,
        data: Data,
        tasks: Sequence[str],
        splits: Sequence[tuple[Corpus, Corpus]] = (),
    ) -> dict[str, Result]:
        """Train a new model for each of `splits`, or else of the data's, and do each task."""
        Pipeline(recipe)  # A faulty recipe should fail here, not in a worker.
        splits = splits or self.splits(data)
        finished = Parallel(min(self.jobs, len(splits)), return_as="generator")(
            delayed(_predict_all)(self.trial(recipe, Data(train, data.silver), tasks), tasks, test)
            for train, test in splits
        )
        rows = []
        for number, row in enumerate(finished, 1):
            self.say(f"{recipe['name']} on {data.train.name}: {number} of {len(splits)} done")
            rows.append(row)
        tests = [test for _, test in splits]
        return {task: Result(tests, [row[task] for row in rows]) for task in tasks}

    def sign(self, recipes: Iterable[Recipe], *data: Data, models: Sequence[str] = ()) -> str:
        """What it takes to get the same figures again."""
        folded = any(each.test is None for each in data)
        fields: Mapping[str, Iterable[object]] = {
            "navytime": [f"{__version__}@{self.code[:8]}"],
            "recipe": [f"{recipe['name']}@{digest(recipe)[:8]}" for recipe in recipes],
            "model": [f"{model}@{weights_digest(model)[:8]}" for model in models],
            "train": [each.train for each in data if each.train.documents],
            "silver": [each.silver for each in data if each.silver.documents],
            "test": [each.test for each in data if each.test and each.test.documents],
            "parser": [f"{self.parser.name}@{self.parser.fingerprint[:8]}"],
            "folds": [f"{self.folds} by {self.fold_by}" if folded else "none"],
            "seed": [self.seed],
        }
        return write_signature(fields)


def _predict_all(trial: Trial, tasks: Sequence[str], test: Corpus) -> dict[str, Prediction]:
    return {task: trial.predict(task, test) for task in tasks}


def provenance(results: Iterable[Result]) -> list[str]:
    """Notes on what was trained, what was inherited, and whether the test was seen before."""
    results = list(results)
    predictions = [prediction for result in results for prediction in result.predictions]
    stages = dict.fromkeys(stage for each in predictions for stage in each.stages)
    inherited = sorted({name for each in predictions for name in each.inherited})
    notes = [training_note(stages, inherited)]
    seen = max((sum(each.seen for each in result.predictions) for result in results), default=0)
    if seen:
        notes.append(
            f"Warning: {seen} of the scored documents were among the training documents of the "
            "model or of its inherited classifiers."
        )
    return notes


def training_note(stages: Iterable[str], inherited: Sequence[str]) -> str:
    return (
        f"Trained: {', '.join(stages) or 'nothing'}. "
        f"Inherited for lack of annotation: {', '.join(inherited) or 'nothing'}."
    )
