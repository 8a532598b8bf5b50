"""The spaCy component."""

import subprocess
import sys
from configparser import ConfigParser
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import navytime

spacy = pytest.importorskip("spacy")
TEXT = "Prices fell on Monday."


@pytest.fixture(scope="module")
def entry_point():
    setup = ConfigParser()
    setup.read(Path(__file__).parents[2] / "setup.cfg")
    return setup["options.entry_points"]["spacy_factories"].strip()


@pytest.fixture(scope="module")
def nlp(entry_point):
    name, value = entry_point.split(" = ")
    EntryPoint(name, value, "spacy_factories").load()
    nlp = spacy.blank("en")
    nlp.add_pipe(name, config={"dct": "2024-05-09"})
    return nlp


def test_spacy_finds_the_component_and_waits_for_nothing_heavy(entry_point, tmp_path):
    installed = tmp_path / "component-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: component\nVersion: 1\n")
    (installed / "entry_points.txt").write_text(f"[spacy_factories]\n{entry_point}\n")
    script = (
        f"import sys; sys.path.append({str(tmp_path)!r}); import spacy;"
        "print(spacy.blank('en').has_factory('navytime'), 'navytime.annotator' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True False\n"


def test_a_doc_gets_what_the_annotator_gives(nlp, annotator):
    doc = nlp(TEXT)
    expected = annotator(TEXT, dct="2024-05-09")
    assert doc._.navytime == expected
    (event,), (time,) = doc.spans["navytime_events"], doc.spans["navytime_times"]
    assert (event.text, event._.navytime) == ("fell", expected.events[0])
    assert (time.text, time.label_, time._.navytime.value) == ("Monday", "DATE", "2024-05-06")
    assert doc[:1]._.navytime is None and nlp.make_doc(TEXT)._.navytime is None


def test_each_doc_may_have_its_creation_date(nlp):
    dated = nlp.make_doc(TEXT)
    dated._.dct = "March 5, 2021"
    docs = nlp.pipe([dated, "", TEXT])
    values = [[time.value for time in doc._.navytime.times] for doc in docs]
    assert values == [["2021-03-01"], [], ["2024-05-06"]]
    dated._.dct = "03/04/2021"
    with pytest.raises(navytime.InputError, match="03/04/2021"):
        list(nlp.pipe([dated]))


def test_spans_widen_to_spacys_tokens(nlp):
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words=["Prices fell", "on", "Monday."]))
    (event,) = doc.spans["navytime_events"]
    assert (event.text, event._.navytime.text) == ("Prices fell", "fell")


def test_docs_and_the_pipeline_can_be_saved(nlp, tmp_path):
    doc = nlp(TEXT)
    saved = spacy.tokens.DocBin(docs=[doc], store_user_data=True).to_bytes()
    (restored,) = spacy.tokens.DocBin(store_user_data=True).from_bytes(saved).get_docs(nlp.vocab)
    assert restored.spans["navytime_events"][0]._.navytime == doc._.navytime.events[0]
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path)(TEXT)._.navytime == doc._.navytime
