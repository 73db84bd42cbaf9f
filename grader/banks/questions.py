"""Questions on the tree as gaps, by their type of answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import cast

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.pages.model import Heading, Row
from exercises.pages.questions import exhibit_blocks, options_of
from exercises.questions.looks import companions, look_of_cut
from exercises.questions.multiple_choice import OPTIONS
from exercises.questions.question import Partition, Question
from exercises.questions.replies import partition_in_print
from grader.banks.asked import Entry, Number, Selection, Task
from grader.banks.margins import slack_of
from solutions_engine.clusters import first_point, singletons
from solutions_engine.exact import Exact
from solutions_engine.problem import Problem
from solutions_engine.solve import Solution

WALKS, STEPS = 6, 4  # more wrong cuts are found by walks from the right one, with a point moved at each step
UNEXPLAINED = 0.1  # how much such a cut is wanted as an option, beside one that a misconception gives


@dataclass(frozen=True)
class Posed:
    question: Question
    faults: tuple[str, ...]  # why each of its own options would be wrong
    cuts: Sequence[Partition]  # the options made for it, if it is a cut that stands alone


def pose(question: Question, right: Solution, mistaken: Sequence[Solution], rng: Random | None) -> Posed:
    """With an `rng`, a cut becomes a multiple choice."""
    problem = right.problem
    if question.answer_type not in ("number", "partition", "choice"):
        raise InputError(f"a fixed key cannot mark '{question.kind}'", "Ask that in an essay question of the LMS.")
    faults = tuple(question.fault_of(problem, index).text for index in range(len(question.options(problem))))
    cuts = _cut_options(question, right, mistaken, rng) if rng and question.answer_type == "partition" else []
    return Posed(question, faults, cuts)


def question_task(exercise: Exercise, posed: Posed, work: Solution) -> Task:
    question, problem = posed.question, exercise.problem
    answer, part = question.answer(problem, work.joins), question.part.name
    before = [Heading(question.prompt(problem), 2), *exhibit_blocks(exercise, question)]
    if isinstance(answer, Exact):
        return Task(before, [Entry("Answer", part, Number(answer, slack_of(exercise, problem.everything)))])
    if question.answer_type == "partition" and not posed.cuts:
        return Task(before, list(_point_by_point(problem, cast(Partition, answer), part)))
    if posed.cuts:
        texts = tuple(partition_in_print(cut, problem) for cut in posed.cuts)
        chosen = frozenset(index for index, cut in enumerate(posed.cuts) if cut == answer)
        return Task(before, [Entry("", part, Selection(texts, chosen))])
    options = question.options(problem)
    if any(option.tree for option in options):
        before.append(Row(options_of(exercise, question)))
    texts = tuple(option.text or f"Option {number}" for number, option in enumerate(options, 1))
    chosen = frozenset(index for index in range(len(options)) if index == answer)
    return Task(before, [Entry("", part, Selection(texts, chosen, posed.faults))])


def _point_by_point(problem: Problem, clusters: Partition, part: str) -> Iterator[Entry]:
    """Whole clusters to choose from would show merges that other gaps ask for. These options show nothing."""
    for index, label in enumerate(problem.labels[1:], 1):
        home = next(cluster for cluster in clusters if cluster >> index & 1)
        companions = frozenset(earlier for earlier in range(index) if home >> earlier & 1)
        options = (*problem.labels[:index], "none of those listed")
        reply = Selection(options, companions or frozenset({index}), share=1 / (problem.size - 1))
        yield Entry(f"{label} shares a cluster with (choose any one)", part, reply)


def _cut_options(question: Question, right: Solution, mistaken: Sequence[Solution], rng: Random) -> list[Partition]:
    """The right cut, among some that misconceptions give and some with points moved."""
    problem = right.problem
    answer, *misconceived = (cast(Partition, question.answer(problem, work.joins)) for work in (right, *mistaken))
    count_is_told = question.most_clusters(problem) < problem.size
    moved = [cut for _ in range(WALKS) for cut in _wandered(answer, problem, count_is_told, rng)]
    appeals = dict.fromkeys(moved, UNEXPLAINED) | dict.fromkeys(misconceived, 1.0)
    wrong = [cut for cut in appeals if cut != answer]
    if not wrong:
        raise InputError(f"'{question.kind}' has only one possible answer", "Ask for more clusters.")
    if len(wrong) >= OPTIONS:
        looks = [look_of_cut(cut, appeals[cut]) for cut in wrong]
        wrong = [wrong[place] for place in companions(look_of_cut(answer), looks, rng)]
    return rng.sample([answer, *wrong], len(wrong) + 1)


def _wandered(cut: Partition, problem: Problem, keeps_count: bool, rng: Random) -> Iterator[Partition]:
    for _ in range(STEPS):
        moved = [_with_a_point_moved(cut, problem, rng) for _ in range(2 * problem.size)]
        cut = next((each for each in moved if each != cut and (len(each) == len(cut) or not keeps_count)), cut)
        yield cut


def _with_a_point_moved(cut: Partition, problem: Problem, rng: Random) -> Partition:
    point = rng.choice(singletons(problem.everything))
    clusters = [cluster & ~point for cluster in (*cut, 0)]
    clusters[rng.randrange(len(clusters))] |= point
    return tuple(sorted(filter(None, clusters), key=first_point))
