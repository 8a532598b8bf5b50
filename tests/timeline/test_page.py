"""The HTML page, in headless Chromium."""

import shutil

import pytest

import navytime


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    """Opens the documents' page, which must raise no error and ask for nothing else."""
    page, faults, path = browser.new_page(), [], tmp_path / "page.html"
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))

    def show(documents, width=1280):
        navytime.write(documents, path)
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(path.as_uri())
        return page

    yield show
    page.close()
    assert faults == []


@pytest.fixture
def crowded(story):
    week = [(f"Mill{n} closed it", f"2024-05-{6 + n // 10:02}") for n in range(50)]
    return [story(("Town opened it", "1921-06-01"), *week)]


def centre(page, subject):
    box = page.locator(".row", has_text=f"{subject} ").locator("i").bounding_box()
    return box["x"] + box["width"] / 2


def test_selecting_an_event_shows_its_sentence_evidence_and_links(show, annotator):
    page = show([annotator("It rained 🌧️ 👩‍🔬. The harbour closed on Monday.", "2024-05-09")])
    page.locator("#text mark.event", has_text="closed").click()
    detail = " ".join(page.locator("#detail").inner_text().split())
    assert "Sentence The harbour closed on Monday. Evidence “Monday” (2024-05-06) Links" in detail
    assert "closed during “Monday”" in detail
    assert page.locator("mark.evidence").all_inner_texts() == ["Monday"]
    assert "6 May 2024" in page.get_by_role("option", selected=True).first.inner_text()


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
    assert "Mill5" in page.locator("#rows h2 + .row").inner_text()


def test_one_old_event_does_not_crush_a_busy_week(show, crowded):
    page = show(crowded)
    assert centre(page, "Mill0") - centre(page, "Town") > 40
    assert centre(page, "Mill10") - centre(page, "Mill0") > 40


def test_it_works_by_keyboard(show, crowded):
    page = show(crowded)
    while page.evaluate("document.activeElement.id") != "rows":
        page.keyboard.press("Tab")
    for key in ("ArrowDown", "End", "ArrowUp", "+", "+"):
        page.keyboard.press(key)
    assert page.locator("#detail h2").inner_text() == "10 May 2024: Mill48 closed it"
    assert " of 51 events" in page.locator("#count").inner_text()
    page.keyboard.press("0")
    assert page.locator("#count").inner_text() == "51 events in 1 document"


def test_a_narrow_screen_needs_no_sideways_scrolling(show, story):
    page = show([story((f"Mill closed {'x' * 300}", "2024-05-06"), name="n" * 200)], width=360)
    page.locator(".row").click()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".track").bounding_box()["width"] > 300


def test_a_hundred_documents_can_be_searched(show, story):
    documents = [
        story(
            *((f"Mill{n}x{m} closed it", f"{1900 + n}-05-{m + 1:02}") for m in range(20)),
            name=f"doc{n}",
        )
        for n in range(100)
    ]
    page = show(documents)
    page.get_by_role("searchbox").fill("mill77x13")
    assert page.locator("#count").inner_text() == "1 of 2000 events in 100 documents"
    page.locator(".row:not([hidden])").click()
    assert page.locator("#documents option:checked").inner_text() == "doc77"


def test_text_stays_text(show, story):
    markup = "</script><img/src=x/onerror=alert(1)><!--$data"
    document = story(
        (f"{markup} closed {markup}", "2024-05-06"), name=markup, meta={markup: markup}
    )
    page = show([document])
    page.locator(".row").click()
    assert page.locator("#text").text_content() == document.text
    assert page.locator("img").count() == 0


def test_an_empty_page_says_so(show):
    assert show([]).locator("#count").inner_text() == "0 events in 0 documents"
