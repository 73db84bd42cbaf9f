"""Questions on a tree: multiple choices, given trees, lists of cuts, and text that a person marks."""

import json
import re
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
import yaml
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform
from support import blank_answer, check, cli, codes, grades, make_set, model_answer, pdf_text, read, simulated, write

import dendrograde
from dendrograde import InputError

CHOICES = ("which_tree", "which_cut", "same_tree", "which_method")
OWN = {"method": "complete", "points": {"A": [0, 0], "B": [1, 0], "C": [3, 1], "D": [7, 2], "E": [9, 7], "F": [2, 8]}}


def solutions(folder):
    return [yaml.safe_load(read(path)) for path in sorted((folder / "private" / "solutions").glob("*.yaml"))]


def meetings(tree):
    """The leaves of a stated tree, and the height at which each pair meets."""
    if not isinstance(tree, list):
        return [tree], {}
    (left, in_left), (right, in_right) = meetings(tree[0]), meetings(tree[1])
    height = float(tree[2]) if tree[2:] else None
    return left + right, in_left | in_right | {frozenset((a, b)): height for a in left for b in right}


def clusters(tree):
    if not isinstance(tree, list):
        return set()
    return {frozenset(meetings(tree)[0])} | clusters(tree[0]) | clusters(tree[1])


def condensed(problem):
    if "points" in problem:
        return list(problem["points"]), pdist(list(problem["points"].values()), problem.get("metric", "euclidean"))
    return problem["labels"], squareform(problem["distances"])


def made_by_scipy(tree, problem, method):
    labels, distances = condensed(problem)
    heights = [meetings(tree)[1][frozenset(pair)] for pair in combinations(labels, 2)]
    return np.allclose(heights, cophenet(linkage(distances.astype(float), method)), atol=0.0051)


def every_path(problem):
    """Each order of merges that single or complete linkage allows, as the clusterings that it passes through."""
    labels, distances = condensed(problem)
    table, pick = squareform(distances), {"single": min, "complete": max}[problem["method"]]

    def onward(groups):
        gaps = {
            (a, b): pick(table[labels.index(p), labels.index(q)] for p in a for q in b)
            for a, b in combinations(groups, 2)
        }
        closest = [pair for pair, gap in gaps.items() if gap - min(gaps.values()) < 1e-9]
        return [[groups, *rest] for a, b in closest for rest in onward(groups - {a, b} | {a | b})] or [[groups]]

    return onward(frozenset(frozenset([label]) for label in labels))


@pytest.mark.parametrize("method", ["single", "average", "centroid", "ward"])
def test_only_the_keyed_dendrogram_is_the_one_that_scipy_draws(tmp_path, method):
    for each in solutions(make_set(tmp_path, {"method": method, "size": 5, "ask": ["which_tree"]}, count=12)):
        options = each["ask"]["which_tree"]["options"]
        right = [n for n, tree in enumerate(options, 1) if made_by_scipy(tree, each["problem"], method)]
        assert right == [each["which_tree"]] and len(set(map(str, options))) == 4


def test_only_the_keyed_linkage_makes_the_dendrogram_shown(tmp_path):
    makers = Counter()
    for each in solutions(make_set(tmp_path, {"method": "average", "size": 5, "ask": ["which_method"]}, count=40)):
        asked = each["ask"]["which_method"]
        right = [name for name in asked["options"] if made_by_scipy(asked["tree"], each["problem"], name)]
        assert right == [asked["options"][each["which_method"] - 1]]
        makers.update(right)
    assert len(makers) == 4 and max(makers.values()) < 20  # so the method that the file states is no clue


@pytest.mark.parametrize("method", ["single", "complete"])
@pytest.mark.parametrize("ties", ["forbid", "require"])
def test_exactly_one_option_is_right_however_the_ties_are_broken(tmp_path, method, ties):
    recipe = {"method": method, "given": "distances", "ties": ties}
    folder = make_set(tmp_path, recipe | {"ask": ["which_cut"]}, recipe | {"ask": ["same_tree"]}, count=10)
    for cut, same in (each["exercises"] for each in solutions(folder)):
        paths = every_path(cut["problem"])
        assert (len(paths) > 1) == (ties == "require")
        partitions = [frozenset(map(frozenset, option)) for option in cut["ask"]["which_cut"]["options"]]
        for path in paths:
            assert [n for n, option in enumerate(partitions, 1) if option not in path] == [cut["which_cut"]]
        paths = every_path(same["problem"])
        legal = [{group for groups in path for group in groups if len(group) > 1} for path in paths]
        drawings = same["ask"]["same_tree"]["options"]
        assert [n for n, tree in enumerate(drawings, 1) if clusters(tree) in legal] == [same["same_tree"]]


@pytest.mark.parametrize("kind", CHOICES)
def test_on_one_problem_the_right_option_is_as_often_in_one_place_as_another(tmp_path, kind):
    places = Counter(each[kind] for each in solutions(make_set(tmp_path, {"problem": OWN, "ask": [kind]}, count=80)))
    assert sorted(places) == [1, 2, 3, 4] and max(places.values()) <= 32


def test_the_impossible_cut_cannot_be_told_without_the_tree(tmp_path):
    for each in solutions(make_set(tmp_path, {"given": "tree", "ask": ["which_cut"]}, count=15)):
        options = sorted(each["ask"]["which_cut"]["options"], key=len)
        for coarse, fine in combinations(options, 2):
            assert len(coarse) < len(fine) and all(any(set(a) <= set(b) for b in coarse) for a in fine)


def test_a_student_who_must_find_the_linkage_is_told_none(tmp_path):
    folder = make_set(tmp_path, {"method": "average", "ask": ["which_method"]}, count=1, pdf=True)
    sheet = pdf_text(folder / "private" / "handouts" / "s001" / "worksheet.pdf").lower()
    assert [sheet.count(name) for name in ("single", "complete", "average", "centroid", "upgma")] == [1, 1, 1, 1, 0]


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    exercise = {"problem": OWN, "ask": ["which_method"]}
    return model_answer(make_set(tmp_path_factory.mktemp("quiz"), exercise, count=1, self_check="full"), "s001")


def replied(answer, key, text):
    return re.sub(rf"(?m)^{key}:.*$", f"{key}: {text}", answer)


def mark_of(answer, part, hint=4):
    (mark,) = [mark for mark in check(answer, hint)["marks"] if mark["part"] == part]
    return mark


@pytest.mark.parametrize("form", ["{n}", "Option {n}", "({n})", "{n}.", "{name}", "{name} linkage", "{n} ({name})"])
def test_an_option_is_named_as_people_name_it(quiz, form):
    data = yaml.safe_load(quiz)
    for n, name in enumerate(data["ask"]["which_method"]["options"], 1):
        verdict = mark_of(replied(quiz, "which_method", form.format(n=n, name=name.title())), "which_method")["verdict"]
        assert verdict == ("correct" if n == data["which_method"] else "wrong")


@pytest.mark.parametrize("hedge", ["1 or 2", "1, 2, 3, 4", "[1, 2]", "5", "0", "B", "linkage", "1 2"])
def test_a_hedge_earns_nothing_and_is_called_unreadable(quiz, hedge):
    assert mark_of(replied(quiz, "which_method", hedge), "which_method")["verdict"] == "unreadable"


@pytest.mark.parametrize("kind", CHOICES)
def test_a_wrong_option_earns_nothing_and_names_its_misconception(tmp_path, kind):
    folder = make_set(tmp_path, {"problem": OWN, "ask": [kind]}, count=4, self_check="full")
    for key in solutions(folder):
        for n in {1, 2, 3, 4} - {key[kind]}:
            answer = replied(model_answer(folder, key["student"]), kind, n)
            assert check(answer)["score"] == 0 and len(codes(check(answer))) == 1
            assert all("option" not in mark_of(answer, kind, hint)["message"] for hint in (1, 2, 3))
            assert "your own tree" not in mark_of(answer, kind, 3)["message"]  # they were asked for none


def test_the_dendrogram_of_another_linkage_is_named_as_that(tmp_path):
    folder, named = make_set(tmp_path, {"problem": OWN, "ask": ["which_tree"]}, count=30, self_check="full"), set()
    for key, method in product(solutions(folder), ("single", "average")):
        for n, tree in enumerate(key["ask"]["which_tree"]["options"], 1):
            if made_by_scipy(tree, OWN, method):
                answer = replied(model_answer(folder, key["student"]), "which_tree", n)
                assert codes(check(answer)) == {f"used-{method}"}
                assert "but complete linkage" in mark_of(answer, "which_tree")["message"]
                named.add(method)
    assert len(named) == 2


def test_a_dendrogram_that_fits_the_students_own_distances_follows_through(tmp_path):
    folder = make_set(tmp_path, {"method": "single", "ask": ["distances", "which_tree"]}, count=20, self_check="full")
    followed = 0
    for key in solutions(folder):
        answer = simulated(folder, key["student"], misconception="used-manhattan")
        shapes = [
            [{group for groups in path for group in groups if len(group) > 1} for path in every_path(problem)]
            for problem in (key["problem"], key["problem"] | {"metric": "cityblock"})
        ]
        for n, tree in enumerate(key["ask"]["which_tree"]["options"], 1):
            assert (clusters(tree) in shapes[0]) == (n == key["which_tree"])
            assert set(meetings(tree)[1].values()) == {None}  # a height would give away a distance
            if n != key["which_tree"] and all(clusters(tree) == shape for shape in shapes[1]):
                followed += 1
                assert check(replied(answer, "which_tree", n))["score"] == 80
                honest = replied(model_answer(folder, key["student"]), "which_tree", n)
                assert mark_of(honest, "which_tree")["verdict"] == "wrong"
    assert followed


@pytest.mark.parametrize(
    ("key", "tree"), [("cut_count", "((A, B) @ 1, (C, D) @ 2) @ 9"), ("cut_height", "((A, B), (C, D))")]
)
def test_a_wrong_cut_of_a_right_dendrogram_is_wrong(key, tree):
    problem = {"method": "single", "points": [0, 1, 10, 12]}
    ask = ["dendrogram", {key: 3 if key == "cut_count" else 1.5}]
    assert mark_of({"problem": problem, "ask": ask, "dendrogram": tree, key: "A + B + CD"}, "cut")["verdict"] == "wrong"


TREES = [
    "((A, B) @ 2, (C, (D, E) @ 1) @ 3.5) @ 6",
    "((A:2,B:2):4,(C:3.5,(D:1,E:1):2.5):2.5);",
    "(('A':2, B:2)first:4, (C:3.5, (D:1, E:1)0.9:2.5):2.5)root:0;",
    "((A, B):2, (C, (D, E):1):3.5):6",
    [["A", "B", 2], ["C", ["D", "E", 1], 3.5], 6],
]


@pytest.mark.parametrize("tree", TREES)
def test_a_given_tree_is_cut_and_read_however_it_is_written(tmp_path, tree):
    ask = {"cut_height": [1.5, 4], "cut_count": [2, 3], "cophenetic": [["C", "E"], ["A", "D"]]}
    folder = make_set(tmp_path, {"problem": {"tree": tree}, "ask": ask}, count=1, self_check="full")
    (key,) = solutions(folder)
    assert {name: value for name, value in key.items() if name[-2:] in ("_a", "_b")} == {
        "cut_height_a": "A + B + C + DE",
        "cut_height_b": "AB + CDE",
        "cut_count_a": "AB + CDE",
        "cut_count_b": "AB + C + DE",
        "cophenetic_a": 3.5,
        "cophenetic_b": 6,
    }
    answer = model_answer(folder, "s001")
    assert [check(each)["score"] for each in (answer, replied(answer, "cophenetic_b", "2"))] == [100, 75]
    unlettered = check(answer.replace("cut_count_b:", "cut_count:"))
    assert "cut_count_a, cut_count_b" in unlettered["unread"][0]["fix"]


def test_each_student_gets_a_tree_of_their_own_and_no_matrix(tmp_path):
    folder = make_set(tmp_path, {"given": "tree", "size": 6}, count=40)
    keyed = solutions(folder)
    assert len({str(each["problem"]["tree"]) for each in keyed}) == 40
    for each in keyed:
        assert set(each["problem"]) == {"labels", "tree"}
        assert each["cophenetic"] == meetings(each["problem"]["tree"])[1][frozenset(each["ask"]["cophenetic"])]
        assert each["cut_height"] != each["cut_count"]


@pytest.mark.parametrize(
    ("exercise", "cause"),
    [
        ({"problem": {"tree": "((A, B), C)"}}, "has no height"),
        ({"problem": {"tree": "((A, B) @ 5, C) @ 2"}}, "is lower than what it joins"),
        ({"problem": {"tree": "((A:1, B:3):1, C:2);"}}, "every leaf is equally far"),
        ({"problem": {"tree": "((A:1, B:1), C:2);"}}, "has no length"),
        ({"problem": {"tree": "((A, B) @ 1, A) @ 2"}}, "used twice"),
        ({"problem": {"tree": "((A, B) @ 1, C"}}, "not closed"),
        ({"problem": {"tree": "(" * 5000}}, "limit"),
        ({"given": "tree", "ask": ["which_tree"]}, "cannot be asked of a tree that is given"),
        ({"given": "tree", "ask": ["dendrogram"]}, "cannot be asked of a tree that is given"),
        ({"method": "single", "size": 3, "ask": ["which_tree"]}, "needs from 4 to 20"),
        ({"method": "single", "ask": {"which_tree": 4}}, "takes no value"),
        ({"method": "single", "ask": {"cut_count": [2, 2]}}, "same question twice"),
        ({"method": "single", "ask": ["centres"]}, "'centres' needs points"),
        ({"method": "average", "ask": ["centres", {"compare": "single"}]}, "'centres' needs points"),
        ({"problem": {"method": "single", "points": [0, 1, 2, 3]}, "ask": ["which_cut"]}, "cannot be asked of this"),
        ({"problem": {"method": "divisive", "points": [0, 1, 5], "heights": "half"}}, "is for merging by distances"),
        ({"method": "single", "rubric": {"penalties": {"used-completely": 0.1}}}, "Did you mean 'used-complete'"),
    ],
)
def test_what_cannot_be_asked_is_refused_with_its_cause(tmp_path, exercise, cause):
    with pytest.raises(InputError) as refusal:
        make_set(tmp_path, exercise)
    assert cause in str(refusal.value) and refusal.value.line


def test_compared_parts_share_a_matrix_only_under_one_metric_and_ask_for_one_explanation(tmp_path):
    ask = {"compare": ["single", {"metric": "manhattan"}], "explain": "Why do they differ?"}
    (key,) = solutions(make_set(tmp_path, {"problem": OWN, "ask": ask}, count=1))
    parts = [
        (each["exercise"], each["problem"]["method"], each["problem"]["metric"], "distances" in each, "explain" in each)
        for each in key["exercises"]
    ]
    assert parts == [
        ("1a", "complete", "euclidean", True, False),
        ("1b", "single", "euclidean", False, False),
        ("1c", "complete", "manhattan", True, True),
    ]


def test_generate_says_when_compared_parts_have_one_tree(tmp_path):
    line = {"method": "single", "points": [0, 1, 10, 12]}
    exercises = [{"ask": ["which_method"]}, {"problem": line, "ask": {"compare": "complete"}}]
    exercises.append({"problem": line | {"points": [0, 2, 5, 9]}, "ask": {"compare": "complete"}})
    config = write(tmp_path / "config.yaml", {"exercises": exercises})
    said = cli("generate", config, "--count", 1, "--out", tmp_path / "set", "--no-pdf").out
    assert "2a and 2b give the same clusters" in said and "3a" not in said


def test_an_explanation_keeps_its_writer_in_review_until_a_person_marks_it(tmp_path):
    exercise = {"problem": OWN, "ask": ["merges", {"explain": "Why?"}], "rubric": {"weights": {"merges": 90}}}
    folder, results = make_set(tmp_path, exercise, count=2), tmp_path / "results"
    prose = "explain: |\n  Because the farthest pair counts.\n"
    write(tmp_path / "in" / "s001.yaml", model_answer(folder, "s001").replace("explain:\n", prose))
    write(tmp_path / "in" / "s002.yaml", model_answer(folder, "s002"))
    assert "# Why?" in blank_answer(folder, "s001")

    def graded():
        dendrograde.grade(folder, tmp_path / "in", results, pdf=False)
        return [(row["status"], row["score"]) for row in grades(results).values()]

    assert graded() == [("needs_review", ""), ("graded", "90")]
    write(results / "overrides.yaml", "s001: {parts: {explain: 7}, reason: Nearly.}")
    assert graded() == [("graded", "97"), ("graded", "90")]


def test_a_blank_handout_from_before_an_upgrade_is_still_brought_up_to_date(tmp_path):
    exercise = {"problem": OWN, "ask": [{"cut_count": 2}]}
    folder = make_set(tmp_path, exercise, count=2, self_check="full")
    for student, work in (("s001", ""), ("s002", "# I think AB comes first\n")):
        older = re.sub("# Give the clusters.*", "# The 2 clusters, with + between them", blank_answer(folder, student))
        write(folder / "private" / "handouts" / student / "answer.yaml", older + work)
    make_set(tmp_path, exercise, count=2)
    assert "self_check" not in blank_answer(folder, "s001") and "I think" in blank_answer(folder, "s002")


def test_a_set_with_every_question_can_be_generated_again_for_a_late_student(tmp_path):
    exercises = [
        {"problem": OWN, "ask": ["explain", {"cut_count": [2, 3]}, {"compare": ["single", "manhattan"]}]},
        *({"method": "average", "ask": [kind]} for kind in CHOICES),
        {"given": "tree", "ask": ["same_tree"]},
    ]
    config = write(tmp_path / "config.yaml", {"exercises": exercises})
    issued = []
    for count in (2, 3):
        cli("generate", config, "--count", count, "--out", tmp_path / "set", "--no-pdf")
        issued.append(json.loads(read(tmp_path / "set" / "private" / "key.json"))["variants"])
    assert len(issued[1]) == 3 and all(issued[1][name] == variant for name, variant in issued[0].items())


def test_newick_spells_a_space_in_a_name_as_an_underscore(tmp_path):
    problem = {"method": "average", "heights": "half", "points": {"Red deer": [0], "Roe deer": [2], "Elk": [7]}}
    folder = make_set(tmp_path, {"problem": problem, "ask": ["dendrogram", "tree_heights"]}, count=1, self_check="full")
    answer = model_answer(folder, "s001")
    assert "((Red_deer:1, Roe_deer:1):2, Elk:3)" in answer
    assert check(answer)["score"] == check(answer.replace("_deer", " deer"))["score"] == 100


def test_a_handout_does_not_pass_its_method_off_as_the_linkage_to_find(tmp_path):
    folder = make_set(tmp_path, {"ask": ["which_method"]}, count=1)
    assert re.search("method: average +# only a placeholder", blank_answer(folder, "s001"))


def test_compared_parts_show_their_data_once_in_latex_too(tmp_path):
    folder = make_set(tmp_path, {"problem": OWN, "ask": ["dendrogram", {"compare": "manhattan"}]}, count=1)
    cli("export", folder, "--to", "latex", "--part", "problem", "--out", tmp_path / "question.tex")
    assert read(tmp_path / "question.tex").count(r"\begin{tabular}") == 1


def test_centres_are_asked_in_the_compared_parts_that_have_them(tmp_path):
    exercise = {"method": "complete", "size": 5, "ask": ["merges", "centres", {"compare": ["centroid", "single"]}]}
    (key,) = solutions(make_set(tmp_path, exercise, count=1))
    assert ["centre" in each["steps"][0] for each in key["exercises"]] == [False, True, False]


def test_whoever_must_find_the_linkage_is_told_how_wards_heights_are_drawn(tmp_path):
    folder = make_set(tmp_path, {"method": "ward", "ward_height": "total", "ask": ["which_method"]}, count=1, pdf=True)
    assert "a height is the total SSE" in pdf_text(folder / "private" / "handouts" / "s001" / "worksheet.pdf")


def test_tasks_are_printed_in_the_order_of_their_numbers(tmp_path):
    exercise = {"given": "tree", "size": 7, "ask": ["cut_height", "which_cut", {"explain": "Why not?"}]}
    folder = make_set(tmp_path, exercise, count=1, pdf=True, blanks=["axes"])
    sheet = pdf_text(folder / "private" / "handouts" / "s001" / "worksheet.pdf")
    assert re.findall(r"(\d)\. (Give|Which|Why)", sheet) == [("1", "Give"), ("2", "Which"), ("3", "Why")]
    assert sheet.count("The explanation:") == 1
