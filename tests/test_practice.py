"""Practice in the terminal, and the server's own limits."""

import pytest
from support import ROOT, check, cli, make_set, read

from dendrograde.web.app import create_app
from dendrograde.web.pasted import pasted_problem


@pytest.fixture(scope="module")
def client():
    return create_app().test_client()


def test_practice_writes_a_fresh_unstamped_problem_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    handout = make_set(tmp_path, {"method": "ward", "size": 5}) / "private" / "handouts" / "s001" / "answer.yaml"
    assert "Ward linkage" in cli("practice", "--like", handout).out
    cli("practice", "--like", handout, "--pdf", "sheet.pdf")
    assert read(tmp_path / "practice.yaml") != read(tmp_path / "practice-2.yaml")
    assert len(cli("solve", "practice.yaml", "--json").json["steps"]) == 4
    assert "already exists" in cli("practice", "--out", "practice.yaml", ok=False).err
    assert "3 to 20" in cli("practice", "--size", 50, ok=False).err


def test_hints_come_in_stages():
    stages = [" ".join(cli("check", ROOT / "examples" / "answer.yaml", "--hint", n).out.split()) for n in (1, 2, 3, 4)]
    clues = ("line 15. d(AB, D) is wrong", "slip in the update", "(5√2 + 6)/2", "6.54")
    assert [[clue in text for clue in clues] for text in stages[:3]] == [[i <= n for i in range(4)] for n in range(3)]
    assert clues[3] in stages[3]


@pytest.mark.parametrize("hint", [1, 2, 3])
def test_hints_never_name_a_merge_that_the_student_has_not_made(hint):
    answer = {
        "problem": {"method": "single", "points": [0, 1, 10, 12, 30]},
        "steps": [{"merge": "A + B", "height": 1}, {"height": 0, "distances": {"E": 0}}],
    }
    assert not any(
        {"C", "D"} <= set(sum(mark["clusters"], [])) for mark in check(answer, hint)["marks"] if mark["step"]
    )


@pytest.mark.parametrize(
    ("given", "text", "labels"),
    [
        ("points", "A 0 0\nB 3 4\nC 0 12", "ABC"),
        ("points", "\tx\ty\nP\t0\t0\nQ\t3\t4\nR\t0\t12", "PQR"),
        ("points", "P(0, 0), Q = (3, 4), R: [0, 12]", "PQR"),
        ("points", "0,0\n3,4\n0,12", "ABC"),
        ("points", "0, 5, 12", "ABC"),
        ("distances", "0 5 12\n5 0 8\n12 8 0", "ABC"),
        ("distances", "5\n12 8", "ABC"),
        ("distances", "  P Q R\nP 0\nQ 5 0\nR 12 8 0", "PQR"),
        ("distances", "| | P | Q |\n| Q | 5 |\n| R | 12 | 8 |", "PQR"),
        ("distances", "1 2 3\n1 0 5 12\n2 5 0 8\n3 12 8 0", "123"),
    ],
)
def test_a_textbooks_data_can_be_pasted(given, text, labels):
    problem = pasted_problem(text, "single", given, "euclidean").problem
    assert problem.labels == tuple(labels) and (problem.start[0b011], problem.start[0b101]) == (5, 12)


@pytest.mark.parametrize(
    ("path", "body", "status", "told"),
    [
        ("check", {"answer": "x" * 300_000}, 413, "exceeds"),
        ("check", {"answer": f"problem: {{method: ward, points: {list(range(21))}}}"}, 400, "limit of 20"),
        ("check", ["answer"], 400, "JSON object"),
        ("solution", {"answer": "set: s\nproblem: {method: single, points: [1, 2]}"}, 400, "will not be solved"),
        ("practice", {"method": "single", "size": 500}, 400, "not offered"),
        ("paste", {"text": "1 2\n3"}, 400, "coordinates"),
        ("paste", {"text": "", "given": "distances"}, 400, "data"),
        ("../private/key.json", {}, 404, "not found"),
    ],
    ids=lambda value: str(value)[:15],
)
def test_the_server_bounds_its_work(client, path, body, status, told):
    response = client.post(f"/api/{path}", json=body)
    assert response.status_code == status and told in response.json["error"]
