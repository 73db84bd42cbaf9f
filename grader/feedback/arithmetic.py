"""What a mark expected, and the arithmetic behind it, in words and symbols."""

from collections.abc import Sequence
from functools import partial

from exercises.exercise import Exercise
from exercises.pages.centres import centre_text, weighs_by_size
from exercises.pages.tables import cell_name
from grader.basis import Averaged, Basis, Centred, Compared, Measured, Updated
from grader.feedback.sentences import RULES
from grader.marks import Mark, Place
from solutions_engine.clusters import Cluster, members, union
from solutions_engine.exact import Exact
from solutions_engine.problem import Problem
from solutions_engine.rules import running_total
from solutions_engine.working import equation, round_working, show, show_both

MOST_COORDINATES = 6  # that a hint spells out


def clusters_text(clusters: Sequence[Cluster], problem: Problem) -> str:
    return " + ".join(map(problem.name, clusters))


def expectation(mark: Mark, exercise: Exercise) -> str:
    """What should have been written, with its working: as much of either as the mark still holds."""
    expected, working = mark.expected, working_of(mark.basis, exercise)
    if expected is None:
        return working
    if isinstance(expected, Exact):
        return equation(working, expected, exercise.decimals) if working else show_both(expected, exercise.decimals)
    if isinstance(expected, Place):
        place = centre_text(expected.coordinates, partial(show, decimals=exercise.decimals))
        return f"{working} = {place}" if working else place
    names = f"option {expected + 1}" if isinstance(expected, int) else clusters_text(expected, exercise.problem)
    return f"{names or 'none'} ({working})" if working else names or "none"


def working_of(basis: Basis | None, exercise: Exercise) -> str:
    shown = partial(show, decimals=exercise.decimals)
    match basis:
        case Measured(working, first, second):
            return working(first, second)
        case Updated(update, old):
            return update.working(old, shown)
        case Averaged(distances, point, rest, splinter):
            return round_working(distances.to(point, rest), distances.to(point, splinter), shown)
        case Compared(best, taken):
            return (
                f"the largest value is {shown(best)}" if taken is None else f"compare {shown(best)} with {shown(taken)}"
            )
        case Centred(centres, weights):
            terms = [
                centre_text(centre, shown) if weight == 1 else f"{weight}×{centre_text(centre, shown)}"
                for centre, weight in zip(centres, weights, strict=True)
            ]
            return f"({' + '.join(terms)})/{sum(weights)}"
    return ""


def rule_in_words(mark: Mark, problem: Problem) -> str:
    """How to get a value, with no number that the student has not written or been given."""
    if mark.question and mark.question.answer_type in ("choice", "text"):
        return mark.question.hint
    if mark.question:
        return mark.question.convention(problem) or f"Read {mark.question.subject(problem)} from your own tree."
    if mark.kind == "cell":
        return _measuring_rule(mark, problem) if mark.part == "distances" else _update_rule(problem)
    halved = "half of " if problem.heights == "half" else ""
    cell = cell_name(problem, *map(problem.name, mark.clusters)) if len(mark.clusters) == 2 else "the pair's value"
    added = ", added to the height before" if problem.rules.height is running_total else ""
    return RULES.get(mark.kind, "").format(
        best="largest" if problem.similarity else "smallest",
        height=f"{halved}{cell} in the matrix before this step{added}",
        diameter=f"{halved}the largest distance between two members of the cluster",
        centre_weights=f"{'weighted by' if weighs_by_size(problem) else 'whatever'} the clusters' sizes",
    )


def _measuring_rule(mark: Mark, problem: Problem) -> str:
    rule = f"Use {problem.measure.title}: {problem.measure.definition}."
    if problem.sse_scale:
        rule = "Take half of their squared distance."
    if not mark.clusters or len(problem.column_names) > MOST_COORDINATES:
        return rule
    rows = problem.rows_as_text
    places = [f"{problem.labels[i]} is ({', '.join(rows[i])})" for i in members(union(mark.clusters))]
    return f"{' and '.join(places)}. {rule}"


def _update_rule(problem: Problem) -> str:
    linkage = problem.rules.update.linkage
    return f"Here {linkage.title} {linkage.describe(problem.similarity)}."
