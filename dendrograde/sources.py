"""Where the doors get their input."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from os import PathLike
from typing import Any

from exercises.exercise import Solved
from exercises.files.errors import InputError, in_file
from exercises.files.yaml_nodes import decode, read_bytes
from grader.reading.submission import read_submission, stated_exercises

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


def solvable(source: Source, most_points: int | None = None) -> list[Solved]:
    with opened(source) as data:
        submission = read_submission(decode(data))
        if submission.stamp:
            raise InputError(
                "This is a handout for credit, so it will not be solved.", "Try 'dendrograde practice' for one like it."
            )
        return stated_exercises(submission, most_points)
