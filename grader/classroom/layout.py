"""What lies where in a results folder. Names are paths inside it."""

from pathlib import Path

from exercises.sets.problem_set import Student

RESULTS, GRADES, OVERRIDES = "results.json", "grades.csv", "overrides.yaml"
ATTENTION, COPYING = "attention.csv", "copying.csv"
REPORT_HTML, REPORT_PDF = "report.html", "report.pdf"
MARKS, FEEDBACK, UPLOAD = "marks", "feedback", "upload"
KEPT = "kept"  # what a run was given, and later runs need
STRAYS, GRADEBOOKS, SCRIPTS = f"{KEPT}/unknown-files.json", f"{KEPT}/gradebook", f"{KEPT}/scripts"
WRITTEN_BY_RUNS = (RESULTS, GRADES, ATTENTION, COPYING, REPORT_HTML, REPORT_PDF, MARKS, FEEDBACK, UPLOAD, KEPT)
FEEDBACK_KINDS = ("pdf", "html", "yaml")


def marks_name(student: Student) -> str:
    return f"{MARKS}/{student.file_name}.json"


def feedback_name(student: Student, kind: str) -> str:
    return f"{FEEDBACK}/{student.file_name}.{kind}"


def is_part_of_results(path: Path) -> bool:
    path = path.resolve()
    return any(
        (folder / RESULTS).is_file() and path.relative_to(folder).parts[0] in (*WRITTEN_BY_RUNS, OVERRIDES)
        for folder in path.parents
    )
