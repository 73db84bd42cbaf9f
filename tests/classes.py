"""Fresh variants of any kind of exercise, and simulated classes that answer them."""

import json
import random
import tempfile
from functools import cache
from pathlib import Path

from support import check, make_set

from exercises.sets.problem_set import load_set
from grader.simulate import Behaviour, simulated_answer

ASKS = {
    "usual": None,
    "no start": ["merges", "updates", "dendrogram"],
    "no rows": ["distances", "merges", "dendrogram"],
    "heights": ["merges", "dendrogram"],
    "questions": ["cut_height", "cut_count", "cophenetic", "tree_heights"],
    "two steps": [{"steps": 2}],
    "tree": ["dendrogram"],
}


def variants(count=12, seed=11, ask="usual", **recipe):
    return [parts[0] for parts in sheets(count, seed, ask, **recipe)]


def sheets(count, seed, ask="usual", **recipe):
    """Every part of each variant: there are several where methods are compared."""
    return _sheets(json.dumps(recipe | {"ask": ASKS.get(ask) if isinstance(ask, str) else ask}), count, seed)


@cache
def _sheets(recipe, count, seed):
    with tempfile.TemporaryDirectory() as folder:
        issued = load_set(make_set(Path(folder), json.loads(recipe), count=count, seed=seed))
    return [issued.exercises(student.variant) for student in issued.students]


def results(exercises, seed=5, **behaviour):
    rng = random.Random(seed)
    return [check(simulated_answer([exercise], Behaviour(**behaviour), rng)) for exercise in exercises]
