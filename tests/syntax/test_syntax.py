import textwrap
from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from navytime.core.document import Document
from navytime.core.parse import Parse
from navytime.syntax.lexicon import Lexeme, look_up
from navytime.syntax.phrases import project
from navytime.syntax.segmentation import MAX_SENTENCE

STORY = [
    "Officials from the U.S. Treasury met Dr. Lee of Acme Corp. in New York on Jan. 5 at 3 p.m.",
    "The talks between Germany, France and Italy went on for 2.5 hours.",
    '"Will it work?" one of them asked.',
    "“It will,” J. Lee said.",
    'He added: "We are done."',
    "Nobody objected.",
]


def parse(parser, text):
    return parser.predict([Document(text)])[0].parse


def sentences(parser, text):
    parsed = parse(parser, text)
    groups = [
        list(tokens) for _, tokens in groupby(range(len(parsed)), parsed.sentences.__getitem__)
    ]
    return [
        " ".join(text[parsed.starts[group[0]] : parsed.ends[group[-1]]].split()) for group in groups
    ]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", [40, 53, 64, 72, 80, 1000])
def test_hard_wrapping_changes_no_sentence(parser, width, ending):
    assert sentences(parser, ending.join(textwrap.wrap(" ".join(STORY), width))) == STORY


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\r\n \r\n\r\n"])
@pytest.mark.parametrize(
    "headline", ["Talks end", "TALKS END IN NEW YORK", "Talks End Without a Deal"]
)
def test_a_headline_is_a_sentence_of_its_own(parser, headline, gap):
    assert sentences(parser, headline + gap + " ".join(STORY)) == [headline, *STORY]


def test_words_that_look_like_contractions_stay_whole(parser):
    parse = parser.predict([Document("They wed on Wed with no id, but we'd left.")])[0].parse
    assert parse.words == "They wed on Wed with no id , but we 'd left .".split()


def test_a_blank_line_inside_a_sentence_does_not_end_it(parser):
    assert len(sentences(parser, "The talks went on for\n\nhours in the\n\nTreasury.")) == 1


@pytest.mark.parametrize(
    "dateline", ["OSLO (Wire) -", "PORT ALDER, May 9, 2024 —", "OSLO, Norway _"]
)
def test_a_dateline_is_a_sentence_of_its_own(parser, dateline):
    assert sentences(parser, f"{dateline} {STORY[1]}") == [dateline, STORY[1]]


@pytest.mark.parametrize("text", ["NATO-Russia talks ended.", "UN Secretary-General Lee spoke."])
def test_a_hyphenated_name_is_no_dateline(parser, text):
    assert sentences(parser, text) == [text]


def test_list_items_are_sentences(parser):
    assert len(sentences(parser, "- opened the shop\n- hired a cook\n- closed again")) == 3


@given(st.text(st.characters() | st.sampled_from(" \n.(\"'a\ud800"), max_size=60))
def test_any_text_gives_well_formed_trees(parser, text):
    parsed = parse(parser, text)
    assert not any(
        text[start:end].isspace() for start, end in zip(parsed.starts, parsed.ends, strict=True)
    )
    assert (parsed.starts[1:] >= parsed.ends[:-1]).all()
    assert ((parsed.heads < 0) | (parsed.sentences[parsed.heads] == parsed.sentences)).all()
    leaves = [leaf for number in set(parsed.sentences) for leaf in parsed.tree(number).leaves()]
    assert sorted(leaves) == sorted(parsed.words)


def test_text_without_punctuation_is_cut_into_sentences(parser):
    assert (
        np.bincount(parse(parser, "prices fell " * 400 + "(" * 3000).sentences).max()
        <= MAX_SENTENCE
    )


def test_tags_and_dependencies(parser):
    parsed = parse(parser, "The bank didn’t raise rates.")
    assert parsed.tags == ["DT", "NN", "VBD", "RB", "VB", "NNS", "."]
    assert parsed.relations == ["det", "nsubj", "aux", "advmod", "root", "obj", "punct"]


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("Storm closes two ports", "closes"),
        ("Storm Closes Two Ports", "Closes"),
        ("THE COMPANY OPENED A PLANT IN OHIO LAST YEAR.", "OPENED"),
        ("mr smith left london on monday", "left"),
        ("- Joined the bank in 2019", "Joined"),
    ],
)
def test_the_main_verb_is_found_in_any_style(parser, text, verb):
    parsed = parse(parser, text)
    root = parsed.relations.index("root")
    assert (parsed.words[root], parsed.tags[root][:2]) == (verb, "VB")


def test_projected_phrases():
    words = "She said that it will open in May .".split()
    tags = "PRP VBD IN PRP MD VB IN NNP .".split()
    relations = "nsubj root mark nsubj aux ccomp case obl punct".split()
    heads, zeros = np.array([1, -1, 5, 5, 5, 1, 7, 5, 1]), np.zeros(9, dtype=int)
    parsed = Parse(
        words, zeros, zeros, tags, relations, heads, zeros, project(tags, relations, heads)
    )
    assert parsed.tree(0).pformat(margin=999) == (
        "(ROOT (S (NP (PRP She)) (VP (VBD said) (SBAR (IN that) (S (NP (PRP it)) "
        "(VP (MD will) (VB open) (PP (IN in) (NP (NNP May))))))) (. .)))"
    )


def test_lexicon():
    words = [
        ("saw", "VBD"),
        ("saw", "NN"),
        ("singing", "VBG"),
        ("attacks", "NNS"),
        ("zqé" * 20, "NN"),
    ]
    entries = look_up(words)
    assert [entry.lemma for entry in entries[:3]] == ["see", "saw", "sing"]
    attack = Lexeme("attack", "attack.n.01", "noun.act", "activity.n.01", True, 4)
    assert entries[3:] == [attack, Lexeme("zqé" * 20)]
    assert look_up([("giraffe", "NN")])[0].event_share == 0
    assert not look_up([("giraffe", "NN")])[0].is_event
