"""Reading one entry under a config's `exercises:`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exercises.exercise import Ask, Exercise, Rubric
from exercises.files.problem_data import problem_data
from exercises.files.settings import ASK_KEYS, ask_data, ask_fields, read_amount, read_ask, read_rubric
from exercises.files.yaml_nodes import Node, node_of
from exercises.generator.recipe import Recipe
from exercises.generator.settings import RECIPE_KEYS
from exercises.questions import QUESTIONS
from exercises.questions.asking import is_left_open
from exercises.sets.problem_source import Source, read_source
from solutions_engine.problem import Problem

MAX_TEXT = 4000
EXERCISE_KEYS = (*RECIPE_KEYS, "problem", "vary", "ask", "rubric", "points", "instructions", "void")
_ASKED_OF_A_TREE = ("cut_height", "cut_count", "cophenetic")  # when `ask` is left out


@dataclass(frozen=True)
class PartConfig:
    """One way of clustering an exercise's data, which students see as 1a or 1b."""

    ask: Ask
    chosen: tuple[str, ...]  # the kinds of question that are chosen for each variant
    shares_start: bool


@dataclass(frozen=True)
class ExerciseConfig:
    source: Source
    ask: Ask
    chosen: tuple[str, ...]
    rubric: Rubric
    decimals: int | None
    points: float | None
    instructions: str
    void: bool
    line: int

    @property
    def parts(self) -> list[PartConfig]:
        problems, parts = self.source.problems, []
        for index, problem in enumerate(problems):
            is_last = index == len(problems) - 1
            questions = tuple(each for each in self.ask.questions if is_last or not each.is_asked_once)
            chosen = tuple(kind for kind in self.chosen if is_last or not QUESTIONS[kind].is_asked_once)
            shares_start = index > 0 and problem.metric == problems[index - 1].metric
            ask = self.ask._replace(questions=questions, centres=self.ask.centres and problem.has_centres)
            parts.append(PartConfig(ask, chosen, shares_start))
        return parts

    @property
    def choices(self) -> list[str]:
        """The kinds of multiple choice that it asks."""
        return [kind for kind in self.chosen if QUESTIONS[kind].answer_type == "choice"]

    def definition(self) -> dict[str, Any]:
        """Everything that cannot change once it is issued."""
        first, *others = self.source.problems
        if self.source.recipe:
            data = self.source.recipe.definition() | ({"given": "tree"} if first.is_given_as_tree else {})
        else:
            compared = [each.method if each.metric == first.metric else [each.method, each.metric] for each in others]
            data = {"problem": problem_data(first), "compare": compared[0] if len(compared) == 1 else compared or None}
        return data | {"ask": ask_data(self.ask, first.labels) | dict.fromkeys(self.chosen, "auto")}

    def defaults(self) -> dict[str, Any]:
        """What a definition means by leaving a key out, as one from before that key does."""
        return Recipe().definition() if self.source.recipe else {}


def read_text(node: Node, key: str, most: int = MAX_TEXT) -> str:
    text = node.string(key)
    if "\ufffd" in text:
        raise node.error(f"'{key}' is not in UTF-8.", "Save the file as UTF-8.")
    if len(text) > most:
        raise node.error(f"'{key}' is longer than the limit of {most} characters.", "Shorten it.")
    return text


def read_exercise(node: Node, rubric: Rubric, decimals: int | None, folder: Path) -> ExerciseConfig:
    """`rubric` and `decimals` are the config's own, which the exercise may change."""
    fields = node.fields("An exercise", EXERCISE_KEYS)
    asked = ask_fields(fields["ask"], (*ASK_KEYS, "compare")) if "ask" in fields else {}
    if asked and "problem" not in fields and all(key in QUESTIONS and not QUESTIONS[key].needs_method for key in asked):
        fields.setdefault("method", node_of("average"))  # students are not told it; it only shapes the data
    source = read_source(node, fields, asked.pop("compare", None), folder)
    if source.problems[0].is_given_as_tree and not asked:
        asked = dict.fromkeys(_ASKED_OF_A_TREE, node_of(True))
    ask_node = fields.get("ask", node)
    chosen = _chosen(ask_node, asked, source.problems[0])
    ask = read_ask(ask_node, asked, max(source.problems, key=lambda problem: problem.has_centres), chosen)
    if "rubric" in fields:
        rubric, own_decimals = read_rubric(fields["rubric"], rubric)
        decimals = decimals if own_decimals is None else own_decimals
    instructions = read_text(fields["instructions"], "instructions") if "instructions" in fields else ""
    void = "void" in fields and fields["void"].flag("void")
    points = _points(fields["points"]) if "points" in fields else None
    exercise = ExerciseConfig(source, ask, chosen, rubric, decimals, points, instructions, void, node.line)
    if not all(map(_has_marks, source.problems, exercise.parts)):
        raise ask_node.error("This leaves nothing to mark.", "Add 'merges' to 'ask'.")
    return exercise


def _chosen(node: Node, asked: dict[str, Node], problem: Problem) -> tuple[str, ...]:
    """The kinds of question that are named with no value."""
    for kind in (kind for kind in QUESTIONS if kind in asked):
        sizes = QUESTIONS[kind].sizes
        if is_left_open(asked[kind]) and problem.size not in sizes:
            raise node.error(f"'{kind}' needs from {sizes[0]} to {sizes[-1]} points.", "Remove it, or change the size.")
        if QUESTIONS[kind].answer_type == "choice" and not asked[kind].is_scalar:
            raise node.error(f"'{kind}' takes no value.", "Name it alone: its options are made for each student.")
    return tuple(kind for kind in QUESTIONS if kind in asked and is_left_open(asked[kind]))


def _points(node: Node) -> float:
    if not node.is_scalar:
        raise node.error("Here 'points' is what the exercise is worth.", "Put coordinates under 'problem:'.")
    return read_amount(node, "points", 1e6)


def _has_marks(problem: Problem, part: PartConfig) -> bool:
    ask = part.ask
    has_start = Exercise(problem, ask, shares_start=part.shares_start).asks_start
    return bool(has_start or ask.merges or (ask.dendrogram and problem.size > 2) or ask.questions or part.chosen)
