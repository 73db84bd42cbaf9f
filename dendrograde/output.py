"""What several commands share in how they write."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from exercises.errors import InputError
from exercises.pages.model import Document
from exercises.render.text import render_text


def print_json(data: Any) -> None:
    print(json.dumps(data))


def print_document(document: Document) -> None:
    is_terminal = sys.stdout.isatty() and (os.name != "nt" or "WT_SESSION" in os.environ)
    print(render_text(document, colour=is_terminal and not os.environ.get("NO_COLOR")), end="")


def save(path: Path, content: bytes | str, source: Path | None = None) -> None:
    from exercises.batch import write_whole

    if source and path.exists() and path.samefile(source):
        raise InputError("That would overwrite the file being read.", "Choose another name.", file=str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)


def save_pdf(path: Path, document: Document, paper: str, source: Path | None = None) -> None:
    from exercises.problem_set import PageStyle
    from exercises.render.pdf import render_pdf

    save(path, render_pdf(document, PageStyle(paper)), source)


def refuse_to_overwrite(path: Path) -> None:
    if path.exists():
        raise InputError("This file already exists.", "Move it, or choose another name with --out.", file=str(path))
