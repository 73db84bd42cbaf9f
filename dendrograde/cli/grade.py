import argparse
from collections import Counter, defaultdict
from datetime import datetime
from pathlib import Path

from dendrograde.output import print_json
from exercises.pages.render.text import printable
from grader.classroom.records import Record, results_data
from grader.classroom.run import Run, grade_class
from grader.classroom.student import Options
from grader.feedback.disclosure import reveal_until

EXAMPLES = """examples:
  dendrograde grade hw3 submissions.zip --out results
  dendrograde grade hw3 submissions.zip --out results --gradebook grades-from-lms.csv
  dendrograde grade hw3 late/s017.yaml --out results       everyone else's results are kept
  dendrograde grade hw3 submissions.zip --out results --dry-run"""
MOST_SHOWN = 12  # of each kind; attention.csv has them all


def deadline(text: str) -> datetime:
    """A date alone means the end of that day."""
    return datetime.fromisoformat(f"{text}T23:59:59" if len(text) == 10 else text.replace("Z", "+00:00"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("set", type=Path, metavar="SET")
    parser.add_argument("submissions", type=Path, metavar="SUBMISSIONS", help="a folder, a zip or one file")
    parser.add_argument("--out", type=Path, required=True, metavar="RESULTS")
    parser.add_argument("--gradebook", type=Path, metavar="CSV", help="an LMS gradebook to fill in (a copy is written)")
    parser.add_argument("--column", metavar="NAME", help="the gradebook's column, if it is not named as the set is")
    parser.add_argument(
        "--withhold-until", type=deadline, metavar="DATE", help="give no true values before YYYY-MM-DD[THH:MM]"
    )
    parser.add_argument("--no-pdf", action="store_true", help="write no PDFs")
    parser.add_argument("--html", action="store_true", help="also write each student's feedback as HTML")
    parser.add_argument("--dry-run", action="store_true", help="show what would change, and write nothing")
    parser.add_argument("--json", action="store_true", help="print results.json in place of the summary")
    parser.add_argument("--jobs", type=int, metavar="N", help="processes to use (default: one for each core)")


def run(arguments: argparse.Namespace) -> None:
    reveal = reveal_until(arguments.withhold_until)
    options = Options(arguments.set, arguments.out, not arguments.no_pdf, arguments.html, reveal, arguments.dry_run)
    outcome = grade_class(options, arguments.submissions, arguments.gradebook, arguments.column, arguments.jobs)
    if arguments.json:
        print_json(results_data(outcome.results, outcome.problem_set))
    else:
        summarise(outcome, options)


def _standing(record: Record) -> str:
    score = "" if record.shown_score is None else f"{record.shown_score:g}"
    return score if record.status == "graded" else f"{record.status} {score}".strip()


def summarise(outcome: Run, options: Options) -> None:
    counts = Counter(record.status for record in outcome.results.records)
    print(f"{counts.total()} students: {', '.join(f'{n} {status}' for status, n in counts.most_common())}")
    if options.dry_run:
        print(f"Dry run: nothing was written, and {len(outcome.changes)} results would change.")
    else:
        print(f"Wrote {options.out / 'grades.csv'}, with feedback and the class report beside it.")
    if outcome.note:
        print(outcome.note)
    for path in outcome.outdated:
        print(f"Out of date: {path}. Run again with --gradebook.")
    if outcome.changes:
        print("\nChanged:")
    for before, after in outcome.changes:
        print(printable(f"  {after.student}: {_standing(before)} -> {_standing(after)}"))
    if outcome.copying and not options.dry_run:
        print(f"\nPossible copying, for your eyes only: {len(outcome.copying)} in {options.out / 'copying.csv'}")
    kinds = defaultdict(list)
    for who, kind, reason in outcome.attention:
        kinds[kind].append((who, reason))
    if kinds:
        print(f"\nNeeds attention ({len(outcome.attention)}); settle them in {options.out / 'overrides.yaml'}")
    for kind, cases in sorted(kinds.items(), key=lambda item: item[0] == "missing"):
        if kind == "missing":
            lines, most = [", ".join(who for who, _ in cases[: 4 * MOST_SHOWN])], 4 * MOST_SHOWN
        else:
            lines, most = [f"{who}: {reason}" for who, reason in cases[:MOST_SHOWN]], MOST_SHOWN
        lines += [f"and {len(cases) - most} more, in attention.csv"] * (len(cases) > most)
        print(f"  {kind} ({len(cases)})", *(printable(f"    {line}") for line in lines), sep="\n")
    if outcome.steps:
        print("\nTo finish:", *(f"  {number}. {step}" for number, step in enumerate(outcome.steps, 1)), sep="\n")
