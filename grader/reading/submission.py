"""A whole answer file: its stamp, and the keys of each exercise."""

from collections.abc import Sequence
from os import PathLike
from typing import NamedTuple

from exercises.exercise import SELF_CHECKS, Exercise, Rubric, Solved, Stamp, solved
from exercises.files.errors import InputError
from exercises.files.problems import StatedProblem, read_stated_problem
from exercises.files.settings import read_amount, read_rubric, stated_ask
from exercises.files.yaml_nodes import Node
from grader.reading.flow_syntax import entries, items
from grader.reading.keys import ANSWER_KEYS, STAMP_KEYS
from grader.reading.near_yaml import read_near_yaml
from grader.reading.setting_blocks import read_setting
from solutions_engine.problem import MAX_POINTS, Problem

MAX_EXERCISES = 50
MAX_LINES = 50_000
_PAGE_COMMENTS = ("\n# Saved from the answer page.", "\n# page: ")


class Submission(NamedTuple):
    stamp: Stamp | None
    student: str  # as typed in the file, which may have no stamp
    exercises: list[Node]
    is_from_page: bool = False  # the answer page wrote it, so the student may never have seen its lines


def field_of(node: Node, key: str) -> Node | None:
    """The first filled value of this key, in any letter case."""
    for name, value in entries(node, keywords=True) or ():
        if name.lower() == key and not value.is_blank:
            return value
    return None


def setting_of(node: Node, key: str) -> Node | None:
    """An exercise's `problem`, `ask` or `rubric`, if it is filled."""
    setting = (typed := field_of(node, key)) and read_setting(typed)
    return setting if setting and not setting.is_blank else None


def read_submission(text: str) -> Submission:
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise InputError(f"The file has more than the limit of {MAX_LINES:,} lines.", "Is it the right file?")
    root = read_near_yaml(text)
    if root.is_blank:
        raise InputError("The file is empty.", "Save your work, and send the saved file.")
    listed = field_of(root, "exercises")
    if not (listed or any(field_of(root, key) for key in ("problem", "set", *ANSWER_KEYS))):
        raise InputError("This is not an answer or a problem.", "It needs keys such as 'problem' and 'steps'.", 1)
    nodes = (items(listed) or [listed]) if listed else [root]
    if len(nodes) > MAX_EXERCISES:
        raise nodes[MAX_EXERCISES].error(f"The file has more than the limit of {MAX_EXERCISES} exercises.")
    for key in ANSWER_KEYS if listed else ():
        if stray := field_of(root, key):
            raise stray.error(f"'{key}' is outside every exercise.", "Indent it to line up with its 'problem'.")
    for node in nodes:
        for second in [name for name, _ in node.pairs or () if name.text.lower() == "problem"][1:]:
            raise second.error("Two exercises run together here.", "Start each with a dash, under 'exercises:'.")
    set_id, variant, student, self_check = [_text_of(root, key) for key in STAMP_KEYS]
    self_check = self_check if self_check in SELF_CHECKS else "reading"
    stamp = Stamp(set_id, variant, student, self_check) if set_id or variant else None
    return Submission(stamp, student, nodes, any(comment in f"\n{text}" for comment in _PAGE_COMMENTS))


def _text_of(node: Node, key: str) -> str:
    value = field_of(node, key)
    return value.text.strip() if value else ""


def stated_problems(submission: Submission, folder: PathLike[str] | None = None) -> list[StatedProblem]:
    """`folder` is where their data files may be."""
    problems = []
    for node in submission.exercises:
        stated = setting_of(node, "problem")
        if stated is None:
            raise node.error("There is no 'problem' here.", "Put the method and the data under 'problem:'.")
        problems.append(read_stated_problem(stated, folder))
    return problems


def stated_exercises(
    submission: Submission, most_points: int | None = None, problems: Sequence[StatedProblem] = ()
) -> list[Solved]:
    """The exercises as the file itself states them. `check` goes by these; `grade` never does."""
    stated = zip(submission.exercises, problems or stated_problems(submission), strict=True)
    share = 100 / len(submission.exercises)
    exercises = [_stated(node, each.problem, str(number), share) for number, (node, each) in enumerate(stated, 1)]
    most = most_points or MAX_POINTS
    if sum(each.problem.size**3 for each in exercises) > 4 * most**3 or any(e.problem.size > most for e in exercises):
        raise InputError(f"This is past the limit of {most} points in a problem, or of four such problems.")
    return list(map(solved, exercises))


def _stated(node: Node, problem: Problem, name: str, points: float) -> Exercise:
    exercise = Exercise(problem, stated_ask(setting_of(node, "ask"), problem), points=points, name=name)
    if label := field_of(node, "exercise"):
        exercise = exercise._replace(name=label.string("exercise")[:20])
    if shares := field_of(node, "shares_start"):
        exercise = exercise._replace(shares_start=shares.flag("shares_start"))
    if worth := field_of(node, "out_of"):
        exercise = exercise._replace(points=read_amount(worth, "out_of", 1e6))
    rubric = setting_of(node, "rubric")
    rules, decimals = read_rubric(rubric, Rubric()) if rubric else (Rubric(), None)
    return exercise._replace(rubric=rules, decimals=2 if decimals is None else decimals)
