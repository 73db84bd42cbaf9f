"""A set's answer page: one HTML file that holds problems, never solutions, names or readable ids."""

import base64
import hashlib
import unicodedata
from collections import Counter

from dendrograde.web.html_page import compact_json, packed, page
from dendrograde.web.sheets import Json, sheet_data
from exercises.exercise import Stamp
from exercises.sets.problem_set import ProblemSet, Student

SHEETS_TOGETHER = 100  # are compressed as one, so that they share their wording and a student unpacks few
HASH_BYTES = 9


def assignment_page(problem_set: ProblemSet) -> str:
    return page(problem_set.title, set_data(problem_set), ["work", "sheet", "set", "assignment"])


def set_data(problem_set: ProblemSet) -> Json:
    """What the scripts in `assets/set` read."""
    variants = sorted(problem_set.variants)
    groups = [variants[at : at + SHEETS_TOGETHER] for at in range(0, len(variants), SHEETS_TOGETHER)]
    return {
        "set": problem_set.id,
        "instructions": problem_set.instructions,
        "variants": variants,
        "students": _students(problem_set, variants),
        "hashBytes": HASH_BYTES,
        "sheets": [packed(compact_json([_sheet(problem_set, each) for each in group]).encode()) for group in groups],
        "sheetsTogether": SHEETS_TOGETHER,
    }


def _sheet(problem_set: ProblemSet, variant: str) -> Json:
    return sheet_data(problem_set.exercises(variant), Stamp(problem_set.id, variant, "", problem_set.self_check))


def _students(problem_set: ProblemSet, variants: list[str]) -> list[list[int | str]]:
    """Each student's variant, the hash of their id, and those of the other spellings that are theirs alone."""
    position = {variant: index for index, variant in enumerate(variants)}
    claims = Counter(text for student in problem_set.students for text in _spellings(student))
    entries = []
    for student in problem_set.students:
        others = sorted(text for text in _spellings(student) if claims[text] == 1 and text != student.id)
        entries.append(([_hash(problem_set, text) for text in (student.id, *others)], position[student.variant]))
    return [[variant, *hashes] for hashes, variant in sorted(entries)]  # the roster's order would tell who is who


def _spellings(student: Student) -> set[str]:
    return {unicodedata.normalize("NFC", text).lower() for text in (student.id, *student.aliases)}


def _hash(problem_set: ProblemSet, text: str) -> str:
    return base64.b64encode(hashlib.sha256(f"{problem_set.id}:{text}".encode()).digest()[:HASH_BYTES]).decode()
