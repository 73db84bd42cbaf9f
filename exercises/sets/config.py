"""Reading config.yaml."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from exercises.exercise import SELF_CHECKS, Ask, Rubric
from exercises.files.errors import InputError, in_file, quoted
from exercises.files.naming import default_labels
from exercises.files.problems import problem_data, read_method, read_problem
from exercises.files.settings import ASK_KEYS, ask_data, ask_fields, read_amount, read_ask, read_rubric, require_centres
from exercises.files.yaml_nodes import Node, decode, parse_yaml, read_bytes
from exercises.generator.recipe import RECIPE_KEYS, Recipe, read_recipe
from exercises.questions import QUESTIONS
from exercises.questions.asking import is_left_open
from exercises.sets.problem_set import PageStyle
from solutions_engine.problem import Problem

MAX_EXERCISES = 20
MAX_TEXT = 4000
_KEYS = (
    "title",
    "instructions",
    "seed",
    "exercises",
    "rubric",
    "self_check",
    "versions",
    "reuse",
    "paper",
    "font",
    "blanks",
)
_EXERCISE_KEYS = (*RECIPE_KEYS, "problem", "ask", "rubric", "points", "instructions", "void")


@dataclass(frozen=True)
class ExerciseConfig:
    source: Recipe | tuple[Problem, ...]  # an instructor's own problem, under each of its methods
    ask: Ask
    chosen: tuple[str, ...]  # the questions whose height, count or pair is chosen for each variant
    rubric: Rubric
    decimals: int | None
    points: float | None
    instructions: str
    void: bool
    line: int

    @property
    def parts(self) -> int:
        return len(self.source.methods if isinstance(self.source, Recipe) else self.source)

    def definition(self) -> dict[str, Any]:
        """Everything that cannot change once it is issued."""
        if isinstance(self.source, Recipe):
            data = _plain(self.source)
            problem = Problem(self.source.method, default_labels(self.source.size))
        else:
            problem = self.source[0]
            data = {"problem": problem_data(problem), "compare": self.source[1].method if self.source[1:] else None}
        return data | {"ask": ask_data(self.ask, problem.labels) | dict.fromkeys(self.chosen, "auto")}

    def defaults(self) -> dict[str, Any]:
        """What a definition means by leaving a key out, as one from before that key does."""
        return _plain(Recipe()) if isinstance(self.source, Recipe) else {}


def _plain(recipe: Recipe) -> dict[str, Any]:
    """As it comes back from the key."""
    return dict(json.loads(json.dumps(asdict(recipe))))


@dataclass(frozen=True)
class Config:
    exercises: tuple[ExerciseConfig, ...]
    title: str = "Hierarchical clustering"
    instructions: str = ""
    seed: int | None = None
    self_check: str = "reading"
    versions: int | None = None
    reuse: bool = False
    style: PageStyle = PageStyle()


def load_config(path: Path) -> Config:
    with in_file(path):
        return read_config(read_bytes(path), path.parent)


def read_config(data: bytes, folder: Path) -> Config:
    root = parse_yaml(decode(data))
    if root.is_blank:
        raise InputError("The config is empty.", "Run 'dendrograde init' for one to edit.")
    fields = root.fields("The config", _KEYS)
    if "exercises" not in fields:
        raise root.error("The config has no 'exercises'.", "Add a list, such as '- {method: single, size: 6}'.")
    nodes = fields["exercises"].items or [fields["exercises"]]
    if len(nodes) > MAX_EXERCISES:
        raise nodes[MAX_EXERCISES].error(f"There are more than the limit of {MAX_EXERCISES} exercises.")
    rubric = read_rubric(fields["rubric"], Rubric()) if "rubric" in fields else (Rubric(), None)
    exercises = tuple(read_exercise(node, *rubric) for node in nodes)
    if all(each.void or each.points == 0 for each in exercises):
        raise fields["exercises"].error("No exercise is left to mark.", "Keep at least one that has points.")
    values: dict[str, Any] = {key: _text(fields[key], key) for key in ("title", "instructions") if key in fields}
    if "seed" in fields:
        values["seed"] = fields["seed"].integer("seed", 0, 2**64)
    if "self_check" in fields:
        is_off = fields["self_check"].text.lower() in ("off", "no", "false", "none")
        values["self_check"] = "reading" if is_off else fields["self_check"].choice("self_check", SELF_CHECKS)
    if "versions" in fields:
        values["versions"] = fields["versions"].integer("versions", 1, 26)
    if "reuse" in fields:
        values["reuse"] = fields["reuse"].flag("reuse")
    return Config(exercises, style=_style(fields, folder), **values)


def _text(node: Node, key: str) -> str:
    text = node.string(key)
    if "\ufffd" in text:
        raise node.error(f"'{key}' is not in UTF-8.", "Save the file as UTF-8.")
    most = 200 if key == "title" else MAX_TEXT
    if len(text) > most:
        raise node.error(f"'{key}' is longer than the limit of {most} characters.", "Shorten it.")
    return " ".join(text.split()) if key == "title" else text


def _style(fields: dict[str, Node], folder: Path) -> PageStyle:
    style = PageStyle(fields["paper"].choice("paper", ("a4", "letter"))) if "paper" in fields else PageStyle()
    if blanks := fields.get("blanks"):
        style = replace(
            style, blanks=tuple(each.choice("blanks", ("matrices", "axes")) for each in blanks.items or [blanks])
        )
    if font := fields.get("font"):
        path = (folder / Path(font.string("font")).expanduser()).resolve()
        if not path.is_file():
            raise font.error(f"There is no font file {quoted(font.text)}.", "Give the path of a TrueType (.ttf) file.")
        style = replace(style, font=str(path))
    return style


def read_exercise(node: Node, rubric: Rubric, decimals: int | None) -> ExerciseConfig:
    fields = node.fields("An exercise", _EXERCISE_KEYS)
    asked = ask_fields(fields["ask"], (*ASK_KEYS, "compare")) if "ask" in fields else {}
    second = asked.pop("compare", None)
    source = _source(node, fields, second)
    labels = default_labels(source.size) if isinstance(source, Recipe) else source[0].labels
    has_points = source.given == "points" if isinstance(source, Recipe) else source[0].points is not None
    chosen = tuple(key for key in QUESTIONS if key in asked and is_left_open(asked[key]))
    ask = read_ask(fields.get("ask", node), {key: asked[key] for key in asked if key not in chosen}, labels)
    if ask.centres:
        methods = source.methods if isinstance(source, Recipe) else [problem.method for problem in source]
        require_centres(asked["centres"], methods, has_points)
    if chosen and len(labels) < 3:
        raise fields["ask"].error(f"'{chosen[0]}' needs at least three points.", "Remove it.")
    if not (
        ask.merges
        or (ask.dendrogram and len(labels) > 2)
        or ask.questions
        or chosen
        or (ask.distances and has_points and not second)
    ):
        raise fields["ask"].error("This leaves nothing to mark.", "Add 'merges' to 'ask'.")
    if "rubric" in fields:
        rubric, own_decimals = read_rubric(fields["rubric"], rubric)
        decimals = decimals if own_decimals is None else own_decimals
    if "points" in fields and not fields["points"].is_scalar:
        raise fields["points"].error(
            "Here 'points' is what the exercise is worth.", "Put coordinates under 'problem:'."
        )
    points = read_amount(fields["points"], "points", 1e6) if "points" in fields else None
    instructions = _text(fields["instructions"], "instructions") if "instructions" in fields else ""
    void = "void" in fields and fields["void"].flag("void")
    return ExerciseConfig(source, ask, chosen, rubric, decimals, points, instructions, void, node.line)


def _source(node: Node, fields: dict[str, Node], second: Node | None) -> Recipe | tuple[Problem, ...]:
    compare = read_method(second, "compare") if second else None
    source: Recipe | tuple[Problem, ...]
    if "problem" not in fields:
        source = read_recipe(node, fields, compare)
        method = source.method
    else:
        for key in (key for key in RECIPE_KEYS if key in fields):
            raise fields[key].error(
                f"'{key}' is for generated problems, but this one is given.", "Remove it, or move it under 'problem'."
            )
        stated = fields["problem"]
        source = (read_problem(stated),)
        method = source[0].method
        if second:
            data = [
                (key, value) for key, value in stated.pairs or () if key.text.lower() not in ("method", "ward_height")
            ]
            source += (read_problem(Node(stated.line, pairs=[(Node(second.line, "method"), second), *data])),)
    if second and compare == method:
        raise second.error(f"The exercise already uses {method}.", "Compare it with another method.")
    return source
