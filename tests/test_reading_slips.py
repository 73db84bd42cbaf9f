"""Slips of the keyboard cost a student nothing, and work that cannot be read is never called blank."""

import random
import textwrap
from contextlib import suppress

import pytest
import yaml
from support import check, make_set, model_answer, verdicts
from test_reading import ANSWER, PROBLEM, ROW, START, STEPS, TREE, assert_perfect, changed

from dendrograde import InputError
from exercises.files.numbers import read_number
from exercises.sets.problem_set import load_set
from grader.reading.answer import read_answer
from grader.reading.submission import read_submission, stated_exercises
from grader.whole_file import mark_submission

DIVISIVE = """\
problem: {method: divisive, points: {A: 0, B: 2, C: 7}}
distances: [[2], [7, 5]]
steps:
  - split: ABC
    diameter: 7
    rounds:
      - values:
          A: 4.5
          B: 3.5
          C: 6
        move: C
      - values:
          A: -5
          B: -3
        move: none
    into: AB + C
  - split: AB
    diameter: 2
    into: A + B
dendrogram: ((A, B), C)
"""


@pytest.mark.parametrize("key", ["step", "Working", "work", "stepps", "merges", "Step 1"])
def test_steps_under_another_name_are_read(key):
    assert_perfect(changed("steps:", f"{key}:"))


@pytest.mark.parametrize("key", ["round", "working", "Round 1"])
def test_rounds_under_another_name_are_read(key):
    assert_perfect(DIVISIVE.replace("rounds:", f"{key}:"))


@pytest.mark.parametrize("key", ["working", "note", "step", "round", "name", "scratch"])
@pytest.mark.parametrize(
    ("answer", "old"),
    [(ANSWER, "steps"), (ANSWER, "    distances"), (ANSWER, "distances"), (DIVISIVE, "rounds"), (DIVISIVE, "values")],
    ids=["steps", "row", "start", "rounds", "values"],
)
def test_work_under_any_other_key_is_read_or_reported_with_its_line(answer, old, key):
    line = answer[: answer.index(f"{old}:")].count("\n") + 1
    result = check(answer.replace(f"{old}:", old.replace(old.strip(), key) + ":", 1))
    assert result["score"] == 100 or {line, line + 1} & {fault["line"] for fault in result["unread"]}


@pytest.mark.parametrize("old", ["height: 2", "merge: AB + C", TREE.strip()])
def test_a_value_under_working_is_reported(old):
    (fault,) = check(changed(old, "working:" + old.partition(":")[2]))["unread"]
    assert "'working'" in fault["cause"]


def test_working_beside_a_finished_step_is_only_a_remark():
    assert_perfect(changed("    height: 2\n", "    working: min(3, 2) = 2\n    height: 2\n"))


@pytest.mark.parametrize("answer", [ANSWER, DIVISIVE], ids=["merges", "splits"])
def test_any_line_of_the_steps_typed_twice_loses_nothing(answer):
    lines = answer.splitlines(keepends=True)
    for index in range(lines.index("steps:\n"), len(lines)):
        assert_perfect("".join(lines[: index + 1] + lines[index:]))


@pytest.mark.parametrize("answer", [ANSWER, DIVISIVE], ids=["merges", "splits"])
@pytest.mark.parametrize("decoration", ["->", "    ↓", "==>", "  ======"])
def test_an_arrow_or_a_rule_between_lines_of_work_loses_nothing(answer, decoration):
    lines = answer.splitlines()
    for index in range(next(i for i, line in enumerate(lines) if line.startswith("distances")), len(lines)):
        assert_perfect("\n".join([*lines[:index], decoration, *lines[index:]]))


def test_a_step_typed_again_with_other_work_is_reported():
    result = check(changed("merge: AB + C", "merge: B + A"))
    assert [(fault["line"], fault["cause"]) for fault in result["unread"]] == [
        (17, "This step repeats the one on line 11.")
    ]


@pytest.mark.parametrize("answer", [ANSWER, DIVISIVE], ids=["merges", "splits"])
@pytest.mark.parametrize("shift", [" {}", "\t{}", "less"])
def test_any_one_line_may_be_indented_wrongly(answer, shift):
    lines = answer.splitlines(keepends=True)
    for index in range(next(i for i, line in enumerate(lines) if line.startswith("distances")), len(lines)):
        moved = lines[index].removeprefix(" ") if shift == "less" else shift.format(lines[index])
        assert_perfect("".join([*lines[:index], moved, *lines[index + 1 :]]))


def test_the_keys_of_several_exercises_may_lose_their_indentation(tmp_path):
    folder = make_set(tmp_path, {"method": "single", "size": 4}, {"method": "divisive", "size": 4}, self_check="full")
    for key in ("steps:", "dendrogram:"):
        assert_perfect(model_answer(folder, "s001").replace(f"    {key}", key))


def test_the_first_exercise_may_lose_its_dash(tmp_path):
    folder = make_set(tmp_path, {"method": "single", "size": 4}, {"method": "divisive", "size": 4}, self_check="full")
    assert_perfect(model_answer(folder, "s001").replace("  - exercise:", "    exercise:", 1))


def test_a_program_may_write_a_shared_value_once():
    exercise = yaml.safe_load(ANSWER)
    text = yaml.safe_dump({"exercises": [exercise, dict(exercise)]})
    assert "problem: *id" in text and "steps: *id" in text
    assert_perfect(text)
    with pytest.raises(InputError, match="line 11: The alias '.own' refers to nothing"):
        check(changed("steps:\n", "steps: &own\n  - *own\n"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("    height: 2", "  - height: 2"),
        ("merge: AB + C", "merge AB + C"),
        *(
            ("AB + C\n    height: 2", merge)
            for merge in ("AB + C (2)", "AB + C (d = 2)", "AB + C = 2", "AB+C, height 2")
        ),
        ("AB + C", "cluster AB with point C"),
        *(
            (ROW, "    distances:\n" + textwrap.indent(row, "      ") + "\n")
            for row in (
                *("C 2, D 6, E 14", "C -> 2\nD: 6\nE - 14", "to C: 2\nto D: 6\nto E: 14", "* C: 2\n* D: 6\n* E: 14"),
                *("d(AB, C): 2, d(AB, D): 6\nd(AB, E): 14", "AB – C – 2\nAB – D – 6\nAB – E – 14"),
                "| cluster | distance |\n|:-|-:|\n| C | 2 |\n| D | 6 |\n| E | 14 |",
            )
        ),
        ("distances: |\n", ""),
        ("height: 2", "height 2"),
        ("steps:", "-----\nsteps:"),
        ("  - merge: ABC + D", "steps:\n  - merge: ABC + D"),
        ("  - merge: ABC + D", "note: halfway\n  - merge: ABC + D"),
        *((ROW, f"    distances:\n      C {sign} 2\n      D {sign} 6\n      E {sign} 14\n") for sign in "-–→"),
        (ROW, "    distances:\n      - C - 2\n      - D - 6\n      - E - 14\n"),
        (ROW, "    distances: C - 2, D - 6, E - 14\n"),
        (ROW, "    distances:\n      C: 2, D: 6.00\n      E: 14\n"),
        (ROW, "    distances:\n      C: 2; D: min(7, 6) = 6; E: 14\n"),
        (ROW, "    distances:\n      AB:\n        C: 2, D: 6, E: 14\n"),
        (ROW, "    distances: |\n      C  D  E\n      2 (√4)  6  √196 (14.0)\n"),
        (START, START.replace("| D |\n", "| D |\n  |-|-:|:-|:-:|-|\n", 1)),
        (START, START.replace("|", "│").replace(": │", ": |")),
        (
            START,
            "distances: |\n  \\begin{array}{c|cccc} & A & B & C & D \\\\ \\hline B & 1 \\\\\n  C & 3 & 2 \\\\\n"
            "  \\mathbf{D} & 7 & 6 & \\sqrt{16} \\\\\n  E & 15 & 14 & 12 & \\frac{16}{2}\n  \\end{array}\n",
        ),
        *(
            ("AB + C", merge)
            for merge in ("ＡＢ＋Ｃ", "AB − C", "AB ⋃ C", "AB + C ⇒ ABC", "{A,B,C} = {A,B} + {C}", "AB、C")
        ),
    ],
)
def test_ordinary_ways_to_type(old, new):
    assert_perfect(changed(old, new))


@pytest.mark.parametrize(
    "typed", ["split: ABC -> AB + C\n    diameter: 7", "split: AB + C\n    diameter: 7", "split: {A,B} | C @ 7"]
)
def test_a_split_may_be_written_as_a_merge_is(typed):
    assert_perfect(DIVISIVE.replace("split: ABC\n    diameter: 7", typed).replace("    into: AB + C\n", ""))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("into: AB + C", "into: ABC -> AB + C"),
        ("none", "∅"),
        ("none", "stop (all are negative)"),
        ("A: 4.5", "A → 4.5"),
    ],
)
def test_ordinary_ways_to_type_a_split(old, new):
    assert_perfect(DIVISIVE.replace(old, new))


def test_a_point_may_have_the_name_of_a_key():
    answer = "problem: {method: single, points: {Rijeka: 0, Pula: 1, Split: 3, Centre: 7}}\ndistances: |\n"
    answer += "  Pula 1\n  Split 3 2\n  Centre 7 6 4\nask: {distances: true, merges: true, updates: true, steps: 1}\n"
    assert_perfect(answer + "steps:\n- merge: Rijeka + Pula\n  height: 1\n  distances:\n    Split: 2\n    Centre: 6\n")


def test_names_with_spaces_in_a_table_that_spaces_separate():
    problem = "problem: {method: single, points: {New York: 0, York: 2, San Jose: 7}}\nask: [distances, dendrogram]\n"
    table = "distances: |\n  New York York\n  York 2\n  San Jose 7 5\n"
    assert_perfect(f"{problem}{table}dendrogram: ((New York, York), San Jose)\n")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((text, 2.83) for text in ("√8 (2.83)", "2.83 (√8)", "2.83(sqrt(8))", "√8 (≈ 2.83)", "2·83", "√8 → 2,83")),
        *((text, 8**0.5) for text in ("8^½", "8^1/2", "2(√2)", "2·√2", "2⁴/√32")),
        ("0.5 (3 + 4)", 3.5),
        ("−2½", -2.5),
    ],
)
def test_a_value_said_twice_is_not_a_product(typed, value):
    assert float(read_number(typed).value) == pytest.approx(value)


@pytest.mark.parametrize("typed", ["√8 (3.83)", "2·3"])
def test_what_could_be_a_product_or_not_is_unreadable(typed):
    with pytest.raises(InputError, match="product"):
        read_number(typed)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (TREE, "dendrogram: see picture\n", 28, "not a dendrogram in brackets"),
        ("merge: AB + C", "merge: [AB + C", 17, "opens a bracket"),
        ("D: 6", "D: [6", 15, "bracket"),
        (ROW, "    distances: [2, 6, 14\n", 13, "bracket"),
        (ROW, "    distances: {C: 2, D: 6, E: 14\n", 13, "bracket"),
    ],
)
def test_a_fault_gets_its_own_line_and_cause(old, new, line, cause):
    result = check(changed(old, new))
    assert [fault["line"] for fault in result["unread"]] == [line] and cause in result["unread"][0]["cause"]
    assert not verdicts(result, "missing") and not verdicts(result, "wrong")


@pytest.mark.parametrize(
    "exercise", [{"method": "single"}, {"method": "divisive"}, {"method": "ward", "given": "distances"}]
)
def test_work_is_never_lost_in_silence_with_the_line_that_heads_it(exercise, tmp_path):
    folder = make_set(tmp_path, exercise | {"size": 4}, count=1)
    exercises = load_set(folder).exercises(load_set(folder).students[0].variant)
    lines = model_answer(folder, "s001").splitlines(keepends=True)
    headings = [index for index, line in enumerate(lines) if line.rstrip(" |\n").endswith(":")]
    for index in headings:
        with suppress(InputError):
            result = mark_submission(read_submission("".join(lines[:index] + lines[index + 1 :])), exercises)
            assert result.unread or result.score == pytest.approx(100), lines[index]


def test_steps_with_no_heading_are_told_so():
    with pytest.raises(InputError, match="line 10: This step has no 'steps:' line"):
        check(changed(STEPS, STEPS.removeprefix("steps:\n")))


def test_what_is_unread_is_the_same_for_any_variant():
    rng = random.Random(3)
    lines = ANSWER.splitlines()[3:]
    for _ in range(60):
        work = [line.replace(rng.choice("ABCDE:+"), rng.choice("ABQ(; "), rng.random() < 0.2) for line in lines]
        told = []
        for _ in range(2):
            points = {label: [rng.randint(100, 999), rng.randint(100, 999)] for label in "ABCDE"}
            try:
                told.append(check(f"set: s\nproblem: {{method: single, points: {points}}}\n" + "\n".join(work)))
            except InputError as error:
                told.append(str(error))
        assert told[0] == told[1]


PROSE = 'Single linkage: it chains # a lot\n- so "A" joins [first\n\nheight: lower, *too*'


@pytest.mark.parametrize(("opening", "indent"), [("|\n", "  "), ("|\n", ""), ("\n", "  "), ("", "    ")])
def test_an_explanation_arrives_whole(opening, indent):
    typed = opening + textwrap.indent(PROSE, indent)
    submission = read_submission(f"{PROBLEM}ask: [dendrogram, explain: Why?]\nexplain: {typed}\n{TREE}")
    answer = read_answer(submission.exercises[0], stated_exercises(submission)[0].exercise)
    assert answer.replies["explain"].text == PROSE and answer.dendrogram.tree and not answer.unread


@pytest.mark.parametrize("quote", ["'", '"'])
def test_quoted_values_under_ask_are_not_taken_for_work(quote):
    ask = "ask:\n  distances: 'false'\n  merges: 'true'\n  steps: '1'\n  dendrogram: 'true'\n".replace("'", quote)
    problem = "problem: {method: single, points: [0, 1, 5]}\n"
    assert_perfect(
        f"{problem}{ask}steps:\n- merge: A + B\n  height: 1\n  distances: {{C: 4}}\ndendrogram: ((A, B), C)\n"
    )


@pytest.mark.parametrize("given", ["[[1/7], [0.5, 0.6]]", "[[14.3%], [50%, 60%]]", "[[14.3], [50, 60]]"])
@pytest.mark.parametrize(("height", "is_right"), [("14.3%", True), ("41.3%", False)])
def test_a_percentage_is_read_on_the_scale_of_the_problem(given, height, is_right):
    problem = f"problem: {{method: single, distances: {given}}}\nask: [merges]\n"
    result = check(f"{problem}steps:\n- merge: A + B\n  height: {height}\n- merge: AB + C\n  height: 50 %\n")
    assert not result["unread"] and verdicts(result, "wrong") == ([] if is_right else [("height", 1)])


def test_a_weight_cannot_be_a_percentage_but_a_share_can():
    assert_perfect("rubric: {follow_through: 50%}\n" + ANSWER)
    with pytest.raises(InputError, match="'merges' cannot be '35%'"):
        check("rubric: {weights: {merges: 35%}}\n" + ANSWER)


@pytest.mark.parametrize("typed", ["all", "Everything", "all points"])
def test_the_last_merge_or_the_first_split_may_be_of_everything(typed):
    assert_perfect(changed("ABCD + E", typed))
    assert_perfect(DIVISIVE.replace("split: ABC", f"split: {typed}"))


@pytest.mark.parametrize("typed", ["#{}", "# {}", "option #{}", "#{}  # surely", "{} # 9 is wrong", '"#{}"'])
def test_an_option_after_a_number_sign_is_no_comment(typed, tmp_path):
    folder = make_set(tmp_path, {"method": "average", "size": 5, "ask": ["which_tree"]}, count=1, self_check="full")
    stated, _, option = model_answer(folder, "s001").rpartition("which_tree: ")
    assert_perfect(f"{stated}which_tree: {typed.format(option.strip())}\n")
