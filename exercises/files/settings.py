"""Reading and writing `ask:` and `rubric:`, which a config and an answer file share."""

from collections.abc import Collection
from typing import Any

from exercises.exercise import MAX_DECIMALS, Ask, Rubric, changed_weights, default_weights
from exercises.files.data_rows import read_value
from exercises.files.errors import quoted
from exercises.files.yaml_nodes import Node
from exercises.questions import QUESTIONS
from exercises.questions.asking import is_off, questions_data, read_questions
from solutions_engine.problem import Problem
from solutions_engine.rivals import misconception_titles

PARTS = ("distances", "merges", "updates", "dendrogram")
EXTRAS = ("centres", "tree_heights")
ASK_KEYS = (*PARTS, *EXTRAS, "working", "steps", *QUESTIONS)
RUBRIC_KEYS = ("weights", "penalties", "follow_through", "decimals", "exact", "whole_matrices")


def ask_fields(node: Node, known: tuple[str, ...] = ASK_KEYS) -> dict[str, Node]:
    """`[merges, steps: 2]` or `{merges: true, steps: 2}` as values by key. A bare word means `true`."""
    pairs = list(node.pairs or ())
    for item in [] if node.pairs else node.items or [Node(node.line, word) for word in node.text.split(",")]:
        pairs += item.pairs or [(item, Node(item.line, "true"))]
    return Node(node.line, pairs=pairs).fields("'ask'", known)


def default_ask(problem: Problem) -> Ask:
    """All the working. A given tree has none but its merges."""
    return Ask(distances=False, updates=False, dendrogram=False) if problem.is_given_as_tree else Ask()


def stated_ask(node: Node | None, problem: Problem) -> Ask:
    """The `ask:` of a handout or a stored set, where nothing is left to be chosen."""
    return read_ask(node, ask_fields(node), problem) if node else default_ask(problem)


def read_ask(node: Node, fields: dict[str, Node], problem: Problem, left_open: Collection[str] = ()) -> Ask:
    """What `fields` ask of this kind of problem, less the questions that are `left_open`."""
    kinds = [QUESTIONS[key] for key in QUESTIONS if key in fields and not is_off(fields[key])]
    # The options of a multiple choice would give the working away.
    has_working = not problem.is_given_as_tree and not any(kind.answer_type == "choice" for kind in kinds)
    if "working" in fields:
        has_working = fields["working"].flag("working")
    ask = _parts(node, fields, problem.size, has_working)
    if ask.centres and not problem.has_centres:
        raise node.error("'centres' needs points, and the centroid, median or ward method.", "Remove it.")
    if problem.is_given_as_tree:
        needing_data = [part for part in ("distances", "updates", "dendrogram") if getattr(ask, part)]
        for key in (*needing_data, *(kind.kind for kind in kinds if kind.needs_data)):
            raise node.error(f"'{key}' cannot be asked of a tree that is given.", "Remove it, or give the data.")
    stated = {key: value for key, value in fields.items() if key not in left_open}
    return ask._replace(questions=read_questions(stated, problem.labels))


def _parts(node: Node, fields: dict[str, Node], size: int, has_working: bool) -> Ask:
    """The named parts. If there is working, naming none of the four main ones keeps them all, less any set to false."""
    flags = {key: fields[key].flag(key) for key in (*PARTS, *EXTRAS) if key in fields}
    by_default = has_working and not any(flags.get(part) for part in PARTS)
    distances, merges, updates, dendrogram = (flags.get(part, by_default) for part in PARTS)
    centres, tree_heights = (flags.get(extra, False) for extra in EXTRAS)
    steps = fields["steps"].integer("steps", 1, size - 1) if "steps" in fields else None
    if not merges and (flags.get("updates") or steps or centres):
        raise node.error("'updates', 'centres' and 'steps' need the merges they belong to.", "Add 'merges' to 'ask'.")
    if steps:  # a whole dendrogram would need the very steps that were left out
        dendrogram = flags.get("dendrogram", False)
    return Ask(distances, merges, updates and merges, dendrogram or tree_heights, steps, (), centres, tree_heights)


def ask_data(ask: Ask, labels: tuple[str, ...]) -> dict[str, Any]:
    """Plain data that `read_ask` reads back."""
    data: dict[str, Any] = {part: getattr(ask, part) for part in PARTS}
    data |= {extra: True for extra in EXTRAS if getattr(ask, extra)}
    if ask.steps:
        data["steps"] = ask.steps
    return data | questions_data(ask.questions, labels)


def read_amount(node: Node, what: str, most: float) -> float:
    amount = float(read_value(node, what))
    if not 0 <= amount <= most or ("%" in node.text and most > 1):  # only a share can be a percentage
        raise node.error(f"'{what}' cannot be {quoted(node.text)}.", f"Use a number from 0 to {most:g}.")
    return amount


def read_rubric(node: Node, base: Rubric) -> tuple[Rubric, int | None]:
    """`base` with this node's changes, and the least number of decimals if it sets one."""
    fields = node.fields("'rubric'", RUBRIC_KEYS)
    changes: dict[str, Any] = {key: fields[key].flag(key) for key in ("exact", "whole_matrices") if key in fields}
    if "weights" in fields:
        given = fields["weights"].fields("'weights'", default_weights())
        weights = {**base.weights, **{part: read_amount(n, part, 1e6) for part, n in given.items()}}
        changes["weights"] = changed_weights(weights)
    if "penalties" in fields:
        given = fields["penalties"].fields("'penalties'", misconception_titles())
        changes["penalties"] = {**base.penalties, **{code: read_amount(n, code, 1) for code, n in given.items()}}
    if "follow_through" in fields:
        changes["follow_through"] = read_amount(fields["follow_through"], "follow_through", 1)
    decimals = fields["decimals"].integer("decimals", 0, MAX_DECIMALS) if "decimals" in fields else None
    return base._replace(**changes), decimals


def rubric_data(rubric: Rubric) -> dict[str, Any]:
    """What differs from the default, as plain data that `read_rubric` reads back."""
    default = Rubric()._asdict()
    return {key: value for key, value in rubric._asdict().items() if value != default[key]}
