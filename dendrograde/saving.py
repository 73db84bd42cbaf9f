"""Writing the single files that commands are asked for."""

import re
from pathlib import Path

from exercises.files.errors import InputError
from exercises.files.stated_data import TABLE_SUFFIXES
from exercises.files.writing import write_whole
from exercises.files.yaml_nodes import decode, read_bytes
from exercises.pages.model import Document
from exercises.sets.problem_set import PageStyle, key_path

_ANSWER_KEY = re.compile(r"""(?im)^[\s{-]*["']?(problem|exercises|steps|variant)["']?\s*:""")


def save(path: Path, content: bytes | str, source: Path | None = None) -> None:
    """An older output is replaced, but never anything that could not be made again."""
    if path.is_file() and (precious := _why_precious(path, source)):
        raise InputError(f"That would overwrite {precious}.", "Choose another name.", file=str(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, content)


def save_pdf(path: Path, document: Document, paper: str, source: Path | None = None) -> None:
    from exercises.pages.render.pdf import render_pdf  # ReportLab is slow to import

    save(path, render_pdf(document, PageStyle(paper)), source)


def refuse_to_overwrite(path: Path) -> None:
    if path.exists():
        raise InputError("This file already exists.", "Move it, or choose another name with --out.", file=str(path))


def _why_precious(path: Path, source: Path | None) -> str:
    from grader.classroom.layout import is_part_of_results

    if source and source.exists() and path.samefile(source):
        return "the file being read"
    if any(key_path(folder).is_file() for folder in path.resolve().parents):
        return "a file in a set"
    if is_part_of_results(path):
        return "a file of graded results"
    if path.suffix.lower() in TABLE_SUFFIXES:
        return "a table of data"
    return "an answer, problem or config" if _is_written_by_hand(path) else ""


def _is_written_by_hand(path: Path) -> bool:
    """Answers arrive under any name, so the contents count too."""
    if path.suffix.lower() in (".yaml", ".yml"):
        return True
    try:
        text = decode(read_bytes(path))
    except InputError:
        return False
    return not text.lstrip().startswith("<") and bool(_ANSWER_KEY.search(text))  # an exported page may quote one
