"""A student who never looks at the data: they rank the options by their looks, and always take the same rank."""

from collections import Counter
from itertools import combinations
from os.path import commonprefix


def leaves(tree):
    return [*leaves(tree[0]), *leaves(tree[1])] if isinstance(tree, list) else [tree]


def joins(tree):
    """The height of each cluster of a stated tree, inner ones first. It is 0 where none is shown."""
    if not isinstance(tree, list):
        return {}
    return joins(tree[0]) | joins(tree[1]) | {frozenset(leaves(tree)): float(tree[2]) if tree[2:] else 0}


def _meetings(tree):
    heights = joins(tree)
    pairs = combinations(sorted(leaves(tree)), 2)
    return [next(height for cluster, height in heights.items() if {a, b} <= cluster) for a, b in pairs]


def _together(cut):
    return {frozenset(pair) for cluster in cut for pair in combinations(cluster, 2)}


def _like_the_others(likeness):
    return lambda option, others: sum(likeness(option, other) for other in others)


TREE_LOOKS = {
    "shared clusters": _like_the_others(lambda a, b: len(joins(a).keys() & joins(b).keys())),
    "shared joins": _like_the_others(lambda a, b: len(joins(a).items() & joins(b).items())),
    "shared heights": _like_the_others(lambda a, b: len({*joins(a).values()} & {*joins(b).values()})),
    "near heights": _like_the_others(
        lambda a, b: sum(abs(x - y) for x, y in zip(_meetings(a), _meetings(b), strict=True))
    ),
    "shared leaf order": _like_the_others(lambda a, b: len(commonprefix([leaves(a), leaves(b)]))),
    "has a twin": lambda tree, others: max(len(joins(tree).items() & joins(each).items()) for each in others),
    "tallest": lambda tree, _: max(joins(tree).values()),
    "lowest join": lambda tree, _: min(joins(tree).values()),
    "all heights": lambda tree, _: sum(joins(tree).values()),
    "whole heights": lambda tree, _: sum(height % 1 == 0 for height in joins(tree).values()),
    "level joins": lambda tree, _: len({*joins(tree).values()}),
    "chained": lambda tree, _: sum(map(len, joins(tree))),
    "alphabetical": lambda tree, _: sum(a < b for a, b in combinations(leaves(tree), 2)),
    "longest": lambda tree, _: len(str(tree)),
}
CUT_LOOKS = {
    "shared clusters": _like_the_others(lambda a, b: len({*map(frozenset, a)} & {*map(frozenset, b)})),
    "shared pairs": _like_the_others(lambda a, b: len(_together(a) ^ _together(b))),
    "clusters": lambda cut, _: len(cut),
    "largest cluster": lambda cut, _: max(map(len, cut)),
    "loners": lambda cut, _: sum(len(cluster) == 1 for cluster in cut),
    "groups": lambda cut, _: sum(len(cluster) > 1 for cluster in cut),
}


def best_guess(questions, looks):
    """The best score of any look and rank, and which they are. A question is its options and the right one's index."""
    scores = Counter()
    for options, right in questions:
        scores["position", right] += 1
        for name, look in looks.items():
            values = [round(look(each, options[:i] + options[i + 1 :]), 6) for i, each in enumerate(options)]
            ranks = [rank for rank, value in enumerate(sorted(values)) if value == values[right]]
            scores.update({(name, rank): 1 / len(ranks) for rank in ranks})
    strategy, score = scores.most_common(1)[0]
    return score / len(questions), strategy
