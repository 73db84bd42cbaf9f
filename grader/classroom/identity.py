"""Whose file is whose. What the LMS says outranks what the file says (rule 9)."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from exercises.sets.problem_set import Student
from exercises.sets.roster import clean_id
from grader.classroom.downloads import Upload
from grader.reading.flow_syntax import unquoted

_TYPED = re.compile(
    r"""(?im)(?:^|[{,])[ \t]*["']?(student|variant)["']?[ \t]*:[ \t]*("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\n#,}]*)"""
)


class Owner(NamedTuple):
    student: Student
    is_confirmed: bool = True  # False if only the file says so, and the LMS names someone else


def _words(name: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain)


def typed_identity(text: str) -> dict[str, str]:
    """The `student` and `variant` lines, found without parsing, so that a broken file still has an owner."""
    return {key.lower(): unquoted(value) for key, value in reversed(_TYPED.findall(text))}


class Directory:
    def __init__(self, students: Sequence[Student]) -> None:
        self.exact = {student.id: student for student in students}
        self.by_file_name = {student.file_name: student for student in students}
        self.loose: dict[str, set[Student]] = defaultdict(set)
        self.names: dict[str, set[Student]] = defaultdict(set)
        self.variants: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            for text in (student.id, *student.aliases):
                self.loose[_loosely(text)].add(student)
            words = _words(student.name)
            for turn in range(len(words)):  # family name first or last
                self.names["".join(words[turn:] + words[:turn])].add(student)
            self.variants[student.variant].add(student)

    def by_id(self, text: str) -> Student | None:
        text = clean_id(text)
        return self.exact.get(text) or _only(self.loose.get(_loosely(text), ()))

    def by_ids(self, texts: Iterable[str]) -> Student | None:
        return next(filter(None, map(self.by_id, texts)), None)

    def by_name(self, name: str) -> set[Student]:
        return self.names.get("".join(_words(name)), set())

    def from_lms(self, upload: Upload, known_ids: Mapping[str, Sequence[str]]) -> set[Student]:
        """The students that an LMS's file name could mean. `known_ids` are the gradebook's, by LMS id."""
        key, named = upload.key, self.by_name(upload.name)
        if linked := self.by_ids(known_ids.get(key, ())):
            return {linked}
        if (
            upload.lms == "blackboard"
        ):  # a title may hold underscores too, so the username is the shortest tail that fits
            words = key.split("_")
            found = self.by_ids("_".join(words[i:]) for i in range(len(words)))
            tails = [known_ids.get("_".join(words[i:]), ()) for i in range(len(words))]
            found = found or self.by_ids(text for tail in tails for text in tail)
        elif upload.lms == "canvas":
            found = self.by_id(key) or self.by_id(upload.name)
        else:  # Moodle's and Brightspace's numbers are in no roster, but some sites add a student number to the name
            pieces = re.split(r"[\s_]+", upload.name)
            labelled = [piece for piece in pieces if not piece.isalpha() or piece.islower()]
            found = None if named else self.by_ids([upload.name, *labelled])
        return {found} if found and (found in named or not named) else named

    def owner(self, upload: Upload, text: str, known_ids: Mapping[str, Sequence[str]]) -> Owner | None:
        """`text` is the file's contents, which are searched only if its name does not settle it."""
        *folders, file = upload.path.split("/")
        by_path = (
            self.by_file_name.get(name) or self.by_id(name)
            for name in (file.rpartition(".")[0], file.partition(".")[0], *folders[::-1])
            if name
        )
        candidates = self.from_lms(upload, known_ids) if upload.lms else set()
        if student := _only(candidates) or (None if candidates else next(filter(None, by_path), None)):
            return Owner(student)
        typed = typed_identity(text)
        student = self.by_id(typed.get("student", "")) or _only(self.variants.get(typed.get("variant", ""), ()))
        if student is None and not upload.lms:
            student = _only(
                {each for word in re.split(r"[\s_.()-]+", file) if len(word) > 2 and (each := self.by_id(word))}
            )
        if student is None:
            return None
        return Owner(student, student in candidates if candidates else not _contradicts(upload, student, known_ids))


def _contradicts(upload: Upload, student: Student, known_ids: Mapping[str, Sequence[str]]) -> bool:
    """Whether the LMS gives a name, and it is not this student's in a longer or shorter form."""
    if upload.lms == "blackboard" and not upload.name:
        usernames = [key for key, ids in known_ids.items() if student.id in ids]
        usernames += [alias.partition("@")[0] for alias in student.aliases if "@" in alias]
        return bool(usernames) and not upload.key.endswith(tuple(usernames))
    theirs, ours = "".join(_words(upload.name)), _words(student.name)
    if not theirs or not ours or theirs == "participant":
        return False
    return sum(word in theirs for word in ours) < min(2, len(ours))


def _loosely(text: str) -> str:
    """Letter case and leading zeros are often lost on the way through a spreadsheet or an LMS."""
    return text.lstrip("0") or "0" if text.isdigit() else text.casefold()


def _only(students: Iterable[Student]) -> Student | None:
    first, second, *_ = (*students, None, None)
    return first if second is None else None
