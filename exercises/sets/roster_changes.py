"""Comparing a roster with the students of an issued set, so that an edit never duplicates or swaps anyone."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from exercises.files.errors import InputError
from exercises.sets.names import loose_id, some_of, squashed, words
from exercises.sets.problem_set import Student

_MOST_NAMED = 5
_ALIKE = 0.75  # of two spellings of a name


def refuse_mix_ups(issued: Sequence[Student], roster: Sequence[Student]) -> None:
    by_id = {student.id: student for student in issued}
    # An id that now has another name or email beside it no longer vouches for the student who was issued it.
    listed = {new.id for new in roster if new.id in by_id and not _has_changed(by_id[new.id], new)}
    by_clue = defaultdict(list)
    for student in issued:
        for clue in _clues(student):
            by_clue[clue].append(student)
    swaps, duplicates = [], []
    for new in roster:
        lookalikes = [old for clue in _clues(new) for old in by_clue.get(clue, ()) if old.id != new.id]
        if own := by_id.get(new.id):
            if _is_someone_else(new, own, lookalikes):
                swaps.append(f"{new.id} was {_person(own)} and is now {_person(new)}")
        elif twin := next((old for old in lookalikes if _is_duplicate(new, old, old.id in listed)), None):
            duplicates.append(f"{described(new)} is already {described(twin)}")
    if swaps:
        fix = "Keep each student's id, and give a new student a new one. To rename one, keep part of the old name."
        raise InputError(f"It would give students each other's problems: {_some(swaps)}.", fix, file="roster")
    if duplicates:
        fix = "Put the ids back as they were (a spreadsheet drops leading zeros). If these are two people, list both."
        raise InputError(f"It would add a student twice: {_some(duplicates)}.", fix, file="roster")


def described(student: Student) -> str:
    about = student.name or min(_emails(student) - {student.id.casefold()}, default="")
    return f"{student.id} ({about})" if about else student.id


def _clues(student: Student) -> Iterator[str]:
    for text in (student.id, *student.aliases):
        yield loose_id(text.removeprefix("'").removesuffix(".0"))  # as a spreadsheet may save text, or a number
    if student.name:
        yield _name(student)


def _name(student: Student) -> str:
    """The same whichever of the names comes first."""
    return " ".join(sorted(words(student.name)))


def _emails(student: Student) -> set[str]:
    return {text.casefold() for text in (student.id, *student.aliases) if "@" in text}


def _person(student: Student) -> str:
    return " ".join(filter(None, (student.name, min(_emails(student), default=""))))


def _has_changed(old: Student, new: Student) -> bool:
    if _emails(old) and _emails(new):
        return _emails(old).isdisjoint(_emails(new))
    return bool(old.name and new.name) and _name(old) != _name(new)


def _is_duplicate(new: Student, old: Student, is_old_listed: bool) -> bool:
    """`old` shares an id or a name with `new`. A roster that lists both says that they are two."""
    if _emails(new) & _emails(old):
        return not is_old_listed or _name(new) == _name(old)
    if is_old_listed:
        return bool(new.name) and _name(new) == _name(old) and loose_id(new.id) == loose_id(old.id)
    return _could_be_renamed(old.name, new.name)


def _is_someone_else(new: Student, own: Student, lookalikes: Sequence[Student]) -> bool:
    """`own` is the student who was issued this id."""
    if not _has_changed(own, new):
        return False
    has_new_name = bool(own.name and new.name) and _name(new) != _name(own)
    if _emails(own) and _emails(new):
        return has_new_name or any(_emails(new) & _emails(old) for old in lookalikes)
    return any(_name(old) == _name(new) for old in lookalikes) or not _could_be_renamed(own.name, new.name)


def _could_be_renamed(old: str, new: str) -> bool:
    """Whether one name could be the other, corrected or read in another encoding.

    >>> [_could_be_renamed("Jon Smyth", new) for new in ("John Smith", "Jon Lee", "Ada Okafor")]
    [True, True, False]
    """
    if not old or not new or set(words(old)) & set(words(new)):
        return True
    if not old.isascii() and not new.isascii():
        old_letters, new_letters = (squashed(name.encode("ascii", "ignore").decode()) for name in (old, new))
        if (old_letters and old_letters == new_letters) or _alphabet(old) != _alphabet(new):
            return True
    return SequenceMatcher(None, squashed(old), squashed(new)).ratio() >= _ALIKE


def _alphabet(name: str) -> set[str]:
    """Such as LATIN or CYRILLIC. The wrong encoding turns one into another."""
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in name if letter.isalpha()}


def _some(cases: Sequence[str]) -> str:
    return some_of(cases, _MOST_NAMED, "; ")
