"""Divisive clustering (DIANA): split the widest cluster by moving points to a splinter group, and repeat."""

from collections.abc import Iterator, Sequence

from solutions_engine.clusters import Cluster, Pair, first_point, in_order, union
from solutions_engine.divisive import Distances, Round, diameter, legal_moves
from solutions_engine.exact import ZERO, extremes
from solutions_engine.matrix import Matrix
from solutions_engine.methods.record import Contest, Hand, Procedure, Step, contest
from solutions_engine.rules import Rules

MOST_TIE_PATHS = 200  # ways of breaking ties that are tried, for one split


def rounds(distances: Distances, cluster: Cluster, rules: Rules, hand: Hand) -> Iterator[Round]:
    """The rounds that split a cluster. A pair needs none."""
    moved: list[Cluster] = []
    while cluster.bit_count() > 2 and (rest := cluster ^ union(moved)).bit_count() > 1:
        worked_out = rules.round_rule.values(distances, rest, moved)
        values = {point: hand.write("update", value) for point, value in worked_out.items()}
        legal = legal_moves(values, first_round=not moved)
        move = hand.choose("move", legal, values)
        yield Round(rest, cluster ^ rest, values, move, tuple(point for point in legal if point != move))
        if not move:
            return
        moved.append(move)


def legal_side(distances: Distances, rules: Rules, cluster: Cluster, half: Cluster) -> Cluster:
    """Which of two halves can be the splinter group, or 0 if the method never gives them."""
    return next((side for side in (half, cluster ^ half) if _can_leave(distances, rules, cluster, side)), 0)


def _can_leave(distances: Distances, rules: Rules, cluster: Cluster, side: Cluster) -> bool:
    """Whether legal moves, with ties broken in some way, take away these points and no others."""
    paths: list[tuple[Cluster, ...]] = [()]
    seen: set[Cluster] = set()
    while paths and len(seen) < MOST_TIE_PATHS + side.bit_count():
        moved = paths.pop()
        if (splinter := union(moved)) in seen:
            continue
        seen.add(splinter)
        rest = cluster ^ splinter
        values = rules.round_rule.values(distances, rest, moved) if rest.bit_count() > 1 else {}
        moves = legal_moves(values, first_round=not moved) if values else [0]
        if splinter == side:
            return moves == [0]
        paths += [(*moved, point) for point in moves if point & side]
    return False


def after_split(clusters: Sequence[Cluster], halves: Pair) -> tuple[Cluster, ...]:
    return tuple(sorted({*clusters, *halves} - {union(halves)}, key=first_point))


def _work(matrix: Matrix, rules: Rules, hand: Hand) -> Iterator[Step]:
    distances, everything = Distances(matrix.cells), union(matrix.history.clusters)
    before: tuple[Cluster, ...] = (everything,)
    widths, height = {everything: diameter(distances, everything)}, ZERO
    while widths:
        legal = sorted(extremes(widths, largest=True), key=first_point)
        cluster = hand.choose("split", legal, widths)
        width = widths.pop(cluster)
        height = hand.write("height", rules.height(width, height))
        passes = tuple(rounds(distances, cluster, rules, hand))
        splinter = union(each.move for each in passes) or first_point(cluster)
        halves = in_order(splinter, cluster ^ splinter)
        after = after_split(before, halves)
        yield Step(halves, height, width, before, after, tuple(other for other in legal if other != cluster), passes)
        widths |= {half: diameter(distances, half) for half in halves if half.bit_count() > 1}
        before = after


def _contests(steps: Sequence[Step], matrix: Matrix, rules: Rules) -> Iterator[Contest]:
    widths = {step.cluster: step.value for step in steps}
    for step in steps:
        yield from contest({cluster: widths[cluster] for cluster in step.before if cluster in widths}, largest=True)
        for each in step.rounds:
            if each.move:
                yield from contest(each.values, largest=True)
            if each.splinter and (best := max(each.values.values())) != ZERO:
                yield best, ZERO


SPLITTING = Procedure("split", _work, _contests, starts_at_root=True)
