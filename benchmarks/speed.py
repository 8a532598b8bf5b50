"""navytime's speed on silver text, beside spaCy's small model merely tagging and parsing.

    python benchmarks/speed.py [--yardstick MODEL] [--documents N] [SECTION...]

Compare the ratios, not the seconds: they are measured within one run.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import gc
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from tabulate import tabulate

import navytime
from navytime.core.document import Document
from navytime.core.errors import NavytimeError
from navytime.core.stage import Request
from navytime.corpora import load_corpus
from navytime.pipeline import STAGES
from navytime.readers.source import MAX_CHARACTERS
from navytime.readers.timeml import read_timeml
from navytime.recipe import SHIPPED
from navytime.workers import collect_rarely
from navytime.writers.outputs import FORMATS
from navytime.writers.timeml import to_timeml

Rows = Iterator[tuple[str, str]]
NOT_SYNTAX = ["ner", "lemmatizer", "attribute_ruler"]
TWEET = "The ferry broke down on Monday and will sail again next week."
BATCH = 400
SPACY_BATCHES = (4, 8, 16, 32, 64, 128)


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:,.0f} MB"


def process(*arguments: object) -> Cost:
    """Of one Python process."""
    # A child starts out as large as its parent, so a small process stands between.
    measure = (
        "import resource, subprocess, sys; "
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
        "print(*resource.getrusage(resource.RUSAGE_CHILDREN)[:3])"
    )
    command = [sys.executable, "-S", "-c", measure, sys.executable, *map(str, arguments)]
    started = time.perf_counter()
    usage = subprocess.run(command, check=True, capture_output=True).stdout
    user, system, kilobytes = map(float, usage.split())
    return Cost(time.perf_counter() - started, user + system, kilobytes / 1024)


def annotate(*arguments: object) -> Cost:
    return process("-m", "navytime.annotate", *arguments)


class Benchmark:
    def __init__(self, yardstick: str, documents: int, folder: Path) -> None:
        self.yardstick, self.folder = yardstick, folder
        silver = load_corpus("silver")[:documents]
        self.raw = [Document(story.text, story.id, story.dct) for story in silver]
        self.words = sum(len(story.text.split()) for story in self.raw)
        gc.freeze()

    def rate(self, seconds: float) -> str:
        return f"{self.words / seconds:,.0f} words/s"

    def batches(self) -> Iterator[list[Document]]:
        return (self.raw[start : start + BATCH] for start in range(0, len(self.raw), BATCH))

    def pipeline(self) -> Rows:
        nlp = spacy.load(self.yardstick, exclude=NOT_SYNTAX)
        annotators = {name: navytime.load(name) for name in SHIPPED}
        for warm in (nlp, *annotators.values()):
            warm(TWEET)
        gc.freeze()

        def parse(documents: list[Document], size: int) -> float:
            texts = [document.text for document in documents]
            return cpu_seconds(lambda: list(nlp.pipe(texts, batch_size=size)))

        best = min(SPACY_BATCHES, key=lambda size: parse(self.raw[:128], size))
        seconds: Counter[str] = Counter()
        # Taking turns spreads any noise evenly.
        for batch in self.batches():
            seconds["spaCy"] += parse(batch, best)
            for name, annotator in annotators.items():
                seconds[name] += cpu_seconds(partial(list, annotator.pipe(batch)))
        stream = self.stream(self.raw)
        seconds["the command"] = annotate(stream, "-o", self.folder / "output.json").cpu
        yield f"spaCy, tags and parse, in batches of {best}", self.rate(seconds["spaCy"])
        for name in (*annotators, "the command"):
            ratio = seconds["spaCy"] / seconds[name]
            yield name, f"{self.rate(seconds[name])}, {ratio:.2f} x spaCy"
        calls = [nlp, annotators["default"]]
        theirs, ours = (cpu_seconds(partial(list, map(call, [TWEET] * 200))) * 5 for call in calls)
        yield "one call on one sentence", f"{ours:.1f} ms, {ours / theirs:.1f} x spaCy's time"
        tweets = [f"{number}. {TWEET}" for number in range(5000)]
        taken = cpu_seconds(partial(list, annotators["default"].pipe(tweets)))
        yield "a stream of single sentences", f"{len(tweets) / taken:,.0f} a second"

    def stages(self) -> Rows:
        annotator = navytime.load()
        annotator(TWEET)
        model = annotator.pipeline
        seconds: Counter[str] = Counter()

        def timed(stage: str, work: Callable[..., Any], *arguments: object) -> Any:
            started = time.process_time()
            result = work(*arguments)
            seconds[stage] += time.process_time() - started
            return result

        for batch in self.batches():
            batch = timed("syntax", annotator.parser.predict, batch)
            request = Request()
            for name in STAGES:
                # The anchors would ask for the labelers' beliefs, and be charged for them.
                if name == "anchors":
                    timed("links", model.links.propose, batch, request)
                batch = timed(name, model.stages[name].predict, batch, request)
        for stage, taken in seconds.items():
            yield stage, f"{self.rate(taken)}, {taken / seconds.total():.0%} of the time"

    def formats(self) -> Rows:
        """With the collector set as the command sets it."""
        thresholds = gc.get_threshold()
        collect_rarely()
        documents: list[Document] = []
        annotating = cpu_seconds(lambda: documents.extend(navytime.load().pipe(self.raw)))

        def share(work: Callable[[], object]) -> str:
            taken = cpu_seconds(work)
            return f"{self.rate(taken)}, {taken / annotating:.2f} of the time to annotate"

        for name, chosen in FORMATS.items():
            if chosen.holds_many:
                path = self.folder / f"output{chosen.endings[0]}"
                yield f"write {name}", share(partial(navytime.write, documents, path, name))
        timeml: list[bytes] = []
        yield "write timeml", share(lambda: timeml.extend(to_timeml(d).encode() for d in documents))
        yield "read timeml", share(lambda: [read_timeml(data, "") for data in timeml])
        yield "read json", share(partial(list, navytime.read(self.folder / "output.json")))
        gc.set_threshold(*thresholds)

    def startup(self) -> Rows:
        short = self.folder / "short.txt"
        short.write_text(self.raw[0].text, encoding="utf-8")
        script = f"import spacy; spacy.load({self.yardstick!r})(open({str(short)!r}).read())"
        runs = [(process("-c", script), annotate(short), annotate("--help")) for _ in range(3)]
        theirs, ours, helping = (min(costs).seconds for costs in zip(*runs, strict=True))
        yield "one short file", f"{ours:.2f} s, {ours / theirs:.2f} x spaCy's {theirs:.2f} s"
        yield "--help", f"{helping:.2f} s"

    def scale(self) -> Rows:
        everything = "\n\n".join(document.text for document in self.raw * 2)
        book, output = self.folder / "book.txt", self.folder / "output.json"
        for size in (120_000, 1_250_000, MAX_CHARACTERS):
            book.write_text(everything[:size], encoding="utf-8")
            words = len(everything[:size].split())
            cost = annotate(book, "--dct", "2007-01-01", "-o", output)
            yield f"one document of {words:,} words", str(cost)
        for count in (len(self.raw) // 5, 2 * len(self.raw)):
            stream = self.stream((self.raw * 2)[:count])
            alone = annotate(stream, "-o", self.folder / "one.json")
            yield f"a stream of {count:,} documents", str(alone)
        together = annotate(stream, "--jobs", 2, "-o", self.folder / "two.json")
        same = len({(self.folder / name).read_bytes() for name in ("one.json", "two.json")}) == 1
        gain = alone.seconds / together.seconds
        yield "the same with --jobs 2", f"{gain:.2f} x, same bytes: {same}"

    def training(self) -> Rows:
        for recipe in SHIPPED:
            cost = process("-m", "navytime.train", "--recipe", recipe, "-o", self.folder / recipe)
            yield f"train {recipe}", str(cost)

    def stream(self, documents: list[Document]) -> Path:
        path = self.folder / "stream.jsonl"
        records = ({"text": document.text, "dct": str(document.dct)} for document in documents)
        path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        return path


def main() -> None:
    sections = ["pipeline", "stages", "formats", "startup", "scale", "training"]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(sections))
    parser.add_argument("--yardstick", default="en_core_web_sm", help="its name or folder")
    parser.add_argument("--documents", type=int, default=2452)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        try:
            benchmark = Benchmark(options.yardstick, options.documents, Path(folder))
        except NavytimeError as error:
            sys.exit(str(error))
        for section in options.sections or sections:
            print(tabulate(getattr(benchmark, section)(), [section, ""]), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
