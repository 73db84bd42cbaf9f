"""The marking rules, on small hand-checkable answers."""

import pytest
import yaml
from support import ROOT, check, cli, codes, make_set, model_answer, verdicts, write

import dendrograde
from exercises.exercise import Exercise
from exercises.files.answer_file import filled_answer
from solutions_engine.solve import every_solution

LINE = [0, 1, 3, 7, 15, 31]
DIANA = {"method": "divisive", "labels": list("abcde"), "distances": [[9], [3, 7], [6, 5, 9], [11, 10, 2, 8]]}


def right(method="single", points=LINE, **more):
    """A right answer as plain data, to be spoilt."""
    solution = dendrograde.solve({"method": method, **({"points": points} if points else {}), **more})
    answer = yaml.safe_load(filled_answer([Exercise(solution.problem)], [solution]))
    if points:
        name, size = solution.problem.name, solution.problem.size
        answer["distances"] = {
            name(1 << i): {name(1 << j): str(solution.problem.start[1 << i | 1 << j]) for j in range(i)}
            for i in range(1, size)
        }
    return answer


def diana():
    return right(points=None, **DIANA)


def merges(problem, *steps, **more):
    listed = [dict(zip(("merge", "height", "distances"), step, strict=False)) for step in steps]
    return {"problem": problem, "steps": listed, **more}


def lost(result):
    return [
        (m["kind"], m["step"], m["verdict"])
        for m in result["marks"]
        if m["verdict"] not in ("correct", "follow_through")
    ]


def unpaid(result):
    return [(m["kind"], m["step"]) for m in result["marks"] if m["verdict"] == "follow_through" and not m["points"]]


def test_all_192_orders_of_the_twelve_point_exercise_earn_full_marks():
    problem = dendrograde.solve(ROOT / "examples" / "core-twelve-single.yaml").problem
    scores = [check(filled_answer([Exercise(problem)], [path]))["score"] for path in every_solution(problem)]
    assert scores == [100] * 192


def test_a_pair_that_is_not_closest_is_wrong_even_among_ties():
    problem = {"method": "single", "points": [[0, 0], [3, 4], [6, 8]]}
    assert [check(merges(problem, (pair, 5)))["marks"][3]["verdict"] for pair in ("A+B", "B+C", "A+C")] == [
        "correct",
        "correct",
        "wrong",
    ]


@pytest.mark.parametrize(("method", "is_right"), [("single", True), ("complete", False)])
def test_three_clusters_at_once(method, is_right):
    problem = {"method": method, "similarities": [[1, 0.8, 0.8], [0.8, 1, 0.1], [0.8, 0.1, 1]]}
    assert (check(merges(problem, ("A + B + C", 0.8), dendrogram="(A, B, C)"))["score"] == 100) == is_right


def test_a_wide_merge_and_a_wide_node_inside_a_larger_tree():
    problem = {
        "method": "single",
        "distances": [[17], [21, 30], [31, 34, 28], [23, 21, 39, 43]],
        "labels": list("abcde"),
    }
    steps = ("a+b", 17, {"c": 21, "d": 31, "e": 21}), ("ab + c + e", 21, {"d": 28}), ("abce + d", 28)
    assert check(merges(problem, *steps, dendrogram="(((a,b),c,e),d)"))["score"] == 100
    assert len(lost(check(merges(problem, *steps, dendrogram="((a,b,c,e),d)")))) == 1
    steps = steps[0], ("ab + c + e", 22, {"d": 28}), steps[2]
    assert lost(check(merges(problem, *steps, dendrogram="(((a,b),c,e),d)"))) == [("height", 3, "wrong")]


def test_clusters_lumped_at_different_heights_cost_a_choice():
    answer = right()
    answer["steps"][:2] = [answer["steps"][1] | {"merge": "A + B + C"}]
    assert verdicts(check(answer), "wrong") == [("merge", 2)]


def test_a_slip_is_charged_once_and_follow_through_can_carry_a_penalty():
    answer = right()
    answer["distances"]["C"]["B"] = answer["steps"][0]["distances"]["C"] = answer["steps"][1]["height"] = 2.5
    result = check(answer)
    assert lost(result) == [("cell", 0, "wrong")] and result["score"] == round(100 - 20 / 15, 2)
    assert verdicts(result, "follow_through") == [("cell", 1), ("height", 2)]
    assert check(answer | {"rubric": {"follow_through": 0.5}})["score"] == round(
        100 - 20 / 15 - 30 / 10 / 2 - 35 / 9 / 2, 2
    )


def test_a_student_may_go_back_to_the_true_values_or_to_their_starting_matrix():
    answer = right()
    answer["distances"]["F"]["C"] = 27
    answer["steps"][0]["distances"]["F"] = 20
    for value, verdict in ((28, "correct"), (20, "follow_through"), (27, "follow_through"), (26, "wrong")):
        answer["steps"][1]["distances"]["F"] = value
        assert [m["verdict"] for m in check(answer)["marks"] if m["step"] == 2 and ["F"] in m["clusters"]] == [verdict]


def test_an_update_may_follow_from_a_wrong_written_height():
    problem = {"method": "centroid", "distances": [[4], [14, 10]]}
    result = check(merges(problem, ("A+B", 8, {"C": "sqrt(132)"}), ("AB+C", "sqrt(132)"), dendrogram="((A,B)@8,C)"))
    assert lost(result) == [("height", 1, "wrong")]


def test_a_choice_follows_from_the_students_matrix():
    problem = {"method": "single", "distances": [[1], [3, 2], [7, 6, 4]]}
    steps = ("A+B", 1, {"C": 5, "D": 6}), ("C+D", 4, {"AB": 5}), ("AB+CD", 5)
    result = check(merges(problem, *steps, dendrogram="((A,B),(C,D))"))
    assert lost(result) == [("cell", 1, "wrong")]
    assert {("merge", 2), ("branch", 3)} <= set(verdicts(result, "follow_through"))


def test_recopied_cells_earn_nothing_and_a_miscopied_one_costs_one_value():
    answer = right()
    answer["steps"][0]["distances"] = {
        "C": {"AB": 2},
        "D": {"AB": 6, "C": 4},
        "E": {"AB": 14, "C": 12},
        "F": {"AB": 30, "E": 16},
    }
    assert len(check(answer)["marks"]) == len(check(right())["marks"])
    answer["steps"][0]["distances"]["E"]["C"] = answer["steps"][1]["distances"]["E"] = 11
    result = check(answer)
    assert lost(result) == [("copy", 1, "wrong")] and result["score"] == 97 and codes(result) == {"miscopied-cell"}


def test_a_one_sided_typo_in_a_full_matrix_costs_one_value():
    answer = right()
    answer["distances"]["A"] = {"F": 13}
    assert lost(check(answer)) == [("cell", 0, "wrong")] and codes(check(answer)) == {"miscopied-cell"}


def test_whole_matrices_when_the_rubric_asks():
    assert verdicts(check(right() | {"rubric": {"whole_matrices": True}}), "missing") == [
        ("copy", 1),
        ("copy", 2),
        ("copy", 3),
    ]


@pytest.mark.parametrize("points", [LINE, [0, 1, 10, 12, 16, 30], [0, 1, 20, 22, 50, 53]])
@pytest.mark.parametrize("skipped", range(5))
def test_a_skipped_step_costs_that_step_alone(points, skipped):
    answer = right(points=points)
    del answer["steps"][skipped]
    assert {(step, verdict) for _, step, verdict in lost(check(answer))} == {(skipped + 1, "missing")}


@pytest.mark.parametrize(("merge", "verdict"), [("A + B", "wrong"), ("C + C", "wrong"), ("", "missing")])
def test_an_impossible_or_blank_merge_costs_the_choice_alone(merge, verdict):
    answer = right()
    answer["steps"][1]["merge"] = merge
    assert lost(check(answer)) == [("merge", 2, verdict)]


def test_a_merge_that_all_later_work_contradicts_is_a_typo():
    answer = right()
    answer["steps"][0]["merge"] = "A + F"
    assert lost(check(answer)) == [("merge", 1, "wrong")]


def test_a_step_pasted_twice_costs_nothing_and_one_repeated_with_other_work_costs_one_choice():
    answer = right()
    answer["steps"].insert(1, answer["steps"][0])
    assert lost(check(answer)) == []
    answer["steps"][1] = answer["steps"][0] | {"height": 99}
    assert lost(check(answer)) == [("merge", 2, "wrong")]


def spoilt(answer, step, **values):
    answer["steps"][step - 1]["distances"].update(values)
    return answer


def test_half_a_row_of_wrong_values_carries():
    answer = spoilt(spoilt(right(), 1, E=9.1, F=9.7), 2, E=9.1, F=9.7)
    assert verdicts(check(answer), "follow_through")[:2] == [("cell", 2)] * 2 and not check(answer)["flags"]


def test_follow_through_stops_at_a_row_that_is_mostly_wrong():
    answer = spoilt(spoilt(right(), 1, C=2.3, D=3.1, E=7.7), 2, D=3.1, E=7.7)
    answer["steps"][1]["height"], answer["steps"][2]["height"] = 2.3, 3.1
    answer["steps"][2]["distances"]["E"] = answer["steps"][3]["height"] = 7.7
    result = check(answer)
    assert result["flags"] == ["invented-values"] and lost(result) == [("cell", 1, "wrong")] * 3
    # Three later cells and three heights follow from the row. They are paid only if the instructor grants it.
    assert (result["score_if_followed"], result["score"]) == (91, round(91 - 3 * 3 - 3 * 35 / 9, 2))


def test_a_wrong_value_in_a_mostly_blank_row_stops_follow_through():
    answer = right()
    answer["steps"][0]["distances"] = {"C": 2.7}
    answer["steps"][1]["height"] = 2.7
    assert check(answer)["flags"] == ["invented-values"] and unpaid(check(answer)) == [("height", 2)]


def test_a_row_of_one_value_never_stops_follow_through():
    answer = spoilt(right(), 4, F=17.5)
    answer["steps"][4]["height"] = 17.5
    assert (check(answer)["score"], check(answer)["flags"]) == (97, [])


def test_miscopied_cells_beside_a_blank_row_cannot_steer_the_merges():
    answer = right()
    answer["steps"][0]["distances"] = {"CD": 50, "EF": 1.5, "DE": 60}
    answer["steps"][1:] = [{"merge": "E + F", "height": 1.5}]
    assert check(answer)["flags"] and {("merge", 2), ("height", 2)} <= set(unpaid(check(answer)))


def test_no_free_marks():
    kinds = [mark["kind"] for mark in check(right())["marks"]]
    assert [kinds.count(kind) for kind in ("cell", "merge", "height", "branch")] == [25, 4, 5, 4]
    problem = right()["problem"]
    assert check({"problem": problem, "dendrogram": "(A, B, C, D, E, F)"})["score"] == 0
    assert check(merges(problem, ("ABCDEF",)))["score"] == 0


def test_a_dendrogram_alone_earns_its_weight_against_any_legal_tree():
    problem = {"method": "complete", "points": [0, 2, 4, 7]}
    scores = [
        check({"problem": problem, "dendrogram": tree})["score"]
        for tree in ("((A,B),(C,D))", "((A,(B,C)),D)", "(((A,B),C),D)")
    ]
    assert scores == [15, 15, 7.5]


def test_the_dendrogram_does_not_follow_from_arbitrary_merges():
    problem = right()["problem"]
    two_of_four = merges(problem, ("A+B", 1), ("AB+C",), ("ABC+F",), ("ABCF+E",), dendrogram="(((((A,B),C),F),E),D)")
    one_of_four = merges(problem, ("A+B",), ("AB+F",), ("ABF+E",), ("ABEF+D",), dendrogram="(((((A,B),F),E),D),C)")
    assert verdicts(check(two_of_four), "follow_through") == [("branch", 5)] * 2 and not unpaid(check(two_of_four))
    assert unpaid(check(one_of_four)) == [("branch", 5)] * 3


def test_a_height_on_the_dendrogram_must_be_right_if_given():
    assert lost(check(right() | {"dendrogram": "(((((A,B)@1,C)@3,D),E),F)@16"})) == [("branch", 5, "wrong")]
    assert check(right() | {"dendrogram": "(((((A,B),C),D),E),F)@99"})["score"] == 100 - 15 / 4


def height_verdict(points, written, method="average", step=2, **more):
    answer = right(method, points) | more
    answer["steps"][step - 1]["height"] = written
    return next(m["verdict"] for m in check(answer)["marks"] if (m["kind"], m["step"]) == ("height", step))


@pytest.mark.parametrize(
    ("points", "accepted", "refused"),
    [
        ([0, 0.25, 2.25], ["2.12", "2.13", "2.125", "17/8"], ["2.14", "2.11", "2.1", "53/25"]),
        ([0, 2, 6], ["5", "5.0", "5.00", "5.0000", "4.991"], ["4.99", "5.01"]),
        ([0, 100, 1284.56], ["1235", "1234", "1234.56"], ["1236", "1234.9", "1230"]),
        ([0, 20, 133.456], ["123.5", "123.4"], ["123.6", "123", "123.48"]),
        ([0, 0.001, 0.0045], ["0.004"], ["0", "0.01"]),
    ],
)
def test_rounding(points, accepted, refused):
    assert [height_verdict(points, text) for text in accepted + refused] == ["correct"] * len(accepted) + [
        "wrong"
    ] * len(refused)


def test_centroids_allow_four_times_as_much_but_not_between_two_points():
    assert [height_verdict([0, 4, 14], text, "centroid") for text in ("12.03", "12.04")] == ["correct", "wrong"]
    assert height_verdict([0, 4, 14], "4.03", "centroid", step=1) == "wrong"


def test_decimals_are_raised_until_rivals_can_be_told_apart():
    assert [check(right(points=points))["exercises"][0]["decimals"] for points in ([0, 1, 2.01], [0, 1, 2.002])] == [
        2,
        3,
    ]


def test_an_order_that_accepted_rounding_creates_is_correct():
    problem = {"method": "single", "points": [0, 1.004, 2.016]}
    answer = merges(
        problem, ("B+C", 1.01, {"A": 1.01}), ("A+BC", 1.01), dendrogram="(A,(B,C))", distances=[[1.01], [2.02, 1.01]]
    )
    assert {mark["verdict"] for mark in check(answer)["marks"]} == {"correct"}


def test_exact_form_when_the_rubric_asks():
    points, rubric = [[0, 0], [1, 1], [5, 1]], {"rubric": {"exact": True}}
    assert [height_verdict(points, text, step=1, **rubric) for text in ("√2", "√2 ≈ 1.41", "1.41")] == [
        "correct",
        "correct",
        "wrong",
    ]


def test_weights_are_scaled_over_what_is_asked():
    answer = right() | {
        "ask": ["distances", "dendrogram"],
        "rubric": {"weights": {"distances": 1, "dendrogram": 3}},
        "dendrogram": None,
    }
    assert check(answer)["score"] == 25


def test_only_the_first_steps():
    answer = right() | {"ask": [{"steps": 2}], "dendrogram": None}
    answer["steps"][3]["height"] = 99
    assert check(answer)["score"] == 100 and max(mark["step"] for mark in check(answer)["marks"]) == 2


def test_a_misconception_needs_two_wrong_values_and_must_fit_them_all():
    problem = right()["problem"]
    assert not codes(check(merges(problem, ("A+B", 1, {"C": 3}))))
    assert codes(check(merges(problem, ("A+B", 1, {"C": 3, "D": 7})))) == {"used-complete"}
    assert not codes(check(merges(problem, ("A+B", 1, {"C": 3, "D": 7, "E": 14}))))


def test_a_misconception_is_explained_in_the_students_numbers():
    result = check(merges(right()["problem"], ("A+B", 1, {"C": 3, "D": 7})))
    (diagnosis,) = result["exercises"][0]["diagnoses"]
    assert "you wrote 3, which is max(3, 2); it should be min(3, 2) = 2" in diagnosis["explanation"]


@pytest.mark.parametrize("heights", [[2, 54, 2028], [4, 108, 4056], [2, 56, 2084]])
def test_other_ward_heights(heights):
    answer = right("ward", [0, 2, 10, 56])
    for step, height in zip(answer["steps"], heights, strict=True):
        step["height"] = height
    assert codes(check(answer)) == {"ward-convention"}


def test_the_unsquared_update_is_shown_without_its_squares():
    result = check(merges({"method": "centroid", "points": [0, 4, 14, 30]}, ("A+B", 4, {"C": 11, "D": 27})))
    assert "you wrote 11, which is (2×14 + 2×10 - 4)/4;" in result["exercises"][0]["diagnoses"][0]["explanation"]


def test_cosine_similarities_are_not_distances():
    problem = {"method": "single", "metric": "cosine", "points": [[1, 0], [4, 3], [0, 2]]}
    result = check(
        merges(problem, ("A+B", 0.8, {"C": 0.6}), ("AB+C", 0.6), distances=[[0.8], [0, 0.6]], dendrogram="((A,B),C)")
    )
    assert codes(result) == {"cosine-similarity"} and result["score"] == 80


def test_a_divisive_slip_carries_into_moves_halves_and_the_dendrogram():
    answer = diana()
    first = answer["steps"][0]
    first["rounds"][1:] = [{"values": {"a": -2.33, "c": -2.33, "d": -2.67, "e": -3}, "move": "none"}]
    first["into"] = "acde + b"
    answer["steps"][1:] = []
    result = check(answer | {"dendrogram": "(((a,d),(c,e)),b)"})
    assert verdicts(result, "wrong") == [("average", 1)]
    assert verdicts(result, "follow_through")[:2] == [("move", 1), ("halves", 1)]


@pytest.mark.parametrize("last_round", [[], [{"values": {"a": -2.33, "c": -2.33, "d": 2.67, "e": -3}, "move": "none"}]])
def test_stopping_early_is_one_wrong_choice(last_round):
    first = diana()["steps"][0]
    result = check(
        {"problem": DIANA, "steps": [first | {"rounds": first["rounds"][:1] + last_round, "into": "b + acde"}]}
    )
    assert len(verdicts(result, "wrong")) == 1 and codes(result) == {"stopped-early"}


def test_splitting_a_narrower_cluster_is_one_wrong_choice():
    answer = diana()
    answer["steps"][1:3] = answer["steps"][2:0:-1]
    assert lost(check(answer)) == [("split", 2, "wrong")] and codes(check(answer)) == {"not-widest"}


@pytest.mark.parametrize("skipped", range(4))
def test_a_skipped_split_costs_that_split_alone(skipped):
    answer = diana()
    del answer["steps"][skipped]
    assert {(step, verdict) for _, step, verdict in lost(check(answer))} == {(skipped + 1, "missing")}


@pytest.mark.parametrize("skipped", range(3))
def test_a_skipped_round_costs_that_round_alone(skipped):
    answer = diana()
    del answer["steps"][0]["rounds"][skipped]
    assert {(m["round"], m["verdict"]) for m in check(answer)["marks"] if m["verdict"] != "correct"} == {
        (skipped + 1, "missing")
    }


@pytest.mark.parametrize(
    ("step", "change", "expected"),
    [
        (1, {"split": "a"}, []),
        (0, {"into": "bd"}, []),
        (1, {"split": None}, [("split", 2, "missing")]),
        (0, {"into": "ac + bd"}, [("halves", 1, "wrong")]),
        (0, {"into": "abc + de"}, [("halves", 1, "wrong")]),
        (1, {"split": "abe"}, [("split", 2, "wrong")]),
        (1, {"diameter": 10}, [("diameter", 2, "wrong")]),
    ],
)
def test_one_change_to_a_split(step, change, expected):
    answer = diana()
    answer["steps"][step] |= change
    assert lost(check(answer)) == expected


def test_divisive_ties_without_rounds():
    problem = {"method": "divisive", "points": [0, 5, 10]}
    assert [
        check({"problem": problem, "dendrogram": tree})["score"] for tree in ("(A,(B,C))", "((A,B),C)", "((A,C),B)")
    ] == [15, 15, 0]


@pytest.mark.parametrize(
    ("key", "written", "verdict"),
    [
        *(
            ("cut_count", text, "correct")
            for text in ("ABCD + E + F", "F, E, DCBA", "{A,B,C,D}, {E}, {F}", "ABCD", "{A, B, C, D}")
        ),
        *(("cut_count", text, "wrong") for text in ("ABC + D + EF", "ABCDE + F", "A, B, C, D, E, F")),
        ("cut_height", "ABC + D + E + F", "correct"),
        ("cut_height", "AB + C + D + E + F", "wrong"),
        ("cophenetic", 4, "correct"),
        ("cophenetic", 7, "wrong"),
        ("cophenetic", None, "missing"),
    ],
)
def test_questions(key, written, verdict):
    answer = right() | {"ask": {"cut_count": 3, "cut_height": 2, "cophenetic": ["A", "D"]}, key: written}
    assert [m["verdict"] for m in check(answer)["marks"] if m["kind"] == key] == [verdict]


def test_questions_follow_through_and_allow_any_tie():
    answer = right() | {
        "ask": {"cut_height": 2, "cophenetic": ["A", "C"]},
        "cut_height": "AB + C + D + E + F",
        "cophenetic": 2.5,
    }
    answer["steps"][1]["height"] = 2.5
    assert lost(check(answer)) == [("height", 2, "wrong")]
    tied = {
        "problem": {"method": "complete", "points": [0, 2, 4, 7]},
        "ask": {"merges": False, "dendrogram": False, "distances": False, "cophenetic": ["A", "B"]},
    }
    assert [check(tied | {"cophenetic": value})["score"] for value in (2, 4, 7)] == [100, 100, 0]


def test_a_second_linkage_follows_from_the_first_starting_matrix():
    first, second = right(), right("complete")
    first["distances"]["F"]["A"] = 33
    for step in second["steps"][:-1]:
        step["distances"]["F"] = 33
    second["steps"][-1]["height"] = 33
    del second["distances"]
    assert lost(check({"exercises": [first, second | {"shares_start": True}]})) == [("cell", 0, "wrong")]


def marks(answer, kind):
    return [mark for mark in check(answer)["marks"] if mark["kind"] == kind]


def test_any_member_stands_for_its_cluster_in_a_row():
    answer = right(points=[0, 1, 20, 22, 50])
    answer["steps"][1]["distances"] = {"A": 19, "E": 28, "CD": 0}
    assert check(answer)["score"] == 100 and not check(answer)["unread"]
    answer["steps"][1]["distances"] = {"AB": {"CDE": 19}}
    assert verdicts(check(answer), "unreadable") == [("cell", 2)] * 2


def test_a_value_for_a_point_outside_the_round_is_reported():
    answer = diana()
    answer["steps"][1]["rounds"][0]["values"]["b"] = 3
    assert "'b' is not one of the points" in check(answer)["unread"][0]["cause"]


def test_right_heights_do_not_excuse_arbitrary_merges():
    answer = merges(right()["problem"], ("A+F", 31), ("B+E", 14), ("AF+D", 7), ("ADF+BE", 1), ("ABDEF+C", 2))
    assert unpaid(check(answer | {"dendrogram": "((((A,F),D),(B,E)),C)"})) == [("branch", 5)] * 4


def test_the_feedback_expects_what_follows_from_the_students_own_work():
    answer = spoilt(right(), 1, C=2.7)
    answer["steps"][1]["height"] = 9
    assert marks(answer, "height")[1]["message"].endswith("Expected 2.7.")
    answer |= {"ask": {"cophenetic": ["A", "C"]}, "cophenetic": 1}
    assert marks(answer, "cophenetic")[0]["message"].endswith("Expected 9.")


def test_a_branch_from_a_wrong_merge_is_follow_through_even_with_its_height():
    answer = merges(
        {"method": "single", "points": [0, 1, 3, 7]}, ("A+B", 1), ("C+D", 4), dendrogram="((A,B)@1,(C,D)@4)"
    )
    assert [mark["verdict"] for mark in marks(answer, "branch")] == ["correct", "follow_through"]


def test_a_dendrogram_may_be_another_legal_tree_than_the_steps():
    answer = right("complete", [0, 2, 4, 7]) | {"dendrogram": "((A,(B,C)),D)"}
    assert check(answer)["score"] == 100


def test_a_cut_follows_from_a_dendrogram_that_is_mostly_right():
    answer = {"problem": right()["problem"], "ask": ["dendrogram", {"cut_count": 2}], "cut_count": "ABCD + EF"}
    cuts = [
        marks(answer | {"dendrogram": tree}, "cut_count") for tree in ("((((A,B),C),D),(E,F))", "(((A,D),(B,C)),(E,F))")
    ]
    assert [mark["points"] for (mark,) in cuts] == [40, 0]


def test_a_skipped_tied_merge_shows_in_the_next_row():
    answer = right(points=[0, 1, 10, 11, 30])
    del answer["steps"][0]
    assert {(step, verdict) for _, step, verdict in lost(check(answer))} == {(1, "missing")}


def test_an_unreadable_merge_takes_the_tie_that_later_steps_use():
    steps = ("?!", 2, {"A": 4, "D": 5}), ("A + BC", 4, {"D": 7}), ("ABC + D", 7)
    answer = merges({"method": "complete", "distances": [[2], [4, 2], [7, 5, 3]]}, *steps, dendrogram="((A,(B,C)),D)")
    assert lost(check(answer)) == [("merge", 1, "unreadable")]


def test_recopying_a_value_that_did_not_carry_is_not_a_miscopy():
    answer = right(points=[0, 1, 20, 22, 50, 90])
    answer["steps"][0]["distances"] = {"E": 47.3}
    answer["steps"][1]["distances"]["AB-E"] = 47.3
    assert not marks(answer, "copy")


def test_wrong_halves_are_not_called_stopping_early():
    answer = diana()
    answer["steps"][0]["into"] = "abc + de"
    assert not codes(check(answer))


def test_a_skipped_split_keeps_its_right_halves():
    answer = diana()
    del answer["steps"][0]
    assert {mark["verdict"] for mark in check(answer)["marks"]} == {"correct", "missing"}


def test_a_given_matrix_has_no_starting_marks_even_if_it_is_recopied():
    answer = diana() | {"distances": [[1], [1, 1], [1, 1, 1], [1, 1, 1, 1]]}
    assert check(answer)["score"] == 100


def test_coarse_rounding_in_recopied_cells_is_not_also_called_miscopying():
    problem = {"method": "weighted", "points": {"A": [0, 0], "B": [1, 0], "C": [4, 1], "D": [5, 3], "E": [2, 7]}}
    old = {"D": {"C": 2.2}, "E": {"C": 6.3, "D": 5}}
    result = check(merges(problem, ("A + B", 1, {"AB": {"C": 3.6, "D": 5.4, "E": 7.2}, **old})))
    assert codes(result) == {"coarse-rounding"} and len(result["deductions"]) == 1
    assert all(mark["points"] >= 0 for mark in result["marks"])


def test_a_lost_mark_shows_the_arithmetic_that_was_wanted():
    answer = right(points=[[0, 0], [3, 4], [9, 12]])
    answer["distances"]["B"]["A"] = 7
    assert marks(answer, "cell")[0]["message"].endswith("Expected √(3² + 4²) = 5.")
    answer = diana()
    answer["steps"][0]["rounds"][1]["values"]["a"] = -4
    assert marks(answer, "average")[5]["message"].endswith("Expected (3 + 6 + 11)/3 - 9 = -7/3 ≈ -2.33.")


def test_the_same_wrong_value_in_both_halves_of_a_matrix_is_not_a_miscopy():
    answer = right()
    answer["distances"] |= {"A": {"F": 33}, "F": answer["distances"]["F"] | {"A": 33}}
    assert lost(check(answer)) == [("cell", 0, "wrong")] and not codes(check(answer))


@pytest.mark.parametrize("move", ["a", "ace", "acde", "b"])
def test_a_wrong_or_impossible_move_is_told_the_right_one(move):
    answer = diana()
    answer["steps"][0]["rounds"][1]["move"] = move
    wrong = marks(answer, "move")[1]
    assert wrong["verdict"] == "wrong" and "Expected d (the largest value is 8/3)" in wrong["message"]


def test_the_first_round_must_move_a_point():
    answer = diana()
    answer["steps"][0]["rounds"][0]["move"] = "none"
    assert lost(check(answer)) == [("move", 1, "wrong")]


def test_a_move_that_accepted_rounding_ties_is_correct():
    problem = {"method": "divisive", "distances": [["sqrt(99)"], ["sqrt(35)", "sqrt(35.15)"]], "labels": list("abc")}
    rounds = [{"values": {"a": 7.94, "b": 7.94, "c": 5.92}, "move": "a"}]  # truly 7.933 and 7.939
    answer = {"problem": problem, "steps": [{"split": "abc", "rounds": rounds}]}
    assert marks(answer, "move")[0]["verdict"] == "correct"


def test_a_split_with_no_first_line_is_known_by_its_other_lines():
    answer = diana()
    answer["steps"][1:3] = [{"diameter": 5, "into": "b + d"}, answer["steps"][1]]
    assert lost(check(answer)) == [("split", 2, "missing")]


@pytest.mark.parametrize("extra", [{"split": "ab"}, {"split": "a"}])
def test_a_split_too_many_costs_one_choice_at_the_last_step(extra):
    answer = diana()
    answer["steps"].append(extra)
    assert lost(check(answer)) == [("split", 4, "wrong")]


def test_one_unreadable_value_beside_a_blank_needs_no_review_but_a_lost_line_does():
    answer = spoilt(right(), 1, C="two", D=None)
    assert check(answer)["status"] == "graded"
    answer = right()
    answer["steps"][0]["zzz"] = 5
    assert check(answer)["status"] == "graded"
    del answer["steps"][0]["height"]
    assert check(answer)["flags"] == ["unreadable-parts"]


def test_merging_the_least_similar_is_charged_once_and_its_dendrogram_follows():
    problem = {"method": "single", "labels": list("ABCD"), "similarities": [[0.1], [0.5, 0.3], [0.9, 0.7, 0.6]]}
    steps = ("A + B", 0.1, {"C": 0.3, "D": 0.7}), ("AB + C", 0.3, {"D": 0.6}), ("ABC + D", 0.6)
    result = check(merges(problem, *steps, dendrogram="(((A, B), C), D)"))
    assert codes(result) == {"similarities-as-distances"}
    assert (result["score"], result["flags"]) == (60, [])
    assert not codes(check(merges(problem, ("A + B", 0.1))))


def test_a_wrong_branch_is_told_the_nearest_right_one():
    wrong = marks(right(points=LINE[:4]) | {"dendrogram": "(((A, C), B), D)"}, "branch")[0]
    assert wrong["verdict"] == "wrong" and wrong["message"].endswith("Expected AB.")


@pytest.mark.parametrize(("written", "verdict"), [(40.505, "correct"), (40.53, "wrong")])
def test_a_starting_value_on_the_sse_scale_gets_no_extra_allowance(written, verdict):
    answer = right("ward", [0, 9, 30], ward_height="increase")
    answer["distances"]["B"]["A"] = written
    assert marks(answer, "cell")[0]["verdict"] == verdict


def test_another_linkage_is_named_under_any_metric():
    answer = right("complete", metric="manhattan")
    answer["problem"]["method"] = "average"
    assert codes(check(answer)) == {"used-complete"}


def test_the_branches_that_a_wide_node_stands_for_are_correct():
    answer = {"problem": {"method": "single", "points": [0, 1, 2, 9]}, "dendrogram": "((A, B, C), D)"}
    assert [mark["verdict"] for mark in marks(answer, "branch")] == ["correct"] * 2


def test_splitting_a_cluster_that_the_students_own_distances_make_widest_is_follow_through():
    answer = right("divisive", [0, 3, 20, 22])
    answer["distances"]["D"]["C"] = 4
    answer["steps"][1:] = [answer["steps"][2] | {"diameter": 4}, answer["steps"][1]]
    assert [mark["verdict"] for mark in marks(answer, "split")] == ["follow_through"]


def test_the_students_dendrogram_is_shown_at_the_heights_of_their_steps(tmp_path):
    answer = right(points=LINE[:3])
    answer["steps"][0]["height"], answer["dendrogram"] = 1.75, "((A, B), C)@9"
    assert "┐ 1.75" in cli("check", write(tmp_path / "answer.yaml", answer)).out.partition("Yours")[2]


def test_a_blank_split_expects_the_cluster_that_was_worked_on_if_that_was_a_right_one():
    answer = right("divisive", [0, 1, 10, 13])
    answer["distances"]["B"]["A"] = 5  # by this slip AB is the widest, but they go on to split CD
    answer["steps"][1]["split"] = None
    [message] = [m["message"] for m in check(answer)["marks"] if (m["kind"], m["step"]) == ("split", 2)]
    assert message.endswith("Expected CD.")


def test_wrong_halves_are_followed_when_no_later_step_corrects_them():
    first = diana()["steps"][0] | {"into": "abc + de"}
    result = check({"problem": DIANA, "steps": [first], "dendrogram": "(((a, c), b), (d, e))"})
    branches = {"".join(m["clusters"][0]): m["verdict"] for m in result["marks"] if m["kind"] == "branch"}
    assert (branches["abc"], branches["de"]) == ("follow_through", "follow_through")


def test_halves_that_come_from_a_slip_and_an_impossible_move_are_not_called_right():
    answer = right("divisive", [0, 1, 14, 15, 32])
    values = answer["steps"][0]["rounds"][0]["values"] | {"A": 25.5}
    step = {"split": "ABCDE", "rounds": [{"values": values, "move": "ABCDE"}], "into": "AB + CDE"}
    assert ("halves", 1) in verdicts(check(answer | {"steps": [step]}), "follow_through")


OLD_CELLS = {"D": {"C": 4}, "E": {"C": 12, "D": 8}, "F": {"C": 28, "D": 24, "E": 16}}  # of LINE, once A and B merge


def with_old_cells(answer, **changed):
    answer["steps"][0]["distances"] = {"AB": answer["steps"][0]["distances"], **OLD_CELLS, **changed}
    return answer


@pytest.mark.parametrize(("last_row", "charged"), [(OLD_CELLS["F"], False), ({"C": 28, "D": 24}, True)])
def test_a_whole_matrix_needs_every_old_cell_and_no_more(last_row, charged):
    answer = with_old_cells(right(), F=last_row) | {"rubric": {"whole_matrices": True}}
    assert (("copy", 1, "missing") in lost(check(answer))) == charged


def test_each_miscopied_cell_costs_one_value():
    answer = with_old_cells(right(), F={"C": 29, "D": 25, "E": 16})
    assert (check(answer)["score"], check(answer)["flags"]) == (94, [])


def test_later_work_is_expected_to_follow_a_slip_that_was_put_right():
    answer = with_old_cells(right())
    answer["distances"]["D"]["C"] = 5
    answer["steps"][1]["distances"]["D"] = 99
    messages = [m["message"] for m in check(answer)["marks"] if (m["step"], m["verdict"]) == (2, "wrong")]
    assert messages == ["d(ABC, D) is wrong: you wrote 99. Expected min(6, 4) = 4."]


def test_one_member_names_the_cluster_to_split_even_with_no_other_working():
    result = check({"problem": DIANA, "steps": [{"split": "a", "diameter": 11}]})
    assert verdicts(result, "correct") == [("diameter", 1)]


def test_what_could_not_be_read_is_listed_in_the_order_of_the_file():
    answer = merges(right()["problem"], ("A+B", 1, {"CD": {"EF": 3}}), ("AB+C", "two"))
    lines = [each["line"] for each in check(yaml.safe_dump(answer))["unread"]]
    assert len(lines) == 2 and lines[0] < lines[1]


@pytest.mark.parametrize(
    ("change", "score", "reason"),
    [
        (lambda first, second: [second, first], 100, ""),
        (lambda first, second: [first | {"exercise": None}, second | {"exercise": None}], 100, ""),
        (lambda first, second: [first, second, first], None, "'1' is given twice"),
        (lambda first, second: [first, second | {"exercise": "7"}], None, "'7' is not in this set"),
        (lambda first, second: [first, second, first | {"exercise": None}], None, "'3' is not in this set"),
    ],
)
def test_work_goes_to_its_exercise_by_name_or_else_by_position(tmp_path, change, score, reason):
    folder = make_set(tmp_path, {"method": "single"}, {"method": "complete"}, count=1)
    answer = yaml.safe_load(model_answer(folder, "s001"))
    sent = write(tmp_path / "s001.yaml", answer | {"exercises": change(*answer["exercises"])})
    [record] = dendrograde.grade(folder, sent, tmp_path / "out", pdf=False)["students"]
    assert record["score"] == score and reason in record["reason"]


@pytest.mark.parametrize("data", [{"points": LINE, "metric": "manhattan"}, {"similarities": [[1], [0.5, 1]]}])
def test_a_method_that_measures_between_centres_refuses_other_data(data):
    with pytest.raises(dendrograde.InputError, match="needs Euclidean distances, not"):
        dendrograde.solve({"method": "ward", **data})


@pytest.mark.parametrize(("true", "verdict"), [("1.00999999999999999", "correct"), ("1.01000000000000001", "wrong")])
def test_no_float_decides_whether_a_decimal_is_near_enough(true, verdict):
    answer = merges({"method": "single", "labels": ["A", "B"], "distances": [[true]]}, ("A+B", "1.00"))
    assert verdicts(check(answer), verdict) == [("height", 1)]


def test_a_merge_of_several_leaves_a_tie_elsewhere_for_its_own_step():
    result = check(merges({"method": "single", "points": [0, 1, 2, 10, 11]}, ("A+B+C", 1), ("D+E", 1), ("ABC+DE", 8)))
    assert {m["verdict"] for m in result["marks"] if m["part"] == "merges"} == {"correct"}


@pytest.mark.parametrize(("answer", "extra"), [(right, {"merge": "A + B"}), (diana, {"split": "ab"})])
def test_an_impossible_step_far_past_those_asked_for_costs_nothing(answer, extra):
    written = answer()
    written["steps"].append(extra)
    assert check(written | {"ask": {"steps": 1}})["score"] == 100


def test_an_unreadable_value_after_a_skipped_round_is_reported():
    answer = diana()
    del answer["steps"][0]["rounds"][0]
    answer["steps"][0]["rounds"][0]["values"]["a"] = "minus two"
    assert ("average", 1) in verdicts(check(answer), "unreadable")
