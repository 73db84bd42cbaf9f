"""Judging the questions on a tree, once for each type of answer."""

from collections.abc import Callable, Iterator
from typing import cast

from exercises.questions.question import Partition, Question
from grader.marking.judge.trees import Trees
from grader.marking.judge.values import Target, judge_choice
from grader.marks import CORRECT, FOLLOW_THROUGH, UNREADABLE, WRONG, Mark
from grader.reading.written import Choice, Pick, Prose, Value, groups_of
from solutions_engine.clusters import first_point, singletons, union
from solutions_engine.exact import Exact
from solutions_engine.solve import solve
from solutions_engine.tree import Join


def judge_question(question: Question, trees: Trees) -> Mark:
    blank = Mark(question.part.name, question.kind, trees.problem.size - 1, (), question=question)
    return _BY_ANSWER_TYPE[question.answer_type](blank, question, trees)


def _expected_tree(trees: Trees) -> list[Join]:
    return trees.own_path if trees.answer.steps else trees.legal


def _number(blank: Mark, question: Question, trees: Trees) -> Mark:
    def answer(joins: list[Join]) -> Exact:
        return cast(Exact, question.answer(trees.problem, joins))

    def targets() -> Iterator[Target]:
        yield from (Target(CORRECT, answer(joins)) for joins in trees.legal_trees())
        yield from (Target(CORRECT, answer(joins)) for joins in trees.rounded_trees())
        yield from (Target(FOLLOW_THROUGH, answer(joins)) for joins in trees.own_trees())

    true, own = answer(trees.legal), answer(_expected_tree(trees))
    expected = true if trees.judge.tolerance.is_near(own, true, trees.slack) else own
    written = cast(Value | None, trees.answer.replies.get(question.key))
    return trees.judge.value(blank._replace(expected=expected), written, targets(), trees.slack)


def _partition(blank: Mark, question: Question, trees: Trees) -> Mark:
    def answer(joins: list[Join]) -> Partition:
        return cast(Partition, question.answer(trees.problem, joins))

    choice = cast(Choice | None, trees.answer.replies.get(question.key))
    blank = blank._replace(expected=answer(_expected_tree(trees)))
    if not (groups := groups_of(choice)):
        return judge_choice(blank, choice, WRONG)
    left_out = singletons(trees.problem.everything & ~union(groups))  # these stand alone
    clusters = tuple(sorted((*groups, *left_out), key=first_point))
    blank = blank._replace(clusters=clusters)
    if any(answer(joins) == clusters for joins in trees.legal_trees()):
        return judge_choice(blank, choice, CORRECT)
    # A dendrogram with no steps beside it need not say which of two joins comes first.
    is_drawn = all(cluster in trees.drawn or cluster.bit_count() == 1 for cluster in clusters)
    cuts_drawing = (
        bool(trees.drawn) and not trees.answer.steps and is_drawn and len(clusters) == len(answer(trees.legal))
    )
    follows = cuts_drawing or any(answer(joins) == clusters for joins in trees.own_trees())
    return judge_choice(blank, choice, FOLLOW_THROUGH if follows else WRONG)


def _choice(blank: Mark, question: Question, trees: Trees) -> Mark:
    """One option is right under every tie path and misconception, so there is nothing to follow through from."""
    right = cast(int, question.answer(trees.problem, solve(trees.problem).joins))
    pick = cast(Pick | None, trees.answer.replies.get(question.key))
    if pick is None:
        return blank._replace(expected=right)
    verdict = UNREADABLE if pick.option is None else CORRECT if pick.option == right else WRONG
    return blank._replace(expected=right, verdict=verdict, written=pick.text, line=pick.line, option=pick.option)


def _text(blank: Mark, question: Question, trees: Trees) -> Mark:
    """Text earns nothing until a person marks it."""
    prose = cast(Prose | None, trees.answer.replies.get(question.key))
    return blank._replace(written=prose.text, line=prose.line, reason="unmarked") if prose else blank


_BY_ANSWER_TYPE: dict[str, Callable[[Mark, Question, Trees], Mark]] = {
    "number": _number,
    "partition": _partition,
    "choice": _choice,
    "text": _text,
}
