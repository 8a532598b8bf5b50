import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

import navytime
from navytime.corpora import load_corpus
from navytime.syntax.builtin import BuiltinParser
from navytime.writers.timeml import to_timeml

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

DATA = Path(os.environ["NAVYTIME_DATA"]).resolve() if os.environ.get("NAVYTIME_DATA") else None


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NAVYTIME_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def data():
    if DATA is None or not (DATA / "tempeval3" / "platinum").is_dir():
        pytest.skip("needs the corpora in NAVYTIME_DATA")
    return DATA


@pytest.fixture(scope="session")
def checks(data):
    if not (data.parent / "checks").is_dir():
        pytest.skip("needs the official scorer's vectors in checks/, beside NAVYTIME_DATA")
    return data.parent / "checks"


@pytest.fixture(scope="session")
def parser():
    return BuiltinParser()


@pytest.fixture(scope="session")
def annotator():
    return navytime.load()


@pytest.fixture(scope="session")
def sample(parser):
    return parser.predict(load_corpus("sample"))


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
