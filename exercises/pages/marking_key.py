"""The key that a marker keeps beside the scripts: the answers, a scheme, and what common mistakes look like."""

from collections.abc import Iterator, Sequence
from itertools import islice

from exercises.exercise import Exercise, siblings_of
from exercises.half_marks import HALF
from exercises.pages import questions, tables
from exercises.pages.common_mistakes import Mistake, common_mistakes
from exercises.pages.model import Block, Heading, Listing, Paragraph, Row
from exercises.pages.scheme import SchemeLine, marks_text, nearest_half, scheme_of
from exercises.pages.solution import branch_lengths, solved_tree
from exercises.pages.steps import step_pages
from exercises.pages.words import exercise_title
from solutions_engine.solve import Solution, every_solution

TIE_PATHS = 200  # searched for other trees
MOST_OTHER_TREES = 6
_FOLLOW_THROUGH = "Give the marks for anything that follows from the student's own earlier values."
_BOUNDS = "No part goes below 0, and one with nothing right earns 0."
_ONE_COST = "If a mistake with a fixed cost explains a script, mark by that method, then take the cost off once."


def key_blocks(exercises: Sequence[Exercise], solutions: Sequence[Solution]) -> list[Block]:
    worth = [0 if each.void else round(each.points, 2) for each in exercises]
    total = sum(each.points for each in exercises if not each.void)
    blocks: list[Block] = [
        Paragraph(f"Total: {marks_text(round(total, 2))}. {_BOUNDS} {_follow_through(exercises)} {_ONE_COST}")
    ]
    for exercise, solution, marks in zip(exercises, solutions, worth, strict=True):
        if not exercise.void:
            title = exercise_title(exercise, len(exercises) > 1)
            blocks += [Heading(f"{title} · {marks_text(marks)} {'mark' if marks <= 1 else 'marks'}")]
            blocks += [*_answers(exercise, solution), _scheme(exercise, solution, marks)]
            blocks += _mistakes(common_mistakes(exercise, solution, siblings_of(exercise, exercises)), marks)
    return blocks


def _follow_through(exercises: Sequence[Exercise]) -> str:
    shares = {exercise.rubric.follow_through for exercise in exercises if not exercise.void}
    if shares == {1}:
        return _FOLLOW_THROUGH
    amounts = " or ".join(f"{share:.0%}" for share in sorted(shares))
    return f"What follows from the student's own wrong values earns {amounts} of its marks."


def _answers(exercise: Exercise, solution: Solution) -> list[Block]:
    problem, blocks = exercise.problem, list[Block]()
    if exercise.states_method or problem.is_given_as_tree:
        has_start = exercise.asks_start and problem.size <= tables.MOST_IN_A_MATRIX
        start = [step_pages(exercise).start(solution)] if has_start else []
        is_small = problem.size <= tables.MOST_LEAVES_IN_HALF_A_ROW
        blocks.append(Row([*start, solved_tree(exercise, solution, 240 if is_small else 500)]))
    if exercise.ask.merges:
        blocks.append(_steps(exercise, solution))
    if exercise.ask.dendrogram:
        blocks += branch_lengths(exercise, solution)
    blocks += [questions.answer_line(exercise, question, solution) for question in exercise.ask.questions]
    return [*blocks, *(_other_trees(exercise, solution) if exercise.states_method else ())]


def _steps(exercise: Exercise, solution: Solution) -> Listing:
    pages, steps = step_pages(exercise), solution.steps[: exercise.steps_asked]
    clusters, height, values = pages.key_columns
    columns = {
        "": [str(number) for number in range(1, len(steps) + 1)],
        clusters: [" + ".join(map(pages.short, step.parts)) for step in steps],
        height: [pages.show_both(step.height) for step in steps],
        values: [pages.key_values(solution, step) for step in steps],
        "Tied with": [pages.ties(step) for step in steps],
    }
    widths = dict(zip(columns, (4, 19, 18, 46, 15), strict=True))
    shown = [heading for heading, cells in columns.items() if any(cells)]
    shares = [widths[heading] / sum(widths[each] for each in shown) for heading in shown]
    return Listing(shown, shares, [("", row) for row in zip(*(columns[heading] for heading in shown), strict=True)])


def _other_trees(exercise: Exercise, solution: Solution) -> Iterator[Block]:
    if not solution.has_ties:
        return
    pages, paths = step_pages(exercise), islice(every_solution(exercise.problem), TIE_PATHS)
    trees = {frozenset(step.cluster for step in path.steps): path for path in paths}
    del trees[frozenset(step.cluster for step in solution.steps)]
    for path in list(trees.values())[:MOST_OTHER_TREES]:
        steps = (f"{' + '.join(map(pages.short, each.parts))} at {pages.cell_text(each.height)}" for each in path.steps)
        yield Paragraph(f"Also right: {';  '.join(steps)}.", "muted")
    if len(trees) > MOST_OTHER_TREES:
        yield Paragraph("Other ties give more trees. Any tied choice, followed correctly, is right.", "muted")


def _scheme(exercise: Exercise, solution: Solution, marks: float) -> Listing:
    lines = scheme_of(exercise, solution, marks)
    rows = [("", [line.title, marks_text(line.marks), _how_to_give(line)]) for line in lines]
    return Listing(("Part", "Marks", "How to give them"), (0.22, 0.08, 0.7), rows)


def _how_to_give(line: SchemeLine) -> str:
    if not line.marks:
        return "Not counted."
    if line.part == "explain":
        return "By your judgement."
    if line.items == 1:
        return "All or nothing."
    each = line.marks / line.items
    things = f"{line.items} {_ITEMS.get(line.part, 'answers')}"
    if each % HALF == 0:
        return f"{things}: {marks_text(each)} for each."
    if each > 0.75 * HALF:
        return f"{things}: take off {marks_text(nearest_half(each))} for each that is wrong or missing."
    return f"{things}: take off ½ for every {round(HALF / each)} that are wrong or missing, or part of that."


_ITEMS = {
    "distances": "values",
    "merges": "choices and heights",
    "updates": "values",
    "centres": "centres",
    "dendrogram": "branches",
}


def _mistakes(mistakes: Sequence[Mistake], marks: float) -> list[Block]:
    rows = [("", [mistake.title, mistake.looks_like, _cost(mistake.price, marks)]) for mistake in mistakes]
    return [Listing(("Mistake", "What it looks like", "Cost"), (0.22, 0.66, 0.12), rows)] if rows else []


def _cost(price: float | None, marks: float) -> str:
    if price is None:
        return "all it spoils"
    return marks_text(min(marks, max(HALF, nearest_half(price * marks))) if price else 0)
