"""A lucky guess does not unlock follow-through, and a slip does not lock it."""

import pytest
from classes import results, variants
from support import check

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
