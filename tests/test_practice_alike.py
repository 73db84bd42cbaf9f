"""Practice asks what was chosen from the menu, or all that a handout asks."""

import random
from functools import partial

import pytest
import yaml
from support import cli, make_set, read

import dendrograde
from dendrograde.alike import exercises_like
from dendrograde.practising import fresh_problems
from dendrograde.web.handlers import handlers
from dendrograde.web.menu import ASKING
from grader.reading.submission import read_submission, stated_exercises
from solutions_engine.solve import solve


def test_one_like_this_keeps_every_exercise_its_questions_and_whole_distances(tmp_path):
    exercises = [
        {"method": "average", "size": 5, "distances": "integer", "heights": "half", "ask": ["cut_count", "cophenetic"]},
        {"method": "single", "size": 5, "given": "binary", "ask": [{"compare": "complete"}]},
        {"given": "tree", "size": 6, "ask": ["which_cut"]},
    ]
    handout = make_set(tmp_path, *exercises, count=1) / "private" / "handouts" / "s001" / "answer.yaml"
    cli("practice", "--like", handout, "--out", tmp_path / "like.yaml", "--seed", 1)
    old, new = (yaml.safe_load(read(path))["exercises"] for path in (handout, tmp_path / "like.yaml"))
    for before, after in zip(old, new, strict=True):
        assert before["problem"] != after["problem"]
        assert (list(before), list(before["problem"])) == (list(after), list(after["problem"]))
        assert list(before.get("ask", ())) == list(after.get("ask", ()))
    assert new[1]["problem"]["binary"] == new[2]["problem"]["binary"]
    assert all(float(value).is_integer() for value in dendrograde.solve(new[0]["problem"]).start.values())


@pytest.mark.parametrize("ask", ASKING)
def test_each_task_on_the_menu_can_be_set_checked_solved_and_set_again(ask):
    answer = handlers(fresh_problems)
    sheet = answer["practice"]({"method": "ward" if ask == "centres" else "average", "ask": ask})
    blank = {"answer": "\n".join(sheet["exercises"][0]["statement"])}
    assert answer["check"](blank)["advice"].startswith("Nothing to check yet")
    assert len(answer["solution"](blank)["solutions"][0]["joins"]) == 5
    old, new = sheet["exercises"][0], answer["like"](blank)["exercises"][0]
    assert new["asks"] == old["asks"] and new["statement"] != old["statement"]
    assert [each["key"] for each in new["questions"]] == [each["key"] for each in old["questions"]]


@pytest.mark.parametrize("seed", range(6))
def test_methods_that_were_compared_still_give_different_trees(seed):
    def shapes(exercises):
        return {frozenset(sum(join.parts) for join in solve(each.problem).joins) for each in exercises}

    points = "[0, 10, 21, 33]"  # single linkage makes a chain, and complete linkage two pairs
    text = "exercises:" + "".join(f"\n- problem: {{method: {m}, points: {points}}}" for m in ("single", "complete"))
    compared = [each.exercise for each in stated_exercises(read_submission(text))]
    rng = random.Random(seed)
    alike = exercises_like(compared, lambda recipe: fresh_problems(recipe, seed=rng.getrandbits(32)), rng)
    assert len(shapes(compared)) == len(shapes(alike)) == 2


def test_the_solution_to_which_linkage_works_by_the_linkage_that_is_the_answer():
    answer = handlers(partial(fresh_problems, seed=1))
    problem = "problem: {method: average, distances: [[6], [9, 6], [4, 9, 10], [3, 5, 7, 4]]}"
    question = "{tree: [[[[A, E, 3], D, 4], B, 5], C, 6], options: [single, weighted, complete, average]}"
    [shown] = answer["solution"]({"answer": f"{problem}\nask: {{which_method: {question}}}"})["solutions"]
    assert [join["level"] for join in shown["joins"]] == [3, 4, 5, 6]
    assert "single linkage" in shown["frames"][0]["html"]
