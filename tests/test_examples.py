"""The example configs: each is set for a class, answered by simulated students, and graded."""

import re

import pytest
from support import ROOT, blank_answer, cli, grades, model_answer, read, simulated, write
from test_pages import checked_texts

import dendrograde
from dendrograde.cli.init import example_configs

NAMES = list(example_configs())
# For each, a mistake that its course would expect, and the code that should name it.
MISTAKES = {
    "bray-curtis": "used-complete",
    "centres": "used-median",
    "centroid-line": "used-single",
    "dna": "used-matching",
    "similarities": "similarities-as-distances",
    "three-metrics": "summed-differences",
    "two-linkages": "half-heights",
    "upgma": "whole-heights",
    "ward-total": "ward-convention",
    "wpgma-newick": "used-complete",
}


def test_the_guide_lists_all_eleven():
    listed = re.findall(r"\]\(\.\./examples/([\w-]+)\.yaml\)", read(ROOT / "docs" / "instructors.md"))
    assert sorted(listed) == sorted(NAMES) and len(NAMES) == 11
    assert [line.split()[0] for line in cli("init", "--list").out.splitlines()] == NAMES


def next_option(answer):
    return re.sub(r"(?m)^( *which_\w+): (\d)$", lambda match: f"{match[1]}: {int(match[2]) % 4 + 1}", answer)


@pytest.mark.parametrize("name", NAMES)
def test_a_class_sits_it_and_is_marked(name, tmp_path):
    config, folder, results = tmp_path / "config.yaml", tmp_path / "set", tmp_path / "results"
    cli("init", name, "--out", config)
    write(config, read(config) + "seed: 5\n")
    students = dendrograde.generate(config, folder, count=8, pdf=False)
    assert len({blank_answer(folder, each).partition("problem:")[2] for each in students}) == 8
    right, rounding, truncating, *mistaken, absent = students
    answers = {
        right: model_answer(folder, right),
        rounding: simulated(folder, rounding, writing="rounding"),
        truncating: simulated(folder, truncating, writing="truncating"),
        absent: blank_answer(folder, absent),
    }
    for each in mistaken:
        is_quiz = name not in MISTAKES
        answers[each] = (
            next_option(model_answer(folder, each))
            if is_quiz
            else simulated(folder, each, misconception=MISTAKES[name])
        )
    for student, answer in answers.items():
        write(tmp_path / "in" / f"{student}.yaml", answer)
    records = {
        each["student"]: each for each in dendrograde.grade(folder, tmp_path / "in", results, pdf=False)["students"]
    }
    scores = {student: float(row["score"] or "nan") for student, row in grades(results).items()}
    full = 92.59 if name == "three-metrics" else 100  # simulated students write no explanation
    assert [scores[each] for each in (right, rounding, truncating)] == [full] * 3
    assert records[absent]["flags"] == ["untouched"]
    for each in mistaken:
        assert scores[each] < full and (name not in MISTAKES or MISTAKES[name] in str(records[each]["misconceptions"]))


@pytest.mark.parametrize("name", NAMES)
def test_nothing_in_its_pdfs_overlaps_or_leaves_the_page(name, tmp_path):
    config = write(tmp_path / "config.yaml", example_configs()[name] + "seed: 5\nversions: 1\n")
    dendrograde.generate(config, tmp_path / "set")
    assert all(checked_texts(path) > 15 for path in (tmp_path / "set").rglob("*.pdf"))


def test_an_unknown_example_is_refused_with_the_nearest(tmp_path):
    assert "Did you mean 'upgma'?" in cli("init", "upmga", "--out", tmp_path / "c.yaml", ok=False).err
    assert not (tmp_path / "c.yaml").exists()
