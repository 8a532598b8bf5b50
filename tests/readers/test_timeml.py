from collections import Counter
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import navytime
from navytime import InputError
from navytime.core.document import Document, Event, Link, Time
from navytime.readers.timeml import read_timeml
from navytime.writers.timeml import to_timeml

OLD_STYLE = b"""<TimeML><DATE><TIMEX3 tid="t7" type="TIME" value="2001-02-03T10:00"
functionInDocument="CREATION_TIME">3 Feb</TIMEX3></DATE>
<TEXT><s>It <!--x--><EVENT eid="e1" class="OCCURRENCE">fell</EVENT> <SIGNAL sid="s1">in</SIGNAL>
<TIMEX3 tid="tmx1" type="DATE" value="2000-02">February</TIMEX3>.</s></TEXT>
<MAKEINSTANCE eiid="ei5" eventID="e1" tense="PAST" aspect="NONE"/>
<TLINK relType="BEFORE" eventInstanceID="ei5" relatedToTime="t7"/>
<TLINK relType="BEFORE" eventInstanceID="ei5" relatedToTime="t99"/>
<TLINK relType="INCLUDES" timeID="tmx1" relatedToEventInstance="ei5"/></TimeML>"""


def test_sentence_tags_signals_and_dangling_links():
    skipped = Counter()
    document = read_timeml(OLD_STYLE, "old", skipped)
    assert (document.id, document.dct) == ("old", date(2001, 2, 3))
    assert document.text == "It fell in\nFebruary."
    assert document.events == (Event("e1", 3, 7, "fell", "OCCURRENCE", "PAST", "NONE"),)
    assert document.times[0].last_day == date(2000, 2, 29)
    assert document.links == (Link("e1", "t0", "BEFORE"), Link("tmx1", "e1", "INCLUDES"))
    assert skipped.total() == 1


def test_ids_that_the_schema_forbids_are_renumbered_with_their_links():
    again = read_timeml(to_timeml(read_timeml(OLD_STYLE, "old")).encode(), "")
    assert again.links[1] == Link("t1", "e1", "INCLUDES")


def test_the_sample_corpus_reads_back(sample):
    for document in sample:
        assert read_timeml(to_timeml(document).encode(), "") == document


@given(st.text(st.characters() | st.sampled_from("<>&\"'\r\n\f]"), min_size=1))
def test_any_text_stays_text_and_keeps_its_offsets(text):
    event = Event("e1", len(text), len(text) + 4, "fell", "OCCURRENCE", "PAST", "NONE")
    again = read_timeml(
        to_timeml(Document(f"{text}fell{text}", text, events=(event,))).encode(), ""
    )
    assert again.events == (event,)
    assert all(
        new == old or (new == " " and not old.isprintable())
        for new, old in zip(again.text, text, strict=False)
    )


def test_nested_mentions_are_kept():
    time = Time("t1", 0, 12, "election day", "DATE", "XXXX")
    event = Event("e1", 0, 8, "election", "OCCURRENCE", "NONE", "NONE")
    document = Document("election day!", events=(event,), times=(time,))
    assert read_timeml(to_timeml(document).encode(), "") == document


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ("<TimeML><TEXT>open</TimeML>", "broken XML"),
        ("<html>text</html>", "not TimeML"),
        ("<TimeML><TEXT><EVENT>a</EVENT></TEXT></TimeML>", "has no eid"),
        (
            '<TimeML><TEXT><EVENT eid="e1">a</EVENT><EVENT eid="e1">b</EVENT></TEXT></TimeML>',
            "twice",
        ),
        ('<TimeML><DCT><TIMEX3 value="2001-02-30"/></DCT><TEXT/></TimeML>', "not a date"),
    ],
)
def test_faults_name_their_cause(xml, cause):
    with pytest.raises(InputError, match=cause):
        read_timeml(xml.encode(), "")


@pytest.mark.parametrize("owner", ["ei1", "t0"])
def test_an_instance_of_no_event_loses_its_links(owner):
    xml = f"""<TimeML><TEXT>It <EVENT eid="e1">fell</EVENT>.</TEXT>
        <MAKEINSTANCE eiid="ei1" eventID="e1"/><MAKEINSTANCE eiid="ei2" eventID="{owner}"/>
        <TLINK relType="BEFORE" eventInstanceID="ei2" relatedToTime="t0"/></TimeML>"""
    assert read_timeml(xml.encode(), "").links == ()


def test_external_entities_are_not_read(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    address = (tmp_path / "secret").as_uri()
    xml = f'<!DOCTYPE TimeML [<!ENTITY x SYSTEM "{address}">]><TimeML>&x;</TimeML>'
    with pytest.raises(InputError, match="broken XML"):
        read_timeml(xml.encode(), "")


def test_output_passes_the_official_schema(annotator, sample, checks):
    schema = etree.XMLSchema(etree.parse(checks / "tempeval3.xsd"))
    undated = [replace(document, dct=None) for document in sample]
    for document in annotator.pipe([*sample, *undated, "", "A <b> & \x0c fell today."]):
        assert schema.validate(etree.fromstring(document.to_timeml(anchors=False).encode())), (
            schema.error_log
        )


def test_entities_are_not_expanded_without_bound():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    xml = f'<!DOCTYPE TimeML [<!ENTITY e0 "ha">{entities}]><TimeML>&e9;</TimeML>'
    with pytest.raises(InputError, match="broken XML"):
        read_timeml(xml.encode(), "")


def test_deep_xml_is_read_or_refused_in_one_line():
    def nested(depth):
        return f"<TimeML>{'<s>' * depth}It fell.{'</s>' * depth}</TimeML>".encode()

    assert read_timeml(nested(200), "").text == "It fell."
    with pytest.raises(InputError, match="nested too deeply"):
        read_timeml(nested(100_000), "")


@pytest.mark.parametrize("declared", ["", '<?xml version="1.0" encoding="UTF-8"?>'])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_in_another_encoding(declared, encoding):
    xml = f"{declared}<TimeML><TEXT>The café’s lease ended.</TEXT></TimeML>"
    assert read_timeml(xml.encode(encoding), "").text == "The café’s lease ended."


def test_output_on_the_test_set_passes_the_official_schema(annotator, data, checks):
    schema = etree.XMLSchema(etree.parse(checks / "tempeval3.xsd"))
    documents = annotator.pipe(navytime.read(data / "tempeval3" / "platinum"))
    trees = [etree.fromstring(doc.to_timeml(anchors=False).encode()) for doc in documents]
    assert [schema.validate(tree) for tree in trees] == [True] * 20


def marked_up(creation_id, links):
    return f"""<TimeML><DCT><TIMEX3 {creation_id} value="2001-02-03"/></DCT>
        <TEXT>It <EVENT eid="e1" eiid="ei1">fell</EVENT> in
        <TIMEX3 tid="t0" value="2000">2000</TIMEX3>.
        </TEXT>{links}</TimeML>""".encode()


@pytest.mark.parametrize(
    "link",
    [
        '<TLINK eventInstanceID="ei1" relatedToTime="{}" relType="{}"/>',
        '<TLINK from="e1" to="{}" relType="{}"/>',
        '<TLINK from="#ei1" to="#{}" relType="{}"/>',
        '<TLINK fromID="e1" toID="{}" type="{}"/>',
    ],
)
def test_a_time_in_the_text_may_be_t0_however_links_name_it(link):
    links = link.format("t0", "IS_INCLUDED") + link.format("t1", "BEFORE")
    document = read_timeml(marked_up('tid="t1"', links), "")
    assert [(time.id, time.value) for time in document.times] == [("t2", "2000")]
    assert document.links == (Link("e1", "t2", "IS_INCLUDED"), Link("e1", "t0", "BEFORE"))


def test_an_id_shared_with_the_creation_time_matters_only_to_links():
    assert len(read_timeml(marked_up('tid="t0"', ""), "").periods) == 2
    with pytest.raises(InputError, match="both the creation time and a mention"):
        read_timeml(marked_up('tid="t0"', '<TLINK from="e1" to="t0" relType="BEFORE"/>'), "")


def test_a_link_with_unknown_attributes_is_counted_as_such():
    skipped = Counter()
    read_timeml(marked_up("", '<TLINK left="e1" right="t0"/>'), "", skipped)
    assert skipped == {"links with no known attribute for their source or target": 1}


def test_timex2():
    skipped = Counter()
    xml = """<DOC><DATETIME><TIMEX2 val="2009-12-19T17:00:00">then</TIMEX2></DATETIME><TEXT>
        <TIMEX2 VAL="1941-06-24">two days after <TIMEX2 VAL="1941-06-22">22 June</TIMEX2></TIMEX2>,
        <TIMEX2 val="P3W" mod="APPROX">some three weeks</TIMEX2>,
        <TIMEX2 val="XXXX-XX-XX" set="YES">daily</TIMEX2></TEXT></DOC>"""
    document = read_timeml(xml.encode(), "", skipped)
    assert document.dct == date(2009, 12, 19)
    assert [(time.text, time.type, time.value, time.mod) for time in document.times] == [
        ("two days after 22 June", "DATE", "1941-06-24", None),
        ("some three weeks", "DURATION", "P3W", "APPROX"),
        ("daily", "SET", "XXXX-XX-XX", None),
    ]
    assert skipped == {"TIMEX2s inside another time": 1}
