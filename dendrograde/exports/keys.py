"""A marking key for each variant."""

import argparse

from exercises.sets.problem_set import load_set
from exercises.sets.publish import marking_keys


def build(arguments: argparse.Namespace) -> bytes:
    return marking_keys(load_set(arguments.source))
