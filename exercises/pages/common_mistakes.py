"""How the common misconceptions show on one problem, for someone who marks by hand."""

from collections.abc import Iterator
from dataclasses import dataclass

from exercises.exercise import Exercise
from exercises.pages.steps import step_pages
from exercises.pages.steps.pages import WorkedValue
from exercises.questions.multiple_choice import is_common
from exercises.questions.replies import tree_text
from solutions_engine.clusters import singletons
from solutions_engine.methods import Hand
from solutions_engine.rivals import misconception_titles, rivals_of, rules_under
from solutions_engine.solve import Solution, work_through

MOST_MISTAKES = 8


@dataclass(frozen=True)
class Mistake:
    title: str
    looks_like: str
    price: float  # the share of the exercise's marks that it costs


def common_mistakes(exercise: Exercise, solution: Solution) -> list[Mistake]:
    """Each priced misconception that changes something which is asked for, the dearest first."""
    problem, titles = exercise.problem, misconception_titles()
    if not exercise.states_method:
        return []
    found: dict[str, Mistake] = {}
    for rival in rivals_of(problem, exercise.decimals):
        if rival.code in found or rival.price is None or not is_common(rival, problem):
            continue
        work = work_through(problem, rules_under(problem, [rival]), Hand())
        if signs := _signs(exercise, solution, work):
            found[rival.code] = Mistake(
                titles[rival.code], signs, exercise.rubric.penalties.get(rival.code, rival.price)
            )
    return sorted(found.values(), key=lambda mistake: -mistake.price)[:MOST_MISTAKES]


def _signs(exercise: Exercise, right: Solution, work: Solution) -> str:
    """The first value that differs, and the outcome if that does. It is empty if nothing that is asked for differs."""
    pages, signs = step_pages(exercise), []
    true = {each.name: pages.decimal(each.value) for each in _values(exercise, right)}
    for each in _values(exercise, work):
        if (text := pages.decimal(each.value)) != true.get(each.name, text):
            signs.append(f"{each.name} is {text}, not {true[each.name]}.")
            break
    if (outcome := _outcome(exercise, work)) != _outcome(exercise, right):
        signs.append(outcome)
    return "  ".join(signs)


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
