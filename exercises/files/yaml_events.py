"""Nodes from PyYAML's events, and its errors in words that say what to do."""

import yaml

from exercises.files.errors import InputError
from exercises.files.yaml_nodes import Anchors, Node, check_depth

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def compose(text: str, first_line: int, anchors: Anchors) -> Node:
    composer = _Composer(first_line, anchors)
    try:
        for event in yaml.parse(text, _LOADER):
            composer.take(event)
    except yaml.YAMLError as error:
        raise _syntax_error(error, text, first_line) from None
    filled = [document for document in composer.siblings if not document.is_blank]
    if len(filled) > 1:
        raise filled[1].error("A second YAML document starts here.", "Remove the '---' line above it.")
    return (filled or composer.siblings or [Node(first_line)])[0]


class _Composer:
    """Builds nodes from PyYAML's events. Its own composer recurses, and deep nesting can crash it."""

    def __init__(self, first_line: int, anchors: Anchors) -> None:
        self.first_line, self.anchors = first_line, anchors
        self.siblings: list[Node] = []  # in the innermost open collection, or else the documents
        self.open: list[tuple[yaml.CollectionStartEvent, list[Node]]] = []  # each with its own siblings

    def take(self, event: yaml.Event) -> None:
        if isinstance(event, yaml.ScalarEvent):
            self._add(Node(self._line(event), event.value), event.anchor)
        elif isinstance(event, yaml.CollectionStartEvent):
            self.open.append((event, self.siblings))
            self.siblings = []
            check_depth(len(self.open), self._line(event))
        elif isinstance(event, yaml.CollectionEndEvent):
            self._close()
        elif isinstance(event, yaml.AliasEvent):
            self.siblings.append(self.anchors.resolve(event.anchor or "", self._line(event), len(self.open)))

    def _close(self) -> None:
        children = self.siblings
        start, self.siblings = self.open.pop()
        if isinstance(start, yaml.SequenceStartEvent):
            self._add(Node(self._line(start), items=children), start.anchor)
        else:
            self._add(
                Node(self._line(start), pairs=list(zip(children[::2], children[1::2], strict=True))), start.anchor
            )

    def _add(self, node: Node, anchor: str | None) -> None:
        if anchor:
            self.anchors.named[anchor] = node
        self.siblings.append(node)
        self.anchors.count(1, node.line)

    def _line(self, event: yaml.Event) -> int:
        return self.first_line + (event.start_mark.line if event.start_mark else 0)


def _syntax_error(error: yaml.YAMLError, text: str, first_line: int) -> InputError:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        lines = text.split("\n")
        odd = next((n for n, line in enumerate(lines, first_line) if not "".join(line.split()).isprintable()), None)
        return InputError("The file holds a control character.", "Type that line again.", odd)
    context, mark = error.context or "", error.problem_mark
    if "flow" in context or "quoted" in context:
        mark, fix = error.context_mark or mark, "Close each bracket and quote, and put commas between items."
    elif "simple key" in context:
        mark, fix = error.context_mark or mark, "Write the line as 'key: value', or start a comment with #."
    elif "\t" in text.split("\n")[min(mark.line, text.count("\n"))]:
        fix = "Indent with spaces, not tabs."
    else:
        fix = "Line it up with the keys beside it, and put text that holds ': ' in quotes."
    return InputError(f"This is not valid YAML ({error.problem}).", fix, first_line + mark.line)
