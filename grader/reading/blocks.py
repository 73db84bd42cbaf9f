"""A list or mapping of an answer, while its lines are being read."""

from exercises.files.yaml_nodes import Node
from grader.reading.keys import ROUNDS, STEPS
from grader.reading.lines import Line, out_of_line

ITEM = "-"
LONG_KEY, ITS_VALUE = "?", ":"  # programs write a long key after a ?, and its value after a :
_LISTINGS = {STEPS.name: STEPS, ROUNDS.name: ROUNDS}


class Block:
    """A key with no value beside it, or a dash, that later lines may belong to."""

    def __init__(self, key: str, column: int, node: Node) -> None:
        self.key = key
        self.column = column  # where it was typed
        self.node = node  # blank, until its first line makes it a list or a mapping
        self.listing = _LISTINGS.get(key)  # if it holds steps or rounds
        self.keys: dict[str, int] = {}  # those inside it so far, and where they were typed
        self.last_item: Block | None = None
        self.is_value = False  # an item that holds one value, and so no keys
        self.awaits_value = False  # after a long key

    @property
    def margin(self) -> int:
        """Where its first key was typed."""
        return next(iter(self.keys.values()), 0)

    def encloses(self, line: Line) -> bool:
        """Going by indentation alone."""
        if not line.dashes.startswith(ITEM):
            return self.column < line.indent
        if self.key == ITEM:
            return self.column < line.indent and not self.keys  # an item with keys holds no list
        return self.column <= line.indent  # a list may be level with its key

    def add_pair(self, key: Node, value: Node) -> None:
        if self.node.items:
            raise out_of_line(key)
        if self.node.pairs is None:
            self.node.line, self.node.pairs = key.line, []
        self.node.pairs.append((key, value))

    def add_item(self, dash: str, item: "Block") -> None:
        node = self.node
        if dash == LONG_KEY:
            self.add_pair(item.node, Node(item.node.line))
        elif dash == ITS_VALUE and node.pairs and node.pairs[-1][1].is_blank:
            node.pairs[-1] = node.pairs[-1][0], item.node
        elif dash == ITS_VALUE:
            raise out_of_line(item.node)
        else:
            if node.items is None:  # any keys so far are those of a first exercise that has lost its dash
                earlier = [Node(node.line, pairs=node.pairs)] if node.pairs else []
                node.line, node.items, node.pairs = node.line if earlier else item.node.line, earlier, None
            node.items.append(item.node)
            self.last_item = item
