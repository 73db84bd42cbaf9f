import argparse

from dendrograde.output import print_document, print_json
from exercises.files.errors import InputError, in_file
from exercises.files.yaml_nodes import read_bytes
from grader.checking import check_file
from grader.feedback.disclosure import Reveal
from grader.feedback.result_json import unmarked_data

EXAMPLES = """examples:
  dendrograde check answer.yaml
  dendrograde check answer.yaml --hint 1      where it goes wrong, and no more
  dendrograde check answer.yaml --pdf feedback.pdf"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("answer", metavar="ANSWER")
    stages = "show only: 1 where; 2 what kind of slip; 3 the rule with your numbers; 4 (the default) the values"
    parser.add_argument("--hint", type=int, choices=range(1, 5), default=4, metavar="1-4", help=stages)
    parser.add_argument("--json", action="store_true", help="print the marks as JSON")
    parser.add_argument("--pdf", metavar="FILE", help="also write the feedback as a PDF")
    parser.add_argument("--paper", choices=("a4", "letter"), default="a4")


def run(arguments: argparse.Namespace) -> None:
    try:
        with in_file(arguments.answer):
            checked = check_file(read_bytes(arguments.answer), Reveal(arguments.hint))
    except InputError as error:
        if arguments.json:
            print_json(unmarked_data("unreadable", [error]))
        raise
    if arguments.pdf:
        from pathlib import Path  # only a PDF needs these, and `check` must start at once

        from dendrograde.saving import save_pdf

        save_pdf(Path(arguments.pdf), checked.document(), arguments.paper, Path(arguments.answer))
    if arguments.json:
        print_json(checked.data())
    else:
        print_document(checked.document())
