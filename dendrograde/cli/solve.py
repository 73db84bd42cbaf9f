import argparse
import sys
from pathlib import Path
from typing import Any

from dendrograde.output import print_document, print_json
from dendrograde.saving import save_pdf
from dendrograde.sources import Solvable, read_solvable
from exercises.exercise import Exercise, solved
from exercises.files.errors import InputError, in_file, one_of
from exercises.files.naming import distinct_names
from exercises.files.problems import METHOD_ALIASES
from exercises.files.stated_data import TABLE_SUFFIXES, read_table_file
from exercises.files.table_problems import kind_for, table_problem, what_was_read
from exercises.files.tables.cells import GIVEN
from exercises.pages.model import Document
from exercises.pages.solution import solution_blocks
from exercises.pages.tables import MOST_IN_A_MATRIX
from solutions_engine.exact import Exact
from solutions_engine.matrix import pair_in
from solutions_engine.methods import METHODS
from solutions_engine.metrics import METRICS
from solutions_engine.solve import Solution, Step

EXAMPLES = """examples:
  dendrograde solve examples/core-six-single.yaml
  dendrograde solve problem.yaml --pdf solution.pdf
  dendrograde solve data.csv --method ward
  dendrograde solve matrix.txt --method single --given similarities --json"""
_PROBLEM_FILES = (".yaml", ".yml", ".json")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", type=Path, metavar="FILE", help="a problem, or a table of data")
    parser.add_argument("--json", action="store_true", help="print the steps as JSON")
    parser.add_argument("--pdf", type=Path, metavar="FILE", help="also write the solution as a PDF")
    parser.add_argument("--paper", choices=("a4", "letter"), default="a4")
    table = parser.add_argument_group("for a table (CSV, TSV, .xlsx, an R print-out, PHYLIP or FASTA)")
    table.add_argument("--method", type=str.lower, metavar="M", help=", ".join(METHODS))
    table.add_argument("--given", type=str.lower, metavar="G", help=f"what it holds: {', '.join(GIVEN)}")
    table.add_argument("--metric", type=str.lower, metavar="NAME", help=", ".join(METRICS))
    table.add_argument("--labels", metavar="A,B,C", help="the names, if it has none")
    table.add_argument("--encoding", metavar="NAME", help="such as windows-1250, if names come out wrong")


def run(arguments: argparse.Namespace) -> None:
    solved_exercises, as_read = _solve_table(arguments) if _is_table(arguments) else read_solvable(arguments.problem)
    exercises, solutions = zip(*solved_exercises, strict=True)
    if arguments.pdf or not arguments.json:
        document = Document("Hierarchical clustering", "Solution", solution_blocks(exercises, solutions))
    if arguments.pdf:
        save_pdf(arguments.pdf, document, arguments.paper, arguments.problem)
    for sentence in as_read:
        print(sentence, file=sys.stderr if arguments.json else sys.stdout)
    if arguments.json:
        data = list(map(solution_data, solutions))
        print_json(data[0] if len(data) == 1 else {"exercises": data})
    else:
        print_document(document)


def _is_table(arguments: argparse.Namespace) -> bool:
    suffix = arguments.problem.suffix.lower()
    options = [name for name in ("method", "given", "metric", "labels", "encoding") if getattr(arguments, name)]
    with in_file(arguments.problem):
        if options and suffix in _PROBLEM_FILES:
            raise InputError(f"--{options[0]} is for a table, and this is a problem file.", "Set it in the file.")
        if (options or suffix in TABLE_SUFFIXES) and not arguments.method:
            raise InputError("A table needs a method.", f"Add --method with one of: {', '.join(METHODS)}.")
    return bool(options)


def _solve_table(arguments: argparse.Namespace) -> Solvable:
    method = one_of(METHOD_ALIASES.get(arguments.method, arguments.method), METHODS, "--method")
    given = arguments.given and one_of(arguments.given, GIVEN, "--given")
    metric = arguments.metric and one_of(arguments.metric, METRICS, "--metric")
    typed = arguments.labels.split(",") if arguments.labels else []
    labels = distinct_names(typed, [0] * len(typed))
    table = read_table_file(arguments.problem, given or (metric and kind_for(metric)), labels, arguments.encoding)
    with in_file(table.file):
        problem = table_problem(table, method, metric, labels)
    return Solvable([solved(Exercise(problem))], [what_was_read(problem, table)])


def solution_data(solution: Solution) -> dict[str, Any]:
    problem = solution.problem
    steps = [_step_data(solution, step) for step in solution.steps]
    return {
        "format": 1,
        "method": problem.method,
        "labels": problem.labels,
        "has_ties": solution.has_ties,
        "steps": steps,
    }


def _number(value: Exact) -> dict[str, Any]:
    return {"value": float(value), "exact": str(value)}


def _step_data(solution: Solution, step: Step) -> dict[str, Any]:
    problem = solution.problem
    parts = list(map(problem.labels_of, step.parts))
    working = _WORKING[problem.step_kind](solution, step, problem.size <= MOST_IN_A_MATRIX)
    return {"parts": parts, "height": float(step.height), "exact": str(step.height)} | working


def _merge_working(solution: Solution, step: Step, has_values: bool) -> dict[str, Any]:
    labels = solution.problem.labels_of
    data: dict[str, Any] = {"ties": [list(map(labels, pair_in(tie, step.before))) for tie in step.ties[:200]]}
    if has_values:
        data["clusters"] = list(map(labels, step.before))
        data["matrix"] = [
            [_number(solution.matrix.get(a, b)) for b in step.before[:i]] for i, a in enumerate(step.before)
        ]
    return data


def _split_working(solution: Solution, step: Step, has_values: bool) -> dict[str, Any]:
    name = solution.problem.name
    rounds: list[dict[str, Any]] = []
    for each in step.rounds:
        rounds.append({"move": name(each.move) or None, "ties": list(map(name, each.ties))})
        if has_values:
            rounds[-1]["values"] = {name(point): _number(value) for point, value in each.values.items()}
    return {"ties": list(map(solution.problem.labels_of, step.ties)), "rounds": rounds}


_WORKING = {"merge": _merge_working, "split": _split_working}
