"""How a problem is put: its data, what is asked, and the conventions that the answer depends on."""

from collections.abc import Callable, Sequence

from exercises.exercise import Exercise
from exercises.pages.model import Block, Cell, Grid, Plot
from solutions_engine.clusters import Cluster, singletons
from solutions_engine.exact import Exact
from solutions_engine.problem import Problem
from solutions_engine.working import exact_form

MOST_IN_A_MATRIX = 20  # clusters; past this, pages give the steps without their matrices
MOST_IN_A_PLOT = 40
LONGEST_NAME = 16

_METHODS = {
    "single": "single linkage",
    "complete": "complete linkage",
    "average": "average linkage (UPGMA)",
    "weighted": "weighted linkage (WPGMA)",
    "centroid": "centroid linkage",
    "median": "median linkage",
    "ward": "Ward linkage",
    "divisive": "divisive clustering (DIANA)",
}
_ON_SQUARES = "Update on squared distances and then take the root."
_RULES = {
    "single": "Two clusters are as {close} as their {best} pair of points.",
    "complete": "Two clusters are as {close} as their {worst} pair of points.",
    "average": "The {value} of two clusters is the mean over all pairs of their points, so larger clusters weigh more.",
    "weighted": "A merged cluster's row is the plain mean of the two old rows, whatever the cluster sizes.",
    "centroid": f"A height is the distance between centroids, and may be lower than the last. {_ON_SQUARES}",
    "median": "A merged cluster's centre is the midpoint of the two old centres. A height is the distance between "
    f"centres, and may be lower than the last. {_ON_SQUARES}",
    "ward": "Every value and height is √(2 × the increase in SSE) of that merge: for two points, their distance. "
    + _ON_SQUARES,
    "divisive": "Split the cluster with the largest diameter, which is the height. First move the point with the "
    "largest average distance to the others. Then, one a round, move the point with the largest difference "
    "(average to the rest - average to the splinter group), only while it is above 0.",
}
_SSE_RULE = "Every value and height is the increase in SSE of that merge: for two points, half their squared distance."


def method_name(problem: Problem) -> str:
    return _METHODS[problem.method]


def exercise_title(exercise: Exercise, numbered: bool) -> str:
    name = method_name(exercise.problem)
    return f"Exercise {exercise.name}: {name}" if numbered else name[0].upper() + name[1:]


def introduction(exercise: Exercise) -> str:
    problem = exercise.problem
    data = f"the same {problem.noun.many}" if exercise.shares_start else f"these {problem.size} {problem.noun.many}"
    if problem.points is None:
        given = "similarities" if problem.similarity else "distances"
        return f"Cluster {data} by {method_name(problem)}, from their {given}."
    return f"Cluster {data} by {method_name(problem)}, using {problem.measure.words}."


def tasks(exercise: Exercise) -> list[str]:
    problem, ask = exercise.problem, exercise.ask
    count = exercise.steps_asked
    step = "split" if problem.divisive else "merge"
    each = (
        f"each {step}"
        if count == problem.size - 1
        else f"each of the first {count} {step}s"
        if count > 1
        else f"the first {step}"
    )
    if problem.divisive:
        work = f"the cluster, its diameter, {'the values and the move of each round, ' * ask.updates}and the two halves"
    else:
        row = "the whole new matrix" if exercise.rubric.whole_matrices else "the new cluster's row of the matrix"
        work = f"the two clusters, their height, and {row}" if ask.updates else "the two clusters and their height"
    wanted = {
        "Work out the starting matrix.": exercise.asks_start,
        f"For {each}, give {work}.": ask.merges,
        "Give the dendrogram.": ask.dendrogram,
    }
    prompts = [question.prompt(problem) for question in ask.questions]
    return [*(task for task, is_asked in wanted.items() if is_asked), *prompts]


def conventions(exercise: Exercise) -> list[str]:
    problem, ask = exercise.problem, exercise.ask
    words = (
        ("similar", "most similar", "least similar", "similarity")
        if problem.similarity
        else ("close", "nearest", "farthest", "distance")
    )
    rule = _SSE_RULE if problem.sse_scale else _RULES[problem.method]
    stated = [rule.format(**dict(zip(("close", "best", "worst", "value"), words, strict=True)))]
    if problem.similarity:
        stated.append("The largest similarity merges first, so heights fall.")
    stated += filter(None, dict.fromkeys(question.convention(problem) for question in ask.questions))
    exact_or = (
        "such as 2√2 or 7/3"
        if exercise.rubric.exact
        else f"or keep at least {exercise.decimals} decimal{'s' * (exercise.decimals != 1)}"
    )
    return [*stated, "In a tie, any choice is right.", f"Give exact values, {exact_or}."]


def short_name(problem: Problem, cluster: Cluster) -> str:
    """A name that fits at the head of a column. Clusters are disjoint, so a first member is enough to tell them."""
    name = problem.name(cluster)
    if len(name) <= LONGEST_NAME or cluster.bit_count() == 1:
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


def data_blocks(problem: Problem) -> list[Block]:
    """The coordinates, or the given matrix."""
    if problem.points is not None:
        return [_data_table(problem)]
    given: Sequence[Sequence[Exact]] = problem.matrix or ()

    def cell(row: Cluster, column: Cluster) -> Cell:
        return Cell(exact_form(given[row.bit_length() - 1][column.bit_length() - 1]))

    return [
        triangle(problem, singletons(problem.everything), cell, "Similarities" if problem.similarity else "Distances")
    ]


def plots(problem: Problem, size: float = 220) -> list[Block]:
    """A number line, a plot, or two views of points in space."""
    points = problem.points
    if points is None or not problem.data_kind.is_plotted or len(points[0]) > 3 or problem.size > MOST_IN_A_PLOT:
        return []
    if len(points[0]) < 3:
        return [Plot(problem.labels, points, size=size)]
    return [
        Plot(problem.labels, [(p[0], p[i]) for p in points], axes, min(size, 200)) for i, axes in ((1, "xy"), (2, "xz"))
    ]


def cell_name(problem: Problem, a: str, b: str) -> str:
    """`d(AB, C)`, or `d(p1,p2; p3)` when the names hold commas themselves."""
    return f"{'s' if problem.similarity else 'd'}({a}{';' if ',' in a + b else ','} {b})"
