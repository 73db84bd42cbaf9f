"""What programs print around and within a table: R, pandas, numpy and PHYLIP."""

import re

from exercises.files.tables.cells import Row, is_value, is_word
from exercises.files.tables.rows import split_words

_NOT_DATA = r">|# |//|```|sep=.$|\[\d+ rows x |(?:In|Out) ?\[\d*\]:|<(?:chr|dbl|int|fct)>|Metric :|Number of objects :"
_PHYLIP_NAME = 10  # characters, after which a value may follow with no space


def without_prompts(text: str) -> str:
    """The same lines, without comments, the commands that printed the table, and R's bracketed indices."""
    lines = text.split("\n")
    if all(re.match(r"\s*#[#>]|\s*$", line) for line in lines):  # as knitr prints it
        lines = [re.sub(r"#[#>]", "", line, count=1) for line in lines]
    text = "\n".join("" if re.match(_NOT_DATA, line.strip()) else line.removesuffix(" \\") for line in lines)
    text = re.sub(r"(?m)^ *\[\d+\] +(?=-?\d)", "", text) if text.count("[") == 1 else text
    return re.sub(r"\[,(\d+)\]|\[(\d+),\]", lambda index: (index[1] or index[2]).rjust(len(index[0])), text)


def unfolded(text: str) -> str:
    """A table too wide for the screen is printed as several blocks of columns. Put them side by side again."""
    lines = text.expandtabs().split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip()]
    margin = min((_indent(lines[index]) for index in filled), default=0)
    tops = [place for place, index in enumerate(filled) if _indent(lines[index]) > margin]
    height = tops[1] if len(tops) > 1 else 0
    if height < 3 or len(filled) % height or tops != list(range(0, len(filled), height)):
        return text
    first, *others = ([lines[index] for index in filled[top : top + height]] for top in tops)
    for block in others:
        cut = max(
            (c for c in range(_indent(block[0])) if all(not line[c : c + 1].strip() for line in block)), default=0
        )
        if cut <= margin or any(a[:cut].strip() != b[:cut].strip() for a, b in zip(first, block, strict=True)):
            return text
        width = max(map(len, first))
        first = [left.ljust(width) + right[cut:] for left, right in zip(first, block, strict=True)]
    return "\n" * filled[0] + "\n".join(first)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def phylip_rows(text: str, first_line: int) -> list[Row] | None:
    """A PHYLIP matrix is the number of items, then a named row for each, which may run over several lines."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), first_line) if line.strip()]
    if len(lines) < 3 or not re.fullmatch(r"[0-9]{1,4}", lines[0][1].strip()):
        return None
    size, margin = int(lines[0][1]), min(_indent(line) for _, line in lines[1:])
    rows: list[Row] = []
    for number, line in lines[1:]:
        row = split_words(_spaced_after_name(line[margin:]), number)
        if rows and len(lines) > size + 1 and all(map(is_value, row.cells)) and not row.cells[0].isdigit():
            rows[-1] = Row(rows[-1].line, rows[-1].cells + row.cells, [*rows[-1].spans, *row.spans])
        else:
            rows.append(row)
    is_named = any(is_word(row.cells[0]) for row in rows) or all(len(row.cells) == size + 1 for row in rows)
    return rows if len(rows) == size and is_named else None


def _spaced_after_name(line: str) -> str:
    name, rest = line[:_PHYLIP_NAME], line[_PHYLIP_NAME:]
    is_joined = is_word(name.rpartition(" ")[2]) and re.match(r"\d+\.\d+(?:\s|$)", rest)
    return f"{name} {rest}" if is_joined else line
