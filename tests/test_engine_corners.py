"""The edges of the engine: numbers that floats cannot tell apart, and which misconceptions a problem can have."""

from fractions import Fraction

import numpy as np
import pytest

from solutions_engine.clusters import in_order
from solutions_engine.divisive import Distances
from solutions_engine.exact import exact, extremes, root
from solutions_engine.metrics import METRICS
from solutions_engine.problem import Problem, are_letters
from solutions_engine.rivals import rivals_like, rivals_of
from solutions_engine.rivals.rounds import TRUE_FORMULA
from solutions_engine.solve import solve
from solutions_engine.working import equation

LINE = Problem("single", tuple("ABCD"), ((0,), (1,), (3,), (7,)))
ALIKE = tuple(tuple(exact(Fraction(each, 10)) for each in row) for row in ((10, 9, 2), (9, 10, 4), (2, 4, 10)))
SIMILAR = Problem("single", tuple("ABC"), matrix=ALIKE, similarity=True)


def codes(problem, decimals=2):
    return {rival.code for rival in rivals_of(problem, decimals)}


def test_the_smaller_of_two_values_is_found_even_where_floats_put_them_the_other_way():
    blurred = root(10**18 + 1) - 10**9  # 0.0000000005, but 0 as a float
    sharp = exact(Fraction(1, 10**10))
    assert extremes({1: blurred, 2: sharp}) == [2] and extremes({1: blurred, 2: sharp}, largest=True) == [1]
    assert float(blurred) == pytest.approx(5e-10, rel=1e-6)


def test_dividing_by_a_sum_of_two_roots_is_exact():
    assert exact(1) / (root(3) + root(2)) == root(3) - root(2)


def test_a_pair_is_listed_by_its_first_points():
    assert in_order(0b0110, 0b1001) == in_order(0b1001, 0b0110) == (0b1001, 0b0110)


def test_names_run_together_only_if_each_is_one_letter():
    assert are_letters(("A", "b")) and not are_letters(("A", "1")) and not are_letters(("A", "Bb"))


def test_three_coordinates_are_x_y_and_z():
    assert LINE._replace(points=((0, 1, 2),) * 4).column_names == ("x", "y", "z")


def test_the_right_formula_for_a_round_gives_the_solvers_values():
    problem = LINE._replace(method="divisive")
    second, distances = solve(problem).steps[0].rounds[1], Distances(problem.start)
    assert {p: TRUE_FORMULA.exactly(distances, p, second.rest, [0b1000]) for p in second.values} == second.values


def test_whether_a_point_leaves_is_a_contest_with_zero():
    """D leaves, and then C's value of -1.5 ends the split."""
    contests = list(solve(LINE._replace(method="divisive")).contests())
    assert contests[:2] == [(exact(Fraction(17, 3)), exact(Fraction(11, 3))), (exact(Fraction(-3, 2)), exact(0))]


@pytest.mark.parametrize("metric", ["jaccard", "braycurtis", "manhattan"])
def test_each_wrong_way_to_measure_agrees_with_its_numpy_form(metric):
    p, q = (1, 0, 0, 1, 0, 1, 1), (1, 1, 0, 0, 0, 1, 0)
    for way in (METRICS[metric], *METRICS[metric].mistakes):
        assert way.on_arrays(np.array(p), np.array(q)) == pytest.approx(float(way.distance(p, q)))


def test_summed_differences_show_their_signs():
    [summed] = [each for each in METRICS["euclidean"].mistakes if each.code == "summed-differences"]
    assert summed.working((5, 1), (2, 3)) == "|3 + (-2)|"


@pytest.mark.parametrize(
    ("problem", "decimals", "possible"),
    [
        (LINE, 2, {"coarse-rounding", "no-decimals"}),
        (LINE, 1, {"no-decimals"}),
        (LINE, 0, set()),
        (SIMILAR, 2, {"coarse-rounding"}),
    ],
)
def test_too_few_decimals_is_a_misconception_only_where_fewer_still_say_something(problem, decimals, possible):
    assert codes(problem, decimals) & {"coarse-rounding", "no-decimals"} == possible


def test_a_problem_has_only_the_misconceptions_that_mean_something_for_it():
    assert {"used-single", "used-ward", "squared-distances"} & codes(SIMILAR) == set()
    assert rivals_like(LINE._replace(method="divisive"), LINE) == rivals_like(LINE, LINE) == []
    assert not any("similarities" in rival.explanation for rival in rivals_of(LINE))


def test_of_two_linkages_that_give_the_same_numbers_the_twin_is_named():
    linkages = [rival.code for rival in rivals_of(LINE._replace(method="weighted")) if "rule" in rival.explanation]
    assert linkages[0] == "used-average"


def test_a_result_does_not_repeat_its_working():
    assert equation("√2", root(2)) == "√2 ≈ 1.41"
    assert equation("(1.5 + 2.5 + 3)/3", exact(Fraction(7, 3))) == "(1.5 + 2.5 + 3)/3 ≈ 2.33"
