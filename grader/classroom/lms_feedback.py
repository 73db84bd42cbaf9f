"""Feedback in the form that each LMS takes back."""

import io
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from exercises.files.writing import replacing
from exercises.pages.model import Document
from exercises.pages.render.text import printable, render_text
from exercises.sets.problem_set import ProblemSet
from grader.classroom.records import Record, feedback_path
from grader.feedback import wording
from grader.marks import WRONG, Result

_PLAIN_LINE = re.compile(r"""[ \t]*(?:- )?[^"'|#\s][^"'|#]*:[^"'|#]*\S""")


def commented_answer(text: str, result: Result, feedback: Document) -> str:
    """The student's own file with notes beside their lines, and the whole feedback below. It still reads the same."""
    lines = [line.rstrip("\r\n") for line in io.StringIO(text, newline="")]
    notes: dict[int, list[str]] = {}
    for each in result.exercises:
        for mark in each.marks:
            if mark.line and mark.verdict == WRONG:
                notes.setdefault(mark.line - 1, []).append(printable(wording.message(mark, each.exercise)))
    for index, messages in notes.items():
        if (
            index < len(lines)
            and _PLAIN_LINE.fullmatch(lines[index])
            and lines[index].count("{") == lines[index].count("}")
        ):
            lines[index] += f"    # ✗ {' '.join(messages)}"
    return "\n".join([*lines, "", *(f"# {line}".rstrip() for line in render_text(feedback).splitlines())]) + "\n"


def _returned_name(record: Record) -> tuple[str, str] | None:
    """The kind of feedback file that the student's LMS takes, and its name in the zip."""
    lms, stem = record.lms.get("lms"), record.lms.get("stem", "")
    if lms == "canvas":  # Canvas gives a returned file the submitted one's name, so only text will open
        return "yaml", f"{stem}_{record.lms['file']}"
    if lms == "moodle":  # this form suits every version, provided that the name has no underscore
        name = stem.removesuffix(f"_{record.lms['key']}_assignsubmission_").replace("_", " ")
        return "pdf", f"{name}_{record.lms['key']}_assignsubmission_file_/feedback.pdf"
    return ("pdf", f"{stem}/feedback.pdf") if lms == "brightspace" else None


def write_returns(records: Sequence[Record], problem_set: ProblemSet, out: Path) -> list[Path]:
    """One zip for each LMS, of graded students only."""
    bundles: dict[str, dict[str, Path]] = {}
    for record, student in zip(records, problem_set.students, strict=True):
        if named := _returned_name(record):
            files = bundles.setdefault(record.lms["lms"], {})
            path = feedback_path(out, student, named[0])
            if record.status == "graded" and path.exists():
                files[named[1]] = path
    written = []
    for lms, files in bundles.items():
        target = out / "upload" / f"{lms}-feedback.zip"
        if not files:
            target.unlink(missing_ok=True)
            continue
        target.parent.mkdir(exist_ok=True)
        with replacing(target) as partial, zipfile.ZipFile(partial, "w", strict_timestamps=False) as archive:
            for name, path in files.items():
                archive.write(path, name)
        written.append(target)
    return written
