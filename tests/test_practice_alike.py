"""Practice like a handout asks all that the handout asks."""

import yaml
from support import cli, make_set, read

import dendrograde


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
