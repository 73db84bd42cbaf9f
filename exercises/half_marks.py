"""Points shared out in whole and half marks, which can be given by hand."""

import math
from collections.abc import Sequence

HALF = 0.5


def in_half_marks(total: float, weights: Sequence[float]) -> list[float]:
    """Shares as near to the weights as half marks allow. What has any weight gets something, if there is enough.

    >>> in_half_marks(10, [20, 35, 30, 15]), in_half_marks(100, [1, 1, 1]), in_half_marks(2, [99, 1, 0])
    ([2.0, 3.5, 3.0, 1.5], [33.5, 33.5, 33.0], [1.5, 0.5, 0.0])
    """
    weights = weights if any(weights) else [1] * len(weights)
    fair = [total * weight / sum(weights) for weight in weights]
    marks = [math.floor(share / HALF + 1e-9) * HALF for share in fair]
    places = range(len(marks))
    while (left := round(total - sum(marks), 6)) > 0:  # the last of a total such as 7.25 is less than a half
        marks[max(places, key=lambda i: round(fair[i] - marks[i], 9))] += min(HALF, left)
    for empty in [i for i in places if fair[i] and not marks[i]]:
        richest = max(places, key=marks.__getitem__)
        if marks[richest] >= 2 * HALF:
            marks[richest], marks[empty] = marks[richest] - HALF, HALF
    return marks
