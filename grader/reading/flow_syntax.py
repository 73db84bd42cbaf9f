"""Rows typed on one line, such as `{C: min(5,6), D: 2,5}`, which YAML would split in the wrong places."""

from contextlib import suppress

from exercises.files.brackets import depth_of, outside_brackets, unwrapped
from exercises.files.errors import InputError, quoted
from exercises.files.yaml_nodes import MAX_DEPTH, Node, flow_text, parse_yaml

Entries = list[tuple[str, Node]]

# A space separates entries too when a new `name:` or `name=` follows a number.
_SEPARATORS = r"[,;\n]|(?<=\d) (?=[^\W\d]\w{0,40} ?[:=])"


def split_key(text: str) -> tuple[str | None, str]:
    """`key: value` at its first colon outside brackets. The key is None if there is no such colon."""
    for colon in outside_brackets(text, ":") if ":" in text else ():
        return text[: colon.start()], text[colon.end() :]
    return None, text


def unquoted(text: str) -> str:
    text = text.strip()
    if len(text) < 2 or text[0] not in "\"'" or text[0] != text[-1]:
        return text
    inside = text[1:-1]
    if "\\" in inside or text[0] in inside or "\n" in inside:
        with suppress(InputError):
            return parse_yaml(text).text
    return inside


def _pieces(text: str, line: int) -> list[tuple[str, int]]:
    pieces, start = [], 0
    for end in [*(separator.start() for separator in outside_brackets(text, _SEPARATORS)), len(text)]:
        piece = text[start:end]
        if piece.strip():
            pieces.append((piece, line))
        line += text.count("\n", start, end + 1)
        start = end + 1
    return pieces


def _inside(node: Node, brackets: str) -> tuple[str | None, int]:
    leading = len(node.text) - len(node.text.lstrip())
    return unwrapped(node.text, brackets), node.line + node.text.count("\n", 0, leading)


def items(node: Node) -> list[Node] | None:
    """The items of a list, whether YAML read it or it was typed as `[a, b]`."""
    if "[" not in node.text:
        return node.items
    inside, line = _inside(node, "[]")
    return None if inside is None else [Node(at, unquoted(piece)) for piece, at in _pieces(inside, line)]


def entries(node: Node, keywords: bool = False) -> Entries | None:
    """The names and values of a mapping, whether YAML read it or it was typed as `a: 1, b = 2`.

    A piece with no name belongs to the next name (`42,43: 15`) or to the last value (`c: 2,5`).
    With `keywords` the names are single words, so it always belongs to the last value.
    """
    if node.pairs is not None:
        return [(key.text.strip() or as_text(key), value) for key, value in node.pairs]
    if node.items is not None:
        return None
    inside, line = _inside(node, "()" if node.text.startswith("(") and ":" in node.text else "{}")
    found: Entries = []
    loose: list[str] = []
    for piece, at in _pieces(node.text, node.line) if inside is None else _pieces(inside, line):
        key, value = split_key(piece)
        for equals in outside_brackets(piece, "=") if key is None and not keywords else ():
            key, value = piece[: equals.start()], piece[equals.end() :]
            break
        if key is None:
            loose.append(piece)
            continue
        starts_afresh = key[:1].isspace() or not key[:1].isdigit()
        while found and loose and (keywords or at > found[-1][1].line or (loose[0][0].isdigit() and starts_afresh)):
            found[-1][1].text += "," + loose.pop(0)
        found.append((unquoted(",".join([*loose, key])), Node(at, unquoted(value))))
        loose = []
    if found:
        found[-1][1].text = ",".join([found[-1][1].text, *loose])
    return found if found or (inside is not None and not loose) else None


def as_text(node: Node) -> str:
    return _unescaped(node) if node.text else flow_text(node, _unescaped)


def _unescaped(scalar: Node) -> str:
    """A typed list is taken apart only to undo the escapes of its quoted items."""
    listed = items(scalar) if "\\" in scalar.text and scalar.text.count("[") < MAX_DEPTH else None
    return scalar.text.strip() if listed is None else as_text(Node(scalar.line, items=listed))


def open_bracket(node: Node) -> InputError | None:
    """The fault, if a list or mapping is begun and never ended."""
    if node.text[:1] in ("[", "{") and depth_of(node.text) > 0 and unwrapped(node.text, "[]", "{}") is None:
        return node.error(f"{quoted(node.text)} opens a bracket that it never closes.", "Pair the brackets.")
    return None
