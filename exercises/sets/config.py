"""Reading config.yaml."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from exercises.exercise import SELF_CHECKS, Rubric
from exercises.files.errors import InputError, in_file, quoted
from exercises.files.pasted_blocks import with_tables_quoted
from exercises.files.settings import read_rubric
from exercises.files.yaml_nodes import Node, decode, parse_yaml, read_bytes
from exercises.sets.exercise_config import ExerciseConfig, read_exercise, read_text
from exercises.sets.giveaways import refuse_giveaways
from exercises.sets.problem_set import PageStyle

MAX_EXERCISES = 20
MAX_TITLE = 200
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
_BLANKS = ("matrices", "axes")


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
    root = parse_yaml(with_tables_quoted(decode(data)))
    if root.is_blank:
        raise InputError("The config is empty.", "Run 'dendrograde init' for one to edit.")
    fields = root.fields("The config", _KEYS)
    if "exercises" not in fields:
        raise root.error("The config has no 'exercises'.", "Add a list, such as '- {method: single, size: 6}'.")
    nodes = fields["exercises"].items or [fields["exercises"]]
    if len(nodes) > MAX_EXERCISES:
        raise nodes[MAX_EXERCISES].error(f"There are more than the limit of {MAX_EXERCISES} exercises.")
    rubric = read_rubric(fields["rubric"], Rubric()) if "rubric" in fields else (Rubric(), None)
    exercises = tuple(read_exercise(node, *rubric, folder) for node in nodes)
    if all(each.void or each.points == 0 for each in exercises):
        raise fields["exercises"].error("No exercise is left to mark.", "Keep at least one that has points.")
    refuse_giveaways(exercises)
    return Config(exercises, style=_style(fields, folder), **_stated(fields))


def _stated(fields: dict[str, Node]) -> dict[str, Any]:
    """The fields of `Config` that these keys set."""
    values: dict[str, Any] = {}
    if "title" in fields:
        values["title"] = " ".join(read_text(fields["title"], "title", MAX_TITLE).split())
    if "instructions" in fields:
        values["instructions"] = read_text(fields["instructions"], "instructions")
    if "seed" in fields:
        values["seed"] = fields["seed"].integer("seed", 0, 2**64)
    if "self_check" in fields:
        is_off = fields["self_check"].text.lower() in ("off", "no", "false", "none")
        values["self_check"] = "reading" if is_off else fields["self_check"].choice("self_check", SELF_CHECKS)
    if "versions" in fields:
        values["versions"] = fields["versions"].integer("versions", 1, 26)
    if "reuse" in fields:
        values["reuse"] = fields["reuse"].flag("reuse")
    return values


def _style(fields: dict[str, Node], folder: Path) -> PageStyle:
    style = PageStyle(fields["paper"].choice("paper", ("a4", "letter"))) if "paper" in fields else PageStyle()
    if blanks := fields.get("blanks"):
        named = [each.choice("blanks", (*_BLANKS, "none")) for each in blanks.items or [blanks]]
        style = replace(style, blanks=tuple(name for name in named if name in _BLANKS))
    elif "versions" in fields:  # versions are for exams, which are written on the sheet
        style = replace(style, blanks=_BLANKS)
    if font := fields.get("font"):
        path = (folder / Path(font.string("font")).expanduser()).resolve()
        if not path.is_file():
            raise font.error(f"There is no font file {quoted(font.text)}.", "Give the path of a TrueType (.ttf) file.")
        style = replace(style, font=str(path))
    return style
