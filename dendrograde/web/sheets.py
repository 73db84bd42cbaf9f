"""What a page is told about a student's exercises. It holds the problems, and never their solutions."""

from collections.abc import Sequence
from typing import Any

from exercises.exercise import Exercise, Stamp
from exercises.files.answer_file import stamp_lines, statement_lines
from exercises.pages import statement
from exercises.pages.model import Block, Grid, Paragraph, Plot, Row
from exercises.pages.questions import exhibit_blocks, options_of
from exercises.pages.render.figures import describe, draw
from exercises.pages.render.html import html_blocks, svg
from exercises.pages.render.wide_grids import parts_within
from exercises.pages.tables import FEW_COLUMNS, data_blocks, plots
from exercises.pages.words import capitalised, exercise_title
from exercises.questions.question import Question
from solutions_engine.clusters import Cluster, members
from solutions_engine.problem import Problem
from solutions_engine.working import exact_form

Json = dict[str, Any]  # on its way to a script
LONGEST_ROW = 60  # characters of an item's data that fit beside the box being typed in
MOST_LETTERS_ACROSS = 15  # on a phone
LETTERS_IN_A_BLOCK = 10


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
        "title": exercise_title(exercise, numbered),
        "html": _statement_html(exercise),
        "statement": statement_lines(exercise, numbered),
        "labels": problem.labels,
        "rows": _short_rows(problem),
        "areRowsAligned": not problem.data_kind.is_plotted,
        "given": matrix and [list(map(exact_form, row[:i])) for i, row in enumerate(matrix)],
        "plots": [_plot_data(plot) for plot in plots(problem) if isinstance(plot, Plot)],
        "asks": asks,
        "questions": [_question_data(question, exercise) for question in exercise.ask.questions],
    }


def _statement_html(exercise: Exercise) -> str:
    """The plot is left out, since the page keeps it beside the work."""
    told = [statement.introduction(exercise), *exercise.instructions.split("\n")]
    tasks = [Paragraph(f"{number}. {task}") for number, task in enumerate(statement.tasks(exercise), 1)]
    return "\n".join(
        [
            html_blocks(Paragraph(text) for text in told if text.strip()),
            *map(_data_html, data_blocks(exercise)),
            html_blocks([*tasks, Paragraph(" ".join(statement.conventions(exercise)), "muted")]),
        ]
    )


def _data_html(block: Block) -> str:
    """Sequences and the like are set close, and long ones in blocks that wrap, as in a printed alignment."""
    if not (isinstance(block, Grid) and _is_letters(block)):
        return html_blocks([block])
    count = len(block.columns)
    parts = parts_within(block._replace(caption=""), [1] * count, LETTERS_IN_A_BLOCK)
    grids = [block] if count <= MOST_LETTERS_ACROSS else [part.grid for part in parts]
    caption = [Paragraph(block.caption, "muted")] if block.caption and len(grids) > 1 else []
    return f'<div class="letters">{html_blocks([*caption, Row(grids)])}</div>'


def _is_letters(grid: Grid) -> bool:
    is_full = all(len(cells) == len(grid.columns) for _, cells in grid.rows)
    has_letters = all(cell and len(cell.text) == 1 for _, cells in grid.rows for cell in cells)
    return is_full and has_letters and len(grid.columns) > FEW_COLUMNS and max(map(len, grid.columns)) <= 3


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
    rows = problem.rows_as_text
    texts = [f"({', '.join(row)})" for row in rows] if problem.data_kind.is_plotted else _aligned(rows)
    return texts if all(len(text) <= LONGEST_ROW for text in texts) else []


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Numbers go in columns, and letters in fives.

    >>> _aligned([["3", "12"], ["10", "0"]]), _aligned([["3", "6"]]), _aligned(["GATTACA"])
    ([' 3 12', '10  0'], ['3 6'], ['GATTA CA'])
    """
    width = max((len(text) for row in rows for text in row), default=1)
    if width == 1 and not any(text.isdigit() for row in rows for text in row):
        return [" ".join("".join(row[at : at + 5]) for at in range(0, len(row), 5)) for row in rows]
    return [" ".join(text.rjust(width) for text in row) for row in rows]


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
