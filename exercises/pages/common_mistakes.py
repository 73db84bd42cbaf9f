"""How the common misconceptions show on one problem, for someone who marks by hand."""

from collections.abc import Iterator
from dataclasses import dataclass

from exercises.exercise import Exercise
from exercises.pages.steps import step_pages
from exercises.pages.steps.pages import WorkedValue
from exercises.questions.multiple_choice import is_common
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
    if not (exercise.ask.merges or exercise.ask.tree_heights) or problem.is_given_as_tree:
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
    """The first value that differs, and then the steps. It is empty if the work cannot be told from the right work."""
    pages = step_pages(exercise)

    def steps_text(solution: Solution) -> str:
        steps = solution.steps[: exercise.steps_asked or None]
        return ";  ".join(f"{' + '.join(map(pages.short, s.parts))} at {pages.decimal(s.height)}" for s in steps)

    true = {each.name: pages.decimal(each.value) for each in _values(exercise, right)}
    for each in _values(exercise, work):
        if (text := pages.decimal(each.value)) != true.get(each.name, text):
            return f"{each.name} is {text}, not {true[each.name]}.  Then {steps_text(work)}"
    return steps_text(work) if steps_text(work) != steps_text(right) else ""


def _values(exercise: Exercise, solution: Solution) -> Iterator[WorkedValue]:
    pages = step_pages(exercise)
    if exercise.asks_start:
        yield from (WorkedValue(pages.pair(*singletons(both)), value) for both, value in solution.start.items())
    for step in solution.steps[: exercise.steps_asked] if exercise.ask.updates else ():
        yield from pages.values(solution, step)
