import shutil
import subprocess

import pytest

from navytime.corpora import load_corpus
from navytime.formats.timeml_writer import to_timeml


@pytest.fixture(scope="session")
def gold():
    return {document.id: document for document in load_corpus("sample")}


@pytest.fixture
def folder_of(tmp_path):
    """Writes documents as TimeML into a new folder."""

    def write(name, documents):
        (tmp_path / name).mkdir()
        for number, document in enumerate(documents):
            (tmp_path / name / f"{number}.tml").write_text(to_timeml(document), encoding="utf-8")
        return str(tmp_path / name)

    return write


@pytest.fixture(scope="session")
def compile_latex():
    """Compiles a report's folder, and returns the log."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex, with booktabs and lmodern")

    def run(folder):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "report.tex"]
        result = subprocess.run(command, cwd=folder, capture_output=True, errors="replace")
        assert result.returncode == 0, result.stdout[-2000:]
        return result.stdout

    return run
