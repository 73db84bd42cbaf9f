"""The LMSs. Each has a file here, and nothing outside this folder asks which one it has."""

from exercises.files.errors import InputError, quoted
from grader.classroom.lms.blackboard import BLACKBOARD
from grader.classroom.lms.brightspace import BRIGHTSPACE
from grader.classroom.lms.canvas import CANVAS
from grader.classroom.lms.moodle import MOODLE
from grader.classroom.lms.seam import Lms, Origin

__all__ = ["LMSS", "Lms", "Origin", "lms_named", "needs_commented_answer", "origin_of"]

# File names are tried in this order, and gradebooks in the reverse: in each case, the most distinctive first.
LMSS = {lms.name: lms for lms in (MOODLE, BRIGHTSPACE, BLACKBOARD, CANVAS)}
_LONGEST_PATH = 1000


def lms_named(name: str) -> Lms:
    if name not in LMSS:
        raise InputError(f"There is no LMS {quoted(name)}.", "Are these results from a newer dendrograde?")
    return LMSS[name]


def origin_of(path: str) -> Origin:
    """What a file's path in a download says about it."""
    for lms in LMSS.values() if len(path) < _LONGEST_PATH else ():
        if origin := lms.read_path(path):
            return origin
    return Origin(file=path.rpartition("/")[2])


def needs_commented_answer(origin: Origin) -> bool:
    """Whether the student's LMS takes back their own file with comments, in place of a PDF."""
    returned = lms_named(origin.lms).returned(origin) if origin.lms else None
    return returned is not None and returned.kind == "yaml"
