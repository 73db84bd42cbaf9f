"""Writing a set's files: the key, handouts, solutions, the print file and the answer page."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from exercises.batch import jobs_for_class, outcomes_of
from exercises.exercise import Exercise
from exercises.files.answer_file import blank_answer, filled_answer, is_untouched
from exercises.files.csv_tables import csv_text
from exercises.files.errors import InputError
from exercises.files.folders import Changes, holding, refuse_to_take_over
from exercises.pages.marking_key import key_blocks
from exercises.pages.scheme import scheme_of
from exercises.pages.solution import solution_blocks
from exercises.pages.worksheet import document_for, worksheet
from exercises.sets.config import Config
from exercises.sets.issuing import issue
from exercises.sets.problem_set import KEY, ProblemSet, Student, key_path, key_text, load_set
from solutions_engine.solve import Solution, solve

if TYPE_CHECKING:
    from exercises.pages.render.pdf import LaidOut  # ReportLab is slow to import

AnswerPage = Callable[[ProblemSet], str]  # makes the HTML that students work in
PAGE, HANDOUTS, SOLUTIONS = "public/assignment.html", "private/handouts", "private/solutions"
PRINT_FILE, MARKING_KEYS, MARKS_SHEET = "private/print.pdf", "private/marking-keys.pdf", "private/marks.csv"


def generate_set(
    config: Config,
    roster: Sequence[Student],
    folder: Path,
    answer_page: AnswerPage,
    pdf: bool = True,
    jobs: int | None = None,
) -> ProblemSet:
    if pdf:
        from exercises.pages.render.fonts import load_fonts

        load_fonts(config.style.font)  # a font that will not load should stop the run before the search for problems
    with holding(folder) as changes:
        old = _issued_in(folder)
        issued = issue(config, roster, old, jobs)
        writer = _Writer(issued, old, changes, answer_page, pdf)
        pieces = [None, *issued.students]  # the files that they share take longest, so those start first
        jobs = jobs_for_class(len(issued.students), pdf, jobs)
        with closing(outcomes_of(partial(_write_piece, writer), pieces, "Writing", jobs)) as worksheets:
            writer.print_file(filter(None, worksheets))
        changes.write(KEY, key_text(issued))
        changes.commit(first=KEY)
    return issued


def _issued_in(folder: Path) -> ProblemSet | None:
    if key_path(folder).exists():
        return load_set(folder)
    if (folder / HANDOUTS).exists():
        fix = "Restore private/key.json, or use a new --out folder."
        raise InputError("This folder has handouts but no key.", fix, file=str(folder))
    refuse_to_take_over(folder, (PAGE, SOLUTIONS, PRINT_FILE, MARKING_KEYS), "a set")
    return None


@dataclass(frozen=True)
class _Writer:
    issued: ProblemSet
    old: ProblemSet | None
    changes: Changes
    answer_page: AnswerPage
    pdf: bool

    def shared_files(self) -> None:
        issued = self.issued
        self.changes.write(PAGE, self.answer_page(issued))
        if issued.versions and not self._is_written_in(MARKS_SHEET, _blank_marks):
            self.changes.write(MARKS_SHEET, _blank_marks(issued))
        if self.pdf and issued.versions:
            self.changes.write(MARKING_KEYS, marking_keys(issued))

    def print_file(self, worksheets: Iterable["LaidOut"]) -> None:
        """Taking each student's worksheet is what has their files written."""
        if not self.pdf:
            deque(worksheets, maxlen=0)
            return
        from exercises.pages.render.pdf import render_book

        title = f"{self.issued.title}: Worksheets"
        self.changes.write(PRINT_FILE, render_book(worksheets, self.issued.style, title, double_sided=True))

    def files_of(self, student: Student) -> "LaidOut | None":
        """Write them, and return the worksheet for the print file."""
        issued, write = self.issued, self.changes.write
        handout, solution = f"{HANDOUTS}/{student.file_name}", f"{SOLUTIONS}/{student.file_name}"
        exercises, solutions = _worked(issued, student)
        if not self._is_written_in(f"{handout}/answer.yaml", partial(_blank_handout, student)):
            write(f"{handout}/answer.yaml", blank_answer(exercises, issued.stamp(student), issued.title))
        write(f"{solution}.yaml", filled_answer(exercises, solutions, issued.stamp(student)))
        if not self.pdf:
            return None
        from exercises.pages.render.pdf import laid_out, render_alone, render_pdf

        worked = document_for(issued, student, "Solution", solution_blocks(exercises, solutions))
        write(f"{solution}.pdf", render_pdf(worked, issued.style))
        sheet = laid_out(worksheet(issued, student), issued.style)
        write(f"{handout}/worksheet.pdf", render_alone(sheet, issued.style))
        return sheet

    def _is_written_in(self, name: str, blank_in: Callable[[ProblemSet], str]) -> bool:
        """A file that someone has written in is theirs now, so only untouched ones are brought up to date."""
        path = self.changes.folder / name
        if not path.exists():
            return False
        return self.old is None or not is_untouched(path.read_bytes().decode(errors="replace"), blank_in(self.old))


def _blank_handout(student: Student, problem_set: ProblemSet) -> str:
    if student.variant not in problem_set.variants:
        return ""
    return blank_answer(problem_set.exercises(student.variant), problem_set.stamp(student), problem_set.title)


def _blank_marks(problem_set: ProblemSet) -> str:
    """A sheet for `grade --marks`, with the maxima of the marking key."""
    counted = [each for each in problem_set.exercises(problem_set.students[0].variant) if not each.void]
    maxima = {f"exercise {each.name}": each.points for each in counted}
    if len(counted) == 1:
        [exercise] = counted
        maxima = {line.title: line.marks for line in scheme_of(exercise, solve(exercise.problem), exercise.points)}
    maxima["total"] = problem_set.max_score
    blanks = [*(f"{name} (out of {round(most, 2):g})" for name, most in maxima.items()), "comment"]
    rows = [[each.id, each.name, each.variant, *[""] * len(blanks)] for each in problem_set.students]
    return csv_text(["student", "name", "version", *blanks], rows)


def _write_piece(writer: _Writer, student: Student | None) -> "LaidOut | None":
    if student is None:
        writer.shared_files()
        return None
    return writer.files_of(student)


def _worked(problem_set: ProblemSet, student: Student) -> tuple[list[Exercise], list[Solution]]:
    exercises = problem_set.exercises(student.variant)
    return exercises, [solve(exercise.problem) for exercise in exercises]


def marking_keys(problem_set: ProblemSet) -> bytes:
    """One for each version, or for each student of a set that has none."""
    from exercises.pages.render.pdf import laid_out, render_book

    versions = [Student(letter, letter) for letter in problem_set.variants]
    keys = []
    for owner in versions if problem_set.versions else problem_set.students:
        blocks = key_blocks(*_worked(problem_set, owner))
        keys.append(document_for(problem_set, owner, "Marking key", blocks)._replace(one_page=True))
    return render_book(
        [laid_out(key, problem_set.style) for key in keys], problem_set.style, f"{problem_set.title}: Marking keys"
    )
