"""Practice asks what was chosen from the menu, or all that a handout asks."""

import pytest
import yaml
from support import cli, make_set, read

import dendrograde
from dendrograde.practising import fresh_problems
from dendrograde.web.handlers import handlers
from dendrograde.web.menu import ASKING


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
