"""Documents as self-contained, accessible HTML."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from exercises.pages import model
from exercises.pages.render import figures
from exercises.pages.render.shapes import BASELINE, Disc, Label, Lines
from exercises.pages.render.theme import ACCENT, FAINT, INK, MUTED, RULE, TONES, WHITE

SCALE = 1.45  # CSS pixels to a point, so that figure labels match the text around them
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
h1{{margin:0}}.badge{{font-size:2rem;font-weight:700;color:{ACCENT}}}"""


def render_html(document: model.Document) -> str:
    byline = document.byline
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(f'{document.title}: {byline}')}</title><style>{_FRAME}{STYLE}</style></head>\n"
        f'<body class="page"><header><div><h1>{escape(document.title)}</h1><p class="muted">{escape(byline)}</p></div>'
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
        case model.Listing(columns, _, rows):
            body = "".join(
                f"<tr><td>{_sign(tone)} {escape(first)}</td>{''.join(f'<td>{escape(text)}</td>' for text in rest)}</tr>"
                for tone, (first, *rest) in rows
            )
            return _scrolling(f'<table class="listing"><tr>{_headings(columns)}</tr>{body}</table>')
        case model.Bars(rows):
            bar = '<span>{}</span><span class="bar"><i style="width:{:.0%}"></i></span><span>{}</span>'
            return f'<div class="bars">{"".join(bar.format(escape(a), share, escape(b)) for a, share, b in rows)}</div>'
        case model.Legend(entries):
            spans = (f'<span class="{tone}">{TONES[tone].symbol} {escape(text)}</span>' for text, tone in entries)
            return f'<p class="legend">{"".join(spans)}</p>'
    heading = f"<figcaption>{escape(block.caption)}</figcaption>" if block.caption else ""
    return f"<figure>{heading}{svg(figures.draw(block), figures.describe(block))}</figure>"


def _headings(names: Iterable[str]) -> str:
    return "".join(f'<th scope="col">{escape(name)}</th>' if name else "<td></td>" for name in names)


def _grid(grid: model.Grid) -> str:
    rows = [f"<tr>{_headings(['', *grid.columns])}</tr>"]
    for name, cells in grid.rows:
        row = (
            f'<td class="{cell.tone}">{escape(cell.text)}{_sign(cell.tone)}</td>' if cell else "<td></td>"
            for cell in cells
        )
        head = f'<th scope="row">{escape(name)}</th>' if name else "<td></td>"
        rows.append(f"<tr>{head}{''.join(row)}</tr>")
    caption = f"<caption>{escape(grid.caption)}</caption>" if grid.caption else ""
    return _scrolling(f'<table class="grid">{caption}{"".join(rows)}</table>')


def svg(figure: figures.Figure, description: str) -> str:
    frame = f'viewBox="0 0 {figure.width:.0f} {figure.height:.0f}" width="{figure.width * SCALE:.0f}"'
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
