"""Where two marking rules meet."""

import json

import pytest
from by_hand import Student
from support import check, codes, verdicts

LINE = {"A": [0], "B": [1], "C": [3], "D": [7], "E": [15], "F": [31]}
PLANE = {"A": [0, 0], "B": [1, 2], "C": [7, 3], "D": [9, 8], "E": [2, 13], "F": [15, 17]}
CHAIN = "(((((A, B), C), D), E), F)"


def marked(method, points, student=None, **keys):
    work = student.answer(list(points), list(points.values())) if student else {}
    return check(json.dumps({"problem": {"method": method, "points": points}} | work | keys))


def test_two_prices_together_never_take_what_was_earned_before_both():
    rubric = {"penalties": {"used-complete": 0.9, "half-heights": 0.9}}
    result = marked("single", LINE, Student("complete", height="half"), rubric=rubric)
    assert result["score"] == round(20 + 35 / 9, 2)  # the starting matrix and the first merge


def test_each_of_two_misconceptions_is_put_on_the_values_that_need_it():
    result = marked("single", LINE, Student("complete", height="half"))
    named = {(mark["kind"], mark["diagnosis"]) for mark in result["marks"] if mark["diagnosis"]}
    assert named == {("cell", "used-complete"), ("height", "half-heights")}


def test_of_two_misconceptions_that_give_the_same_numbers_the_cheaper_is_charged():
    corners = {"A": [0, 0, 0, 0], "B": [1, 1, 0, 0], "C": [1, 1, 1, 0], "D": [0, 1, 1, 1]}
    result = marked("single", corners, Student("single", metric="manhattan"))
    assert (result["score"], codes(result)) == (90, {"squared-distances"})


@pytest.mark.parametrize(
    ("method", "height", "score"),
    [("average", "square", 90), ("complete", "square", 90), ("ward", "increase", 95), ("ward", "total", 95)],
)
def test_heights_on_another_scale_may_come_from_values_that_the_page_rounds(method, height, score):
    assert marked(method, PLANE, Student(method, height=height, keeps_digits=True))["score"] == score


def test_heights_halved_on_the_dendrogram_alone_are_named():
    result = marked("single", LINE, Student("single"), dendrogram="(((((A, B)@0.5, C)@1, D)@2, E)@4, F)@8")
    assert (result["score"], codes(result)) == (95, {"half-heights"})


def test_a_right_height_does_not_excuse_a_wrong_length():
    tree = "(((((A:9, B:1)@1, C), D), E), F)"
    assert verdicts(marked("single", LINE, ask=["dendrogram"], dendrogram=tree), "wrong") == [("length", 5)]


@pytest.mark.parametrize(("leaf", "score"), [(0.1, 100), (0.9, 0)])
def test_with_similarities_branch_lengths_run_down_from_one(leaf, score):
    problem = {"method": "single", "similarities": [[0.9], [0.2, 0.4]]}
    tree = f"((A:{leaf}, B:{leaf}):0.5, C:0.6);"
    assert check(json.dumps({"problem": problem, "ask": ["dendrogram"], "dendrogram": tree}))["score"] == score


@pytest.mark.parametrize(
    ("tree", "cut", "verdict"),
    [
        ("(((((A, B), C), D), F), E)", "ABCDF + E", "follow_through"),
        ("(((((A, B), C), D), F), E)", "ABCD + E + F", "wrong"),
        ("(((((A, B), C), D), F), E)", "ABC + DEF", "wrong"),
        (CHAIN, "ABCD + E + F", "wrong"),
        (CHAIN, "ABC + DEF", "wrong"),
    ],
)
def test_a_cut_follows_from_a_bare_dendrogram_only_if_it_has_its_clusters_and_their_number(tree, cut, verdict):
    result = marked("single", LINE, ask=["dendrogram", {"cut_count": 2}], dendrogram=tree, cut_count=cut)
    assert result["marks"][-1]["verdict"] == verdict


def test_a_step_past_those_asked_for_does_not_carry_into_the_dendrogram():
    steps = [{"merge": "A + B", "height": 1}, {"merge": "E + F", "height": 16}]
    ask, tree = ["merges", "dendrogram", {"steps": 1}], "((((A, B), C), D), (E, F))"
    result = marked("single", LINE, ask=ask, steps=steps, dendrogram=tree)
    assert verdicts(result, "wrong") == [("branch", 5)] and not verdicts(result, "follow_through")


@pytest.mark.parametrize("method", ["single", "complete"])
def test_squared_heights_may_come_from_rounded_values_that_are_not_shown(method):
    assert marked(method, PLANE, Student(method, height="square"), ask=["merges", "dendrogram"])["score"] == 90


def test_a_wrong_centre_is_named_and_its_row_follows_from_it():
    steps = [{"merge": "A + B", "height": 1, "centre": [1.5], "distances": {"C": 1.5, "D": 5.5, "E": 13.5, "F": 29.5}}]
    result = marked("centroid", LINE, ask=["merges", "updates", {"steps": 1}], steps=steps)
    [wrong] = [mark for mark in result["marks"] if mark["verdict"] == "wrong"]
    assert wrong["message"].startswith("The centre of AB is wrong") and len(verdicts(result, "follow_through")) == 4


def test_a_wrong_height_on_a_branch_is_reported_rather_than_the_lengths_under_it():
    tree = "(((((A:9, B:9)@9, C), D), E), F)"
    assert verdicts(marked("single", LINE, ask=["dendrogram"], dendrogram=tree), "wrong") == [("branch", 5)]


def test_a_length_above_a_wrong_branch_is_not_judged():
    tree = "((((A, C):7, B):2, D:4), (E, F))"
    assert ("length", 5) not in verdicts(marked("single", LINE, ask=["dendrogram"], dendrogram=tree), "wrong")


def test_heights_misread_from_a_given_tree_name_no_misconception():
    steps = [{"merge": "A + B", "height": 1}, {"merge": "AB + C", "height": 2}, {"merge": "ABC + D", "height": 4}]
    result = check({"problem": {"tree": "(((A, B)@2, C)@4, D)@8"}, "ask": ["merges"], "steps": steps})
    assert len(verdicts(result, "wrong")) == 3 and not codes(result)


@pytest.mark.parametrize("far", [1234, 1.234])
def test_a_comma_before_three_digits_is_read_whichever_way_is_right(far):
    result = marked("single", {"A": [0], "B": [far], "C": [9000]}, distances={"A-B": "1,234"})
    assert verdicts(result, "correct") == [("cell", 0)]


def test_a_later_price_never_takes_what_was_earned_before_its_own_first_wrong_value():
    """The heights are halved only on the dendrogram, so that price can take no more than the dendrogram's marks."""
    work = Student("single", metric="manhattan").answer(list(PLANE), list(PLANE.values()))
    tree = "((((A, B)@1.5, (C, D)@3.5)@3.5, E)@6, F)@7.5"
    result = marked("single", PLANE, **work | {"dendrogram": tree}, rubric={"penalties": {"half-heights": 0.5}})
    assert {each["code"]: each["points"] for each in result["deductions"]} == {"used-manhattan": 20, "half-heights": 15}


@pytest.mark.parametrize(("true", "written", "verdict"), [(100, 100.04, "wrong"), (100.04, 100, "correct")])
def test_from_a_hundred_up_four_figures_are_enough_but_more_must_be_right(true, written, verdict):
    result = marked("single", {"A": [0], "B": [true], "C": [900]}, distances={"A-B": f"{written:.2f}"})
    assert result["marks"][0]["verdict"] == verdict


@pytest.mark.parametrize(("wrong_cells", "named"), [(1, set()), (2, {"used-complete"})])
def test_a_second_misconception_needs_two_values_of_its_own(wrong_cells, named):
    work = Student("single", metric="manhattan").answer(list(PLANE), list(PLANE.values()))
    larger = Student("complete", metric="manhattan").answer(list(PLANE), list(PLANE.values()))["steps"][0]["distances"]
    row = work["steps"][0]["distances"]
    work["steps"] = [work["steps"][0] | {"distances": {name: larger[name] for name in list(row)[:wrong_cells]}}]
    assert codes(marked("single", PLANE, **work)) == {"used-manhattan", *named}


def test_with_similarities_one_branch_length_alone_is_right_too():
    problem = {"method": "single", "similarities": [[0.9], [0.2, 0.4]]}
    assert check({"problem": problem, "ask": ["dendrogram"], "dendrogram": "((A:0.1, B), C);"})["score"] == 100


@pytest.mark.parametrize(("height", "score"), [(2.54, 100), (2.56, 75)])
def test_a_height_on_a_dendrogram_alone_allows_a_rounding_for_each_merge_that_is_not_shown(height, score):
    tree = f"(((((A, B), C)@{height}, D), E), F)"
    assert marked("average", LINE, ask=["dendrogram"], dendrogram=tree)["score"] == score


def test_a_right_centre_that_was_not_asked_for_has_no_mark():
    result = marked("centroid", LINE, Student("centroid", route="centres"))
    assert result["score"] == 100 and "centre" not in dict(verdicts(result, "correct"))


def test_a_value_with_all_its_decimals_is_not_called_coarse():
    marks = marked("single", {"A": [0, 0], "B": [2, 2], "C": [9, 9]}, distances={"A-B": "2.80"})["marks"]
    assert marks[0]["verdict"] == "wrong" and "coarsely" not in marks[0]["message"]


def test_a_start_that_is_mostly_wrong_leaves_no_later_misconception_to_name():
    invented = Student("complete").answer(list(LINE), [[0], [2], [7], [17], [40], [90]])
    result = marked("single", LINE, **invented)
    assert result["flags"] == ["invented-values"] and not codes(result)


def test_growing_one_cluster_is_named_from_the_merges_alone():
    points = {"A": [0], "B": [1], "C": [10], "D": [21], "E": [40], "F": [42]}
    steps = [{"merge": merge} for merge in ("A + B", "AB + C", "ABC + D", "ABCD + E", "ABCDE + F")]
    assert codes(marked("single", points, ask=["merges"], steps=steps)) == {"grew-one-cluster"}
    steps[3:] = [{"merge": "ABCD + F"}, {"merge": "ABCDF + E"}]  # choices alone must all fit
    assert not codes(marked("single", points, ask=["merges"], steps=steps))


@pytest.mark.parametrize(("into", "verdict"), [("AB + CD", "follow_through"), ("AD + BC", "wrong")])
def test_halves_may_follow_from_the_students_own_distances_whatever_their_moves(into, verdict):
    steps = [{"split": "ABCD", "rounds": [{"move": "A"}, {"move": "none"}], "into": into}]
    points = {label: LINE[label] for label in "ABCD"}
    result = marked("divisive", points, distances=[[1], [3, 2], [7, 6, 0.4]], steps=steps)
    assert ("halves", 1) in verdicts(result, verdict)


def test_stopping_moves_no_point():
    moves = [mark for mark in marked("divisive", LINE, Student("divisive"))["marks"] if mark["kind"] == "move"]
    assert {len(mark["clusters"]) for mark in moves} == {0, 1}
