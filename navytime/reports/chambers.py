"""The experiments of Chambers 2013, "NavyTime: Event and Time Ordering from Raw Text"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from navytime.recipe import Recipe, merge
from navytime.reports.bench import Data
from navytime.reports.papers import Study
from navytime.reports.tables import ReportTable
from navytime.scoring.measures import EVENTS, annotated
from navytime.scoring.significance import p_value
from navytime.scoring.tasks import TASKS
from navytime.tables.pairs import KINDS

_ORDERING_TASKS = ("pairs", "entities", "raw")
# A labeler serves every kind of pair whose name starts with its own.
_LABELERS = {
    "5 labelers": KINDS,
    "3 labelers": ("event_event", "event_time", "event_dct"),
    "1 labeler": ("event",),
}


def experiments(study: Study) -> Iterator[ReportTable]:
    gold = study.development.train.documents
    *_, largest = study.ordering.values()
    yield _events(study, largest)
    if annotated(gold, ["time_value"]):
        yield _time_rules(study, largest)
    if annotated(gold, ["awareness"]):
        yield _ordering(study)
        yield _labelers(study)
        yield _identification(study)
    else:
        study.bench.say("the corpus has no links; skipped the experiments on them")


def _events(study: Study, data: Data) -> ReportTable:
    result = study.bench.run(study.recipe, data, _ORDERING_TASKS)["raw"]
    ours = {"NavyTime": {measure: result.f1(measure) for measure in annotated(result.gold, EVENTS)}}
    caption = "Chambers, Figure 1: events and their attributes, F1, with the leading other systems."
    return study.table("navytime-figure-1", caption, ours, [data], [result])


def _ordering(study: Study) -> ReportTable:
    runs = {
        f"NavyTime, {name}": study.bench.run(study.recipe, data, _ORDERING_TASKS)
        for name, data in study.ordering.items()
    }
    return study.table(
        "navytime-tables-1-3",
        "Chambers, Tables 1 to 3: temporal awareness, F1, given gold pairs (Table 1), gold "
        "entities (Table 2) and raw text (Table 3).",
        {
            name: {TASKS[task].given: result.f1("awareness") for task, result in results.items()}
            for name, results in runs.items()
        },
        study.ordering.values(),
        [result for results in runs.values() for result in results.values()],
    )


def _time_rules(study: Study, data: Data) -> ReportTable:
    sets = {"training value": replace(data, test=data.train), "test value": data}
    ours = {
        row: {
            column: study.bench.run(recipe, split, ["times"])["times"].f1("time_value")
            for column, split in sets.items()
        }
        for row, fiscal in (("With the extra rules", "always"), ("Without", "never"))
        for recipe in [merge(study.recipe, {"times": {"fiscal": fiscal}})]
    }
    caption = "Chambers, section 4: time values, F1, with and without the fiscal-quarter rules."
    note = "The paper adds these rules to SUTime. Here they are added to navytime's own tagger."
    return study.table("navytime-time-rules", caption, ours, [data], notes=[note])


def _labelers(study: Study) -> ReportTable:
    variants = {name: with_labelers(study.recipe, kinds) for name, kinds in _LABELERS.items()}
    caption = "Chambers, section 5.2: split labelers. Cross-validated awareness given gold pairs."
    return _compare(study, "navytime-labelers", caption, variants, "labels")


def with_labelers(recipe: Recipe, kinds: Sequence[str]) -> Recipe:
    """`recipe` with one labeler for each of `kinds`, which has the features of all it replaces."""
    classifiers, labelers = recipe["links"]["classifiers"], {}
    for name in (f"label_{kind}" for kind in kinds):
        replaced = [
            labeler
            for other, labeler in classifiers.items()
            if other.startswith(name) or name.startswith(other)
        ]
        features = dict.fromkeys(feature for labeler in replaced for feature in labeler["features"])
        labelers[name] = replaced[0] | {"features": list(features)}
    return recipe | {"links": recipe["links"] | {"classifiers": labelers, "identify": {}}}


def _identification(study: Study) -> ReportTable:
    kinds = study.recipe["links"]["identify"]
    variants = {"The paper's mix": study.recipe} | {
        f"All {method}": merge(study.recipe, {"links": {"identify": dict.fromkeys(kinds, method)}})
        for method in ("rules", "learned")
    }
    caption = (
        "Chambers, section 5.1: rule-based against learned identification of pairs. "
        "Cross-validated awareness given gold entities."
    )
    return _compare(study, "navytime-identification", caption, variants, "links")


def _compare(
    study: Study, name: str, caption: str, variants: Mapping[str, Recipe], task: str
) -> ReportTable:
    results = {
        row: study.bench.run(recipe | {"name": row}, study.development, [task])[task]
        for row, recipe in variants.items()
    }
    first, *_ = results.values()
    ours = {row: {"F1": result.f1("awareness")} for row, result in results.items()}
    for row, result in list(results.items())[1:]:
        counts = first.tally["awareness"], result.tally["awareness"]
        ours[row]["p"] = p_value(*counts, study.bench.seed)
    note = "p is from a paired test against the first row. The paper gives no figures for this."
    return study.table(name, caption, ours, [study.development], results.values(), [note])
