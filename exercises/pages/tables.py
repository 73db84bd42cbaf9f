"""A problem's data, matrices and figures as blocks."""

from collections.abc import Callable, Sequence

from exercises.exercise import Exercise
from exercises.pages.model import Block, Cell, Dendrogram, Grid, Plot
from solutions_engine.clusters import Cluster, singletons
from solutions_engine.exact import Exact
from solutions_engine.problem import Problem
from solutions_engine.solve import solve
from solutions_engine.tree import Tree
from solutions_engine.working import exact_form

MOST_IN_A_MATRIX = 20  # clusters; past this, pages give the steps without their matrices
MOST_IN_A_PLOT = 40
MOST_LEAVES_IN_HALF_A_ROW = 10
LONGEST_NAME = 16
FEW_COLUMNS = 6  # which leave room for longer names


def short_name(problem: Problem, cluster: Cluster) -> str:
    """A name that fits at the head of a column. Clusters are disjoint, so a first member is enough to tell them."""
    name = problem.name(cluster)
    longest = 2 * LONGEST_NAME if problem.size <= FEW_COLUMNS else LONGEST_NAME
    if len(name) <= longest or cluster.bit_count() == 1:
        return name
    return f"{problem.labels_of(cluster)[0]} +{cluster.bit_count() - 1} more"


def triangle(
    problem: Problem, clusters: Sequence[Cluster], cell: Callable[[Cluster, Cluster], Cell | None], caption: str = ""
) -> Grid:
    names = [short_name(problem, cluster) for cluster in clusters]
    rows = [(names[i], [cell(row, column) for column in clusters[:i]]) for i, row in enumerate(clusters) if i]
    return Grid(names[:-1], rows, caption)


def _data_table(problem: Problem) -> Grid:
    """Coordinates run across the page. Other data has a row for each item, as it has in textbooks."""
    rows = [[Cell(text) for text in row] for row in problem.rows_as_text]
    if problem.data_kind.is_plotted:
        return Grid(problem.labels, list(zip(problem.column_names, zip(*rows, strict=True), strict=True)))
    return Grid(problem.column_names, list(zip(problem.labels, rows, strict=True)), problem.data_kind.note)


def dendrogram(exercise: Exercise, tree: Tree, caption: str = "", widest: float = 500) -> Dendrogram:
    problem = exercise.problem
    width = min(widest, 130 + 34 * problem.size)
    return Dendrogram(tree, problem.labels, caption, exercise.decimals, problem.similarity, width=width)


def data_blocks(exercise: Exercise) -> list[Block]:
    """The table, matrix or tree that is given."""
    problem = exercise.problem
    if problem.is_given_as_tree:
        return [dendrogram(exercise, solve(problem).tree)]
    if problem.points is not None:
        return [_data_table(problem)]
    given: Sequence[Sequence[Exact]] = problem.matrix or ()

    def cell(row: Cluster, column: Cluster) -> Cell:
        return Cell(exact_form(given[row.bit_length() - 1][column.bit_length() - 1]))

    return [
        triangle(problem, singletons(problem.everything), cell, "Similarities" if problem.similarity else "Distances")
    ]


def plots(problem: Problem, size: float = 220, outlines: Sequence[Cluster] = ()) -> list[Block]:
    """A number line, a plot, or two views of points in space. A view cannot show clusters, so it has no outlines."""
    points = problem.points
    if points is None or not problem.data_kind.is_plotted or len(points[0]) > 3 or problem.size > MOST_IN_A_PLOT:
        return []
    across, *others = problem.column_names
    if len(others) < 2:
        return [Plot(problem.labels, points, problem.column_names, size, outlines)]
    return [
        Plot(problem.labels, [(point[0], point[index]) for point in points], (across, up), min(size, 200))
        for index, up in enumerate(others, 1)
    ]


def cell_name(problem: Problem, a: str, b: str) -> str:
    """`d(AB, C)`, or `d(p1,p2; p3)` when the names hold commas themselves."""
    return f"{'s' if problem.similarity else 'd'}({a}{';' if ',' in a + b else ','} {b})"
