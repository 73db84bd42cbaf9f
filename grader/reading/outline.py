"""The indentation that each line of an answer should have, decided from its key where that is known."""

from functools import lru_cache
from typing import NamedTuple

from exercises.questions import answer_keys

CENTRE_KEYS = ("centre", "center", "centroid")
STEP_KEYS = ("merge", "split", "height", "diameter", "distances", "rounds", "into", *CENTRE_KEYS)
ROUND_KEYS = ("values", "move")
WORK_KEYS = ("distances", "steps", "dendrogram")
ANSWER_KEYS = (*WORK_KEYS, *answer_keys())
STAMP_KEYS = ("set", "variant", "student", "self_check")
SETTINGS = ("problem", "ask", "rubric")  # true YAML, as an instructor's file is
KEYWORDS = frozenset((*STEP_KEYS, *ROUND_KEYS, *ANSWER_KEYS, *SETTINGS))
_OPENERS = ("merge", "split", "values")


class Shape(NamedTuple):
    """All that the place of a line depends on."""

    indent: int
    dashes: str
    keyword: str  # empty if its key is none of ours
    has_key: bool
    has_value: bool
    is_numbered: bool  # it only counts, as in "Step 2:"

    @property
    def column(self) -> int:
        return self.indent + len(self.dashes)


class Outline(NamedTuple):
    """Where the lines so far have left off."""

    margin: int = 0  # the column of the exercise's keys
    in_steps: bool = False
    levels: tuple[tuple[int, frozenset[str]], ...] = ()  # the open step and round: typed column, keys seen
    expects_round: bool = False


@lru_cache(maxsize=4096)  # a class's files share a few dozen shapes
def place(outline: Outline, line: Shape) -> tuple[Outline, str, bool]:
    """The outline after a line, the spaces and dashes to put before it, and whether it keeps its key."""
    level = _level(outline, line) if outline.in_steps else 0
    if not level:
        return _outside_steps(outline, line)
    levels, column = outline.levels, outline.margin + 4 * level
    is_known = line.keyword in (STEP_KEYS, ROUND_KEYS)[level - 1]
    is_first = len(levels) < level
    typed_column, seen = (0, frozenset[str]()) if is_first else levels[level - 1]
    if not (is_known or is_first or line.indent < typed_column):
        return outline, " " * (column + line.indent - typed_column) + line.dashes, True
    opens = is_first or line.is_numbered or bool(line.dashes) or (line.keyword in _OPENERS and line.keyword in seen)
    latest = line.column + (line.is_numbered or not line.has_key), frozenset((line.keyword, *(() if opens else seen)))
    outline = outline._replace(levels=(*levels[: level - 1], latest), expects_round=line.keyword == "rounds")
    return outline, " " * (column - 2) + ("- " if opens else "  "), not line.is_numbered


def _outside_steps(outline: Outline, line: Shape) -> tuple[Outline, str, bool]:
    margin = outline.margin
    is_astray = line.keyword in ANSWER_KEYS and not line.dashes and (outline.in_steps or line.column > margin > -1)
    indent = margin if is_astray else line.indent
    if line.keyword:
        margin = indent + len(line.dashes)
    elif line.column <= margin:
        margin = line.column if line.has_value else -1
    in_steps = line.keyword == "steps" and not line.has_value
    return Outline(margin, in_steps, (), outline.expects_round), " " * indent + line.dashes, True


def _level(outline: Outline, line: Shape) -> int:
    """0 outside the steps, 1 in a step, 2 in a round."""
    margin, keyword = outline.margin, line.keyword
    step_column = outline.levels[0][0] if outline.levels else margin + 1
    in_round = outline.expects_round or len(outline.levels) == 2
    if line.dashes and line.indent < margin and keyword not in _OPENERS:
        return 0
    if keyword in ROUND_KEYS and in_round:
        return 2
    if keyword in STEP_KEYS and (keyword != "distances" or line.column >= min(step_column, margin + 1)):
        return 1
    if keyword in ANSWER_KEYS or keyword in SETTINGS or line.column <= margin:
        return 0
    return 2 if in_round and line.column > step_column and line.indent >= step_column else 1
