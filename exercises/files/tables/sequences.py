"""Aligned sequences: FASTA, PHYLIP, or a name and its letters on each line."""

import re

from exercises.files.naming import MAX_LABEL
from exercises.files.tables.cells import DataTable, Row, is_index
from exercises.files.tables.rows import split_rows

_LETTERS = r"[A-Za-z*.?\s-]*"
_HEADING = r"(?i)(?:dna |protein |aligned )?(?:seq|sequences?|alignment|dna)"


def read_fasta(text: str, first_line: int) -> DataTable | None:
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), first_line) if line.strip()[:1] not in ";"]
    if not lines or not lines[0][1].startswith(">"):
        return None
    names: list[str] = []
    rows: list[Row] = []
    for number, line in lines:
        if line.startswith(">"):
            names.append(_fasta_name(line[1:].strip()))
            rows.append(Row(number, []))
        elif re.fullmatch(_LETTERS, line):
            rows[-1].cells.append(line)
        else:
            return None  # the > was a program's prompt
    return DataTable("sequences", rows, names)


def _fasta_name(title: str) -> str:
    """The whole title if it is short, and otherwise its first word."""
    name = title if len(title) <= MAX_LABEL else title.split()[0]
    return name.strip("|").replace("|", "_")[:MAX_LABEL]


def looks_like_sequences(text: str) -> bool:
    """Whether the lines after the first end in runs of capitals or of bases."""
    lines = [line for line in text.split("\n") if line.strip()][1:]
    if any(re.search(r"\d[\s,;|]+-?\d", line) for line in lines):
        return False  # numbers, and then perhaps a name in capitals
    ending = r"(?:[A-Z*-]{4}|[acgtu-]{4}|(?:[\s,;|]+[ACGTU-]){4})[\s\"|,;]*$"
    return bool(lines) and all(re.search(ending, line[-100:]) and re.search("[A-Za-z]", line[-8:]) for line in lines)


def read_sequences(text: str, first_line: int) -> DataTable:
    rows = [Row(row.line, list(filter(None, row.cells))) for row in split_rows(text, first_line) if any(row.cells)]
    count = None
    if rows and len(rows[0].cells) == 2 and all(re.fullmatch("[0-9]{1,4}", cell) for cell in rows[0].cells):
        count, rows = int(rows[0].cells[0]), rows[1:]  # PHYLIP gives the number of sequences, and their length
    elif rows and (is_index(rows[0].cells[1:]) or is_index(rows[0].cells) or re.fullmatch(_HEADING, rows[0].cells[-1])):
        rows = rows[1:]
    first, later = rows[: count or None], rows[count:] if count else []
    lengths = list(map(_name_length, first))
    names = [" ".join(row.cells[:length]).rstrip(":") for row, length in zip(first, lengths, strict=True)]
    letters = [row.after(length) for row, length in zip(first, lengths, strict=True)]
    for index, row in enumerate(later):  # PHYLIP goes on in further blocks, with no names
        letters[index % len(letters)].cells.extend(row.cells)
    return DataTable("sequences", letters, names if any(names) else ())


def _name_length(row: Row) -> int:
    """`Homo sapiens ACGT` has a name of two words, since its letters are in capitals."""
    if len(row.cells) == 1:
        return 0
    worded = [index for index, cell in enumerate(row.cells, 1) if row.cells[-1].isupper() and cell != cell.upper()]
    numbered = [index for index, cell in enumerate(row.cells[:-1], 1) if cell.isdigit() and row.cells[-1].isalpha()]
    return max([1, *worded, *numbered])
