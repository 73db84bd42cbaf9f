"""What the rest of an answer says about a step that was left out."""

from grader.reading.placing import Placed
from grader.reading.written import Answer, WrittenStep, groups_of
from solutions_engine.clusters import Cluster, crosses
from solutions_engine.exact import Exact

BLANK_STEP = WrittenStep(0)


def drawn_clusters(answer: Answer) -> list[Cluster]:
    """The clusters of the student's dendrogram, children first."""
    tree = answer.dendrogram.tree if answer.dendrogram else None
    return [branch.cluster for branch in tree.branches()] if tree else []


def wanted_clusters(answer: Answer) -> set[Cluster]:
    """The clusters of the dendrogram and the cuts. They settle ties wherever the steps do not."""
    return {*drawn_clusters(answer), *(group for cut in answer.partitions.values() for group in groups_of(cut))}


def preferred(candidates: list[Cluster], named: set[Cluster]) -> Cluster:
    """Of tied clusters, the one that best fits those that the student names elsewhere."""
    return min(candidates, key=lambda each: (each not in named, sum(crosses(each, other) for other in named)))


def numbers_of(placed: Placed) -> dict[Cluster, Exact]:
    """The numbers of a table at face value, right or wrong."""
    return {place: values[0].number.value for place, values in placed.values.items() if values[0].number}
