"""From a table of data to a Problem, and a sentence that says what the table was taken to be."""

from collections.abc import Sequence
from contextlib import suppress

from exercises.files.data_rows import ROW_READERS, with_commas_settled
from exercises.files.errors import InputError, at_line
from exercises.files.given_matrix import is_euclidean, read_matrix
from exercises.files.naming import check_count, default_labels, distinct_names
from exercises.files.tables.cells import MATRICES, DataTable, Row, is_index, is_word
from solutions_engine.data_kinds import DATA_KINDS, POINTS
from solutions_engine.metrics import METRICS, Metric, metric_named
from solutions_engine.problem import Problem, why_meaningless

_MOST_LISTED = 6


def table_problem(table: DataTable, method: str, metric: str | None, labels: Sequence[str] = ()) -> Problem:
    problem = empty_problem(method, table.given, metric)
    require_meaning(problem)
    return with_data(problem, table, labels)


def empty_problem(method: str, given: str, metric_name: str | None) -> Problem:
    """A problem that has everything but its data."""
    if given in MATRICES:
        if metric_name:
            raise InputError(f"A metric has no effect on given {given}.", "Leave it out.")
        return Problem(method, (), similarity=given == "similarities")
    metric = metric_named(metric_name or DATA_KINDS[given].metric)
    if given == "points" and given not in metric.kinds:  # rows of numbers, which the metric says more about
        given = next((each for each in metric.kinds if each != "sequences"), given)
    if reason := why_unmeasurable(given, metric):
        raise InputError(*reason)
    return Problem(method, (), kind=given, metric=metric.name)


def kind_for(metric_name: str) -> str:
    """The kind of data that a metric is usually for."""
    kinds = metric_named(metric_name).kinds
    return next((kind.name for kind in DATA_KINDS.values() if kind.metric == metric_name), kinds[0])


def why_unmeasurable(kind: str, metric: Metric) -> tuple[str, str] | None:
    """The cause and the fix, if the metric is not for this kind of data."""
    if kind in metric.kinds:
        return None
    fitting = [each.name for each in METRICS.values() if kind in each.kinds]
    return f"The {metric.name} metric does not apply to '{kind}'.", f"Use one of: {', '.join(fitting)}."


def require_meaning(problem: Problem) -> None:
    if reason := why_meaningless(problem.method, problem.metric, problem.similarity):
        raise InputError(reason, "Use single, complete, average or weighted, or change the data.")


def with_data(problem: Problem, table: DataTable, labels: Sequence[str]) -> Problem:
    check_count(len(table.rows), table.rows[0].line if table.rows else 0)
    rows = with_commas_settled(table.rows)
    problem = problem._replace(labels=_labels(table, labels))
    if table.given not in MATRICES:
        return _with_columns(_with_rows(problem, rows), table.columns)
    matrix = read_matrix(rows, problem.labels, problem.similarity)
    if problem.clustering.has_centres and not is_euclidean(matrix):
        cause = f"The {problem.method} method needs Euclidean distances, and no set of points has these."
        raise InputError(cause, "Check the matrix, or use single, complete, average or weighted.")
    return problem._replace(matrix=matrix)


def _labels(table: DataTable, labels: Sequence[str]) -> tuple[str, ...]:
    """The table's own names. Labels stand in where it has none, lacks one, or only counts its rows."""
    names, count = table.names, len(table.rows)
    if labels and len(labels) != count:
        raise InputError(f"There are {count} points for {len(labels)} labels.", "Give one label for each.")
    if not names or is_index(names):
        return tuple(labels or names) or default_labels(count)
    spare = [label for label in labels if label not in names]
    if spare and (len(spare) > 1 or "" not in names):
        raise InputError("The points already have other names.", "Remove 'labels'.")
    if "" in names and not spare:
        raise table.rows[names.index("")].error(
            "One of the points has no name.", "Name it in the table or in 'labels'."
        )
    return distinct_names([name or spare[0] for name in names], [row.line for row in table.rows])


def _with_rows(problem: Problem, rows: Sequence[Row]) -> Problem:
    kind, first = problem.data_kind, problem.labels[0]
    one, points = kind.noun.one, []
    for label, row in zip(problem.labels, rows, strict=True):
        with at_line(row.line):
            points.append(point := ROW_READERS[problem.kind](row.cells))
        if len(point) != len(points[0]):
            cause = f"{one.title()} {label} has {len(point)} {kind.values}, but {first} has {len(points[0])}."
            raise row.error(cause, f"Give every {one} the same number of {kind.values}.")
        if fault := problem.measure.fault(point):
            raise row.error(f"{one.title()} {label} {fault}.", "Change it, or use another metric.")
    return problem._replace(points=tuple(points))


def _with_columns(problem: Problem, headings: Sequence[str]) -> Problem:
    """Headings name the columns, if they say more than `x` and `y` do, and are fit to be names."""
    usual = problem.column_names
    if len(headings) == len(usual) and any(map(is_word, headings)) and tuple(map(str.lower, headings)) != usual:
        with suppress(InputError):
            return problem._replace(columns=distinct_names(headings, [0] * len(headings)))
    return problem


def what_was_read(problem: Problem, table: DataTable) -> str:
    """Such as "Read 5 points named 1 to 5, in 2 dimensions." """
    items = f"{problem.size} {problem.noun.many} named {_listed(problem.labels)}"
    if problem.points is None:
        return " ".join([f"Read a matrix of {table.given} between {items}.", *table.notes])
    count = len(problem.points[0])
    dimensions = "on a line" if count == 1 else f"in {count} dimensions"
    size = dimensions if problem.data_kind is POINTS else f"with {count} {problem.data_kind.values} each"
    columns = f" ({_listed(problem.columns)})" if problem.columns else ""
    return " ".join([f"Read {items}, {size}{columns}.", *table.notes])


def _listed(names: tuple[str, ...]) -> str:
    if len(names) > 2 and (is_index(names) or names == default_labels(len(names))):
        return f"{names[0]} to {names[-1]}"
    return ", ".join(names if len(names) <= _MOST_LISTED else [*names[:3], "...", names[-1]])
