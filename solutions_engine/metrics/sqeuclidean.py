"""The square of the straight-line distance."""

from solutions_engine.exact import exact
from solutions_engine.metrics import differences
from solutions_engine.metrics.record import Metric

SQEUCLIDEAN = Metric(
    name="sqeuclidean",
    title="squared Euclidean distance",
    definition="the summed squares, with no root",
    distance=lambda p, q: exact(differences.sum_of_squares(p, q)),
    working=differences.squares_working,
    on_arrays=differences.squares_on_arrays,
    confused_with=("euclidean", "manhattan", "chebyshev"),
    mistakes=(differences.SUMMED_DIFFERENCES,),
    is_well_known=True,
    power=2,
)
