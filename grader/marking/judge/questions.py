"""Judging the questions on a tree, once for each type of answer."""

from collections.abc import Callable, Iterator
from typing import cast

from exercises.questions.question import AnswerType, Partition, Question
from grader.marking.judge.trees import Trees
from grader.marking.judge.values import Target, judge_choice
from grader.marks import CORRECT, FOLLOW_THROUGH, UNREADABLE, WRONG, Mark
from grader.reading.written import Choice, Drawing, Pick, Prose, Value, groups_of
from solutions_engine.clusters import Cluster, first_point, singletons, union
from solutions_engine.exact import Exact
from solutions_engine.solve import solve
from solutions_engine.tree import Join, Tree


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
    return trees.judge.value(blank._replace(expected=expected), written, true, targets(), trees.slack)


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
    follows = _cuts_drawing(clusters, question, trees) or any(answer(joins) == clusters for joins in trees.own_trees())
    return judge_choice(blank, choice, FOLLOW_THROUGH if follows else WRONG)


def _cuts_drawing(clusters: Partition, question: Question, trees: Trees) -> bool:
    """A dendrogram with no steps or heights does not say which of two joins comes first, so either order follows."""
    drawing = trees.answer.dendrogram
    if not drawing or not trees.drawn or trees.answer.steps or drawing.heights:
        return False
    is_drawn = all(cluster in trees.drawn or cluster.bit_count() == 1 for cluster in clusters)
    if set(trees.drawn) <= {union(join.parts) for join in trees.legal}:  # no mistake of theirs moves a cut by height
        return is_drawn and len(clusters) == question.most_clusters(trees.problem) < trees.problem.size
    return is_drawn and len(clusters) == len(cast(Partition, question.answer(trees.problem, trees.legal)))


def _tree(blank: Mark, question: Question, trees: Trees) -> Mark:
    def branches(tree: Tree) -> tuple[Cluster, ...]:
        return tuple(sorted(branch.cluster for branch in tree.branches()))

    def answer(joins: list[Join]) -> tuple[Cluster, ...]:
        return branches(cast(Tree, question.answer(trees.problem, joins)))

    drawing = cast(Drawing | None, trees.answer.replies.get(question.key))
    blank = blank._replace(expected=answer(_expected_tree(trees)))
    if drawing is None:
        return blank
    mark = blank._replace(written=drawing.text, line=drawing.line)
    if drawing.tree is None:
        return mark._replace(verdict=UNREADABLE)
    drawn = branches(drawing.tree)
    if drawn in map(answer, trees.legal_trees()):
        return mark._replace(verdict=CORRECT)
    return mark._replace(verdict=FOLLOW_THROUGH if drawn in map(answer, trees.own_trees()) else WRONG)


def _choice(blank: Mark, question: Question, trees: Trees) -> Mark:
    """The same option is right under every tie path. Another follows through only from work that is shown."""
    problem, answer = trees.problem, trees.answer
    right = cast(int | None, question.answer(problem, solve(problem).joins))
    pick = cast(Pick | None, answer.replies.get(question.key))
    if pick is None:
        return blank._replace(expected=right)
    mark = blank._replace(expected=right, written=pick.text, line=pick.line, option=pick.option)
    if pick.option is None:
        return mark._replace(verdict=UNREADABLE)
    if pick.option == right:
        return mark._replace(verdict=CORRECT)
    has_work = answer.steps or answer.start.cells or answer.dendrogram
    if has_work and any(question.answer(problem, joins) == pick.option for joins in trees.own_trees()):
        return mark._replace(verdict=FOLLOW_THROUGH)
    return mark._replace(verdict=WRONG, diagnosis=question.fault_of(problem, pick.option).code)


def _text(blank: Mark, question: Question, trees: Trees) -> Mark:
    """Text earns nothing until a person marks it."""
    prose = cast(Prose | None, trees.answer.replies.get(question.key))
    return blank._replace(written=prose.text, line=prose.line, reason="unmarked") if prose else blank


_BY_ANSWER_TYPE: dict[AnswerType, Callable[[Mark, Question, Trees], Mark]] = {
    "number": _number,
    "partition": _partition,
    "tree": _tree,
    "choice": _choice,
    "text": _text,
}
