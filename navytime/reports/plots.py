"""Pictures of the reports' frames."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure


def _panels(count: int, width: float = 4.5, height: float = 3.6) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(width * count, height), layout="constrained")
    panels = list(figure.subplots(1, count, squeeze=False)[0])
    for panel in panels:
        panel.spines[["top", "right"]].set_visible(False)
    return figure, panels


def _literal(labels: "pd.Index[str] | pd.Series[str]") -> list[str]:
    """Keep dollar signs from starting mathematics."""
    return [label.replace("$", r"\$") for label in labels]


def heat_map(frame: pd.DataFrame) -> Figure:
    """A confusion matrix, shaded by the share of each row."""
    counts, labels = frame.iloc[:, 1:].to_numpy(), _literal(frame.columns[1:])
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    side = 2.5 + 0.45 * len(labels)
    figure, [panel] = _panels(1, side, side)
    panel.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    panel.set_xticks(range(len(labels)), labels, rotation=45, ha="right")
    panel.set_yticks(range(len(labels)), labels)
    panel.set(xlabel="system", ylabel="gold")
    for row, column in np.argwhere(counts):
        colour = "white" if shares[row, column] > 0.5 else "black"
        panel.text(column, row, counts[row, column], ha="center", va="center", c=colour, size=8)
    return figure


def reliability(frame: pd.DataFrame) -> Figure:
    figure, [panel] = _panels(1)
    panel.plot([0, 100], [0, 100], ":", color="grey")
    for layer, bins in frame.groupby("layer", sort=False):
        panel.plot(bins["confidence"], bins["right"], "o-", label=layer)
    panel.set(xlabel="mean confidence (%)", ylabel="right (%)")
    panel.legend(frameon=False)
    return figure


def precision_recall(frame: pd.DataFrame) -> Figure:
    figure, [panel] = _panels(1, 6, 4)
    for layer, points in frame[frame["kept"] > 0].groupby("layer", sort=False):
        [line] = panel.plot(points["R"], points["P"], "o-", label=layer)
        # The two layers' labels go on opposite sides, and crowded points share one.
        offset = (-14, -14) if layer == "anchors" else (2, 6)
        for point in points[~points["R"].round().duplicated()].to_dict("records"):
            text, place = f"{point['threshold']:.1f}", (point["R"], point["P"])
            panel.annotate(text, place, offset, textcoords="offset points", color=line.get_color())
    panel.set(xlabel="recall (%)", ylabel="precision (%)", ylim=(0, 105))
    panel.legend(frameon=False, title="labels are thresholds", loc="lower left")
    return figure


def learning_curves(frame: pd.DataFrame) -> Figure:
    figure, panels = _panels(2)
    for panel, kind in zip(panels, ("E-D", "E-T"), strict=True):
        for _, points in frame.sort_values("events").groupby("test"):
            panel.plot(points["events"], points[kind], "o-", label=_literal(points["test"])[0])
        panel.set(title=kind, xlabel="training events", ylabel="all four SRs right (%)")
    panels[0].legend(frameon=False)
    return figure


def changes(frame: pd.DataFrame) -> Figure:
    """What dropping each feature group does to each measure."""
    measures = frame.dropna(subset="change").groupby("measure", sort=False)
    figure, panels = _panels(len(measures), 4, 1.2 + 0.25 * frame["without"].nunique())
    for panel, (measure, rows) in zip(panels, measures, strict=True):
        panel.barh(_literal(rows["without"]), rows["change"])
        panel.axvline(0, color="black", linewidth=0.8)
        panel.invert_yaxis()
        panel.set(title=measure, xlabel="change in F1")
    return figure
