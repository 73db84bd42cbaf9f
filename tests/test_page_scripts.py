"""Where Python and the page's scripts must both know something, each is tested against the other."""

import base64
import math
import random

import pytest
from support import METHODS, check, make_set, simulated

from dendrograde.web.handlers import open_file
from dendrograde.web.html_page import page as html_page
from dendrograde.web.sheets import key
from exercises.files.numbers import read_number
from exercises.pages.model import Dendrogram
from exercises.pages.render.figures import draw
from exercises.pages.render.figures.figure import Disc
from solutions_engine.clusters import union
from solutions_engine.problem import Problem
from solutions_engine.solve import solve

EXERCISES = [
    {"method": "average", "size": 5, "ask": [{"cut_count": [2, 3]}, "cut_height", "cophenetic"]},
    {"method": "ward", "size": 5, "ward_height": "total", "ask": ["centres", "tree_heights"]},
    {"method": "average", "size": 5, "given": "sequences", "ask": ["tree_heights"]},
    {"method": "single", "size": 5, "given": "similarities", "rubric": {"whole_matrices": True}},
    {"method": "single", "size": 4, "ask": [{"compare": "complete"}]},
    {"method": "complete", "size": 6, "ask": ["merges", {"steps": 2}, "dendrogram"]},
    {"method": "divisive", "size": 6},
    {"method": "divisive", "size": 6, "ask": ["dendrogram"]},
    {"method": "complete", "size": 5, "given": "counts", "labels": ["No", "1", "Site C", "é", "x2"]},
    {"method": "complete", "size": 5, "ask": ["which_tree"]},
    {"method": "complete", "size": 5, "ask": ["distances", "which_cut"]},
    {"given": "tree", "size": 6, "ask": ["same_tree", "cut_count"]},
]


@pytest.fixture
def scripts(page):
    page.set_content(html_page("Scripts", {}, ["work", "sheet"]))
    return page.evaluate


def opened(text):
    return open_file({"file": base64.b64encode(text.encode()).decode()})


def verdicts(answer):
    result = check(answer)
    return result["score"], [
        (mark["exercise"], mark["part"], mark["step"], mark["verdict"]) for mark in result["marks"]
    ]


def test_an_answer_that_goes_through_the_page_gets_the_same_marks(scripts, tmp_path):
    folder = make_set(tmp_path, *EXERCISES, count=2, self_check="full")
    for seed, slip in enumerate(("", "start", "update", "height", "choice")):
        answer = simulated(folder, "s001", seed, slip=slip, writing="rounding")
        is_whole, direct, packed = scripts(
            """({ sheet, written }) => {
              const { works, isWhole } = worksFromWritten(sheet, written);
              const unpacked = unpackWorks(sheet, packWorks(sheet, works));
              return [isWhole, answerText(sheet, works), answerText(sheet, unpacked)];
            }""",
            opened(answer),
        )
        assert is_whole and direct == packed
        assert verdicts(direct) == verdicts(answer)


@pytest.mark.parametrize(
    ("height", "lengths", "expected"),
    [
        (1, "((A:1, B:1):2.5, C:3.5)", ["correct", "correct"]),
        (2, "((A:2, B:2):1.5, C:3.5)", ["follow_through", "correct"]),  # the root's own height is true
    ],
)
def test_the_page_writes_branch_lengths_as_the_heights_that_they_add_up_to(scripts, height, lengths, expected):
    answer = f"""
problem: {{method: average, heights: half, distances: [[2], [6, 8]]}}
ask: [merges, tree_heights]
steps: [{{merge: A + B, height: {height}}}, {{merge: AB + C, height: 3.5}}]
dendrogram: {lengths}"""
    saved = scripts("({ sheet, written }) => answerText(sheet, worksFromWritten(sheet, written).works)", opened(answer))
    score, marks = verdicts(saved)
    assert f"((A, B)@{height}, C)@3.5" in saved and score == verdicts(answer)[0]
    assert [verdict for _, part, _, verdict in marks if part == "dendrogram"] == expected


@pytest.mark.parametrize(
    "text", ["Because: it # chains", "two\\n\\n- lines: 'a' \"b\"", "steps:\nmerge: A + B", "no", "a\u2028b\x85c √é 木"]
)
def test_an_explanation_is_read_as_it_was_typed(scripts, text):
    problem = "problem: {method: single, points: [1, 2, 6]}\nask: [explain: Why?]"
    sheet = opened(problem)["sheet"]
    save = "([sheet, explain]) => savedText(sheet, restoredWorks(sheet, [{ answers: { explain } }]))"
    saved = scripts(save, [sheet, text])
    written = opened(saved)["written"]
    assert written[0]["answers"] == {"explain": text} and written[0]["isAllPlaced"]
    assert scripts("text => savedState(text).works[0].answers.explain", saved) == text


@pytest.mark.parametrize(
    ("height", "score"), [("2,5", 100), ("2 + 1/2", 100), ("(0 + 5)/2 = 5/2", 100), ("sqrt(", 50), ("2; 3", 50)]
)
def test_a_height_on_the_dendrogram_costs_at_most_its_own_branch(scripts, height, score):
    problem = "problem: {method: single, points: [0, 2.5, 9]}\nask: [dendrogram, tree_heights]"
    sheet = opened(problem)["sheet"]
    work = {"plan": [["0", "1"]], "heights": {"0.1": height, "0.1.2": "6.5"}}
    assert (
        check(scripts("([sheet, work]) => answerText(sheet, restoredWorks(sheet, [work]))", [sheet, work]))["score"]
        == score
    )


def test_a_tidied_number_is_the_number_that_python_reads(scripts):
    simple = ["2.83", "2,83", "7/3", "sqrt(8)", "2*sqrt(2)", "3√2/2", "sqrt 8", "√(305)", "min(5, 7) = 5", "√8 ≈ 2.83"]
    others = ["(√2 + 3)/2", "sqrt(2)*sqrt(3)", "8^0.5", "2\\sqrt{2}", "sqrt(9/4)", "1/sqrt(2)", "-5", "1/2*sqrt(2)"]
    for text, (tidied, size) in zip(
        simple + others,
        scripts("texts => texts.map((text) => [tidied(text), roughly(text)])", simple + others),
        strict=True,
    ):
        value = read_number(text).value
        assert read_number(tidied).value == value
        assert size == pytest.approx(float(value)) or (text in others and math.isnan(size))


@pytest.mark.parametrize(("similarity", "levels"), [(False, [2, 8]), (True, [0.9, 0.3])])
def test_a_blank_height_leaves_the_rest_of_the_dendrogram_to_scale(scripts, similarity, levels):
    heights = """([similarity, [first, second]]) => {
      const joins = [["0", "1", first], ["2", "3", second], ["0.1", "2.3", NaN]].map(([a, b, level]) =>
        ({ parts: [a, b], cluster: joined(a, b), level }));
      const { yOf, yOfCluster } = treeLevels({ asks: { similarity } }, joins);
      return [...yOfCluster.values(), yOf((first + second) / 2)].map((y) => TREE_FRAME.bottom - y);
    }"""
    first, second, root, between = scripts(heights, [similarity, levels])
    assert 0 < first < second < root and between == pytest.approx((first + second) / 2)
    assert similarity or second == pytest.approx(4 * first)


def test_the_page_lays_a_tree_out_as_the_solution_does(scripts):
    rng = random.Random(1)
    for method in METHODS:
        points = tuple(divmod(place, 30) for place in rng.sample(range(900), 9))
        solution = solve(Problem(method, tuple("ABCDEFGHI"), points))
        joins = [{"parts": list(map(key, parts)), "cluster": key(union(parts))} for parts, _ in solution.joins]
        leaves, middles = scripts(
            """joins => {
              const { leaves, middleOf } = treeLayout(joins, [joins.at(-1).cluster]);
              return [leaves, joins.map((join) => middleOf(join.cluster))];
            }""",
            joins,
        )
        tones = {union(parts): "correct" for parts, _ in solution.joins}
        figure = draw(Dendrogram(solution.tree, solution.problem.labels, tones=tones))
        named = sorted((label.x, label.text) for label in figure.labels if label.text in solution.problem.labels)
        assert [name for _, name in named] == ["ABCDEFGHI"[int(leaf)] for leaf in leaves]
        first, spacing = named[0][0], named[1][0] - named[0][0]
        assert sorted(
            (x - first) / spacing for x in {mark.x for mark in figure.marks if isinstance(mark, Disc)}
        ) == pytest.approx(sorted(set(middles)))
