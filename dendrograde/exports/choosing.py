"""Whom `--student` names."""

from exercises.files.errors import InputError, quoted
from exercises.sets.problem_set import ProblemSet, Student
from grader.classroom.identity import Directory


def chosen_student(problem_set: ProblemSet, typed: str) -> Student:
    """A student, or the stand-in for a version."""
    versions = [Student(name, name) for name in problem_set.variants]
    if student := Directory(problem_set.students).by_id_or_name(typed) or Directory(versions).by_id(typed):
        return student
    raise InputError(
        f"The set has no student {quoted(typed)}.", f"Name one, such as --student {problem_set.students[0].id}."
    )
