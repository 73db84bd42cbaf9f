"""Choosing wrong options among which the right one does not stand out.

Mistakes scatter round the truth, so the most typical option is usually right, and complete linkage is usually the
tallest. So a few sets of options are shortlisted, over which the right one is as often first as second, third or last
by every such look, as far as the wrong ones allow. One of them is then drawn by lot.
"""

import math
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from operator import sub
from random import Random
from typing import NamedTuple

from exercises.questions.drawings import Drawing
from exercises.questions.multiple_choice import OPTIONS
from exercises.questions.question import Partition
from solutions_engine.clusters import singletons, union

MOST_SETS, SHORTLIST = 200, 16  # sets of options that are considered, and that are drawn from
APPEAL = 0.003  # how much the appeal of a set's options counts, beside its fairness
NEIGHBOURS = 2  # of a wanted option, that count as near
STEEPNESS = 4  # so that one look that tells much is worse than several that tell a little
OptionSet = tuple[int, ...]  # places in a list of looks, that of the right option first
Likeness = dict[tuple[int, int], list[float]]  # of the options at two places, by each measure


class Look(NamedTuple):
    """What can be seen of an option without the data."""

    sizes: tuple[float, ...]  # each can be the largest or the smallest among the options
    features: tuple[frozenset[Hashable], ...]  # each can be shared with another option
    outline: tuple[float, ...]  # it can be near another option's
    appeal: float = 1.0  # how much it is wanted as a wrong option, other things being equal


def look_of_tree(drawing: Drawing, appeal: float = 1.0) -> Look:
    heights = {cluster: round(height, 5) for cluster, height in drawing.heights.items()}
    levels = list(heights.values())
    falls = sum(a & b == a and heights[a] > heights[b] for a, b in combinations(heights, 2))
    whole, chained = sum(level % 1 == 0 for level in levels), sum(cluster.bit_count() for cluster in heights)
    digits = sum(len(f"{level:.2f}".rstrip("0")) for level in levels)
    sizes = (min(levels), whole, digits, len(set(levels)), falls, chained, round(sum(levels), 5), max(levels))
    return Look(sizes, (frozenset(levels), frozenset(heights), frozenset(heights.items())), drawing.meetings, appeal)


def look_of_cut(cut: Partition, appeal: float = 1.0) -> Look:
    sizes = [cluster.bit_count() for cluster in cut]
    together = {a | b for cluster in cut for a, b in combinations(singletons(cluster), 2)}
    outline = tuple(float(a | b in together) for a, b in combinations(singletons(union(cut)), 2))
    return Look((max(sizes), sizes.count(1), len(cut) - sizes.count(1), len(cut)), (frozenset(cut),), outline, appeal)


def companions(right: Look, wrong: Sequence[Look], rng: Random) -> list[int]:
    """The places in `wrong` of the options to show beside the right one. One is always among the most wanted."""
    places, best = range(len(wrong)), max(look.appeal for look in wrong)
    wanted = [place for place in places if wrong[place].appeal >= best / 4]
    # Most wrong options are near the right one, so half of the sets give the wanted one a near neighbour too.
    sets = []
    for first in wanted:
        others = [place for place in places if place != first]
        nearest = sorted(others, key=lambda place: -len(wrong[place].features[-1] & wrong[first].features[-1]))
        for choices in [others, nearest[:NEIGHBOURS]] * math.ceil(MOST_SETS / 2 / len(wanted)):
            second = rng.choice(choices)
            sets.append((len(wrong), first, second, rng.choice([place for place in others if place != second])))
    return list(fair_set([*wrong, right], sets, rng)[1:])


def fair_set(looks: Sequence[Look], sets: Sequence[OptionSet], rng: Random) -> OptionSet:
    """Each set to be shortlisted is the one that puts the right option where it has least often been so far."""
    sets = rng.sample(sets, min(len(sets), MOST_SETS))
    likeness: Likeness = {}
    for a, b in {pair for each in sets for pair in combinations(sorted(each), 2)}:
        likeness[a, b] = likeness[b, a] = _likeness(looks[a], looks[b])
    ranks = {each: _ranks(each, looks, likeness) for each in sets}
    dullness = {each: -APPEAL * sum(math.log(looks[place].appeal) for place in each) for each in sets}
    ties = {tie for each in sets for tie in ranks[each]}
    times = {rank: 0.0 for tie in ties for rank in tie}  # that the right option has had each rank in the shortlist
    shortlist = []
    for turn in range(1, SHORTLIST + 1):
        crowding = {tie: _crowding(tie, times, turn) for tie in ties}
        fairest = min(sets, key=lambda each: dullness[each] + sum(map(crowding.__getitem__, ranks[each])))
        shortlist.append(fairest)
        times |= {rank: times[rank] + 1 / len(tie) for tie in ranks[fairest] for rank in tie}
    return rng.choice(shortlist)


def _crowding(tie: range, times: Mapping[int, float], turn: int) -> float:
    """How much more uneven the shortlist would be, if the right option had these ranks once more."""
    growth = [(times[rank] + 1 / len(tie)) ** STEEPNESS - times[rank] ** STEEPNESS for rank in tie]
    return float(sum(growth) / turn ** (STEEPNESS - 1))


def _likeness(one: Look, other: Look) -> list[float]:
    shared = [len(a & b) for a, b in zip(one.features, other.features, strict=True)]
    return [-round(1000 * sum(map(abs, map(sub, one.outline, other.outline)))), *shared]


def _ranks(places: OptionSet, looks: Sequence[Look], likeness: Likeness) -> list[range]:
    """By each look, the ranks that the right option has, or shares in a tie. Each look numbers on from the last."""
    rows = []
    for place in places:
        alike = [likeness[place, other] for other in places if other != place]
        rows.append((*looks[place].sizes, max([each[-1] for each in alike]), *map(sum, zip(*alike, strict=True))))
    ranks = []
    for look, values in enumerate(zip(*rows, strict=True)):
        first = look * OPTIONS + sorted(values).index(values[0])
        ranks.append(range(first, first + values.count(values[0])))
    return ranks
