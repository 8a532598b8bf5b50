import gc
from pathlib import Path

import pytest

from navytime import Annotator
from navytime.__main__ import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, annotator):
    """Run `annotate` in a folder that holds a.txt; give its exit code, output and notes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "navytime.cli.job.Annotator",
        lambda **settings: Annotator(**settings) if settings else annotator,
    )
    Path("a.txt").write_text("Prices fell on Monday.")

    def run(arguments):
        code = main(["annotate", *arguments.split()])
        out, err = capsys.readouterr()
        return code, out, err.splitlines()

    thresholds = gc.get_threshold()
    yield run
    gc.set_threshold(*thresholds)
