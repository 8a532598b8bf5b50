import csv
import io

import pandas as pd
import pytest

from navytime.core.errors import InputError
from navytime.reports import plots
from navytime.reports.page import fill_page
from navytime.reports.tables import ReportTable, write_report

AWKWARD = ["=1+1", "[a](b)", "*a|b*", "<b>&", "50% $x_^{ \\input", "é 東京", "\x1b[2J\nz", "007"]


def table(name="scores", repeats=1):
    frame = pd.DataFrame({"label": AWKWARD * repeats, "F1": 12.345, "p": float("nan")})
    return ReportTable(name, "100% of a_b", frame, "signed#1", ["A {note"])


def test_text_stays_text():
    rows = list(csv.reader(io.StringIO(table().written("csv"))))
    assert rows[1] == ["'=1+1", "12.345", "", "signed#1"]
    markdown = table().written("markdown")
    for cell in (r"\[a\](b)", r"\*a\|b\*", r"\<b\>\&", "| 007 ", " 12.3 |"):
        assert cell in markdown
    for form in ("table", "markdown", "csv", "latex"):
        assert "\x1b" not in table().written(form)
        assert "nan" not in table().written(form)


def test_latex_compiles_whatever_the_text_and_length(tmp_path, compile_latex):
    write_report(tmp_path, [table(), table("long", repeats=12)])
    assert "too large" not in compile_latex(tmp_path)
    assert r"\midrule" in (tmp_path / "scores.tex").read_text()


def test_a_failed_report_leaves_the_last_one_whole(tmp_path):
    write_report(tmp_path, [table()])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(KeyError):
        write_report(tmp_path, [ReportTable("scores", "", table().frame, "", plot=plots.reliability)])
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.fixture
def reports(tmp_path):
    frame = pd.DataFrame({"gold": ["$a^", "b"], "$a^": [3, 0], "b$": [1, 2]})
    write_report(tmp_path / "cv", [ReportTable("mix", "Mixed up.", frame, "v1", plot=plots.heat_map)])
    return tmp_path


def test_a_page_gets_fresh_tables_and_keeps_its_prose(reports):
    page = reports / "page.md"
    page.write_text("Before.\n<!-- table cv/mix -->\nstale\n<!-- end -->\nAfter.\n")
    assert fill_page(page, reports) == 1
    filled = page.read_text()
    assert filled.startswith("Before.\n<!-- table cv/mix -->\nMixed up.")
    assert filled.endswith("<!-- end -->\nAfter.\n")
    assert "stale" not in filled
    assert "(figures/cv-mix.png)" in filled
    assert (reports / "figures/cv-mix.png").read_bytes().startswith(b"\x89PNG")
    fill_page(page, reports)
    assert page.read_text() == filled


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<!-- table cv/mix --><!-- end --><!-- table cv/lost --><!-- end -->", "lost.md"),
        ("<!-- table cv/mix -->Prose.<!-- table cv/mix --><!-- end -->", "and then <!-- end"),
    ],
)
def test_a_page_that_cannot_be_filled_is_left_alone(reports, text, cause):
    (reports / "page.md").write_text(text)
    with pytest.raises(InputError, match=cause):
        fill_page(reports / "page.md", reports)
    assert (reports / "page.md").read_text() == text
