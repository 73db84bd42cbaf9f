"""The values of a given matrix, and whether they can be distances."""

import math
from collections.abc import Sequence

from exercises.files.data_rows import given_number
from exercises.files.errors import at_line
from exercises.files.numbers import read_number
from exercises.files.tables.cells import Row
from solutions_engine.exact import ZERO, Exact, exact

Matrix = tuple[tuple[Exact, ...], ...]

_NOISE = 1e-6  # the share by which a computer's arithmetic may leave two equal values apart
_NOISY_PLACES = 7  # a value with fewer decimals was typed or rounded, so any difference in it is real


def read_matrix(rows: Sequence[Row], labels: Sequence[str], is_similarity: bool) -> Matrix:
    """From a square of cells, of which one of each facing pair may be empty."""
    size = len(labels)
    rows = _without_padding(rows)
    _refuse_short_rows(rows, labels)
    matrix = [[exact(1 if is_similarity else 0)] * size for _ in labels]
    for i, row in enumerate(rows):
        with at_line(row.line):
            if row.cells[i] and not is_similarity and abs(read_number(row.cells[i]).value.estimate) > _NOISE:
                cause = f"The distance from {labels[i]} to itself is {row.cells[i]}."
                raise row.error(cause, "Make it 0, or use 'similarities'. If this has no diagonal, give 'labels'.")
        for j in range(i):
            matrix[i][j] = matrix[j][i] = value = _between(rows, labels, i, j)
            if value < ZERO and not is_similarity:
                holder = rows[j] if rows[j].cells[i] else row
                cause = (
                    f"The distance from {labels[j]} to {labels[i]} is negative ({rows[j].cells[i] or row.cells[j]})."
                )
                raise holder.error(cause, "Make it 0 or more.")
    return tuple(map(tuple, matrix))


def _refuse_short_rows(rows: Sequence[Row], labels: Sequence[str]) -> None:
    """Where a value is left out, the diagonal's 0 or 1 slides into its place."""
    diagonal = [row.cells[i] for i, row in enumerate(rows)]
    for i, row in enumerate(rows):
        if i and not diagonal[i] and row.cells[i - 1] and row.cells[i - 1] in diagonal:
            raise row.error(f"Row {labels[i]} ends before the diagonal, unlike the others.", "Is a value missing?")


def _without_padding(rows: Sequence[Row]) -> Sequence[Row]:
    """Zeros that fill out the other triangle are not values."""
    for side in (1, -1):
        places = {(i, j) for i in range(len(rows)) for j in range(len(rows)) if (j - i) * side > 0}
        are_zeros = all(rows[i].cells[j] and not rows[i].cells[j].strip("0.,") for i, j in places)
        if len(places) > 1 and are_zeros and all(rows[j].cells[i] for i, j in places):
            return [
                Row(row.line, ["" if (i, j) in places else cell for j, cell in enumerate(row.cells)])
                for i, row in enumerate(rows)
            ]
    return rows


def _between(rows: Sequence[Row], labels: Sequence[str], i: int, j: int) -> Exact:
    below, above, a, b = rows[i].cells[j], rows[j].cells[i], labels[i], labels[j]
    if not (below or above):
        raise rows[i].error(f"The matrix has no value for {b} and {a}.", "Fill it in.")
    with at_line(rows[i if below else j].line):
        lower = given_number(below or above)
    if not (below and above) or below == above:
        return lower
    with at_line(rows[j].line):
        upper = given_number(above)
    is_computed = max(read_number(text).places or 0 for text in (below, above)) >= _NOISY_PLACES
    if lower == upper or (is_computed and math.isclose(lower.estimate, upper.estimate, rel_tol=_NOISE)):
        return lower if len(below) <= len(above) else upper
    cause = f"The matrix is not symmetric: {a} to {b} is {below}, but {b} to {a} is {above}."
    raise rows[i].error(cause, "Make them equal.")


def is_euclidean(matrix: Matrix) -> bool:
    """Whether points exist with about these distances: a textbook's rounded table should pass.

    The doubly centred squares must have no eigenvalue below -5% of the largest square, which a
    Cholesky factorisation shows without importing numpy.
    """
    if any(len(value.terms) > 1 for row in matrix for value in row):
        return False  # the square of a sum of roots has no exact root after an update
    squares = [[value.estimate**2 for value in row] for row in matrix]
    means = [sum(row) / len(row) for row in squares]
    grand, slack = sum(means) / len(means), 0.05 * max(map(max, squares)) or 1.0
    factor: list[list[float]] = []
    for i, row in enumerate(squares):
        new: list[float] = []
        for j, old in enumerate(factor):
            gram = (means[i] + means[j] - grand - row[j]) / 2
            new.append((gram - sum(a * b for a, b in zip(new, old, strict=False))) / old[j])
        pivot = means[i] - grand / 2 + slack - sum(a * a for a in new)
        if pivot <= 0:
            return False
        factor.append([*new, math.sqrt(pivot)])
    return True
