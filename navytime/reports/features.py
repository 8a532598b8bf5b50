"""`report ablation` and `report weights`: what the features do."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from navytime.anchors.rules import rules_switched
from navytime.core.errors import UsageError, check_choice
from navytime.learning.maxent import MaxEnt
from navytime.pipeline import LEARNED_STAGES
from navytime.recipe import Recipe, merge
from navytime.reports import plots
from navytime.reports.bench import Bench, Data, provenance, training_note
from navytime.reports.tables import ReportTable
from navytime.reports.trials import NO_CORPUS
from navytime.scoring.measures import EVENTS, annotated
from navytime.scoring.significance import p_value

# For each stage, the tasks that an ablation runs and the measures that it shows.
_WATCHED: dict[str, dict[str, tuple[str, ...]]] = {
    "events": {"events": EVENTS},
    "links": {"links": ("awareness",), "labels": ("pair",)},
    "anchors": {"anchors": ("anchor", "sound", "right", "found")},
    "key": {"raw": ("worthy", "kept")},
}


def ablation(
    bench: Bench, recipe: Recipe, data: Data, stage: str = "all", groups: Sequence[str] = ()
) -> list[ReportTable]:
    """A table for each stage that the data can score.

    `groups` are as `SET.GROUP`, or `rule.NAME` for one of the anchors' rules; all if none.
    """
    by_stage = {name: _groups(recipe, name) for name in LEARNED_STAGES if stage in ("all", name)}
    for group in groups:
        check_choice(
            "--group", group, dict.fromkeys(g for names in by_stage.values() for g in names)
        )
    tables = []
    for name, candidates in by_stage.items():
        chosen = [group for group in candidates if group in groups or not groups]
        measures = [measure for watched in _WATCHED[name].values() for measure in watched]
        if chosen and not annotated((data.test or data.train).documents, measures):
            bench.say(f"no annotation to score the {name} on; skipped")
        elif chosen:
            tables.append(_ablate(bench, recipe, data, name, chosen))
    if not tables:
        raise UsageError("nothing to drop: no feature group belongs to a stage that can be scored")
    return tables


def _groups(recipe: Recipe, stage: str) -> list[str]:
    settings = recipe.get(stage, {})
    classifiers = settings.get("classifiers", {}).values()
    sets = dict.fromkeys(name for each in classifiers for name in each.get("features", ()))
    features = recipe["features"]
    groups = [f"{name}.{group}" for name in sets for group, used in features[name].items() if used]
    has_rules = settings.get("strategy") == "candidates"
    rules = rules_switched(settings.get("rules", {})) if has_rules else []
    return groups + [f"rule.{name}" for name in rules]


def _ablate(
    bench: Bench, recipe: Recipe, data: Data, stage: str, groups: Sequence[str]
) -> ReportTable:
    tasks = list(_WATCHED[stage])
    full = bench.run(recipe, data, tasks)
    watched = [
        (task, measure)
        for task in tasks
        for measure in annotated(full[task].gold, _WATCHED[stage][task])
    ]
    rows = [
        ("nothing", measure, full[task].f1(measure), np.nan, np.nan) for task, measure in watched
    ]
    for group in groups:
        feature_set, _, name = group.partition(".")
        changes: Recipe = {"name": f"{stage} without {group}"}
        if feature_set == "rule":
            changes["anchors"] = {"rules": {name: False}}
        else:
            changes["features"] = {feature_set: {name: []}}
        reduced = bench.run(merge(recipe, changes), data, tasks)
        for task, measure in watched:
            before, after = full[task], reduced[task]
            p = p_value(before.tally[measure], after.tally[measure], bench.seed)
            rows.append(
                (group, measure, after.f1(measure), after.f1(measure) - before.f1(measure), p)
            )
    return ReportTable(
        f"ablation-{stage}",
        f"The {stage} without each feature group. p is from a paired randomization test against "
        "the whole recipe, not corrected for the number of tests.",
        pd.DataFrame(rows, columns=["without", "measure", "F1", "change", "p"]),
        bench.sign([recipe], data),
        provenance(full.values()),
        plots.changes,
    )


def weights(bench: Bench, name: str, corpora: Sequence[str], top: int) -> list[ReportTable]:
    """A table for each classifier of a model. See `Bench.named`."""
    trial = bench.named(name, corpora, ["raw"])
    model, data = trial.model, Data(trial.train, trial.silver, test=NO_CORPUS)
    signature = bench.sign([trial.recipe], data, models=[name] if trial.saved else [])
    return [
        ReportTable(
            f"weights-{name.replace('.', '-')}",
            f"The strongest features of {name} for each label, relative to the mean over labels.",
            pd.DataFrame(
                _strongest(classifier, top), columns=["target", "label", "feature", "weight"]
            ),
            signature,
            [training_note(trial.stages, model.inherited_)],
        )
        for name, classifier in model.classifiers.items()
        if isinstance(classifier, MaxEnt)
    ]


def _strongest(classifier: MaxEnt, top: int) -> Iterator[tuple[str, str, str, float]]:
    names, start = classifier.vocabulary_.names, 0
    for target, labels in classifier.labels_.items():
        block = classifier.weights_[: len(names), start : start + len(labels)]
        start += len(labels)
        # A softmax sees only differences between labels. A ranker has a single column.
        centred = block - block.mean(axis=1, keepdims=True) if len(labels) > 1 else block
        for label, column in zip(labels, centred.T, strict=True):
            for row in np.argsort(-column, kind="stable")[:top]:
                if column[row] > 0:
                    yield target, label, names[row], float(column[row])
