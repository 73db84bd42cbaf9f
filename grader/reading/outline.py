"""Where each line of an answer belongs. Its key decides where it can; otherwise, its indentation does, loosely."""

import re

from exercises.files.errors import InputError
from exercises.files.yaml_nodes import Anchors, Node, check_depth
from grader.reading.blocks import ITEM, ITS_VALUE, LONG_KEY, Block
from grader.reading.keys import ANSWER_KEYS, KEYWORDS, ROUNDS, SETTINGS, STEPS, Listing
from grader.reading.lines import Line

_EXERCISE_KEYS = frozenset((*ANSWER_KEYS, *SETTINGS, "exercise", "set"))
_AMONG_STEPS = frozenset((*STEPS.keys, *ROUNDS.keys)) - {"distances"}
_PLACED_BY_KEY = KEYWORDS | {"exercise"}


class Outline:
    def __init__(self, lines: list[Line], anchors: Anchors) -> None:
        self.is_among_steps = _among_steps(lines)
        self.root = Node(1)
        self.anchors = anchors
        self.blocks = [Block("", -1, self.root)]  # those that are open, from the whole file inwards

    def open_nodes(self) -> list[Node]:
        return [block.node for block in self.blocks]

    def place(self, line: Line, number: int, value: str | None) -> Node:
        """Add the line where it belongs, and return the node of its value. With none, later lines may fill that."""
        dashes = self._close_blocks(line, number)
        for index, dash in enumerate(dashes):
            item = Block(ITEM, line.indent + 2 * index if line.dashes else line.indent - 1, Node(number))
            self.blocks[-1].add_item(dash, item)
            self._open(item)
        block = self.blocks[-1]
        if (dashes and not line.key) or self._is_heading(line):
            return block.node if value is None else self._fill_item(line, number, value)
        node = Node(number, value or "")
        # A line whose dash was out of place needs a key, which is reported as unknown.
        block.add_pair(Node(number, line.key or value or ITEM), node)
        block.keys.setdefault(line.word, line.column)
        if value is None:
            self._open(Block(line.word, line.column, node))
        return node

    def _fill_item(self, line: Line, number: int, value: str) -> Node:
        item, node = self.blocks.pop(), Node(number, value)
        item.is_value = True
        if not line.key:
            return item.node.become(node)
        item.add_pair(Node(number, line.key), node)
        return node

    def _is_heading(self, line: Line) -> bool:
        """Whether the line only counts the steps or rounds, as `Step 2:` does."""
        opens_an_item = self.blocks[-1].key == ITEM and not self.blocks[-1].keys
        return opens_an_item and self.blocks[-2].listing is not None and _only_counts(line)

    def _open(self, block: Block) -> None:
        check_depth(len(self.blocks), block.node.line)
        self.anchors.count(1, block.node.line)
        self.blocks.append(block)

    def _close_blocks(self, line: Line, number: int) -> list[str]:
        """Leave the line's own block innermost, and return the dashes that the line needs there."""
        if line.word in _PLACED_BY_KEY or line.word.startswith((STEPS.one, ROUNDS.one)):
            if self._is_row(line):
                return self._by_indentation(line, number, stays_in_steps=False)
            if (dashes := self._by_key(line)) is not None:
                return dashes
        return self._by_indentation(line, number, self.is_among_steps[number] and line.word not in SETTINGS)

    def _by_key(self, line: Line) -> list[str] | None:
        """None if the key does not settle it."""
        for listing in (ROUNDS, STEPS):
            if (depth := self._depth_of(listing)) and self._belongs_to(listing, depth, line):
                return self._enter_list(depth, line, listing.openers)
        if line.word == "exercise" or (line.word == "problem" and line.dashes):
            for depth, block in enumerate(self.blocks):
                if block.key == "exercises":
                    return self._enter_list(depth, line, ("exercise",))
        if (exercise := self._exercise_of(line)) is not None:
            del self.blocks[exercise + 1 :]
            return []
        return None

    def _is_row(self, line: Line) -> bool:
        """Whether a capitalised key, indented under a table's, is a name such as Split or Centre."""
        tables = (block for block in self.blocks if block.key in ("distances", "values"))
        return line.word in KEYWORDS and line.key != line.word and any(block.column < line.indent for block in tables)

    def _depth_of(self, listing: Listing) -> int:
        """0 if no such list is open."""
        for depth, block in enumerate(self.blocks):
            if block.listing is listing:
                return depth
        return 0

    def _belongs_to(self, listing: Listing, depth: int, line: Line) -> bool:
        if line.word != "distances":
            return line.word in listing.keys or (line.word.startswith(listing.one) and _only_counts(line))
        # In line with the exercise's keys, it is the starting matrix, unless the steps are not indented either.
        margin, step = self.blocks[depth - 1].margin, self.blocks[depth].last_item
        is_unindented = step is not None and any(column <= line.column for column in step.keys.values())
        return listing is STEPS and (line.indent >= margin if line.dashes else line.column > margin or is_unindented)

    def _enter_list(self, depth: int, line: Line, openers: tuple[str, ...]) -> list[str]:
        """A dash begins an item, and so does a heading, or an opening key that the last item has already."""
        del self.blocks[depth + 1 :]
        last = self.blocks[depth].last_item
        if last is None or last.is_value or line.dashes or _only_counts(line):
            return [ITEM]
        if line.word in openers and line.word in last.keys:
            return [ITEM]
        self.blocks.append(last)
        return []

    def _exercise_of(self, line: Line) -> int | None:
        """The depth of the exercise that this key is part of, however it is indented."""
        if line.word not in ANSWER_KEYS:
            return None
        for depth, block in enumerate(self.blocks):
            if (
                "exercises" not in block.keys
                and (block.key == ITEM or not depth)
                and _EXERCISE_KEYS & block.keys.keys()
            ):
                begins_an_item = line.dashes and (line.word == "distances" or line.indent < block.margin)
                return None if begins_an_item else depth
        return None

    def _by_indentation(self, line: Line, number: int, stays_in_steps: bool) -> list[str]:
        while len(self.blocks) > 1 and not self.blocks[-1].encloses(line):
            if stays_in_steps and self._depth_of(STEPS) == len(self.blocks) - 1:
                break
            self.blocks.pop()
        if line.word in _AMONG_STEPS:
            self._notice_list(line)
        block = self.blocks[-1]
        dashes = [ITEM] * line.dashes.count(ITEM) if line.dashes.startswith(ITEM) else []
        if block.listing or block.last_item:
            is_another = not line.key or not (block.last_item and block.last_item.keys)
            return dashes or [ITEM] if is_another else self._enter_list(len(self.blocks) - 1, line, ())
        if line.dashes.startswith(ITS_VALUE if block.awaits_value else LONG_KEY):
            block.awaits_value = not block.awaits_value
            return [line.dashes[0], *[ITEM] * line.dashes.count(ITEM)]
        if dashes and block.keys and line.word in STEPS.openers:
            raise InputError("This step has no 'steps:' line above it.", "Add one before the first step.", number)
        return [] if block.keys else dashes

    def _notice_list(self, line: Line) -> None:
        """Steps or rounds under a key of the student's own are still steps or rounds."""
        owner = self.blocks[-2] if self.blocks[-1].key == ITEM else self.blocks[-1]
        if owner.key not in ("", ITEM, "exercises") and not (owner.listing or owner.keys):
            owner.listing = STEPS if line.word in STEPS.keys else ROUNDS


def _among_steps(lines: list[Line]) -> list[bool]:
    """By line number, whether the next of our keys is one that only a step or a round has."""
    found = [False]
    for line in reversed(lines):
        found.append(line.word in _AMONG_STEPS if line.word in KEYWORDS else found[-1])
    return found[::-1]


def _only_counts(line: Line) -> bool:
    is_numbered = line.word[-1:].isdigit() and bool(re.fullmatch(r"(?:step|round)?[ _]*\d+", line.word))
    return is_numbered and line.value[:1] in ("", "#")
