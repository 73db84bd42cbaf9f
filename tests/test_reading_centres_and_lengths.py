"""Centres and Newick branch lengths are read, so that they can be marked."""

import pytest

from grader.reading.answer import read_answer
from grader.reading.submission import read_submission, stated_exercises

PLANE = "problem: {method: centroid, points: {A: [1, 4], B: [4, 4], C: [20, 0]}}\n"
LINE = "problem: {method: centroid, points: {A: 1, B: 4, C: 20}}\n"
NUMBERED = "problem: {method: average, labels: [1, 2, 3], distances: [[2], [6, 6]]}\n"


def answer_to(text):
    submission = read_submission(text)
    return read_answer(submission.exercises[0], stated_exercises(submission)[0][0])


def as_floats(values):
    return {cluster: float(value.number.value) for cluster, value in values.items()}


@pytest.mark.parametrize("key", ["centre", "Center", "centroid"])
@pytest.mark.parametrize(
    "typed",
    [
        *("(2.5, 4)", "[2.5, 4]", "(2,5; 4)", "(2,5, 4)", "2.5,4", "(2.5 4)", "(5/2, 8/2)"),
        *("((1+4)/2, (4+4)/2) = (2.5, 4)", "(5/2 = 2.5, 4)", "x = 2.5, y = 4", "\n      - 2.5\n      - 4"),
    ],
)
def test_a_centre_is_read_however_it_is_typed(key, typed):
    answer = answer_to(f"{PLANE}steps:\n  - merge: A + B\n    {key}: {typed}\n    height: 3\n")
    assert [float(number.value) for number in answer.steps[0].centre.coordinates] == [2.5, 4]
    assert not answer.unread and answer.steps[0].height.text == "3"


@pytest.mark.parametrize("typed", ["2.5", "2,5", "(2.5)", "(1 + 4)/2 = 2.5"])
def test_a_centre_on_a_line_is_one_number(typed):
    (step,) = answer_to(f"{LINE}steps:\n  - {{merge: A + B, centre: {typed}}}\n").steps
    assert [float(number.value) for number in step.centre.coordinates] == [2.5]


@pytest.mark.parametrize("typed", ["2.5", "(1, 2, 3)", "(middle, 4)"])
def test_a_centre_that_cannot_be_read_is_reported_with_its_line(typed):
    answer = answer_to(f"{PLANE}steps:\n  - merge: A + B\n    centre: {typed}\n")
    assert answer.steps[0].centre.coordinates is None and [error.line for error in answer.unread] == [4]


@pytest.mark.parametrize(
    ("problem", "typed"),
    [(PLANE, "((A:1,B:1):2,C:3);"), (PLANE, "((A: 2/2, B: 1.0): sqrt(4), C: 3e0)"), (NUMBERED, "((1:1,2:1):2,3:3);")],
)
def test_branch_lengths_are_kept_by_the_cluster_below_them(problem, typed):
    drawing = answer_to(f"{problem}dendrogram: {typed}\n").dendrogram
    assert as_floats(drawing.lengths) == {0b001: 1, 0b010: 1, 0b011: 2, 0b100: 3} and not drawing.heights


def test_numbers_on_the_root_and_on_no_leaf_are_heights():
    drawing = answer_to(f"{PLANE}dendrogram: ((A, B):3, C):7\n").dendrogram
    assert as_floats(drawing.heights) == {0b011: 3, 0b111: 7} and not drawing.lengths
