"""The share of plainly dated events whose own time contradicts the reader's date for them.

    python benchmarks/time_contradictions.py LABELLED.jsonl [OUTPUT.json]

Without OUTPUT.json, which is any version's `navytime annotate LABELLED.jsonl -o OUTPUT.json`, the
times are this version's. Either way this version's parser says which time belongs to which event.

A labelled event is plainly dated if a date or a clock time that has days depends on it, with no
preposition or with "in", "on", "at" or "during", and no other event, bracket or comparison stands
between them. The time contradicts the label if none of its days lies between the earliest begin
and the latest end. The count that agree is printed too, since a time can also avoid a
contradiction by having no days.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from pathlib import Path

from navytime.core.document import Document, Time
from navytime.syntax.builtin import BuiltinParser
from navytime.times import TimeTagger

HOLDING = {"in", "on", "at", "during", "'s"}
SEPARATING = {"(", ")", "from", "than", "against", "compared", "since", "until"}
MODIFIERS = ("obl", "nmod", "advmod", "compound", "nummod")


def read(path: str) -> list[dict]:
    with Path(path).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def saved_time(fields: dict) -> Time:
    days = (fields.get(name) for name in ("first_day", "last_day"))
    span = (fields[name] for name in ("id", "start", "end", "text", "type", "value"))
    return Time(*span, *(day and date.fromisoformat(day) for day in days))


def plainly_dated(document: Document, events: list[dict]) -> Iterator[tuple[dict, Time]]:
    parse = document.parse
    by_token = {parse.tokens_of(event["start"], event["end"])[0]: event for event in events}
    for time in document.times:
        if not time.period or time.type not in ("DATE", "TIME"):
            continue
        tokens = parse.tokens_of(time.start, time.end)
        head = parse.head_of(tokens)
        markers = {
            parse.words[token].lower()
            for token in (parse.heads == head).nonzero()[0].tolist()
            if parse.relations[token] == "case" and token not in tokens
        }
        host = int(parse.heads[head])
        is_held = markers <= HOLDING and parse.relations[head].startswith(MODIFIERS)
        is_near = not any(
            token in by_token or parse.words[token].lower() in SEPARATING
            for token in (*range(host + 1, tokens.start), *range(tokens.stop, host))
        )
        if host in by_token and is_held and is_near:
            yield by_token[host], time


def contradicts(time: Time, event: dict) -> bool:
    earliest, latest = event["anchor"]["begin"][0], event["anchor"]["end"][1]
    return str(time.last_day) < (earliest or "") or str(time.first_day) > (latest or "9999")


def main(labelled_path: str, output_path: str | None = None) -> None:
    labelled = read(labelled_path)
    documents = BuiltinParser().predict(
        Document(record["text"], record["id"], date.fromisoformat(record["dct"]))
        for record in labelled
    )
    if output_path:
        saved = {record["id"]: record["times"] for record in read(output_path)}
        documents = [
            replace(document, times=tuple(map(saved_time, saved[document.id])))
            for document in documents
        ]
    else:
        documents = TimeTagger().predict(documents)
    counts = Counter(
        (genre, contradicts(time, event))
        for record, document in zip(labelled, documents, strict=True)
        for event, time in plainly_dated(document, record["events"])
        for genre in (record["genre"], "all")
    )
    print(f"{'genre':10} {'agree':>6} {'contradict':>10} {'share':>6}")
    for genre in sorted({genre for genre, _ in counts}):
        agree, contradict = counts[genre, False], counts[genre, True]
        print(f"{genre:10} {agree:6} {contradict:10} {contradict / (agree + contradict):6.1%}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
