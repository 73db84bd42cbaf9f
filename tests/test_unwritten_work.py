"""Work that the answer does not show: skipped steps, ties that are broken in silence, and roundings off the page."""

import json

import pytest
from by_hand import Student
from support import check, codes, verdicts

SQUARE = {"method": "divisive", "points": [[0, 0], [0, 1], [1, 0], [1, 1]], "metric": "manhattan"}


def marked(problem, steps, **keys):
    return check(json.dumps({"problem": problem, "steps": steps} | keys))


def heights_only(method, points, *steps):
    listed = [{"merge": merge, "height": height} for merge, height in steps]
    return marked({"method": method, "points": points}, listed, ask=["merges"])


def test_an_order_that_roundings_off_the_page_can_create_is_correct():
    """A to CDE is 8.081 and B to CDE is 8.078, but sums of rounded distances put them the other way."""
    points = [[1, 0], [9, 3], [0, 8], [3, 6], [5, 9]]
    start = ("C + D", 3.61), ("CD + E", 4.36)
    assert heights_only("average", points, *start, ("A + CDE", 8.08), ("ACDE + B", 8.2))["score"] == 100
    assert verdicts(heights_only("average", points, *start, ("A + B", 8.54)), "wrong") == [("merge", 3)]


@pytest.mark.parametrize("level", [("A + C", "BEF + D"), ("BEF + D", "A + C")])
def test_a_misconception_has_its_one_price_whichever_way_a_tie_of_rounded_values_goes(level):
    """By Manhattan distance these two are 10 and 10.003."""
    points = [[20, 14], [12, 4], [13, 17], [2, 5], [7, 2], [12, 1]]
    steps = [("B + F", 3), ("BF + E", 6.34), *((merge, 10) for merge in level), ("AC + BDEF", 21.69)]
    result = heights_only("median", points, *steps)
    assert (result["score"], codes(result)) == (80, {"used-manhattan"})


def test_after_a_wrong_merge_either_of_two_values_that_round_alike_may_come_next():
    """B to C and D to E are 7.211 and 7.214, and would never have met on the right path."""
    points = {"A": [0, 0], "B": [100, 0], "C": [104, 6], "D": [200, 0], "E": [200, 7.214], "F": [99, 0]}
    for second in ("B + C", "D + E"):
        result = heights_only("complete", points, ("A + F", 99), (second, 7.21))
        assert verdicts(result, "wrong") == [("merge", 1)]


@pytest.mark.parametrize("method", ["single", "average"])
def test_two_distances_that_are_cut_to_the_same_decimals_are_a_tie(method):
    """These are 7.211 and 7.219."""
    points = [[0, 0], [4, 6], [50, 0], [50, 7.219]]
    assert verdicts(heights_only(method, points, ("C + D", 7.21), ("A + B", 7.21)), "wrong") == []


@pytest.mark.parametrize(("width", "wrong"), [(7.219, []), (7.221, [("split", 2)])])
def test_two_diameters_that_are_cut_to_the_same_decimals_are_a_tie(width, wrong):
    """The first pair is 7.211 wide."""
    problem = {"method": "divisive", "points": [[0, 0], [4, 6], [50, 0], [50, width]]}
    steps = [{"split": "ABCD", "into": "AB + CD"}, {"split": "AB", "diameter": 7.21}]
    assert verdicts(marked(problem, steps + [{"split": "CD"}], ask=["merges"]), "wrong") == wrong


@pytest.mark.parametrize(
    ("method", "steps", "wrong"),
    [
        ("single", [{"merge": "C + D"}], ("merge", 1)),
        ("average", [{"merge": "C + D"}], ("merge", 1)),
        ("divisive", [{"split": "ABCD", "into": "AB + CD"}, {"split": "AB"}, {"split": "CD"}], ("split", 2)),
    ],
)
def test_distances_that_are_given_are_compared_as_they_are_printed(method, steps, wrong):
    problem = {"method": method, "distances": [[0.181], [0.9, 0.8], [0.7, 0.6, 0.189]]}
    assert verdicts(marked(problem, steps, ask=["merges"]), "wrong") == [wrong]


@pytest.mark.parametrize("method", ["single", "average"])
def test_rounding_one_distance_cannot_put_it_before_a_smaller_one(method):
    """These are 7.211 and 7.221."""
    points = [[0, 0], [4, 6], [50, 0], [50, 7.221]]
    assert verdicts(heights_only(method, points, ("C + D", 7.22)), "wrong") == [("merge", 1)]


def test_rounded_centres_and_what_follows_from_them_are_correct():
    """The last centre is 0.3333 exactly, but 0.34 and 0.35 after cutting and rounding."""
    points = {"A": [0], "B": [0.011], "C": [1]}
    steps = [{"merge": "A + B", "centre": [0.015]}, {"merge": "AB + C", "centre": [0.35]}]
    result = marked({"method": "centroid", "points": points}, steps, ask=["merges", "centres"])
    assert verdicts(result, "correct")[-2:] == [("centre", 1), ("centre", 2)]


def test_three_clusters_at_once_follow_from_a_tie_in_the_students_own_numbers():
    steps = [{"merge": "A + B + C", "height": 1, "distances": {"D": 4}}, {"merge": "ABC + D", "height": 4}]
    result = marked({"method": "single", "points": [0, 1, 3, 7]}, steps, distances=[[1], [3, 1], [7, 6, 4]])
    assert verdicts(result, "wrong") == [("cell", 0)] and ("height", 1) in verdicts(result, "follow_through")


def test_a_merge_may_be_written_point_by_point():
    steps = [{"merge": "A + B"}, {"merge": "A + B + D"}]
    marks = marked({"method": "single", "points": [0, 1, 3, 7]}, steps)["marks"]
    [wrong] = [mark for mark in marks if mark["verdict"] == "wrong"]
    assert "Expected AB + C" in wrong["message"]


def test_the_merges_that_a_step_skips_are_filled_in_in_their_right_order():
    result = heights_only("single", [0, 2, 10, 11, 40], ("AB + CD", 8), ("ABCD + E", 29))
    filled_in = [mark["clusters"] for mark in result["marks"] if mark["kind"] == "merge"][:2]
    assert filled_in == [[["C"], ["D"]], [["A"], ["B"]]]


def test_a_round_that_leaves_out_the_point_that_moves_is_not_taken_for_the_next_one():
    steps = [{"split": "ABCD", "rounds": [{"values": {"A": 3.37, "B": 3, "C": 3}, "move": "D"}]}]
    result = marked({"method": "divisive", "points": [0, 1, 3, 7]}, steps)
    assert verdicts(result, "wrong") == [("average", 1)]


@pytest.mark.parametrize("tree", ["((A, B), (C, D))", "((A, C), (B, D))"])
def test_a_blank_split_breaks_its_ties_towards_the_dendrogram(tree):
    result = marked(SQUARE, [{"split": "ABCD", "diameter": 2}], dendrogram=tree, ask=["merges", "dendrogram"])
    halves = [sorted(half) for half in (tree[2:6:3], tree[10:14:3])]
    assert sorted(m["clusters"][0] for m in result["marks"] if m["kind"] == "diameter" and m["step"] > 1) == halves


@pytest.mark.parametrize("into", ["ABCD", "ABCD + none"])
def test_the_whole_cluster_is_not_one_of_its_halves(into):
    result = marked({"method": "divisive", "points": [0, 1, 3, 7]}, [{"split": "ABCD", "into": into}])
    assert "halves" not in dict(verdicts(result, "correct") + verdicts(result, "follow_through"))


def test_one_member_names_a_later_split_but_does_not_stand_for_a_skipped_one():
    steps = [{"split": "ABCD", "into": "AB + CD"}, {"split": "A", "diameter": 1}]
    result = marked({"method": "divisive", "points": [0, 1, 10, 13]}, steps, ask=["merges"])
    assert ("diameter", 3) in verdicts(result, "correct") and not verdicts(result, "wrong")


def test_a_centre_means_nothing_to_a_linkage_that_has_none():
    points = {"A": [0], "B": [1], "C": [3], "D": [7]}
    work = Student("single").answer(list(points), list(points.values()))
    work["steps"][0]["centre"] = [5]
    assert check(json.dumps({"problem": {"method": "single", "points": points}} | work))["score"] == 100


def test_of_two_linkages_that_both_fit_the_heights_the_nearer_is_named():
    points = [[8, 11], [2, 10], [3, 5], [9, 7], [7, 5], [1, 2]]
    steps = ("D + E", 2.83), ("C + F", 3.61), ("A + DE", 5.1), ("B + CF", 6.58), ("ADE + BCF", 7.42)
    assert codes(heights_only("single", points, *steps)) == {"used-weighted"}


def test_a_misconception_that_another_makes_needless_is_not_charged():
    """Manhattan distances with one slip. Median linkage fits two of the heights, until the metric explains them."""
    points = [[4, 0], [2, 0], [11, 0], [9, 8], [3, 11], [2, 5]]
    steps = ("A + B", 2), ("AB + F", 6), ("D + E", 9), ("ABF + DE", 9.8), ("ABDEF + C", 11)
    assert codes(heights_only("centroid", points, *steps)) == {"used-manhattan"}


@pytest.mark.parametrize(
    ("ask", "points"),
    [
        (["merges"], [[9, 6], [10, 2], [2, 8], [3, 0], [3, 8], [8, 3]]),
        (["merges", "updates"], [[3, 5], [1, 3], [9, 10], [6, 9], [3, 7], [1, 10]]),
    ],
)
def test_a_metric_and_a_linkage_are_named_together_where_neither_fits_alone(ask, points):
    work = Student("complete", metric="manhattan").answer(list("ABCDEF"), points)
    result = marked({"method": "single", "points": points}, work["steps"], ask=ask)
    assert (result["score"], codes(result)) == (40, {"used-manhattan", "used-complete"})


def test_whole_numbers_off_the_page_are_rounded_to_the_nearest():
    points = [[1, 2], [2, 2], [8, 3], [4, 5], [9, 8]]
    work = Student("single", places=0).answer(list("ABCDE"), points)
    result = marked({"method": "single", "points": points}, work["steps"], ask=["merges"])
    assert (result["score"], codes(result)) == (80, {"no-decimals"})


def test_a_point_from_outside_the_cluster_is_not_the_half_that_leaves():
    steps = [{"split": "ABCD", "into": "ABC + D"}, {"split": "ABC", "into": "D"}]
    result = marked({"method": "divisive", "points": [0, 1, 3, 7]}, steps, ask=["merges"])
    assert verdicts(result, "wrong") == [("halves", 2)]
    assert result["marks"][-1]["clusters"] == [["A", "B"]]
