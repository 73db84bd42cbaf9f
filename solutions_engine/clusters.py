"""Clusters as bit sets: point i is bit i, so union is `|` and equal membership is `==`."""

from collections.abc import Callable, Iterable
from functools import lru_cache

Cluster = int
Pair = tuple[Cluster, Cluster]
# Picks one of several tied candidates: clusters that could be formed or split, or points that could move.
TieBreak = Callable[[list[Cluster]], Cluster]


@lru_cache(maxsize=8192)
def members(cluster: Cluster) -> tuple[int, ...]:
    """The indices of a cluster's points.

    >>> members(0b1101)
    (0, 2, 3)
    """
    return tuple(i for i in range(cluster.bit_length()) if cluster >> i & 1)


@lru_cache(maxsize=8192)
def singletons(cluster: Cluster) -> tuple[Cluster, ...]:
    return tuple(1 << i for i in members(cluster))


def first_point(cluster: Cluster) -> Cluster:
    """The earliest member, by which clusters are listed."""
    return cluster & -cluster


def in_order(left: Cluster, right: Cluster) -> Pair:
    return (left, right) if left & -left < right & -right else (right, left)


def union(clusters: Iterable[Cluster]) -> Cluster:
    whole = 0
    for cluster in clusters:
        whole |= cluster
    return whole


def crosses(left: Cluster, right: Cluster) -> bool:
    """Whether two clusters overlap with neither inside the other, so that no tree holds both."""
    return left & right not in (0, left, right)
