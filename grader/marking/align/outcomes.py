"""The cluster that each written merge forms, going by the names alone."""

from collections.abc import Sequence

from grader.reading.written import WrittenStep, groups_of
from solutions_engine.clusters import Cluster, crosses, singletons, union

MOST_SUSPECTS = 4


def outcomes_of(steps: Sequence[WrittenStep], everything: Cluster) -> list[Cluster]:
    """0 stands for a merge that cannot be made. If later steps all contradict one merge, it was mistyped."""
    formed = _outcomes(steps, everything)
    failed = [step for step, cluster in zip(steps, formed, strict=True) if not cluster]
    if len(failed) < 2:
        return formed
    torn = [group for step in failed for group in groups_of(step.choice)]
    suspects = [index for index, cluster in enumerate(formed) if any(crosses(cluster, group) for group in torn)]
    repairs = [_outcomes(steps, everything, without) for without in suspects[:MOST_SUSPECTS]]
    return min([formed, *repairs], key=lambda each: each.count(0))


def _outcomes(steps: Sequence[WrittenStep], everything: Cluster, without: int | None = None) -> list[Cluster]:
    clusters = list(singletons(everything))
    formed = []
    for index, step in enumerate(steps):
        groups = groups_of(step.choice)
        named = union(groups)
        touched = [cluster for cluster in clusters if cluster & named]
        tears = len(touched) > 2 and any(crosses(group, cluster) for group in groups for cluster in touched)
        if len(touched) < 2 or tears or index == without:
            formed.append(0)
        else:
            formed.append(union(touched))
            clusters = [*(cluster for cluster in clusters if not cluster & named), union(touched)]
    return formed
