"""Blocks as a LaTeX fragment that needs no package."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

from exercises.pages import model
from exercises.pages.render import figures
from exercises.pages.render.figures.figure import MAJOR_GUIDE, text_width
from exercises.pages.render.shapes import Disc, Label, Lines, Point
from exercises.pages.render.theme import FAINT, RULE, WHITE
from exercises.pages.render.wide_grids import column_widths, parts_within

TEXT_WIDTH = 345  # points, in the article class
NAME_SIZE = 7  # points, as \scriptsize is
_SPECIAL = {c: f"\\{c}" for c in "#%&_"} | {
    "$": r"\char36{}",  # \$ would call for a font that a minimal TeX lacks
    **{
        "\\": r"$\backslash$",
        "{": r"$\{$",
        "}": r"$\}$",
        "~": r"\~{}",
        "^": r"\^{}",
        "<": "$<$",
        ">": "$>$",
        "|": "$|$",
    },
    **{"[": "{[}", "]": "{]}", '"': "''", "`": "{}`", "*": "{*}", "-": "-{}", "\u00a0": "~", "…": r"\ldots{}"},
    **{"√": r"$\surd$", "≈": r"$\approx$", "×": r"$\times$", "²": "$^2$", "·": r"$\cdot$", "→": r"$\rightarrow$"},
}
_ACCENTS = "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327"  # those that LaTeX's default encoding has
_ANCHORS = {0: "[l]", 0.5: "", 1: "[r]"}
_FRAMES = {"best": r"\fbox{%s}", "new": r"\underline{%s}"}
_ROOT = re.compile(r"√(\d+)")


def _character(c: str) -> str:
    base, *marks = list(unicodedata.normalize("NFD", c))
    is_accented = base.isascii() and len(marks) == 1 and marks[0] in _ACCENTS and c < "\u0180"
    is_known = (c.isascii() and c.isprintable()) or is_accented or c in "ßøØłŁæÆœŒ–—‘’“”"
    return _SPECIAL.get(c) or (c if is_known else " " if c.isspace() else f"{{[}}U+{ord(c):04X}{{]}}")


def escape(text: str) -> str:
    pieces = _ROOT.split(unicodedata.normalize("NFC", text))
    latex = [rf"$\sqrt{{{piece}}}$" if i % 2 else "".join(map(_character, piece)) for i, piece in enumerate(pieces)]
    return "{}".join(filter(None, latex)).replace("$$", "${}$")


def render_latex(blocks: Iterable[model.Block]) -> str:
    return "\n\n".join(filter(None, map(_block, blocks))) + "\n"


def _block(block: model.Block) -> str:
    match block:
        case model.Heading(text, level):
            return rf"\{'sub' * level}section*{{{escape(text)}}}"
        case model.Paragraph(text):
            return rf"\noindent {escape(text)}"
        case model.Callout(title, text):
            return rf"\medskip\noindent\textbf{{{escape(title)}.}} {escape(text)}"
        case model.Stack(blocks) | model.Row(blocks):
            return render_latex(blocks).rstrip()
        case model.Grid():
            return _grid(block)
        case model.Plot():
            return _picture(figures.draw(block), block.caption)
        case model.Dendrogram():
            return _picture(_dendrogram(block), block.caption)
    return ""  # bars, legends and listings belong to feedback, which is not exported


def _cell(cell: model.Cell | None) -> str:
    return _FRAMES.get(cell.tone, "%s") % escape(cell.text) if cell else ""


def _grid(grid: model.Grid) -> str:
    """Wide matrices are set smaller, then in several parts."""
    widths = column_widths(grid, lambda cell: _small_width(cell.text))
    margin = max((_small_width(name) for name, _ in grid.rows), default=0)
    is_wide = 1.5 * (margin + sum(widths)) > TEXT_WIDTH
    size = r"\scriptsize\setlength{\tabcolsep}{3pt}" if is_wide else ""
    parts = [escape(grid.caption), *(_tabular(part.grid) for part in parts_within(grid, widths, TEXT_WIDTH - margin))]
    return (
        f"\\begin{{center}}\\renewcommand{{\\arraystretch}}{{1.3}}\\setlength{{\\fboxsep}}{{1.5pt}}{size}\n"
        + "\\par\\nopagebreak\\smallskip\n".join(filter(None, parts))
        + "\n\\end{center}"
    )


def _small_width(text: str) -> float:
    return 4.2 * len(text) + 9


def _tabular(grid: model.Grid) -> str:
    head = " & ".join(["", *map(escape, grid.columns)])
    body = " \\\\\n".join(" & ".join([escape(name), *map(_cell, cells)]) for name, cells in grid.rows)
    return f"\\begin{{tabular}}{{r|{'c' * len(grid.columns)}}}\n{head} \\\\ \\hline\n{body}\n\\end{{tabular}}"


def _dendrogram(block: model.Dendrogram) -> figures.Figure:
    """Without a package, text cannot be turned. So names too long to stand side by side go down in steps."""
    figure = figures.draw(block._replace(width=TEXT_WIDTH))
    if all(label.upright for label in figure.labels):
        return figure
    overhang = max(text_width(name, NAME_SIZE) for name in block.labels)
    figure = figures.draw(block._replace(width=max(TEXT_WIDTH - overhang, TEXT_WIDTH / 2)))
    names = sorted((label for label in figure.labels if not label.upright), key=lambda label: -label.x)
    figure.labels = [label for label in figure.labels if label.upright]
    for step, name in enumerate(names, 1):
        y = name.y + step * (NAME_SIZE + 2)
        figure.lines[MAJOR_GUIDE].append([(name.x, name.y - 4), (name.x, y - NAME_SIZE * 0.7)])
        figure.labels.append(Label(name.x - 2, y, name.text, NAME_SIZE))
        figure.width, figure.height = max(figure.width, name.x + text_width(name.text, NAME_SIZE)), y + NAME_SIZE
    return figure


def _picture(figure: figures.Figure, caption: str) -> str:
    unit = min(1.0, TEXT_WIDTH / figure.width)
    size = f"({figure.width:.0f},{figure.height:.0f}){_at(figure.left, figure.top + figure.height)}"
    items = [item for shape in figure.shapes() for item in _shape(shape)]
    heading = rf"{escape(caption)}\par\nopagebreak" if caption else ""
    opening = [rf"\begin{{center}}\setlength{{\unitlength}}{{{unit:.3f}pt}}{heading}", rf"\begin{{picture}}{size}"]
    return "\n".join([*opening, *items, r"\end{picture}\end{center}"])


def _at(x: float, y: float) -> str:
    """LaTeX's y runs upwards."""
    return f"({x:.1f},{-y:.1f})"


def _shape(shape: Lines | Disc | Label) -> Iterator[str]:
    match shape:
        case Lines(paths, colour, width) if colour != WHITE:
            yield rf"\linethickness{{{max(0.7 * width, 0.4):.2f}pt}}"
            for path in paths:
                yield from (_line(start, end, colour) for start, end in pairwise(path))
        case Disc(x, y, radius):
            yield rf"\put{_at(x, y)}{{\circle*{{{2 * radius:g}}}}}"
        case Label(x, y, text, size, anchor=anchor):
            font = r"\small" if size > 8 else r"\scriptsize"
            yield rf"\put{_at(x, y)}{{\makebox(0,0){_ANCHORS[anchor]}{{{font} {escape(text)}}}}}"


def _line(start: Point, end: Point, colour: str) -> str:
    (x1, y1), (x2, y2) = start, end
    curve = _at(x1, y1) + _at((x1 + x2) / 2, (y1 + y2) / 2) + _at(x2, y2)
    if colour in (FAINT, RULE):  # without a package there is no grey, so guide lines are dotted
        return rf"\qbezier[{int(math.dist(start, end)) // 4 + 1}]{curve}"
    if abs(y1 - y2) < 0.05:
        return rf"\put{_at(min(x1, x2), y1)}{{\line(1,0){{{abs(x2 - x1):.1f}}}}}"
    if abs(x1 - x2) < 0.05:
        return rf"\put{_at(x1, max(y1, y2))}{{\line(0,1){{{abs(y2 - y1):.1f}}}}}"
    # Each dot of a slanted line takes TeX's memory, so there are only enough to touch.
    return rf"\qbezier[{int(math.dist(start, end) * 2) + 1}]{curve}"
