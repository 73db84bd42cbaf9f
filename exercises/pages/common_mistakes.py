"""How the common misconceptions show on one problem, for someone who marks by hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from exercises.exercise import Exercise
from exercises.pages.steps import step_pages
from exercises.pages.steps.pages import WorkedValue
from exercises.questions.multiple_choice import is_common
from exercises.questions.replies import tree_text
from solutions_engine.clusters import singletons
from solutions_engine.methods import Hand
from solutions_engine.problem import Problem
from solutions_engine.rivals import misconception_titles, rivals_like, rivals_of, rules_under
from solutions_engine.solve import Solution, work_through

MOST_MISTAKES = 8


@dataclass(frozen=True)
class Mistake:
    title: str
    looks_like: str
    price: float | None  # the share of the marks that it costs; None if only what is right earns any


def common_mistakes(exercise: Exercise, solution: Solution, siblings: Sequence[Problem] = ()) -> list[Mistake]:
    """Each priced misconception that changes something which is asked for, the dearest first."""
    problem, titles = exercise.problem, misconception_titles()
    if not exercise.states_method:
        return []
    of_other_parts = {rival.code for sibling in siblings for rival in rivals_like(sibling, problem)}
    found: dict[str, Mistake] = {}
    for rival in rivals_of(problem, exercise.decimals):
        if rival.code in found or rival.price is None or not is_common(rival, problem):
            continue
        work = work_through(problem, rules_under(problem, [rival]), Hand())
        if signs := _signs(exercise, solution, work):
            # As in the marker, a tree's shape alone is too little to tell one mistake from a guess.
            has_values = exercise.ask.merges or exercise.ask.tree_heights or _first_difference(exercise, solution, work)
            is_priced = has_values and rival.code not in of_other_parts
            price = exercise.rubric.penalties.get(rival.code, rival.price) if is_priced else None
            found[rival.code] = Mistake(titles[rival.code], signs, price)
    return sorted(found.values(), key=lambda each: -1 if each.price is None else -each.price)[:MOST_MISTAKES]


def _signs(exercise: Exercise, right: Solution, work: Solution) -> str:
    """It is empty if nothing that is asked for differs."""
    outcome = _outcome(exercise, work)
    other_outcome = "" if outcome == _outcome(exercise, right) else outcome
    return f"{_first_difference(exercise, right, work)}  {other_outcome}".strip()


def _first_difference(exercise: Exercise, right: Solution, work: Solution) -> str:
    pages = step_pages(exercise)
    true = {each.name: pages.decimal(each.value) for each in _values(exercise, right)}
    for each in _values(exercise, work):
        if (text := pages.decimal(each.value)) != true.get(each.name, text):
            return f"{each.name} is {text}, not {true[each.name]}."
    return ""


def _outcome(exercise: Exercise, solution: Solution) -> str:
    ask, pages = exercise.ask, step_pages(exercise)
    if not (ask.merges or ask.tree_heights):
        return f"Tree: {tree_text(solution.tree, exercise.problem)}" if ask.dendrogram else ""
    steps = solution.steps[: exercise.steps_asked or None]
    told = (f"{' + '.join(map(pages.short, step.parts))} at {pages.decimal(step.height)}" for step in steps)
    return f"Steps: {';  '.join(told)}"


def _values(exercise: Exercise, solution: Solution) -> Iterator[WorkedValue]:
    pages = step_pages(exercise)
    if exercise.asks_start:
        yield from (WorkedValue(pages.pair(*singletons(both)), value) for both, value in solution.start.items())
    for step in solution.steps[: exercise.steps_asked] if exercise.ask.updates else ():
        yield from pages.values(solution, step)
