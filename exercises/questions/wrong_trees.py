"""The dendrograms that mistakes give on a problem, each with its cause."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple

from exercises.questions.drawings import Drawing, drawing_of
from exercises.questions.multiple_choice import is_common
from exercises.questions.question import Fault
from exercises.questions.tree_changes import regrouped, with_swaps
from solutions_engine.exact import exact
from solutions_engine.methods import Hand
from solutions_engine.problem import Problem
from solutions_engine.rivals import Rival, Stage, rivals_of, rules_under
from solutions_engine.rules import Rules
from solutions_engine.solve import work_through
from solutions_engine.tree import Tree

_PLAINLY_WRONG = ("similarities-as-distances",)  # its tree hangs upside down, so no one would choose it
MISCOPIES, SWAPS, MISJOINS = 4, 4, 8  # of the right tree
MORE_SWAPS = 3  # of each tree with a swap, so that the right one need not be the middle of its look-alikes
# How much each is wanted as an option. A slip teaches less, and is there to hide the right tree.
COMMON, RARE, SLIP = 1.0, 0.3, 0.03
MISCOPIED = Fault("The method gives it only if one value of the starting matrix is wrong.", "miscopied-cell")
SWAPPED_NAMES = Fault("Two names have changed places. Check which row and column each value is in.", "swapped-names")
SHUFFLED_NAMES = Fault("Some names have changed places. Check which row and column each value is in.", "swapped-names")
WRONG_PAIR = Fault("One of its joins brings the wrong two clusters together.", "wrong-pair")


class WrongTree(NamedTuple):
    tree: Tree
    drawing: Drawing
    fault: Fault
    fault_of_shape: Fault  # why it is wrong when it is drawn without heights
    appeal: float


def _wrong(tree: Tree, fault: Fault, appeal: float = SLIP) -> WrongTree:
    return WrongTree(tree, drawing_of(tree), fault, fault, appeal)


@lru_cache(maxsize=16)
def wrong_trees(problem: Problem) -> list[WrongTree]:
    """The simplest causes first. Some may give a legal tree, or the same as another.

    The list depends on the problem alone, so that feedback can find an option's cause, which no handout may state.
    Issued options rely on that, so new kinds go at its end.
    """
    rng, right = Random(0), _tree_under(problem, problem.rules)
    drawn = drawing_of(right)
    misconceived: dict[Tree, WrongTree] = {}
    for rival in sorted(_rivals(problem), key=lambda rival: not is_common(rival, problem)):
        tree, fault = _tree_under(problem, rules_under(problem, [rival])), Fault(rival.explanation, rival.code)
        if tree != right:
            misconceived.setdefault(tree, _wrong(tree, fault, COMMON if is_common(rival, problem) else RARE))
    miscopied = [_wrong(tree, MISCOPIED) for tree in _with_miscopies(problem, right, rng)]
    swapped = [_wrong(tree, SWAPPED_NAMES) for tree in with_swaps(right, SWAPS, rng)]
    twice_wrong = [_also_swapped(each, drawn, rng) for each in (*misconceived.values(), *miscopied)]
    misjoined = [_wrong(tree, WRONG_PAIR) for tree in islice(regrouped(right), MISJOINS)]
    shuffled = [_wrong(tree, SHUFFLED_NAMES) for each in swapped for tree in with_swaps(each.tree, MORE_SWAPS, rng)]
    found = [*misconceived.values(), *swapped, *miscopied, *twice_wrong, *misjoined, *shuffled]
    return [each for each in found if problem.clustering.has_centres or not _is_upside_down(each.tree, problem)]


def _also_swapped(wrong: WrongTree, right: Drawing, rng: Random) -> WrongTree:
    """It gives a wrong tree a near neighbour, as the right one has."""
    (tree,) = with_swaps(wrong.tree, 1, rng)
    fault = wrong.fault._replace(text=f"{wrong.fault.text} Two names have also changed places.")
    fault_of_shape = SWAPPED_NAMES if wrong.drawing.heights.keys() == right.heights.keys() else fault
    return WrongTree(tree, drawing_of(tree), fault, fault_of_shape, max(SLIP, wrong.appeal / 10))


def _rivals(problem: Problem) -> list[Rival]:
    """Mistakes of method. Another scale draws the same tree, and a convention is not what a choice tests."""
    of_method = [rival for rival in rivals_of(problem) if rival.stage in (Stage.CHOICE, Stage.UPDATE)]
    of_metric = [rival for rival in rivals_of(problem) if rival.metric and rival.code != "squared-distances"]
    return [rival for rival in (*of_method, *of_metric) if rival.code not in _PLAINLY_WRONG]


def _tree_under(problem: Problem, rules: Rules) -> Tree:
    return work_through(problem, rules, Hand()).tree


def _is_upside_down(tree: Tree, problem: Problem) -> bool:
    """Whether some join is drawn under one that it holds."""
    heights = [(child.height, branch.height) for branch in tree.branches() for child in branch.children]
    return any(inner != outer and (inner > outer) != problem.similarity for inner, outer in heights if inner and outer)


def _with_miscopies(problem: Problem, right: Tree, rng: Random) -> Iterator[Tree]:
    """Each has one cell across the root much too small or too large. They give trees both lower and taller."""
    start = problem.start
    values = sorted({Fraction(f"{float(value):.4f}") for value in start.values()})
    most = 1 if values[-1] <= 1 else 2 * values[-1]
    across = [a | b for a in right.children[0].leaves() for b in right.children[1].leaves()]
    nearest = min(float(start[pair]) for pair in across)
    too_small = [value for value in values if value < nearest - 1e-4]
    too_large = [values[-1] + value for value in values[:3] if values[-1] + value <= most]
    for wrong in filter(None, (too_small, too_large)):
        cells = ({rng.choice(across): exact(rng.choice(wrong))} for _ in range(MISCOPIES))
        yield from (_tree_under(problem, problem.rules._replace(start=start | cell)) for cell in cells)
