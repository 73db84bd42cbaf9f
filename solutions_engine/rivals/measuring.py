"""Wrong ways to fill in the starting matrix."""

from collections.abc import Iterator

from solutions_engine.metrics import MetricRival
from solutions_engine.problem import Problem
from solutions_engine.rivals.record import Rival, Stage
from solutions_engine.rules import Rules


def metric_rivals(problem: Problem, metric: MetricRival) -> Iterator[Rival]:
    def measured(rules: Rules) -> Rules:
        start = {both: rules.scale.of_distance(d) for both, d in problem.measured_by(metric.distance).items()}
        working = None if rules.scale.holds_squares else metric.working
        return rules._replace(start=start, start_working=working, mistaken_metric=metric.distance)

    def read_as_similarities(rules: Rules) -> Rules:
        return measured(rules)._replace(similarity=True, largest_first=True)

    yield Rival(metric.code, metric.explanation, metric.price, Stage.START, measured, metric)
    if metric.is_similarity and problem.clustering.takes_similarities:
        yield Rival(metric.code, metric.explanation, metric.price, Stage.START, read_as_similarities, metric)
