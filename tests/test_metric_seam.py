"""A metric is one record: its three forms agree, and a new one works everywhere with no other edit."""

import json
import random
import subprocess
import sys

import numpy as np
import pytest
from on_page import unpacked
from support import check, cli, codes, make_set, pdf_text, read, simulated, write
from toy_metric import HILLSIDE

import dendrograde
from dendrograde.web.app import create_app
from solutions_engine.metrics import METRICS, rivals_of
from solutions_engine.problem import Problem
from solutions_engine.solve import solve


@pytest.fixture
def hillside(monkeypatch):
    monkeypatch.setitem(METRICS, HILLSIDE.name, HILLSIDE)


@pytest.mark.parametrize("metric", METRICS.values(), ids=list(METRICS))
def test_the_exact_and_numpy_forms_agree(metric):
    rng = random.Random(1)
    for _ in range(50):
        kind = rng.choice(metric.kinds)
        p, q = ([1, *(rng.randint(0, 1 if kind == "binary" else 4) for _ in range(5))] for _ in range(2))
        for form in (metric, *rivals_of(metric, kind)):
            assert form.on_arrays(np.array(p, float), np.array(q, float)) == pytest.approx(float(form.distance(p, q)))


def test_an_unknown_metric_is_an_error():
    with pytest.raises(ValueError, match="no metric called 'hillside'"):
        solve(Problem("single", ("A", "B"), ((0, 0), (1, 1)), "hillside"))


def test_the_metrics_load_without_numpy():
    script = "import sys, solutions_engine.metrics; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_new_metric_is_solved(hillside, tmp_path):
    problem = {"method": "single", "metric": "hillside", "points": {"A": [0, 0], "B": [3, 1], "C": [0, 4]}}
    said = " ".join(cli("solve", write(tmp_path / "problem.yaml", {"problem": problem})).out.split())
    assert "3 + 2×1 = 5" in said and "AB + C at 8" in said and HILLSIDE.definition in said


def test_a_new_metric_is_generated_checked_and_graded(hillside, tmp_path):
    folder = make_set(tmp_path, {"method": "average", "metric": "hillside"}, pdf=True)
    assert "hillside distance" in pdf_text(next((folder / "private" / "handouts" / "s001").glob("*.pdf")))
    assert "hillside distance" in unpacked(folder / "public" / "assignment.html")
    habits = {"s001": "", "s002": "doubled-x", "s003": "used-manhattan"}
    for student, habit in habits.items():
        write(tmp_path / "in" / f"{student}.yaml", simulated(folder, student, misconception=habit))
    right, doubled, manhattan = dendrograde.grade(folder, tmp_path / "in", tmp_path / "results")["students"]
    assert right["score"] == 100 and max(doubled["score"], manhattan["score"]) < 100
    assert "Doubled the wrong difference" in pdf_text(tmp_path / "results" / "feedback" / "s002.pdf")

    problem = json.loads(read(folder / "private" / "key.json"))["variants"].popitem()[1][0]["problem"]
    start = {
        a: {b: 2 * abs(p[0] - q[0]) + abs(p[1] - q[1]) for b, q in problem["points"].items() if b < a}
        for a, p in list(problem["points"].items())[1:]
    }
    assert codes(check({"problem": problem, "distances": start})) == {"doubled-x"}


def test_a_new_metric_is_offered_on_the_page(hillside):
    client = create_app().test_client()
    assert "hillside" in client.get("/").text
    assert (
        "hillside distance" in client.post("/api/practice", json={"method": "single", "data": "points-hillside"}).text
    )
