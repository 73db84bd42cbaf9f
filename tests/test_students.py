"""Simulated students on fresh six-point variants of every method, from points and from given matrices."""

import math
import os
import random
from itertools import product
from statistics import mean

import pytest
from classes import results, variants
from lazy import percent, unseen_results
from support import METHODS, check, codes, verdicts

from exercises.exercise import Exercise, decimals_needed
from grader.simulate import SLIPS, Behaviour, simulated_answer
from solutions_engine.problem import Problem
from solutions_engine.solve import solve

COUNT = int(os.environ.get("VARIANTS", 6))
every_method = pytest.mark.parametrize("method", METHODS)
points_or_matrix = pytest.mark.parametrize("given", ["points", "distances"])

METRICS = {"used-manhattan": 0.20, "used-chebyshev": 0.20}
TWINS = [{"average", "weighted"}, {"centroid", "median"}]


def prices(method, given, ask="usual"):
    """What the manual says that each misconception costs, for those that this exercise can show."""
    table = {"half-heights": 0.05} | (METRICS if given == "points" else {})
    table |= {"ward-convention": 0.05} if method == "ward" else {"squared-distances": 0.10}
    if method == "divisive":
        return table | ({"wrong-divisor": 0.15, "reversed-difference": 0.15} if ask != "heights" else {})
    others = {"single", "complete", "average", "ward"} | next((twins for twins in TWINS if method in twins), set())
    table |= {f"used-{other}": 0.15 if {method, other} in TWINS else 0.40 for other in sorted(others - {method})}
    return table | ({"unsquared-update": 0.15} if method in ("centroid", "median", "ward") else {})


def named(result):
    return {each["code"] for each in result["deductions"]}


def assert_all_right(marked):
    for result in marked:
        assert (result["score"], result["flags"]) == (100, [])
        assert {mark["verdict"] for mark in result["marks"]} == {"correct"}


@pytest.mark.parametrize("writing", ["exact", "rounding", "truncating"])
@every_method
def test_right_work_earns_exactly_full_marks_on_any_tie_path(method, writing):
    rng = random.Random(9)
    cramped = [tuple((rng.randrange(6), rng.randrange(6)) for _ in range(8)) for _ in range(COUNT)]
    problems = [Problem(method, tuple("ABCDEFGH"), points) for points in cramped]
    tied = [Exercise(problem, decimals=decimals_needed(solve(problem))) for problem in problems]
    assert_all_right(results(variants(COUNT, method=method, ties="require") + tied, writing=writing))


@points_or_matrix
@every_method
def test_right_work_earns_full_marks_whatever_is_asked(method, given):
    for ask, writing in product(("usual", "heights", "questions"), ("rounding", "truncating")):
        assert_all_right(results(variants(COUNT, method=method, given=given, ask=ask), writing=writing))


@points_or_matrix
@every_method
def test_one_slip_costs_one_mark(method, given):
    for slip in SLIPS:
        for result in results(variants(COUNT, method=method, given=given), writing="rounding", slip=slip):
            assert len(verdicts(result, "wrong")) == 1 and result["score"] >= 95 and not result["flags"]


@pytest.mark.parametrize("slips", [2, 3])
def test_a_few_slips_cost_little_and_seldom_need_review(slips):
    rng, marked = random.Random(slips), []
    for method in METHODS:
        for exercise in variants(COUNT, method=method, given="points") * 2:
            kinds = rng.sample(SLIPS, slips, counts=[15, 10, 5, 4])  # as many as there are of each to get wrong
            marked += results([exercise], rng.random(), writing="rounding", slip=" ".join(kinds))
    assert mean(result["score"] for result in marked) >= 90
    assert mean(bool(result["flags"]) for result in marked) < 0.1 and not any(map(named, marked))


@pytest.mark.parametrize("ask", ["usual", "heights"])
@points_or_matrix
@every_method
def test_one_misconception_costs_its_price_exactly(method, given, ask):
    for code, share in prices(method, given, ask).items():
        for result in results(
            variants(COUNT, method=method, given=given, ask=ask), writing="rounding", misconception=code
        ):
            assert (named(result), result["flags"]) == ({code}, [])
            assert result["score"] == round(100 * (1 - share), 2), code


def test_the_twin_method_is_named_on_every_variant_of_a_large_class_from_its_heights_alone():
    exercises = variants(200, method="average", given="points", ask="heights")
    marked = results(exercises, writing="rounding", misconception="used-weighted")
    assert {result["score"] for result in marked} == {85}


def assert_nearly_always_named(outcomes):
    assert mean(named(result) >= held and not result["flags"] for held, result in outcomes) >= 0.95
    assert mean(bool(named(result) - held) for held, result in outcomes) < 0.01


def test_a_slip_does_not_hide_a_misconception():
    rng, outcomes = random.Random(3), []
    for method, given in product(METHODS, ("points", "distances")):
        for exercise, code in product(variants(COUNT, method=method, given=given)[::2], prices(method, given)):
            marked = results([exercise], rng.random(), writing="rounding", misconception=code, slip=rng.choice(SLIPS))
            outcomes.append(({code}, marked[0]))
    assert_nearly_always_named(outcomes)


def test_two_misconceptions_are_both_named_and_each_takes_its_share():
    outcomes = []
    for method in METHODS:
        table = prices(method, "points")
        updates = [code for code in table if table[code] in (0.15, 0.40)]
        for exercise, metric, update in product(variants(COUNT, method=method, given="points")[::3], METRICS, updates):
            [result] = results([exercise], writing="rounding", misconception=f"{metric} {update}")
            outcomes.append(({metric, update}, result))
            assert named(result) != {metric, update} or result["score"] >= round(80 - 100 * table[update], 2)
    assert_nearly_always_named(outcomes)


@pytest.mark.parametrize("invents", ["constant", "zero", "random", "classmate"])
@pytest.mark.parametrize("method", ["single", "ward", "divisive"])
def test_no_work_earns_little_and_is_flagged(method, invents):
    chosen = variants(COUNT, method=method, given="points")
    if invents == "classmate":
        texts = [
            simulated_answer([each], Behaviour("rounding"), random.Random(1)).partition("distances:") for each in chosen
        ]
        marked = [check(own[0] + theirs[1] + theirs[2]) for own, theirs in zip(texts, texts[1:], strict=False)]
    else:
        marked = results(chosen, invents=invents)
    assert mean(result["score"] for result in marked) <= 20
    assert all(result["flags"] for result in marked)


@pytest.mark.parametrize("method", METHODS[:-1])
def test_a_right_start_then_an_invented_row_goes_to_review(method):
    for exercise in variants(COUNT, method=method, given="points"):
        head, _, steps = simulated_answer([exercise], Behaviour(), random.Random(1)).partition("    distances:\n")
        merged = head.rpartition("merge: ")[2].split()[:3:2]
        others = [label for label in "ABCDEF" if label not in merged]
        steps = ""
        for rank, other in enumerate(others, 1):
            row = ", ".join(f"{label}: 0.{value}" for value, label in enumerate(others, 1) if value >= rank)
            steps += f"    distances: {{{row}}}\n  - merge: {merged[0]} + {other}\n    height: 0.{rank}\n"
        result = check(head + steps)
        assert result["flags"] == ["invented-values"] and result["score"] < 65
        assert result["score"] < result["score_if_followed"]


@pytest.mark.parametrize(
    "kind",
    [{"method": "single", "given": "points"}, {"method": "average", "given": "distances", "ask": "heights"}],
    ids=str,
)
def test_no_fixed_file_earns_more_than_chance(kind):
    assert percent(unseen_results(tries=40, **kind)[1]) <= 20


@pytest.mark.parametrize("method", ["centroid", "ward"])
def test_a_student_who_works_from_centres(method):
    """Rounded centres cost nothing, and one wrong centre that is written down is one slip."""
    for exercise in variants(COUNT, method=method, given="points"):
        honest, slipped = (check(from_centres(exercise, error)) for error in (0, 0.8))
        assert honest["score"] == 100 and not codes(slipped)
        assert (slipped["score"], slipped["flags"], verdicts(slipped, "wrong")) == (97, [], [("centre", 1)])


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
