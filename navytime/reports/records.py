"""`report records`: models on the standard test sets, beside the best published figures."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from navytime.core.errors import UsageError, check_choice
from navytime.pipeline import LEARNED_STAGES
from navytime.reports.bench import Bench, Data, Result, provenance
from navytime.reports.published import published
from navytime.reports.tables import ReportTable
from navytime.scoring.measures import annotated
from navytime.scoring.tasks import STAGE_TASKS, TASKS, stages_for

Benchmark = Mapping[str, Any]
_INTERVALS = "In brackets is the 95% bootstrap interval, over documents."


def records(
    bench: Bench,
    models: Sequence[str],
    names: Sequence[str] = (),
    *,
    corpora: Sequence[str] = (),
    test: Sequence[str] = (),
    with_cv: bool = False,
) -> list[ReportTable]:
    """A table for each benchmark in `names` (all if none), or one for the user's `test` set.

    A model is a shipped one, a folder, or another recipe to train.
    """
    benchmarks = published("benchmarks")
    for name in names:
        check_choice("a benchmark", name, benchmarks)
    if (corpora and not test) or (names and test):
        raise UsageError("name benchmarks, or give your own --test set, with or without --corpus")
    if test:
        benchmarks = {"scores": _own_benchmark(bench, corpora, test)}
    return [_table(bench, name, benchmarks[name], models, with_cv) for name in names or benchmarks]


def _own_benchmark(bench: Bench, corpora: Sequence[str], test: Sequence[str]) -> Benchmark:
    gold = bench.corpus(*test).documents
    rows = [
        {"name": f"{measure}, {TASKS[task].given}", "task": task, "measure": measure}
        for task in STAGE_TASKS["all"]
        for measure in annotated(gold, TASKS[task].measures)
    ]
    if not rows:
        raise UsageError(f"{', '.join(test)}: no events, times or links to score")
    return {"caption": f"{', '.join(test)}, F1.", "train": corpora, "test": test, "rows": rows}


def _table(
    bench: Bench, name: str, benchmark: Benchmark, models: Sequence[str], with_cv: bool
) -> ReportTable:
    rows, corpora = benchmark["rows"], benchmark.get("train", ())
    tasks = list(dict.fromkeys(row["task"] for row in rows))
    stages = stages_for(tasks)
    test = bench.corpus(*benchmark["test"])
    frame = pd.DataFrame({"measure": [row["name"] for row in rows]})
    notes, recipes, saved, used = [_INTERVALS], [], [], []
    for model in dict.fromkeys(models):
        bench.say(f"{name}: {model}")
        trial = bench.named(model, corpora, tasks)
        saved += [model] if trial.saved else []
        results = {task: Result([test], [trial.predict(task, test)]) for task in tasks}
        figures = [
            results[row["task"]].with_interval(row["measure"], model, bench.seed) for row in rows
        ]
        frame = pd.concat([frame, pd.DataFrame(figures)], axis=1)
        scored = list(results.values())
        recipes.append(trial.recipe)
        used.append(Data(trial.train, trial.silver, test))
        if with_cv and stages:
            used.append(bench.data(trial.recipe, corpora))
            # The same folds then serve the other benchmarks, and `report cv`.
            every = [*tasks, *(STAGE_TASKS["all"] if stages == LEARNED_STAGES else ())]
            folds = bench.run(trial.recipe, used[-1], list(dict.fromkeys(every)))
            frame[f"{model}, CV"] = [folds[row["task"]].f1(row["measure"]) for row in rows]
            scored += folds.values()
        notes += [f"{model}: {note}" for note in provenance(scored)] if stages else []
    if with_cv and stages:
        notes.append("CV is cross-validation on the training documents.")
    if any("record" in row for row in rows):
        frame["record"] = pd.Series([row.get("record") for row in rows], dtype=float)
        frame["source"] = [row.get("source", "") for row in rows]
    signature = bench.sign(recipes, *used, models=saved)
    return ReportTable(name, benchmark["caption"], frame, signature, notes)
