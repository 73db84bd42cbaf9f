"""Evidence of copying, for the instructor alone. Right answers are never evidence, however alike."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from exercises.sets.problem_set import ProblemSet
from grader.classroom.digests import digest_of
from grader.classroom.records import Record
from grader.feedback.disclosure import Reveal
from grader.feedback.wording import subject
from grader.marks import WRONG, ExerciseResult, Mark, Result
from grader.reading.answer import read_answer
from grader.reading.submission import Submission
from grader.whole_file import mark_submission
from solutions_engine.clusters import Cluster
from solutions_engine.solve import solve

MOST_SHARERS = 5  # an error that more students make is not unusual
MOST_OWNERS = 50  # a clue that more variants have identifies none, and would make the search quadratic
MOST_ERRORS = 30
MOST_REPEATS = 4
MOST_TRIED = 4  # other variants, for one student
FAR_BETTER = 0.3  # of an exercise's points
_index: dict[tuple[str, int], dict[int, list[str]]] = {}


class Evidence(NamedTuple):
    student: str
    other: str  # a student, or a version
    evidence: str


def _clues(position: int, start: Mapping[Cluster, float], heights: Sequence[float]) -> Iterator[int]:
    """Hashes of runs of three numbers, coarse enough for rounding not to matter and short enough to survive slips."""
    distances = [start[both] for both in sorted(start)][:30]
    for stride, values in ((3, distances), (1, heights)):  # heights are few, so their runs overlap
        coarse = [int(value * (10 if value > 1 else 100) + 0.05) for value in values]
        yield from (hash((position, stride, i, *coarse[i : i + 3])) for i in range(0, len(coarse) - 2, stride))


def _variants_by_clue(problem_set: ProblemSet) -> dict[int, list[str]]:
    key = problem_set.id, len(problem_set.variants)
    if key not in _index:
        _index.clear()
        owners = _index[key] = defaultdict(list)
        for variant in problem_set.variants:
            for position, exercise in enumerate(problem_set.exercises(variant)):
                start = {both: value.estimate for both, value in exercise.problem.start.items() if exercise.asks_start}
                heights = [] if start else [step.height.estimate for step in solve(exercise.problem).steps]
                for clue in _clues(position, start, heights):
                    owners[clue].append(variant)
    return _index[key]


def better_variant(submission: Submission, result: Result, problem_set: ProblemSet, own: str) -> str:
    """Another variant that this work answers far better than the student's own, if there is one."""
    stamp = submission.stamp.variant if submission.stamp else own
    stamped = [stamp] if stamp != own and stamp in problem_set.variants else []
    if not (stamped or any(each.stopped_at or each.score < each.max_score / 2 for each in result.exercises)):
        return ""
    for variant in dict.fromkeys([*stamped, *_likeliest_variants(submission, problem_set, own)]):
        theirs = mark_submission(submission, problem_set.exercises(variant)).exercises if variant != own else []
        for mine, other in zip(result.exercises, theirs, strict=False):
            if not other.stopped_at and other.score - mine.score > FAR_BETTER * other.max_score:
                return variant
    return ""


def _likeliest_variants(submission: Submission, problem_set: ProblemSet, own: str) -> list[str]:
    votes: Counter[str] = Counter()
    for position, (node, exercise) in enumerate(zip(submission.exercises, problem_set.exercises(own), strict=False)):
        answer = read_answer(node, exercise)
        start = {a | b: value.number.value.estimate for a, b, value in answer.start.cells if value.number}
        heights = [step.height.number.value.estimate for step in answer.steps if step.height and step.height.number]
        for clue in _clues(position, start, heights):
            owners = _variants_by_clue(problem_set).get(clue, [])
            votes.update(owners if len(owners) <= MOST_OWNERS else ())
    return [variant for variant, _ in votes.most_common(MOST_TRIED)]


def odd_errors(result: Result, reveal: Reveal) -> list[str]:
    """Wrong numbers that no misconception explains, and that are not just one number written everywhere."""
    wrong = [
        (each, mark)
        for each in result.exercises
        for mark in each.marks
        if mark.verdict == WRONG and mark.kind in ("cell", "average", "height", "diameter") and not mark.diagnosis
    ]
    repeats = Counter(mark.written for _, mark in wrong)
    odd = [(each, mark) for each, mark in wrong if repeats[mark.written] < MOST_REPEATS]
    return [_described(each, mark, reveal) for each, mark in odd[:MOST_ERRORS]]


def _described(result: ExerciseResult, mark: Mark, reveal: Reveal) -> str:
    """Its name may hold a true cluster, so while values are withheld a fingerprint stands in for it."""
    error = f"{subject(mark, result.exercise.problem)} = {mark.written[:40]}"
    shown = error if reveal is Reveal.VALUE else f"a value (#{digest_of(error)[:8]})"
    return f"{result.exercise.name}, step {mark.step}: {shown}"


def copying_evidence(records: Sequence[Record], problem_set: ProblemSet) -> list[Evidence]:
    variant_of = {record.student: record.variant for record in records}
    owner_of = {each.variant: each.id for each in problem_set.students}
    if problem_set.versions:
        owner_of = {variant: f"version {variant}" for variant in problem_set.variants}
    found = [
        Evidence(record.student, owner_of.get(record.fits_variant, ""), "The work answers the other's variant.")
        for record in records
        if record.fits_variant
    ]
    makers: dict[str, list[str]] = defaultdict(list)
    for record in records:
        for error in record.odd_errors if not record.fits_variant else ():
            makers[error].append(record.student)
    shared: dict[tuple[str, str], list[str]] = defaultdict(list)
    for error, students in makers.items():
        for pair in combinations(students, 2) if len(students) <= MOST_SHARERS else ():
            shared[pair].append(error)
    errors_of = {record.student: len(record.odd_errors) for record in records}
    for (a, b), errors in shared.items():
        # Two students who get much wrong will share a little by chance.
        if len(errors) >= max(2 if variant_of[a] == variant_of[b] else 3, min(errors_of[a], errors_of[b]) / 2):
            found.append(Evidence(a, b, f"{len(errors)} unusual errors in common: exercise {'; '.join(errors[:4])}."))
    return found
