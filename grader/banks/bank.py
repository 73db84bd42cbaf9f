"""A set as a bank: a group for each exercise, holding its different variants."""

import string
from collections.abc import Iterator, Sequence

from exercises.batch import with_progress
from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.pages.tables import MOST_IN_A_MATRIX
from exercises.sets.problem_set import ProblemSet
from grader.banks.items import item_for
from grader.banks.model import Bank, Group
from grader.banks.one_box import has_default_working, one_question_each

MOST_VARIANTS = 200  # of an exercise; more would only make the file too large to upload


def bank_of(problem_set: ProblemSet, one_gap_each: bool = False) -> Bank:
    """`one_gap_each` is for a format whose questions have a single box."""
    groups, notes = [], ["A bank has no follow-through: after one slip, whatever depends on it is marked wrong too."]
    for places in _on_the_same_data(problem_set):
        name = f"Exercise {' and '.join(problem_set.settings[place].name for place in places)}"
        variants = _different_variants(problem_set, places)
        if len(variants) > MOST_VARIANTS:
            notes.append(f"{name} has the first {MOST_VARIANTS} of its {len(variants)} variants.")
        chosen = [[problem_set.exercises(variant)[place] for place in places] for variant in variants[:MOST_VARIANTS]]
        try:
            for title, asked in (_by_question(name, chosen) if one_gap_each else {name: chosen}).items():
                groups.append(_group(title, asked, problem_set))
        except InputError as error:
            raise InputError(f"{name} cannot go in a quiz bank: {error.cause}.", error.fix) from None
        notes += _left_out(name, chosen[0], one_gap_each)
    if not groups:
        raise InputError("No exercise of this set is worth any marks.", "Give one some 'points', and generate again.")
    return Bank(problem_set.id, problem_set.title, groups, notes)


def _on_the_same_data(problem_set: ProblemSet) -> list[list[int]]:
    """The places of the exercises that count. 2a and 2b go together, since nothing could tie two draws."""
    places: dict[str, list[int]] = {}
    for place, settings in enumerate(problem_set.settings):
        if not settings.void and settings.points:
            places.setdefault(settings.name.rstrip(string.ascii_lowercase), []).append(place)
    return list(places.values())


def _different_variants(problem_set: ProblemSet, places: Sequence[int]) -> list[str]:
    names: dict[str, str] = {}
    for name, variant in problem_set.variants.items():
        names.setdefault(repr([variant[place] for place in places]), name)
    return list(names.values())


def _by_question(name: str, variants: list[list[Exercise]]) -> dict[str, list[list[Exercise]]]:
    """The variants of each question, by its name."""
    questions = [[[each] for each in alone] for alone in zip(*map(one_question_each, variants), strict=True)]
    if len(questions) == 1:
        return {name: questions[0]}
    return {f"{name}, question {number}": each for number, each in enumerate(questions, 1)}


def _group(name: str, variants: Sequence[Sequence[Exercise]], problem_set: ProblemSet) -> Group:
    for exercise in variants[0]:
        _refuse_unfit(exercise)
    items = [
        item_for(f"{name}, variant {number:03}", exercises, problem_set.instructions, problem_set.seed)
        for number, exercises in enumerate(with_progress(variants, len(variants), name), 1)
    ]
    return Group(name, sum(exercise.points for exercise in variants[0]), items)


def _refuse_unfit(exercise: Exercise) -> None:
    if exercise.problem.size > MOST_IN_A_MATRIX:
        raise InputError(f"it has more than {MOST_IN_A_MATRIX} {exercise.problem.noun.many}", "Use fewer.")
    if exercise.rubric.exact:
        raise InputError("it wants exact values, and a gap takes only decimals", "Remove 'exact' from its rubric.")
    if exercise.ask.dendrogram and not exercise.ask.merges:
        raise InputError("a gap cannot hold a dendrogram", "Ask 'which_tree' or 'merges' instead.")


def _left_out(name: str, exercises: Sequence[Exercise], one_gap_each: bool) -> Iterator[str]:
    if one_gap_each and has_default_working(exercises[0]):
        yield f"{name} asks its question alone, for all of its marks, since one box cannot hold the working too."
        return
    if any(each.ask.dendrogram for each in exercises):
        yield f"{name} leaves out the dendrogram, which no gap can hold. Its other parts share the marks."
    if any(each.ask.updates and each.steps_asked and each.problem.step_kind == "split" for each in exercises):
        yield f"{name} asks for the first two rounds only, since gaps for more would tell how many there are."
