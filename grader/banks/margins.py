"""The marker's tolerances, as the plain margins that a fixed key needs."""

from exercises.exercise import Exercise
from grader.marking.tolerance import Slack, Tolerance
from solutions_engine.clusters import Cluster
from solutions_engine.exact import Exact
from solutions_engine.rounding import GEOMETRIC_SLACK


def margin(exercise: Exercise, value: Exact, slack: float = 1.0) -> float:
    return Tolerance(exercise.decimals).margin(value, Slack(slack, exercise.problem.sse_scale))


def slack_of(exercise: Exercise, cluster: Cluster) -> float:
    """For the value at which a cluster forms. That of two points is given, so no rounding has piled up."""
    return GEOMETRIC_SLACK if exercise.problem.clustering.has_centres and cluster.bit_count() > 2 else 1.0
