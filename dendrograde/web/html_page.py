"""A page as one HTML file, with its styles, scripts and data inline, so that it works from disk."""

import base64
import gzip
import json
from collections.abc import Sequence
from html import escape
from pathlib import Path

from exercises.pages.render.html import STYLE

ASSETS = Path(__file__).parent / "assets"


def page(title: str, data: object, bundles: Sequence[str], tail: str = "") -> str:
    """A bundle is a folder of `assets`. All scripts share one scope, and a bundle's `main.js` runs last."""
    return (
        (ASSETS / "page.html")
        .read_text("utf-8")
        .format(
            title=escape(title),
            style=STYLE + _joined(bundles, "*.css"),
            data=compact_json(data).replace("<", "\\u003c"),
            script=_joined(bundles, "*.js"),
            tail=tail,
        )
    )


def _joined(bundles: Sequence[str], pattern: str) -> str:
    paths = [path for bundle in bundles for path in sorted((ASSETS / bundle).glob(pattern), key=_loading_order)]
    return "\n".join(path.read_text("utf-8") for path in paths)


def _loading_order(path: Path) -> tuple[bool, bool, str]:
    """The helpers and the frame come first, since the rest build on them."""
    return path.stem == "main", path.stem not in ("dom", "frame"), path.name


def compact_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False)


def packed(content: bytes) -> str:
    """Gzipped and in base64, which a script can undo. The same content always gives the same text."""
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()
