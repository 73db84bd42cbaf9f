import random
from fractions import Fraction

import numpy as np
import pytest
import reference
import sympy
import yaml
from scipy.cluster import hierarchy
from support import LINKAGES, METHODS, ROOT, TESTS, cli, read

import dendrograde
from exercises.files.numbers import read_number
from solutions_engine.clusters import members
from solutions_engine.divisive import Distances
from solutions_engine.exact import exact, extremes, root
from solutions_engine.methods import Hand
from solutions_engine.methods.splitting import rounds
from solutions_engine.metrics import metric_named
from solutions_engine.solve import every_solution
from solutions_engine.tree import cut_by_count, cut_by_height, meeting
from solutions_engine.working import decimal_form, exact_form, round_working, show_both

METRICS = ["euclidean", "sqeuclidean", "manhattan", "chebyshev", "cosine"]
COMBINATIONS = [(m, "euclidean") for m in METHODS] + [(m, k) for m in ("average", "divisive") for k in METRICS[1:]]


def solve(method, points, **more):
    return dendrograde.solve({"method": method, "points": points, **more})


def heights(solution):
    return [float(step.height) for step in solution.steps]


def named(solution, clusters):
    return [solution.problem.name(cluster) for cluster in clusters]


def random_number(rng):
    terms = [(Fraction(rng.randint(-6, 6), rng.randint(1, 4)), rng.choice([1, 2, 3, 8, 12, 18, 50])) for _ in range(3)]
    return sum(root(r) * c for c, r in terms), sum(sympy.sqrt(r) * sympy.Rational(c) for c, r in terms)


def test_exact_arithmetic_agrees_with_sympy():
    rng = random.Random(1)
    for _ in range(100):
        (a, x), (b, y) = random_number(rng), random_number(rng)
        for ours, theirs in ((a + b, x + y), (a - b, x - y), (a * b, x * y), (abs(a), abs(x)), (1 - a, 1 - x)):
            assert reference.same(ours.to_sympy(), theirs)
            assert reference.same(sympy.sympify(str(ours)), theirs)
        assert (a < b, a <= b, a > b, a >= b) == (x < y, x <= y, x > y, x >= y)
        assert (a <= a + 0, a >= a + 0, a < a + 0, a > a + 0) == (True, True, False, False)


def test_order_is_right_where_floats_cannot_tell():
    n = 10**18
    near, far = root(n + 1) + root(n + 4), root(n + 2) + root(n + 3)
    assert float(near) == float(far) and near < far and far > near and near != far
    assert extremes({1: far, 2: near, 3: far}) == [2]
    assert extremes({1: far, 2: near, 3: far}, largest=True) == [1, 3]


def test_equal_roots_are_equal_without_factoring():
    p, q = 1_000_003, 998_244_353
    assert root(p * p * q) == p * root(q) and hash(root(p * p * q)) == hash(p * root(q))
    assert root(p * p * q) + root(2) - root(q) * p == root(2)


@pytest.mark.parametrize(
    ("value", "text"), [("2.125", "2.13"), ("1.005", "1.01"), ("-1/3", "-0.33"), ("-1/999", "0.00")]
)
def test_decimals_round_as_by_hand(value, text):
    assert decimal_form(exact(Fraction(value)), 2) == text


@pytest.mark.parametrize("case", sorted(TESTS.glob("cases/*.yaml")), ids=lambda path: path.stem)
def test_published_cases(case):
    expected, solved = yaml.safe_load(read(case)), cli("solve", case, "--json").json
    assert solved["has_ties"] == expected["has_ties"]
    paths = every_solution(dendrograde.solve(case).problem)
    assert any(
        [path.problem.labels_of(step.cluster) for step in path.steps] == expected["clusters"]
        and heights(path) == pytest.approx(expected["heights"], abs=2e-6)
        for path in paths
    )


def test_the_twelve_point_exercise_has_192_orders():
    problem = dendrograde.solve(ROOT / "examples" / "core-twelve-single.yaml").problem
    assert len({tuple(step.cluster for step in path.steps) for path in every_solution(problem)}) == 192


@pytest.mark.parametrize(
    ("method", "metric"), [*((m, "euclidean") for m in LINKAGES), *(("complete", m) for m in METRICS)]
)
def test_agrees_with_scipy_without_ties(method, metric):
    rng = np.random.default_rng(2)
    for _ in range(12):
        points = rng.integers(-9999, 9999, (rng.integers(2, 11), rng.integers(2, 5))) / 100
        theirs = hierarchy.linkage(points, method, metric.replace("manhattan", "cityblock"))
        assert solve(method, points, metric=metric).linkage_matrix() == pytest.approx(theirs)


@pytest.mark.parametrize(("method", "metric"), COMBINATIONS)
def test_every_tie_path_agrees_with_the_definitions(method, metric):
    rng = random.Random(3)
    tied = 0
    for size in (4, 4, 5, 5, 5):
        points = rng.sample([[x, y] for x in range(1, 5) for y in range(3)], size)
        paths = (
            reference.split_paths(points, metric)
            if method == "divisive"
            else reference.merge_paths(points, method, metric)
        )
        theirs = {tuple(cluster for cluster, _ in path): path for path in paths}
        solution = solve(method, points, metric=metric)
        ours = {tuple(members(step.cluster) for step in path.steps): path for path in every_solution(solution.problem)}
        assert ours.keys() == theirs.keys()
        assert solution.has_ties or len(theirs) == 1
        for key, path in ours.items():
            assert all(
                reference.same(step.height.to_sympy(), h) for step, (_, h) in zip(path.steps, theirs[key], strict=True)
            )
        tied += solution.has_ties
    assert tied


@pytest.mark.parametrize(("method", "metric"), COMBINATIONS)
def test_the_arithmetic_shown_gives_the_value(method, metric):
    points = [[1, 1], [2, 3], [-7, 4], [9, 9], [6, 0]]
    solution = solve(method, points, metric=metric)
    shown = [(metric_named(metric).working(points[0], points[2]), solution.problem.start[0b101])]
    for step in solution.steps:
        for other in [] if method == "divisive" else set(step.after) - {step.cluster}:
            working = solution.problem.rules.update.working(solution.matrix.inputs(step.cluster, other), exact_form)
            shown.append((working, solution.matrix.get(step.cluster, other)))
        for each in step.rounds:
            for point, value in each.values.items():
                near, far = (Distances(solution.problem.start).to(point, group) for group in (each.rest, each.splinter))
                shown.append((round_working(near, far, exact_form), value))
    assert all(read_number(working).value == value for working, value in shown)


@pytest.mark.parametrize(
    ("method", "points", "more", "expected"),
    [
        ("centroid", [0, 4, 14], {}, [4, 12]),
        ("ward", [0, 4, 14], {}, [4, 13.856406]),
        ("ward", [0, 4, 14], {"ward_height": "increase"}, [8, 96]),
        ("average", [0, 1, 4, 12], {}, [1, 3.5, 10.333333]),
        ("weighted", [0, 1, 4, 12], {}, [1, 3.5, 9.75]),
        ("single", [[1, 0], [4, 3], [0, 2]], {"metric": "cosine"}, [0.2, 0.4]),
        ("single", [[0, 0], [3, 4], [6, 8]], {}, [5, 5]),
    ],
)
def test_heights_that_other_software_has_got_wrong(method, points, more, expected):
    assert heights(solve(method, points, **more)) == pytest.approx(expected)


def test_a_distance_matrix_is_never_read_as_points():
    matrix = [[0, 2, 7], [2, 0, 5], [7, 5, 0]]
    assert heights(dendrograde.solve({"method": "single", "distances": matrix})) == [2, 5]
    with pytest.raises(dendrograde.InputError, match="look like a distance matrix"):
        solve("single", matrix)


def test_a_split_ends_when_one_point_is_left():
    problem = dendrograde.solve({"method": "divisive", "distances": [[1], [9, 8]]}).problem

    class FirstPoint(Hand):
        def choose(self, kind, legal, values):
            return legal[0] if len(values) < 3 else 0b001

    passes = rounds(Distances(problem.start), 0b111, problem.rules, FirstPoint())
    assert [each.move for each in passes] == [0b001, 0b010]


def test_working_on_a_line():
    assert [metric_named(metric).working([1], [-4]) for metric in ("euclidean", "sqeuclidean")] == ["|1 - (-4)|", "5²"]


def test_one_tenth_ties_exactly():
    assert solve("single", [0.1, 0.2, 0.3]).has_ties


def test_a_point_stays_when_its_difference_is_exactly_zero():
    solution = solve("divisive", [0, 4, 7, 9])
    assert named(solution, solution.steps[0].parts) == ["A", "BCD"]


def test_a_cut_keeps_a_merge_at_its_own_height():
    solution = solve("single", [0, 2, 7])
    assert named(solution, cut_by_height(solution.joins, exact(2))) == ["AB", "C"]
    similar = dendrograde.solve({"method": "single", "similarities": [[1, 0.8, 0.3], [0.8, 1, 0.1], [0.3, 0.1, 1]]})
    assert named(similar, cut_by_height(similar.joins, exact(Fraction(4, 5)), similarity=True)) == ["AB", "C"]


def test_cuts_are_right_after_an_inversion():
    solution = solve("centroid", [[0, 0], [10, 0], [5, 9]])
    assert heights(solution) == [10, 9]
    assert named(solution, cut_by_count(solution.joins, 2)) == ["AB", "C"]
    assert named(solution, cut_by_height(solution.joins, exact(Fraction(19, 2)))) == ["A", "B", "C"]
    assert meeting(solution.joins, 0b101).height == 9


def test_a_divisive_cut_is_right_when_parent_and_child_share_a_diameter():
    solution = dendrograde.solve(ROOT / "examples" / "core-five-divisive.yaml")
    assert named(solution, cut_by_count(solution.joins, 2)) == ["ace", "bd"]


@pytest.mark.parametrize(
    ("value", "decimals", "shown"),
    [
        (root(8), 0, "2√2 ≈ 3"),
        (-root(8), 2, "-2√2 ≈ -2.83"),
        (1 + root(2) + root(3), 2, "1 + √2 + √3 ≈ 4.15"),
        (1 + root(2) + root(3) + root(5), 2, "≈ 6.38"),
        (root(2) / 100, 3, "√2/100 ≈ 0.014"),
        (root(2) / 101, 3, "≈ 0.014"),
    ],
)
def test_a_value_is_shown_exactly_while_that_is_short(value, decimals, shown):
    assert show_both(value, decimals) == shown


def test_values_that_floats_cannot_tell_apart_still_differ():
    assert root(2) / 10**17 > root(2) / (10**17 + 1)
