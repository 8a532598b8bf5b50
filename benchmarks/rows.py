"""Random samples of a timeline's rows, names and merges to judge, and the verdicts on them.

    python benchmarks/rows.py draw {rows,names,merges} [--seed N]
    python benchmarks/rows.py score

`draw` prints each item under its id, with the text needed to judge it. `rows-verdicts.tsv` holds
model-labelled verdicts by id, and `score` counts them. An id ends with a digest of what was judged,
so a later draw shows which verdicts still hold. Its rows and names were drawn with seed 1808, and
its merges with seed 1.

rows    200 lines of the key timelines of reader-dates-dev. A line is *clear* if a reader who has
        only its document's title or opening can tell what happened, and to whom. It is *faithful*
        if its words, names, status and reporter say nothing that the text does not. Its date is
        measured elsewhere.
names   100 names that those lines have in place of the text's words. A name is *right* if it is
        who or what the text means, with no stray words.
merges  100 mentions that joined a line from another sentence, in the key timeline of silver, less
        November 2005, on which the rules were developed. Reprinted sentences do not count. A merge
        is *right* if the two mentions tell of one happening. The fact is *kept* if the line is
        also about that happening, and does not merely mention it.
"""

import argparse
import csv
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scipy.stats import binomtest
from xxhash import xxh32_hexdigest

import navytime
from navytime.core.cells import one_line
from navytime.core.document import Document
from navytime.corpora import load_corpus
from navytime.timeline.facts import FactReader
from navytime.timeline.merging import merge
from navytime.timeline.rows import Row, to_sheet

VERDICTS = Path(__file__).with_name("rows-verdicts.tsv")
# In characters.
CONTEXT = 450


class Item(NamedTuple):
    place: str
    judged: str
    context: str

    @property
    def id(self) -> str:
        return f"{self.place}:{xxh32_hexdigest(self.judged.encode())}"


def annotated(corpus: str) -> list[Document]:
    texts = (Document(document.text, document.id, document.dct) for document in load_corpus(corpus))
    return list(navytime.load().pipe(texts))


def key_rows(document: Document) -> list[Row]:
    return [line.row for line in merge([to_sheet(document)], "key")]


def excerpt(document: Document, start: int, end: int, before: int) -> str:
    text = document.text
    marked = f"{text[max(start - before, 0) : start]}«{text[start:end]}»{text[end : end + 200]}"
    return f"[{one_line(text[:60])}] … {one_line(marked)}"


def rows() -> Iterator[Item]:
    for document in annotated("reader-dates-dev"):
        for row in key_rows(document):
            context = excerpt(document, row.start, row.end, CONTEXT * 2 // 3)
            yield Item(f"{document.id}:{row.start}", f"{row.fact} [{row.status}]", context)


def names() -> Iterator[Item]:
    for document in annotated("reader-dates-dev"):
        if not document.events:
            continue
        starts, ends = document.parse.starts, document.parse.ends
        sentences = {event.id: event.sentence for event in document.events}
        facts = [(sentences[row.id], row.fact) for row in key_rows(document)]
        for token, reference in FactReader([document]).resolution.references.items():
            start, end = int(starts[token]), int(ends[reference.last])
            if any(
                first <= start < last
                and reference.words in fact
                and reference.words not in document.text[first:last]
                for (first, last), fact in facts
            ):
                context = excerpt(document, start, end, CONTEXT)
                yield Item(f"{document.id}:{start}", reference.words, context)


def merges() -> Iterator[Item]:
    sheets = [to_sheet(doc) for doc in annotated("silver") if "_200511" not in doc.id]
    for line in merge(sheets, "key"):
        sentences = {line.rows[0].identity.split()[0]}
        for (number, _), row in zip(line.mentions, line.rows, strict=True):
            if (sentence := row.identity.split()[0]) not in sentences:
                sentences.add(sentence)
                first = f"{sheets[line.mentions[0][0]].source}:{line.rows[0].start}"
                pair = (line.rows[0], row)
                yield Item(
                    f"{first}+{sheets[number].source}:{row.start}",
                    "\n".join(f"{each.when}: {each.fact}" for each in pair),
                    "\n".join(f"({each.written}) {each.sentence}" for each in pair),
                )


SAMPLES = {"rows": (rows, 200), "names": (names, 100), "merges": (merges, 100)}


def draw(sample: str, seed: int) -> None:
    population, size = SAMPLES[sample]
    items = list(population())
    print(f"{size} of {len(items):,} {sample}, seed {seed}")
    for number, item in enumerate(random.Random(seed).sample(items, size), 1):
        print(f"\n{number} {item.id}\n{item.context}\n=> {item.judged}")


def score() -> None:
    verdicts = defaultdict(list)
    with VERDICTS.open(encoding="utf-8", newline="") as file:
        for record in csv.DictReader(file, delimiter="\t"):
            verdicts[record["sample"], record["question"]].append(record["answer"] == "yes")
    for (sample, question), answers in verdicts.items():
        low, high = binomtest(sum(answers), len(answers)).proportion_ci(method="wilson")
        share = f"{sum(answers)} of {len(answers)}"
        print(f"{sample}, {question}: {share} (95% interval {low:.0%} to {high:.0%})")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)
    drawing = commands.add_parser("draw")
    drawing.add_argument("sample", choices=SAMPLES)
    drawing.add_argument("--seed", type=int, default=1)
    commands.add_parser("score")
    arguments = parser.parse_args()
    if arguments.command == "draw":
        draw(arguments.sample, arguments.seed)
    else:
        score()


if __name__ == "__main__":
    main()
