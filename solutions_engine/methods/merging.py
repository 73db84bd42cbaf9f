"""Agglomerative clustering: merge the closest pair, work out the new row, and repeat."""

from collections.abc import Iterator, Sequence

from solutions_engine.clusters import Cluster
from solutions_engine.exact import ZERO, extremes
from solutions_engine.matrix import Cells, Matrix, pair_in
from solutions_engine.methods.record import Contest, Hand, Procedure, Step, contest
from solutions_engine.rules import Rules


def options(matrix: Matrix, rules: Rules) -> Cells:
    """The merges that are open, each as the cluster that it would form, with its value."""
    cells = matrix.among(matrix.history.clusters)
    if rules.grows_one_cluster and (latest := matrix.history.latest):
        return {both: value for both, value in cells.items() if both & latest}
    return cells


def legal_merges(matrix: Matrix, rules: Rules) -> list[Cluster]:
    return extremes(options(matrix, rules), rules.largest_first)


def _work(matrix: Matrix, rules: Rules, hand: Hand) -> Iterator[Step]:
    history, height = matrix.history, ZERO
    while len(before := history.clusters) > 1:
        values = options(matrix, rules)
        legal = extremes(values, rules.largest_first)
        merged = hand.choose("merge", legal, values)
        parts = pair_in(merged, before)
        height = hand.write("height", rules.height(values[merged], height))
        history.merge(*parts)
        for other in history.clusters:
            if other != merged:
                matrix.cells[merged | other] = hand.write("update", matrix.get(merged, other))
        ties = tuple(cluster for cluster in legal if cluster != merged)
        yield Step(parts, height, values[merged], before, history.clusters, ties)


def _contests(steps: Sequence[Step], matrix: Matrix, rules: Rules) -> Iterator[Contest]:
    for step in steps:
        yield from contest(matrix.among(step.before), rules.largest_first)


MERGING = Procedure("merge", _work, _contests, starts_at_root=False)
