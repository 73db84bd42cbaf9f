"""Writing a set's files: the key, then handouts, solutions, the print file and the answer page."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

from exercises.batch import in_groups, jobs_for_class, run_batch
from exercises.exercise import Exercise
from exercises.files.answer_file import blank_answer, filled_answer
from exercises.files.errors import InputError
from exercises.files.writing import write_whole
from exercises.pages.solution import solution_blocks
from exercises.pages.worksheet import document_for, worksheet
from exercises.sets.config import Config
from exercises.sets.issuing import issue
from exercises.sets.problem_set import ProblemSet, Student, key_path, load_set, save_set
from solutions_engine.solve import Solution, solve

AnswerPage = Callable[[ProblemSet], str]  # makes the HTML that students work in


def generate_set(
    config: Config,
    roster: Sequence[Student],
    folder: Path,
    answer_page: AnswerPage,
    pdf: bool = True,
    jobs: int | None = None,
) -> ProblemSet:
    old = load_set(folder) if key_path(folder).exists() else None
    if not old and (folder / "private" / "handouts").exists():
        raise InputError(
            "This folder has handouts but no key.",
            "Restore private/key.json, or use a new --out folder.",
            file=str(folder),
        )
    if pdf:
        from exercises.pages.render.fonts import load_fonts

        load_fonts(config.style.font)  # a font that will not load must stop the run before anything is issued
    issued = issue(config, roster, old, jobs)
    # A handout that someone has written in is theirs now, so only untouched ones are brought up to date.
    for student in old.students if old else ():
        path = _handout(folder, student) / "answer.yaml"
        if old and path.is_file() and path.read_bytes() == _blank(old, student).encode():
            path.unlink()
    save_set(issued, folder)
    for name in ("public", "private/solutions"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    _write_all(issued, folder, answer_page, pdf, jobs_for_class(len(issued.students), pdf, jobs))
    return issued


def _write_all(issued: ProblemSet, folder: Path, answer_page: AnswerPage, pdf: bool, jobs: int) -> None:
    groups = in_groups(range(len(issued.students)), jobs)
    tasks: list[Callable[[], list[str]]] = [partial(_write_handouts, folder, group, pdf) for group in groups]
    tasks += [
        partial(_write_shared, folder, answer_page, pdf),
        *(partial(_write_solutions, folder, group, pdf) for group in groups),
    ]
    with closing(run_batch(tasks, "Writing", jobs)) as outcomes:
        if pdf:  # the print file is bound here while the other processes go on to the solutions
            from exercises.pages.render.pdf import bind

            sheets = chain.from_iterable(islice(outcomes, len(groups)))
            book = bind(list(sheets), issued.style, f"{issued.title}: Worksheets")
        list(outcomes)
    if pdf:
        write_whole(folder / "private" / "print.pdf", book)


def _handout(folder: Path, student: Student) -> Path:
    return folder / "private" / "handouts" / student.file_name


def _blank(problem_set: ProblemSet, student: Student) -> str:
    return blank_answer(problem_set.exercises(student.variant), problem_set.stamp(student), problem_set.title)


def _write_handouts(folder: Path, positions: Sequence[int], pdf: bool) -> list[str]:
    """Write these students' handouts, and return their pages of the print file."""
    problem_set, sheets = load_set(folder), []
    students = [problem_set.students[position] for position in positions]
    handouts = [_handout(folder, student) for student in students]
    for handout, blank in zip(handouts, [_blank(problem_set, student) for student in students], strict=True):
        handout.mkdir(parents=True, exist_ok=True)
        if not (answer := handout / "answer.yaml").exists():
            write_whole(answer, blank)
    if pdf:
        from exercises.pages.render.pdf import bind, draw_pages, whole_sheets

        style = problem_set.style
        drawn = [draw_pages(worksheet(problem_set, student), style) for student in students]
        for handout, pages in zip(handouts, drawn, strict=True):
            write_whole(handout / "worksheet.pdf", bind(pages, style, f"{problem_set.title}: Worksheet"))
            sheets += whole_sheets(pages, style)
    return sheets


def _write_solutions(folder: Path, positions: Sequence[int], pdf: bool) -> list[str]:
    problem_set, out = load_set(folder), folder / "private" / "solutions"
    students = [problem_set.students[position] for position in positions]
    work = {student: _worked(problem_set, student) for student in students}
    files: dict[str, bytes | str] = {
        f"{each.file_name}.yaml": filled_answer(*worked, problem_set.stamp(each)) for each, worked in work.items()
    }
    if pdf:
        from exercises.pages.render.pdf import render_pdf

        pages = {each: document_for(problem_set, each, "Solution", solution_blocks(*work[each])) for each in work}
        files |= {f"{each.file_name}.pdf": render_pdf(page, problem_set.style) for each, page in pages.items()}
    for name, content in files.items():
        write_whole(out / name, content)
    return []


def _worked(problem_set: ProblemSet, student: Student) -> tuple[list[Exercise], list[Solution]]:
    exercises = problem_set.exercises(student.variant)
    return exercises, [solve(exercise.problem) for exercise in exercises]


def _write_shared(folder: Path, answer_page: AnswerPage, pdf: bool) -> list[str]:
    problem_set = load_set(folder)
    write_whole(folder / "public" / "assignment.html", answer_page(problem_set))
    if pdf and problem_set.versions:
        write_whole(folder / "private" / "marking-keys.pdf", marking_keys(problem_set))
    return []


def marking_keys(problem_set: ProblemSet) -> bytes:
    """One page for each version, or for each student of a set that has none."""
    from exercises.pages.render.pdf import bind, draw_pages

    owners = (
        [Student(letter, letter) for letter in problem_set.variants] if problem_set.versions else problem_set.students
    )
    pages = []
    for owner in owners:
        blocks = solution_blocks(*_worked(problem_set, owner), as_key=True)
        key = document_for(problem_set, owner, "Marking key", blocks)._replace(one_page=True)
        pages += draw_pages(key, problem_set.style)
    return bind(pages, problem_set.style, f"{problem_set.title}: Marking keys")
