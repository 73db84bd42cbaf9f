"""The command line. Only the chosen command's module is imported, so `check` starts at once."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import NoReturn

from dendrograde import __version__
from exercises.files.errors import InputError

COMMANDS = {
    "demo": "a set, a simulated class, grades and feedback, in one go",
    "init": "write a commented config.yaml to edit",
    "generate": "give each student their own problems",
    "solve": "print the worked solution of a problem",
    "check": "mark one answer file",
    "grade": "mark a class and write its gradebook and feedback",
    "review": "settle who needs attention, and type in paper scripts, in a browser",
    "practice": "write a fresh problem with its blanks",
    "serve": "open the answer page, with checking and hints",
    "export": "write a set as a page, an LMS activity, a quiz bank, keys or LaTeX",
}
EXAMPLES = """examples:
  dendrograde demo
  dendrograde generate config.yaml --roster roster.csv --out hw3
  dendrograde grade hw3 submissions.zip --out results
  dendrograde check answer.yaml

'dendrograde COMMAND --help' says more about each."""
_LAYOUT = partial(argparse.RawDescriptionHelpFormatter, width=80)  # measuring the terminal slows every start


def _command_parser(name: str) -> argparse.ArgumentParser:
    """Each command's module has `EXAMPLES`, `add_arguments(parser)` and `run(arguments)`."""
    module = import_module(f"dendrograde.cli.{name}")
    parser = argparse.ArgumentParser(
        f"dendrograde {name}", description=COMMANDS[name], epilog=module.EXAMPLES, formatter_class=_LAYOUT
    )
    module.add_arguments(parser)
    parser.set_defaults(run=module.run)
    return parser


def _without_a_command(words: list[str]) -> NoReturn:
    """Print the help, the version or the mistake."""
    description = "Set, solve and mark hierarchical clustering worked by hand."
    parser = argparse.ArgumentParser("dendrograde", description=description, epilog=EXAMPLES, formatter_class=_LAYOUT)
    parser.add_argument("--version", action="version", version=f"dendrograde {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_known_args(words)
    parser.error("the command must come first")


def main(argv: Sequence[str] | None = None) -> int:
    first, *rest = list(sys.argv[1:] if argv is None else argv) or ["--help"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a Windows pipe has no √ by default
    if first not in COMMANDS:
        _without_a_command([first, *rest])
    arguments = _command_parser(first).parse_args(rest)
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except InputError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        return _fail("Interrupted.", 130)
    return 0


def start() -> None:
    """The entry point. Unlike `main`, it owns the process."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our arrays are small, so numpy's threads would only spin
    sys.exit(main())


def _fail(cause: str, status: int = 1) -> int:
    print(f"dendrograde: {cause}", file=sys.stderr)
    return status
