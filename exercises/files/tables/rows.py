"""Text cut into rows of cells: Markdown, LaTeX, CSV, tabs, or only spaces."""

import csv
import re
from typing import NamedTuple

from exercises.files.brackets import outside_brackets, split_outside, unwrapped
from exercises.files.errors import InputError, quoted
from exercises.files.tables.cells import Row, Span, is_heading_row, is_value
from solutions_engine.problem import MAX_POINTS

MAX_ROWS = 2 * MAX_POINTS  # leaves room for titles and notes
MAX_ROW_LENGTH = 20_000  # characters
_UNFINISHED = ("=", "≈", "+", "*", "/", "√", "sqrt", "×", "^")
_CONTINUES = ("=", "≈", "+", "*", "/", "×", "^")
_MIXED_NUMBER = r"-?\d+ \d+/\d+"
_DRAWN = " \t|+:=_-─━═┼├┤┌┐└┘┬┴╋┏┓┡┩┳╇"
_LATEX_FRAME = (
    r"\\begin\{(?:array|tabular)\}(?:\[\w\])?\{(?:[^{}]|\{[^{}]*\})*\}|\\(?:begin|end|cline|caption|label)\{[^{}]*\}"
    r"|\\(?:hline|toprule|midrule|bottomrule|centering|[][])|\\(?:left|right)[][().|]|\$"
)
_LATEX_FONT = r"\\(?:text(?:bf|it|rm)?|math(?:bf|it|rm)|boldsymbol|boxed|underline|emph)\{((?:[^{}]|\{[^{}]*\})*)\}"


class _Line(NamedTuple):
    number: int
    text: str


def check_width(text: str, first_line: int) -> None:
    for line, row in enumerate(text.split("\n"), first_line):
        if len(row) > MAX_ROW_LENGTH:
            raise InputError(f"This row is longer than the limit of {MAX_ROW_LENGTH:,} characters.", "", line)


def split_rows(text: str, first_line: int) -> list[Row]:
    check_width(text, first_line)
    is_latex = "&" in text and ("\\\\" in text or "\\begin" in text)
    lines = _latex_lines(text, first_line) if is_latex else _filled_lines(text, first_line)
    check_size(len(lines), first_line)
    if is_latex:
        return [Row(number, [cell.strip() for cell in row.split("&")]) for number, row in lines]
    if _is_used("|", lines):
        return _between_bars(lines)
    if _is_used("\t", lines):
        return _without_indent(_delimited(lines, "\t"))
    for separator in ";&,":
        rows = _delimited(lines, separator)
        if _is_used(separator, lines) and _is_cut_between_cells(rows, separator):
            return rows
    return [split_words(row, number) for number, row in lines]


def check_size(rows: int, line: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"This table has {rows:,} rows or points.", f"The limit is 2 to {MAX_POINTS} points.", line)


def _filled_lines(text: str, first_line: int) -> list[_Line]:
    """Without the empty lines, and the rules drawn across the table."""
    lines: list[_Line] = []
    for number, row in enumerate(text.split("\n"), first_line):
        if lines and '"' in row and lines[-1].text.count('"') % 2:  # a spreadsheet's cell with a line break in it
            lines[-1] = _Line(lines[-1].number, f"{lines[-1].text} {row}")
        elif row.strip():
            lines.append(_Line(number, row))
    if (
        len(lines) > 2
        and "|" in lines[1].text
        and re.fullmatch(r"(?:\|?\s*:?-+:?\s*)(?:\|\s*:?-+:?\s*)*\|?", lines[1].text.strip())
    ):
        del lines[1]  # Markdown's rule, where one dash is enough
    return [line for line in lines if line.text.strip(_DRAWN) or not re.search("--|==|[─━═]", line.text)]


def _latex_lines(text: str, first_line: int) -> list[_Line]:
    lines = []
    for number, typed in enumerate(text.split("\n"), first_line):
        plain = re.sub(_LATEX_FONT, r"\1", re.sub(_LATEX_FRAME, "", typed))
        plain = re.sub(r"\\([{}_])", r"\1", re.sub(r"_\{?(\d+)\}?", r"\1", plain) if "$" in typed else plain)
        lines += [_Line(number, row) for row in plain.split("\\\\") if row.strip()]
    return lines


def _is_used(separator: str, lines: list[_Line]) -> bool:
    """Whether it is in the last line or in several: a title may have one by chance."""
    has_it = [separator in line.text.strip() for line in lines]
    return any(has_it[-1:]) or sum(has_it) > 1


def _between_bars(lines: list[_Line]) -> list[Row]:
    opened = sum(line.text.lstrip().startswith("|") for line in lines)
    edge = "|" if opened > 1 or opened == len(lines) else ""  # one alone follows an empty corner
    rows = []
    for number, text in lines:
        cells = text.strip().removeprefix(edge).removesuffix("|").split("|")
        rows.append(Row(number, [_without_bold(cell.strip()) for cell in cells]))
    return rows


def _without_bold(cell: str) -> str:
    return cell[2:-2] if len(cell) > 4 and cell[:2] == cell[-2:] == "**" else cell


def _delimited(lines: list[_Line], separator: str) -> list[Row]:
    """A spreadsheet quotes a cell that holds the separator. A person brackets it, as in `min(2, 3)`."""
    rows = []
    for number, text in lines:
        if '"' in text or separator == "\t":
            cells = next(csv.reader([text.replace("\0", "")], delimiter=separator, skipinitialspace=True))
        else:
            cells = split_outside(text, separator)
        rows.append(Row(number, [cell.strip(" \t\\") for cell in cells]))
    return rows


def _without_indent(rows: list[Row]) -> list[Row]:
    """Tabs before every row only indent."""
    indent = min(next((i for i, cell in enumerate(row.cells) if cell), len(row.cells)) for row in rows)
    return [row.after(indent) for row in rows]


def _is_cut_between_cells(rows: list[Row], separator: str) -> bool:
    """False if spaces part the cells, and the separator is within them: `B 1,5` and `A,B 0 2`."""
    cut = [row for row in rows if len(row.cells) > 1]
    if all(_runs_on(row.cells[0]) for row in cut):
        return False
    is_csv = len({len(row.cells) for row in rows}) == 1 and is_heading_row(rows[0]) and not _runs_on(rows[-1].cells[-1])
    if separator != "," or is_csv:
        return True
    two_values = any(
        sum(map(is_value, split_words(cell).cells)) > 1 for row in cut for cell in row.cells if " " in cell
    )
    last_cut = rows.index(cut[-1])
    return not two_values and not any(
        _runs_on(row.cells[-1]) for row in rows[rows.index(cut[0]) + 1 : last_cut + 1] or cut
    )


def _runs_on(cell: str) -> bool:
    """Whether this is something, a space, and then a value."""
    words = split_words(cell).cells
    return len(words) > 1 and is_value(words[-1])


def split_values(text: str, line: int) -> list[str]:
    """The values of one item.

    >>> [split_values(text, 1) for text in ("(1,5; 2)", "1,5, 2", "(1,5)", "1 5")]
    [['1,5', '2'], ['1,5', '2'], ['1', '5'], ['1', '5']]
    """
    inside = unwrapped(text, "()", "[]", "{}")
    typed = (text if inside is None else inside).strip().rstrip(",;")
    if inside is None and re.fullmatch(r"-?\d+,\d+", typed):
        raise InputError(f"{quoted(text)} could be one coordinate or several.", "Write [1, 5] or 1.5.", line)
    for separator in (";", r",\s"):
        if len(parts := split_outside(typed, separator)) > 1:
            return parts
    words = [typed] if re.fullmatch(_MIXED_NUMBER, typed) else split_words(typed).cells
    return words if len(words) > 1 else split_outside(typed, ",")


def split_words(text: str, line: int = 0) -> Row:
    """Split at spaces, keeping `sqrt 8`, `(4, 10)`, `√8 ≈ 2.83` and `√8 (2.83)` whole."""
    text = text.expandtabs() + " "
    spans: list[Span] = []
    start = 0
    for space in outside_brackets(text, r"\s+"):
        word = text[start : space.start()]
        if spans and word and _continues(text[spans[-1].start : spans[-1].end], word):
            spans[-1] = Span(spans[-1].start, space.start())
        elif word:
            spans.append(Span(start, space.start()))
        start = space.end()
    if text[start:].strip():  # a bracket was left open
        spans.append(Span(start, len(text) - 1))
    cells = [text[start:end].rstrip(",;") for start, end in spans]
    return Row(line, [re.sub(r'^"(.*)"$', r"\1", cell) for cell in cells], spans)


def _continues(before: str, word: str) -> bool:
    if word[0] == "(" and word[-1] == ")" and is_value(before):
        return bool(re.fullmatch(r"\([\d.]+\)|\((?:\d*\*?(?:√|sqrt))[^+]*\)", word))
    return before.endswith(_UNFINISHED) or word.startswith(_CONTINUES)
