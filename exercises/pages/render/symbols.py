"""The verdicts' symbols as strokes, because few fonts have them all."""

import math
from collections.abc import Iterable

from exercises.pages.render.shapes import Lines, Path, Point
from exercises.pages.render.theme import TONES

# About a centre, and 6 points across.
_STROKES: dict[str, list[Path]] = {
    "✓": [[(-2.6, 0), (-0.8, 2.1), (2.7, -2.5)]],
    "✗": [[(-2.2, -2.2), (2.2, 2.2)], [(-2.2, 2.2), (2.2, -2.2)]],
    "→": [[(-2.8, 0), (2.6, 0)], [(0.5, 2.1), (2.6, 0), (0.5, -2.1)]],
    "○": [[(2.2 * math.cos(i * math.tau / 12), 2.2 * math.sin(i * math.tau / 12)) for i in range(13)]],
    "?": [
        [(-1.6, -1.6), (-1, -2.4), (0, -2.7), (1, -2.4), (1.5, -1.6), (1.2, -0.8), (0, 0), (0, 0.8)],
        [(0, 2.6), (0, 2.7)],
    ],
}


def symbols(tone: str, centres: Iterable[Point], scale: float = 1) -> Lines:
    """The tone's symbol at each centre. A tone with no symbol gives no paths."""
    strokes = _STROKES.get(TONES[tone].symbol, [])
    paths = [[(x + scale * dx, y + scale * dy) for dx, dy in stroke] for x, y in centres for stroke in strokes]
    return Lines(paths, TONES[tone].ink, 1.1 * scale)
