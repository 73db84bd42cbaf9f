"""Sequences, presence tables and counts, with a course's own names, from the config to the marks."""

import random

import numpy as np
import pytest
from on_page import unpacked
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist
from support import blank_answer, check, cli, codes, make_set, pdf_text, read, simulated, write

import dendrograde
from exercises.files.problems import read_problem
from exercises.files.yaml_nodes import node_of
from exercises.sets.problem_set import load_set
from solutions_engine.metrics import rivals_of
from solutions_engine.solve import solve

APES = ["Human", "Chimp", "Gorilla", "Orangutan", "Gibbon"]
IN_SCIPY = {
    "hamming": lambda rows: pdist(rows, "hamming") * len(rows[0]),
    "matching": lambda rows: pdist(rows, "hamming"),
    "jaccard": lambda rows: pdist(np.array(rows, bool), "jaccard"),
    "braycurtis": lambda rows: pdist(rows, "braycurtis"),
}
KINDS = [("sequences", "hamming"), ("sequences", "matching"), ("counts", "braycurtis")]
KINDS += [("binary", metric) for metric in IN_SCIPY]


def problem_of(**keys):
    return read_problem(node_of({"method": "average", **keys}))


@pytest.mark.parametrize(("kind", "metric"), KINDS)
def test_distances_agree_with_scipy(kind, metric):
    rng = random.Random(3)
    rows = [[1, *(rng.randrange(2 if kind == "binary" else 4) for _ in range(9))] for _ in range(12)]
    typed = ["".join("ACGT"[base] for base in row) for row in rows] if kind == "sequences" else rows
    assert list(map(float, problem_of(metric=metric, **{kind: typed}).given.values())) == pytest.approx(
        IN_SCIPY[metric](rows)
    )


@pytest.mark.parametrize(("kind", "metric"), KINDS[:-1])
def test_generated_data_is_clustered_as_scipy_does_and_its_usual_mistakes_are_named(kind, metric, tmp_path):
    folder = make_set(tmp_path, {"method": "average", "given": kind, "metric": metric, "labels": APES}, count=6)
    issued = load_set(folder)
    problems = [issued.exercises(variant)[0].problem for variant in issued.variants]
    for problem in problems:
        assert (problem.kind, list(problem.labels)) == (kind, APES)
        expected = linkage(IN_SCIPY[metric](problem.points), "average")
        assert solve(problem).linkage_matrix() == pytest.approx(expected)
    mistakes = ["", *(rival.code for rival in rivals_of(problems[0].measure, kind))]
    for student, code in zip(issued.students, mistakes, strict=False):
        write(tmp_path / "in" / f"{student.id}.yaml", simulated(folder, student.id, misconception=code))
    right, *others = dendrograde.grade(folder, tmp_path / "in", tmp_path / "results", pdf=False)["students"]
    assert right["score"] == 100
    for student, code in zip(others, mistakes[1:], strict=False):
        assert code in str(student["misconceptions"]) and student["score"] == 80 and not student["flags"], code


@pytest.mark.parametrize(
    ("kind", "clean", "typed"),
    [
        ("sequences", ["ACGT-A", "ACGTTA", "CCGTTG"], ["acg t–a", "ACG\nTTA", list("CCGTTG")]),
        ("binary", [[0, 1, 1], [1, 0, 1], [0, 0, 1]], ["011", ["yes", "No", "+"], "0, 0, 1"]),
    ],
)
def test_rows_may_be_typed_in_the_usual_ways(kind, clean, typed):
    assert problem_of(**{kind: typed}) == problem_of(**{kind: clean})


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"sequences": ["ACGT", "ACG"]}, "Sequence B has 3 letters, but A has 4"),
        ({"sequences": ["ACGT", "A..T"]}, "cannot hold '.'"),
        ({"sequences": ["A" * 2001] * 2}, "1 to 2000 letters"),
        ({"sequences": ["AC", "AG"], "metric": "jaccard"}, "does not apply to 'sequences'"),
        ({"sequences": ["AC", "AG"], "method": "ward"}, "needs Euclidean distances"),
        ({"binary": [[1, 0], [2, 1]]}, "'2' is neither present nor absent"),
        ({"counts": [[1, 0], [-2, 1]]}, "cannot be negative"),
        ({"counts": [[1, 0], [2, 1]], "columns": ["Oak"]}, "'columns' has 1 name"),
        ({"counts": [[1, 0], [2, 1]], "items": ["a", "b", "c"]}, "Names go under 'labels'"),
    ],
)
def test_bad_data_is_refused_with_its_cause(keys, cause):
    with pytest.raises(dendrograde.InputError, match=cause):
        problem_of(**keys)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"labels": APES, "size": 6}, "'labels' has 5 names, but 'size' is 6"),
        ({"columns": list("abcd")}, "1 to 3"),
        ({"given": "sequences", "grid": 9}, "has no grid"),
        ({"given": "binary", "distances": "integer"}, "cannot be whole"),
        ({"given": "points", "metric": "jaccard"}, "does not apply to 'points'"),
        ({"given": "binary", "dimensions": 2}, "use more 'dimensions'"),
    ],
)
def test_a_recipe_that_cannot_be_met_says_why(keys, cause, tmp_path):
    with pytest.raises(dendrograde.InputError, match=cause):
        make_set(tmp_path, {"method": "average", **keys})


@pytest.mark.parametrize("method", ["average", "divisive"])
def test_every_page_uses_the_courses_own_words(method, tmp_path):
    names = {"labels": ["Fen", "Bog", "Moor", "Heath", "Dune"], "items": "sites", "columns": ["Oak", "Ash", "Elm"]}
    exercise = {"method": method, "given": "counts", **names, "ask": ["cut_count", "cophenetic"]}
    folder = make_set(tmp_path, exercise, count=1, pdf=True)
    write(tmp_path / "in" / "s001.yaml", simulated(folder, "s001", misconception="used-manhattan"))
    dendrograde.grade(folder, tmp_path / "in", tmp_path / "results")
    worksheet = pdf_text(folder / "private" / "handouts" / "s001" / "worksheet.pdf")
    solution = pdf_text(folder / "private" / "solutions" / "s001.pdf")
    for text in (worksheet, solution, unpacked(folder / "public" / "assignment.html")):
        assert all(word in text for word in ("5 sites", "Oak", "Heath", "Bray-Curtis"))
    for text in (
        worksheet,
        solution,
        pdf_text(tmp_path / "results" / "feedback" / "s001.pdf"),
        blank_answer(folder, "s001"),
    ):
        assert "point" not in text


def test_a_hand_worked_answer_on_sequences():
    problem = {"method": "average", "sequences": {"Human": "ACGTAC", "Chimp": "ACGTTC", "Gorilla": "AGGTTA"}}
    answer = {
        "problem": problem,
        "distances": {"Chimp": {"Human": 1}, "Gorilla": {"Human": 3, "Chimp": 2}},
        "steps": [
            {"merge": "Human + Chimp", "height": 1, "distances": {"Gorilla": 2.5}},
            {"merge": "Human,Chimp + Gorilla", "height": 2.5},
        ],
        "dendrogram": "((Human, Chimp), Gorilla)",
    }
    assert check(answer)["score"] == 100
    shares = {"Chimp": {"Human": "1/6"}, "Gorilla": {"Human": 0.5, "Chimp": "1/3"}}
    assert codes(check({"problem": problem, "distances": shares})) == {"used-matching"}


@pytest.mark.parametrize("kind", ["sequences", "binary", "counts"])
def test_each_kind_can_be_practised(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("practice", "--given", kind, "--size", 4)
    cli("practice", "--like", "practice.yaml")
    assert f"  {kind}:" in read(tmp_path / "practice-2.yaml")
    assert len(cli("solve", "practice-2.yaml", "--json").json["steps"]) == 3
