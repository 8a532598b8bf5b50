"""A document comes out the same whatever shares its batch, and the host program is left alone."""

import copy
import gc
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import navytime
from navytime.core.document import Document
from navytime.recipe import SHIPPED
from navytime.tables.mentions import CREATION, Mentions

# Many begin or end where a rule looks at the word before or after.
FRAGMENTS = [
    "The strike lasted three days",
    "After the mill closed on Monday, the owner fled.",
    "The firm hired staff in 2019",
    "Until 2022 she lived in Oslo.",
    "2021 saw the ferry sink",
    "The hearing is scheduled",
    "for Friday",
    "It did not",
    "only rain fell on the day",
    "Before he left in May, she resigned.",
    "She was born in 1902",
    "At the age of 20 he married",
    'He said "we',
    "Prices fell. They rose since",
    "Monday",
    "?",
    "",
]
records = st.fixed_dictionaries(
    {"id": st.just("a"), "text": st.sampled_from(FRAGMENTS)},
    optional={"dct": st.sampled_from(["2024-05-09", "1999-12-31"])},
)
load = cache(navytime.load)


@pytest.mark.parametrize("model", SHIPPED)
@settings(max_examples=15)
@given(st.lists(records, min_size=2, max_size=6))
def test_fragments_in_any_order_come_out_as_they_do_alone(model, batch):
    annotator = load(model)
    assert list(annotator.pipe(batch)) == list(map(annotator, batch))


@pytest.mark.parametrize("model", SHIPPED)
def test_every_fragment_beside_every_other(model):
    annotator = load(model)
    alone = {text: annotator(text, "2024-05-09") for text in FRAGMENTS}
    texts = [text for first in FRAGMENTS for second in FRAGMENTS for text in (first, second)]
    for text, document in zip(texts, annotator.pipe(texts, dct="2024-05-09"), strict=True):
        assert (document.events, document.links) == (alone[text].events, alone[text].links)


def test_a_look_up_past_an_edge_finds_nothing(annotator):
    mentions = Mentions(list(annotator.pipe(["It fell. It rose in 2019", "Rain fell in 2020"])))
    tokens = mentions.tokens
    beyond = np.subtract(tokens.offsets, 1)
    assert {tokens.tags[token] for token in beyond} == {"<none>"}
    assert [tokens.word_beside(token, -1) for token in (2, 3)] == ["fell", ""]
    assert not mentions.days[CREATION].any()
    assert mentions.hosts[CREATION] == -1


def test_a_copied_annotator_leaves_the_collector_alone(annotator):
    frozen, thresholds = gc.get_freeze_count(), gc.get_threshold()
    assert copy.deepcopy(annotator)(Document("Prices fell.")).events
    assert gc.get_freeze_count() <= frozen
    assert gc.get_threshold() == thresholds
