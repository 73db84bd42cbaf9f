"""Where the doors get their input."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from exercises.exercise import Solved
from exercises.files.errors import InputError, in_file
from exercises.files.yaml_nodes import decode, read_bytes
from grader.reading.submission import read_submission, stated_exercises, stated_problems

Source = str | PathLike[str] | bytes | Mapping[str, Any]  # a path, a file's contents, or its data


@contextmanager
def opened(source: Source) -> Iterator[bytes]:
    """The contents. Errors raised while they are in use name the file."""
    if isinstance(source, str | PathLike):
        with in_file(source):
            yield read_bytes(source)
    else:
        yield source if isinstance(source, bytes) else json.dumps(source, default=_plain, ensure_ascii=False).encode()


def _plain(value: Any) -> Any:
    """numpy arrays as lists, and fractions, roots and paths as text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


class Solvable(NamedTuple):
    exercises: list[Solved]
    as_read: list[str]  # what each table of data was taken to be


def read_solvable(source: Source, most_points: int | None = None) -> Solvable:
    """A problem may name a data file beside it. Bare contents, such as a browser sends, may not."""
    folder = None if isinstance(source, bytes) else Path() if isinstance(source, Mapping) else Path(source).parent
    with opened(source) as data:
        submission = read_submission(decode(data))
        if submission.stamp:
            raise InputError(
                "This is a handout for credit, so it will not be solved.", "Try 'dendrograde practice' for one like it."
            )
        problems = stated_problems(submission, folder)
        as_read = [each.as_read for each in problems if each.as_read]
        return Solvable(stated_exercises(submission, most_points, problems), as_read)


def solvable(source: Source, most_points: int | None = None) -> list[Solved]:
    return read_solvable(source, most_points).exercises
