"""The words for marks. A mark whose values are withheld simply has less to say."""

import re

from exercises.exercise import Exercise
from exercises.pages.statement import cell_name
from grader.marks import CHOICES, CORRECT, FOLLOW_THROUGH, IN_STEPS, MISSING, WRONG, Diagnosis, Mark
from solutions_engine.clusters import Cluster
from solutions_engine.exact import Exact
from solutions_engine.metrics import METRICS, MetricRival, rivals_of
from solutions_engine.problem import Problem
from solutions_engine.working import equation, show_both

_PLAIN_ROOT = re.compile(r"\*?\\?sqrt ?[({](\d+)[)}]")
_TITLES = {"distances": "Starting matrix", "cut": "Cuts", "cophenetic": "Cophenetic distance"}
_DIVISIVE_TITLES = _TITLES | {"merges": "Splits", "updates": "Rounds"}
REASONS = {
    "asymmetric": "The two halves of your matrix disagree here.",
    "miscopied": "This cell does not change at this step, so it should be copied as it was.",
    "not-whole": "This exercise asks for the whole matrix after each merge, old cells too.",
    "impossible": "It does not join two of the clusters that exist at this step.",
    "lumped": "Several clusters can merge at once only when they all join at the same height.",
    "not-a-cluster": "It is not one of the clusters that can be split at this step.",
    "not-halves": "The two halves must hold every point of the cluster, once each.",
    "arbitrary": "It matches your merges, but too many of those are wrong for it to follow through.",
    # By part and kind: what sort of slip it is, for hints that stop short of the value.
    "distances cell": "It is a slip in measuring between two points: check their coordinates and the metric.",
    "updates cell": "It is a slip in the update: the linkage gives this from two values of the matrix before.",
    "updates average": "It is a slip in an average: check which distances belong in it, and how many there are.",
    "merges merge": "It is the choice of pair: look through the whole matrix again.",
    "merges height": "It is a slip in reading the matrix: the height is the value for the pair that merges.",
    "merges diameter": "The diameter is the largest distance within the cluster.",
    "merges move": "It is the choice of point: the largest value moves, and a difference must be above 0.",
    "merges halves": "The halves are the points that moved, and the rest.",
    "dendrogram branch": "Each branch is one of the clusters of your steps, at that step's height.",
    "cut cut_height": "Keep the joins on the near side of the cut, and list what they hold together.",
    "cut cut_count": "Take the clusters as they stand when that many remain.",
    "cophenetic cophenetic": "It is the height of the first join that holds both points, not their own distance.",
}
_LINKAGES = {
    "single": "keeps the nearer of the two old values",
    "complete": "keeps the farther of the two old values",
    "average": "weights the two old values by the sizes of their clusters",
    "weighted": "takes the plain mean of the two old values, whatever the cluster sizes",
    "centroid": "measures between the centroids of the clusters",
    "median": "measures from the midpoint of the two old centres",
    "ward": "measures the increase in the sum of squared errors",
}
# By code: a title, then the explanation.
MISCONCEPTIONS = {
    **{
        f"used-{name}": (f"Used {name} linkage".replace("ward", "Ward"), f"Your rule {rule}, but here {{method}}.")
        for name, rule in _LINKAGES.items()
    },
    "squared-distances": ("Left distances squared", "Your values are squared distances, not the distances asked for."),
    "unsquared-update": (
        "Updated unsquared distances",
        "The update works on squares: square, combine, then take the root.",
    ),
    "ward-convention": (
        "Used another Ward height",
        "Your values follow another Ward convention. Here a value is {ward}.",
    ),
    "half-heights": ("Halved the heights", "You gave half of each distance. Here a height is the whole distance."),
    "similarities-as-distances": (
        "Treated similarities as distances",
        "You merged the smallest value each time. With similarities the largest merges first.",
    ),
    "grew-one-cluster": (
        "Grew one cluster",
        "You kept adding to one cluster. Look through the whole matrix at every step.",
    ),
    "miscopied-cell": ("Miscopied a cell", "A value changed when it was copied."),
    "coarse-rounding": (
        "Rounded too coarsely",
        "Your method is right, but keep {decimals} decimals, or the exact form.",
    ),
    "not-exact": ("Rounded an exact value", "This exercise asks for exact values, such as 2√2 or 7/3."),
    "wrong-divisor": (
        "Divided by the wrong count",
        "Divide each sum by the number of distances in it, leaving out the point itself.",
    ),
    "wrong-subtrahend": (
        "Subtracted the wrong value",
        "Subtract the point's average distance to the whole splinter group.",
    ),
    "reversed-difference": (
        "Subtracted the wrong way round",
        "Take the average to the rest, minus the average to the splinter group.",
    ),
    "stopped-early": ("Stopped a split early", "Keep moving points, one a round, until no difference is above 0."),
    "not-widest": ("Split a narrower cluster", "Always split the cluster with the largest diameter."),
}


def part_title(part: str, problem: Problem) -> str:
    return (_DIVISIVE_TITLES if problem.divisive else _TITLES).get(part) or part.title()


def place(mark: Mark, problem: Problem) -> str:
    """`Step 2`, `Step 1, round 3` or `Dendrogram`."""
    if mark.part not in IN_STEPS:
        return part_title(mark.part, problem)
    return f"Step {mark.step}, round {mark.round}" if mark.round else f"Step {mark.step}"


def subject(mark: Mark, problem: Problem) -> str:
    """What a mark is about, starting in lower case."""
    kind = mark.kind
    if kind in ("cell", "copy", "cophenetic") and mark.about:
        a, b = map(problem.name, mark.about)
        return f"the cophenetic distance of {a} and {b}" if kind == "cophenetic" else cell_name(problem, a, b)
    if kind == "average" and mark.about:
        return f"the {'average' if mark.round == 1 else 'difference'} for {problem.name(mark.about[0])}"
    if kind == "branch" and mark.about:
        return f"the {'height of ' if isinstance(mark.expected, Exact) else 'branch '}{problem.name(mark.about[0])}"
    return _SUBJECTS.get(kind) or f"the {kind}"


_SUBJECTS = {
    "cell": "a value",
    "average": "a value",
    "copy": "the rest of the matrix",
    "branch": "a branch",
    "split": "the cluster to split",
    "halves": "the pair of halves",
    "cut_height": "the cut by height",
    "cut_count": "the cut by count",
    "cophenetic": "the cophenetic distance",
}


def expectation(mark: Mark, exercise: Exercise) -> str:
    """What should have been written, with its working: as much of either as the mark still holds."""
    expected, working = mark.expected, mark.working
    if isinstance(expected, Exact):
        return equation(working, expected, exercise.decimals) if working else show_both(expected, exercise.decimals)
    if expected is None:
        return working
    names = clusters_text(expected, exercise.problem) or "none"
    return f"{names} ({working})" if working else names


def clusters_text(clusters: tuple[Cluster, ...], problem: Problem) -> str:
    return " + ".join(map(problem.name, clusters))


def message(mark: Mark, exercise: Exercise) -> str:
    about = subject(mark, exercise.problem)
    if about[1] != "(":
        about = about[0].upper() + about[1:]
    if mark.verdict == CORRECT:
        return f"{about} is right."
    if mark.verdict == FOLLOW_THROUGH:
        return f"{about} follows from your earlier work."
    if mark.verdict == WRONG:
        said = f"{about} is wrong" + (f": you wrote {shortened(mark.written)}." if mark.written else ".")
    else:
        said = f"{about} is blank." if mark.verdict == MISSING else f"{about} could not be read."
    wanted = expectation(mark, exercise)
    lead = "Expected" if mark.expected is not None else "Hint:" if mark.kind in CHOICES else "Work out"
    return " ".join(filter(None, (said, REASONS.get(mark.reason), wanted and f"{lead} {wanted}.")))


def shortened(text: str, most: int = 80) -> str:
    text = " ".join(text[: 4 * most].split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def diagnosis_title(code: str) -> str:
    rivals = [rival for metric in METRICS.values() for kind in metric.kinds for rival in rivals_of(metric, kind)]
    return _misconceptions(rivals)[code][0]


def _misconceptions(rivals: list[MetricRival]) -> dict[str, tuple[str, str]]:
    return MISCONCEPTIONS | {rival.code: (rival.title, rival.explanation) for rival in rivals}


def explanation(diagnosis: Diagnosis, exercise: Exercise) -> str:
    problem, mark = exercise.problem, diagnosis.example
    text = _misconceptions(rivals_of(problem.measure, problem.kind))[diagnosis.code][1].format(
        method=f"{problem.method} linkage {_LINKAGES.get(problem.method)}".replace("ward", "Ward"),
        ward="the increase in SSE" if problem.sse_scale else "√(2 × the increase in SSE)",
        decimals=exercise.decimals,
    )
    if mark.expected is None:
        return text
    wanted = expectation(mark, exercise)
    source = f", which is {diagnosis.working}" if diagnosis.working else ""
    return f"{text} For {subject(mark, problem)} you wrote {shortened(mark.written)}{source}; it should be {wanted}."


def tidied(text: str) -> str:
    """A student's number with real root signs."""
    return _PLAIN_ROOT.sub(r"√\1", text).strip() if "sqrt" in text else text.strip()
