"""Draw the page for examples/articles.csv into a PNG file. Needs Chromium on PATH."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import navytime

ARTICLES = Path(__file__).parents[1] / "examples" / "articles.csv"


def main(picture: str) -> None:
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        path = Path(folder, "timeline.html")
        documents = navytime.load().pipe(navytime.read(ARTICLES))
        navytime.write(documents, path, title="Port Alder")
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 860})
        page.goto(path.as_uri())
        page.locator("#text mark.event", has_text="closed").click()
        page.mouse.move(0, 0)
        page.screenshot(path=picture)


if __name__ == "__main__":
    main(sys.argv[1])
