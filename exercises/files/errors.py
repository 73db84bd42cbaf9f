"""The one error that users can mend themselves."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager


class InputError(Exception):
    """Something wrong with what a user gave: where, the cause and the fix."""

    def __init__(self, cause: str, fix: str = "", line: int | None = None, file: str | None = None) -> None:
        super().__init__(cause, fix, line, file)
        self.cause, self.fix, self.line, self.file = cause, fix, line, file

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.file, f"line {self.line}" if self.line else None)))
        return " ".join(filter(None, (place and f"{place}:", self.cause, self.fix)))


@contextmanager
def in_file(file: object) -> Iterator[None]:
    """Name the file in any InputError raised inside."""
    try:
        yield
    except InputError as error:
        error.file = error.file or str(file)
        raise


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Give the line to any InputError raised inside that has none."""
    try:
        yield
    except InputError as error:
        error.line = error.line or line
        raise


def quoted(text: str) -> str:
    """A user's text, short enough for a one-line message."""
    text = " ".join(text[:200].split())
    return f"'{text if len(text) <= 60 else text[:57] + '...'}'"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word[:60].lower(), list(known), 1, cutoff)), None)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The fix for a word that is not one of `known`."""
    known = list(known)
    guess = nearest(word, known)
    return f"Did you mean '{guess}'?" if guess else f"Use one of: {', '.join(known)}."


def one_of(word: str, known: Collection[str], what: str) -> str:
    if word not in known:
        raise InputError(f"'{what}' cannot be {quoted(word)}.", suggestion(word, known))
    return word
