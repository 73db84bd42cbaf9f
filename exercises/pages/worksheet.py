"""The page that a student is handed."""

from collections.abc import Iterator, Sequence

from exercises.exercise import Exercise
from exercises.pages import statement, tables
from exercises.pages.model import Block, Cell, Dendrogram, Document, Heading, Paragraph, Reader, Row, Stack
from exercises.pages.questions import answer_room
from exercises.pages.steps import step_pages
from exercises.pages.steps.pages import gap
from exercises.pages.words import counted, exercise_title
from exercises.sets.problem_set import ProblemSet, Student
from solutions_engine.clusters import singletons
from solutions_engine.problem import Problem


def document_for(problem_set: ProblemSet, student: Student, kind: str, blocks: Sequence[Block]) -> Document:
    is_version = bool(problem_set.versions)
    reader = Reader() if is_version and student.id == student.variant else Reader(student.id, student.name)
    badge = f"Version {student.variant}" if is_version else ""
    return Document(problem_set.title, kind, blocks, reader, badge, f"{problem_set.id} · {student.variant}")


def worksheet(problem_set: ProblemSet, student: Student) -> Document:
    exercises = problem_set.exercises(student.variant)
    blocks: list[Block] = []
    if problem_set.versions and student.id == student.variant:
        blocks.append(Paragraph(f"Name: {gap(50)}   Id: {gap(24)}"))
    blocks += [Paragraph(text) for text in problem_set.instructions.split("\n") if text.strip()]
    if len(exercises) > 1:
        blocks.append(Paragraph(f"This is worth {counted(problem_set.max_score, 'mark')} in all."))
    blocks += exercise_blocks(exercises, problem_set.style.blanks)
    return document_for(problem_set, student, "Worksheet", blocks)


def exercise_blocks(exercises: Sequence[Exercise], blanks: Sequence[str] = ()) -> list[Block]:
    """Each exercise as it is put. Data that the one before has just shown is not shown again."""
    blocks: list[Block] = []
    for before, exercise in zip([None, *exercises], exercises, strict=False):
        repeats_data = before is not None and _has_shown(before, exercise.problem)
        blocks += _as_put(exercise, len(exercises) > 1, repeats_data, blanks)
    return blocks


def _has_shown(before: Exercise, problem: Problem) -> bool:
    shown = before.problem
    return bool(problem.points) and not before.void and (shown.labels, shown.points) == (problem.labels, problem.points)


def _as_put(exercise: Exercise, numbered: bool, repeats_data: bool, blanks: Sequence[str]) -> list[Block]:
    title = exercise_title(exercise, numbered)
    if exercise.void:
        return [Heading(title), Paragraph("This exercise has been withdrawn, and is not marked.")]
    heading = Heading(f"{title} · {counted(exercise.points, 'mark')}")
    stated = Stack([heading, *statement.statement_blocks(exercise, repeats_data)])
    return [stated, *_blanks(exercise, blanks), *statement.choice_blocks(exercise, with_room=bool(blanks))]


def _blanks(exercise: Exercise, wanted: Sequence[str]) -> Iterator[Block]:
    problem = exercise.problem
    if "matrices" in wanted and problem.size <= tables.MOST_IN_A_MATRIX:
        if exercise.asks_start:
            start = tables.triangle(problem, singletons(problem.everything), lambda a, b: Cell(""), "Starting matrix")
            yield start._replace(to_fill_in=True)
        if exercise.steps_asked:
            yield Row([step_pages(exercise).blank(number) for number in range(1, exercise.steps_asked + 1)])
    if "axes" in wanted and exercise.ask.dendrogram:
        yield Dendrogram(None, problem.labels, "Dendrogram", width=480)
    if wanted:
        yield from (answer_room(exercise, each) for each in statement.listed_questions(exercise))
