"""The metrics, one in each file. Nothing outside this package asks which one it has."""

from solutions_engine.metrics.braycurtis import BRAYCURTIS
from solutions_engine.metrics.chebyshev import CHEBYSHEV
from solutions_engine.metrics.cosine import COSINE
from solutions_engine.metrics.euclidean import EUCLIDEAN
from solutions_engine.metrics.hamming import HAMMING
from solutions_engine.metrics.jaccard import JACCARD
from solutions_engine.metrics.manhattan import MANHATTAN
from solutions_engine.metrics.matching import MATCHING
from solutions_engine.metrics.record import Distance, Metric, MetricRival, Point
from solutions_engine.metrics.sqeuclidean import SQEUCLIDEAN

__all__ = ["METRICS", "Distance", "Metric", "MetricRival", "Point", "metric_named", "rivals_of", "used_instead"]

METRICS = {
    metric.name: metric
    for metric in (EUCLIDEAN, SQEUCLIDEAN, MANHATTAN, CHEBYSHEV, COSINE, HAMMING, MATCHING, JACCARD, BRAYCURTIS)
}


def metric_named(name: str) -> Metric:
    if name not in METRICS:
        raise ValueError(f"There is no metric called {name!r}.")
    return METRICS[name]


def rivals_of(metric: Metric, kind: str) -> list[MetricRival]:
    """The wrong ways to measure this kind of data. Where two give the same numbers, the first is the likelier."""
    others = map(metric_named, metric.confused_with)
    return [*(used_instead(other, metric) for other in others if kind in other.kinds), *metric.mistakes]


def used_instead(used: Metric, asked: Metric) -> MetricRival:
    return MetricRival(
        code=f"used-{used.name}",
        title=f"Used {used.title}",
        explanation=f"You used {used.title}, {used.definition}. This exercise uses {asked.title}, {asked.definition}.",
        distance=used.distance,
        working=used.working,
        on_arrays=used.on_arrays,
    )
