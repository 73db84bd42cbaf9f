"""The misconceptions whose price a rubric can change."""

from solutions_engine.linkage import LINKAGES
from solutions_engine.metrics import METRICS

MISCONCEPTION_CODES = (
    *(f"used-{name}" for name in (*LINKAGES, *METRICS)),
    "similarities-as-distances",
    "summed-differences",
    "cosine-similarity",
    "unsquared-update",
    "wrong-divisor",
    "wrong-subtrahend",
    "reversed-difference",
    "squared-distances",
    "coarse-rounding",
    "half-heights",
    "ward-convention",
)
