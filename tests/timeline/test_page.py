"""The HTML page, in headless Chromium."""

import csv
import io
import random
import re
import shutil
from dataclasses import replace
from urllib.parse import urlencode

import pytest

import navytime
from navytime.timeline.filters import STATUSES
from navytime.timeline.rows import BASES

NAMES = (
    "Oman woman Zoë ZOE O’Neill o'neill Straße STRASSE Işık ISIK C++ a.b aXb ΟΔΟΣ οδος 東京".split()
)
DAYS = ["2023-12-31", "2024-02-29", "2024-05-06", "2024-05-09", "2025-01-01"]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def tab(browser):
    """One for all the tests, because opening it takes longer than they do."""
    tab = browser.new_page()
    tab.set_default_timeout(10_000)
    return tab


@pytest.fixture
def show(tab, tmp_path):
    """Opens the documents' page, which must raise no error and ask for nothing else."""
    faults, path = [], tmp_path / "page.html"
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda request: request.url == path.as_uri() or faults.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def show(documents, width=1280, **options):
        navytime.write(documents, path, **options)
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(path.as_uri())
        return tab

    yield show
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


@pytest.fixture
def crowded(story):
    week = [(f"Mill{n} closed it", f"2024-05-{6 + n // 10:02}") for n in range(50)]
    return [story(("Town opened it", "1921-06-01"), *week)]


@pytest.fixture
def varied(story):
    """Stories with every kind of date and label, repeats, and names that are hard to match."""
    chance = random.Random(0)

    def sentence():
        first, last = sorted(chance.choices(DAYS, k=2))
        days = chance.choice([first, f"{first} {last}", f"? {last}", f"{first} ?", "?"])
        words = f"{chance.choice(NAMES)} {chance.choice(['sued', 'met'])} {chance.choice(NAMES)}"
        return words, days, chance.choice(BASES), chance.choice(STATUSES[:3])

    sentences = [sentence() for _ in range(120)]
    documents = []
    for number in range(6):
        meta = {"note": chance.choice(['=1+1, "x";@y', "-5", "plain"])}
        document = story(*chance.sample(sentences, 30), name=f"d{number}", meta=meta)
        events = (
            replace(event, key=chance.random() < 0.7, names=tuple(chance.sample(NAMES, number % 2)))
            for event in document.events
        )
        documents.append(replace(document, events=tuple(events)))
    return documents


def centre(page, subject):
    box = page.locator(".row", has_text=f"{subject} ").locator("i").bounding_box()
    return box["x"] + box["width"] / 2


def subjects(page):
    return [fact.split()[0] for fact in page.locator(".fact").all_inner_texts()]


def words(page, selector):
    return " ".join(page.locator(selector).inner_text().split())


def is_on_screen(page):
    """Whether the selected row lies wholly between the axis and the foot of the list."""
    row, axis, scroller = (
        page.locator(selector).bounding_box()
        for selector in (".row[aria-selected]", "#axis", "#scroller")
    )
    room = scroller["y"] + scroller["height"] - row["height"]
    return axis["y"] + axis["height"] <= row["y"] <= room + 1


def downloads(page, queries):
    """What the button would save for each of these addresses."""
    script = """async queries => {
      const files = [];
      document.body.hidden = true;  // Nothing needs laying out.
      URL.createObjectURL = (file) => files.push(file) && "#";
      HTMLAnchorElement.prototype.click = () => {};
      for (const query of queries) {
        history.replaceState(null, "", `#${query}`);
        dispatchEvent(new Event("hashchange"));
        document.getElementById("download").click();
      }
      return Promise.all(files.map((file) => file.text()));
    }"""
    return page.evaluate(script, [urlencode(query, doseq=True) for query in queries])


def test_every_filter_gives_what_the_command_gives(show, varied, tmp_path):
    chance = random.Random(1)
    starts = ["2024", "Feb 2024", "2024-Q2", "6 May 2024", "May 9, 2024", "29.02.2024", "2024/5/7"]
    filters = [{"about": [name]} for name in [*NAMES, "man", "oman  sued", "neill"]]
    filters += [{side: day} for side in ("start", "end") for day in starts]
    choices = {"about": NAMES, "basis": BASES, "status": STATUSES}
    for _ in range(12):
        some = {name: chance.sample(choices[name], 2) for name in chance.sample([*choices], 2)}
        filters.append(some | chance.choice([{}, {"start": "2024", "end": "2024-05-06"}]))
    filters = [
        {"events": ("key", "all")[n % 2], **some} for n, some in enumerate([{}, {}, *filters])
    ]
    expected, queries = [], []
    for some in filters:
        navytime.write(varied, tmp_path / "out.csv", **some)
        expected.append((tmp_path / "out.csv").read_bytes().decode())
        typed = {"about": " OR ".join(some.get("about", ()))}
        queries.append(some | typed | {"from": some.get("start", ""), "to": some.get("end", "")})
    assert len(set(expected)) > 30
    assert downloads(show(varied), queries) == expected


def test_the_controls_filter_and_the_view_is_kept_in_the_address(show, varied):
    page = show(varied)
    assert " key facts in 6 documents" in words(page, "#count")
    for label in ("All events", "stated", "negated"):
        page.get_by_label(label, exact=True).check()
    page.get_by_label("From", exact=True).fill("2024")
    page.locator(".row").last.click()
    before = words(page, "body")
    page.reload()
    assert words(page, "body") == before
    with page.expect_download() as download:
        page.get_by_text("Download CSV").click()
    rows = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    frame = navytime.to_frame(varied, start="2024", basis="stated", status="negated")
    assert [row["subject"] for row in rows] == frame.subject.tolist() != []
    assert subjects(page) == [name[0].upper() + name[1:] for name in frame.subject]


def test_search_reaches_the_documents_columns_after_their_sentences(show, story):
    first = story(("Mill closed it", "2020-01-01"), meta={"paper": "Oman Courier"})
    page = show([first, story(("Oman won it", "2021-01-01"), name="b")])
    page.get_by_role("searchbox").fill("courier")
    assert subjects(page) == ["Mill"]
    page.get_by_role("searchbox").fill("oman")
    assert subjects(page) == ["Oman"]
    page.get_by_label("Add 1 from documents").check()
    assert subjects(page) == ["Oman", "Mill"]


def test_a_week_comes_first_on_a_labelled_axis(show, story):
    days = {"Open": "1974-01-01 ?", "Year": "2024-01-01 2024-12-31", "Day": "2024-05-08"}
    days |= {"Later": "2024-06-01", "Undated": "?"}
    page = show([story(*((f"{name} shut it", bounds) for name, bounds in days.items()))])
    page.get_by_label("From", exact=True).fill("2024-05-06")
    page.get_by_label("To", exact=True).fill("12 May 2024")
    assert subjects(page) == ["Day"]
    page.get_by_label("Add 2 that may fall in this period").check()
    assert subjects(page) == ["Day", "Year", "Open"]
    assert words(page, "#ticks") == " ".join(f"{day} May 2024" for day in range(6, 13))
    page.locator("#rows").press("Home")
    for _ in range(4):
        page.keyboard.press("+")
    assert words(page, "#ticks") == "8 May 2024"
    page.keyboard.press("ArrowRight")
    assert words(page, "#ticks") == "9 May 2024"
    for _ in range(12):
        page.keyboard.press("-")
    assert words(page, "#count") == "5 key facts in 1 document"


def test_a_date_that_cannot_be_read_says_why(show, story):
    page = show([story(("Mill closed it", "2024-05-06"))])
    causes = {"2023-02-29": "not a date", "03/04/2024": "one of two days", "soon": "not a date"}
    for typed, cause in causes.items():
        page.get_by_label("From", exact=True).fill(typed)
        page.keyboard.press("Enter")
        assert typed in words(page, "#fault") and cause in words(page, "#fault")


def test_the_search_and_the_selection_outlast_each_other(show, story):
    page = show([story(*((f"Mill{n} shut gate {n % 2}", f"{1500 + n}-05-06") for n in range(400)))])
    page.locator("#text mark").nth(301).click()
    page.get_by_role("searchbox").fill("gate 1")
    assert "Mill301" in words(page, ".row[aria-selected]") and is_on_screen(page)
    page.locator("#text mark").nth(300).click()
    assert page.get_by_role("searchbox").input_value() == "gate 1"
    assert words(page, ".stray").startswith("Selected, but not in this view")
    assert "Mill300" in words(page, ".stray") and is_on_screen(page)
    assert words(page, "#count").startswith("200 of 400")


def test_rows_are_drawn_as_they_are_needed_and_all_are_printed(show, story):
    page = show([story(*((f"Mill{n} shut it", f"{1500 + n}-05-06") for n in range(220)))])
    assert page.locator(".row").count() < 220
    page.evaluate("document.getElementById('scroller').scrollTop = 1e6")
    page.locator(".row", has_text="Mill219").wait_for()
    sheets = len(re.findall(rb"/Type /Page\b", page.pdf()))
    assert page.locator(".row").count() == 220 and sheets >= 220 / 30


def test_selecting_an_event_shows_its_sentence_evidence_and_links(show, annotator):
    page = show([annotator("It rained 🌧️ 👩‍🔬. The harbour closed on Monday.", "2024-05-09")])
    page.locator("#text mark.event", has_text="closed").click()
    detail = words(page, "#detail")
    assert "Sentence The harbour closed on Monday. Evidence “Monday” (6 May 2024)" in detail
    assert "closed during “Monday”" in detail
    assert page.locator("#text .evidence").all_inner_texts() == ["Monday"]
    assert "6 May 2024" in words(page, ".row[aria-selected]")


def test_times_are_explained_in_words(show, annotator):
    text = "Now it runs every Friday. It ran for two days, and stopped at 3 p.m. on Monday."
    page = show([annotator(text, "2024-05-09", only="times")])
    assert page.locator("#text mark").evaluate_all("marks => marks.map(mark => mark.title)") == [
        "the present", "a time that recurs", "a length of time", "6 May 2024, 15:00", "6 May 2024",
    ]  # fmt: skip
    page.locator("#text mark").first.click()
    assert words(page, "#detail") == "“Now”: the present"


def test_documents_go_by_headline_and_the_detail_follows_them(show, story):
    shared = ("Mill closed it", "2024-05-06")
    page = show(
        [
            story(shared, meta={"Headline": "Mill shuts"}),
            story(("Town wept on", "2024-05-07"), shared, name="b", meta={"title": "Tears"}),
            story(("Dock opened it", "2024-05-08"), name="c"),
        ]
    )
    assert page.locator("option").all_inner_texts() == ["Mill shuts", "Tears", "Dock opened it."]
    page.locator(".row").first.click()
    page.get_by_label("Document", exact=True).select_option(label="Tears")
    assert words(page, "#text .chosen") == "closed"
    assert page.locator("#detail button").all_inner_texts() == ["Mill shuts"]
    page.get_by_label("Document", exact=True).select_option(index=2)
    assert "Mill" not in words(page, "#side section:first-of-type")


def test_a_filtered_page_says_so_and_holds_only_what_passed(show, story):
    kept = story(("Mill closed it", "2024-05-06"), ("Town wept on", "2024-05-07"))
    page = show([kept, story(("Spy hid it", "2024-05-06"), name="b")], about="mill", start="2024")
    assert page.title() == words(page, "h1") == "Timeline: mill"
    assert words(page, "#made-with").endswith("about “mill”; from 1 January 2024.")
    assert page.locator("#text mark").all_inner_texts() == ["closed"]
    assert "Spy" not in page.content()


@pytest.mark.parametrize(
    ("events", "first_view", "can_switch"),
    [(None, ["Mill"], True), ("all", ["Mill", "Smith"], True), ("key", ["Mill"], False)],
)
def test_events_chooses_the_first_view(show, story, events, first_view, can_switch):
    document = story(("Mill closed it", "2024-05-06"), ("Smith said so", "2024-05-07"))
    closed, said = document.events
    page = show([replace(document, events=(closed, replace(said, key=False)))], events=events)
    assert (subjects(page), page.get_by_label("All events").is_visible()) == (
        first_view,
        can_switch,
    )
    page.get_by_role("searchbox").fill("smith")
    assert page.get_by_text("Show 1 other event").is_visible() == (events is None)


def test_days_spans_and_uncertain_bounds_are_drawn_differently(show, story):
    bounds = {
        "2020-05-06": ["day"],
        "2021-01-01 2021-01-01 2021-03-01 2021-03-01": ["span"],
        "2022-01-01 2022-12-31": ["uncertain"],
        "? 2023-05-09": ["uncertain open-start"],
        "2024-01-01 2024-02-01 2024-05-09 ?": ["uncertain", "span", "uncertain open-end"],
        "?": [],
    }
    page = show([story(*((f"Mill{n} shut it", days) for n, days in enumerate(bounds)))])
    kinds = "rows => rows.map(row => [...row.querySelectorAll('i')].map(mark => mark.className))"
    assert page.locator(".row").evaluate_all(kinds) == list(bounds.values())
    assert "Mill5" in words(page, "#rows h2 + div")


def test_each_basis_looks_different(show, story):
    page = show([story(*((f"Mill{basis} shut it", "2024-05-06", basis) for basis in BASES))])
    colours = "marks => marks.map(mark => getComputedStyle(mark, '::after').backgroundColor)"
    assert len(set(page.locator(".row i").evaluate_all(colours))) == 3
    assert words(page, ".row.inferred .when") == "6 May 2024 · inferred"


def test_one_old_event_does_not_crush_a_busy_week(show, crowded):
    page = show(crowded)
    assert centre(page, "Mill0") - centre(page, "Town") > 40
    assert centre(page, "Mill10") - centre(page, "Mill0") > 40
    assert re.fullmatch("1 Jun 1921 .* 10 May 2024", words(page, "#ticks"))


def test_it_works_by_keyboard(show, crowded):
    page = show(crowded)
    page.get_by_label("alleged").press("Tab")
    for key in ("ArrowDown", "End", "ArrowUp", "+", "+"):
        page.keyboard.press(key)
    assert words(page, "#detail h2") == "10 May 2024: Mill48 closed it"
    assert " of 51 key facts" in words(page, "#count")
    page.keyboard.press("0")
    assert words(page, "#count") == "51 key facts in 1 document"
    page.get_by_label("Document", exact=True).press("Tab")
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert words(page, "#detail h2") == "10 May 2024: Mill46 closed it"


def test_right_to_left_words_do_not_reorder_their_neighbours(show, story):
    page = show([story(("שלום עולם 12", "2024-05-06"))])
    places = "parts => parts.map(part => part.getBoundingClientRect().x)"
    starts = page.locator(".fact bdi").evaluate_all(places)
    assert len(starts) == 3 and starts == sorted(starts)
    isolation = page.locator("#text mark").evaluate("mark => getComputedStyle(mark).unicodeBidi")
    assert isolation == "isolate"


def test_a_phone_needs_no_sideways_scrolling_and_has_room_for_a_finger(show, story):
    page = show([story((f"Mill closed {'x' * 300}", "2024-05-06"), name="n" * 200)], width=360)
    assert page.locator(".track").bounding_box()["width"] > 300
    sizes = "all => all.map(one => Math.min(one.offsetWidth, one.offsetHeight)).filter(Boolean)"
    for opener in (".row", "#unfold"):
        page.locator(opener).click()
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert min(page.locator("button, select, label, [type=search]").evaluate_all(sizes)) >= 44


def test_text_stays_text(show, story):
    markup = "</title></script><img/src=x/onerror=alert(1)><!--$data"
    document = story(
        (f"{markup} closed {markup}", "2024-05-06"), name=markup, meta={markup: markup}
    )
    page = show([document], title=markup, about=markup)
    page.locator(".row").click()
    assert page.locator("#text").text_content() == document.text
    assert (page.title(), page.locator("img").count()) == (markup, 0)


def test_it_works_in_a_notebook(show, crowded):
    page = show([])
    page.goto("about:blank")
    frame = navytime.AnnotatedDocument.of(crowded[0])._repr_html_()
    page.set_content(frame)
    page.frame_locator("iframe").locator(".row").first.click()
    assert "Town opened it" in page.frame_locator("iframe").locator("#detail").inner_text()


def test_an_empty_result_says_so(show, crowded):
    assert words(show([]), "#empty") == "No key facts were found."
    page = show(crowded)
    page.get_by_role("searchbox").fill("mil")
    assert words(page, "#empty").startswith("No key facts pass these filters: about “mil”.")
