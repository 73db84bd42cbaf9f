"""The third hint shows the arithmetic exactly when the student wrote, or was given, every number in it."""

import json

import pytest
from support import check

LINE = [0, 1, 3, 7]
START = {"A-B": 1, "A-C": 3, "A-D": 7, "B-C": 2, "B-D": 6, "C-D": 4}
ROW = [{"merge": "A + B", "distances": {"C": 2.7}}]
ROUND = [{"split": "ABCD", "rounds": [{"values": {"A": 3.37}}]}]
SECOND_ROUND = [{"split": "ABCD", "rounds": [{"move": "D"}, {"values": {"A": 3.37}}]}]


def hint(method, steps, start=START, **problem):
    """What is said of the first wrong mark."""
    problem = {"method": method} | (problem or {"points": LINE})
    marks = check(json.dumps({"problem": problem, "distances": start, "steps": steps}), 3)["marks"]
    return next(mark["message"] for mark in marks if mark["verdict"] == "wrong")


def without(cell, start=START):
    return {each: value for each, value in start.items() if each != cell}


@pytest.mark.parametrize(
    ("method", "steps", "arithmetic", "needed"),
    [
        ("single", ROW, "min(3, 2)", {"A-C", "B-C"}),
        ("centroid", ROW, "(2×3² + 2×2² - 1²)/4", {"A-B", "A-C", "B-C"}),
        ("single", [{"merge": "A + C"}], "compare 1 with 3", set(START)),
        ("divisive", ROUND, "(1 + 3 + 7)/3", {"A-B", "A-C", "A-D"}),
        ("divisive", SECOND_ROUND, "(1 + 3)/2 - 7", {"A-B", "A-C", "A-D"}),
    ],
)
def test_a_blank_cell_hides_only_the_arithmetic_that_uses_it(method, steps, arithmetic, needed):
    assert arithmetic in hint(method, steps)
    assert {cell for cell in START if arithmetic not in hint(method, steps, without(cell))} == needed


def test_given_distances_may_be_shown_but_not_increases_that_are_worked_out_from_them():
    given = {"distances": [[1], [3, 2], [7, 6, 4]]}
    assert "min(3, 2)" in hint("single", ROW, {}, **given)
    assert "4.5" not in hint("ward", ROW, {}, ward_height="increase", **given)


@pytest.mark.parametrize(("values", "is_shown"), [({"A": 3.67, "B": 3, "C": 3, "D": 5.67}, True), ({"C": 3}, False)])
def test_a_wrong_move_is_told_the_largest_value_only_if_the_round_is_written(values, is_shown):
    assert ("5.67" in hint("divisive", [{"split": "ABCD", "rounds": [{"values": values, "move": "C"}]}])) == is_shown


def test_a_narrower_split_is_told_the_diameters_only_if_they_were_written():
    start = {"A-B": 1, "A-C": 10, "A-D": 13, "B-C": 9, "B-D": 12, "C-D": 3}
    steps = [{"split": "ABCD", "into": "AB + CD"}, {"split": "AB"}, {"split": "CD"}]
    hiding = {cell for cell in start if "3" not in hint("divisive", steps, without(cell, start), points=[0, 1, 10, 13])}
    assert hiding == {"A-B", "C-D"}


@pytest.mark.parametrize(
    ("step", "named"),
    [
        ({"diameter": 7.7}, [list("ABCD")]),  # only one cluster can be split
        ({"split": "ABCD", "diameter": 7.7}, [list("ABCD")]),
    ],
)
def test_a_hint_names_the_cluster_of_a_split_that_is_theirs(step, named):
    marks = check(json.dumps({"problem": {"method": "divisive", "points": LINE}, "steps": [step]}), 1)["marks"]
    assert [mark["clusters"] for mark in marks if mark["verdict"] == "wrong"] == [named]


@pytest.mark.parametrize(
    ("first", "named"),
    [
        ({"into": "AB + CD"}, [list("CD")]),
        ({"rounds": [{"move": "D"}, {"move": "C"}, {"move": "none"}]}, [list("CD")]),
        ({}, []),
    ],
)
def test_a_hint_names_a_later_split_once_their_halves_or_moves_have_settled_the_one_before(first, named):
    steps = [{"split": "ABCD"} | first, {"split": "CD", "diameter": 7.7}]
    answer = {"problem": {"method": "divisive", "points": [0, 1, 10, 13]}, "steps": steps}
    assert [mark["clusters"] for mark in check(json.dumps(answer), 1)["marks"] if mark["verdict"] == "wrong"] == [named]


@pytest.mark.parametrize(("points", "named"), [([0, 1, 10, 13], []), (LINE, [list("ABC")])])
def test_a_split_with_only_a_diameter_is_named_only_if_nothing_else_can_be_split(points, named):
    steps = [{"split": "ABCD", "into": "ABC + D" if named else "AB + CD"}, {"split": "", "diameter": 7.7}]
    marks = check(json.dumps({"problem": {"method": "divisive", "points": points}, "steps": steps}), 1)["marks"]
    assert [mark["clusters"] for mark in marks if mark["verdict"] == "wrong"] == [named]
