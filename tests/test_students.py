"""Simulated students on fresh problems, for every method."""

import math
import random
from functools import cache
from statistics import mean

import pytest
from support import METHODS, check, codes, verdicts

from exercises.exercise import Exercise, decimals_needed
from exercises.generator.recipe import Recipe
from exercises.generator.search import Order, find_problems
from grader.simulate import SLIPS, Behaviour, misconceptions, simulated_answer
from solutions_engine.problem import Problem
from solutions_engine.solve import solve

COUNT = 20
every_method = pytest.mark.parametrize("method", METHODS)


@cache
def exercises(method, ties="forbid", size=6):
    found = find_problems(Order(Recipe(method, size, ties=ties, grid=20), COUNT, [11]), tuple)
    return [Exercise(solution.problem, decimals=decimals_needed(solution)) for (solution,) in found.problems]


def results(chosen, **behaviour):
    rng = random.Random(5)
    return [check(simulated_answer([exercise], Behaviour(**behaviour), rng)) for exercise in chosen]


@pytest.mark.parametrize("writing", ["exact", "rounding", "truncating"])
@every_method
def test_right_work_earns_exactly_full_marks_on_any_tie_path(method, writing):
    rng = random.Random(9)
    cramped = [
        Problem(method, tuple("ABCDEFGH"), tuple((rng.randrange(6), rng.randrange(6)) for _ in range(8)))
        for _ in range(COUNT)
    ]
    chosen = (
        exercises(method)
        + exercises(method, "require")
        + [Exercise(p, decimals=decimals_needed(solve(p))) for p in cramped]
    )
    for result in results(chosen, writing=writing):
        assert (result["score"], result["flags"]) == (100, [])
        assert {mark["verdict"] for mark in result["marks"]} == {"correct"}


@pytest.mark.parametrize("slip", SLIPS)
@every_method
def test_one_slip_costs_one_mark(method, slip):
    for result in results(exercises(method), writing="rounding", slip=slip):
        assert len(verdicts(result, "wrong")) == 1 and result["score"] >= 95 and not result["flags"]


@every_method
def test_one_misconception_is_named_and_leaves_most_of_the_marks(method):
    # Adding signed differences is Manhattan distance on some points, and twice the SSE is a squared distance.
    twins = {"summed-differences": "used-manhattan", "ward-convention": "squared-distances"}
    named = []
    for code in misconceptions(exercises(method)[0].problem):
        marked = results(exercises(method), writing="rounding", misconception=code)
        shown = [result for result in marked if len(verdicts(result, "wrong")) > 1]
        assert shown or code in ("not-widest", "stopped-early", "grew-one-cluster")
        assert all(result["score"] >= 60 and not result["flags"] for result in shown), code
        named += [codes(result) in ({code}, {twins.get(code)}) for result in shown]
    assert mean(named) > 0.99


@pytest.mark.parametrize("invents", ["constant", "zero", "random", "classmate"])
@every_method
def test_no_work_earns_little_and_is_flagged(method, invents):
    chosen = exercises(method)
    if invents == "classmate":
        texts = [
            simulated_answer([each], Behaviour("rounding"), random.Random(1)).partition("distances:") for each in chosen
        ]
        marked = [check(own[0] + theirs[1] + theirs[2]) for own, theirs in zip(texts, texts[1:], strict=False)]
    else:
        marked = results(chosen, invents=invents)
    assert mean(result["score"] for result in marked) <= 15
    assert all(result["flags"] for result in marked)


@every_method
def test_a_right_start_then_arbitrary_merges(method):
    rng, scores = random.Random(2), []
    for exercise in exercises(method):
        head = simulated_answer([exercise], Behaviour(), rng).partition("steps:")[0]
        guesses = simulated_answer([exercise], Behaviour(invents="random"), rng).partition("steps:")[2].split("\n")
        choices = [
            line
            for line in guesses
            if line.lstrip(" -").startswith(("merge", "split", "into", "height", "diameter", "dendrogram"))
        ]
        scores.append(check(head + "steps:\n" + "\n".join(choices))["score"])
    assert 20 <= mean(scores) <= 40


@pytest.mark.parametrize("method", ["centroid", "ward"])
def test_a_student_who_works_from_centres(method):
    """Rounded centres cost nothing, and one wrong centre costs one row."""
    for exercise in exercises(method):
        honest, slipped = (check(from_centres(exercise, error)) for error in (0, 0.8))
        assert honest["score"] == 100 and 95 <= slipped["score"] < 100 and not slipped["flags"]


def from_centres(exercise, error):
    problem = exercise.problem
    centres = dict(zip(problem.labels, problem.points, strict=True))
    trees = {label: label for label in centres}

    def gap(a, b):
        weight = 2 * len(a) * len(b) / (len(a) + len(b)) if problem.method == "ward" else 1
        return round(math.dist(centres[a], centres[b]) * weight**0.5, 2)

    answer = {"problem": {"method": problem.method, "points": dict(centres)}, "steps": []}
    answer["distances"] = {a: {b: gap(a, b) for b in centres if b < a} for a in centres}
    while len(centres) > 1:
        height, a, b = min((gap(a, b), a, b) for a in centres for b in centres if a < b)
        pairs = zip(centres.pop(a), centres.pop(b), strict=True)
        centres[a + b] = centre = [round((len(a) * x + len(b) * y) / len(a + b) + error, 2) for x, y in pairs]
        error, trees[a + b] = 0, f"({trees[a]}, {trees[b]})"
        answer["steps"].append(
            {
                "merge": f"{a} + {b}",
                "height": height,
                "centre": centre,
                "distances": {c: gap(a + b, c) for c in centres if c != a + b},
            }
        )
    return answer | {"dendrogram": trees[a + b]}
