"""The keys of an answer file."""

from typing import NamedTuple

from exercises.questions import QUESTIONS, kinds_by_key
from exercises.questions.question import AnswerType

_KINDS = kinds_by_key()
WORK_KEYS = ("distances", "steps", "dendrogram")
ANSWER_KEYS = (*WORK_KEYS, *_KINDS)
STAMP_KEYS = ("set", "variant", "student", "self_check")
SETTINGS = ("problem", "ask", "rubric")  # true YAML, as an instructor's file is
DETAILS = ("exercise", "shares_start", "out_of", "title", "source", "name", "id", "date", "author", "email", "course")
OUTER_KEYS = frozenset((*ANSWER_KEYS, *STAMP_KEYS, *SETTINGS, *DETAILS))  # those of the file or of an exercise


def answer_type_of(key: str) -> AnswerType | None:
    return QUESTIONS[_KINDS[key]].answer_type if key in _KINDS else None


class Listing(NamedTuple):
    """A list of work, such as the steps."""

    name: str
    one: str
    openers: tuple[str, ...]  # the keys that begin an item
    keys: tuple[str, ...]  # all that an item may have


STEPS = Listing(
    "steps",
    "step",
    ("merge", "split"),
    ("merge", "split", "height", "diameter", "distances", "centre", "center", "centroid", "rounds", "into"),
)
ROUNDS = Listing("rounds", "round", ("values",), ("values", "move"))
KEYWORDS = frozenset((*STEPS.keys, *ROUNDS.keys, *ANSWER_KEYS, *SETTINGS))
