"""Blocks as a LaTeX fragment that needs no package."""

import re
import unicodedata
from collections.abc import Iterable

from exercises.pages import model
from exercises.pages.render import figures
from exercises.pages.render.theme import FAINT, RULE

TEXT_WIDTH = 345  # points, in the article class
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
        case model.Plot() | model.Dendrogram():
            return _picture(
                figures.draw(block._replace(width=TEXT_WIDTH) if isinstance(block, model.Dendrogram) else block)
            )
    return ""  # bars, legends and listings belong to feedback, which is not exported


def _cell(cell: model.Cell | None) -> str:
    frame = {"best": r"\fbox{%s}", "new": r"\underline{%s}"}.get(cell.tone, "%s") if cell else ""
    return frame % escape(cell.text) if cell else ""


def _grid(grid: model.Grid) -> str:
    """Wide matrices are set smaller, then in several parts."""
    texts = [[name, *(cell.text if cell else "" for cell in cells)] for name, cells in grid.rows] + [
        ["", *grid.columns]
    ]
    widths = [max(4.2 * len(row[i]) + 9 for row in texts if i < len(row)) for i in range(len(grid.columns) + 1)]
    size = r"\scriptsize\setlength{\tabcolsep}{3pt}" if 1.5 * sum(widths) > TEXT_WIDTH else ""
    parts, start = [escape(grid.caption)] * bool(grid.caption), 0
    while start < len(grid.columns):
        end = start + 1
        while end < len(grid.columns) and widths[0] + sum(widths[start + 1 : end + 2]) <= TEXT_WIDTH:
            end += 1
        head = " & ".join(["", *map(escape, grid.columns[start:end])])
        rows = [
            " & ".join([escape(name), *map(_cell, cells[start:end])]) for name, cells in grid.rows if cells[start:end]
        ]
        body = " \\\\\n".join(rows)
        parts.append(f"\\begin{{tabular}}{{r|{'c' * (end - start)}}}\n{head} \\\\ \\hline\n{body}\n\\end{{tabular}}")
        start = end
    return (
        f"\\begin{{center}}\\renewcommand{{\\arraystretch}}{{1.3}}\\setlength{{\\fboxsep}}{{1.5pt}}{size}\n"
        + "\\par\\nopagebreak\\smallskip\n".join(parts)
        + "\n\\end{center}"
    )


def _picture(figure: figures.Figure) -> str:
    def at(x: float, y: float) -> str:
        return f"({x:.1f},{figure.height - y:.1f})"

    unit = min(1.0, TEXT_WIDTH / figure.width)
    items = []
    stroked = [(*segment, *stroke) for stroke, segments in figure.lines.items() for segment in segments]
    for x1, y1, x2, y2, colour, width in stroked:
        thickness = rf"\linethickness{{{max(0.7 * width, 0.4):.2f}pt}}"
        curve = at(x1, y1) + at((x1 + x2) / 2, (y1 + y2) / 2) + at(x2, y2)
        if colour in (FAINT, RULE):  # without a package there is no grey, so guide lines are dotted
            items.append(rf"{thickness}\qbezier[{int(abs(x2 - x1) + abs(y2 - y1)) // 4 + 1}]{curve}")
        elif abs(y1 - y2) < 0.05:
            items.append(rf"{thickness}\put{at(min(x1, x2), y1)}{{\line(1,0){{{abs(x2 - x1):.1f}}}}}")
        elif abs(x1 - x2) < 0.05:
            items.append(rf"{thickness}\put{at(x1, max(y1, y2))}{{\line(0,1){{{abs(y2 - y1):.1f}}}}}")
        else:
            items.append(rf"{thickness}\qbezier{curve}")
    items += [rf"\put{at(x, y)}{{\circle*{{5}}}}" for x, y in figure.dots]
    for x, y, text, size, _, anchor, upright in figure.labels:
        stack = r"\shortstack{" + r"\\".join(map(escape, text)) + "}"
        side, font = (
            "[t]" if not upright else "[r]" * (anchor == 1),
            r"\small" if size > 8 and upright else r"\scriptsize",
        )
        items.append(rf"\put{at(x, y)}{{\makebox(0,0){side}{{{font} {escape(text) if upright else stack}}}}}")
    scale = rf"\begin{{center}}\setlength{{\unitlength}}{{{unit:.3f}pt}}"
    return "\n".join(
        [scale, rf"\begin{{picture}}({figure.width:.0f},{figure.height:.0f})", *items, r"\end{picture}\end{center}"]
    )
