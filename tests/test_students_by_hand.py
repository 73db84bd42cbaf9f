"""The marker against students who share no code with it, and who work as people do."""

import json
import random

import pytest
from by_hand import ON_SQUARES, Student, answer_to
from classes import variants
from support import METHODS, check, cli, codes, pdf_pages, verdicts, write

from grader.feedback.result_json import result_data
from grader.marking.judge import rounds, splits
from grader.reading.submission import read_submission
from grader.simulate import Behaviour, simulated_answer
from grader.whole_file import mark_submission


def marked(exercise, answer):
    return result_data(mark_submission(read_submission(json.dumps(answer)), [exercise]))


def outcome(exercise, **habits):
    result = marked(exercise, answer_to(exercise, **habits))
    return result["score"], codes(result), result["flags"]


def heights_only(exercise):
    return exercise._replace(ask=exercise.ask._replace(distances=False, updates=False))


@pytest.mark.parametrize("method", METHODS)
def test_right_work_earns_full_marks_however_it_is_kept(method):
    habits = [{"truncates": True, "recopies": True}, {"keeps_digits": True}]
    habits += [{"route": "centres"}] if method in ON_SQUARES else []
    for seed, exercise in enumerate(variants(4, method=method, given="points", ties="require")):
        for each in habits:
            assert outcome(exercise, seed=seed, **each) == (100, set(), [])
            assert outcome(heights_only(exercise), seed=seed, **each) == (100, set(), [])


def test_halves_are_right_if_any_way_of_breaking_ties_gives_them():
    """D and F tie in the second round. If D goes first, F never follows."""
    exercise = variants(4, method="divisive", given="distances", size=6, ties="require")[2]
    answers = [answer_to(exercise, keeps_digits=True, seed=seed) for seed in range(8)]
    assert len({answer["steps"][0]["into"] for answer in answers}) > 1
    assert {marked(heights_only(exercise), answer)["score"] for answer in answers} == {100}


@pytest.mark.parametrize("method", ON_SQUARES)
def test_another_metric_has_its_price_when_it_is_measured_between_centres(method):
    for exercise in variants(4, method=method, given="points"):
        assert outcome(exercise, metric="manhattan", route="centres") == (80, {"used-manhattan"}, [])
        assert outcome(exercise, metric="manhattan", route="centres", slip="row")[1:] == ({"used-manhattan"}, [])


@pytest.mark.parametrize("method", [*ON_SQUARES, "divisive"])
def test_too_few_decimals_has_its_price_when_the_working_is_rounded_too(method):
    for exercise in variants(4, method=method, given="points"):
        assert outcome(exercise, places=1, route="centres") == (95, {"coarse-rounding"}, [])
        assert outcome(exercise, places=0, route="centres") == (80, {"no-decimals"}, [])


@pytest.mark.parametrize("method", METHODS)
def test_a_miscopied_coordinate_costs_only_its_own_distances(method):
    for index, exercise in enumerate(variants(4, method=method, given="points")):
        points = [list(map(float, point)) for point in exercise.problem.points]
        points[index][0] += 2
        result = marked(exercise, Student(method).answer(exercise.problem.labels, points))
        assert set(verdicts(result, "wrong")) == {("cell", 0)} and not result["flags"] and not codes(result)


@pytest.mark.parametrize("skipped", range(4))
def test_a_skipped_step_costs_only_itself_among_whole_matrices(skipped):
    for exercise in variants(6, method="complete", given="points"):
        answer = answer_to(exercise, recopies=True)
        del answer["steps"][skipped]
        result = marked(exercise, answer)
        assert {step for _, step in verdicts(result, "missing")} == {skipped + 1}
        assert not (verdicts(result, "wrong") or result["flags"] or result["unread"])


def test_values_that_only_repeat_earlier_ones_name_no_misconception():
    """Two of the first four values happen to be summed differences."""
    points = {"A": [1, 10], "B": [0, 9], "C": [10, 2], "D": [5, 10], "E": [6, 0], "F": [2, 8]}
    steps = [{"height": 1, "distances": dict.fromkeys(points, 1)}] * 4
    result = check(json.dumps({"problem": {"method": "single", "points": points}, "steps": steps}))
    assert not codes(result) and result["flags"] == ["invented-values"]


def test_a_misconception_is_given_up_in_the_round_where_it_fails(monkeypatch):
    """Otherwise two slips in a large answer take minutes to mark."""
    [exercise] = variants(1, method="divisive", given="points", size=7)
    answer = answer_to(exercise)
    for point in "AB":
        answer["steps"][0]["rounds"][0]["values"][point] -= 1
    judged = []
    monkeypatch.setattr(splits, "judge_round", lambda *given: judged.append(given[-2:]) or rounds.judge_round(*given))
    assert len(verdicts(marked(exercise, answer), "wrong")) == 2
    assert judged.count((1, 1)) > 1 and judged.count((1, 2)) == 1


@pytest.mark.parametrize("method", ["average", "divisive"])
def test_feedback_on_invented_work_is_short(method, tmp_path):
    text = simulated_answer(variants(1, method=method), Behaviour(invents="random"), random.Random(2))
    cli("check", write(tmp_path / "answer.yaml", text), "--pdf", tmp_path / "feedback.pdf")
    assert len(pdf_pages(tmp_path / "feedback.pdf")) <= 2


@pytest.mark.parametrize(("written", "is_coarse"), [(6, False), (7, True), (6.6, True)])
def test_one_value_is_called_coarse_only_if_it_is_plainly_a_rounding(written, is_coarse):
    problem = {"method": "average", "distances": [[1], [6, 7.285]]}
    steps = [{"merge": "A + B", "height": 1, "distances": {"C": written}}]
    [cell] = [
        mark for mark in check(json.dumps({"problem": problem, "steps": steps}), 2)["marks"] if mark["kind"] == "cell"
    ]
    assert ("too coarsely" in cell["message"]) == is_coarse
