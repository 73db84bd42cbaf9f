"""A marking key for each variant."""

import argparse
from dataclasses import replace

from dendrograde.exports.choosing import chosen_student
from exercises.sets.problem_set import load_set
from exercises.sets.publish import marking_keys


def build(arguments: argparse.Namespace) -> bytes:
    problem_set = load_set(arguments.source)
    if arguments.student:
        student = chosen_student(problem_set, arguments.student)
        problem_set = replace(
            problem_set, students=[student], variants={student.variant: problem_set.variants[student.variant]}
        )
    return marking_keys(problem_set)
