"""A set as a SCORM 1.2 activity: the answer page with Python inside it, and a manifest."""

import argparse
import io
import zipfile
from math import comb
from xml.sax.saxutils import escape

from dendrograde.web.answer_page import set_data
from dendrograde.web.html_page import page
from dendrograde.web.runtime import python_tail
from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.pages.render.text import printable
from exercises.sets.problem_set import ProblemSet, load_set

MOST_CHARACTERS = 4096  # of `cmi.suspend_data`
LONGEST_VALUE = 15  # that room is kept for: as long as 1-12/sqrt(3050)
_OVERHEAD = 64  # characters for the set, time, variant and score
_ITEM = 3  # characters for an item's number, and what follows it
_LONGEST_TITLE = 200
_USE_THE_PAGE = "post public/assignment.html, and mark with 'grade'."
MANIFEST = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="dendrograde-{set_id}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="activity" identifierref="page">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
"""


def build(arguments: argparse.Namespace) -> bytes:
    problem_set = load_set(arguments.source)
    _refuse_what_cannot_run(problem_set)
    data = set_data(problem_set) | {"mostCharacters": MOST_CHARACTERS}
    html = page(problem_set.title, data, ["work", "sheet", "set", "python", "checking", "scorm"], python_tail())
    title = escape(printable(problem_set.title)[:_LONGEST_TITLE])
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("imsmanifest.xml", MANIFEST.format(set_id=problem_set.id, title=title))
        archive.writestr("index.html", html)
    return content.getvalue()


def _refuse_what_cannot_run(problem_set: ProblemSet) -> None:
    """Every variant asks the same things of as many items, so one stands for all."""
    exercises = problem_set.exercises(problem_set.students[0].variant)
    for exercise in exercises:
        if not exercise.void and any(question.answer_type == "text" for question in exercise.ask.questions):
            cause = f"Exercise {exercise.name} asks for text, which only a person can mark."
            raise InputError(cause, f"Make a set without it, or {_USE_THE_PAGE}")
    needed = room_needed(exercises)
    if needed > MOST_CHARACTERS:
        cause = f"A student's work on this set may take {needed:,} characters, and SCORM keeps {MOST_CHARACTERS:,}."
        raise InputError(cause, f"Split it into smaller sets, or {_USE_THE_PAGE}")


def room_needed(exercises: list[Exercise]) -> int:
    """The most characters that `assets/work/packing.js` can take, whichever steps a student chooses."""
    return _OVERHEAD + sum(map(_room_for, exercises))


def _room_for(exercise: Exercise) -> int:
    problem, size = exercise.problem, exercise.problem.size
    steps = size - 1 if exercise.ask.dendrogram else exercise.steps_asked
    boxes = 0 if problem.matrix and not problem.sse_scale else comb(size, 2)
    choices = 0
    for left in range(size, size - steps, -1):
        # A merge has a row of values. A split has at most a round for each item, and a value for each that stays.
        values = {"merge": left - 2, "split": comb(left + 1, 2)}[problem.step_kind]
        centre = len(problem.points[0]) if problem.points and problem.has_centres else 0
        boxes += 1 + values + centre
        choices += {"merge": 2, "split": left + 2}[problem.step_kind] * _ITEM
    if exercise.void:
        return boxes  # it cannot be worked on, so only its separators are kept
    answers = len(exercise.ask.questions) * max(LONGEST_VALUE + 3, (_ITEM + 2) * size + 2)
    return boxes * (LONGEST_VALUE + 1) + choices + answers + len('["",""],')
