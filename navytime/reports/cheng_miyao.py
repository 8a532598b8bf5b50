"""The experiments of Cheng and Miyao on event time from sub-level relations (SRs)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from navytime.anchors.anchorer import oracle, sr_pairs
from navytime.core.document import DCT_ID, Document
from navytime.core.quadruple import Quadruple
from navytime.reports import baselines, plots
from navytime.reports.bench import Data, Result, provenance
from navytime.reports.papers import Study
from navytime.reports.tables import ReportTable
from navytime.reports.trials import Corpus, digest
from navytime.scoring.measures import annotated, tally, total
from navytime.tables.mentions import Mentions

PAIR_KINDS = (
    "E-D pairs are an event and the creation time; E-T pairs, an event and a time in the text."
)
_NO_LSTM = "Ours are logistic regressions; the published SR figures are from an attention LSTM."
_COMPLETE = "Complete match"
# The published rows go beside those that have the paper's inputs: no gold attributes of events.
_WITHOUT_ATTRIBUTES = {
    "SRs, E-D": "event_dct",
    "SRs, E-T": "event_time",
    "SRs, E-D + E-T": "anchors_from_sr",
}
_WITH_ATTRIBUTES = {
    "SRs, gold attributes": "anchors_from_sr",
    "Links, gold attributes": "anchors_from_links",
    "Links and SRs, gold attributes": "anchors_from_both",
}


def has_anchors(study: Study) -> bool:
    corpora = [corpus for data in study.dating for corpus in (data.train, data.test) if corpus]
    return all(annotated(corpus.documents, ["anchor"]) for corpus in corpora)


def experiments(study: Study) -> Iterator[ReportTable]:
    if not has_anchors(study):
        study.bench.say("the corpus has no anchors; skipped Cheng and Miyao's experiments")
        return
    main, *others = study.dating
    tests = [data.test for data in study.dating if data.test]
    yield _anchors(study, 4, "anchors from each source of evidence", main)
    yield oracle_table(study, tests)
    yield _sub_relations(study, main)
    yield from (_anchors(study, 7, "anchors, trained on TBET alone", data) for data in others)
    yield _inference(study)
    yield _learning_curves(study, tests)


def anchor_scores(gold: Sequence[Document], system: Sequence[Document]) -> dict[str, float]:
    counts = tally(gold, system)
    return {"exact": total(counts["anchor"]).f1, "relaxed": total(counts["anchor_relaxed"]).f1}


def without_attributes(data: Data) -> Data:
    """The same documents, whose events have no tense, aspect or class."""

    def blank(document: Document) -> Document:
        events = (replace(e, event_class=None, tense=None, aspect=None) for e in document.events)
        return replace(document, events=tuple(events))

    def blanked(corpus: Corpus) -> Corpus:
        documents = list(map(blank, corpus.documents))
        return Corpus(corpus.name, documents, digest(corpus.fingerprint, "no attributes"))

    return Data(blanked(data.train), test=data.test and blanked(data.test))


def _anchors(study: Study, number: int, subject: str, data: Data) -> ReportTable:
    bench = study.bench
    blind = bench.run(study.recipe, without_attributes(data), list(_WITHOUT_ATTRIBUTES.values()))
    given = bench.run(study.recipe, data, list(_WITH_ATTRIBUTES.values()))
    some, *_ = given.values()
    results = {
        "Always the creation day": some.answered(baselines.creation_day(some.gold)),
        **{row: blind[task] for row, task in _WITHOUT_ATTRIBUTES.items()},
        "Gold tense alone": _tense_alone(study, data),
        **{row: given[task] for row, task in _WITH_ATTRIBUTES.items()},
    }
    note = (
        "Their network is not given the events' tense, aspect and class, and nor are the rows "
        "beside it. Wide guesses pass the relaxed match."
    )
    return study.table(
        f"cheng-miyao-table-{number}",
        f"Cheng and Miyao, Table {number}: {subject}. Accuracy with gold events and times.",
        {
            row: result.with_interval("anchor", "exact", bench.seed)
            | {"relaxed": result.f1("anchor_relaxed")}
            for row, result in results.items()
        },
        [data],
        [*blind.values(), *given.values()],
        [PAIR_KINDS, _NO_LSTM, note],
    )


def _tense_alone(study: Study, data: Data) -> Result:
    splits = study.bench.splits(data)
    answers = [
        document
        for train, test in splits
        for document in baselines.tense_alone(train.documents, test.documents)
    ]
    return Result([test for _, test in splits], []).answered(answers)


def _inference(study: Study) -> ReportTable:
    """What the engine's guards are worth, and where a baseline of tense makes up its ground."""
    used = [study.development, *(Data(data.train) for data in study.dating[1:])]
    rows = []
    for data in used:
        results = study.bench.run(study.recipe, data, ["in_turn", "sub_relations"])
        guarded, relations = results["in_turn"], results["sub_relations"]
        literal = [
            baselines.literal_inference(replace(gold, links=system.links))
            for gold, system in zip(relations.gold, relations.system, strict=True)
        ]
        for name, result in {
            "Gold tense alone": _tense_alone(study, data),
            "SRs, section 4.4 to the letter": guarded.answered(literal),
            "SRs, with guards": guarded,
        }.items():
            row = {"corpus": data.train.name, "system": name}
            exact = result.with_interval("anchor", "exact", study.bench.seed)
            rows.append(row | exact | _commonest_answers(result))
    return ReportTable(
        "cheng-miyao-inference",
        "Cheng and Miyao, section 4.4: cross-validated anchors, with gold events and attributes.",
        pd.DataFrame(rows),
        study.bench.sign([study.recipe], *used),
        [
            "On and before are the shares of answers that are the creation day, or say only that "
            "the event is no later. Right is the share of those that are exact."
        ],
    )


def _commonest_answers(result: Result) -> dict[str, float]:
    rows = [
        (answer.anchor.quadruple, event.anchor.quadruple, gold.dct)
        for gold, system in zip(result.gold, result.system, strict=True)
        for event, answer in zip(gold.events, system.events, strict=True)
        if event.anchor and answer.anchor
    ]
    figures = {}
    for name in ("on", "before"):
        verdicts = [
            answer == truth
            for answer, truth, day in rows
            if answer == Quadruple.within(day if name == "on" else None, day)
        ]
        figures[name] = 100 * len(verdicts) / len(rows)
        figures[f"{name}: right"] = 100 * sum(verdicts) / len(verdicts) if verdicts else np.nan
    return figures


def oracle_table(study: Study, tests: Sequence[Corpus]) -> ReportTable:
    ours = {}
    for test in tests:
        mentions = Mentions(test.documents)
        for window in (None, 0, 1, 2):
            pairs = sr_pairs(mentions, window or 0)
            links = len(pairs["event_dct"]) + (0 if window is None else len(pairs["event_time"]))
            row = "E-D" if window is None else f"E-D + E-T, window {window}"
            ours[f"{test.name}, {row}"] = {
                "exact": anchor_scores(test.documents, oracle(test.documents, window))["exact"],
                "links": links / max(len(mentions.events), 1),
            }
    caption = (
        "Cheng and Miyao, Table 5: the accuracy of anchors from gold SRs, and the links per event. "
        "The window counts sentences either side."
    )
    return study.table("cheng-miyao-table-5", caption, ours, study.dating, notes=[PAIR_KINDS])


def sr_accuracy(result: Result) -> dict[str, Mapping[str, float]]:
    """By SR and then by kind of pair, the share that is as the gold anchors imply."""
    hits: dict[str, list[list[float]]] = {"E-D": [], "E-T": []}
    for gold, system in zip(result.gold, result.system, strict=True):
        anchors, periods = {event.id: event.anchor for event in gold.events}, gold.periods
        for link in system.links:
            anchor, period = anchors[link.source], periods.get(link.target)
            if anchor and period and anchor.quadruple.is_possible:
                truth = anchor.quadruple.sub_relations(Quadruple.spanning(period))
                right = [x == y for x, y in zip(truth, link.relation.split(), strict=True)]
                hits["E-D" if link.target == DCT_ID else "E-T"].append([*right, all(right)])
    shares = {kind: 100 * np.mean(rows or [[np.nan] * 5], axis=0) for kind, rows in hits.items()}
    return {
        name: {kind: float(share[index]) for kind, share in shares.items()}
        for index, name in enumerate(("SR1", "SR2", "SR3", "SR4", _COMPLETE))
    }


def _sub_relations(study: Study, data: Data) -> ReportTable:
    result = study.bench.run(study.recipe, without_attributes(data), ["sub_relations"])[
        "sub_relations"
    ]
    doubt = (
        "The published table cannot be right as printed. Its E-T complete match is above SR1, "
        "which a complete match includes. Its E-D row pairs SR1 with SR3, but against a one-day "
        "creation time SR1 equals SR2, and SR3 equals SR4."
    )
    caption = "Cheng and Miyao, Table 6: each SR's micro F1, and that of all four together."
    notes = [PAIR_KINDS, _NO_LSTM, doubt]
    return study.table("cheng-miyao-table-6", caption, sr_accuracy(result), [data], [result], notes)


def _learning_curves(study: Study, tests: Sequence[Corpus]) -> ReportTable:
    rows, results, used = [], [], []
    for name, train in study.growing.items():
        study.bench.say(f"learning curves: {name}")
        data = Data(train, study.development.silver)
        trial = study.bench.trial(study.recipe, data, ["sub_relations"])
        events = sum(bool(event.anchor) for doc in train.documents for event in doc.events)
        for test in tests:
            results.append(Result([test], [trial.predict("sub_relations", test)]))
            used.append(replace(data, test=test))
            complete = sr_accuracy(results[-1])[_COMPLETE]
            rows.append({"test": test.name, "training": name, "events": events, **complete})
    return ReportTable(
        "cheng-miyao-figure-4",
        "Cheng and Miyao, Figure 4: complete match of the four SRs as the training data grows.",
        pd.DataFrame(rows).sort_values(["test", "events"]),
        study.bench.sign([study.recipe], *used),
        [
            PAIR_KINDS,
            "The paper plots its curves without printing the values.",
            *provenance(results),
        ],
        plots.learning_curves,
    )
