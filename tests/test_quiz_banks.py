"""Moodle and QTI banks: right work gets every mark, nothing gives an answer away, and text stays text."""

import base64
import io
import re
import zipfile
from itertools import combinations
from xml.etree import ElementTree

import pytest
import reference
from bank_readers import Page, alternative_for, categories, cloze_questions, cloze_text, is_accepted, qti_groups, shown
from guessing import CUT_LOOKS, best_guess
from PIL import Image
from support import LINKAGES, cli, make_set

from exercises.sets.problem_set import load_set
from solutions_engine.solve import solve
from solutions_engine.tree import cut_by_count, meeting

NO_WORKING = {"working": False}
LINE = {"method": "single", "points": {"A": 0, "B": 1, "C": 5, "D": 12}}
TIED = {"method": "complete", "points": {"A": 0, "B": 2, "C": 4, "D": 11}}
HOSTILE = '<script>x</script> {1:NM:=5} ]]> & "a/b" @@PLUGINFILE@@'


def exported(folder, to, *exercises, count=2, ok=True, **settings):
    """The bank, or else the refusal, and each variant's exercises."""
    issued, out = make_set(folder, *exercises, count=count, **settings), folder / "bank"
    told = cli("export", issued, "--to", to, "--out", out, ok=ok)
    assert out.exists() == ok
    problem_set = load_set(issued)
    return out if ok else told.err, list(map(problem_set.exercises, problem_set.variants))


def by_hand(problem, method=None):
    """What goes in each gap, from the definitions alone: the matrix, then each step's merge, height and row."""
    points, table = problem.points, reference.table_of(problem.points, "euclidean")
    replies = [float(table[row, column]) for row in range(len(points)) for column in range(row)]
    clusters = list(range(len(points)))

    def between(a, b):
        return float(reference.between(a, b, points, method or problem.method, table))

    while len(clusters) > 1:
        a, b = min(combinations(clusters, 2), key=lambda pair: between(*pair))
        if len(clusters) > 2:
            lasts = sorted(reference.leaves(each)[-1] for each in (a, b))
            replies.append(" and ".join(problem.labels[each] for each in lasts))
        clusters = sorted((each for each in clusters if each not in (a, b)), key=reference.leaves)
        replies += [between(a, b), *(between((a, b), other) for other in clusters)]
        clusters.append((a, b))
    return replies


@pytest.mark.parametrize("method", LINKAGES)
def test_every_key_takes_right_work_and_nothing_far_from_it(tmp_path, method):
    bank, variants = exported(tmp_path, "moodle", {"method": method, "size": 5})
    for question, (exercise,) in zip(cloze_questions(bank), variants, strict=True):
        for gap, reply in zip(question.gaps, by_hand(exercise.problem), strict=True):
            assert is_accepted(gap, reply)
            if isinstance(reply, float):
                assert is_accepted(gap, round(reply, exercise.decimals))
                assert not is_accepted(gap, reply + 0.1) and not is_accepted(gap, reply - 0.1)
            else:
                assert sum(option.score == 100 for option in gap.options) <= 4


def test_work_rounded_at_every_step_is_right_although_it_drifts(tmp_path):
    bank, variants = exported(tmp_path, "moodle", {"method": "weighted", "size": 8}, count=6)
    for question, (exercise,) in zip(cloze_questions(bank), variants, strict=True):
        places = int(re.search(r"at least (\d+) decimals", question.text_pre_parse)[1])
        points, clusters = exercise.problem.points, [(i,) for i in range(8)]
        cells = {
            frozenset((a, b)): round(float(reference.distance(points[a[0]], points[b[0]])), places)
            for a, b in combinations(clusters, 2)
        }
        replies = []
        while len(clusters) > 1:
            a, b = min(combinations(clusters, 2), key=lambda pair: cells[frozenset(pair)])
            clusters = sorted(set(clusters) - {a, b})
            new = tuple(sorted(a + b))
            for other in clusters:
                mean = (cells[frozenset((a, other))] + cells[frozenset((b, other))]) / 2
                cells[frozenset((new, other))] = round(mean + 1e-9, places)
            replies += [cells[frozenset((a, b))], *(cells[frozenset((new, other))] for other in clusters)]
            clusters.append(new)
        numbers = [gap for gap in question.gaps if gap.sub_type == "NUMERICAL"][28:]
        assert all(is_accepted(gap, reply) for gap, reply in zip(numbers, replies, strict=True))


def test_a_misconception_is_explained_and_earns_nothing(tmp_path):
    bank, variants = exported(tmp_path, "moodle", {"method": "single", "size": 5}, count=1)
    (question,), problem = cloze_questions(bank), variants[0][0].problem
    first_row = list(zip(question.gaps, by_hand(problem, "complete"), strict=True))[12:15]
    told = [alternative_for(gap, reply) for gap, reply in first_row if not is_accepted(gap, reply)]
    assert told and all(each.score == 0 and "but single linkage" in each.feedback for each in told)


def test_a_convention_that_costs_nothing_is_accepted(tmp_path):
    similar = {"method": "single", "labels": list("ABC"), "similarities": [[1, 0.9, 0.2], [0.9, 1, 0.6], [0.2, 0.6, 1]]}
    bank, _ = exported(tmp_path, "moodle", {"problem": similar})
    merge, height, *_ = cloze_questions(bank)[0].gaps
    assert [is_accepted(height, reply) for reply in (0.9, 0.1, 0.2)] == [True, True, False]
    assert [is_accepted(merge, reply) for reply in ("A and B", "A and C")] == [True, False]


def test_gaps_are_weighted_as_the_rubric_says(tmp_path):
    rubric = {"weights": {"distances": 10, "merges": 60, "updates": 30}}
    bank, _ = exported(tmp_path, "moodle", {"problem": LINE, "rubric": rubric})
    (question,) = cloze_questions(bank)  # every student has the same problem
    weights = [gap.sub_grade for gap in question.gaps]
    updates = weights[8] + weights[9] + weights[12]
    assert [sum(weights[:6]) / sum(weights), updates / sum(weights)] == pytest.approx([0.1, 0.3], abs=0.001)


def test_splits_centres_cuts_and_cophenetic_distances_have_their_keys(tmp_path):
    divisive = {"problem": LINE | {"method": "divisive"}, "ask": ["merges", "updates"]}
    centres = {"problem": LINE | {"method": "centroid"}, "ask": {"merges": True, "centres": True, "steps": 2}}
    cuts = {"problem": LINE, "ask": NO_WORKING | {"cut_count": 2, "cophenetic": ["A", "C"]}}
    bank, _ = exported(tmp_path, "moodle", divisive, centres, cuts)
    answers = [
        [12, 6, 16 / 3, 16 / 3, 10, "D", -9, -8.5, -2.5, "A and D", 5, "A and C", 1],
        ["A and B", 1, 0.5, "B and C", 4.5, 2],
        ["A", "B", "none of those listed", 4],
    ]
    for question, replies in zip(cloze_questions(bank), answers, strict=True):
        assert all(is_accepted(gap, reply) for gap, reply in zip(question.gaps, replies, strict=True))


@pytest.mark.parametrize("method", ["average", "ward", "divisive"])
def test_apart_from_its_data_every_variant_looks_the_same(tmp_path, method):
    """So no gap, label or option can tell a student anything about their answer."""
    ask = {"cut_count": 3, "cophenetic": ["A", "B"]}
    bank, _ = exported(tmp_path, "moodle", {"method": method, "size": 6, "ask": ask}, count=6)
    looks = set()
    for question in cloze_questions(bank):
        text = question.text_pre_parse.partition("Starting matrix")[2]
        menus = [[each.answer for each in gap.options] for gap in question.gaps if gap.sub_type != "NUMERICAL"]
        looks.add(repr([re.sub(r"\{(\d+:\w+):.*?\}", r"\1", text), menus]))
    assert len(looks) == 1 and "Step 5" in looks.pop()


def test_each_exercise_is_a_category_and_compared_methods_share_a_question(tmp_path):
    compared = {"method": "single", "size": 5, "ask": {"merges": True, "compare": "complete"}}
    bank, _ = exported(tmp_path, "moodle", compared, {"method": "ward", "void": True}, {"problem": LINE}, count=3)
    found = categories(bank)
    assert [(path.split("/")[2].partition(" (")[0], len(names)) for path, names in found.items()] == [
        ("Exercise 1a and 1b", 3),
        ("Exercise 3", 1),
    ]
    assert len(cloze_questions(bank)[0].gaps) == 2 * 7


def test_figures_are_images_with_alt_text_and_the_solution_is_the_feedback(tmp_path):
    bank, _ = exported(tmp_path, "moodle", {"problem": LINE})
    question = ElementTree.parse(bank).find("question[@type='cloze']")
    for field, words in (("questiontext", "C at (5)"), ("generalfeedback", "A,B with C at 4")):
        page = Page(question.findtext(f"{field}/text"))
        files = {f"@@PLUGINFILE@@/{each.get('name')}": each.text for each in question.findall(f"{field}/file")}
        assert {image["src"] for image in page.images} == set(files)
        assert any(words in image["alt"] for image in page.images)
        for picture in (Image.open(io.BytesIO(base64.b64decode(each))).convert("RGB") for each in files.values()):
            assert len(picture.getcolors()) > 5 and max(picture.getcolors())[1] == (255, 255, 255)
    assert "Merge AB + C at 4" in page.text


def test_qti_keys_agree_with_the_engine(tmp_path):
    asks = [NO_WORKING | {"cophenetic": ["A", "E"]}, NO_WORKING | {"cut_count": 3}]
    bank, variants = exported(tmp_path, "qti", *({"method": "average", "ask": ask} for ask in asks), count=12)
    groups, places = qti_groups(bank), set()
    assert list(groups) == ["Exercise 1", "Exercise 2"]
    for number, cut, (first, second) in zip(*groups.values(), variants, strict=True):
        height = float(meeting(solve(first.problem).joins, 0b10001).height)
        ((low, high),) = number.right
        assert (low + high) / 2 == pytest.approx(height, abs=1e-4) and 0.0019 < high - low < 0.03
        clusters = " + ".join(map(second.problem.name, cut_by_count(solve(second.problem).joins, 3)))
        options = {ident: Page(text).text for ident, text in cut.options.items()}
        assert [options[ident] for ident in cut.right] == [clusters]
        assert len(set(options.values())) == 4 and all(text.count("+") == 2 for text in options.values())
        assert "Step 1" in Page(cut.feedback[None]).text and cut.right[0] not in cut.feedback
        places.add(cut.right[0])
    assert len(places) > 2 and any(len(cut.feedback) > 1 for cut in groups["Exercise 2"])


@pytest.mark.parametrize("kind", ["which_tree", "which_method", "which_cut", "same_tree"])
def test_both_formats_have_the_one_right_option_and_explain_the_others(tmp_path, kind):
    package, variants = exported(tmp_path / "q", "qti", {"method": "average", "ask": [kind]})
    bank, _ = exported(tmp_path / "m", "moodle", {"method": "average", "ask": [kind]})
    items, files = qti_groups(package)["Exercise 1"], zipfile.ZipFile(package).namelist()
    for item, cloze, (exercise,) in zip(items, cloze_questions(bank), variants, strict=True):
        right = exercise.ask.questions[0].answer(exercise.problem, solve(exercise.problem).joins)
        assert item.right == [list(item.options)[right]]
        assert set(item.feedback) == {None, *item.options} - set(item.right)
        (gap,) = cloze.gaps
        assert [(each.score, bool(each.feedback)) for each in gap.options] == [
            (100, False) if index == right else (0, True) for index in range(4)
        ]
        assert all(each["alt"] and each["src"].partition("/")[2] in files for each in Page(item.text).images)
        if kind == "which_method":
            asked = item.text + cloze.text_pre_parse.partition("{")[0] + cloze.name + "".join(categories(bank))
            assert not any(method in asked.lower() for method in LINKAGES)


def test_hostile_text_stays_text(tmp_path):
    labels = ["<b>x</b>", "a}b{1:SA:=c}", "=5~%50%", "R&D\\"]
    problem = {"method": "single", "points": dict(zip(labels, (0, 1, 5, 12), strict=True))}
    settings = {"title": HOSTILE, "instructions": f"{HOSTILE}\x0b"}
    bank, _ = exported(tmp_path / "m", "moodle", {"problem": problem, "ask": ["distances"]}, **settings)
    text, (category,) = cloze_text(bank), categories(bank)
    page = Page(text)
    assert text.count("{") == text.count("}") == 6 and all(each in page.text for each in (HOSTILE, *labels))
    assert not page.tags & {"script", "b"} and text.count("@@PLUGINFILE@@") == 1
    _, title, _ = re.split("(?<!/)/(?!/)", category)
    assert Page(title.replace("//", "/")).text.startswith(HOSTILE)

    cut = {"problem": problem, "ask": NO_WORKING | {"cut_count": 2}}
    (item,) = qti_groups(exported(tmp_path / "q", "qti", cut, **settings)[0])["Exercise 1"]
    assert HOSTILE in Page(item.text).text and Page(item.options[item.right[0]]).text.startswith(
        "{" + ", ".join(labels[:3])
    )
    assert not any(
        Page(each).tags & {"script", "b"} for each in (item.text, *item.options.values(), item.feedback[None])
    )


def test_hostile_names_in_a_menu_neither_end_it_nor_add_to_it(tmp_path):
    labels = ["<b>x</b>", "a}b", "=5~%50%", "R&D#\\"]
    problem = {"method": "single", "points": dict(zip(labels, (0, 1, 5, 12), strict=True))}
    bank, _ = exported(tmp_path, "moodle", {"problem": problem, "ask": {"merges": True, "steps": 1}})
    menu = re.search(r"\{\d+:MULTICHOICE:(.*?)\}", cloze_text(bank))[1]
    # Moodle ends an option at ~, at }, or at a # that is no part of an entity.
    options = [re.fullmatch("(=|%0%)(.*?)((?<!&)#.*)?", each) for each in menu.split("~")]
    assert [shown(each[2]) for each in options] == [f"{a} and {b}" for a, b in combinations(labels, 2)]
    assert [each[1] for each in options] == ["=", *["%0%"] * 5]


@pytest.mark.parametrize(
    ("to", "exercise", "cause", "fix"),
    [
        ("moodle", {"problem": TIED}, "a tie gives it more than one right answer", "ties: forbid"),
        ("qti", {"problem": TIED, "ask": NO_WORKING | {"cut_count": 3}}, "a tie", "ties: forbid"),
        ("moodle", {"problem": LINE, "ask": {"explain": "Why?"}}, "cannot mark 'explain'", "essay"),
        ("moodle", {"problem": LINE, "rubric": {"exact": True}}, "exact values", "Remove 'exact'"),
        ("moodle", {"problem": LINE, "ask": ["dendrogram"]}, "cannot hold a dendrogram", "which_tree"),
        ("moodle", {"problem": {"method": "single", "points": list(range(21))}}, "more than 20 points", "fewer"),
        ("qti", {"problem": LINE}, "several boxes", "scorm"),
        ("qti", {"problem": LINE, "ask": ["merges", "cut_count"]}, "several boxes", "ask: [cut_count]"),
        ("qti", {"problem": LINE, "ask": ["cophenetic", "cut_count"]}, "several boxes", "one question"),
    ],
)
def test_what_a_fixed_key_cannot_mark_fairly_is_refused(tmp_path, to, exercise, cause, fix):
    fine = {"problem": LINE, "ask": NO_WORKING | {"cut_count": 2}}
    told, _ = exported(tmp_path, to, fine, exercise, ok=False)
    assert "Exercise 2 cannot go in a quiz bank" in told and cause in told and fix in told


def test_canvas_gets_a_question_without_the_working_and_each_question_on_a_given_tree(tmp_path):
    issued = make_set(tmp_path, {"method": "single", "ask": ["cut_count"], "points": 4}, {"given": "tree", "points": 8})
    told = cli("export", issued, "--to", "qti", "--out", tmp_path / "quiz.zip").out
    assert "Exercise 1 asks its question alone" in told and "Exercise 2" not in told
    assert list(qti_groups(tmp_path / "quiz.zip")) == ["Exercise 1", *(f"Exercise 2, question {n}" for n in "123")]
    package = zipfile.ZipFile(tmp_path / "quiz.zip")
    text = "".join(package.read(name).decode() for name in package.namelist() if name.endswith(".xml"))
    assert re.findall("<points_per_item>(.*?)<", text) == ["4", "2", "2", "4"]


def test_a_cut_among_options_cannot_be_guessed_from_their_looks(tmp_path):
    bank, _ = exported(tmp_path, "qti", {"given": "tree", "ask": ["cut_count"]}, count=100)
    questions = [
        ([Page(text).text.split(" + ") for text in item.options.values()], list(item.options).index(item.right[0]))
        for item in qti_groups(bank)["Exercise 1"]
    ]
    assert best_guess(questions, CUT_LOOKS)[0] < 0.4


def test_a_tie_that_changes_no_answer_is_no_obstacle(tmp_path):
    bank, _ = exported(tmp_path, "qti", {"problem": TIED, "ask": NO_WORKING | {"cophenetic": ["A", "C"]}})
    assert qti_groups(bank)["Exercise 1"][0].right == [(3.99, 4.01)]


def test_the_export_says_once_that_there_is_no_follow_through_and_what_it_left_out(tmp_path):
    issued = make_set(tmp_path, {"problem": LINE}, {"problem": LINE, "ask": ["merges"]})
    told = cli("export", issued, "--to", "moodle", "--out", tmp_path / "bank.xml").out
    assert told.count("no follow-through") == 1
    assert "Exercise 1 leaves out the dendrogram" in told and "Exercise 2" not in told
