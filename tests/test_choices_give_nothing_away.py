"""A multiple choice cannot be answered without the data, and does not answer anything else."""

from collections import Counter
from itertools import combinations

import pytest
from guessing import CUT_LOOKS, TREE_LOOKS, best_guess, joins
from support import make_set

from dendrograde import InputError
from exercises.questions import multiple_choice
from exercises.sets.problem_set import load_set
from solutions_engine.solve import solve

OWN = {"method": "complete", "points": [0, 1, 4, 9, 17, 30]}
# That single linkage is low and chained, and complete linkage tall and even, is knowledge that a course teaches.
OF_THE_LINKAGE = ("tallest", "all heights", "whole heights", "longest", "chained")


def issued(tmp_path, exercise, count):
    problem_set = load_set(make_set(tmp_path, exercise, count=count))
    return [problem_set.exercises(student.variant)[0] for student in problem_set.students]


def options_and_key(exercise):
    problem, question = exercise.problem, exercise.ask.questions[-1]
    return question.stated(problem.labels)["options"], question.answer(problem, solve(problem).joins)


@pytest.mark.parametrize(
    ("exercise", "looks"),
    [
        ({"method": "average", "given": "sequences", "size": 5, "ask": ["distances", "which_tree"]}, TREE_LOOKS),
        ({"given": "tree", "ask": ["same_tree"]}, TREE_LOOKS),
        ({"given": "tree", "size": 8, "ask": ["which_cut"]}, CUT_LOOKS),
    ],
)
def test_no_way_of_guessing_does_much_better_than_chance(tmp_path, exercise, looks):
    score, strategy = best_guess([*map(options_and_key, issued(tmp_path, exercise, 150))], looks)
    assert score < 0.38, strategy  # the luckiest of 60 fair guessers gets about 0.33


@pytest.mark.parametrize("method", ["single", "complete", "average"])
def test_the_right_dendrogram_is_neither_typical_nor_odd_and_most_wrong_ones_are_misconceptions(tmp_path, method):
    exercises = issued(tmp_path, {"method": method, "given": "distances", "ask": ["which_tree"]}, 300)
    questions = [*map(options_and_key, exercises)]
    likeness = {name: look for name, look in TREE_LOOKS.items() if name not in OF_THE_LINKAGE}
    assert best_guess(questions, likeness)[0] < 0.4 and best_guess(questions, TREE_LOOKS)[0] < 0.47
    are_slips = [
        [each.ask.questions[0].fault_of(each.problem, n).code in ("miscopied-cell", "swapped-names") for n in wrong]
        for each, wrong in zip(exercises[:120], ({0, 1, 2, 3} - {key} for _, key in questions), strict=False)
    ]
    assert not any(map(all, are_slips)) and sum(map(sum, are_slips)) < 1.5 * len(are_slips)


def test_dendrograms_of_one_shape_differ_visibly(tmp_path):
    for exercise in issued(tmp_path, {"method": "average", "size": 12, "ask": ["which_tree"]}, 8):
        for one, other in combinations(map(joins, options_and_key(exercise)[0]), 2):
            if one.keys() == other.keys():
                assert max(abs(one[cluster] - other[cluster]) for cluster in one) > 0.04 * max(one.values())


def test_a_drawing_without_heights_is_not_blamed_on_a_mistake_that_changes_only_heights(tmp_path):
    exercise = {"method": "average", "given": "sequences", "size": 5, "ask": ["distances", "which_tree"]}
    for each in issued(tmp_path, exercise, 30):
        wrong = {0, 1, 2, 3} - {options_and_key(each)[1]}
        assert "used-matching" not in [each.ask.questions[0].fault_of(each.problem, n).code for n in wrong]


@pytest.mark.parametrize("size", [4, 6])
def test_no_linkage_is_a_better_guess_than_another(tmp_path, size):
    exercises = issued(tmp_path, {"given": "distances", "size": size, "ask": ["which_method"]}, 100)
    makers = Counter(options[key] for options, key in map(options_and_key, exercises))
    assert len(makers) == 4 and max(makers.values()) < 37


def test_the_impossible_cut_offers_no_cut_that_is_asked_for(tmp_path):
    for exercise in issued(tmp_path, {"given": "tree", "size": 8, "ask": ["cut_count", "cut_height", "which_cut"]}, 20):
        *cuts, choice = exercise.ask.questions
        asked = {len(cut.answer(exercise.problem, solve(exercise.problem).joins)) for cut in cuts}
        assert asked.isdisjoint(map(len, choice.partitions))


@pytest.mark.parametrize(
    ("ask", "spoilt"),
    [
        (["which_tree", "same_tree"], "same_tree"),
        (["which_tree", "merges"], "merges"),
        (["same_tree", "tree_heights"], "tree_heights"),
        (["which_cut", {"cut_count": 2}], "cut_count"),
        (["which_tree", "cophenetic"], "cophenetic"),
        (["which_tree", {"compare": "single"}], "compare"),
        (["which_method", "distances"], "distances"),
    ],
)
def test_a_choice_beside_what_it_would_give_away_is_refused(tmp_path, ask, spoilt):
    with pytest.raises(InputError, match=f"would give away .*'{spoilt}'.*exercise of its own"):
        make_set(tmp_path, {"method": "complete", "ask": ask})


def test_a_choice_on_the_data_of_another_exercise_is_refused_until_one_is_varied(tmp_path):
    choice = {"problem": OWN, "ask": ["which_tree", "explain"]}
    with pytest.raises(InputError, match="exercise 1, which has the same data.*vary: true"):
        make_set(tmp_path, {"problem": OWN | {"method": "single"}}, choice)
    make_set(tmp_path, {"problem": OWN}, choice | {"vary": True})


def test_problems_with_too_many_ties_are_refused_without_listing_their_paths(tmp_path, monkeypatch):
    listed, legal_paths = [], multiple_choice.legal_paths
    monkeypatch.setattr(multiple_choice, "legal_paths", lambda problem: listed.append(problem) or legal_paths(problem))
    tied = {"method": "single", "size": 12, "ties": "allow", "grid": 5, "metric": "manhattan", "ask": ["which_tree"]}
    with pytest.raises(InputError, match="cannot be put on enough"):
        make_set(tmp_path, tied, count=30)
    assert len(listed) < 10


@pytest.mark.parametrize("method", ["single", "complete", "average", "ward", "divisive"])
def test_four_points_in_two_plain_pairs_still_have_four_shapes_to_choose_from(tmp_path, method):
    problem = {"method": method, "points": [0, 1, 50, 52]}
    (exercise,) = issued(tmp_path, {"problem": problem, "ask": ["distances", "which_tree"]}, 1)
    assert len({frozenset(joins(tree)) for tree in options_and_key(exercise)[0]}) == 4
