"""The metrics, one in each file. Nothing outside this package asks which one it has."""

from solutions_engine.metrics.chebyshev import CHEBYSHEV
from solutions_engine.metrics.cosine import COSINE
from solutions_engine.metrics.euclidean import EUCLIDEAN
from solutions_engine.metrics.manhattan import MANHATTAN
from solutions_engine.metrics.record import Distance, Metric, MetricRival, Point
from solutions_engine.metrics.sqeuclidean import SQEUCLIDEAN

__all__ = ["METRICS", "Distance", "Metric", "MetricRival", "Point", "metric_named", "rivals_of"]

METRICS = {metric.name: metric for metric in (EUCLIDEAN, SQEUCLIDEAN, MANHATTAN, CHEBYSHEV, COSINE)}


def metric_named(name: str) -> Metric:
    if name not in METRICS:
        raise ValueError(f"There is no metric called {name!r}.")
    return METRICS[name]


def rivals_of(metric: Metric) -> list[MetricRival]:
    """The wrong ways to measure. Where two give the same numbers, the one listed first is the likelier."""
    return [*(used_instead(metric_named(name), metric) for name in metric.confused_with), *metric.mistakes]


def used_instead(used: Metric, asked: Metric) -> MetricRival:
    return MetricRival(
        code=f"used-{used.name}",
        title=f"Used {used.title}",
        explanation=f"You used {used.title}, {used.definition}. This exercise uses {asked.title}, {asked.definition}.",
        distance=used.distance,
        working=used.working,
        on_arrays=used.on_arrays,
    )
