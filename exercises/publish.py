"""Writing a set's files: the key, then handouts, solutions, the print file and the answer page."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from exercises.answer_file import blank_answer, filled_answer
from exercises.answer_page import assignment_page
from exercises.batch import run_batch, write_whole
from exercises.config import Config
from exercises.errors import InputError
from exercises.issuing import issue
from exercises.pages.solution import solution_blocks
from exercises.pages.worksheet import document_for, worksheet
from exercises.problem_set import ProblemSet, Student, key_path, load_set, save_set
from solutions_engine.solve import solve


def generate_set(
    config: Config, roster: Sequence[Student], folder: Path, pdf: bool = True, jobs: int | None = None
) -> ProblemSet:
    old = load_set(folder) if key_path(folder).exists() else None
    if not old and (folder / "private" / "handouts").exists():
        raise InputError(
            "This folder has handouts but no key.",
            "Restore private/key.json, or use a new --out folder.",
            file=str(folder),
        )
    if pdf:
        from exercises.render.fonts import load_fonts

        load_fonts(config.style.font)  # a font that will not load must stop the run before anything is issued
    issued = issue(config, roster, old)
    # A handout that someone has written in is theirs now, so only untouched ones are brought up to date.
    for student in old.students if old else ():
        path = _handout(folder, student) / "answer.yaml"
        if old and path.is_file() and path.read_bytes() == _blank(old, student).encode():
            path.unlink()
    save_set(issued, folder)
    for name in ("public", "private/solutions"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    tasks: list[Callable[[], None]] = [
        partial(_write_student, folder, index, pdf) for index in range(len(issued.students))
    ]
    shared = [partial(_write_page, folder), *[partial(_write_print_files, folder)] * pdf]
    for _ in run_batch(_call, shared + tasks, "Writing", jobs):
        pass
    return issued


def _call(task: Callable[[], None]) -> None:
    task()


def _handout(folder: Path, student: Student) -> Path:
    return folder / "private" / "handouts" / student.file_name


def _blank(problem_set: ProblemSet, student: Student) -> str:
    return blank_answer(problem_set.exercises(student.variant), problem_set.stamp(student), problem_set.title)


def _write_student(folder: Path, index: int, pdf: bool) -> None:
    problem_set = load_set(folder)
    student = problem_set.students[index]
    exercises = problem_set.exercises(student.variant)
    solutions = [solve(exercise.problem) for exercise in exercises]
    handout, answers = _handout(folder, student), folder / "private" / "solutions"
    handout.mkdir(parents=True, exist_ok=True)
    if not (handout / "answer.yaml").exists():
        write_whole(handout / "answer.yaml", blank_answer(exercises, problem_set.stamp(student), problem_set.title))
    write_whole(answers / f"{student.file_name}.yaml", filled_answer(exercises, solutions, problem_set.stamp(student)))
    if pdf:
        from exercises.render.pdf import render_pdf

        worked = document_for(problem_set, student, "Solution", solution_blocks(exercises, solutions))
        write_whole(
            handout / "worksheet.pdf", render_pdf([worksheet(problem_set, student, exercises)], problem_set.style)
        )
        write_whole(answers / f"{student.file_name}.pdf", render_pdf([worked], problem_set.style))


def _write_page(folder: Path) -> None:
    write_whole(folder / "public" / "assignment.html", assignment_page(load_set(folder)))


def _write_print_files(folder: Path) -> None:
    from exercises.render.pdf import render_pdf

    problem_set = load_set(folder)
    sheets = (worksheet(problem_set, each, problem_set.exercises(each.variant)) for each in problem_set.students)
    write_whole(folder / "private" / "print.pdf", render_pdf(sheets, problem_set.style, double_sided=True))
    if problem_set.versions:
        write_whole(folder / "private" / "marking-keys.pdf", marking_keys(problem_set))


def marking_keys(problem_set: ProblemSet) -> bytes:
    """One page for each version, or for each student of a set that has none."""
    from exercises.render.pdf import render_pdf

    owners = (
        [Student(letter, letter) for letter in problem_set.variants] if problem_set.versions else problem_set.students
    )
    pages = []
    for owner in owners:
        exercises = problem_set.exercises(owner.variant)
        blocks = solution_blocks(exercises, [solve(exercise.problem) for exercise in exercises], as_key=True)
        pages.append(document_for(problem_set, owner, "Marking key", blocks)._replace(one_page=True))
    return render_pdf(pages, problem_set.style)
