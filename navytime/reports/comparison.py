"""Several systems' scores on one gold corpus, as a table or as JSON records."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from navytime import __version__
from navytime.core.document import Document
from navytime.corpora import fingerprint
from navytime.scoring.measures import EVENTS, MEASURES, TIMES, annotated, tally, total
from navytime.scoring.outcomes import misses
from navytime.scoring.significance import RESAMPLES, interval, p_value
from navytime.scoring.systems import System
from navytime.reports.tables import ReportTable

# JSON always has these, so that scripts can rely on them.
_TEMPEVAL = (*EVENTS, *TIMES, "awareness")


class Comparison:
    """With several systems, each gets intervals, and a paired test against the first."""

    def __init__(
        self, name: str, gold: Sequence[Document], systems: Sequence[System], seed: int
    ) -> None:
        self.gold, self.systems, self.seed = gold, systems, seed
        self.tallies = [tally(gold, system.documents) for system in systems]
        self.measures = annotated(gold)
        self.signature = f"navytime {__version__}; gold {name}@{fingerprint(gold)[:8]}"
        if len(systems) > 1:
            self.signature += f"; resamples {RESAMPLES}; seed {seed}"

    def _scores(self, index: int, measure: str) -> dict[str, float]:
        counts = self.tallies[index][measure]
        summed = total(counts)
        scores = {"p": summed.precision, "r": summed.recall, "f1": summed.f1}
        if len(self.systems) > 1:
            scores["low"], scores["high"] = interval(counts, self.seed)
        if index and measure in self.systems[0].measures:
            scores["p_value"] = p_value(self.tallies[0][measure], counts, self.seed)
        return scores

    def records(self) -> Iterator[dict[str, Any]]:
        for index, system in enumerate(self.systems):
            # A system that is handed the entities speaks only of what it adds to them.
            wanted = {*_TEMPEVAL, *self.measures}
            wanted &= wanted if "event" in system.measures else {*system.measures}
            scores = {
                measure: {k: round(v, 4) for k, v in self._scores(index, measure).items()}
                for measure in MEASURES
                if measure in wanted
            }
            yield {
                "system": system.name,
                **scores,
                "trained_on": system.seen,
                "problems": system.problems,
                "signature": self.signature,
            }

    def table(self) -> ReportTable:
        names = [system.name + _flag(system) for system in self.systems]
        rows = [
            {"measure": measure, "system": names[index], **self._scores(index, measure)}
            for measure in self.measures
            for index, system in enumerate(self.systems)
            if measure in system.measures
        ]
        frame = pd.DataFrame(rows).rename(columns={"p": "P", "r": "R", "f1": "F1", "p_value": "p"})
        notes = []
        if len(self.systems) > 1:
            notes.append(
                "Low and high bound the 95% bootstrap interval of F1. p is from a paired "
                f"randomization test against {self.systems[0].name}. Both resample documents."
            )
        notes += [
            f"Warning: {system.name} was trained on {len(system.seen)} of these documents, so "
            "its scores are too high."
            for system in self.systems
            if system.seen
        ]
        caption = f"Scores in percent on {len(self.gold)} documents."
        return ReportTable("scores", caption, frame, self.signature, notes, digits=2)

    def errors(self) -> ReportTable:
        frames = []
        for system in self.systems:
            measures = [measure for measure in self.measures if measure in system.measures]
            frames.append(misses(self.gold, system.documents, measures))
            frames[-1].insert(0, "system", system.name)
        caption = "The misses. A link's end that is not shown is the creation time."
        return ReportTable("errors", caption, pd.concat(frames), self.signature)

    def error_records(self) -> Iterator[dict[Any, Any]]:
        return iter(self.errors().frame.to_dict("records"))


def _flag(system: System) -> str:
    return " (trained on these)" * bool(system.seen) + " (incomplete)" * bool(system.problems)
