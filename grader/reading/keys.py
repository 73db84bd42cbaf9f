"""The keys of an answer file."""

from dataclasses import dataclass

from exercises.questions import QUESTIONS, answer_keys

WORK_KEYS = ("distances", "steps", "dendrogram")
ANSWER_KEYS = (*WORK_KEYS, *answer_keys())
STAMP_KEYS = ("set", "variant", "student", "self_check")
SETTINGS = ("problem", "ask", "rubric")  # true YAML, as an instructor's file is
DETAILS = ("exercise", "shares_start", "out_of", "title", "source", "name", "id", "date", "author", "email", "course")
OUTER_KEYS = frozenset((*ANSWER_KEYS, *STAMP_KEYS, *SETTINGS, *DETAILS))  # those of the file or of an exercise
PROSE_KEYS = tuple(
    key for key in answer_keys() if (QUESTIONS.get(key) or QUESTIONS[key.rpartition("_")[0]]).answer_type == "text"
)


@dataclass(frozen=True)
class Listing:
    """A list of work, such as the steps."""

    name: str
    one: str
    openers: tuple[str, ...]  # the keys that begin an item
    others: tuple[str, ...]

    def holds(self, key: str) -> bool:
        return key in self.openers or key in self.others


STEPS = Listing(
    "steps",
    "step",
    ("merge", "split"),
    ("height", "diameter", "distances", "centre", "center", "centroid", "rounds", "into"),
)
ROUNDS = Listing("rounds", "round", ("values",), ("move",))
KEYWORDS = frozenset((*STEPS.openers, *STEPS.others, *ROUNDS.openers, *ROUNDS.others, *ANSWER_KEYS, *SETTINGS))
