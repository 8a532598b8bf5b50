"""Web pages, mail, Markdown, Word, PDF, workbooks, Parquet and gzip."""

import gzip
import io
import json
import socket
import subprocess
import sys
import zipfile
from datetime import date, datetime
from email.message import EmailMessage

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import navytime
from navytime import Columns, InputError
from navytime.readers.inputs import read_entries
from navytime.readers.language import is_foreign

for library in ("trafilatura", "mammoth", "pypdfium2", "pyarrow"):
    pytest.importorskip(library, reason="needs the extra `documents`")

DAY = date(2024, 5, 9)
STORY = [
    "The harbour reopened on Thursday. The authority closed the café on Monday.",
    "The mayor resigned on May 3, 2021.",
]
TEXT = "\n\n".join(STORY)
HEADERS = "From: a@example.org\nDate: Thu, 09 May 2024 23:00:00 -0800\nMIME-Version: 1.0\n"
MBOX_LINE = "From a@example.org Fri May 10 07:00:00 2024\n"


def saved(save):
    save(file := io.BytesIO())
    return file.getvalue()


def pdf(*pages, **options):
    """Each page is a list of (height, text), where no text stands for a picture."""
    from PIL import Image
    from reportlab.lib.utils import ImageReader
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(file := io.BytesIO(), **options)
    for page in pages:
        for height, text in page:
            if text:
                canvas.drawString(72, height, text)
            else:
                canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 72, height)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def word(paragraphs):
    import docx

    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return document


def workbook(**sheets):
    import openpyxl

    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def mail(body, subject="Harbour", subtype="plain"):
    return f"{HEADERS}Subject: {subject}\nContent-Type: text/{subtype}\n\n{body}"


@pytest.fixture(scope="module")
def stories():
    frame = pd.DataFrame({"published": [datetime(2024, 5, 9, 8)], "body": [TEXT]})
    paragraphs = "".join(f"<p>{paragraph}</p>" for paragraph in STORY)
    dateline = "9 May 2024"
    files = {
        "a.txt": f"{dateline}\n\n{TEXT}",
        "a.jsonl": json.dumps({"date": str(DAY), "text": TEXT}),
        "a.csv": frame.to_csv(index=False),
        "a.xlsx": workbook(news=[list(frame), [datetime(2024, 5, 9), TEXT]]),
        "a.parquet": saved(frame.to_parquet),
        "a.html": f'<html><meta itemprop="datePublished" content="{DAY}"><body>{paragraphs}',
        "a.md": f"+++\ndate = {DAY}\n+++\n{TEXT}",
        "a.eml": mail(TEXT),
        "a.mbox": MBOX_LINE + mail(paragraphs, subtype="html"),
        "a.docx": saved(word([dateline, *STORY]).save),
        "a.pdf": pdf([(700, dateline), (670, STORY[0]), (640, STORY[1])]),
    }
    return {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}


@pytest.mark.parametrize("is_packed", [False, True])
def test_one_story_gives_the_same_dates_in_every_format(
    stories, opened, annotator, is_packed, monkeypatch
):
    def dates(document):
        return document.dct, [(event.text, event.anchor.quadruple) for event in document.events]

    monkeypatch.delattr(socket.socket, "__init__")
    expected = dates(annotator(TEXT, DAY))
    assert len(expected[1]) >= 3
    for name, data in stories.items():
        [document] = opened(f"{name}.gz", gzip.compress(data)) if is_packed else opened(name, data)
        assert document.text.removeprefix("9 May 2024\n\n") == TEXT, name
        assert document.id in ("a", "a-1")
        assert dates(annotator(document)) == expected, name


@pytest.mark.parametrize(
    "name", ["a.jsonl", "a.csv", "a.parquet", "a.html", "a.eml", "a.mbox", "a.pdf"]
)
def test_a_format_shows_without_its_ending(stories, opened, name):
    assert opened("a", stories[name]) == opened(name, stories[name])


@settings(max_examples=60)
@given(data=st.data())
def test_a_damaged_file_is_read_or_named(stories, tmp_path_factory, data):
    name = data.draw(st.sampled_from(sorted(stories)))
    at = data.draw(st.integers(0, len(stories[name])))
    rest = stories[name][at + data.draw(st.sampled_from([0, 1, 9, 10**6])) :]
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(stories[name][:at] + data.draw(st.binary(max_size=3)) + rest)
    for entry in read_entries(path, Columns()):
        assert name in (str(entry) if isinstance(entry, InputError) else entry.place)


class TestWebPages:
    def test_scripts_navigation_and_footers_are_not_read(self, opened):
        [page] = opened("story.html")
        assert page.dct == DAY
        assert page.text.split("\n\n") == [
            "Harbour reopens",
            "The harbour reopened on Thursday.",
            "The port authority closed the channel on Monday.",
            "The mayor resigned on May 3, 2021.",
        ]

    def test_headings_items_and_rows_stand_apart(self, opened):
        [page] = opened(
            "a.html",
            """<html><body><header><a href=/>News of 2001</a></header><div class=content>
            <h2>3 March 2021</h2><p>The parties
            signed in 2021<sup><a href="#n">1</a></sup>.</p><p hidden>It sank.</p>
            <h2>2022</h2><ul><li>June 14 - It came<li>July 2 - It <b>left</b></ul>
            <table><tr><td>4 May 2020<td>It fell</table></div>
            <div class=sidebar><a href=/x>A bridge collapsed in 1999</a></div></body></html>""",
        )
        assert page.text.split("\n\n") == [
            "3 March 2021",
            "The parties signed in 2021.",
            "2022",
            "June 14 - It came",
            "July 2 - It left",
            "4 May 2020\tIt fell",
        ]

    @pytest.mark.parametrize(
        ("thing", "day"),
        [
            (
                {"@graph": [{"@type": "NewsArticle", "datePublished": "2024-05-09T23:00-08:00"}]},
                DAY,
            ),
            ({"@type": "NewsArticle", "dateModified": "2024-05-09"}, None),
            ({"@type": "Article", "datePublished": "2003-01-01", "dateModified": str(DAY)}, None),
        ],
    )
    def test_only_a_day_of_publication_is_the_creation_date(self, opened, thing, day):
        script = f'<script type="application/ld+json">{json.dumps(thing)}</script>'
        [page] = opened("a.html", f"<html><head>{script}</head><p>It fell.</p></html>")
        assert (page.dct, page.text) == (day, "It fell.")

    @pytest.mark.parametrize(
        "entry",
        [
            "<h3>{}</h3><p>{}</p>",
            "<div><b>{}</b></div><p>{}</p>",
            "<div><span>{}</span></div><div>{}</div>",
            "<div class=item><div class=date>{}</div><div><p>{}</p></div></div>",
            "<article><header><time>{}</time></header><p>{}</p></article>",
        ],
    )
    def test_a_timeline_keeps_every_entry_under_its_date(self, opened, entry):
        entries = [(f"May {year}", f"Mill {year} closed. {STORY[0]}") for year in range(1990, 1994)]
        teaser = "<article><h2><a href=/x>A bridge fell</a></h2></article>" * ("article" in entry)
        body = "".join(entry.format(*texts) for texts in entries)
        [page] = opened("a.html", f"<html><body><div>{body}{teaser}</div></body></html>")
        assert page.text.split("\n\n") == [text for texts in entries for text in texts]

    def test_a_page_that_a_script_writes_is_named(self, opened):
        assert "no text" in opened("a.html", "<div id=app></div><script>go()</script>")[0]


class TestMail:
    @pytest.mark.parametrize("name", ["base64.eml", "quoted-printable.eml"])
    def test_the_body_is_decoded_and_dated_by_its_header(self, opened, name):
        [message] = opened(name)
        assert (message.dct, message.meta) == (DAY, {"from": "a@example.org", "title": "Harbour"})
        assert message.text.endswith("on Monday and evacuated the café at the ferry terminal.")

    @pytest.mark.parametrize(
        "body",
        [
            "We signed.\n\nOn Tue, 7 May 2024 at 10:00, Ann <b@example.org>\nwrote:\n> It fell.",
            "On 7 May 2024, Ann wrote:\n> It fell.\n\nWe signed.\n\n> It rose.",
            "We signed.\n\n-----Original Message-----\nFrom: Ann\nSent: 5/7/2024 9:00\n\nIt fell.",
            "We signed.\n\nFrom: Ann\nSent: Tuesday, May 7, 2024\nTo: Bob\nSubject: x\n\nIt fell.",
            "We signed.\n-- \nBob, who joined in 1999",
            "We signed.\n-- \nBob, who joined in 1999\n\nOn 7 May 2024, Ann wrote:\n> It fell.",
            "<p>We signed.<p>On 7 May 2024, Ann wrote:<blockquote type=cite><p>It fell.",
        ],
    )
    def test_quoted_replies_and_signatures_are_left_out(self, opened, body):
        [message] = opened("a.eml", mail(body, "Re: x", "html" if body[0] == "<" else "plain"))
        assert message.text == "We signed."

    @pytest.mark.parametrize(
        "body", ["On Monday, the judge wrote:\nit failed.", "From: Oslo\nTo: Bergen\nWe left."]
    )
    def test_prose_that_looks_like_a_quotation_stays(self, opened, body):
        assert opened("a.eml", mail(body))[0].text == body

    def test_a_forwarded_message_has_its_own_date(self, opened):
        body = (
            "See this.\n\n--- Forwarded message ---\nFrom: Ann\nDate: Mon, May 6, 2024 at 10:00 AM"
        )
        messages = opened("a.eml", mail(f"{body}\nSubject: x\n\nIt fell today.", "Fwd: x"))
        assert [(message.id, message.dct.day, message.text) for message in messages] == [
            ("a", 9, "See this."),
            ("a-forwarded-1", 6, "It fell today."),
        ]

    def test_an_attached_message_is_read_and_other_attachments_are_named(self, tmp_path):
        outer, inner = EmailMessage(), EmailMessage()
        inner["Date"] = "Thu, 09 May 2024 08:00:00 +0000"
        inner.set_content("It fell.")
        outer.set_content("See these.")
        outer.add_attachment(inner)
        outer.add_attachment(b"%PDF-1", "application", "pdf", filename="claim.pdf")
        (tmp_path / "a.eml").write_bytes(bytes(outer))
        with pytest.warns(UserWarning, match="attachments are not read: claim.pdf"):
            found = [(message.dct, message.text) for message in navytime.read(tmp_path / "a.eml")]
        assert found == [(None, "See these."), (DAY, "It fell.")]

    def test_a_bad_message_spoils_no_other_in_a_mailbox(self, opened):
        messages = [
            mail(">From then on it fell."),
            mail("x", subtype="plain; charset=no"),
            mail("B"),
        ]
        first, bad, last = opened("a.mbox", "".join(f"{MBOX_LINE}{one}\n\n" for one in messages))
        assert (first.text, last.text, last.id) == ("From then on it fell.", "B", "a-3")
        assert "a.mbox, message 2: unknown encoding" in bad


class TestMarkdown:
    def test_marks_and_addresses_are_not_read(self, opened):
        [document] = opened("story.md")
        assert document.dct == DAY
        assert document.text.split("\n\n") == [
            "Harbour reopens",
            "The harbour reopened on Thursday. The port authority closed the channel on Monday.",
            "The mayor resigned on May 3, 2021.",
        ]

    def test_items_stand_apart_and_a_year_is_no_items_number(self, opened):
        text = "## 2022\n- It came\n- It left\n\n1998. It closed\n\n```\nrun(2001)\n```\n"
        text += "Shut in\n2003. So."
        assert opened("a.md", text)[0].text.split("\n\n") == [
            "2022",
            "It came",
            "It left",
            "1998. It closed",
            "Shut in\n2003. So.",
        ]

    def test_front_matter_without_a_whole_date(self, opened):
        assert opened("a.md", "---\npublished: true\n---\nIt fell.")[0].dct is None
        assert "lacks a day" in opened("a.md", "---\ndate: May 2024\n---\nIt fell.")[0]
        assert opened("a.md", "---\nIt fell.\n\n---\n")[0].text == "It fell."


def test_word_keeps_headings_items_and_rows_apart_and_has_no_date(opened):
    document = word([])
    document.add_heading("2022")
    for item in ("It came", "It left"):
        document.add_paragraph(item, "List Bullet")
    day, fact = document.add_table(1, 2).rows[0].cells
    day.text, fact.text = "4 May 2020", "It fell"
    [read] = opened("a.docx", saved(document.save))
    assert (read.dct, read.text) == (None, "2022\n\nIt came\n\nIt left\n\n4 May 2020\tIt fell")


class TestPdf:
    def test_the_time_of_saving_is_no_creation_date(self, opened):
        [document] = opened("story.pdf")
        assert (document.dct, document.text[:33]) == (None, "The harbour reopened on Thursday.")

    def test_pages_and_broken_words_are_joined(self, opened):
        first = [
            "The council re-",
            "opened it after a three-",
            "day strike in mid-",
            "May and clo-",
        ]
        pages = (
            [(700, "2021"), *zip(range(670, 0, -14), first, strict=False)],
            [(700, "sed it on"), (686, "Monday."), (656, "It sank.")],
        )
        framed = (
            [(800, "Printed 2 January 2025"), *lines, (140, f"Page {number} of 2")]
            for number, lines in enumerate(pages, 1)
        )
        assert opened("a.pdf", pdf(*framed))[0].text == (
            "2021\n\nThe council reopened it after a three-day strike in mid-May and closed it on\n"
            "Monday.\n\nIt sank."
        )

    @pytest.mark.parametrize(("last", "between"), [("It fell.", "\n\n"), ("It fell in Jan.", "\n")])
    def test_a_page_starts_a_paragraph_only_after_a_sentence(self, opened, last, between):
        assert (
            opened("a.pdf", pdf([(700, last)], [(700, "2021")]))[0].text == f"{last}{between}2021"
        )

    def test_a_scan_and_a_password_are_named(self, opened, tmp_path):
        scan, typed = [(400, None), (40, "7")], [(700, "It fell.")]
        assert "a scan" in opened("a.pdf", pdf(scan))[0]
        assert "needs a password" in opened("a.pdf", pdf(typed, encrypt="word"))[0]
        (tmp_path / "b.pdf").write_bytes(pdf(typed, scan))
        with pytest.warns(UserWarning, match="no text on page 2"):
            assert [document.text for document in navytime.read(tmp_path / "b.pdf")] == ["It fell."]


def test_a_workbook_gives_the_rows_of_each_visible_sheet_of_texts(opened):
    data = workbook(
        notes=[["Made by hand"]],
        may=[[], ["Articles"], ["ID", "Date", "Text", "Page"], [7, date(2024, 4, 3), "A", 2], []],
        hidden=[["text"], ["Draft"]],
        june=[[], [], [None, "body", "published"], [None, "B", "soon"], [None, "C", None]],
    )
    first, bad, last = opened("a.xlsx", data)
    assert (first.id, first.dct, first.meta) == ("7", date(2024, 4, 3), {"Page": "2"})
    assert "a.xlsx, sheet june, row 4: 'soon' is not a date" in bad
    assert (last.text, last.dct) == ("C", None)
    assert "--text-column" in opened("a.xlsx", workbook(one=[["words"], ["A"]]))[0]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("story.rtf", None, "this is RTF"),
        ("a.txt", "{\\rtf1 It fell.}", "this is RTF"),
        ("a.tex", "It fell.", "this is LaTeX"),
        ("a.doc", b"\xd0\xcf\x11\xe0\0", "this is an old Word file"),
        ("a.txt", "<feed><entry>It fell.</entry></feed>", "this is XML"),
        ("a.xlsx", b"PK\3\4", "damaged"),
        ("a.docx", "It fell.", "not what its name says"),
        ("a.pdf", "%PDF-1.3", "damaged"),
        ("a.xlsx", "", "empty"),
        ("a.csv", "date,text\n45336,It fell.", "a spreadsheet's count of days"),
        ("a.txt.gz", gzip.compress(b"It fell.", mtime=0)[:-9], "damaged"),
    ],
)
def test_what_cannot_be_read_is_named(opened, name, content, cause):
    [complaint] = opened(name, content)
    assert name in complaint
    assert cause in complaint


def test_a_missing_library_names_the_extra(opened, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    monkeypatch.delitem(sys.modules, "navytime.readers.pdf", raising=False)
    assert "pip install '.[documents]'" in opened("story.pdf")[0]


def test_only_text_that_is_plainly_not_english_is_foreign(opened, gold):
    assert is_foreign(opened("german.txt")[0].text)
    assert is_foreign("港口于星期一关闭，市长随后辞职。" * 5)
    headlines = (
        "1990 Mill opens\n1995 Workers strike over pay\n2001 Owner sells mill\n2004 Fire guts roof"
    )
    assert not any(map(is_foreign, [headlines, "", "Ja.", *(doc.text for doc in gold.values())]))


UNDER_A_CAP = """
import resource, sys
from pathlib import Path
from navytime.readers.inputs import Columns, read_entries

resource.setrlimit(resource.RLIMIT_AS, (900 << 20, 900 << 20))
for name in sys.argv[1:]:
    print(*read_entries(Path(name), Columns()))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
def test_the_size_limit_holds_after_unpacking(tmp_path, monkeypatch):
    # Gzip members may follow one another, so two gigabytes cost little to make.
    one_line, lines = (
        gzip.compress(piece * 1000) * 2000 for piece in (b"a" * 1000, b"a" * 999 + b"\n")
    )
    files = {
        f"a.{ending}.gz": one_line for ending in ("txt", "html", "jsonl", "csv", "tml", "mbox")
    }
    files["b.json.gz"] = gzip.compress(b"[\n") + lines
    files["b.csv.gz"] = gzip.compress(b'text\n"') + lines
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    with zipfile.ZipFile(
        tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        archive.writestr("word/document.xml", b" " * 100_000_001)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    paths = [tmp_path / name for name in [*files, "a.docx"]]
    said = subprocess.check_output([sys.executable, "-c", UNDER_A_CAP, *paths], text=True)
    assert ["over the limit" in line for line in said.splitlines()] == [True] * len(paths), said
