"""Several lost marks, said in one line."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import groupby

from exercises.exercise import Exercise
from grader.feedback import wording
from grader.feedback.arithmetic import expectation
from grader.marks import MISSING, Mark
from solutions_engine.problem import Problem

MOST_ON_A_LINE = 24  # marks


def in_brief(lost: Sequence[Mark], priced: Collection[str], details: str, is_more: bool = False) -> str:
    """How many there are of each kind, then the details. `priced` are the codes of the misconceptions charged."""
    titles = {code: wording.diagnosis_title(code) for code in priced if code}
    counts = Counter(_kind_of_loss(mark, titles) for mark in lost if not mark.is_unpaid)
    tally = ", ".join(f"{count} more {kind}" if is_more else f"{count} {kind}" for kind, count in counts.items())
    sentences = [tally and f"{tally}.", details]
    if unpaid := sum(mark.is_unpaid for mark in lost):
        follow, earn = ("follows", "earns") if unpaid == 1 else ("follow", "earn")
        sentences.append(f"{unpaid} {follow} from earlier work that is mostly wrong, and so {earn} nothing.")
    return " ".join(filter(None, sentences))


def _kind_of_loss(mark: Mark, titles: Mapping[str, str]) -> str:
    if mark.diagnosis and mark.diagnosis in titles:
        return f"wrong ({titles[mark.diagnosis]})"
    return "blank" if mark.verdict == MISSING else mark.verdict


def expected_values(marks: Sequence[Mark], exercise: Exercise) -> str:
    """`Expected height: 3; d(AB, C) = 4.`, or nothing while values are withheld."""

    def with_value(mark: Mark) -> str:
        label, expected = _label(mark, exercise.problem), expectation(mark._replace(basis=None), exercise)
        if mark.kind not in ("cell", "average"):
            return f"{label}: {expected}"
        return f"{label} {expected}" if expected.startswith("≈") else f"{label} = {expected}"

    return _sentence(
        "Expected", [mark for mark in marks if mark.expected is not None and not mark.is_unpaid], with_value
    )


def names_of(marks: Sequence[Mark], problem: Problem) -> str:
    return _sentence("Check", [mark for mark in marks if mark.clusters], lambda mark: _label(mark, problem))


def _label(mark: Mark, problem: Problem) -> str:
    if mark.kind == "average":
        return problem.name(mark.clusters[0])
    return wording.subject(mark, problem).removeprefix("the ")


def _sentence(lead: str, marks: Sequence[Mark], said: Callable[[Mark], str]) -> str:
    items = []
    for number, group in groupby(marks[:MOST_ON_A_LINE], lambda mark: mark.round):
        texts = list(map(said, group))
        items += [f"in round {number}, {', '.join(texts)}"] if number else texts
    end = "; …" if marks[MOST_ON_A_LINE:] else "."
    return f"{lead} {'; '.join(items)}{end}" if items else ""
