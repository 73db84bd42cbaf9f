"""Where each line of an answer belongs. Its key decides where it can; otherwise, its indentation does, loosely."""

import re
from dataclasses import dataclass, field

from exercises.files.errors import InputError
from exercises.files.yaml_nodes import MAX_DEPTH
from grader.reading.keys import ANSWER_KEYS, KEYWORDS, ROUNDS, SETTINGS, STEPS, Listing
from grader.reading.lines import Line

_ITEM = "-"
_EXERCISE_KEYS = frozenset((*ANSWER_KEYS, *SETTINGS, "exercise", "set"))


@dataclass
class _Block:
    """A key with no value beside it, or a dash, that later lines may belong to."""

    key: str
    column: int  # where it was typed
    indent: int  # what the lines inside it are given
    listing: Listing | None = None  # if it holds steps or rounds
    keys: dict[str, int] = field(default_factory=dict)  # those inside it so far, and where they were typed
    last_item: "_Block | None" = None
    is_value: bool = False  # an item that holds one value, and so no keys
    awaits_value: bool = False  # after a key written with ?

    @property
    def margin(self) -> int:
        """Where its first key was typed."""
        return next(iter(self.keys.values()), 0)


class Outline:
    def __init__(self) -> None:
        self.blocks = [_Block("", -1, 0)]  # those that are open, from the whole file inwards

    def place(self, line: Line, next_keyword: str, has_value: bool) -> str:
        """The spaces and dashes that put the line where it belongs, in valid YAML."""
        dashes = self._close_blocks(line, next_keyword)
        head = " " * self.blocks[-1].indent
        for index, dash in enumerate(dashes):
            item = _Block(_ITEM, line.indent + 2 * index if line.dashes else line.indent - 1, len(head) + 2)
            if dash == _ITEM:
                self.blocks[-1].last_item = item
            self._open(item, line)
            head += f"{dash} "
        if (line.key or not dashes) and not self.is_heading(line):
            self.blocks[-1].keys.setdefault(line.word, line.column)
            if not has_value:
                listing = {STEPS.name: STEPS, ROUNDS.name: ROUNDS}.get(line.word)
                self._open(_Block(line.word, line.column, len(head) + 2, listing), line)
        elif has_value:
            self.blocks.pop().is_value = True
        return head

    def is_heading(self, line: Line) -> bool:
        """Whether the line just placed only counts the steps or rounds, as `Step 2:` does."""
        opens_an_item = self.blocks[-1].key == _ITEM and not self.blocks[-1].keys
        return opens_an_item and self.blocks[-2].listing is not None and _only_counts(line)

    def _open(self, block: _Block, line: Line) -> None:
        if len(self.blocks) > MAX_DEPTH:
            raise InputError(f"Nesting goes past the limit of {MAX_DEPTH} levels.", "", line.number)
        self.blocks.append(block)

    def _close_blocks(self, line: Line, next_keyword: str) -> list[str]:
        """Leave the line's own block innermost, and return the dashes that the line needs there."""
        if self._is_row(line):
            return self._by_indentation(line, 0)
        for listing in (ROUNDS, STEPS):
            if (depth := self._depth_of(listing)) and self._belongs_to(listing, depth, line):
                return self._enter_list(depth, line, listing.openers)
        exercises = next((depth for depth, block in enumerate(self.blocks) if block.key == "exercises"), 0)
        if exercises and (line.word == "exercise" or (line.word == "problem" and line.dashes)):
            return self._enter_list(exercises, line, ("exercise",))
        if (exercise := self._exercise_of(line)) is not None:
            del self.blocks[exercise + 1 :]
            return []
        is_among_steps = next_keyword != "distances" and (STEPS.holds(next_keyword) or ROUNDS.holds(next_keyword))
        return self._by_indentation(line, self._depth_of(STEPS) if is_among_steps else 0)

    def _is_row(self, line: Line) -> bool:
        """Whether a capitalised key, indented under a table's, is a name such as Split or Centre."""
        tables = (block for block in self.blocks if block.key in ("distances", "values"))
        return line.word in KEYWORDS and line.key != line.word and any(block.column < line.indent for block in tables)

    def _depth_of(self, listing: Listing) -> int:
        """0 if no such list is open."""
        return next((depth for depth, block in enumerate(self.blocks) if block.listing is listing), 0)

    def _belongs_to(self, listing: Listing, depth: int, line: Line) -> bool:
        if line.word != "distances":
            return listing.holds(line.word) or (line.word.startswith(listing.one) and _only_counts(line))
        # In line with the exercise's keys, it is the starting matrix, unless the steps are not indented either.
        margin, step = self.blocks[depth - 1].margin, self.blocks[depth].last_item
        is_unindented = step is not None and any(column <= line.column for column in step.keys.values())
        return listing is STEPS and (line.indent >= margin if line.dashes else line.column > margin or is_unindented)

    def _enter_list(self, depth: int, line: Line, openers: tuple[str, ...]) -> list[str]:
        """A dash begins an item, and so does a heading, or an opening key that the last item has already."""
        del self.blocks[depth + 1 :]
        last = self.blocks[depth].last_item
        if last is None or last.is_value or line.dashes or _only_counts(line):
            return [_ITEM]
        if line.word in openers and line.word in last.keys:
            return [_ITEM]
        self.blocks.append(last)
        return []

    def _exercise_of(self, line: Line) -> int | None:
        """The depth of the exercise that this key is part of, however it is indented."""
        if line.word not in ANSWER_KEYS:
            return None
        for depth, block in enumerate(self.blocks):
            if (
                "exercises" not in block.keys
                and (block.key == _ITEM or not depth)
                and _EXERCISE_KEYS & block.keys.keys()
            ):
                begins_an_item = line.dashes and (line.word == "distances" or line.indent < block.margin)
                return None if begins_an_item else depth
        return None

    def _by_indentation(self, line: Line, least_depth: int) -> list[str]:
        while len(self.blocks) > least_depth + 1 and not _encloses(self.blocks[-1], line):
            self.blocks.pop()
        self._notice_list(line)
        block, dashes = self.blocks[-1], line.dashes.split()
        dashes[1:] = [dash for dash in dashes[1:] if dash == _ITEM]
        if dashes[:1] == [":" if block.awaits_value else "?"] and not (block.listing or block.last_item):
            block.awaits_value = not block.awaits_value
            return dashes
        dashes = dashes if dashes[:1] == [_ITEM] else []
        if block.listing or block.last_item:
            is_another = not line.key or not (block.last_item and block.last_item.keys)
            return dashes or [_ITEM] if is_another else self._enter_list(len(self.blocks) - 1, line, ())
        if dashes and block.keys and line.word in STEPS.openers:
            raise InputError("This step has no 'steps:' line above it.", "Add one before the first step.", line.number)
        return [] if block.keys else dashes

    def _notice_list(self, line: Line) -> None:
        """Steps or rounds under a key of the student's own are still steps or rounds."""
        owner = self.blocks[-2] if self.blocks[-1].key == _ITEM else self.blocks[-1]
        if owner.key not in ("", _ITEM, "exercises") and not (owner.listing or owner.keys) and line.word != "distances":
            owner.listing = next((listing for listing in (STEPS, ROUNDS) if listing.holds(line.word)), None)


def _encloses(block: _Block, line: Line) -> bool:
    if line.dashes.startswith(_ITEM):  # a list may be level with its key, and an item with keys holds no list
        return block.column < line.indent and not block.keys if block.key == _ITEM else block.column <= line.indent
    return block.column < line.indent


def _only_counts(line: Line) -> bool:
    return line.value[:1] in ("", "#") and bool(re.fullmatch(r"(?:step|round)?[ _]*\d+", line.word))
