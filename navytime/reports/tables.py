"""One frame, written for the terminal and as Markdown, CSV and LaTeX."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd
from tabulate import tabulate

from navytime.core.cells import inert, one_line
from navytime.writers.files import write_whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Columns of probabilities and weights, which need more digits than percentages do.
_FINE_COLUMNS = ("p", "ECE", "weight", "threshold")
_LATEX = {
    **{character: rf"\{character}" for character in "&%$#_{}"},
    # Braces keep a row's first character from being read as an option of the line break.
    **{character: f"{{{character}}}" for character in "[*"},
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}",
}  # fmt: skip
# What pdfLaTeX can set without further packages.
_UNPRINTABLE = re.compile("[^ -~À-ÿ–—‘’“”…]")
_TABLE = r"""\begin{table}
\centering\small
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%%
%s}
\caption{%s}
{\footnotesize\raggedright %s\par}
\end{table}
"""
_PAGE_ROWS = 40
_LONG_TABLE = r"""{\footnotesize
\begin{longtable}%s
\caption{%s}\\
%s\end{longtable}
\raggedright %s\par}
"""
_DOCUMENT = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{booktabs,graphicx,lmodern,longtable}
\begin{document}
%s\end{document}
"""


@dataclass(frozen=True)
class ReportTable:
    """`name` names its files. `plot` draws the frame, where a picture reads better.

    The columns "X, low" and "X, high" are an interval, which all but CSV show in X's cell.
    """

    name: str
    caption: str
    frame: pd.DataFrame
    signature: str
    notes: Sequence[str] = ()
    plot: "Callable[[pd.DataFrame], Figure] | None" = None
    digits: int = 1

    def written(self, form: str) -> str:
        """As `table` (for the terminal), `markdown`, `csv` or `latex`."""
        return str(getattr(self, f"_to_{form}")())

    def _to_table(self) -> str:
        lines = [one_line(line) for line in (*self.notes, self.signature)]
        return "\n".join([one_line(self.caption), "", self._grid(str, "simple"), "", *lines, ""])

    def _to_markdown(self) -> str:
        picture = [f"![{self.name}]({self.name}.png)"] if self.plot else []
        paragraphs = [_markdown(self.caption), self._grid(_markdown, "pipe"), *picture]
        paragraphs += [*map(_markdown, self.notes), f"<sub>{_markdown(self.signature)}</sub>"]
        return "\n\n".join(paragraphs) + "\n"

    def _to_csv(self) -> str:
        signed = self.frame.round(4).assign(signature=self.signature)
        return (
            signed.map(_csv_cell).rename(columns=_csv_cell).to_csv(index=False, lineterminator="\n")
        )

    def _to_latex(self) -> str:
        """For a document that uses the packages booktabs, graphicx and longtable."""
        head, rule, body = self._grid(_latex, "latex_raw").partition(r"\hline")
        body = body.replace(rule, r"\midrule", 1).replace(rule, r"\bottomrule")
        notes = r"\par ".join(map(_latex, (*self.notes, self.signature)))
        if len(self.frame) <= _PAGE_ROWS:
            return _TABLE % (rf"{head}\toprule{body}", _latex(self.caption), notes)
        columns = head.strip().removeprefix(r"\begin{tabular}")
        rows = r"\toprule" + body.removesuffix(r"\end{tabular}")
        return _LONG_TABLE % (columns, _latex(self.caption), rows, notes)

    def _grid(self, escape: Callable[[str], str], style: str) -> str:
        def cell(column: str, value: object) -> str:
            if isinstance(value, float):
                if column == "p" and value < 0.001:
                    return escape("<0.001")
                digits = 3 if column in _FINE_COLUMNS else self.digits
                return "" if pd.isna(value) else f"{value:.{digits}f}"
            return "" if value is None else escape(one_line(str(value)))

        cells = {
            name: [cell(name, value) for value in self.frame[name].tolist()]
            for name in self.frame.columns
        }
        for name in list(cells):
            if f"{name}, low" in cells and f"{name}, high" in cells:
                ends = cells.pop(f"{name}, low"), cells.pop(f"{name}, high")
                cells[name] = [
                    f"{figure} ({low}–{high})" if low else figure
                    for figure, low, high in zip(cells[name], *ends, strict=True)
                ]
        columns, rows = list(cells), list(zip(*cells.values(), strict=True))
        numeric = map(pd.api.types.is_numeric_dtype, self.frame[columns].dtypes)
        return tabulate(
            rows,
            [escape(one_line(column)) for column in columns],
            style,
            disable_numparse=True,
            colalign=["right" if flag else "left" for flag in numeric] if rows else None,
        )


def write_signature(fields: Mapping[str, Iterable[object]]) -> str:
    """Each field that has values, with each of them once."""
    written = {name: ", ".join(dict.fromkeys(map(str, values))) for name, values in fields.items()}
    return "; ".join(f"{name} {value}" for name, value in written.items() if value)


def joined_signatures(signatures: Iterable[str]) -> str:
    """One signature for several tables.

    >>> joined_signatures(["test a; seed 1", "test b, a; seed 1"])
    'test a, b; seed 1'
    """
    fields: dict[str, list[str]] = defaultdict(list)
    for signature in signatures:
        for name, _, values in (field.partition(" ") for field in signature.split("; ")):
            fields[name] += values.split(", ")
    return write_signature(fields)


def _markdown(text: str) -> str:
    # An underscore inside a word is no emphasis.
    special = r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])"
    return re.sub(special, r"\\\g<0>", one_line(text))


def _latex(text: str) -> str:
    printable = _UNPRINTABLE.sub(lambda match: f"<U+{ord(match[0]):04X}>", one_line(text))
    return "".join(_LATEX.get(character, character) for character in printable)


def _csv_cell(value: object) -> object:
    return inert(one_line(value)) if isinstance(value, str) else value


def write_report(folder: Path, tables: Sequence[ReportTable]) -> None:
    """Each table in three formats with its plot, and all of them in `report.md` and `.tex`."""
    files = {
        "report.md": "\n".join(
            f"## {table.name}\n\n{table.written('markdown')}" for table in tables
        ),
        "report.tex": _DOCUMENT % "".join(f"\\input{{{t.name}}}\\clearpage\n" for t in tables),
    }
    for table in tables:
        for ending, form in (("md", "markdown"), ("csv", "csv"), ("tex", "latex")):
            files[f"{table.name}.{ending}"] = table.written(form)
    figures = {f"{table.name}.png": table.plot(table.frame) for table in tables if table.plot}
    for name, text in files.items():
        write_whole(folder / name, [text])
    for name, figure in figures.items():
        draft = folder / f".{name}"
        figure.savefig(draft, dpi=120)
        draft.replace(folder / name)
