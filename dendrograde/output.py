"""Printing JSON and documents."""

import os
import sys
from typing import Any

from exercises.pages.model import Document
from exercises.pages.render.text import render_text


def print_json(data: Any) -> None:
    import json  # only here, since `check` must start at once

    print(json.dumps(data))


def print_document(document: Document) -> None:
    is_terminal = sys.stdout.isatty() and (os.name != "nt" or "WT_SESSION" in os.environ)
    print(render_text(document, colour=is_terminal and not os.environ.get("NO_COLOR")), end="")
