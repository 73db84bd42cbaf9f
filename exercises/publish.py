"""Writing a set's files: the key, then handouts, solutions, the print file and the answer page."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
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
    tasks: list[Callable[[], list[str]]] = [partial(_write_shared, folder, pdf)]
    tasks += [partial(_write_student, folder, index, pdf) for index in range(len(issued.students))]
    sheets = chain.from_iterable(run_batch(_call, tasks, "Writing", jobs))
    if pdf:
        from exercises.render.pdf import bind

        write_whole(folder / "private" / "print.pdf", bind(sheets, issued.style, f"{issued.title}: Worksheets"))
    else:
        list(sheets)
    return issued


def _call(task: Callable[[], list[str]]) -> list[str]:
    return task()


def _handout(folder: Path, student: Student) -> Path:
    return folder / "private" / "handouts" / student.file_name


def _blank(problem_set: ProblemSet, student: Student) -> str:
    return blank_answer(problem_set.exercises(student.variant), problem_set.stamp(student), problem_set.title)


def _write_student(folder: Path, index: int, pdf: bool) -> list[str]:
    """Write one student's files, and return their sheets of the print file."""
    problem_set = load_set(folder)
    student = problem_set.students[index]
    exercises = problem_set.exercises(student.variant)
    solutions = [solve(exercise.problem) for exercise in exercises]
    handout, answers = _handout(folder, student), folder / "private" / "solutions"
    handout.mkdir(parents=True, exist_ok=True)
    if not (handout / "answer.yaml").exists():
        write_whole(handout / "answer.yaml", blank_answer(exercises, problem_set.stamp(student), problem_set.title))
    write_whole(answers / f"{student.file_name}.yaml", filled_answer(exercises, solutions, problem_set.stamp(student)))
    if not pdf:
        return []
    from exercises.render.pdf import bind, draw_pages, render_pdf, whole_sheets

    style = problem_set.style
    pages = draw_pages(worksheet(problem_set, student, exercises), style)
    write_whole(handout / "worksheet.pdf", bind(pages, style, f"{problem_set.title}: Worksheet"))
    worked = document_for(problem_set, student, "Solution", solution_blocks(exercises, solutions))
    write_whole(answers / f"{student.file_name}.pdf", render_pdf(worked, style))
    return whole_sheets(pages, style)


def _write_shared(folder: Path, pdf: bool) -> list[str]:
    problem_set = load_set(folder)
    write_whole(folder / "public" / "assignment.html", assignment_page(problem_set))
    if pdf and problem_set.versions:
        write_whole(folder / "private" / "marking-keys.pdf", marking_keys(problem_set))
    return []


def marking_keys(problem_set: ProblemSet) -> bytes:
    """One page for each version, or for each student of a set that has none."""
    from exercises.render.pdf import bind, draw_pages

    owners = (
        [Student(letter, letter) for letter in problem_set.variants] if problem_set.versions else problem_set.students
    )
    pages = []
    for owner in owners:
        exercises = problem_set.exercises(owner.variant)
        blocks = solution_blocks(exercises, [solve(exercise.problem) for exercise in exercises], as_key=True)
        key = document_for(problem_set, owner, "Marking key", blocks)._replace(one_page=True)
        pages += draw_pages(key, problem_set.style)
    return bind(pages, problem_set.style, f"{problem_set.title}: Marking keys")
