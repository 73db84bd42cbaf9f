"""Instructors' own problems can be anything. Each must go from config to full marks, through every output."""

import json
import random

import pytest
import yaml
from support import METHODS, TESTS, cli, make_set, model_answer, read, write

import dendrograde

ODD = [
    {"method": "single", "points": [3, 3]},
    {"method": "divisive", "points": [[1, 2], [5, 2]]},
    {"method": "ward", "points": [[0, 0]] * 4},
    {"method": "divisive", "points": [0, 0, 0, 1, 1]},
    {"method": "median", "points": [[-1e-6, 2e-6], [3e-6, 0], [4e-6, 5e-6], [0, -7e-6]]},
    {"method": "average", "points": [[10**15, 1], [10**15 + 3, 5], [-(10**15), 7], [0, 0]]},
    {"method": "centroid", "points": [[0, 0], [10, 0], [5, 9], [40, 40]]},
    {"method": "weighted", "points": [-3, -1.5, 0, 3, "7/2"]},
    {
        "method": "average",
        "metric": "cosine",
        "points": [[1, 0, 0, 2, 1], [2, 0, 0, 4, 2], [-1, 3, 0, 0, 1], [0, 0, 1, 0, 0]],
    },
    {
        "method": "complete",
        "labels": ["1", "2", "12", "3"],
        "distances": [["√2"], ["1 + √3", "7/3"], [4000, 1500, 1250]],
    },
    {"method": "average", "similarities": [["-", -0.5, 7], [-0.5, "-", 0], [7, 0, "-"]]},
    {"method": "single", "points": {"none": [0], "a: b": [1], "it’s": [3], "x y": [7], '"q"': [15], "-": [31]}},
    {"method": "divisive", "points": {"no": [0], "yes": [1], "x": [3], "u": [7], "at": [15], "d": [31]}},
    {"method": "complete", "points": [[i * i % 31, i * 7 % 23] for i in range(30)]},
]
PUBLISHED = [yaml.safe_load(read(path))["problem"] for path in sorted(TESTS.glob("cases/*.yaml"))]


def full_marks(folder, tmp_path, *answers):
    for answer in answers:
        results = dendrograde.grade(
            folder, write(tmp_path / "s001.yaml", answer), tmp_path / "results", pdf=answer is answers[0], html=True
        )
        assert (results["students"][0]["score"], results["students"][0]["reason"]) == (100, ""), answer


def as_a_program_would_save_it(text):
    data = yaml.safe_load(text)
    return [json.dumps(data), *(yaml.safe_dump(data, default_flow_style=style) for style in (False, None))]


@pytest.mark.parametrize("problem", ODD + PUBLISHED, ids=lambda problem: problem["method"])
def test_an_instructors_own_problem(problem, tmp_path):
    path = write(tmp_path / "p.yaml", {"problem": problem})
    steps = cli("solve", path, "--json", "--pdf", tmp_path / "p.pdf").json["steps"]
    assert (
        f"Step {len(steps)}." in cli("solve", path).out
        and r"\begin{picture}" in cli("export", path, "--to", "latex").out
    )
    ask = ["cut_height", "cut_count", "cophenetic"] if len(steps) > 1 else None
    folder = make_set(tmp_path, {"problem": problem, "ask": ask}, count=1, pdf=True, versions=1, blanks=["matrices"])
    full_marks(
        folder, tmp_path, model_answer(folder, "s001"), *as_a_program_would_save_it(model_answer(folder, "s001"))
    )


def test_several_exercises_survive_being_saved_by_a_program(tmp_path):
    rng = random.Random(1)
    exercises = [
        {"method": method, "rubric": {"whole_matrices": rng.random() < 0.5, "exact": rng.random() < 0.5}}
        for method in METHODS[::-1]
    ]
    folder = make_set(tmp_path, *exercises, count=1)
    full_marks(folder, tmp_path, *as_a_program_would_save_it(model_answer(folder, "s001")))
