import argparse
from collections.abc import Iterator
from itertools import combinations, islice
from pathlib import Path

from dendrograde.web.answer_page import assignment_page
from exercises.files.errors import in_file
from exercises.pages.render.text import printable
from exercises.pages.words import counted
from exercises.sets.config import Config, load_config
from exercises.sets.problem_set import ProblemSet, Student, key_path, load_set
from exercises.sets.publish import HANDOUTS, MARKING_KEYS, PAGE, PRINT_FILE, generate_set
from exercises.sets.roster import choose_students
from exercises.sets.roster_changes import described
from solutions_engine.solve import solve

EXAMPLES = """examples:
  dendrograde generate config.yaml --roster roster.csv --out hw3
  dendrograde generate config.yaml --count 30 --out hw3

Run it again to add late students or change the wording or rubric. Issued problems never change."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", type=Path, metavar="CONFIG")
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--roster", type=Path, metavar="FILE", help="a class list or LMS gradebook, as CSV or .xlsx")
    who.add_argument("--count", type=int, metavar="N", help="students s001 to sN")
    parser.add_argument("--out", type=Path, required=True, metavar="SET")
    parser.add_argument("--id-column", metavar="NAME", help="the roster's column of ids, if it has an unusual name")
    parser.add_argument("--encoding", metavar="NAME", help="the roster's, such as windows-1250, if names look wrong")
    parser.add_argument("--no-pdf", action="store_true", help="write only the key, YAML files and answer page")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes to use (default: one for each core)")


def run(arguments: argparse.Namespace) -> None:
    config = load_config(arguments.config)
    out, pdf = arguments.out, not arguments.no_pdf
    roster = choose_students(
        arguments.roster, arguments.count, config.versions, arguments.id_column, arguments.encoding
    )
    for number, exercise in enumerate(config.exercises, 1):
        if exercise.source.as_read:
            print(f"Exercise {number}: {exercise.source.as_read}")
    if roster.note:
        print(roster.note)
    before = load_set(out).students if key_path(out).exists() else None
    with in_file(arguments.config):
        problem_set = generate_set(config, roster.students, out, assignment_page, pdf, arguments.jobs)
    for note in _same_trees(config, problem_set):
        print(note)
    summarise(problem_set, out, pdf)
    if before is not None:
        _tell_changes(before, problem_set, out, pdf)


def _tell_changes(before: list[Student], problem_set: ProblemSet, out: Path, pdf: bool) -> None:
    names, after = {student.id: student.name for student in before}, problem_set.students
    added = [described(student) for student in after if student.id not in names]
    for student in after:
        if names.get(student.id) not in (None, "", student.name):
            print(printable(f"Renamed {student.id}: {names[student.id]} is now {student.name}."))
    if added:
        print(printable(f"Added {len(added)}: {', '.join(added)}."))
        if _is_for_printing(problem_set, pdf):
            print(f"Their sheets are in {out / HANDOUTS}.")
        else:
            print(f"Post {out / PAGE} again, and repeat any export: the old ones do not know them.")


def _is_for_printing(problem_set: ProblemSet, pdf: bool) -> bool:
    """An exam, which posting the page would give away."""
    return bool(problem_set.versions) and pdf


def _same_trees(config: Config, problem_set: ProblemSet) -> Iterator[str]:
    """Generated problems of four points or more never have them, but an instructor's own may."""
    exercises = iter(problem_set.exercises(problem_set.students[0].variant))
    for parts in (list(islice(exercises, len(each.parts))) for each in config.exercises):
        for one, other in combinations(parts, 2):
            first, second = ({step.cluster for step in solve(each.problem).steps} for each in (one, other))
            if first == second:
                yield f"Exercises {one.name} and {other.name} give the same clusters, so only their heights can differ."


def summarise(problem_set: ProblemSet, out: Path, pdf: bool) -> None:
    students, variants = len(problem_set.students), len(problem_set.variants)
    print(f"{counted(students, 'student')}, {counted(variants, 'variant')}, in {out}")
    for number, plan in enumerate(problem_set.plans, 1):
        if plan.work:
            least, most = plan.work
            has_grid = plan.definition["given"] == "points" and not plan.definition.get("vary")
            grid = f"coordinates 0 to {plan.grid}, " if has_grid else ""
            print(f"  Exercise {number}: {grid}work {least} to {most} (±{(most - least) / (most + least):.0%})")
    if _is_for_printing(problem_set, pdf):
        print(f"Print {out / PRINT_FILE}, and mark from {out / MARKING_KEYS}.")
    else:
        print(f"Post {out / PAGE}, or hand out {out / HANDOUTS}. Keep the rest private.")
    if pdf:
        _tell_what_cannot_be_drawn(problem_set)


def _tell_what_cannot_be_drawn(problem_set: ProblemSet) -> None:
    from exercises.pages.render.fonts import load_fonts

    can_draw = load_fonts(problem_set.style.font).can_draw
    if count := sum(not can_draw(student.name) for student in problem_set.students):
        print(
            f"{counted(count, 'name')} cannot be drawn, so their PDFs show the id alone. The config's 'font' may help."
        )
    texts = [problem_set.title, problem_set.instructions]
    for exercise in problem_set.exercises(problem_set.students[0].variant):
        texts += [exercise.instructions, *exercise.problem.labels]
    if not can_draw(" ".join(texts)):
        print("Some of your text cannot be drawn, and appears as [U+...]. Name a 'font' that has it.")
