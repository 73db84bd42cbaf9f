"""The rounds that a written split amounts to."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.marking.align.hints import numbers_of
from grader.marking.tolerance import PLAIN, Slack, Tolerance
from grader.reading.placing import Placed, place_round
from grader.reading.written import Choice, WrittenRound, points_of
from solutions_engine.clusters import Cluster, singletons, union
from solutions_engine.divisive import TRUE_ROUND, Distances, RoundValue, legal_moves
from solutions_engine.rounding import DIFFERENCE_SLACK


class Starts(NamedTuple):
    true: Distances
    own: Distances


class AlignedRound(NamedTuple):
    rest: Cluster
    moved: tuple[Cluster, ...]  # the points that left before it, in order
    values: Placed
    choice: Choice | None
    move: Cluster  # the points that leave, or 0
    is_chosen: bool  # whether that is the student's move, or one that stands in for it


def align_rounds(
    cluster: Cluster, written: Sequence[WrittenRound], starts: Starts, tolerance: Tolerance, side: Callable[[], Cluster]
) -> Iterator[AlignedRound]:
    """`side` gives the points that unwritten ties should favour."""
    waiting = list(written)
    moved: tuple[Cluster, ...] = ()
    while (rest := cluster ^ union(moved)).bit_count() > 1:
        is_skipped = not waiting or _is_for_next_round(waiting[0], rest, moved, starts, tolerance)
        given = None if is_skipped else waiting.pop(0)
        values = place_round(given.values, rest, union(moved)) if given else Placed()
        choice = given.move if given else None
        move = _written_move(choice, rest, union(moved))
        is_chosen = move is not None
        if move is None:
            left_out = rest & ~waiting[0].values.rows if waiting else 0
            move = _likely_move(rest, moved, values, starts, left_out, side)
        yield AlignedRound(rest, moved, values, choice, move, is_chosen)
        if not move:
            return
        moved += singletons(move)


def _written_move(choice: Choice | None, rest: Cluster, splinter: Cluster) -> Cluster | None:
    """The points that leave, 0 to stop, or None if no such move can be made."""
    if choice is None or choice.groups is None:
        return None
    move = points_of(choice) & ~splinter
    if not move:
        return 0 if splinter and not choice.groups else None
    return move if move & ~rest == 0 and move != rest else None


def _likely_move(
    rest: Cluster,
    moved: tuple[Cluster, ...],
    values: Placed,
    starts: Starts,
    left_out: Cluster,
    side: Callable[[], Cluster],
) -> Cluster:
    """A point that the next round leaves out has moved. Failing that, a tie goes the way of their halves."""
    true_values = TRUE_ROUND.values(starts.true, rest, moved)
    own_values = true_values if starts.own is starts.true else TRUE_ROUND.values(starts.own, rest, moved)
    own = legal_moves(own_values | numbers_of(values), first_round=not moved)
    candidates = own + legal_moves(true_values, first_round=not moved)
    if len(set(candidates)) == 1:
        return own[0]
    hint = left_out if left_out.bit_count() == 1 else side()
    return next((point for point in candidates if point & hint), min(own))


def _is_for_next_round(
    given: WrittenRound, rest: Cluster, moved: tuple[Cluster, ...], starts: Starts, tolerance: Tolerance
) -> bool:
    """Whether these values leave out the point that moves now, and are those of the round after."""
    absent, splinter = rest & ~given.values.rows, union(moved)
    if absent.bit_count() != 1 or rest.bit_count() < 3:
        return False
    true = TRUE_ROUND.values(starts.true, rest, moved)
    point, _, value = given.values.cells[0]
    if absent not in legal_moves(true, first_round=not moved) or point not in true or value.number is None:
        return False
    later = RoundValue(starts.own, point, rest ^ absent, splinter | absent)
    fits_now = tolerance.fits(value.number, true[point], PLAIN)
    return not fits_now and tolerance.fits(value.number, later, Slack(DIFFERENCE_SLACK))
