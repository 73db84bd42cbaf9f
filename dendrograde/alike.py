"""Exercises to practise on: of a chosen kind, or like some that a student has."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from dendrograde.practising import least_decimals, recipe_like
from exercises.exercise import Ask, Exercise, solved
from exercises.files.errors import InputError
from exercises.questions.choosing import Occasion, with_chosen
from solutions_engine.clusters import union
from solutions_engine.given_tree import given_as_tree
from solutions_engine.methods import Hand
from solutions_engine.problem import Problem
from solutions_engine.rivals import rivals_of, rules_under
from solutions_engine.solve import solve, work_through

Supply = Callable[[Mapping[str, str]], Sequence[Problem]]  # a few problems, from the keys of a config's exercise
MOST_DRAWS = 12  # from the supply


def exercises_like(
    exercises: Sequence[Exercise], supply: Supply, rng: Random | None = None, exposing: str = ""
) -> list[Exercise]:
    """The same tasks on new data. If a misconception's code is given, data on which it shows comes first."""
    groups: list[list[Exercise]] = []
    for exercise in [each for each in exercises if each.points and not each.void] or exercises:
        if groups and have_same_data(groups[-1][0].problem, exercise.problem):
            groups[-1].append(exercise)
        else:
            groups.append([exercise._replace(shares_start=False)])
    return [each for group in groups for each in _group_like(group, supply, rng or Random(), exposing)]


def have_same_data(a: Problem, b: Problem) -> bool:
    return (a.points, a.matrix) == (b.points, b.matrix)


def _group_like(group: list[Exercise], supply: Supply, rng: Random, exposing: str) -> list[Exercise]:
    problems = _new_data(group, supply)
    rng.shuffle(problems)
    if exposing:
        problems.sort(key=lambda data: -max(_exposure(_posed_as(each.problem, data), exposing) for each in group))
    # In practice, nobody would mark text.
    kinds = [[each.kind for each in old.ask.questions if each.answer_type != "text"] for old in group]
    return _first_askable(
        [[old._replace(problem=_posed_as(old.problem, data)) for old in group] for data in problems], kinds, rng
    )


def _new_data(group: list[Exercise], supply: Supply) -> list[Problem]:
    """Methods that are compared give as many different trees on it as they did, if such data turns up."""
    model = group[0].problem
    wanted = _different_trees(group, model)
    problems: list[Problem] = []
    for _ in range(MOST_DRAWS):
        found = supply(recipe_like(model))
        found = as_trees(found) if model.is_given_as_tree else found
        problems = [each for each in found if not have_same_data(each, model)]
        if telling := [each for each in problems if _different_trees(group, each) >= wanted]:
            return telling
    return problems


def _different_trees(group: list[Exercise], data: Problem) -> int:
    if len(group) == 1:
        return 1
    return len({frozenset(union(join.parts) for join in solve(_posed_as(old.problem, data)).joins) for old in group})


def practice_exercise(problems: Sequence[Problem], ask: Ask, kinds: Sequence[str], rng: Random) -> Exercise:
    """One of the problems, with a question of each of these kinds."""
    problems = list(problems)
    rng.shuffle(problems)
    return _first_askable([[Exercise(each, ask, decimals=least_decimals(each))] for each in problems], [kinds], rng)[0]


def as_trees(problems: Sequence[Problem]) -> list[Problem]:
    """Their dendrograms alone, to be read."""
    return [given_as_tree(solve(each), decimals=2) for each in problems]


def _posed_as(old: Problem, data: Problem) -> Problem:
    """New data with the old problem's method, conventions and words."""
    columns = old.columns if len(old.columns) == len(data.column_names) else ()
    data = data._replace(items=old.items, columns=columns)
    return data._replace(method=old.method, metric=old.metric, ward_height=old.ward_height, heights=old.heights)


def _exposure(problem: Problem, code: str) -> int:
    """2 if the misconception changes the tree, 1 if it changes only heights, and otherwise 0."""
    right = set(solve(problem).joins)
    scores = [0]
    for rival in (each for each in rivals_of(problem) if each.code == code):
        wrong = set(work_through(problem, rules_under(problem, [rival]), Hand()).joins)
        scores.append((wrong != right) + ({join.parts for join in wrong} != {join.parts for join in right}))
    return max(scores)


def _first_askable(candidates: list[list[Exercise]], kinds: Sequence[Sequence[str]], rng: Random) -> list[Exercise]:
    """The first group on which these kinds of question, listed for each exercise, can be asked."""
    for group in candidates:
        pairs = [solved(each._replace(ask=each.ask._replace(questions=()))) for each in group]
        compared = [solution for _, solution in pairs] if len(pairs) > 1 else []
        try:
            questions = [
                with_chosen(
                    wanted,
                    Occasion(solution, rng, compared, decimals=exercise.decimals, asks_start=exercise.asks_start),
                )
                for (exercise, solution), wanted in zip(pairs, kinds, strict=True)
            ]
        except InputError:
            continue
        return [
            each._replace(ask=each.ask._replace(questions=asked))
            for (each, _), asked in zip(pairs, questions, strict=True)
        ]
    raise InputError("No problem with these questions could be found.", "Try again, or choose another size.")
