"""Points written as in a sentence: `A(1, 1), B = (8, 2) and C: [3; 4]`, `A: 1, 1`, or `{18, 22, 25}`."""

import re

from exercises.files.brackets import split_outside
from exercises.files.errors import InputError, quoted
from exercises.files.tables.cells import DataTable, Row, is_value, is_word
from exercises.files.tables.rows import check_size, split_values, split_words

_BRACKETED = re.compile(r"(?<!sqrt)(?<!√)(?<!frac)[(\[<]([^()\[\]<>]{1,4000})[)\]>]")
_BETWEEN = r"[,;\n{}\[\]&]|\band\b|\barray\(|\)"
_NAMED = r"((?:[^:=,;|\t(]|\([^()]{1,80}\)){1,80}?) *[:=]\s*(.+)"


def listed_rows(text: str, first_line: int) -> DataTable | None:
    """The items with their values, unless the text is a table. What the values are is left to the caller."""
    text = re.sub(r"^(\s*)\w+ ?= ?(?=\{|\[[^\]]*;)", r"\1", text.replace("$", ""))  # X = {...}
    text = re.sub(r" ?(?:=|<-) ?c\(", "=(", text)  # R's vectors
    return _bracketed(text, first_line) or _named(text, first_line) or _on_a_line(text, first_line)


def _bracketed(text: str, first_line: int) -> DataTable | None:
    groups = [group for group in _BRACKETED.finditer(text) if is_value(group[1])]
    check_size(len(groups), first_line)
    if len(groups) < 2 or any(map(str.isalnum, text[groups[-1].end() :].partition("\n")[0])):
        return None
    names: list[str] = []
    rows: list[Row] = []
    start, line = 0, first_line
    for group in groups:
        before = text[start : group.start()]
        *earlier, name = re.split(_BETWEEN, before.rstrip(" \t,;") if "\n" in before else before)
        if rows and any(map(str.isalnum, "".join(earlier))):
            return None
        line += before.count("\n")
        names.append(name.strip(" \t|:=-•*.\"'"))
        rows.append(Row(line, split_values(f"({group[1]})", line)))
        line, start = line + group[0].count("\n"), group.end()
    if re.search(r"\d", text[start:]) or (any(names) and not all(names[1:])):
        return None
    introduction = ": " if any(" " in name for name in names[1:]) else " "
    names[0] = names[0].rpartition(introduction)[2] if len(names[0].split()) > 2 else names[0].rpartition(": ")[2]
    return DataTable("", rows, names if all(names) else ())


def _named(text: str, first_line: int) -> DataTable | None:
    """`A: 1, 1` on each line, or `A = 1, B = 4` on one."""
    names, rows = [], []
    for line, typed in enumerate(text.split("\n"), first_line):
        for piece in split_outside(typed.strip().strip("{}"), r"(?:[,;]|\sand)\s*(?=[^\W\d][\w ]{0,40}[:=])"):
            named = re.fullmatch(_NAMED, piece)
            if named and is_value(named[2]):
                names.append(named[1].strip("\"'"))
                rows.append(Row(line, split_values(named[2], line)))
                check_size(len(rows), line)
            elif piece:
                return None
    return DataTable("", rows, names) if rows else None


def _on_a_line(text: str, first_line: int) -> DataTable | None:
    """One line of numbers is so many points on a number line."""
    typed = re.sub(r",? and ", ", ", text.strip())
    if "\n" in typed or is_word(typed) or not typed:
        return None
    line = first_line + text.count("\n", 0, len(text) - len(text.lstrip()))
    values = split_values(typed.strip("|").replace("|", ";"), line)
    check_size(len(values), line)
    if all(re.fullmatch(r"\d+,\d+", value) for value in values):
        raise InputError(f"{quoted(values[0])} could be one coordinate or two.", "Write (1, 5) or 1.5.", line)
    return DataTable("", [Row(line, split_words(value).cells) for value in values if value])
