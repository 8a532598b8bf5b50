"""Published figures, and ours set beside them."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

# By row, then by column.
Figures = Mapping[str, Mapping[str, float]]


def published(section: str) -> dict[str, Any]:
    """The `benchmarks` or the `papers` of published.toml."""
    return dict(tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))[section])


def beside(ours: Figures, theirs: Figures) -> pd.DataFrame:
    """Our figures, each column followed by the published one if there is any."""
    rows = list({**ours, **theirs})
    frame = pd.DataFrame({"row": rows})
    for column in dict.fromkeys(name for row in ours.values() for name in row):
        for heading, figures in ((column, ours), (f"{column} (published)", theirs)):
            cells = [figures.get(row, {}).get(column) for row in rows]
            if any(cell is not None for cell in cells):
                frame[heading] = pd.Series(cells, dtype=float)
    return frame
