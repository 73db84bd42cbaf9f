"""On every variant a misconception shows plainly, in exact arithmetic, and no answer can be guessed."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from support import METHODS, make_set

import dendrograde
from exercises.sets.problem_set import load_set
from solutions_engine.divisive import Distances, RoundValue, diameter
from solutions_engine.exact import ZERO
from solutions_engine.methods import Hand
from solutions_engine.rivals import Stage, rivals_of, rules_under
from solutions_engine.solve import solve, work_through

HEIGHTS_ONLY = ["merges", "dendrogram"]
MODES = [
    *({"method": method} for method in METHODS),
    *({"method": method, "ask": HEIGHTS_ONLY} for method in ("single", "average", "median", "ward")),
    {"method": "weighted", "ask": [{"steps": 2}]},
    {"method": "average", "size": 5, "heights": "half", "given": "distances"},
    {"method": "ward", "ward_height": "total"},
    *({"method": "complete", "metric": name} for name in ("manhattan", "cosine", "hamming", "jaccard", "braycurtis")),
]


def exercises_of(folder, mode, count):
    issued = load_set(make_set(folder, mode, count=count))
    return [issued.exercises(variant) for variant in issued.variants]


def heights_beside_the_right_ones(problem, student, steps):
    right, previous = problem.rules.matrix(student.matrix.history, problem.start), ZERO
    for step in student.steps[:steps]:
        value = diameter(problem.start, step.cluster) if problem.method == "divisive" else right.get(*step.parts)
        previous = problem.rules.height(value, previous)
        yield step.height, previous


def updates_beside_the_right_ones(problem, student, steps):
    right = problem.rules.matrix(student.matrix.history, problem.start)
    for step in student.steps[:steps]:
        for each in step.rounds:
            for point, value in each.values.items():
                yield value, RoundValue(Distances(problem.start), point, each.rest, each.splinter)
        for other in set() if problem.method == "divisive" else set(step.after) - {step.cluster}:
            yield student.matrix.get(step.cluster, other), right.get(step.cluster, other)


def asked_values(exercise, rival):
    """What a student with this misconception writes, beside what is right along their choices."""
    problem, steps = exercise.problem, exercise.steps_asked
    student = work_through(problem, rules_under(problem, [rival]), Hand())
    values = {"heights": list(heights_beside_the_right_ones(problem, student, steps))}
    if exercise.asks_start:
        values["start"] = [(student.start[both], right) for both, right in problem.start.items()]
    if exercise.ask.updates:
        values["updates"] = list(updates_beside_the_right_ones(problem, student, steps))
    return values


def plainly_different(pairs, exercise):
    slack = {"centroid": 4, "median": 4, "ward": 4, "divisive": Fraction(3, 2)}.get(exercise.problem.method, 1)
    return sum(abs(a - b) >= 5 * slack * Fraction(1, 10**exercise.decimals) for a, b in pairs)


@pytest.mark.parametrize("mode", MODES, ids=lambda mode: "-".join(map(str, mode.values())))
def test_each_misconception_differs_from_the_truth_and_from_those_with_another_price(mode, tmp_path):
    for (exercise,) in exercises_of(tmp_path, mode, 6):
        problem, written = exercise.problem, {}
        for rival in rivals_of(problem):
            rules = rules_under(problem, [rival])
            if rival.stage == Stage.ROUNDING or not rival.price or rules.drawn_height != problem.rules.drawn_height:
                continue  # these change no value of the steps, or cost nothing
            values = asked_values(exercise, rival)
            assert max(plainly_different(pairs, exercise) for pairs in values.values()) >= 2, rival.code
            if rival.code in ("used-single", "used-complete", "used-euclidean") and not exercise.ask.steps:
                assert plainly_different(values["heights"], exercise) >= 2, rival.code
            if rival.stage == Stage.UPDATE or (rival.metric and problem.method != "ward"):
                written[rival] = [own for pairs in values.values() for own, _ in pairs]
        for one, other in combinations(written, 2):
            if one.price != other.price:
                assert plainly_different(zip(written[one], written[other], strict=False), exercise), (one, other)


@pytest.mark.parametrize(
    "mode",
    [
        {"method": "single"},
        {"method": "average"},
        {"method": "divisive", "given": "distances"},
        {"method": "average", "given": "sequences"},
        {"problem": {"method": "single", "points": [[0, 0], [1, 1], [3, 0], [9, 9], [9, 12], [5, 14]]}, "vary": True},
    ],
    ids=["single", "average", "divisive", "sequences", "varied"],
)
def test_no_merge_or_tree_can_be_guessed(mode, tmp_path):
    solutions = [solve(exercise.problem) for (exercise,) in exercises_of(tmp_path, mode, 150)]
    lowest = Counter(sum(each.joins[0].parts) for each in solutions)
    assert len(lowest) == 15 and max(lowest.values()) <= 22  # ten are expected of each pair
    clusters = Counter(sum(join.parts) for each in solutions for join in each.joins[:-1])
    assert max(clusters.values()) <= 0.25 * len(solutions)
    shapes = Counter(tuple(sorted(step.cluster.bit_count() for step in each.steps)) for each in solutions)
    assert "vary" in mode or (len(shapes) >= 3 and max(shapes.values()) <= 0.7 * len(solutions))


@pytest.mark.parametrize(
    "mode",
    [
        {"method": "single", "size": 4, "ask": [{"compare": "complete"}]},
        {"method": "average", "ask": [{"compare": "centroid"}]},
        {"method": "single", "size": 5, "ask": [{"compare": [{"metric": "manhattan"}, {"metric": "chebyshev"}]}]},
        {"method": "average", "given": "binary", "ask": [{"compare": ["single", {"metric": "matching"}]}]},
    ],
    ids=["four-points", "average-centroid", "three-metrics", "binary"],
)
def test_compared_trees_all_differ(mode, tmp_path):
    for parts in exercises_of(tmp_path, mode, 10):
        solutions = [solve(part.problem) for part in parts]
        assert len({part.problem.points for part in parts}) == 1 and not any(each.has_ties for each in solutions)
        assert len({frozenset(step.cluster for step in each.steps) for each in solutions}) == len(parts) > 1


@pytest.mark.parametrize(
    "mode",
    [
        {"method": "average", "size": 4, "ask": [{"compare": "weighted"}]},
        {"method": "single", "ask": [{"compare": {"metric": "sqeuclidean"}}]},
        {"method": "complete", "dimensions": 1, "ask": [{"compare": {"metric": "manhattan"}}]},
    ],
    ids=["too-few-points", "same-order", "on-a-line"],
)
def test_generate_says_when_compared_trees_cannot_differ(mode, tmp_path):
    with pytest.raises(dendrograde.InputError, match="linkage.* and .*linkage.* gave the same tree"):
        make_set(tmp_path, mode)
