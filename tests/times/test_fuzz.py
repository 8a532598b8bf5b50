"""Whatever the rules can match, at whatever date, gives well-formed times."""

import random
from collections import defaultdict
from datetime import date
from itertools import pairwise

import pytest
from lxml import etree

from navytime.core.document import Document
from navytime.times import TimeTagger, story_clock
from navytime.times.english import RULES
from navytime.times.grammar import EXPRESSIONS, Grammar

NUMBERS = """0 1 2 05 12 29 30 31 53 99 476 440s 7999 9999 1600 1999 2024 2199 999999 0.001 1.5
    10,000,000 1st 5th 31st 99th 1990s 00s 1/2 2/29 31/12 2/30/2021 1.1.01 2021-02-29 0800 +0530
    24:00 00:00 23:59:59 11.30 12/2019 2019/20 20240229""".split()
CREATION_DATES = (date(2024, 2, 29), date(2021, 1, 3), None, date.min, date.max)
PHRASES = 3000
FRAMES = (
    "{}",
    "{} - Opened",
    '"We go {}," he said.',
    "({})",
    "Sent: {}",
    "open {} to 5",
    "in ²²² and {}",
)
TYPESET = str.maketrans("-/1", "‑⁄１")
SPELLINGS = (str, str.title, str.upper, lambda phrase: phrase.translate(TYPESET))


def phrases(seed, count):
    """Random derivations from the rules' own patterns."""
    generator, rules = random.Random(seed), defaultdict(list)
    for rule in RULES:
        rules[f"{{{rule.category}}}"].append(rule)

    def derive(symbol, depth):
        if symbol not in rules:
            return symbol
        rule = generator.choice(rules[symbol])
        if rule.shape:
            return generator.choice([n for n in NUMBERS if rule.shape[0].fullmatch(n)] or NUMBERS)
        if depth > 5:
            return generator.choice(NUMBERS)
        path, _ = generator.choice(rule.paths)
        return " ".join(derive(part, depth + 1) for part, _ in path)

    categories = [f"{{{category}}}" for category in (*EXPRESSIONS, "date", "date")]
    return [derive(generator.choice(categories), 0) for _ in range(count)]


def tag_phrases(parser, seed, count):
    leads = ("It ended on", "It will end in", "It ran for", "At")
    sentences = [f"{leads[n % 4]} {phrase}." for n, phrase in enumerate(phrases(seed, count))]
    documents = parser.predict(
        Document("\n\n".join(sentences[start : start + 6]), dct=CREATION_DATES[start // 6 % 5])
        for start in range(0, count, 6)
    )
    other = TimeTagger(fiscal="always", day_first=True, fiscal_year_start=10)
    return TimeTagger().predict(documents) + other.predict(documents)


@pytest.fixture(scope="module")
def fuzzed(parser):
    return tag_phrases(parser, 0, PHRASES)


def test_spans_and_days_are_in_order(fuzzed):
    assert sum(len(document.times) for document in fuzzed) > PHRASES
    for document in fuzzed:
        assert all(one.end <= other.start for one, other in pairwise(document.times))
        for time in document.times:
            assert time.text == document.text[time.start : time.end] == time.text.strip()
            assert not time.period or time.first_day <= time.last_day


def schema_errors(documents, schema_path):
    root = etree.Element("TimeML")
    text = etree.SubElement(root, "TEXT")
    times = (time for document in documents for time in document.times)
    for number, time in enumerate(times, 1):
        names = ("type", "value", "mod", "quant", "freq")
        attributes = {name: getattr(time, name) for name in names if getattr(time, name)}
        etree.SubElement(text, "TIMEX3", tid=f"t{number}", **attributes)
    schema = etree.XMLSchema(file=str(schema_path))
    schema.validate(root)
    return [error.message for error in schema.error_log]


def test_values_pass_the_official_schema(fuzzed, checks):
    assert schema_errors(fuzzed, checks / "tempeval3.xsd") == []


def test_no_expression_fails_its_document_in_any_layout(parser):
    generator = random.Random(1)
    texts = (
        generator.choice(("\n", ". ", "\n\n")).join(
            generator.choice(FRAMES).format(generator.choice(SPELLINGS)(phrase))
            for phrase in phrases(seed, 12)
        )
        for seed in range(150)
    )
    documents = (Document(text, dct=generator.choice(CREATION_DATES)) for text in texts)
    for document in TimeTagger().predict(parser.predict(documents)):
        scenes = story_clock(document).scenes
        assert all(scene < 0 or document.times[scene].period for scene in scenes)


@pytest.mark.parametrize("unit", ["Monday ", "sometime ", "3pm est ", "1-", "3/18/2021 ", "two "])
def test_candidates_grow_in_step_with_the_text(unit):
    grammar = Grammar(RULES)
    short, long = (len(grammar.candidates(f"{unit * n}next March 5")) for n in (200, 400))
    assert 0 < long <= 2.2 * short
