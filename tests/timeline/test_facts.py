"""How events are worded. In each text, a star follows the words that are events."""

import re
from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from navytime.core.document import Anchor, Document, Event, Link
from navytime.core.quadruple import Bounds
from navytime.timeline.facts import FactWriter
from navytime.timeline.filters import Selection
from navytime.timeline.merging import merge
from navytime.timeline.rows import to_sheet
from navytime.times import TimeTagger

DAY = date(2024, 5, 9)


@pytest.fixture(scope="module")
def marked(parser):
    """A parsed document. Its events lie on `DAY`, or in the year that follows their star."""

    def marked(source, status="asserted"):
        text, events, position = "", [], 0
        for match in re.finditer(r"(\w+)\*(\d{4})?", source):
            text += source[position : match.start()] + match[1]
            year, position = match[2] and int(match[2]), match.end()
            days = Bounds(date(year, 1, 1), date(year, 12, 31)) if year else Bounds(DAY, DAY)
            span = len(text) - len(match[1]), len(text)
            name = f"e{len(events) + 1}"
            events.append(
                Event(
                    name,
                    *span,
                    match[1],
                    status=status,
                    anchor=Anchor(days, days, evidence=("t1",)),
                )
            )
        document = Document(text + source[position:], dct=DAY)
        (timed,) = TimeTagger().predict(parser.predict([document]))
        return replace(timed, events=tuple(events))

    return marked


@pytest.fixture(scope="module")
def worded(marked):
    return lambda *arguments: FactWriter().predict([marked(*arguments)])[0]


def facts(document):
    return [row.fact for row in to_sheet(document).rows]


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        (
            "The mill was sold in 1990 and taken* down.",
            "The mill was taken down",
        ),
        ("The crew did not stop or call* the police.", "The crew did not call the police"),
        ("They sued the firm that built* the bridge.", "The firm built the bridge"),
        ("They sold the house that the bank bought*.", "The bank bought the house"),
        ("Mira Okoro is a painter who moved* to Oslo.", "Mira Okoro moved to Oslo"),
        ("They read a report issued* by the council.", "A report was issued by the council"),
        ("The old contract, signed* in March 2019, expires soon.", "The old contract was signed"),
        ("Two boats, stolen* from the yard, sank.", "Two boats were stolen from the yard"),
        ("The engine was on sale* in Norway.", "The engine was on sale in Norway"),
        (
            "He rescued two sailors, for which he was knighted*.",
            "He was knighted",
        ),
        (
            "Tom Reed was a teacher in the village who was arrested* by the army.",
            "Tom Reed was arrested by the army",
        ),
        (
            "The mill was bought* by Ana Ruiz, Tom Reed and Mira Okoro.",
            "The mill was bought by Ana Ruiz, Tom Reed and Mira Okoro",
        ),
        (
            "The union rejected the accusation it took* bribes.",
            "The union rejected the accusation it took bribes",
        ),
        ("A bomb exploded, killing* two guards.", "A bomb exploded, killing two guards"),
        (
            "The mayor ordered the crew to leave* the ship.",
            "The mayor ordered the crew to leave the ship",
        ),
        (
            "Mira Okoro became* chairman of the board in 1990.",
            "Mira Okoro became chairman of the board",
        ),
        ("The firm laid* off 40 workers on Monday.", "The firm laid off 40 workers"),
        ("The port will stay closed* until June.", "The port will stay closed until June"),
        ("Ten huts were burned* or flooded.", "Ten huts were burned or flooded"),
        ("Ten huts were burned or flooded*.", "Ten huts were burned or flooded"),
        (
            "The port opened three days after a storm damaged* a crane.",
            "A storm damaged a crane",
        ),
        (
            "The port opened three days after a storm tore* a crane down.",
            "A storm tore a crane down",
        ),
        ("The crowd marched*, blocked roads and burned tyres.", "The crowd marched"),
        ("At least six people died*.", "At least six people died"),
        (
            "However, the firm, which makes boats, also closed* its yard.",
            "The firm closed its yard",
        ),
        (
            "The council held a meeting* with the owners.",
            "The council held a meeting with the owners",
        ),
        ("They opposed the sale* of the bank.", "The sale of the bank"),
        ("The firm denied that it dumped* the oil.", "The firm denied that it dumped the oil"),
        ("The port will close* if the storm returns.", "The port will close if the storm returns"),
    ],
)
def test_a_row_says_who_did_what_and_no_more_than_the_text(worded, text, fact):
    assert facts(worded(text)) == [fact]


def test_a_row_does_not_lend_its_date_to_another_happening(worded):
    rows = facts(worded("Mira Okoro retired*1995 after winning*1990 the cup."))
    assert rows[1] == "Mira Okoro winning the cup"


def test_a_noun_leaves_its_distance_from_another_event_to_its_clause(worded):
    rows = facts(worded("Mr Okoro was dismissed*1995 a week after the hearing*1990."))
    assert rows[1] == "The hearing (Mr Okoro was dismissed a week after the hearing)"


@pytest.mark.parametrize(
    ("text", "status", "fact"),
    [
        ("The board did not report any faults*.", "negated", "The board did not report any faults"),
        ("The port intends to replace* cranes.", "planned", "The port intends to replace cranes"),
        ("The talks* will start in Oslo.", "planned", "The talks will start in Oslo"),
        ("The ferry leaves* Oslo.", "planned", "The ferry [planned] leaves Oslo"),
        ("Police said the ferry sank*.", "asserted", "The ferry sank (according to police)"),
        (
            "According to the owner, the ferry sank*.",
            "asserted",
            "The ferry sank (according to the owner)",
        ),
        (
            "The bank claimed that the clerk stole* the money.",
            "alleged",
            "The clerk stole the money (alleged by the bank)",
        ),
        ("The owner was told that the ferry sank*.", "asserted", "The ferry sank"),
        (
            "The owner did not say that the ferry sank*.",
            "asserted",
            "The owner did not say that the ferry sank",
        ),
    ],
)
def test_a_row_shows_its_status_and_who_says_so(worded, text, status, fact):
    assert facts(worded(text, status)) == [fact]


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Mira Okoro founded a school. She retired* in 1990.", "Mira Okoro retired"),
        ("Mira Okoro founded a school. Okoro retired* in 1990.", "Mira Okoro retired"),
        ("Mira Okoro founded a school. Her father died* in 1990.", "Mira Okoro's father died"),
        ("Mira Okoro sold* her house.", "Mira Okoro sold her house"),
        ("Norda Corp. makes boats. The company closed* a yard.", "Norda Corp. closed a yard"),
        (
            "The Harbour Safety Board (HSB) met. The HSB fined* the owner.",
            "The Harbour Safety Board fined the owner",
        ),
        (
            "Mira Okoro\n\nHer father was a sailor. She married* Tom Reed.",
            "Mira Okoro married Tom Reed",
        ),
        ("Ana Díaz Ruiz founded a school. Díaz Ruiz retired*.", "Ana Díaz Ruiz retired"),
        ("A school bus hit a wall. The bus burned* out.", "The school bus burned out"),
        ("Mira Okoro and Tom Reed met. They married*.", "Mira Okoro and Tom Reed married"),
        ("The north pier is old. It was built* in 1890.", "The north pier was built"),
        ("Norda Boats, Ltd. makes sails. It closed* a yard.", "Norda Boats, Ltd. closed a yard"),
        (
            "Minister of Trade Mira Okoro spoke. Okoro resigned* in May.",
            "Mira Okoro resigned",
        ),
        (
            "President of the United States Tom Okoro spoke. Okoro resigned* in May.",
            "Tom Okoro resigned",
        ),
        (
            "Norda Marine\n\nNorda Marine is a manufacturer of sails. The company closed* a yard.",
            "Norda Marine closed a yard",
        ),
        (
            "The Bank of Norda said that it had sold* the yard.",
            "The Bank of Norda had sold the yard (according to the Bank of Norda)",
        ),
        # Where it is not clear, the text's word stays.
        ("A judge sentenced a doctor. He was fined* as well.", "He was fined as well"),
        ("Norda Corp. built a ferry. It was launched* in May.", "It was launched"),
        (
            "William Okoro gave a talk. The boy was born* to William and Ann Reed.",
            "The boy was born to William and Ann Reed",
        ),
        ("They built the Oslo–Bergen line. Bergen grew* fast.", "Bergen grew fast"),
        (
            "Tom Reed dismissed his deputy after he joined* a rival party.",
            "He joined a rival party (Tom Reed dismissed his deputy)",
        ),
        (
            "Norda Corp. sued Vela Corp. in May. The company lost* the case.",
            "The company lost the case",
        ),
        ("Mira Okoro and Tom Okoro met. Then Okoro left* the city.", "Okoro left the city"),
        (
            'Mira Okoro spoke. "He left* the city," she said.',
            "He left the city (according to Mira Okoro)",
        ),
    ],
)
def test_a_row_names_who_is_meant_where_that_is_clear(worded, text, fact):
    assert facts(worded(text)) == [fact]


def test_about_follows_pronouns_and_surnames(worded):
    document = worded(
        "Mira Jane Okoro\n\nMira Jane Okoro painted* ships. She married* in 1920. The war ended* "
        "in 1945. Okoro died* in 1960."
    )
    selection = Selection(about="Mira Okoro")
    kept = [event.text for event in selection.apply(document).events]
    lines = selection.chronology([to_sheet(document)]).lines
    assert kept == [line.row.word for line in lines] == ["painted", "married", "died"]


@pytest.mark.parametrize(
    ("text", "times"),
    [
        (
            "The ferry left* at 09:15 and sank* at 14:10. Divers arrived*.",
            ["09:15", "14:10", None],
        ),
        (
            "At 15:40 (1340 GMT), the rand rose.\n\nGold fell*.\n\nAt 16:00 (1400 GMT), it fell.",
            [None],
        ),
        ("The port stayed* closed until 9:15 a.m.", [None]),
        ("At 9:15 a.m. the owner sold* the ferry that he bought*1990.", ["09:15", None]),
        (
            "09:15 - The disk filled* up.\n09:40 - We restarted* the server. It recovered*.",
            ["09:15", "09:40", "09:40"],
        ),
        (
            "09:15\n\nThe disk filled* up.\n\n09:40\n\nWe restarted* it.\n\n"
            "Lessons\n\nWe added* an alert.",
            ["09:15", "09:40", None],
        ),
    ],
)
def test_an_event_has_the_clock_time_of_its_clause_or_its_log_entry(worded, text, times):
    assert [event.time for event in worded(text).events] == times


def test_a_stamp_settles_the_day_of_an_event_that_may_lie_on_a_few(marked):
    log = marked("2024-05-08 09:15\n\nThe disk filled*.\n\n09:40\n\nWe bought*2024 it.")
    days = Bounds(date(2024, 5, 7), DAY)
    filled, bought = log.events
    log = replace(log, events=(replace(filled, anchor=Anchor(days, days)), bought))
    links = Link("e1", "t0", "IS_INCLUDED"), Link("e2", "t0", "AFTER")
    (log,) = FactWriter().predict([replace(log, links=links)])
    assert log.links == links[1:]
    rows = to_sheet(log).rows
    assert [row.when for row in rows] == ["8 May 2024, 09:15", "during 2024"]


def test_rows_sort_by_the_clock_within_a_day(worded):
    document = worded("The ferry sank* at 14:10. Divers arrived*. It had left* at 09:15.")
    assert [(line.row.word, line.row.when) for line in merge([to_sheet(document)])] == [
        ("left", "9 May 2024, 09:15"),
        ("sank", "9 May 2024, 14:10"),
        ("arrived", "9 May 2024"),
    ]


def test_a_document_is_worded_the_same_in_any_batch(marked):
    texts = [
        "Mira Okoro met* Norda Corp.",
        "She left* the company",
        "Okoro won* (",
        "",
        "He said* at 9:15",
        '"Sold*',
    ]
    documents = [marked(text) for text in texts]
    alone = [FactWriter().predict([document])[0] for document in documents]
    assert FactWriter().predict(documents) == alone
    assert FactWriter().predict(documents[::-1]) == alone[::-1]


def test_any_word_but_a_pronoun_can_be_an_event_and_stays_in_its_row(sample):
    def with_every_word(document):
        spans = zip(document.parse.starts.tolist(), document.parse.ends.tolist(), strict=True)
        events = (Event(f"e{start}", start, end, document.text[start:end]) for start, end in spans)
        tagged = zip(events, document.parse.tags, strict=True)
        kept = (event for event, tag in tagged if event.text.isalpha() and tag[:3] != "PRP")
        return replace(document, events=tuple(kept))

    documents = FactWriter().predict([with_every_word(document) for document in sample])
    lost = [
        event.text
        for document in documents
        for event in document.events
        if event.text not in event.predicate
    ]
    assert lost == []


def test_an_endless_sentence_gives_rows_of_bounded_length(worded):
    document = worded("The firm sold* " + "boats and cars and " * 300 + "bicycles.")
    assert len(document.events[0].object) < 1000


def test_a_name_survives_a_parse_that_hangs_its_end_on_a_later_word(marked):
    document = marked("Swedish Mira Okoro sold* boats.")
    parse = replace(
        document.parse,
        tags=["NNP", "NNP", "NNP", "VBD", "NNS", "."],
        relations=["amod", "nsubj", "flat", "root", "obj", "punct"],
        heads=np.array([1, 3, 4, -1, 3, 3]),
    )
    (document,) = FactWriter().predict([replace(document, syntax=parse)])
    assert facts(document) == ["Swedish Mira Okoro sold boats"]
