"""`report neural`: Cheng and Miyao's LSTM and our logistic regressions, on equal terms."""

import time
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from navytime.pipeline import Pipeline
from navytime.recipe import NEURAL, Recipe, read_recipe, with_network
from navytime.reports.bench import Data, Result
from navytime.reports.cheng_miyao import (
    PAIR_KINDS,
    anchor_scores,
    sr_accuracy,
    without_attributes,
)
from navytime.reports.papers import Study
from navytime.reports.published import Figures, beside
from navytime.reports.tables import ReportTable
from navytime.reports.trials import Corpus, Prediction, digest, memory, vectors_digest
from navytime.scoring.tasks import TASKS

SEEDS = 3
_LSTM, _LINEAR, _BOTH = "Attention LSTM", "Logistic regression", "E-D + E-T"
_EVIDENCE = {"E-D": "event_dct", "E-T": "event_time", _BOTH: "in_turn"}
_SEPARATE = f"{_BOTH}, SRs chosen separately"
_EQUAL_TERMS = (
    "All rows share one inference, and choose the four SRs together unless they say otherwise; "
    "the paper chooses them separately. None is given the events' tense, aspect or class."
)
_TIMES = "Times are CPU time on one thread for both classifiers, without parsing."


class Run(NamedTuple):
    """What one trained pair of SR classifiers scored, and the seconds that it took."""

    anchors: Mapping[str, float]
    sub_relations: Figures
    training: float
    annotation: float


def experiments(study: Study, vectors: str | None = None) -> Iterator[ReportTable]:
    """Tables 4 and 6, and Table 7 if the study has TBET's split."""
    lstm = with_network(read_recipe(NEURAL), vectors=vectors)
    seeds = range(study.bench.seed, study.bench.seed + SEEDS)
    embeddings = f"the vectors in {vectors}" if vectors else "embeddings that it learned itself"
    about = (
        f"The LSTM's figures are means over {SEEDS} seeds, with {embeddings}; the published ones "
        "are with 200-dimensional GloVe."
    )
    for number, data in zip((4, 7), study.dating, strict=False):
        runs = {
            name: [_run(study, with_network(lstm, attention=on, seed=seed), data) for seed in seeds]
            for name, on in ((_LSTM, True), ("LSTM without attention", False))
        }
        runs[_LINEAR] = [_run(study, study.recipe, without_attributes(data))]
        signature = study.bench.sign([lstm, study.recipe], data)
        yield ReportTable(
            f"lstm-table-{number}",
            f"Cheng and Miyao, Table {number}, with their LSTM: the accuracy of anchors with gold "
            f"events and times, trained on {data.train.name}.",
            beside(_anchor_rows(runs), _published_anchors(study, number)),
            signature,
            [PAIR_KINDS, about, _EQUAL_TERMS, _TIMES],
        )
        if number == 4:
            yield ReportTable(
                "lstm-table-6",
                "Cheng and Miyao, Table 6, with their LSTM: each SR's micro F1, and that of all "
                "four together.",
                beside(_sr_rows(runs), _published_srs(study)),
                signature,
                [PAIR_KINDS, about],
            )
    for data in study.dating[1:]:
        yield _cross_validated(study, Data(data.train), vectors, seeds)


def _cross_validated(study: Study, data: Data, vectors: str | None, seeds: range) -> ReportTable:
    """On a small corpus, what word vectors are worth beside the spread between seeds."""
    lstm = read_recipe(NEURAL)
    networks = {f"{_LSTM}, learned embeddings": lstm}
    if vectors:
        networks[f"{_LSTM}, word vectors"] = with_network(lstm, vectors=vectors)

    def accuracy(recipe: Recipe) -> float:
        results = study.bench.run(recipe, without_attributes(data), ["in_turn"])
        return results["in_turn"].f1("anchor")

    rows = {
        name: _over_seeds([accuracy(with_network(recipe, seed=seed)) for seed in seeds])
        for name, recipe in networks.items()
    }
    return ReportTable(
        "lstm-cross-validated",
        f"The accuracy of anchors in cross-validation on {data.train.name}.",
        beside(rows | {_LINEAR: {"exact": accuracy(study.recipe)}}, {}),
        study.bench.sign([*networks.values(), study.recipe], data),
        [_EQUAL_TERMS],
    )


def _over_seeds(scores: Sequence[float]) -> dict[str, float]:
    spread = {"worst seed": min(scores), "best seed": max(scores)} if len(scores) > 1 else {}
    return {"exact": fmean(scores), **spread}


def _run(study: Study, recipe: Recipe, data: Data) -> Run:
    """Kept on disk with its times, so that `papers` and `neural` do the work once."""
    ((train, test),) = study.bench.splits(data)
    vectors = vectors_digest(recipe)
    key = digest(study.bench.code, recipe, vectors, train.fingerprint, test.fingerprint)
    run: Run = memory().cache(_measure, ignore=["recipe", "train", "test"])(
        key, recipe, train, test
    )
    study.bench.say(f"{recipe['name']} on {train.name}: trained in {run.training:.0f} s")
    return run


def _measure(key: str, recipe: Recipe, train: Corpus, test: Corpus) -> Run:
    model = Pipeline(recipe)
    with threadpool_limits(1):
        started = time.process_time()
        model.fit(train.documents, stages=["anchors"])
        trained = time.process_time()
        TASKS["in_turn"].run(model, test.documents)
        annotated = time.process_time()
        answers = {row: TASKS[task].run(model, test.documents) for row, task in _EVIDENCE.items()}
        links = list(TASKS["sub_relations"].run(model, test.documents))
        if "network" in recipe["anchors"]:
            model.anchors.joint = False
            answers[_SEPARATE] = TASKS["in_turn"].run(model, test.documents)
    relations = Result([test], [Prediction(links, ("anchors",), [], 0)])
    return Run(
        {row: anchor_scores(test.documents, each)["exact"] for row, each in answers.items()},
        sr_accuracy(relations),
        trained - started,
        annotated - trained,
    )


def _anchor_rows(runs: Mapping[str, Sequence[Run]]) -> Figures:
    rows = {}
    for system, seeds in runs.items():
        for evidence in seeds[0].anchors:
            rows[f"{system}, {evidence}"] = _over_seeds([run.anchors[evidence] for run in seeds])
        rows[f"{system}, {_BOTH}"] |= {
            "training (s)": fmean(run.training for run in seeds),
            "annotation (ms)": 1000 * fmean(run.annotation for run in seeds),
        }
    return rows


def _sr_rows(runs: Mapping[str, Sequence[Run]]) -> Figures:
    return {
        f"{system}, {sr}": {
            kind: fmean(run.sub_relations[sr][kind] for run in seeds) for kind in kinds
        }
        for system, seeds in runs.items()
        for sr, kinds in seeds[0].sub_relations.items()
    }


def _published_anchors(study: Study, number: int) -> Figures:
    theirs = study.published.get(f"cheng-miyao-table-{number}", {})
    return {row.replace("SRs", _LSTM): figures for row, figures in theirs.items()}


def _published_srs(study: Study) -> Figures:
    theirs = study.published.get("cheng-miyao-table-6", {})
    return {f"{_LSTM}, {sr}": figures for sr, figures in theirs.items()}
