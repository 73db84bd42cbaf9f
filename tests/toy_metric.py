"""A whole metric in one file, as a newcomer would add it: going north costs twice as much as going east."""

from solutions_engine.exact import exact
from solutions_engine.metrics.record import Metric, MetricRival

HILLSIDE = Metric(
    name="hillside",
    title="hillside distance",
    definition="the difference in x, plus twice the difference in y",
    distance=lambda p, q: exact(abs(p[0] - q[0]) + 2 * abs(p[1] - q[1])),
    working=lambda p, q: f"{abs(p[0] - q[0])} + 2×{abs(p[1] - q[1])}",
    on_arrays=lambda p, q: abs(p - q)[0] + 2 * abs(p - q)[1],
    confused_with=("manhattan",),
    mistakes=(
        MetricRival(
            code="doubled-x",
            title="Doubled the wrong difference",
            explanation="It is the difference in y that counts twice.",
            distance=lambda p, q: exact(2 * abs(p[0] - q[0]) + abs(p[1] - q[1])),
            working=lambda p, q: f"2×{abs(p[0] - q[0])} + {abs(p[1] - q[1])}",
            on_arrays=lambda p, q: 2 * abs(p - q)[0] + abs(p - q)[1],
        ),
    ),
    least_dimensions=2,
)
