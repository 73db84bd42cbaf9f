"""The steps of a divisive answer."""

import re

from exercises.files.yaml_nodes import Node
from grader.reading.fields import Fields, Level
from grader.reading.flow_syntax import as_text
from grader.reading.keys import ROUNDS, STEPS
from grader.reading.reader import Reader
from grader.reading.written import Choice, Table, WrittenRound, WrittenStep, groups_of, points_of
from solutions_engine.clusters import Cluster, singletons, union

_SPLIT = Level(needed=("split", "diameter", "rounds", "into"), optional=("height",))
_ROUND = Level(needed=("values", "move"), table="values")
_NO_MOVE = r"(?:none|no(?: one| move| point)?|nothing|nobody|stop|done|false|n/a)(?:\.|[,:] .*| \(.*)?|[-–—∅]|\{\}"


def read_splits(node: Node | None, reader: Reader) -> list[WrittenStep]:
    return [_read_split(fields, reader) for fields in reader.listed(node, STEPS, _SPLIT)]


def _read_split(fields: Fields, reader: Reader) -> WrittenStep:
    given = fields.filled
    reader.settle_unknown(fields, _SPLIT)
    choice, diameter = reader.step(given.get("split"), given.get("diameter") or given.get("height"))
    into, _ = reader.step(given.get("into"), None)
    if choice and not into and _names_two_halves(groups_of(choice), choice.text):
        into, choice = choice, choice._replace(groups=(points_of(choice),))
    rounds = _read_rounds(given.get("rounds"), points_of(choice), reader)
    return WrittenStep(fields.line, choice, diameter, Table(), rounds, into)


def _names_two_halves(groups: tuple[Cluster, ...], text: str) -> bool:
    """`AB + C` says how the cluster is split, as a merge says how one is made. `A, B` only lists its points."""
    return len(groups) == 2 and (union(groups).bit_count() > 2 or any(sign in text for sign in "+|>→"))


def _read_rounds(node: Node | None, rest: Cluster, reader: Reader) -> list[WrittenRound]:
    rounds = []
    for fields in reader.listed(node, ROUNDS, _ROUND):
        values = _read_values(fields, rest, reader)
        move = _read_move(fields.filled.get("move"), reader)
        rest &= ~points_of(move) if move else 0
        if move or not values.is_blank:
            rounds.append(WrittenRound(values, move))
    return rounds


def _read_values(fields: Fields, rest: Cluster, reader: Reader) -> Table:
    if named := reader.settle_unknown(fields, _ROUND):
        return reader.tables.read_named(named, None, singletons(rest))
    typed = fields.filled.get("values")
    return reader.tables.read(typed, row=singletons(rest)) if typed else Table()


def _read_move(node: Node | None, reader: Reader) -> Choice | None:
    if node and (text := as_text(node)) not in reader.names.known and re.fullmatch(_NO_MOVE, text.lower()):
        return Choice(text, node.line, ())
    return reader.choice(node)
