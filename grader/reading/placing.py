"""Which pair of clusters, or which point, each written value is for."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from exercises.files.errors import InputError
from grader.reading.written import Answer, Cell, Table, Value, WrittenStep, groups_of, points_of
from solutions_engine.clusters import Cluster, singletons, union
from solutions_engine.problem import Problem


class Placed(NamedTuple):
    values: Mapping[Cluster, Sequence[Value]] = {}  # by the union of the two clusters, or by the point
    strays: Sequence[Cell] = ()  # those that have no place
    lost_line: int | None = None  # where some of the table could not be read or placed


def place_cells(table: Table, clusters: tuple[Cluster, ...], new: Cluster = 0) -> Placed:
    """A matrix of these clusters. A value with one name is in the row of the `new` cluster."""
    current = set(clusters)
    by_name: dict[Cluster, list[Value]] = {}
    by_member: dict[Cluster, list[Value]] = {}  # these give way, as they may be old rows left beside the new one
    strays = []
    for row, column, value in table.cells:
        other = column or new
        if row in current and other in current and row != other:
            by_name.setdefault(row | other, []).append(value)
            continue
        touched = [cluster for cluster in clusters if cluster & (row | column)]
        if len(touched) == 1 and not column and new:
            touched = list(clusters if len(clusters) == 2 else {*touched, new})
        if len(touched) == 2:
            by_member.setdefault(union(touched), []).append(value)
        elif len(touched) > 2 or not (column or _could_be_diagonal(value)):
            strays.append(Cell(row, column, value))
    return _placed(by_member | by_name, strays, table)


def _could_be_diagonal(value: Value) -> bool:
    return value.number is None or value.number.value == 0


def place_round(table: Table, rest: Cluster, splinter: Cluster) -> Placed:
    """A round's values. Those for points that have already left are passed over."""
    points = singletons(rest)
    by_point: dict[Cluster, list[Value]] = {}
    strays = []
    for point, column, value in table.cells:
        if point in points and not column:
            by_point.setdefault(point, []).append(value)
        elif column or point & ~splinter:
            strays.append(Cell(point, column, value))
    return _placed(by_point, strays, table)


def _placed(values: Mapping[Cluster, Sequence[Value]], strays: list[Cell], table: Table) -> Placed:
    return Placed(values, strays, table.lost_line or next((value.line for _, _, value in strays), None))


def misplaced(answer: Answer, problem: Problem) -> list[InputError]:
    """The values that have no place, as far as the file alone can tell. No merge is ever filled in for this."""
    points = singletons(problem.everything)
    in_matrices = [*place_cells(answer.start, points).strays, *_strays_of_merges(answer.steps, points)]
    errors = []
    for row, column, value in in_matrices:
        names = " to ".join(problem.name(cluster) for cluster in (row, column) if cluster)
        fix = f"Name each cluster by its {problem.noun.many}, as your merges have left them."
        errors.append(InputError(f"'{names}' is not a pair of clusters at this step.", fix, value.line))
    for row, column, value in _strays_of_rounds(answer.steps):
        cause = f"'{problem.name(row | column)}' is not one of the {problem.noun.many} in this round."
        errors.append(InputError(cause, f"Give one value for each {problem.noun.one} that has not moved.", value.line))
    return errors


def _strays_of_merges(steps: Sequence[WrittenStep], clusters: tuple[Cluster, ...]) -> Iterator[Cell]:
    merged = {group for step in steps for group in groups_of(step.choice) if group.bit_count() > 1}
    never_made = merged - {points_of(step.choice) for step in steps}  # as when a step is skipped
    for step in steps:
        named = points_of(step.choice)
        touched = [cluster for cluster in clusters if cluster & named]
        new = union(touched)
        unmade = never_made - {*clusters, new}
        skips_a_step = unmade and any(name in unmade for place in step.table.places for name in place)
        if len(touched) != 2 or skips_a_step or step.rounds or step.into:
            return  # from here on, the clusters are not certain
        clusters = (*(cluster for cluster in clusters if not cluster & named), new)
        yield from place_cells(step.table, clusters, new).strays


def _strays_of_rounds(steps: Sequence[WrittenStep]) -> Iterator[Cell]:
    for step in steps:
        cluster = points_of(step.choice)
        is_certain = cluster.bit_count() > 1 and (not step.into or union(groups_of(step.into)) & ~cluster == 0)
        for each in step.rounds if is_certain else ():
            yield from place_round(each.values, cluster, 0).strays
