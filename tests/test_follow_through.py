"""A lucky guess does not unlock follow-through, and a slip does not lock it."""

import pytest
from classes import results, variants
from support import check, verdicts

LINE = {"method": "single", "points": [0, 1, 3, 7, 15, 31]}
FOUR = {"method": "single", "distances": [[1], [3, 2], [7, 6, 4]]}


def unpaid(result):
    return [mark["kind"] for mark in result["marks"] if mark["verdict"] == "follow_through" and not mark["points"]]


@pytest.mark.parametrize(("first_height", "withheld"), [(None, ["branch", "branch"]), (1, [])])
def test_two_right_merges_and_no_number_do_not_pay_for_a_wrong_tree(first_height, withheld):
    steps = [{"merge": merge} for merge in ("A + B", "AB + C", "E + F", "EF + D", "ABC + DEF")]
    steps[0]["height"] = first_height
    answer = {"problem": LINE, "ask": ["merges", "dendrogram"], "steps": steps}
    assert unpaid(check(answer | {"dendrogram": "(((A, B), C), (D, (E, F)))"})) == withheld


@pytest.mark.parametrize(("row", "withheld"), [({}, ["height"]), ({"C": 2, "D": 6}, [])])
def test_a_last_height_that_repeats_an_invented_row_is_paid_only_after_some_work(row, withheld):
    steps = [
        {"merge": "A + B", "distances": row},
        {"merge": "AB + C", "distances": {"D": 9}},
        {"merge": "ABC + D", "height": 9},
    ]
    assert unpaid(check({"problem": FOUR, "steps": steps})) == withheld


@pytest.mark.parametrize("ask", ["usual", "heights", "two steps", ["merges", "dendrogram", {"steps": 1}]], ids=str)
@pytest.mark.parametrize("kind", [{"method": "complete"}, {"method": "ward", "ward_height": "total"}], ids=str)
def test_one_slip_in_a_height_or_a_choice_never_withholds_follow_through(kind, ask):
    exercises = variants(4, ask=ask, size=4, **kind)
    slips = ["height"] if isinstance(ask, list) else ["height", "choice"]  # one choice of one is all of them
    for slip in slips:
        assert not [result for result in results(exercises, writing="rounding", slip=slip) if unpaid(result)]


@pytest.mark.parametrize(
    ("ask", "height", "flags"),
    [
        (["merges", "centres"], 1.3, ["invented-values"]),
        (["merges", "centres"], 1, []),
        (["distances", "merges", "centres"], 1.3, ["invented-values"]),
        (["merges", "updates", "centres"], 1.3, []),
    ],
)
def test_where_centres_are_asked_without_rows_a_steps_height_and_centre_are_its_matrix(ask, height, flags):
    steps = [{"merge": "A + B", "height": height, "centre": [2.2], "distances": {"C": 0.8, "D": 4.8}}]
    problem = {"method": "centroid", "points": [0, 1, 3, 7]}
    answer = {"problem": problem, "ask": ask, "distances": FOUR["distances"], "steps": steps}
    assert check(answer)["flags"] == flags


def test_a_wrong_height_beside_a_half_right_row_does_not_stop_follow_through():
    steps = [{"merge": "A + B", "height": 1.3, "distances": {"C": 2, "D": 5.5}}]
    assert not check({"problem": FOUR, "steps": steps})["flags"]


def test_a_running_total_follows_from_the_wrong_total_before_it():
    problem = {"method": "ward", "ward_height": "total", "points": [0, 2, 10, 56]}
    steps = [{"merge": "A + B", "height": 2}, {"merge": "AB + C", "height": 70}, {"merge": "ABC + D", "height": 2098}]
    result = check({"problem": problem, "ask": ["merges"], "steps": steps})
    assert verdicts(result, "wrong") == [("height", 2)] and verdicts(result, "follow_through") == [("height", 3)]


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("(((A:1, B:1):1, C:2):2, D:4);", ["correct", "correct"]),
        ("(((A:1, B:1):1.5, C:2.5):1.5, D:4);", ["correct", "follow_through", "follow_through"]),
    ],
)
def test_branch_lengths_may_follow_from_a_wrong_height(tree, expected):
    steps = [{"merge": "A + B", "height": 1}, {"merge": "AB + C", "height": 2.5}, {"merge": "ABC + D", "height": 4}]
    result = check({"problem": FOUR, "ask": ["merges", "tree_heights"], "steps": steps, "dendrogram": tree})
    drawn = [mark["verdict"] for mark in result["marks"] if mark["part"] == "dendrogram"]
    assert drawn == [*expected, "correct"][:3]


def test_a_question_follows_from_the_heights_on_a_dendrogram_that_has_no_steps():
    ask, tree = ["dendrogram", {"cophenetic": ["A", "D"]}], "(((A, B)@1, C)@2, D)@5"
    result = check({"problem": FOUR, "ask": ask, "dendrogram": tree, "cophenetic": 5})
    assert verdicts(result, "follow_through") == [("cophenetic", 3)]
