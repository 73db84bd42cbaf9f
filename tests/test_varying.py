"""`vary: true` keeps the size, names, kind of numbers and shape of tree, and changes the heights."""

from itertools import permutations

import pytest
import yaml
from support import ROOT, make_set, read

import dendrograde
from exercises.files.problems import read_problem
from exercises.files.yaml_nodes import node_of
from exercises.sets.problem_set import load_set
from solutions_engine.clusters import singletons
from solutions_engine.solve import solve

COUNT = 12
OWN = {
    **{path.stem: yaml.safe_load(read(path))["problem"] for path in sorted((ROOT / "examples").glob("core-*.yaml"))},
    "tenths": {
        "method": "ward",
        "columns": ["Height", "Weight"],
        "points": [[1.7, 60], [1.8, 82], [1.6, 53], [1.9, 95]],
    },
    "similarities": {"method": "complete", "similarities": [[1], [0.1, 1], [0.41, 0.64, 1], [0.55, 0.47, 0.44, 1]]},
    "centroid-matrix": {"method": "centroid", "distances": [[0], [3, 0], [4, 5, 0], [8, 7, 6, 0]]},
    "whole-distances": {"method": "single", "points": [[0, 0], [5, 12], [9, 12], [14, 0]], "items": "towns"},
    "sequences": {
        "method": "average",
        "heights": "half",
        "sequences": ["ACGTACGT", "ACGTTCGT", "AGGTTAGT", "TGCTTAGA"],
    },
    "binary": {"method": "average", "binary": ["1100110", "1100100", "0011101", "0011001"]},
    "counts": {"method": "average", "counts": [[6, 7, 4], [10, 0, 6], [9, 1, 8], [0, 20, 1]]},
}


def shape(tree):
    return tuple(sorted(map(shape, tree.children)))


def numbers(problem):
    cells = [cell.as_fraction() for row in problem.matrix or () for cell in row]
    return cells or [value for point in problem.points for value in point]


def are_whole(problem):
    return all(value.is_rational and value.denominator == 1 for value in problem.given.values())


def obeys_the_triangle_inequality(problem):
    given = problem.given
    return all(
        given[a | b] <= given[a | c] + given[b | c] for a, b, c in permutations(singletons(problem.everything), 3)
    )


@pytest.mark.parametrize("name", OWN)
def test_variants_are_like_the_original(name, tmp_path):
    folder = make_set(tmp_path, {"problem": OWN[name], "vary": True}, count=COUNT)
    own, issued = read_problem(node_of(OWN[name])), load_set(folder)
    places = 1 if all(value % 1 == 0 for value in numbers(own)) else 10 if name == "tenths" else 100
    heights = {tuple(step.height for step in solve(own).steps)}
    for variant in issued.variants:
        problem = issued.exercises(variant)[0].problem
        solution = solve(problem)
        assert shape(solution.tree) == shape(solve(own).tree) and not solution.has_ties
        names = tuple(str(point[0]) for point in problem.points) if name == "core-line-single" else own.labels
        assert problem._replace(points=None, matrix=None) == own._replace(labels=names, points=None, matrix=None)
        assert all(value >= 0 and value * places % 1 == 0 for value in numbers(problem))
        assert name != "tenths" or all(weight % 1 == 0 for _, weight in problem.points)
        assert are_whole(problem) or not are_whole(own)
        assert max(numbers(problem)) <= (1 if own.similarity else 6 * max(numbers(own)))
        assert (
            own.similarity
            or problem.points
            or obeys_the_triangle_inequality(problem)
            or not obeys_the_triangle_inequality(own)
        )
        assert (new := tuple(step.height for step in solution.steps)) != tuple(s.height for s in solve(own).steps)
        heights.add(new)
    assert len(heights) >= COUNT
    graded = dendrograde.grade(folder, folder / "private" / "solutions", tmp_path / "results", pdf=False)
    assert [student["score"] for student in graded["students"]] == [100] * COUNT


def test_late_students_get_further_variants_and_the_original_cannot_be_changed(tmp_path):
    exercise = {"problem": OWN["core-six-single"], "vary": True}
    first = dict(load_set(make_set(tmp_path, exercise, count=4)).variants)
    later = load_set(make_set(tmp_path, exercise, count=8)).variants
    assert len(later) == 8 and first.items() <= later.items()
    with pytest.raises(dendrograde.InputError, match="already issued"):
        make_set(tmp_path, {"problem": OWN["core-five-divisive"], "vary": True}, count=8)


@pytest.mark.parametrize(
    ("exercise", "cause"),
    [
        ({"method": "single"}, "needs a 'problem'"),
        ({"problem": {"method": "single", "points": list(range(21))}}, "it has 21 points"),
        ({"problem": {"method": "single", "points": [0, 1, 10**12]}}, "nine figures"),
        ({"problem": OWN["counts"], "size": 5}, "'size' is for generated problems"),
    ],
)
def test_what_cannot_be_varied_is_refused(exercise, cause, tmp_path):
    with pytest.raises(dendrograde.InputError, match=cause):
        make_set(tmp_path, exercise | {"vary": True})
