"""One price for each mistake, and no marks for work that was not done, on answers that can be checked by hand."""

import pytest
from support import check, cli, codes, verdicts, write

FIVE = {"method": "average", "labels": list("ABCDE"), "distances": [[3], [8, 7], [7, 6, 3], [11, 12, 13, 12]]}
LINE = {"method": "single", "points": [0, 1, 3, 7]}


def steps(*rows):
    return [dict(zip(("merge", "height", "distances"), row, strict=False)) for row in rows]


def by_complete_linkage(**more):
    work = steps(("A+B", 1, {"C": 3, "D": 7}), ("AB+C", 3, {"D": 7}), ("ABC+D", 7))
    start = [[1], [3, 2], [7, 6, 4]]
    return {"problem": LINE, "distances": start, "steps": work, "dendrogram": "(((A,B),C),D)"} | more


def test_a_misconception_is_one_visible_line(tmp_path):
    result = check(by_complete_linkage())
    assert result["score"] == 60 and result["status"] == "graded"
    assert [(each["code"], each["share"], each["points"]) for each in result["deductions"]] == [
        ("used-complete", 0.4, 40)
    ]
    assert {mark["diagnosis"] for mark in result["marks"] if mark["verdict"] == "wrong"} == {"used-complete"}
    told = cli("check", write(tmp_path / "a.yaml", by_complete_linkage())).out
    assert "Used complete linkage: -40 (40% of the 100 earned)." in told


@pytest.mark.parametrize(("share", "score"), [(0.25, 75), (0, 100)])
def test_the_instructor_sets_the_price(share, score):
    result = check(by_complete_linkage(rubric={"penalties": {"used-complete": share}}))
    assert result["score"] == score and bool(codes(result)) == bool(verdicts(result, "wrong")) == bool(share)


def test_a_price_never_takes_what_was_earned_before_the_first_wrong_value():
    result = check(by_complete_linkage(rubric={"penalties": {"used-complete": 1}}))
    assert result["score"] == 20 + 2 * 35 / 5  # the start, and the first merge with its height


def test_a_misconception_is_not_charged_again_as_follow_through():
    assert check(by_complete_linkage(rubric={"follow_through": 0.5}))["score"] == 60


def test_rows_that_were_not_asked_for_do_not_excuse_the_wrong_linkage():
    work = steps(("A+B", 1, {"C": 2.5, "D": 5.5}), ("AB+C", 2.5, {"D": 3}), ("ABC+D", 3))
    problem = {"method": "complete", "points": [0, 1, 3.5, 6.5]}
    result = check({"problem": problem, "ask": ["merges", "dendrogram"], "steps": work, "dendrogram": "(((A,B),C),D)"})
    assert (codes(result), result["score"]) == ({"used-single"}, 60)


def test_a_start_that_was_not_asked_for_does_not_excuse_the_wrong_metric():
    answer = {
        "problem": {"method": "single", "points": [[0, 0], [3, 3], [8, 3]]},
        "ask": ["merges", "updates", "dendrogram"],
        "distances": [[6], [11, 5]],
        "steps": steps(("B+C", 5, {"A": 6}), ("BC+A", 6)),
        "dendrogram": "(A,(B,C))",
    }
    assert (codes(check(answer)), check(answer)["score"]) == ({"used-manhattan"}, 80)


def test_one_part_pasted_as_another_earns_only_what_is_correct():
    points, ask = [0, 1, 3.5, 6.5], ["merges", "dendrogram"]
    work = {"ask": ask, "steps": steps(("A+B", 1), ("AB+C", 2.5), ("ABC+D", 3)), "dendrogram": "(((A,B),C),D)"}
    result = check({"exercises": [{"problem": {"method": m, "points": points}} | work for m in ("single", "complete")]})
    assert codes(result) == {"used-single"} and not result["deductions"] and not result["flags"]
    assert [each["score"] for each in result["exercises"]] == [50, 2 * 35 / 5 + 15 / 2]


def test_an_invented_start_does_not_carry_into_the_part_that_shares_it():
    work = steps(("C+D", 0.1, {"A": 0.5, "B": 0.3}), ("CD+B", 0.3, {"A": 0.6}), ("BCD+A", 0.6))
    first = {"problem": LINE, "distances": [[0.6], [0.5, 0.3], [0.4, 0.2, 0.1]]}
    second = {"problem": LINE | {"method": "complete"}, "shares_start": True, "steps": work}
    result = check({"exercises": [first, second]})
    assert result["score"] == 0 < result["score_if_followed"]


def test_distances_of_one_minus_similarity_are_accepted_in_silence():
    problem = {"method": "complete", "similarities": [[1], [0.9, 1], [0.2, 0.5, 1], [0.1, 0.3, 0.6, 1]]}
    work = steps(("A+B", 0.1, {"C": 0.8, "D": 0.9}), ("C+D", 0.4, {"AB": 0.9}), ("AB+CD", 0.9))
    result = check({"problem": problem, "steps": work, "dendrogram": "((A,B),(C,D))"})
    assert result["score"] == 100 and {mark["verdict"] for mark in result["marks"]} == {"correct"}


def test_with_similarities_the_student_is_told_which_extreme_to_take():
    problem = {"method": "complete", "similarities": [[1], [0.9, 1], [0.2, 0.5, 1], [0.1, 0.3, 0.6, 1]]}
    result = check({"problem": problem, "steps": steps(("A+B", 0.9, {"C": 0.5, "D": 0.3}))})
    assert "complete linkage takes the minimum" in result["exercises"][0]["diagnoses"][0]["explanation"]


HALVED = steps(
    ("A+B", 1.5, {"C": 7.5, "D": 6.5, "E": 11.5}),
    ("C+D", 1.5, {"AB": 7, "E": 12.5}),
    ("AB+CD", 3.5, {"E": 12}),
    ("ABCD+E", 6),
)
NEWICK = "(((A:1.5,B:1.5):2,(C:1.5,D:1.5):2):2.5,E:6);"


@pytest.mark.parametrize(("heights", "score"), [("whole", 95), ("half", 100)])
def test_half_heights(heights, score):
    assert check({"problem": FIVE | {"heights": heights}, "steps": HALVED, "dendrogram": NEWICK})["score"] == score


@pytest.mark.parametrize(
    ("tree", "score"),
    [
        (NEWICK, 100),
        ("(((A:3,B:3):4,(C:3,D:3):4):5,E:12);", 100),
        ("(((A:3,B:3):4,(C:3,D:2):4):5,E:12);", 66.67),
        ("(((A:3,B:3):4,(C:3,D:3):4):5,E:13);", 66.67),
        ("(((A:99,B:1):42,(C:7,D:0):5):13,E:1000);", 0),
    ],
)
def test_branch_lengths_are_checked(tree, score):
    assert check({"problem": FIVE, "ask": ["dendrogram"], "dendrogram": tree})["score"] == score


def test_a_slip_in_a_running_total_is_charged_once():
    problem = {"method": "ward", "ward_height": "total", "points": [0, 2, 10, 56]}
    marked = [
        check({"problem": problem, "ask": ["merges"], "steps": steps(("A+B", 2), ("AB+C", second), ("ABC+D", third))})
        for second, third in ((56, 2084), (57, 2085))
    ]
    assert [verdicts(result, "wrong") for result in marked] == [[], [("height", 2)]]


def test_one_coarse_value_is_told_that_it_is_coarse():
    result = check(
        {"problem": {"method": "single", "points": [[0, 0], [1, 1], [5, 5]]}, "distances": [[1.4], ["√50", "√32"]]}
    )
    assert "rounded too coarsely" in result["marks"][0]["message"] and not result["deductions"]


def test_two_short_values_among_precise_ones_are_slips_and_not_a_habit():
    problem = {"method": "single", "points": [[0, 0], [1, 2], [5, 5], [9, 1]]}
    result = check({"problem": problem, "distances": [[2], [7, 5], [9.06, 8.06, 5.66]]})
    assert len(verdicts(result, "wrong")) == 2 and not result["deductions"]


def test_one_decimal_for_values_that_have_exactly_two_is_coarse_rounding():
    problem = {"method": "weighted", "distances": [[1], [3, 4], [10, 11, 11], [14, 15, 15, 20]]}
    work = steps(
        ("A + B", 1, {"C": 3.5, "D": 10.5, "E": 14.5}),
        ("AB + C", 3.5, {"D": 10.8, "E": 14.8}),
        ("ABC + D", 10.8, {"E": 17.4}),
        ("ABCD + E", 17.4),
    )
    result = check({"problem": problem, "steps": work, "dendrogram": "((((A, B), C), D), E)"})
    assert (result["score"], codes(result), result["flags"]) == (95, {"coarse-rounding"}, [])
