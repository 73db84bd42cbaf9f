"""An instructor's own problem, as a pattern for variants: its tree, and the kind of numbers that it has."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import median

from solutions_engine.clusters import Pair
from solutions_engine.exact import Exact, Rational, exact, root
from solutions_engine.problem import Problem
from solutions_engine.solve import solve
from solutions_engine.working import exact_form

MOST_DECIMALS = 8


@dataclass(frozen=True)
class Original:
    """The generator works on whole numbers: `data` is the problem in those, and `with_data` turns them back.

    Coordinates and distances are counted in `unit`s. A matrix with roots is held as its squares, and
    similarities as how far they fall short of `ceiling`.
    """

    problem: Problem

    @cached_property
    def joins(self) -> tuple[Pair, ...]:
        return tuple(join.parts for join in solve(self.problem).joins)

    @cached_property
    def decimals(self) -> int:
        """Enough to give a typical distance three figures."""
        typical = median([abs(float(value)) for value in self.problem.given.values() if value != 0] or [1])
        return next((places for places in range(2, MOST_DECIMALS) if typical * 10**places >= 100), MOST_DECIMALS)

    @cached_property
    def has_roots(self) -> bool:
        return not all(value.is_rational for row in self.problem.matrix or () for value in row)

    @cached_property
    def ceiling(self) -> int | None:
        """What no value of the matrix may pass: 1 for shares, and for similarities also 10 or 100."""
        values = [float(value) for value in self.problem.given.values()]
        if self.problem.similarity:
            return int(10 ** math.ceil(math.log10(max(*values, 1))))
        return 1 if self.problem.matrix and max(values) <= 1 and any(value % 1 for value in values) else None

    @cached_property
    def unit(self) -> Fraction:
        return _unit([value for row in self._numbers for value in row])

    @cached_property
    def data(self) -> list[list[int]]:
        return [[int(value / self.unit) for value in row] for row in self._numbers]

    @cached_property
    def column_steps(self) -> list[int]:
        """How many units each coordinate moves by, so that a column of whole numbers stays whole beside decimals."""
        coarsest = max(self.unit, Fraction(1))
        return [max(int(min(_unit(column), coarsest) / self.unit), 1) for column in zip(*self._numbers, strict=True)]

    @cached_property
    def is_named_by_value(self) -> bool:
        """Whether these are numbers on a line, each called by its own value."""
        return self.problem.rows_as_text == [[label] for label in self.problem.labels]

    def with_data(self, problem: Problem, data: Sequence[Sequence[int]]) -> Problem:
        if diagonal := self.problem.matrix:
            rows = [
                [diagonal[i][i] if i == j else self._cell(n) for j, n in enumerate(row)] for i, row in enumerate(data)
            ]
            return problem._replace(matrix=tuple(map(tuple, rows)))
        points = tuple(tuple(_plain(n * self.unit) for n in row) for row in data)
        labels = tuple(exact_form(point[0]) for point in points) if self.is_named_by_value else problem.labels
        return problem._replace(points=points, labels=labels)

    @cached_property
    def _numbers(self) -> Sequence[Sequence[Rational]]:
        rows = enumerate(self.problem.matrix or ())
        matrix = [[0 if i == j else self._number(cell) for j, cell in enumerate(row)] for i, row in rows]
        return self.problem.points or matrix

    def _number(self, cell: Exact) -> Fraction:
        if self.problem.similarity:
            return ((self.ceiling or 0) - cell).as_fraction()
        return (cell * cell if self.has_roots else cell).as_fraction()

    def _cell(self, units: int) -> Exact:
        if self.problem.similarity:
            return exact((self.ceiling or 0) - units * self.unit)
        return root(units * self.unit) if self.has_roots else exact(units * self.unit)


def _unit(values: Sequence[Rational]) -> Fraction:
    """The last decimal place that is used; or halves, thirds and so on, if that is what the numbers are.

    >>> [str(_unit(values)) for values in ([4, 25], [Fraction(6, 5), 3], [Fraction(1, 2), 3], [200, 350])]
    ['1', '1/10', '1/2', '10']
    """
    if math.lcm(*(value.denominator for value in values)) != 2:
        for power in range(MOST_DECIMALS, -MOST_DECIMALS - 1, -1):
            unit = Fraction(10) ** power
            if any(values) and all(value % unit == 0 for value in values):
                return unit
    return Fraction(1, math.lcm(*(value.denominator for value in values)))


def _plain(value: Fraction) -> Rational:
    return value.numerator if value.denominator == 1 else value
