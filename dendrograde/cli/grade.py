import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import fields
from datetime import datetime
from pathlib import Path

from dendrograde.output import print_json
from exercises.pages.render.text import printable
from exercises.pages.words import counted
from exercises.sets.problem_set import load_set
from grader.classroom.layout import ATTENTION, COPYING, GRADES, OVERRIDES
from grader.classroom.records import GRADED, MISSING, Record, results_data
from grader.classroom.request import Change, Request, Run
from grader.classroom.run import grade_class

EXAMPLES = """examples:
  dendrograde grade hw3 submissions.zip --out results
  dendrograde grade hw3 submissions.zip --out results --gradebook grades-from-lms.csv
  dendrograde grade hw3 late/s017.yaml --out results       everyone else's results are kept
  dendrograde grade hw3 --out results                      after editing overrides.yaml
  dendrograde grade exam --marks marks.csv --out results   marks given on paper

RESULTS remembers --withhold-until, --html, --gradebook and --column."""
MOST_SHOWN = 12  # of each kind; attention.csv has them all
MOST_MISSING = 48


def deadline(text: str) -> datetime:
    """A date alone means the end of that day."""
    try:
        return datetime.fromisoformat(f"{text}T23:59:59" if len(text) == 10 else text.replace("Z", "+00:00"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"write {text!r} like 2030-03-09, or 2030-03-09T17:00") from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("set", type=Path, metavar="SET")
    # With nargs="?", older Pythons would not take it after an option.
    add("submissions", type=Path, metavar="[SUBMISSIONS]", help="a folder, a zip or one file").required = False
    add("--out", type=Path, required=True, metavar="RESULTS")
    add("--marks", type=Path, metavar="CSV", help="a spreadsheet of totals or parts, a row for each student")
    add("--gradebook", type=Path, metavar="CSV", help="an LMS gradebook to fill in (a copy is written)")
    add("--column", metavar="NAME", help="the gradebook's column, if it is not named as the set is")
    add("--encoding", metavar="NAME", help="of the gradebook or marks, if it is guessed wrongly")
    add("--withhold-until", type=deadline, metavar="DATE", help="give no true values before YYYY-MM-DD[THH:MM]")
    add("--release", action="store_true", help="stop withholding true values")
    add("--no-pdf", dest="pdf", action="store_false", help="write no PDFs in this run")
    add("--html", action=argparse.BooleanOptionalAction, help="also write each student's feedback as HTML")
    add("--dry-run", action="store_true", help="show what would change, and write nothing")
    add("--json", action="store_true", help="print results.json in place of the summary")
    add("--jobs", type=int, metavar="N", help="processes to use (default: one for each core)")


def run(arguments: argparse.Namespace) -> None:
    given = {each.name: getattr(arguments, each.name) for each in fields(Request) if each.name in arguments}
    request = Request(**given)
    outcome = grade_class(load_set(arguments.set), request)
    if arguments.json:
        print_json(results_data(outcome.results, outcome.problem_set))
    else:
        summarise(outcome, request)


def summarise(outcome: Run, request: Request) -> None:
    for line in _summary(outcome, request):
        print(printable(line))


def _summary(outcome: Run, request: Request) -> Iterator[str]:
    counts = Counter(record.status for record in outcome.results.records)
    statuses = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    yield f"{counted(counts.total(), 'student')}: {statuses}"
    if request.dry_run:
        yield f"Dry run: nothing was written, and {counted(len(outcome.changes), 'result')} would change."
    else:
        yield f"Wrote {request.out / GRADES}, with feedback and the class report beside it."
    yield from outcome.notes
    if outcome.changes:
        yield from ("", "Changed:")
    yield from map(change_line, outcome.changes)
    if outcome.copying and not request.dry_run:
        yield from ("", f"Possible copying, for your eyes only: {len(outcome.copying)} in {request.out / COPYING}")
    if outcome.attention:
        where = f"with 'dendrograde review', or in {request.out / OVERRIDES}"
        yield from ("", f"Needs attention ({len(outcome.attention)}); settle them {where}")
        yield from _attention(outcome)
    if outcome.uploads.steps and not request.dry_run:
        yield from ("", f"To finish, with the files in {request.out}:")
        yield from (f"  {number}. {step}" for number, step in enumerate(outcome.uploads.steps, 1))


def change_line(change: Change) -> str:
    return f"  {change.after.student}: {_standing(change.before)} -> {_standing(change.after)}"


def _standing(record: Record) -> str:
    score = "" if record.shown_score is None else f"{record.shown_score:g}"
    return score if record.status == GRADED else f"{record.status} {score}".strip()


def _attention(outcome: Run) -> Iterator[str]:
    by_kind = defaultdict(list)
    for case in outcome.attention:
        by_kind[case.kind].append(case)
    for kind in sorted(by_kind, key=lambda kind: kind == MISSING):
        cases, most = by_kind[kind], MOST_MISSING if kind == MISSING else MOST_SHOWN
        yield f"  {kind} ({len(cases)})"
        if kind == MISSING:
            yield f"    {', '.join(case.who for case in cases[:most])}"
        else:
            yield from (f"    {case.who}: {case.reason}" for case in cases[:most])
        if len(cases) > most:
            yield f"    and {len(cases) - most} more, in {ATTENTION}"
