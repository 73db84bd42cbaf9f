"""A textbook's data, pasted as text."""

from exercises.files.errors import InputError, one_of
from exercises.files.problems import StatedProblem
from exercises.files.table_problems import table_problem, what_was_read
from exercises.files.tables.cells import GIVEN, MATRICES
from exercises.files.tables.data import read_table
from solutions_engine.methods import METHODS
from solutions_engine.metrics import METRICS


def pasted_problem(text: str, method: str, given: str = "", metric: str = "") -> StatedProblem:
    """With no `given`, the table's shape decides. A metric is used only if the data turns out to be of its kind."""
    try:
        table = read_table(text, 1, one_of(given, GIVEN, "given") if given else None)
    except InputError as error:
        if "'given'" in error.fix:  # a key of a problem file, which the page has a menu for
            raise InputError(error.cause, "Choose its kind of data, and read it again.") from None
        raise
    one_of(method, METHODS, "method")
    metric = metric and one_of(metric, METRICS, "metric")
    is_measured = metric and table.given not in MATRICES and table.given in (given, *METRICS[metric].kinds)
    problem = table_problem(table, method, metric if is_measured else None)
    return StatedProblem(problem, what_was_read(problem, table))
