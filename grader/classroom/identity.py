"""Whose file is whose. What the LMS says outranks what the file says."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from exercises.files.errors import quoted
from exercises.sets.names import clean_id, could_be, loose_id, squashed, words, words_in_common
from exercises.sets.problem_set import Student
from grader.classroom.lms.seam import Row, Sender
from grader.marks import Flag
from grader.reading.flow_syntax import unquoted

GROUP_WORK = "group-work"
UNCONFIRMED = "unconfirmed-student"
_STRANGER = Flag(UNCONFIRMED, "The file answers this student's problems, but gives an id that is not in the set.")
# People's names hold neither a small number nor these words.
_LIKE_A_GROUP = re.compile(r"(?i)(?<!\d)\d\d?$|gr(ou|u|oe)p|team|[eé]quip[eo]")
_TYPED = re.compile(
    r"""(?im)(?:^|[{,])[ \t]*["']?(student|variant)["']?[ \t]*:[ \t]*("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\n#,}]*)"""
)


class Directory:
    """A set's students, by everything that can name one."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.exact = {student.id: student for student in students}
        self.by_file_name = {student.file_name: student for student in students}
        self.loose: dict[str, set[Student]] = defaultdict(set)
        self.names: dict[str, set[Student]] = defaultdict(set)
        self.variants: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            for text in (student.id, *student.aliases):
                self.loose[loose_id(text)].add(student)
            parts = words(student.name)
            for turn in range(len(parts)):  # family name first or last
                self.names["".join(parts[turn:] + parts[:turn])].add(student)
            self.variants[student.variant].add(student)

    def by_id(self, text: str) -> Student | None:
        text = clean_id(text)
        return self.exact.get(text) or _only(self.loose.get(loose_id(text), ()))

    def by_id_in_cell(self, text: str) -> Student | None:
        """Our CSV files put `'` before an id that a spreadsheet would run."""
        return self.by_id(text) or self.by_id(text.removeprefix("'"))

    def by_ids(self, texts: Iterable[str]) -> Student | None:
        return next(filter(None, map(self.by_id, texts)), None)

    def by_name(self, name: str) -> set[Student]:
        return self.names.get(squashed(name), set())

    def by_id_or_name(self, typed: str) -> Student | None:
        return self.by_id(typed) or (_only(self.by_name(typed)) if squashed(typed) else None)

    def by_ids_and_name(self, ids: Iterable[str], name: str) -> set[Student]:
        """An LMS's own number may happen to be another student's id, so a known name outranks it."""
        found, named = self.by_ids(ids), self.by_name(name)
        return {found} if found and (found in named or not named) else named

    def by_row(self, row: Row) -> Student | None:
        return _only(self.by_ids_and_name(row.ids, row.name))

    def by_path(self, path: str) -> Student | None:
        """The student for whom a file, or a folder around it, is named."""
        *folders, file = path.split("/")
        names = filter(None, (file.rpartition(".")[0], file.partition(".")[0], *reversed(folders)))
        return next(filter(None, (self.by_file_name.get(name) or self.by_id(name) for name in names)), None)

    def by_contents(self, text: str) -> Student | None:
        typed = _typed(text)
        return self.by_id(typed.get("student", "")) or _only(self.variants.get(typed.get("variant", ""), ()))

    def is_a_strangers(self, text: str) -> bool:
        """Whether a file gives an id that is nobody's. Someone off the roster shares a variant in a SCORM activity."""
        typed = _typed(text).get("student", "")
        return bool(typed) and not (self.by_id(typed) or self.by_name(typed))


def _typed(text: str) -> dict[str, str]:
    """The `student` and `variant` lines, found without parsing, so that a broken file still has an owner."""
    return {key.lower(): unquoted(value) for key, value in reversed(_TYPED.findall(text))}


@dataclass(frozen=True)
class Owners:
    students: tuple[Student, ...]  # several only for a group
    doubt: Flag | None = None


def owner_of_plain_file(directory: Directory, path: str, text: str) -> Owners:
    if student := directory.by_path(path):
        return _owners(student)
    if student := directory.by_contents(text):
        return Owners((student,), _STRANGER if directory.is_a_strangers(text) else None)
    pieces = [piece for piece in re.split(r"[\s_.()-]+", path.rpartition("/")[2]) if len(piece) > 2]
    return _owners(_only(set(filter(None, map(directory.by_id, pieces)))))


def owners_of_lms_file(directory: Directory, sender: Sender, path: str, text: str, rows: Sequence[Row]) -> Owners:
    """`rows` are the gradebook's, if there is one."""
    linked = sender.row and directory.by_row(sender.row)
    candidates = {linked} if linked else directory.by_ids_and_name(sender.ids, sender.name)
    members = _group_members(directory, sender, candidates)
    if members is not None:
        known = filter(None, (directory.by_contents(text), *members))
        return Owners(tuple(dict.fromkeys(known)), group_doubt(sender.name))
    if student := _only(candidates) or (None if candidates else directory.by_path(path)):
        return _owners(student)
    student = directory.by_contents(text)
    if student is None:
        return Owners(())
    if student in candidates if candidates else _could_have_sent(student, sender, rows):
        return Owners((student,), _STRANGER if directory.is_a_strangers(text) and not candidates else None)
    if _LIKE_A_GROUP.search(sender.name):
        return Owners((student,), group_doubt(sender.name))
    other = f"the name {quoted(sender.name)}" if sender.name else "another username"
    message = f"The file gives this student's id, but the LMS gives {other}. It may be a group's, or someone else's."
    return Owners((student,), Flag(UNCONFIRMED, message))


def group_doubt(name: str) -> Flag:
    return Flag(GROUP_WORK, f"This is a group's file ({quoted(name)}), and problems are set for each student alone.")


def _group_members(directory: Directory, sender: Sender, candidates: set[Student]) -> list[Student | None] | None:
    """Those known to be in the group that sent a file, or None if it is one person's."""
    if sender.is_group:
        return [directory.by_row(row) for row in sender.members]
    if directory.by_name(sender.name) or directory.by_id(sender.name):
        return None
    for dash in re.finditer("-", sender.name):  # some downloads put the group before the member: Team 2-Ada Okafor
        group, member = sender.name[: dash.start()], directory.by_name(sender.name[dash.end() :])
        is_whole_name = sender.row is not None and squashed(sender.row.name) == squashed(sender.name)
        if member and not is_whole_name and not directory.by_id(group):
            return [_only(member & candidates or member)]
    # Others give a member's id, which is no part of the name, beside the group's name.
    if sender.name and not (sender.row or sender.usernames):
        holder = directory.by_ids(each for each in sender.ids if each not in sender.name)
        if holder and holder.name and not words_in_common(sender.name, holder.name):
            return [holder]
    return None


def _could_have_sent(student: Student, sender: Sender, rows: Sequence[Row]) -> bool:
    if sender.name or not sender.usernames:
        return could_be(sender.name, student.name)
    theirs = {row.key for row in rows if student.id in row.ids}
    theirs |= {alias.partition("@")[0] for alias in student.aliases if "@" in alias}
    return not theirs or not theirs.isdisjoint(sender.usernames)


def _owners(student: Student | None) -> Owners:
    return Owners((student,) if student else ())


def _only(students: Iterable[Student]) -> Student | None:
    first, second, *_ = (*students, None, None)
    return first if second is None else None
