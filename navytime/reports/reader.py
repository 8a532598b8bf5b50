"""`report reader`: a reader's measures from raw text, by genre."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd

from navytime.core.errors import InputError
from navytime.corpora.constructions import TEACHING
from navytime.recipe import Recipe
from navytime.reports.bench import Bench, Data, Result, provenance
from navytime.reports.folds import assign_folds
from navytime.reports.tables import ReportTable
from navytime.reports.trials import Corpus
from navytime.scoring.measures import total
from navytime.scoring.reader import (
    READER,
    Bin,
    calibration_error,
    genres,
    reader_counts,
    reliability,
)
from navytime.scoring.significance import interval

_TASK = "raw"


def on_test_set(
    bench: Bench, models: Sequence[str], corpora: Sequence[str], test: Sequence[str]
) -> Iterator[ReportTable]:
    """Tables for each model: a shipped one, a folder, or a recipe file to train."""
    whole = bench.corpus(*test)
    scored = whole.part(whole.name, _labelled(whole))
    for number, model in enumerate(models, 1):
        trial = bench.named(model, corpora, [_TASK])
        result = Result([scored], [trial.predict(_TASK, scored)])
        data = Data(trial.train, trial.silver, whole)
        signature = bench.sign([trial.recipe], data, models=[model] if trial.saved else [])
        name = "test" if number == 1 else f"test-{number}"
        yield from _tables(name, f"{model} on {whole.name}", result, signature, bench.seed)


def held_out(
    bench: Bench, recipe: Recipe, data: Data, ways: Sequence[str]
) -> Iterator[ReportTable]:
    """Tables for each of the `ways` to hold documents out: by `folds`, or by `genres`.

    Documents without a reader's labels, and those written to teach, join every training set and
    are never scored.
    """
    everything = data.train.documents
    labelled = [i for i in _labelled(data.train) if TEACHING not in everything[i].meta]
    if not labelled:
        raise InputError(f"{data.train.name} has only texts that are never scored")
    documents = [everything[index] for index in labelled]
    groups = {
        way: assign_folds(documents, bench.folds, bench.fold_by, bench.seed)
        if way == "folds"
        else list(genres(documents).values())
        for way in ways
    }
    if any(len(parts) < 2 for parts in groups.values()):
        raise InputError(f"{data.train.name} has only one genre; give --hold-out folds")
    for way, parts in groups.items():
        splits = [data.train.split([labelled[index] for index in part]) for part in parts]
        result = bench.run(recipe, data, [_TASK], splits)[_TASK]
        if way == "folds":
            about, signer = "by cross-validation", bench
        else:
            about = "on each genre, trained without it"
            signer = replace(bench, folds=len(parts), fold_by="genre")
        signature = signer.sign([recipe], data)
        yield from _tables(way, f"{recipe['name']} {about}", result, signature, bench.seed)


def _labelled(corpus: Corpus) -> list[int]:
    indices = [index for index, each in enumerate(corpus.documents) if each.has_readers_labels]
    if not indices:
        raise InputError(f"{corpus.name} has no reader's labels, such as those of reader-dates")
    return indices


def _tables(
    name: str, about: str, result: Result, signature: str, seed: int
) -> Iterator[ReportTable]:
    gold, system = result.gold, result.system
    counts = list(map(reader_counts, gold, system))
    rows = [
        {
            "genre": genre,
            **{measure: total(counts[i][measure] for i in indices).f1 for measure in READER},
            "ECE": calibration_error([gold[i] for i in indices], [system[i] for i in indices])
            / 100,
            "events": sum(counts[i]["sound"].gold for i in indices),
        }
        for genre, indices in [*genres(gold).items(), ("all", list(range(len(gold))))]
    ]
    intervals = ", ".join(
        "{} {:.1f} to {:.1f}".format(measure, *interval([each[measure] for each in counts], seed))
        for measure in READER
    )
    notes = [
        f"95% bootstrap intervals over all {len(gold)} documents: {intervals}.",
        "ECE is the calibration error, from 0 to 1, of an anchor's confidence as the probability "
        "that it is sound. Events are those that both the reader and the model mark.",
        *provenance([result]),
    ]
    caption = f"A reader's measures from raw text, in percent: {about}."
    yield ReportTable(name, caption, pd.DataFrame(rows), signature, notes)
    caption = f"Mean confidence and share sound, in percent, by tenth of confidence: {about}."
    bins = pd.DataFrame(reliability(gold, system), columns=Bin._fields)
    yield ReportTable(f"{name}-reliability", caption, bins, signature)
