"""What a page is told about a student's exercises. It holds the problems, and never their solutions."""

from collections.abc import Sequence
from typing import Any

from exercises.exercise import Exercise, Stamp
from exercises.files.answer_file import stamp_lines, statement_lines
from exercises.pages import statement
from exercises.pages.model import Block, Paragraph, Plot
from exercises.pages.questions import exhibit_blocks, options_of
from exercises.pages.render.figures import describe, draw
from exercises.pages.render.html import html_blocks, svg
from exercises.pages.tables import data_blocks, plots
from exercises.pages.words import capitalised
from exercises.questions.question import Question
from solutions_engine.clusters import Cluster, members
from solutions_engine.problem import Problem
from solutions_engine.working import exact_form

Json = dict[str, Any]  # on its way to a script
LONGEST_ROW = 40  # characters of an item's data that fit beside the box being typed in


def key(cluster: Cluster) -> str:
    """A cluster as the scripts spell it.

    >>> key(0b101)
    '0.2'
    """
    return ".".join(map(str, members(cluster)))


def sheet_data(exercises: Sequence[Exercise], stamp: Stamp | None) -> Json:
    """All that a page needs in order to show these exercises and write their answer file."""
    earlier = [None, *exercises[:-1]]
    return {
        "stamp": stamp_lines(stamp._replace(student="")) if stamp else [],
        "hasHints": not stamp or stamp.self_check != "reading",
        "exercises": [
            _exercise_data(exercise, before, len(exercises) > 1)
            for exercise, before in zip(exercises, earlier, strict=True)
        ],
    }


def _exercise_data(exercise: Exercise, before: Exercise | None, numbered: bool) -> Json:
    problem, asks = exercise.problem, _asks(exercise, before)
    matrix = problem.matrix if asks["start"] == "given" else None  # a given tree's matrix holds its answers
    return {
        "name": exercise.name,
        "title": statement.exercise_title(exercise, numbered),
        "html": html_blocks(_statement_blocks(exercise)),
        "statement": statement_lines(exercise, numbered),
        "labels": problem.labels,
        "rows": _short_rows(problem),
        "given": matrix and [list(map(exact_form, row[:i])) for i, row in enumerate(matrix)],
        "plots": [_plot_data(plot) for plot in plots(problem) if isinstance(plot, Plot)],
        "asks": asks,
        "questions": [_question_data(question, exercise) for question in exercise.ask.questions],
    }


def _statement_blocks(exercise: Exercise) -> list[Block]:
    """The plot is left out, since the page keeps it beside the work."""
    told = [statement.introduction(exercise), *exercise.instructions.split("\n")]
    return [
        *(Paragraph(text) for text in told if text.strip()),
        *data_blocks(exercise),
        *(Paragraph(f"{number}. {task}") for number, task in enumerate(statement.tasks(exercise), 1)),
        Paragraph(" ".join(statement.conventions(exercise)), "muted"),
    ]


def _asks(exercise: Exercise, before: Exercise | None) -> Json:
    problem, ask = exercise.problem, exercise.ask
    return {
        "void": exercise.void,
        "divisive": problem.step_kind == "split",
        "similarity": problem.similarity,
        "start": _start(exercise, before),
        "steps": exercise.steps_asked,
        "updates": ask.updates,
        "wholeMatrices": exercise.rubric.whole_matrices,
        "centres": problem.has_centres and ("asked" if ask.centres else "optional"),
        "dendrogram": ask.dendrogram,
        "treeHeights": ask.tree_heights,
    }


def _start(exercise: Exercise, before: Exercise | None) -> str:
    """Where the starting matrix on the page comes from."""
    problem = exercise.problem
    if exercise.asks_start:
        return "asked"
    if problem.is_given_as_tree or not (exercise.ask.merges or exercise.ask.dendrogram):
        return "none"
    if problem.matrix and not problem.sse_scale:
        return "given"
    if exercise.shares_start and before and before.problem.start == problem.start:
        return "shared"
    return "optional"


def _short_rows(problem: Problem) -> list[str]:
    form = "({})" if problem.data_kind.is_plotted else "{}"
    joiner = ", " if problem.data_kind.is_plotted else " "
    rows = [form.format(joiner.join(row)) for row in problem.rows_as_text]
    return rows if all(len(row) <= LONGEST_ROW for row in rows) else []


def _plot_data(plot: Plot) -> Json:
    figure = draw(plot)
    places = [[round(x, 1) for x in figure.dots[dot]] for dot in figure.dot_of]
    return {"svg": svg(figure, describe(plot)), "places": places}


def _question_data(question: Question, exercise: Exercise) -> Json:
    problem = exercise.problem
    return {
        "key": question.key,
        "type": question.answer_type,
        "title": capitalised(question.subject(problem)),
        "prompt": question.prompt(problem),
        "html": html_blocks(exhibit_blocks(exercise, question)),
        "groups": question.most_clusters(problem),
        "options": [html_blocks([option]) for option in options_of(exercise, question)],
    }
