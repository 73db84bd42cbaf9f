"""Documents as self-contained, accessible HTML."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from exercises.pages import model
from exercises.pages.render import figures
from exercises.pages.render.figures.figure import text_width
from exercises.pages.render.shapes import BASELINE, Disc, Label, Lines
from exercises.pages.render.theme import ACCENT, FAINT, INK, MUTED, RULE, TONES, WHITE
from exercises.pages.render.wide_grids import column_widths, parts_within

SCALE = 1.45  # CSS pixels to a point, so that figure labels match the text around them
WIDEST_GRID = 80  # ems; at the width of a printed page, that is still legible
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}
STYLE = "\n".join(
    [
        f":root {{ --text: {INK}; --muted: {MUTED}; --accent: {ACCENT}; --rule: {RULE}; --faint: {FAINT}; }}",
        *(f".page .{name} {{ color: {t.ink}; background: {t.fill}; }}" for name, t in TONES.items() if t.fill != WHITE),
        (Path(__file__).parent / "blocks.css").read_text("utf-8"),
    ]
)
_FRAME = f"""body{{font-family:system-ui,sans-serif;max-width:54rem;margin:2rem auto;padding:0 1rem;background:#fff}}
header{{display:flex;flex-wrap:wrap;justify-content:space-between;gap:0 1rem;border-bottom:1px solid {RULE}}}
@media print{{body{{margin:0;padding:0;max-width:none}}}}
h1{{margin:0}}.badge{{font-size:2rem;font-weight:700;color:{ACCENT}}}"""


def render_html(document: model.Document) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(f'{document.title}: {document.byline}')}</title><style>{_FRAME}{STYLE}</style></head>\n"
        f'<body class="page"><header><div><h1>{escape(document.title)}</h1>'
        f'<p class="muted">{escape(document.byline)}</p></div>'
        f'<div class="badge">{escape(document.badge)}</div></header>\n'
        f"<main>{html_blocks(document.blocks)}</main></body></html>\n"
    )


def html_blocks(blocks: Iterable[model.Block]) -> str:
    """A fragment, for an element of class `page`."""
    return "\n".join(map(_block, blocks))


def _sign(tone: str) -> str:
    symbol = TONES[tone].symbol
    return (
        f' <span aria-hidden="true">{symbol}</span><span class="unseen">{tone.replace("_", "-")}</span>'
        if symbol
        else ""
    )


def _scrolling(table: str) -> str:
    return f'<div class="scroll" tabindex="0">{table}</div>'


def _block(block: model.Block) -> str:
    match block:
        case model.Heading(text, level):
            return f"<h{level + 1}>{escape(text)}</h{level + 1}>"
        case model.Paragraph(text, tone):
            return f'<p class="{tone}">{escape(text)}</p>'
        case model.Callout(title, text, tone):
            return f'<div class="callout {tone}"><strong>{escape(title)}</strong><p>{escape(text)}</p></div>'
        case model.Stack(blocks):
            return f"<div>{html_blocks(blocks)}</div>"
        case model.Row(blocks):
            return f'<div class="row">{html_blocks(blocks)}</div>'
        case model.Grid():
            return _grid(block)
        case model.Listing():
            return _listing(block)
        case model.Bars(rows):
            bar = '<span>{}</span><span class="bar"><i style="width:{:.0%}"></i></span><span>{}</span>'
            return f'<div class="bars">{"".join(bar.format(escape(a), share, escape(b)) for a, share, b in rows)}</div>'
        case model.Legend(entries):
            spans = (f'<span class="{tone}">{TONES[tone].symbol} {escape(text)}</span>' for text, tone in entries)
            return f'<p class="legend">{"".join(spans)}</p>'
    heading = f"<figcaption>{escape(block.caption)}</figcaption>" if block.caption else ""
    return f"<figure>{heading}{svg(figures.draw(block), figures.describe(block))}</figure>"


def _heading(name: str, scope: str) -> str:
    return f'<th scope="{scope}">{escape(name)}</th>' if name else "<td></td>"


def _listing(listing: model.Listing) -> str:
    widths = "".join(f'<col style="--share:{share:.0%}">' for share in listing.shares)
    head = f"<thead><tr>{''.join(_heading(name, 'col') for name in listing.columns)}</tr></thead>"
    body = "".join(
        f"<tr><td>{_sign(tone)} {escape(first)}</td>{''.join(f'<td>{escape(text)}</td>' for text in rest)}</tr>"
        for tone, (first, *rest) in listing.rows
    )
    return _scrolling(f'<table class="listing">{widths}{head if listing.columns else ""}{body}</table>')


def _grid(grid: model.Grid) -> str:
    """Each table says how many ems wide it is, so that print can shrink it to the page."""
    widths = column_widths(grid, _ems)
    margin = max((_ems(model.Cell(name, "best")) for name, _ in grid.rows), default=0)
    parts = parts_within(grid, widths, WIDEST_GRID - margin)
    ems = min(margin + sum(widths), max(WIDEST_GRID, margin + max(widths, default=0)))
    return f"<div>{''.join(_table(part.grid, ems) for part in parts)}</div>"


def _ems(cell: model.Cell) -> float:
    """An upper estimate, with its padding, in the widest of the usual system fonts."""
    text = text_width(cell.text, 1.25 if cell.tone == "best" else 1.12)
    return text + (2.5 if TONES[cell.tone].symbol else 1.3)


def _table(grid: model.Grid, ems: float) -> str:
    rows = [f"<tr>{''.join(_heading(name, 'col') for name in ['', *grid.columns])}</tr>"]
    rows += [f"<tr>{_heading(name, 'row')}{''.join(map(_cell, cells))}</tr>" for name, cells in grid.rows]
    caption = f"<caption>{escape(grid.caption)}</caption>" if grid.caption else ""
    return _scrolling(f'<table class="grid" style="--ems:{ems:.0f}">{caption}{"".join(rows)}</table>')


def _cell(cell: model.Cell | None) -> str:
    return f'<td class="{cell.tone}">{escape(cell.text)}{_sign(cell.tone)}</td>' if cell else "<td></td>"


def svg(figure: figures.Figure, description: str) -> str:
    view = f"{figure.left:.0f} {figure.top:.0f} {figure.width:.0f} {figure.height:.0f}"
    frame = f'viewBox="{view}" width="{figure.width * SCALE:.0f}"'
    pen = 'fill="none" stroke-linecap="round" stroke-linejoin="round"'
    shapes = "".join(map(_shape, figure.shapes()))
    return f'<svg {frame} role="img" aria-label="{escape(description)}" {pen}>{shapes}</svg>'


def _shape(shape: Lines | Disc | Label) -> str:
    match shape:
        case Lines(paths, colour, width):
            steps = "".join("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in path) for path in paths)
            return f'<path d="{steps}" stroke="{colour}" stroke-width="{width:.3g}"/>'
        case Disc(x, y, radius, colour):
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}"/>'
    if shape.upright:
        place, side = f'x="{shape.x:.1f}" y="{shape.y:.1f}"', _ANCHORS[shape.anchor]
    else:
        place, side = f'transform="translate({shape.x:.1f} {shape.y:.1f}) rotate(-90)"', "end"
    look = f'dy="{BASELINE}em" font-size="{shape.size:.3g}" fill="{shape.colour}" text-anchor="{side}"'
    return f"<text {place} {look}>{escape(shape.text)}</text>"
