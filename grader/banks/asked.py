"""What each gap of a variant asks, and what one way of working puts in it.

All gaps are on show at once, so their number, labels and options must not depend on the answer. That is why
clusters go by their first points and their places in a row, and never by name.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from exercises.exercise import Exercise
from exercises.pages.model import Block, Heading, Paragraph
from grader.banks.margins import slack_of
from solutions_engine.clusters import Cluster, first_point, singletons
from solutions_engine.exact import Exact
from solutions_engine.methods import Step, StepKind
from solutions_engine.problem import Problem
from solutions_engine.rounding import DIFFERENCE_SLACK
from solutions_engine.solve import Solution


@dataclass(frozen=True)
class Number:
    value: Exact
    slack: float = 1.0  # how many times the usual tolerance it is allowed
    share: float = 1.0  # of a mark


@dataclass(frozen=True)
class Selection:
    options: tuple[str, ...]
    chosen: frozenset[int]  # any of these says what the work did
    faults: tuple[str, ...] = ()  # by option, if the question knows them
    share: float = 1.0


Reply = Number | Selection


@dataclass(frozen=True)
class Entry:
    label: str
    part: str  # of the score
    reply: Reply


@dataclass(frozen=True)
class Task:
    before: Sequence[Block]
    entries: Sequence[Entry]
    columns: Sequence[str] = ()  # if the entries fill a table, row by row


def working_tasks(exercise: Exercise, work: Solution) -> Iterator[Task]:
    if exercise.asks_start:
        yield _start(exercise.problem, work)
    if exercise.ask.merges:
        yield from _STEPS[exercise.problem.step_kind](exercise, work)


def _start(problem: Problem, work: Solution) -> Task:
    points = singletons(problem.everything)
    cells = [(row, column) for index, row in enumerate(points) for column in points[:index]]
    entries = [Entry(problem.name(row), "distances", Number(work.start[row | column])) for row, column in cells]
    return Task([Heading("Starting matrix", 2)], entries, problem.labels[:-1])


def _merges(exercise: Exercise, work: Solution) -> Iterator[Task]:
    problem = exercise.problem
    told = f"To name a merge, choose any one {problem.noun.one} from each of its two clusters."
    if exercise.ask.updates:
        told += (
            f" A new row has a value for each other cluster. Put those clusters in the order of their first members, "
            f"where the order of the {problem.noun.many} is {', '.join(problem.labels)}."
        )
    yield Task([Heading("Merges", 2), Paragraph(told)], [])
    for number, step in enumerate(work.steps[: exercise.steps_asked], 1):
        entries = [Entry("Height", "merges", Number(step.height, slack_of(exercise, step.cluster)))]
        if len(step.before) > 2:  # the last merge is forced
            across = [a | b for a in singletons(step.parts[0]) for b in singletons(step.parts[1])]
            entries.insert(0, Entry("Merge", "merges", _pair_among(problem, across)))
        if exercise.ask.centres:
            entries += _centre(work, step)
        if exercise.ask.updates:
            entries += _row(exercise, work, step)
        yield Task([Heading(f"Step {number}", 2)], entries)


def _centre(work: Solution, step: Step) -> Iterator[Entry]:
    names, centre = work.problem.column_names, work.centres().get(step.cluster, ())
    for name, value in zip(names, centre, strict=False):
        yield Entry(f"Centre, {name}", "centres", Number(value, share=1 / len(names)))


def _row(exercise: Exercise, work: Solution, step: Step) -> Iterator[Entry]:
    others = sorted((cluster for cluster in step.after if cluster != step.cluster), key=first_point)
    for place, other in enumerate(others, 1):
        value = Number(work.matrix.get(step.cluster, other), slack_of(exercise, step.cluster | other))
        yield Entry(f"New row, {_ordinal(place)} other cluster", "updates", value)


def _splits(exercise: Exercise, work: Solution) -> Iterator[Task]:
    problem = exercise.problem
    told = f"To name a split, choose the first member of each half, in the order {', '.join(problem.labels)}."
    yield Task([Heading("Splits", 2), Paragraph(told)], [])
    for number, step in enumerate(work.steps[: exercise.steps_asked], 1):
        entries = [Entry("Diameter", "merges", Number(step.height))]
        if number == 1 and exercise.ask.updates and step.rounds:
            entries += _first_rounds(problem, step)
        if number < problem.size - 1:  # the last split is forced
            firsts = first_point(step.parts[0]) | first_point(step.parts[1])
            entries.append(Entry("First members of the halves", "merges", _pair_among(problem, [firsts])))
        yield Task([Heading(f"Step {number}", 2)], entries)


def _first_rounds(problem: Problem, step: Step) -> Iterator[Entry]:
    """The first split always has two rounds. Gaps for any more would tell how many points move."""
    first, second = step.rounds[:2]
    for point, value in first.values.items():
        yield Entry(f"Round 1, average for {problem.name(point)}", "updates", Number(value))
    yield Entry("First to move", "merges", Selection(problem.labels, frozenset({first.move.bit_length() - 1})))
    for place, value in enumerate(second.values.values(), 1):
        label = f"Round 2, difference for the {_ordinal(place)} of those left"
        yield Entry(label, "updates", Number(value, DIFFERENCE_SLACK))


def _pair_among(problem: Problem, chosen: Sequence[Cluster]) -> Selection:
    pairs = list(combinations(singletons(problem.everything), 2))
    options = tuple(f"{problem.name(a)} and {problem.name(b)}" for a, b in pairs)
    return Selection(options, frozenset(index for index, (a, b) in enumerate(pairs) if a | b in chosen))


def _ordinal(number: int) -> str:
    """Up to 20."""
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(number, f"{number}th")


_STEPS: dict[StepKind, Callable[[Exercise, Solution], Iterator[Task]]] = {"merge": _merges, "split": _splits}
