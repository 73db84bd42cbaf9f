"""What a teacher and a student see on paper: worked solutions, worksheets and marking keys."""

import json
import random
import re
from collections import Counter

import pytest
import yaml
from support import check, cli, grades, make_set, model_answer, pdf_text, store_in_thirds, write

from exercises.pages.marking_key import key_blocks
from exercises.pages.model import Dendrogram, Grid, Listing, Plot
from exercises.pages.scheme import scheme_of
from exercises.pages.solution import solution_blocks
from exercises.pages.worksheet import worksheet
from exercises.sets.problem_set import load_set
from solutions_engine.solve import solve

SQUARES = [1, 4, 9, 16, 27]
CORNERS = {"A": [0, 0], "B": [2, 0], "C": [1, 3], "D": [9, 5]}
APES = {"method": "average", "labels": ["H", "C", "G"], "distances": [[0, 2, 6], [2, 0, 8], [6, 8, 0]]}


def flat(blocks):
    return [inner for block in blocks for inner in (flat(block.blocks) if hasattr(block, "blocks") else [block])]


def only(kind, blocks):
    return [block for block in flat(blocks) if isinstance(block, kind)]


def words(blocks):
    return " ".join(getattr(block, "text", "") for block in flat(blocks))


def pages_of(make, folder):
    problem_set = load_set(folder)
    exercises = problem_set.exercises(problem_set.students[0].variant)
    return make(exercises, [solve(each.problem) for each in exercises])


def sheet(folder):
    problem_set = load_set(folder)
    return worksheet(problem_set, problem_set.students[0]).blocks


@pytest.mark.parametrize(
    ("problem", "lines"),
    [
        ({"method": "centroid", "points": SQUARES}, ["Centroid of AB = (1 + 4)/2 = 2.5", "d(AB, C) = |2.5 - 9| = 6.5"]),
        ({"method": "centroid", "points": CORNERS}, ["(2×(1, 0) + (1, 3))/3 = (1, 1)", "√((1 - 9)² + (1 - 5)²)"]),
        ({"method": "median", "points": CORNERS}, ["Centre of ABC = ((1, 0) + (1, 3))/2 = (1, 1.5)"]),
        (
            {"method": "ward", "points": CORNERS, "ward_height": "total"},
            ["d(AB, C) = (2×1/3) × ((1 - 1)² + (0 - 3)²) = 6", "Total SSE = 2 + 6 = 8", "the total SSE so far"],
        ),
        (APES | {"method": "centroid"}, ["√((2×6² + 2×8² - 2²)/4) = 7"]),
        (APES | {"heights": "half"}, ["d(HC, G)/2 = 7/2 = 3.5", "((H:1, C:1):2.5, G:3.5);", "half the distance"]),
    ],
)
def test_a_solution_works_as_a_teacher_would(tmp_path, problem, lines):
    text = words(pages_of(solution_blocks, make_set(tmp_path, {"problem": problem}, count=1)))
    assert [line for line in lines if line not in text] == []


def test_every_cell_of_a_solution_can_be_compared_by_eye_and_its_clusters_are_outlined(tmp_path):
    blocks = pages_of(solution_blocks, make_set(tmp_path, {"method": "average"}, count=1))
    cells = [cell.text for grid in only(Grid, blocks) for _, row in grid.rows for cell in row]
    assert any("√" in text for text in cells)
    assert all(re.fullmatch(r"([^+]* ≈ )?\d+(\.\d+)?", text) for text in cells)
    assert len(only(Plot, blocks)[-1].outlines) == 5


def test_the_model_answer_has_the_centres_and_lengths_that_are_asked(tmp_path):
    centres = {"problem": {"method": "centroid", "points": CORNERS}, "ask": ["centres"]}
    lengths = {"problem": APES | {"heights": "half"}, "ask": ["tree_heights"]}
    first, second = yaml.safe_load(model_answer(make_set(tmp_path, centres, lengths, count=1), "s001"))["exercises"]
    assert [step["centre"] for step in first["steps"]] == ["(1, 0)", "(1, 1)", "(3, 2)"]
    assert second["dendrogram"] == "((H:1, C:1):2.5, G:3.5)"


def amount(text):
    return float(text.replace("½", ".5"))


def rows_under(heading, blocks):
    return [cells for listing in only(Listing, blocks) if listing.columns[0] == heading for _, cells in listing.rows]


@pytest.mark.parametrize("seed", range(8))
def test_the_scheme_is_in_half_marks_and_adds_up_to_what_the_worksheet_states(tmp_path, seed):
    rng = random.Random(seed)
    kinds = [
        {"problem": {"method": "divisive", "points": SQUARES}},
        {"problem": {"method": "ward", "points": CORNERS}, "ask": ["centres", "cophenetic", {"compare": "median"}]},
        {"problem": APES, "ask": ["cut_count", "explain"]},
    ]
    exercises = [
        each | ({"points": rng.randint(6, 30)} if seed % 2 else {}) for each in rng.sample(kinds, 2 + seed % 2)
    ]
    folder = make_set(tmp_path, *exercises, *kinds[: seed % 3], versions=1, count=1)
    marks = [amount(row[1]) for row in rows_under("Part", pages_of(key_blocks, folder))]
    stated = [float(each) for each in re.findall(r"· ([\d.]+) mark", words(sheet(folder)))]
    assert all(mark > 0 and mark % 0.5 == 0 for mark in marks + stated)
    assert sum(marks) == sum(stated) == load_set(folder).max_score


@pytest.mark.parametrize(("versions", "worth"), [({}, [33.33] * 3), ({"versions": 1}, [33.5, 33.5, 33])])
def test_the_worksheet_the_key_and_the_latex_give_each_exercise_one_worth(tmp_path, versions, worth):
    folder = make_set(tmp_path, *[{"problem": APES}] * 3, count=1, pdf=True, **versions)
    cli("export", folder, "--to", "keys", "--out", tmp_path / "keys.pdf")
    texts = [
        pdf_text(folder / "private" / "print.pdf"),
        pdf_text(tmp_path / "keys.pdf"),
        cli("export", folder, "--to", "latex", "--part", "problem").out,
    ]
    for text in texts:
        assert [*map(amount, re.findall(r"(?:·|cdot\$) ([\d.½]+) marks", text))] == worth
    parts = [amount(row[1]) for row in rows_under("Part", pages_of(key_blocks, folder))]
    names = [f"{number} {part}" for number in "123" for part in ("merges", "updates", "dendrogram")]
    full = write(tmp_path / "marks.csv", f"student,{','.join(names)}\ns001,{','.join(map(str, parts))}\n")
    cli("grade", folder, "--marks", full, "--out", tmp_path / "results", "--no-pdf")
    assert grades(tmp_path / "results")["s001"]["score"] == "100"


@pytest.mark.parametrize(
    ("points", "worths"),
    [([None] * 3, [33.5, 33.5, 33]), ([7.25, 2.75], [7.25, 2.75]), ([50, None, None, None], [50, 17, 16.5, 16.5])],
)
def test_a_file_for_an_exam_is_marked_out_of_what_its_sheet_says(tmp_path, points, worths):
    exercises = [{"problem": APES} | ({"points": each} if each else {}) for each in points]
    folder = make_set(tmp_path, *exercises, versions=1, count=1)
    assert [float(each) for each in re.findall(r"· ([\d.]+) mark", words(sheet(folder)))] == worths
    cli("grade", folder, folder / "private" / "solutions" / "s001.yaml", "--out", tmp_path / "results", "--no-pdf")
    marks = json.loads((tmp_path / "results" / "marks" / "s001.json").read_bytes())
    assert [(each["score"], each["max_score"]) for each in marks["exercises"]] == [(each, each) for each in worths]


def test_a_late_student_changes_no_worth_of_an_exam_that_was_issued_in_thirds(tmp_path):
    exercises = [{"problem": APES}] * 3
    store_in_thirds(make_set(tmp_path, *exercises, versions=1, count=1))
    folder = make_set(tmp_path, *exercises, versions=1, count=2)
    assert [each.points for each in load_set(folder).settings] == [100 / 3] * 3


def test_adding_a_student_to_an_exam_does_not_say_to_post_it(tmp_path):
    config = write(tmp_path / "exam.yaml", "versions: 2\nexercises: [{method: single, size: 4}]")
    cli("generate", config, "--count", 2, "--out", tmp_path / "exam")
    said = cli("generate", config, "--count", 3, "--out", tmp_path / "exam").out
    assert "Added 1: s003." in said and "Their sheets are in" in said and "Post" not in said


@pytest.mark.parametrize(("settings", "typed", "shown"), [({}, "S002", "s002"), ({"versions": 3}, "b", "Version B")])
def test_one_students_key_comes_without_the_others(tmp_path, settings, typed, shown):
    folder = make_set(tmp_path, {"method": "single", "size": 4}, **settings)
    cli("export", folder, "--to", "keys", "--student", typed, "--out", tmp_path / "key.pdf")
    text = pdf_text(tmp_path / "key.pdf")
    assert shown in text and text.count("Marking key") == 1


def test_latex_writes_long_names_whole_under_their_leaves(tmp_path):
    names = ["Homo neanderthalensis", "Pan troglodytes", "Gorilla gorilla", "Pongo abelii", "Hylobates lar"]
    folder = make_set(tmp_path, {"given": "tree", "labels": names}, count=1)
    latex = cli("export", folder, "--to", "latex", "--part", "problem").out
    rows = [re.search(rf",(-[\d.]+)\)\{{\\makebox\S* {name}\}}", latex)[1] for name in names]
    assert len(set(rows)) == len(names)


def test_the_key_shows_what_each_misconception_looks_like_and_costs(tmp_path):
    exercise = {"problem": {"method": "average", "points": CORNERS}, "points": 20}
    folder = make_set(tmp_path, exercise, versions=1, count=1, pdf=True, rubric={"penalties": {"used-single": 0.25}})
    mistakes = {title: (looks, cost) for title, looks, cost in rows_under("Mistake", pages_of(key_blocks, folder))}
    looks, cost = mistakes["Used single linkage"]
    assert "d(AB, D) is 8.60, not 9.45" in looks and "ABC + D at 8.25" in looks and cost == "5"
    assert [mistakes[title][1] for title in ("Used complete linkage", "Used Manhattan distance")] == ["8", "4"]
    assert "d(A, C) is 4, not 3.16" in mistakes["Used Manhattan distance"][0]
    printed = pdf_text(folder / "private" / "marking-keys.pdf")
    assert "√10 ≈ 3.16" in printed and printed.count("√") == len(re.findall(r"√\d+ ≈", printed))


def test_the_key_gives_no_allowance_for_the_method_of_another_part(tmp_path):
    exercise = {"problem": {"method": "average", "points": CORNERS}, "ask": {"compare": "single"}, "points": 20}
    rows = rows_under("Mistake", pages_of(key_blocks, make_set(tmp_path, exercise, versions=1, count=1)))
    assert [cost for title, _, cost in rows if title == "Used single linkage"] == ["all it spoils"]
    assert [cost for title, _, cost in rows if title == "Used complete linkage"] == ["4", "4"]


@pytest.mark.parametrize(
    ("changes", "boxes", "axes", "lines"),
    [
        ({}, [10, 3, 2, 1, 0], 1, []),
        ({"rubric": {"whole_matrices": True}}, [10, 6, 3, 1, 0], 1, []),
        ({"ask": ["merges", "updates", {"steps": 2}]}, [3, 2], 0, []),
        ({"ask": ["dendrogram", {"cut_count": 2}, "cophenetic"]}, [], 1, ["when there are 2", "cophenetic distance"]),
    ],
)
def test_a_worksheet_states_its_worth_and_has_exactly_the_blanks_that_it_asks_for(
    tmp_path, changes, boxes, axes, lines
):
    exercise = {"problem": {"method": "single", "points": SQUARES}, "points": 12} | changes
    blocks = sheet(make_set(tmp_path, exercise, versions=1, count=1))
    assert "12 marks" in words(blocks)
    blanks = [grid for grid in only(Grid, blocks) if grid.to_fill_in]
    steps, replies = blanks[: len(boxes)], blanks[len(boxes) :]
    assert [sum(len(row) for _, row in grid.rows) for grid in steps] == boxes
    assert len(only(Dendrogram, blocks)) == axes
    assert all(wanted in blank.caption for wanted, blank in zip(lines, replies, strict=True))


def test_an_exam_can_do_without_blanks(tmp_path):
    blocks = sheet(make_set(tmp_path, {"problem": APES}, versions=1, count=1, blanks="none"))
    assert not only(Dendrogram, blocks) and not any(grid.to_fill_in for grid in only(Grid, blocks))


ODD_NAMES = [["1", "2", "3", "4", "5"], ["E. coli", "B (old)", "no", "2.5", "a,b"]]


@pytest.mark.parametrize("labels", ODD_NAMES)
@pytest.mark.parametrize(
    "exercise",
    [
        {"method": "divisive", "ask": ["tree_heights", "cut_count"]},
        {"method": "divisive", "ask": ["distances", "same_tree"]},
        {"method": "median", "ask": ["centres", "cophenetic", {"steps": 3}]},
        {"method": "average", "heights": "half", "ask": ["tree_heights", "merges"]},
        {"method": "average", "heights": "half", "ask": ["distances", "which_tree"]},
        {"method": "average", "heights": "half", "ask": ["tree_heights"], "rubric": {"exact": True}},
        {"given": "tree", "ask": ["merges", "cut_height", "same_tree"]},
    ],
)
def test_the_scheme_counts_what_the_marker_marks_and_the_model_answer_earns_it_all(tmp_path, exercise, labels):
    folder = make_set(tmp_path, exercise | {"labels": labels}, count=3, self_check="full")
    problem_set = load_set(folder)
    for student in problem_set.students:
        (issued,), result = problem_set.exercises(student.variant), check(model_answer(folder, student.id))
        scheme = {line.part: line.items for line in scheme_of(issued, solve(issued.problem), 20)}
        assert result["score"] == 100 and scheme == Counter(mark["part"] for mark in result["marks"] if mark["points"])


@pytest.mark.parametrize(("settings", "is_exam"), [({"versions": 2}, True), ({}, False)])
def test_an_exam_is_to_be_printed_and_homework_posted(tmp_path, settings, is_exam):
    config = write(tmp_path / "config.yaml", settings | {"exercises": [{"method": "single"}]})
    told = cli("generate", config, "--count", 2, "--out", tmp_path / "set").out
    assert ("print.pdf" in told, "Post " in told) == (is_exam, not is_exam)
