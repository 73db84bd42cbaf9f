"""Choosing wrong options among which the right one does not stand out.

Mistakes scatter round the truth, so the most typical option is usually right, and complete linkage is usually the
tallest. Here each set of options is weighted so that, by every such look, the right one is as often first as second,
third or last, as far as the wrong ones allow. One set is then drawn by lot.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random

from exercises.questions.multiple_choice import OPTIONS, meeting_heights
from exercises.questions.question import Partition
from solutions_engine.clusters import singletons, union
from solutions_engine.tree import Tree

MOST_SETS = 300  # that are weighed
ROUNDS, PUSH = 9, 8.0  # how often and how hard the weights are evened


@dataclass(frozen=True)
class Look:
    """What can be seen of an option without the data."""

    sizes: tuple[float, ...]  # each can be the largest or the smallest among the options
    features: tuple[frozenset[Hashable], ...]  # each can be shared with another option
    outline: tuple[float, ...]  # it can be near another option's
    appeal: float = 1.0  # how much it is wanted as a wrong option, other things being equal


def look_of_tree(tree: Tree, appeal: float = 1.0) -> Look:
    branches = tree.branches()
    heights = {branch.cluster: float(branch.height or 0) for branch in branches}
    levels = list(heights.values())
    falls = sum(heights.get(child.cluster, 0) > heights[each.cluster] for each in branches for child in each.children)
    whole, chained = sum(level % 1 == 0 for level in levels), sum(cluster.bit_count() for cluster in heights)
    return Look(
        (min(levels), whole, len(set(levels)), falls, chained, sum(levels), max(levels)),
        (frozenset(levels), frozenset(heights), frozenset(heights.items())),
        tuple(height for _, height in sorted(meeting_heights(tree).items())),
        appeal,
    )


def look_of_cut(cut: Partition, appeal: float = 1.0) -> Look:
    sizes = [cluster.bit_count() for cluster in cut]
    together = {a | b for cluster in cut for a, b in combinations(singletons(cluster), 2)}
    outline = tuple(float(a | b in together) for a, b in combinations(singletons(union(cut)), 2))
    return Look((max(sizes), sizes.count(1), len(cut) - sizes.count(1), len(cut)), (frozenset(cut),), outline, appeal)


def companions(right: Look, wrong: Sequence[Look], rng: Random) -> tuple[int, ...]:
    """The places in `wrong` of the options to show beside the right one. One is always among the most wanted."""
    looks = [right, *wrong]
    sets = [(0, *others) for others in combinations(range(1, len(looks)), OPTIONS - 1)]
    best = max(look.appeal for look in wrong)
    sets = [each for each in sets if any(looks[place].appeal >= best / 4 for place in each[1:])]
    return tuple(place - 1 for place in fair_set(looks, sets, rng)[1:])


def fair_set(looks: Sequence[Look], sets: Sequence[tuple[int, ...]], rng: Random) -> tuple[int, ...]:
    """One of the sets. Each holds places in `looks`, that of its right option first."""
    sets = rng.sample(sets, min(len(sets), MOST_SETS))
    weights = [math.prod(looks[place].appeal for place in each) for each in sets]
    likeness = {(a, b): _likeness(looks[a], looks[b]) for a, b in {p for each in sets for p in combinations(each, 2)}}
    by_look = list(zip(*(_ranks(each, looks, likeness) for each in sets), strict=True))
    telling = [ranks for ranks in by_look if len(set(ranks)) > 1]
    for ranks in telling * ROUNDS:
        weights = _evened(weights, ranks)
    return rng.choices(sets, weights)[0]


def _likeness(one: Look, other: Look) -> list[float]:
    shared = [len(a & b) for a, b in zip(one.features, other.features, strict=True)]
    return [-round(1000 * math.dist(one.outline, other.outline)), *shared]


def _ranks(
    places: tuple[int, ...], looks: Sequence[Look], likeness: dict[tuple[int, int], list[float]]
) -> Iterator[range]:
    """By each look, the ranks that the right option has, or shares in a tie."""
    to_others: dict[int, list[list[float]]] = {place: [] for place in places}
    for pair in combinations(places, 2):
        for place in pair:
            to_others[place].append(likeness[pair])
    rows = [
        (*looks[place].sizes, max(each[-1] for each in alike), *map(sum, zip(*alike, strict=True)))
        for place, alike in to_others.items()
    ]
    for values in zip(*rows, strict=True):
        below = sorted(values).index(values[0])
        yield range(below, below + values.count(values[0]))


def _evened(weights: Sequence[float], ranks: Sequence[range]) -> list[float]:
    """With less weight where the right option has a rank that it often has."""
    by_tie: dict[range, float] = defaultdict(float)
    for weight, tie in zip(weights, ranks, strict=True):
        by_tie[tie] += weight
    chances: dict[int, float] = defaultdict(float)
    total = sum(weights)
    for tie, weight in by_tie.items():
        for rank in tie:
            chances[rank] += weight / total / len(tie)
    scales = {tie: math.exp(-PUSH * sum(chances[rank] ** 2 for rank in tie) / len(tie)) / total for tie in by_tie}
    return [weight * scales[tie] for weight, tie in zip(weights, ranks, strict=True)]
