"""What the readers of one answer share: the names in use, and the list of what could not be read."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from exercises.files.errors import InputError
from exercises.files.tables.cells import EMPTY
from exercises.files.yaml_nodes import Node
from grader.reading.fields import Fields, Level, read_fields, unknown_key
from grader.reading.flow_syntax import Entries, as_text, entries, items
from grader.reading.keys import Listing
from grader.reading.names import Names
from grader.reading.orders import Orders
from grader.reading.tables import TableReader, read_value
from grader.reading.written import Choice, Drawing, Value
from solutions_engine.clusters import Cluster
from solutions_engine.problem import Problem

Read = TypeVar("Read")


class Reader:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.names = Names(problem)
        self.unread: list[InputError] = []
        self.tables = TableReader(self.names, self.unread)
        self.orders = Orders(self.names)

    def attempt(self, read: Callable[[str], Read], node: Node) -> Read | None:
        """What `read` makes of the text, or None once the fault is reported."""
        try:
            return read(as_text(node))
        except InputError as error:
            self.unread.append(node.error(error.cause, error.fix))
            return None

    def value(self, node: Node | None) -> Value | None:
        return read_value(as_text(node), node.line, self.unread) if node else None

    def is_filled(self, node: Node) -> bool:
        text = as_text(node)
        return text in self.names.known or not (text in EMPTY or text in ("[]", "{}"))

    def choice(self, node: Node | None) -> Choice | None:
        if node is None or not self.is_filled(node):
            return None
        read = self.attempt(self.names.groups, node)
        return Choice(as_text(node), node.line, read.groups if read else None)

    def step(self, node: Node | None, height: Node | None) -> tuple[Choice | None, Value | None]:
        """The clusters of a merge or split, and its height, which may be written beside them."""
        value = self.value(height)
        if node is None or not self.is_filled(node):
            return None, value
        read = self.attempt(self.names.step, node)
        if read and not value:
            value = read_value(read.height, node.line, self.unread)
        return Choice(as_text(node), node.line, read.groups if read else None), value

    def order(self, fields: Fields) -> tuple[Cluster, ...] | None:
        """The clusters of a matrix that names none, if `labels` stands beside it."""
        choice = self.choice(fields.filled.get("labels"))
        return choice.groups if choice else None

    def drawing(self, node: Node | None) -> Drawing | None:
        if node is None or not self.is_filled(node):
            return None
        parsed = self.attempt(self.names.tree, node)
        if parsed is None:
            return Drawing(as_text(node), node.line, None, {}, {})
        heights, lengths = self._values(parsed.heights, node.line), self._values(parsed.lengths, node.line)
        return Drawing(as_text(node), node.line, parsed.tree, heights, lengths)

    def _values(self, typed: dict[Cluster, str], line: int) -> dict[Cluster, Value]:
        return {cluster: value for cluster, text in typed.items() if (value := read_value(text, line, self.unread))}

    def fields(self, node: Node, level: Level) -> Fields:
        return read_fields(node, level, lambda key: bool(level.table and self.names.try_points(key)), self.unread)

    def settle_unknown(self, fields: Fields, level: Level) -> Entries:
        """Report the unknown keys. If some name clusters, return them instead, with the rest of their table."""
        strays = []
        for typed, value in fields.unknown:
            if level.table and self.names.try_points(typed):
                strays.append((typed, value))
            else:
                self.unread.append(unknown_key(typed, value, level))
        table = fields.filled.get(level.table)
        return [*(entries(table) or ()), *strays] if table and strays else strays

    def listed(self, node: Node | None, listing: Listing, level: Level) -> list[Fields]:
        """The steps or rounds. A line typed twice, or a dash too many, does not make another."""
        nodes = (items(node) or [node]) if node and (node.items or self.is_filled(node)) else []
        most = 4 * self.problem.size + 10
        if len(nodes) > most:
            self.unread.append(
                nodes[most].error(f"Only the first {most} {listing.name} were read.", "Remove the rest.")
            )
        found: list[Fields] = []
        for fields in (self.fields(each, level) for each in nodes[:most]):
            if found and self._goes_on(found[-1], fields, level.needed[0]):
                found[-1].filled = fields.filled | found[-1].filled
                found[-1].unknown += fields.unknown
            else:
                found.append(fields)
        return found

    def _goes_on(self, earlier: Fields, later: Fields, opener: str) -> bool:
        shared = [key for key in earlier.filled if key in later.filled]
        if opener not in later.typed and opener not in later.filled:
            return not shared and opener in earlier.filled
        if opener not in shared:
            return False
        if any(as_text(earlier.filled[key]) != as_text(later.filled[key]) for key in shared if key != opener):
            return False
        return self._say_the_same(as_text(earlier.filled[opener]), as_text(later.filled[opener]))

    def _say_the_same(self, first: str, second: str) -> bool:
        with suppress(InputError):
            return first == second or set(self.names.groups(first).groups) == set(self.names.groups(second).groups)
        return False
