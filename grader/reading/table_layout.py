"""A matrix typed as rows: which row and column each entry belongs to."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from exercises.files.errors import InputError, quoted
from grader.reading.flow_syntax import outside_brackets
from grader.reading.names import Names
from solutions_engine.clusters import Cluster, union
from solutions_engine.problem import MAX_POINTS

EMPTY = frozenset(("", "-", "--", "---", "–", "—", "_", "__", "___", "?", ".", "...", "…", "*", "x", "X", "~", "null"))
_SPACES = r"[(\[{}\])]|\s+"
_COMMAS = r"[(\[{}\]),]"
_UNFINISHED = ("=", "≈", "+", "*", "/", "√", "sqrt", "×", "^")
_CONTINUES = ("=", "≈", "+", "*", "/", "×", "^")
_FIX = "Put | between the cells, with the names in the first row and column."
# Whether a row holds the column that lies this far after it in the order of the clusters.
_SHAPES: tuple[Callable[[int], bool], ...] = (
    lambda ahead: True,
    lambda ahead: ahead < 0,
    lambda ahead: ahead <= 0,
    lambda ahead: ahead > 0,
    lambda ahead: ahead >= 0,
    lambda ahead: ahead != 0,
)


class Row(NamedTuple):
    line: int
    cells: list[str]
    spans: Sequence[tuple[int, int]] = ()  # where each cell sits, when only spaces separate them


Placed = tuple[Cluster, Cluster, str, int]  # row, column, text, line
NamedRows = list[tuple[Cluster, Row]]


def _is_rule(row: str) -> bool:
    """A line drawn across the table."""
    is_drawn = ("--" in row or "==" in row) and not row.strip(" \t|+:=_-")
    return is_drawn or ("\\" in row and row.lstrip().startswith(("\\hline", "\\begin", "\\end")) and "&" not in row)


def split_rows(text: str, line: int) -> list[Row]:
    lines = [(n, row) for n, row in enumerate(text.split("\n"), line) if row.strip() and not _is_rule(row)]
    if len(lines) > MAX_POINTS + 1:
        raise InputError(f"This table has more than {MAX_POINTS + 1} rows.", _FIX, line)
    if "|" in text:
        lines = [(n, re.sub(r"\*\*([^*|]+)\*\*(?= *\|)", r"\1", row)) for n, row in lines] if "**" in text else lines
        edge = "|" * ([row.lstrip()[0] for _, row in lines].count("|") > (len(lines) > 1))
        rows = [(n, row.strip().removeprefix(edge).removesuffix("|")) for n, row in lines]
        return [Row(n, [cell.strip() for cell in row.split("|")]) for n, row in rows]
    for separator in ("\t", ";", "&"):
        if (
            all(separator in row.strip() for _, row in lines[-1:])
            or sum(separator in row.strip() for _, row in lines) > 1
        ):
            table = [Row(n, [cell.strip(" \\") for cell in row.split(separator)]) for n, row in lines]
            while separator == "\t" and table and not any(row.cells[:1] != [""] for row in table):
                table = [Row(row.line, row.cells[1:]) for row in table]  # tabs that only indent
            return table
    if (
        lines
        and all(" " not in row.strip() or ", " in row for _, row in lines)
        and any(_commas(r)[1:] for _, r in lines)
    ):
        by_comma = [Row(n, _commas(row)) for n, row in lines]
        if all(len(_words(Row(0, [cell])).cells) <= 1 for row in by_comma for cell in row.cells[1:]):
            return by_comma
    return [_words(Row(n, [row.expandtabs()])) for n, row in lines]


def _commas(text: str) -> list[str]:
    cuts = [-1, *(comma.start() for comma in outside_brackets(text, _COMMAS)), len(text)]
    return [text[start + 1 : end].strip() for start, end in zip(cuts, cuts[1:], strict=False)]


def _words(row: Row) -> Row:
    """Split at spaces, keeping `sqrt 8`, `(4, 10)` and `√8 ≈ 2.83` whole."""
    text = row.cells[0] + " "
    spans: list[tuple[int, int]] = []
    start = 0
    for space in outside_brackets(text, _SPACES):
        word = text[start : space.start()]
        if spans and word and (text.endswith(_UNFINISHED, *spans[-1]) or word.startswith(_CONTINUES)):
            spans[-1] = spans[-1][0], space.start()
        elif word:
            spans.append((start, space.start()))
        start = space.end()
    if text[start:].strip():  # a bracket was left open
        spans.append((start, len(text) - 1))
    return Row(row.line, [text[start:end].rstrip(",") for start, end in spans], spans)


def _is_bare(rows: list[Row], size: int) -> bool:
    """Whether the rows are a whole matrix of values with no names, even if the values could be names."""
    if any(row.cells[0][:1].isalpha() and not row.cells[0].startswith("sqrt") for row in rows):
        return False
    lengths = [len(row.cells) for row in rows]
    if lengths in (list(range(1, size)), list(range(size - 1, 0, -1))):
        return True
    is_upper = lengths == list(range(size, 0, -1))
    has_diagonal = is_upper or lengths in ([size] * size, list(range(1, size + 1)))
    return has_diagonal and all(row.cells[0 if is_upper else i].strip("0.") in EMPTY for i, row in enumerate(rows))


class Grid:
    """Places the entries of one table. What it cannot place for certain goes to `faults`."""

    def __init__(self, names: Names, order: Sequence[Cluster] | None) -> None:
        self.names = names
        self.order = order  # of the clusters, where a table that names none can rely on it
        self.faults: list[InputError] = []

    def place(self, rows: list[Row]) -> list[Placed]:
        rows = [row for row in rows if any(row.cells)]
        if not rows:
            return []
        if self._is_handouts(rows):
            return [
                (1 << i, 1 << j, text, line)
                for i, (line, cells, _) in enumerate(rows[1:], 1)
                for j, text in enumerate(cells[1:])
            ]
        if self.order and _is_bare(rows, len(self.order)):
            return self._unnamed(rows, [])
        header = self._header(rows)
        body = rows[1:] if header else rows
        if header and len(body) == 1 and len(body[0].cells) == len(header) and not self._is_named(body[0], header):
            return [
                (column, 0, text, body[0].line) for column, text in zip(header, body[0].cells, strict=True) if column
            ]
        if (header and _is_bare(body, len(header))) or not self._rows_are_named(body, header):
            return self._unnamed(body, header)
        owners = [self.name(row.cells[0], row.line) for row in body]
        body = [Row(row.line, row.cells[1:], row.spans[1:]) for row in body]
        if header:
            return self._under_header(list(zip(owners, body, strict=True)), header, rows[0])
        whole = self.order if self.order and set(owners) < set(self.order) else owners
        return self._by_shape(list(zip(owners, body, strict=True)), list(whole), list(whole))

    def _is_handouts(self, rows: list[Row]) -> bool:
        """Whether this is the triangle that a handout prints, whose layout needs no working out."""
        labels = self.names.problem.labels
        edges = [(cells[0], len(cells)) for _, cells, _ in rows[1:]]
        return rows[0].cells == ["", *labels[:-1]] and edges == list(zip(labels[1:], count(2)))

    def try_name(self, text: str) -> Cluster:
        try:
            return self.names.points(text.removesuffix(":")) if text else 0
        except InputError:
            return 0

    def name(self, text: str, line: int) -> Cluster:
        try:
            return self.names.points(text.removesuffix(":"))
        except InputError as error:
            self.faults.append(InputError(error.cause, error.fix, line))
            return 0

    def _header(self, rows: list[Row]) -> list[Cluster]:
        """The columns' clusters if the first row names them; 0 for a name that cannot be read."""
        cells = rows[0].cells
        # A corner such as "d" may also read as a name, but then it is repeated, or in the other letter case.
        first = self.try_name(cells[0])
        other_case = cells[0] not in self.names.known and cells[-1] in self.names.known
        is_title = cells[0] in ("d", "D") and (other_case or first in map(self.try_name, cells[1:]))
        has_corner = (is_title or not first) and not cells[0].lstrip("-√.")[:1].isdigit()
        texts = cells[has_corner:]
        while texts and not texts[-1]:
            texts = texts[:-1]
        found = [self.try_name(text) for text in texts]
        # Points named by numbers make a row of values look like a header, until one repeats or is no name.
        numeric = all(text[:1].isdigit() or text in EMPTY for text in texts[1:] or texts)
        overlaps = sum(found) != union(found) or (not has_corner and cells[0][0].isalpha() and len(cells) > 1)
        if numeric and (not all(found) or overlaps or (len(rows) == 1 and not has_corner)):
            return []
        if numeric and not has_corner and (len(texts) == 1 or any(c & (c - 1) and self.is_start for c in found)):
            return []
        if 2 * sum(map(bool, found)) < len(found) + (not has_corner):
            return []
        return [cluster or self.name(text, rows[0].line) for cluster, text in zip(found, texts, strict=True)]

    @property
    def is_start(self) -> bool:
        return self.order is not None and len(self.order) == self.names.problem.size

    def _is_named(self, row: Row, header: list[Cluster]) -> bool:
        name = self.try_name(row.cells[0])
        return bool(name) and not (row.cells[0][0].isdigit() and any(name & column for column in header))

    def _rows_are_named(self, body: list[Row], header: list[Cluster]) -> bool:
        firsts = [row.cells[0] for row in body]
        if any(text[:1].isalpha() and not text.lower().startswith(("sqrt", "min", "max")) for text in firsts):
            return True
        owners = [self.try_name(text) for text in firsts]
        if header:
            return 2 * sum(map(bool, owners)) > len(owners)
        is_full = self.order is not None and max(len(row.cells) for row in body) >= len(self.order)
        return all(owners) and sum(owners).bit_count() == sum(c.bit_count() for c in owners) and is_full

    def _unnamed(self, body: list[Row], header: list[Cluster]) -> list[Placed]:
        order = list(header or self.order or ())
        if not body:
            return []
        for owners in (order, order[1:], order[:-1]):
            if len(owners) == len(body) and self._fitting(list(zip(owners, body, strict=True)), order, order):
                return self._by_shape(list(zip(owners, body, strict=True)), order, order)
        self.faults.append(InputError("It is not clear which clusters these rows are for.", _FIX, body[0].line))
        return []

    def _under_header(self, rows: NamedRows, header: list[Cluster], top: Row) -> list[Placed]:
        owners = [owner for owner, _ in rows]
        order = [*(c for c in header if c not in owners), *owners]
        if owners[:1] and owners[0] not in header and set(owners[1:]) <= set(header) and len(owners) > 1:
            order = [owners[0], *header]  # an upper triangle: its first row has no column
        elif set(owners) <= set(header):
            order = header
        lengths = [len(row.cells) for _, row in rows]
        is_lower = lengths == list(range(1, len(rows) + 1)) and order[: len(header)] == header and len(rows) > 1
        has_gaps = any("" in row.cells for _, row in rows)
        if not top.spans and (is_lower or has_gaps or not self._fitting(rows, header, order)):
            return self._by_position(rows, header)
        if not self._fitting(rows, header, order) and (aligned := _aligned(rows, top.spans[-len(header) :])):
            return self._by_position(aligned, header)
        return self._by_shape(rows, header, order)

    def _by_position(self, rows: NamedRows, header: list[Cluster]) -> list[Placed]:
        placed: list[Placed] = []
        for owner, (line, cells, _) in rows:
            if not EMPTY.issuperset(cells[len(header) :]):
                cause = f"This row has more cells than the {len(header)} columns."
                self.faults.append(InputError(cause, "Give one value for each column.", line))
            elif owner:
                placed += [(owner, c, text, line) for c, text in zip(header, cells, strict=False) if c]
        return placed

    def _layouts(
        self, rows: NamedRows, header: list[Cluster], order: list[Cluster]
    ) -> Iterator[list[list[Cluster] | None]]:
        """For each shape of matrix, the columns of each row, or None for a row that does not fit it."""
        rank = {cluster: i for i, cluster in enumerate(order)}
        for holds in _SHAPES:
            columns = [[c for c in header if holds(rank.get(c, 0) - rank.get(owner, 0))] for owner, _ in rows]
            yield [each if len(each) == len(row.cells) else None for each, (_, row) in zip(columns, rows, strict=True)]

    def _fitting(self, rows: NamedRows, header: list[Cluster], order: list[Cluster]) -> bool:
        return any(None not in layout for layout in self._layouts(rows, header, order))

    def _by_shape(self, rows: NamedRows, header: list[Cluster], order: list[Cluster]) -> list[Placed]:
        best: list[list[Cluster] | None] = [None] * len(rows)
        for layout in self._layouts(rows, header, order):
            if layout.count(None) < min(best.count(None), len(rows) / 2):
                best = layout
            if None not in best:
                break
        placed: list[Placed] = []
        for columns, (owner, row) in zip(best, rows, strict=True):
            if columns is not None:
                placed += [
                    (owner, c, text, row.line) for c, text in zip(columns, row.cells, strict=True) if owner and c
                ]
            elif row.cells:
                cause = f"It is not clear which columns {quoted(' '.join(row.cells))} belongs to."
                self.faults.append(InputError(cause, _FIX, row.line))
        return placed


def _aligned(rows: NamedRows, columns: Sequence[tuple[int, int]]) -> NamedRows:
    """The rows with their gaps filled, if every entry sits under exactly one heading."""
    filled = []
    for owner, row in rows:
        cells = [""] * len(columns)
        for text, (start, end) in zip(row.cells, row.spans, strict=False):
            under = [i for i, (left, right) in enumerate(columns) if left < end and start < right]
            if len(under) != 1 or cells[under[0]]:
                return []
            cells[under[0]] = text
        filled.append((owner, Row(row.line, cells)))
    return filled
