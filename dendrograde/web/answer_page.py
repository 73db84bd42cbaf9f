"""The answer page: one HTML file that holds problems, never solutions, names or readable ids."""

import hashlib
import json
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from exercises.exercise import Exercise, Stamp
from exercises.files.answer_file import stamp_lines, statement_lines
from exercises.pages import statement
from exercises.pages.model import Plot
from exercises.pages.render.figures import describe, draw
from exercises.pages.render.html import STYLE, svg
from exercises.sets.problem_set import ProblemSet
from solutions_engine.working import exact_form

ASSETS = Path(__file__).parent / "assets"
SHARED_SCRIPTS = ("dom.js", "work.js", "answer.js", "figures.js", "editor.js", "sheet.js")


def sheet_data(exercises: Sequence[Exercise], stamp: Stamp | None) -> dict[str, Any]:
    """All that the page needs in order to show these exercises and write their answer file."""
    return {
        "stamp": stamp_lines(stamp) if stamp else [],
        "exercises": [_exercise_data(exercise, len(exercises) > 1) for exercise in exercises],
    }


def _exercise_data(exercise: Exercise, numbered: bool) -> dict[str, Any]:
    problem, ask = exercise.problem, exercise.ask
    stated = {question.key: question.stated(problem.labels) for question in ask.questions}
    figures = [(draw(plot), describe(plot)) for plot in statement.plots(problem) if isinstance(plot, Plot)]
    return {
        "text": {
            "title": statement.exercise_title(exercise, numbered),
            "introduction": [statement.introduction(exercise), *filter(None, exercise.instructions.split("\n"))],
            "tasks": statement.tasks(exercise),
            "conventions": " ".join(statement.conventions(exercise)),
        },
        "asks": {
            "void": exercise.void,
            "divisive": problem.divisive,
            "similarity": problem.similarity,
            "start": exercise.asks_start,
            "sharesStart": exercise.shares_start,
            "steps": exercise.steps_asked,
            "updates": ask.updates,
            "wholeMatrices": exercise.rubric.whole_matrices,
            "dendrogram": ask.dendrogram,
            "cutHeight": stated.get("cut_height"),
            "cutCount": stated.get("cut_count"),
            "cophenetic": stated.get("cophenetic"),
            "givenApplies": not problem.sse_scale,
        },
        "name": exercise.name,
        "labels": problem.labels,
        "points": problem.points and [list(map(exact_form, point)) for point in problem.points],
        "given": problem.matrix and [list(map(exact_form, row[:i])) for i, row in enumerate(problem.matrix)],
        "plots": [
            {"svg": svg(each, told), "places": [[round(x, 1) for x in each.dots[i]] for i in each.dot_of]}
            for each, told in figures
        ],
        "statement": statement_lines(exercise, numbered),
    }


def page(title: str, data: Any, own_script: str) -> str:
    """The page with its styles, scripts and data inline, so that it works from disk."""
    scripts = "\n".join((ASSETS / name).read_text("utf-8") for name in (*SHARED_SCRIPTS, own_script))
    parts = {
        "title": escape(title),
        "style": STYLE + (ASSETS / "page.css").read_text("utf-8"),
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "script": scripts,
    }
    return (ASSETS / "page.html").read_text("utf-8").format(**parts)


def assignment_page(problem_set: ProblemSet) -> str:
    sheets = {}
    shared: dict[str, int] = {}  # wording and settings repeat across variants, so each is kept once
    for variant in sorted(problem_set.variants):
        sheets[variant] = sheet_data(
            problem_set.exercises(variant), Stamp(problem_set.id, variant, "", problem_set.self_check)
        )
        for exercise in sheets[variant]["exercises"]:
            exercise["shared"] = shared.setdefault(
                json.dumps([exercise.pop("text"), exercise.pop("asks")]), len(shared)
            )
    data = {
        "set": problem_set.id,
        "title": problem_set.title,
        "instructions": problem_set.instructions,
        "variants": _variants_by_hash(problem_set),
        "sheets": sheets,
        "shared": list(map(json.loads, shared)),
    }
    return page(problem_set.title, data, "assignment.js")


def _variants_by_hash(problem_set: ProblemSet) -> dict[str, str]:
    """An id opens its variant. So does any other spelling or alias that only one student has."""
    owners: dict[str, set[str]] = defaultdict(set)
    for student in problem_set.students:
        for text in (student.id, *student.aliases):
            owners[unicodedata.normalize("NFC", text).lower()].add(student.id)
    variant_of = {student.id: student.variant for student in problem_set.students}
    variants = {text: variant_of[min(ids)] for text, ids in owners.items() if len(ids) == 1} | variant_of
    hashed = ((hashlib.sha256(f"{problem_set.id}:{text}".encode()).hexdigest()[:20], v) for text, v in variants.items())
    return dict(sorted(hashed))
