"""A matrix typed as rows: which row and column each entry belongs to."""

from collections.abc import Sequence
from typing import NamedTuple

from exercises.files.errors import InputError, quoted
from exercises.files.tables.cells import EMPTY, Row, is_word
from exercises.files.tables.shapes import columns_by_shape, under_headings, whole_order
from grader.reading.names import Names
from solutions_engine.clusters import Cluster, union

_FIX = "Put | between the cells, with the names in the first row and column."


class TypedCell(NamedTuple):
    row: Cluster
    column: Cluster  # 0 if the value has only one name
    text: str
    line: int


def _is_bare(rows: list[Row], size: int) -> bool:
    """Whether the rows are a whole matrix of values with no names, even if the values could be names."""
    if any(is_word(row.cells[0]) for row in rows):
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

    def place(self, rows: list[Row]) -> list[TypedCell]:
        rows = [row for row in rows if any(row.cells)]
        if not rows:
            return []
        if self.order and _is_bare(rows, len(self.order)):
            return self._unnamed(rows, [])
        header = self._header(rows)
        body = rows[1:] if header else rows
        if header and len(body) == 1 and len(body[0].cells) == len(header) and not self._is_named(body[0], header):
            cells = zip(header, body[0].cells, strict=True)
            return [TypedCell(column, 0, text, body[0].line) for column, text in cells if column]
        if (header and _is_bare(body, len(header))) or not self._rows_are_named(body, header):
            return self._unnamed(body, header)
        body = [row.after(_indent(row)) for row in body]
        owners = [self.name(row.cells[0], row.line) for row in body]
        body = [row.after(1) for row in body]
        if header:
            return self._under_header(body, owners, header, rows[0])
        whole = self.order if self.order and set(owners) < set(self.order) else owners
        return self._by_columns(body, owners, columns_by_shape(body, owners, whole, whole))

    def try_name(self, text: str) -> Cluster:
        return self.names.try_points(text.removesuffix(":"))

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
        texts = cells[1:] if has_corner else cells
        while texts and not texts[-1]:
            texts = texts[:-1]
        found = [self.try_name(text) for text in texts]
        # Points named by numbers make a row of values look like a header, until one repeats or is no name.
        numeric = all(text[:1].isdigit() or text in EMPTY for text in texts[1:] or texts)
        overlaps = _overlap(found) or (not has_corner and cells[0][0].isalpha() and len(cells) > 1)
        if numeric and (not all(found) or overlaps or (len(rows) == 1 and not has_corner)):
            return []
        if numeric and not has_corner and (len(texts) == 1 or any(c.bit_count() > 1 and self.is_start for c in found)):
            return []
        if 2 * sum(map(bool, found)) < (len(found) if has_corner else len(found) + 1):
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
        if any(map(is_word, firsts)):
            return True
        owners = [self.try_name(text) for text in firsts]
        if header:
            return 2 * sum(map(bool, owners)) > len(owners)
        is_full = self.order is not None and max(len(row.cells) for row in body) >= len(self.order)
        return all(owners) and not _overlap(owners) and is_full

    def _unnamed(self, body: list[Row], header: list[Cluster]) -> list[TypedCell]:
        order = list(header or self.order or ())
        if not body:
            return []
        for owners in (order, order[1:], order[:-1]):
            if len(owners) == len(body) and None not in (layout := columns_by_shape(body, owners, order, order)):
                return self._by_columns(body, owners, layout)
        self.faults.append(body[0].error("It is not clear which clusters these rows are for.", _FIX))
        return []

    def _under_header(self, rows: list[Row], owners: list[Cluster], header: list[Cluster], top: Row) -> list[TypedCell]:
        layout = columns_by_shape(rows, owners, header, whole_order(owners, header))
        if not top.spans and (None in layout or any("" in row.cells for row in rows)):
            return self._by_position(rows, owners, header)
        if None in layout and (aligned := under_headings(rows, top.spans[-len(header) :])):
            return self._by_position(aligned, owners, header)
        return self._by_columns(rows, owners, layout)

    def _by_position(self, rows: list[Row], owners: list[Cluster], header: list[Cluster]) -> list[TypedCell]:
        placed: list[TypedCell] = []
        for owner, row in zip(owners, rows, strict=True):
            if EMPTY.issuperset(row.cells[len(header) :]):
                placed += _cells(row, owner, header)
            else:
                cause = f"This row has more cells than the {len(header)} columns."
                self.faults.append(row.error(cause, "Give one value for each column."))
        return placed

    def _by_columns(
        self, rows: list[Row], owners: list[Cluster], layout: list[list[Cluster] | None]
    ) -> list[TypedCell]:
        placed: list[TypedCell] = []
        for row, owner, columns in zip(rows, owners, layout, strict=True):
            if columns is not None:
                placed += _cells(row, owner, columns)
            elif row.cells:
                self.faults.append(
                    row.error(f"It is not clear which columns {quoted(' '.join(row.cells))} belongs to.", _FIX)
                )
        return placed


def _overlap(clusters: list[Cluster]) -> bool:
    return union(clusters).bit_count() < sum(cluster.bit_count() for cluster in clusters)


def _cells(row: Row, owner: Cluster, columns: list[Cluster]) -> list[TypedCell]:
    """Those whose row and column both have names that could be read."""
    return [
        TypedCell(owner, column, text, row.line)
        for column, text in zip(columns, row.cells, strict=False)
        if owner and column
    ]


def _indent(row: Row) -> int:
    """The empty cells that a stray tab puts before a row's name."""
    first = next(index for index, cell in enumerate(row.cells) if cell)
    return first if is_word(row.cells[first]) else 0
