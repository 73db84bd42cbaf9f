import argparse
from pathlib import Path
from typing import Any

from dendrograde.output import print_document, print_json
from dendrograde.saving import save_pdf
from dendrograde.sources import solvable
from exercises.pages.model import Document
from exercises.pages.solution import solution_blocks
from exercises.pages.statement import MOST_IN_A_MATRIX
from solutions_engine.exact import Exact
from solutions_engine.matrix import pair_in
from solutions_engine.solve import Solution, Step

EXAMPLES = """examples:
  dendrograde solve examples/core-six-single.yaml
  dendrograde solve problem.yaml --json
  dendrograde solve problem.yaml --pdf solution.pdf"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", type=Path, metavar="PROBLEM")
    parser.add_argument("--json", action="store_true", help="print the steps as JSON")
    parser.add_argument("--pdf", type=Path, metavar="FILE", help="also write the solution as a PDF")
    parser.add_argument("--paper", choices=("a4", "letter"), default="a4")


def run(arguments: argparse.Namespace) -> None:
    exercises, solutions = zip(*solvable(arguments.problem), strict=True)
    if arguments.pdf or not arguments.json:
        document = Document("Hierarchical clustering", "Solution", solution_blocks(exercises, solutions))
    if arguments.pdf:
        save_pdf(arguments.pdf, document, arguments.paper, arguments.problem)
    if arguments.json:
        data = list(map(solution_data, solutions))
        print_json(data[0] if len(data) == 1 else {"exercises": data})
    else:
        print_document(document)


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
    problem, labels = solution.problem, solution.problem.labels_of
    data: dict[str, Any] = {
        "parts": list(map(labels, step.parts)),
        "height": float(step.height),
        "exact": str(step.height),
    }
    is_small = problem.size <= MOST_IN_A_MATRIX
    if problem.divisive:
        data["ties"] = list(map(labels, step.ties))
        data["rounds"] = [
            {"move": problem.name(each.move) or None, "ties": list(map(problem.name, each.ties))}
            | (
                {"values": {problem.name(point): _number(value) for point, value in each.values.items()}}
                if is_small
                else {}
            )
            for each in step.rounds
        ]
        return data
    data["ties"] = [list(map(labels, pair_in(tie, step.before))) for tie in step.ties[:200]]
    if is_small:
        data["clusters"] = list(map(labels, step.before))
        data["matrix"] = [
            [_number(solution.matrix.get(a, b)) for b in step.before[:i]] for i, a in enumerate(step.before)
        ]
    return data
