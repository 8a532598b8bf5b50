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
        write_report(
            tmp_path, [ReportTable("scores", "", table().frame, "", plot=plots.reliability)]
        )
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_interval_shares_its_figures_cell_except_in_csv():
    frame = pd.DataFrame({"F1": [50.0, 40.0], "F1, low": [45.0, None], "F1, high": [55.0, None]})
    shown = ReportTable("scores", "", frame, "v1")
    assert "| 50.0 (45.0–55.0) |\n|             40.0 |" in shown.written("markdown")
    assert "50.0,45.0,55.0" in shown.written("csv")


@pytest.fixture
def reports(tmp_path):
    frame = pd.DataFrame({"gold": ["$a^", "b"], "$a^": [3, 0], "b$": [1, 2]})
    write_report(
        tmp_path / "cv", [ReportTable("mix", "Mixed up.", frame, "v1", plot=plots.heat_map)]
    )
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


def test_a_page_with_a_signatures_slot_signs_once_and_keeps_only_warnings(tmp_path):
    frame, notes = pd.DataFrame({"F1": [1.0]}), ["A remark.", "paper: Warning: seen before."]
    tables = [ReportTable(name, "Caption.", frame, f"test {name}; seed 1", notes) for name in "ab"]
    write_report(tmp_path / "cv", tables)
    page = tmp_path / "page.md"
    slots = ("table cv/a", "signatures", "table cv/b")
    page.write_text("".join(f"<!-- {slot} -->\nstale\n<!-- end -->\n" for slot in slots))
    fill_page(page, tmp_path)
    filled = page.read_text()
    assert filled.count("seed 1") == filled.count("cv: test a, b; seed 1") == 1
    assert filled.count("Warning") == 2
    assert not any(words in filled for words in ("stale", "Caption", "remark"))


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
