"""An exercise's marking scheme for paper, in whole and half marks."""

import math
from dataclasses import dataclass

from exercises.exercise import Exercise
from exercises.half_marks import HALF, in_half_marks
from exercises.pages.steps import step_pages
from exercises.pages.words import part_title
from solutions_engine.solve import Solution


@dataclass(frozen=True)
class SchemeLine:
    part: str  # as in `rubric.weights`
    title: str
    items: int  # the values, choices or questions that share its marks
    marks: float


def scheme_of(exercise: Exercise, solution: Solution, marks: float) -> list[SchemeLine]:
    """The exercise's `marks`, shared among the parts that it asks for."""
    problem, ask, pages = exercise.problem, exercise.ask, step_pages(exercise)
    steps = solution.steps[: exercise.steps_asked]
    branches = problem.size - 1 if ask.tree_heights else problem.size - 2  # the root is right unless it has a height
    items = {
        "distances": len(problem.start) if exercise.asks_start else 0,
        "merges": sum(map(pages.choices, steps)),
        "updates": sum(len(list(pages.values(solution, step))) for step in steps) if ask.updates else 0,
        "centres": len(steps) if ask.centres else 0,
        "dendrogram": branches if ask.dendrogram else 0,
    }
    for question in ask.questions:
        items[question.part.name] = items.get(question.part.name, 0) + 1
    parts = [part for part, count in items.items() if count]
    shares = in_half_marks(marks, [exercise.weights[part] for part in parts])
    return [
        SchemeLine(part, part_title(part, exercise), items[part], share)
        for part, share in zip(parts, shares, strict=True)
    ]


def marks_text(marks: float) -> str:
    """
    >>> [marks_text(marks) for marks in (0, 0.5, 3, 3.5, 7.25)]
    ['0', '½', '3', '3½', '7.25']
    """
    if marks % 1 == HALF:
        return f"{int(marks) or ''}½"
    return f"{round(marks, 2):g}"


def nearest_half(marks: float) -> float:
    return math.floor(marks / HALF + HALF) * HALF
