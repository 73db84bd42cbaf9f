"""A worked solution."""

from collections.abc import Sequence

from exercises.exercise import Exercise
from exercises.pages import questions, statement, tables
from exercises.pages.model import Block, Dendrogram, Heading, Paragraph, Row, Stack
from exercises.pages.steps import step_pages
from exercises.pages.words import exercise_title
from exercises.questions.replies import newick_text
from solutions_engine.solve import Solution, solve


def solution_blocks(exercises: Sequence[Exercise], solutions: Sequence[Solution]) -> list[Block]:
    blocks: list[Block] = []
    for exercise, solution in zip(exercises, solutions, strict=True):
        if not exercise.void:
            heading = Heading(exercise_title(exercise, len(exercises) > 1))
            preamble, data, *rest = _solved(exercise, solution)
            blocks += [Stack([heading, preamble, data]), *rest]
    return blocks


def _solved(exercise: Exercise, solution: Solution) -> list[Block]:
    if exercise.problem.is_given_as_tree:
        working = _read_off(exercise, solution)
    elif exercise.states_method:
        working = _worked(exercise, solution)
    else:
        found = by_hidden_method(exercise)
        working = _worked(found, solve(found.problem))
    return [*working, *_choices(exercise, solution)]


def _read_off(exercise: Exercise, solution: Solution) -> list[Block]:
    pages, name = step_pages(exercise), exercise.problem.name
    merges = [
        Paragraph(f"{number}. Merge {' + '.join(map(name, step.parts))} at {pages.show_both(step.height)}")
        for number, step in enumerate(solution.steps[: exercise.steps_asked], 1)
    ]
    return [
        _preamble(exercise),
        Row([solved_tree(exercise, solution), Stack([*merges, *answer_blocks(exercise, solution)])]),
    ]


def by_hidden_method(exercise: Exercise) -> Exercise:
    """The student had to find the method, so the working is that method's."""
    return Exercise(exercise.ask.questions[0].worked_problem(exercise.problem), decimals=exercise.decimals)


def _worked(exercise: Exercise, solution: Solution) -> list[Block]:
    pages, blocks = step_pages(exercise), [_preamble(exercise)]
    plots = tables.plots(exercise.problem, 170, [step.cluster for step in solution.steps])
    outlined, views = (plots, []) if len(plots) == 1 else ([], plots)  # views of space cannot show the clusters
    if exercise.problem.size <= tables.MOST_IN_A_MATRIX:
        blocks += _start(exercise, solution, views)
    for number in range(1, len(solution.steps) + 1):
        blocks += pages.worked(solution, number)
    fits_beside = outlined and exercise.problem.size <= tables.MOST_LEAVES_IN_HALF_A_ROW
    figures = Row([solved_tree(exercise, solution, 270 if fits_beside else 500), *outlined])
    return [*blocks, Stack([Heading("Result", 2), figures, *answer_blocks(exercise, solution)])]


def _preamble(exercise: Exercise) -> Block:
    return Paragraph(" ".join([statement.introduction(exercise), *statement.definitions(exercise)]))


def _start(exercise: Exercise, solution: Solution, views: list[Block]) -> list[Block]:
    problem, pages = exercise.problem, step_pages(exercise)
    matrix: list[Block] = [pages.start(solution, "Starting matrix"), pages.legend()]
    if problem.points is None:
        return matrix
    a, b = solution.joins[0].parts
    working = problem.measure.working(*(problem.points[point.bit_length() - 1] for point in (a, b)))
    if problem.sse_scale:
        working = f"({working})²/2"
    example = pages.equation(f"For example, {pages.pair(a, b)}", working, problem.start[a | b])
    return [*tables.data_blocks(exercise), Row([*views, Stack([*matrix, example])])]


def solved_tree(exercise: Exercise, solution: Solution, widest: float = 500) -> Dendrogram:
    cuts = [question.cut_line for question in exercise.ask.questions if question.cut_line is not None]
    return tables.dendrogram(exercise, solution.tree, widest=widest)._replace(cuts=cuts)


def branch_lengths(exercise: Exercise, solution: Solution) -> list[Block]:
    """Courses that halve their heights also read a tree by its branches."""
    if exercise.problem.heights != "half":
        return []
    newick = newick_text(solution.tree, exercise.problem, step_pages(exercise).decimal)
    return [Paragraph(f"With branch lengths, in Newick form: {newick};")]


def answer_blocks(exercise: Exercise, solution: Solution) -> list[Block]:
    plain = [each for each in exercise.ask.questions if each.answer_type not in ("choice", "text")]
    return [*branch_lengths(exercise, solution), *(questions.answer_line(exercise, each, solution) for each in plain)]


def _choices(exercise: Exercise, solution: Solution) -> list[Block]:
    return [
        Stack(
            [
                Heading(question.prompt(exercise.problem), 2),
                *questions.question_blocks(exercise, question),
                questions.answer_line(exercise, question, solution),
                *questions.wrong_options(exercise, question, solution),
            ]
        )
        for question in exercise.ask.questions
        if question.answer_type == "choice"
    ]
