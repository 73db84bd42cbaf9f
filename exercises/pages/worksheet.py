"""The page that a student is handed."""

from collections.abc import Iterator, Sequence

from exercises.exercise import Exercise
from exercises.pages import statement
from exercises.pages.model import (
    Block,
    Callout,
    Cell,
    Dendrogram,
    Document,
    Grid,
    Heading,
    Paragraph,
    Reader,
    Row,
    Stack,
)
from exercises.sets.problem_set import ProblemSet, Student
from solutions_engine.clusters import singletons


def document_for(problem_set: ProblemSet, student: Student, kind: str, blocks: Sequence[Block]) -> Document:
    is_version = bool(problem_set.versions)
    reader = Reader() if is_version and student.id == student.variant else Reader(student.id, student.name)
    badge = f"Version {student.variant}" if is_version else ""
    return Document(problem_set.title, kind, blocks, reader, badge, f"{problem_set.id} · {student.variant}")


def worksheet(problem_set: ProblemSet, student: Student) -> Document:
    exercises = problem_set.exercises(student.variant)
    blocks: list[Block] = [Paragraph(text) for text in problem_set.instructions.split("\n") if text.strip()]
    if problem_set.versions and student.id == student.variant:
        blocks.insert(0, Paragraph(f"Name: {'_' * 50}   Id: {'_' * 24}"))
    for exercise in exercises:
        blocks.append(Stack(exercise_blocks(exercise, len(exercises) > 1)))
        if not exercise.void:
            blocks += _blanks(exercise, problem_set.style.blanks)
    return document_for(problem_set, student, "Worksheet", blocks)


def exercise_blocks(exercise: Exercise, numbered: bool) -> list[Block]:
    title = statement.exercise_title(exercise, numbered)
    if exercise.void:
        return [Heading(title), Paragraph("This exercise has been withdrawn, and is not marked.")]
    problem = exercise.problem
    blocks: list[Block] = [Heading(f"{title} · {exercise.points:.4g} marks" if numbered else title)]
    blocks += [
        Paragraph(text)
        for text in (statement.introduction(exercise), *exercise.instructions.split("\n"))
        if text.strip()
    ]
    tasks = [Paragraph(f"{number}.  {task}") for number, task in enumerate(statement.tasks(exercise), 1)]
    if exercise.shares_start:
        blocks += tasks
    else:
        blocks += [
            *statement.data_blocks(problem),
            Row([*statement.plots(problem, 240), Stack([Heading("Your task", 2), *tasks])]),
        ]
    return [*blocks, Callout("Conventions", " ".join(statement.conventions(exercise)))]


def _blanks(exercise: Exercise, wanted: Sequence[str]) -> Iterator[Block]:
    problem = exercise.problem
    if "matrices" in wanted and problem.size <= statement.MOST_IN_A_MATRIX:
        if exercise.asks_start:
            start = statement.triangle(
                problem, singletons(problem.everything), lambda a, b: Cell(""), "Starting matrix"
            )
            yield start._replace(to_fill_in=True)
        yield Row([_blank_step(exercise, number) for number in range(1, exercise.steps_asked + 1)])
    if "axes" in wanted and exercise.ask.dendrogram:
        yield Dendrogram(None, problem.labels, "Dendrogram", width=480)


def _blank_step(exercise: Exercise, number: int) -> Grid:
    """Room for one step. Its shape depends only on the number of points, so it gives nothing away."""
    problem, gap = exercise.problem, "_" * 8
    if problem.divisive:
        rounds = [
            (f"Round {i}", [Cell("")] * (problem.size + 1)) for i in range(1, problem.size) if exercise.ask.updates
        ]
        caption = f"{number}. Split {gap * 2}, diameter {gap}, into {gap} + {gap}"
        return Grid([*problem.labels, "move"] if rounds else [], rounds, caption, True)
    left = problem.size - number - 1 if exercise.ask.updates else 0
    rows = [("", [Cell("")] * i) for i in range(1, left + 1)]
    return Grid([""] * left, rows, f"{number}. Merge {gap} + {gap} at {gap}", True)
