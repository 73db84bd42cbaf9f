"""Centroid, median and Ward steps as they are worked on points: find the centre, then measure from it."""

from collections.abc import Callable

from solutions_engine.centres import Centre, Centres
from solutions_engine.clusters import Cluster
from solutions_engine.exact import Exact
from solutions_engine.problem import Problem
from solutions_engine.solve import Step
from solutions_engine.working import as_factor, as_square, exact_form


def centre_word(problem: Problem) -> str:
    return "centroid" if weighs_by_size(problem) else "centre"


def weighs_by_size(problem: Problem) -> bool:
    """Whether a larger cluster pulls the new centre nearer to its own."""
    linkage = problem.clustering.linkage
    return linkage is not None and linkage.has_centres and linkage.weights_of_centres(1, 2) == (1, 2)


def centre_text(centre: Centre, spell: Callable[[Exact], str] = exact_form) -> str:
    """`(2.5, 4)`, or `2.5` on a line."""
    return spell(centre[0]) if len(centre) == 1 else f"({', '.join(map(spell, centre))})"


def centre_working(problem: Problem, centres: Centres, step: Step, name: str) -> str:
    """`Centroid of ABC = (2×(1, 3) + (4, 0))/3 = (2, 2)`."""
    weights = problem.rules.update.linkage.weights_of_centres(*(part.bit_count() for part in step.parts))
    if weights[0] == weights[1]:
        weights = (1, 1)
    terms = []
    for weight, part in zip(weights, step.parts, strict=True):
        term = as_factor(centre_text(centres[part]))
        terms.append(term if weight == 1 else f"{weight}×{term}")
    working = f"({' + '.join(terms)})/{sum(weights)}"
    return f"{centre_word(problem).capitalize()} of {name} = {working} = {centre_text(centres[step.cluster])}"


def distance_working(problem: Problem, centres: Centres, a: Cluster, b: Cluster) -> str:
    """The matrix's value for two clusters, from their centres."""
    gaps = [f"{exact_form(x)} - {as_factor(exact_form(y))}" for x, y in zip(centres[a], centres[b], strict=True)]
    squares = " + ".join(map(as_square, gaps))
    sizes = a.bit_count(), b.bit_count()
    if problem.rules.update.linkage.centre_factor(1, 2) == 1:
        return f"|{gaps[0]}|" if len(gaps) == 1 else f"√({squares})"
    increase = f"({sizes[0]}×{sizes[1]}/{sum(sizes)}) × {squares if len(gaps) == 1 else f'({squares})'}"
    return increase if problem.sse_scale else f"√(2 × {increase})"
