"""Several systems' scores on one gold corpus, as a table or as JSON records."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from navytime import __version__
from navytime.core.document import Document
from navytime.corpora import fingerprint
from navytime.reports.tables import ReportTable
from navytime.scoring.measures import (
    EVENTS,
    MEASURES,
    PAIR_KINDS,
    TIMES,
    annotated,
    tally,
    total,
)
from navytime.scoring.outcomes import misses
from navytime.scoring.reader import READER, calibration_error, genres
from navytime.scoring.significance import RESAMPLES, interval, p_value
from navytime.scoring.systems import System
from navytime.scoring.transitivity import transitivity

# JSON always has these, so that scripts can rely on them.
_TEMPEVAL = (*EVENTS, *TIMES, "awareness")
_HEADINGS = {"p": "P", "r": "R", "f1": "F1", "p_value": "p", "share": "all"}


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

    def _attempted(self, system: System) -> list[str]:
        return [measure for measure in self.measures if measure in system.measures]

    def _scores(self, index: int, measure: str, as_share: bool = False) -> dict[str, Any]:
        counts = self.tallies[index][measure]
        summed = total(counts)
        scores: dict[str, Any] = {"p": summed.precision, "r": summed.recall, "f1": summed.f1}
        if as_share:
            scores = {"share": summed.f1, "of": summed.gold}
        if len(self.systems) > 1:
            scores["low"], scores["high"] = interval(counts, self.seed)
        if index and measure in self.systems[0].measures:
            scores["p_value"] = p_value(self.tallies[0][measure], counts, self.seed)
        if as_share:
            scores["genres"] = {
                genre: total(counts[i] for i in indices).f1
                for genre, indices in genres(self.gold).items()
            }
        return scores

    def _calibration(self, system: System) -> dict[str, Any]:
        def error(indices: Sequence[int]) -> float:
            answers = [system.documents[i] for i in indices]
            return calibration_error([self.gold[i] for i in indices], answers)

        by_genre = {genre: error(indices) for genre, indices in genres(self.gold).items()}
        return {"share": error(range(len(self.gold))), "genres": by_genre}

    def coverage_notes(self) -> list[str]:
        """For each system that leaves gold pairs unanswered, how many, and of which kinds."""
        notes = []
        for system, counts in zip(self.systems, self.tallies, strict=True):
            attempted, pairs = self._attempted(system), total(counts["pair"])
            if "pair" not in attempted or pairs.system == pairs.gold:
                continue
            note = f"{system.name} answers {pairs.system:,} of the gold's {pairs.gold:,} pairs"
            kinds = [kind for kind in PAIR_KINDS if kind in attempted]
            if absent := [kind for kind in kinds if not total(counts[kind]).system]:
                note += f", and none under {', '.join(absent)}"
            notes.append(f"Warning: {note}. The others count as missed.")
        return notes

    def records(self) -> Iterator[dict[str, Any]]:
        for index, system in enumerate(self.systems):
            attempted = self._attempted(system)
            # A system that is handed the entities speaks only of what it adds to them.
            wanted = {*_TEMPEVAL, *self.measures}
            wanted &= wanted if "event" in system.measures else {*system.measures}
            scores: dict[str, Any] = {
                measure: self._scores(index, measure, as_share=measure in READER)
                for measure in MEASURES
                if measure in wanted and (measure in attempted or measure not in READER)
            }
            if "stated_wrong" in attempted:
                scores["calibration_error"] = self._calibration(system)
            if "pair" in attempted:
                pairs = total(self.tallies[index]["pair"])
                scores |= {"gold_pairs": pairs.gold, "answered_pairs": pairs.system}
            if "awareness" in attempted:
                scores |= transitivity(system.documents)._asdict()
            yield {
                "system": system.name,
                **_rounded(scores),
                "trained_on": system.seen,
                "problems": system.problems,
                "signature": self.signature,
            }

    def table(self) -> ReportTable:
        """For a reader's labels, each measure's share by genre. Otherwise, its P, R and F1."""
        by_reader = "sound" in self.measures
        rows = [
            _row(measure, system, self._scores(index, measure, as_share=by_reader))
            for measure in (("event", *READER) if by_reader else self.measures)
            for index, system in enumerate(self.systems)
            if measure in system.measures
        ]
        rows += [
            _row("calibration_error", system, self._calibration(system))
            for system in self.systems
            if "stated_wrong" in self._attempted(system)
        ]
        frame = pd.DataFrame(rows).rename(columns=_HEADINGS)
        if by_reader:
            frame["of"] = pd.Series([row.get("of") for row in rows], dtype=object)
        caption = f"Scores in percent on {len(self.gold)} documents."
        notes = list(self._notes(by_reader))
        return ReportTable("scores", caption, frame, self.signature, notes, digits=2)

    def _notes(self, by_reader: bool) -> Iterator[str]:
        if by_reader:
            yield "event is an F1. Less is better for wrong, stated_wrong and calibration_error."
        if len(self.systems) > 1:
            yield (
                f"Low and high bound the 95% bootstrap interval of {'all' if by_reader else 'F1'}. "
                f"p is from a paired randomization test against {self.systems[0].name}. "
                "Both resample documents."
            )
        for system in self.systems:
            if "awareness" in self._attempted(system):
                violations, triples, documents = transitivity(system.documents)
                yield (
                    f"Transitivity violations of {system.name}: {violations:,} of {triples:,} "
                    f"linked triples. Documents with a contradiction: {documents:,}."
                )
            if system.seen:
                yield (
                    f"Warning: {system.name} was trained on {len(system.seen)} of these documents, "
                    "so its scores are too high."
                )
        yield from self.coverage_notes()

    def errors(self) -> ReportTable:
        frames = []
        for system in self.systems:
            measures = self._attempted(system)
            if "sound" in measures:
                measures = [measure for measure in measures if measure in READER]
            frames.append(misses(self.gold, system.documents, measures))
            frames[-1].insert(0, "system", system.name)
        caption = "The misses. A link's end that is not shown is the creation time."
        return ReportTable("errors", caption, pd.concat(frames), self.signature)

    def error_records(self) -> Iterator[dict[Any, Any]]:
        return iter(self.errors().frame.to_dict("records"))


def _row(measure: str, system: System, scores: dict[str, Any]) -> dict[str, Any]:
    flags = " (trained on these)" * bool(system.seen) + " (incomplete)" * bool(system.problems)
    by_genre = scores.pop("genres", {})
    row = {"measure": measure, "system": system.name + flags}
    return row | (by_genre if len(by_genre) > 1 else {}) | scores


def _rounded(scores: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _rounded(value) if isinstance(value, dict) else round(value, 4)
        for name, value in scores.items()
    }
