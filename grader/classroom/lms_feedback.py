"""Feedback as comments in the student's own file, for an LMS that can give back no other type."""

import io
import re

from exercises.pages.model import Document
from exercises.pages.render.text import printable, render_text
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
