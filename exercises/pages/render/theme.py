"""Colours and symbols. Every verdict has a symbol, so that colour is never the only sign."""

from typing import NamedTuple


class Tone(NamedTuple):
    ink: str
    fill: str
    symbol: str = ""


INK, MUTED, ACCENT, RULE, FAINT = "#1c2430", "#566070", "#1d4e89", "#c5ccd6", "#e7ebf0"
WHITE = "#ffffff"
OUTLINES = ("#e08a2e", "#3fa46f", "#b565b0", "#4b93e0", "#d9645c", "#2fa8b5")  # of nested clusters, innermost first
TONES = {
    "": Tone(INK, WHITE),
    "muted": Tone(MUTED, WHITE),
    "note": Tone(ACCENT, "#f0f4fa"),
    "best": Tone("#5c3d00", "#ffe9a8"),
    "new": Tone(INK, "#dfebfa"),
    "correct": Tone("#17663a", "#e4f4e9", "✓"),
    "follow_through": Tone("#1d4e89", "#e0ecfb", "→"),
    "wrong": Tone("#a82018", "#fde5e2", "✗"),
    "missing": Tone(MUTED, "#eef0f3", "○"),
    "unreadable": Tone("#7a4b00", "#fff1d1", "?"),
}
