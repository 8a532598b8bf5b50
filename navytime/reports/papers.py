"""`report papers`: the data for both papers' experiments, theirs or the user's."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from navytime.recipe import Recipe
from navytime.reports.bench import Bench, Data, Result, provenance
from navytime.reports.published import Figures, beside, published
from navytime.reports.tables import ReportTable
from navytime.reports.trials import Corpus


@dataclass(frozen=True)
class Study:
    """A recipe, and the corpora that each experiment runs it on.

    `development` compares settings. `ordering` is for events, times and links, by the name of the
    training set, the largest last. `dating` is for anchors: the main split, then TBET's. `growing`
    holds the training sets of the learning curves.
    """

    bench: Bench
    recipe: Recipe
    development: Data
    ordering: Mapping[str, Data]
    dating: Sequence[Data]
    growing: Mapping[str, Corpus]
    published: Mapping[str, Figures]

    @classmethod
    def as_published(cls, bench: Bench, recipe: Recipe) -> Self:
        def split(train: str, test: str) -> Data:
            return Data(bench.corpus(train), test=bench.corpus(test))

        return cls(
            bench,
            recipe,
            Data(bench.corpus("letc-dev")),
            {
                "TimeBank": split("letc-timebank", "platinum"),
                "TimeBank + AQUAINT": split("letc", "platinum"),
            },
            [split("letc", "te3-test"), split("tbet-train", "tbet-test")],
            {
                "TBET": bench.corpus("tbet-train"),
                "TBET + AQ": bench.corpus("tbet-train", "letc-aq"),
                "TBET + TB": bench.corpus("tbet-train", "letc-tb"),
                "TBET + AQ + TB": bench.corpus("letc-dev"),
            },
            published("papers"),
        )

    @classmethod
    def on_own_data(cls, bench: Bench, recipe: Recipe, data: Data) -> Self:
        """Without a test set, the first fold is held out. No published figure applies."""
        train, test = bench.splits(data)[0]
        split, size = Data(train, data.silver, test), len(train.documents)
        counts = sorted({max(size * quarters // 4, 1) for quarters in range(1, 5)})
        growing = [train.part(f"first {n} of {size}", range(n)) for n in counts]
        return cls(
            bench,
            recipe,
            Data(data.train, data.silver),
            {train.name: split},
            [split],
            {part.name: part for part in growing},
            {},
        )

    def table(
        self,
        name: str,
        caption: str,
        ours: Figures,
        data: Iterable[Data],
        results: Collection[Result] = (),
        notes: Sequence[str] = (),
    ) -> ReportTable:
        theirs = self.published.get(name, {})
        # As many digits as the paper prints.
        coarse = all(round(x, 1) == x for row in theirs.values() for x in row.values())
        notes = [*notes, *(provenance(results) if results else ())]
        signature = self.bench.sign([self.recipe], *data)
        return ReportTable(
            name, caption, beside(ours, theirs), signature, notes, digits=1 if coarse else 2
        )
