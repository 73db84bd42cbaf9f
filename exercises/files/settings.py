"""Reading and writing `ask:` and `rubric:`, which a config and an answer file share."""

from collections.abc import Iterable
from typing import Any

from exercises.exercise import DEFAULT_WEIGHTS, MAX_DECIMALS, Ask, Rubric
from exercises.files.data_rows import read_value
from exercises.files.errors import quoted
from exercises.files.yaml_nodes import Node
from exercises.questions import QUESTIONS
from exercises.questions.asking import questions_data, read_questions
from solutions_engine.linkage import GEOMETRIC
from solutions_engine.rivals import misconception_titles

PARTS = ("distances", "merges", "updates", "dendrogram")
EXTRAS = ("centres", "tree_heights")
ASK_KEYS = (*PARTS, *EXTRAS, "steps", *QUESTIONS)
RUBRIC_KEYS = ("weights", "penalties", "follow_through", "decimals", "exact", "whole_matrices")


def ask_fields(node: Node, known: tuple[str, ...] = ASK_KEYS) -> dict[str, Node]:
    """`[merges, steps: 2]` or `{merges: true, steps: 2}` as values by key. A bare word means `true`."""
    pairs = list(node.pairs or ())
    for item in [] if node.pairs else node.items or [Node(node.line, word) for word in node.text.split(",")]:
        pairs += item.pairs or [(item, Node(item.line, "true"))]
    return Node(node.line, pairs=pairs).fields("'ask'", known)


def read_ask(node: Node, fields: dict[str, Node], labels: tuple[str, ...]) -> Ask:
    """The named parts. Naming none of the four main ones keeps them all, less any set to false."""
    flags = {part: fields[part].flag(part) for part in PARTS if part in fields}
    parts = {part: flags.get(part, not any(flags.values())) for part in PARTS}
    if not parts["merges"]:
        if flags.get("updates") or "steps" in fields:
            raise node.error("'updates' and 'steps' need the merges they belong to.", "Add 'merges' to 'ask'.")
        parts["updates"] = False
    ask = Ask(parts["distances"], parts["merges"], parts["updates"], parts["dendrogram"])
    if "steps" in fields:
        steps = fields["steps"].integer("steps", 1, len(labels) - 1)
        # A whole dendrogram would need the very steps that were left out.
        ask = ask._replace(steps=steps, dendrogram=flags.get("dendrogram", False))
    ask = ask._replace(centres=_is_on(fields, "centres"), tree_heights=_is_on(fields, "tree_heights"))
    if ask.centres and not ask.merges:
        raise node.error("'centres' needs the merges that they belong to.", "Add 'merges' to 'ask'.")
    if ask.tree_heights:
        ask = ask._replace(dendrogram=True)
    return ask._replace(questions=read_questions(fields, labels))


def _is_on(fields: dict[str, Node], key: str) -> bool:
    return key in fields and fields[key].flag(key)


def require_centres(node: Node, methods: Iterable[str], has_points: bool) -> None:
    """Refuse to ask for centres where the work has none."""
    if not has_points or not set(methods) <= set(GEOMETRIC):
        raise node.error("'centres' needs points, and the centroid, median or ward method.", "Remove it.")


def ask_data(ask: Ask, labels: tuple[str, ...]) -> dict[str, Any]:
    """Plain data that `read_ask` reads back."""
    data: dict[str, Any] = {part: getattr(ask, part) for part in PARTS}
    data |= {extra: True for extra in EXTRAS if getattr(ask, extra)}
    if ask.steps:
        data["steps"] = ask.steps
    return data | questions_data(ask.questions, labels)


def read_amount(node: Node, what: str, most: float) -> float:
    amount = float(read_value(node, what))
    if not 0 <= amount <= most:
        raise node.error(f"'{what}' cannot be {quoted(node.text)}.", f"Use a number from 0 to {most:g}.")
    return amount


def read_rubric(node: Node, base: Rubric) -> tuple[Rubric, int | None]:
    """`base` with this node's changes, and the least number of decimals if it sets one."""
    fields = node.fields("'rubric'", RUBRIC_KEYS)
    changes: dict[str, Any] = {key: fields[key].flag(key) for key in ("exact", "whole_matrices") if key in fields}
    if "weights" in fields:
        given = fields["weights"].fields("'weights'", DEFAULT_WEIGHTS)
        changes["weights"] = {**base.weights, **{part: read_amount(n, part, 1e6) for part, n in given.items()}}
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
    changes = {key: value for key, value in rubric._asdict().items() if value != default[key]}
    if "weights" in changes:
        changes["weights"] = {part: each for part, each in rubric.weights.items() if each != DEFAULT_WEIGHTS[part]}
    return changes
