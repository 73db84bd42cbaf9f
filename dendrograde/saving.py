"""Writing the files that commands are asked for."""

from pathlib import Path

from exercises.files.errors import InputError
from exercises.files.writing import write_whole
from exercises.pages.model import Document
from exercises.sets.problem_set import PageStyle


def save(path: Path, content: bytes | str, source: Path | None = None) -> None:
    if source and path.exists() and path.samefile(source):
        raise InputError("That would overwrite the file being read.", "Choose another name.", file=str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)


def save_pdf(path: Path, document: Document, paper: str, source: Path | None = None) -> None:
    from exercises.pages.render.pdf import render_pdf  # ReportLab is slow to import

    save(path, render_pdf(document, PageStyle(paper)), source)


def refuse_to_overwrite(path: Path) -> None:
    if path.exists():
        raise InputError("This file already exists.", "Move it, or choose another name with --out.", file=str(path))
