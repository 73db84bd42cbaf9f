"""Marks that can be given by hand: a set's points shared out in whole and half marks, with the same total."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from exercises.exercise import Exercise
from exercises.pages.steps import step_pages
from exercises.pages.words import part_title
from solutions_engine.solve import Solution

HALF = 0.5


@dataclass(frozen=True)
class SchemeLine:
    part: str  # as in `rubric.weights`
    title: str
    items: int  # the values, choices or questions that share its marks
    marks: float


def in_half_marks(total: float, weights: Sequence[float]) -> list[float]:
    """Shares as near to the weights as half marks allow. What has any weight gets something, if there is enough.

    >>> in_half_marks(10, [20, 35, 30, 15]), in_half_marks(100, [1, 1, 1]), in_half_marks(2, [99, 1, 0])
    ([2.0, 3.5, 3.0, 1.5], [33.5, 33.5, 33.0], [1.5, 0.5, 0.0])
    """
    weights = weights if any(weights) else [1] * len(weights)
    fair = [total * weight / sum(weights) for weight in weights]
    marks = [math.floor(share / HALF + 1e-9) * HALF for share in fair]
    places = range(len(marks))
    while (left := round(total - sum(marks), 6)) > 0:  # the last of a total such as 7.25 is less than a half
        marks[max(places, key=lambda i: round(fair[i] - marks[i], 9))] += min(HALF, left)
    for empty in [i for i in places if fair[i] and not marks[i]]:
        richest = max(places, key=marks.__getitem__)
        if marks[richest] >= 2 * HALF:
            marks[richest], marks[empty] = marks[richest] - HALF, HALF
    return marks


def paper_marks(exercises: Sequence[Exercise]) -> list[float]:
    """What each exercise is worth on paper. A withdrawn one is worth nothing."""
    points = [0 if exercise.void else exercise.points for exercise in exercises]
    return in_half_marks(round(sum(points), 2), points)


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
