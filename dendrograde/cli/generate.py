import argparse
from pathlib import Path

from dendrograde.web.answer_page import assignment_page
from exercises.files.errors import in_file
from exercises.sets.config import load_config
from exercises.sets.problem_set import ProblemSet
from exercises.sets.publish import generate_set
from exercises.sets.roster import choose_students

EXAMPLES = """examples:
  dendrograde generate config.yaml --roster roster.csv --out hw3
  dendrograde generate config.yaml --count 30 --out hw3

Run it again to add late students or change the wording or rubric. Issued problems never change."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", type=Path, metavar="CONFIG")
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--roster", type=Path, metavar="CSV", help="a class list, or a gradebook from your LMS")
    who.add_argument("--count", type=int, metavar="N", help="students s001 to sN")
    parser.add_argument("--out", type=Path, required=True, metavar="SET")
    parser.add_argument("--id-column", metavar="NAME", help="the roster's column of ids, if it has an unusual name")
    parser.add_argument("--no-pdf", action="store_true", help="write only the key, YAML files and answer page")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes to use (default: one for each core)")


def run(arguments: argparse.Namespace) -> None:
    config = load_config(arguments.config)
    students = choose_students(arguments.roster, arguments.count, config.versions, arguments.id_column)
    with in_file(arguments.config):
        problem_set = generate_set(
            config, students, arguments.out, assignment_page, not arguments.no_pdf, arguments.jobs
        )
    summarise(problem_set, arguments.out, not arguments.no_pdf)


def summarise(problem_set: ProblemSet, out: Path, pdf: bool) -> None:
    print(f"{len(problem_set.students)} students, {len(problem_set.variants)} variants, in {out}")
    for number, plan in enumerate(problem_set.plans, 1):
        if plan.work:
            least, most = plan.work
            grid = f"coordinates 0 to {plan.grid}, " * (plan.definition["given"] == "points")
            print(f"  Exercise {number}: {grid}work {least} to {most} (±{(most - least) / (most + least):.0%})")
    print(
        f"Post {out / 'public' / 'assignment.html'}, or hand out {out / 'private' / 'handouts'}. Keep the rest private."
    )
    if pdf:
        from exercises.pages.render.fonts import load_fonts

        can_draw = load_fonts(problem_set.style.font).can_draw
        labels = [
            label for each in problem_set.exercises(problem_set.students[0].variant) for label in each.problem.labels
        ]
        if count := sum(not can_draw(student.name) for student in problem_set.students):
            print(f"{count} names cannot be drawn, so their PDFs show the id alone. The config's 'font' may help.")
        if not can_draw(
            " ".join(
                [problem_set.title, problem_set.instructions, *labels, *(s.instructions for s in problem_set.settings)]
            )
        ):
            print("Some of your text cannot be drawn, and appears as [U+...]. Name a 'font' that has it.")
