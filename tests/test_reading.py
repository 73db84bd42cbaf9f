"""However a right answer is typed, it earns full marks; what cannot be read says where and why."""

import json

import pytest
import sympy
import yaml
from support import ROOT, TESTS, check, read, verdicts

from dendrograde import InputError
from exercises.files.numbers import read_number

PROBLEM = "problem:\n  method: single\n  points: {A: [0], B: [1], C: [3], D: [7], E: [15]}\n"
START = """\
distances: |
  |   | A  | B  | C  | D |
  | B | 1  |
  | C | 3  | 2  |
  | D | 7  | 6  | 4  |
  | E | 15 | 14 | 12 | 8 |
"""
ROW = "    distances:\n      C: 2\n      D: 6\n      E: 14\n"
STEPS = f"""\
steps:
  - merge: A + B
    height: 1
{ROW}\
  - merge: AB + C
    height: 2
    distances:
      D: 4
      E: 12
  - merge: ABC + D
    height: 4
    distances:
      E: 8
  - merge: ABCD + E
    height: 8
"""
TREE = "dendrogram: ((((A, B), C), D), E)\n"
ANSWER = PROBLEM + START + STEPS + TREE


def assert_perfect(answer):
    result = check(answer)
    assert result["unread"] == [] and (result["score"], result["flags"]) == (100, []), answer


def changed(old, new):
    assert old in ANSWER
    return ANSWER.replace(old, new)


def block(*lines, indent="  "):
    return "distances: |\n" + "".join(f"{indent}{line}\n" for line in lines)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *(
            (text, "2*sqrt(2)")
            for text in ("2√2", "2*sqrt(2)", "sqrt 8", "8^0.5", "8**(1/2)", r"2\sqrt{2}", r"$\sqrt8$")
        ),
        *((text, "2*sqrt(2)") for text in ("2 √2", "2×√2", "2 x sqrt(2)", "SQRT(8)", "root 8", "4/√2", "√(2² + 2²)")),
        *((text, "7/3") for text in ("7/3", "7 / 3", r"\frac{7}{3}", "2 1/3", "2⅓", "7÷3", "(3+4)/3")),
        *((text, "5/2") for text in ("2,5", "2.50", "+2.5", "25e-1", "2.5.", "２.５", "min(2.5, 3)", "(2,5)")),
        ("−2.33", "-2.33"),
        ("min(25,24) = 24", "24"),
        ("√8 ≈ 2.83", "2.83"),
        ("(√2 + √5)/2", "(sqrt(2) + sqrt(5))/2"),
        ("1/(1+√2)", "sqrt(2) - 1"),
        ("-2^2", "-4"),
        ("sqrt 8/2", "sqrt(2)"),
        ("1 234", "1234"),
        *((text, "1200.25") for text in ("1 200,25", "1'200,25", "1,200.25")),
        *((text, "0.143") for text in ("14.3%", "14,3 %", r"14.3\%", "14.3 percent", "1/7 ≈ 14.3%", "1/7 (14.3%)")),
        *((text, "1/3") for text in ("33 1/3%", "100/3 %", "1/3 × 100%")),
    ],
)
def test_numbers(typed, value):
    assert sympy.expand(read_number(typed).value.to_sympy() - sympy.sympify(value, rational=True)) == 0


@pytest.mark.parametrize(
    "typed",
    [
        "two",
        "2 3",
        "2..5",
        "1/0",
        "√-1",
        "sqrt(",
        "1/2√2",
        "9^9^9",
        "1e99",
        "(" * 99,
        "9" * 5000,
        "__import__('os')",
        "3 =",
    ],
    ids=lambda text: text[:12],
)
def test_what_is_not_a_number_is_refused(typed):
    with pytest.raises(InputError):
        read_number(typed)


@pytest.mark.parametrize(
    "merge",
    [
        *("AB+C", "C + BA", "ab + c", "AB C", "AB & C", "AB, C", "A-B + C", "A/B – C", "(A,B) + C", "((A, B), C)"),
        *("{A,B} + C", "{A,B}∪{C}", "{ A:B } and C", "[A,B] + [C]", "[AB, C]", "A,B C", "ABC", "A + C", "C+(AB)"),
        *(
            "C2 = AB + C",
            "AB + C -> ABC",
            "{A,B,C}@2",
            "0,1 + 3",
            '"AB + C"',
            "'AB' + 'C'",
            "AB with C",
            "AB + C # near",
        ),
    ],
)
def test_ways_to_name_a_merge(merge):
    assert_perfect(changed("merge: AB + C", f"merge: {merge}"))


def test_fresh_names():
    assert_perfect(changed("A + B", "C1 = {A, B}").replace("AB + C", "C2 = C1 + C").replace("ABC + D", "C2 + D"))


@pytest.mark.parametrize(
    "labels",
    [
        ["NO", "ON", "OFF", "SE", "null"],
        ["1.1", "1.10", "010", "10", "1"],
        ["B", "D", "DK", "I", "IRL"],
        ["ID_0", "ID_1", "Washington.DC", "NA", "C1"],
        ["New York", "York", "São Paulo", "x-1", "x"],
        ["a", "A", "b", "B", "and"],
        ["Дарья", "李", "é", "A+", "#1"],
    ],
    ids=lambda labels: labels[0],
)
def test_awkward_labels(labels):
    a, b, c, d, e = labels
    answer = {
        "problem": {"method": "single", "points": dict(zip(labels, [0, 1, 3, 7, 15], strict=True))},
        "distances": {b: {a: 1}, c: {a: 3, b: 2}, d: {a: 7, b: 6, c: 4}, e: {a: 15, b: 14, c: 12, d: 8}},
        "steps": [
            {"merge": f"{a} + {b}", "height": 1, "distances": {c: 2, d: 6, e: 14}},
            {"merge": f"{c} + {b},{a}", "height": 2, "distances": {d: 4, e: 12}},
            {"merge": [[a, b, c], [d]], "height": 4, "distances": {e: 8}},
            {"merge": f"{{{a}, {b}, {c}, {d}}} + {e}", "height": 8},
        ],
        "dendrogram": f"(((({a}, {b}), {c}), {d}), {e})",
    }
    for style in (False, None, True):
        assert_perfect(yaml.safe_dump(answer, default_flow_style=style, width=40))


def test_a_prefix_may_be_dropped_and_an_ambiguous_run_is_not_guessed():
    problem = "problem: {method: single, points: {p1: [0, 0], p2: [0, 1], p3: [0, 5]}}\n"
    assert ("merge", 1) in verdicts(check(problem + "steps:\n- merge: {1,2}"), "correct")
    result = check("problem: {method: single, points: {A: 0, AB: 1, BC: 5, C: 11}}\nsteps:\n- merge: ABC")
    assert "could mean" in result["unread"][0]["cause"]


FULL = ["A 0 1 3 7 15", "B 1 0 2 6 14", "C 3 2 0 4 12", "D 7 6 4 0 8", "E 15 14 12 8 0"]


@pytest.mark.parametrize(
    "start",
    [
        block("A B C D E", *FULL),
        block("     A B C D E", *FULL),
        block(*FULL),
        block(*(row[2:] for row in FULL)),
        block("A B C D E", *(row[2:] for row in FULL)),
        block("\tA\tB\tC\tD\tE", *(row.replace(" ", "\t") for row in FULL)),
        block("\tA\tB\tC\tD\tE", *(row.replace(" ", "\t") for row in FULL), indent=""),
        block(",A,B,C,D,E", *(row.replace(" ", ",") for row in FULL)),
        block(";A;B;C;D;E", *(row.replace(" ", ";") for row in FULL)),
        block("d | A | B | C | D | E", "--|--|--|--|--|--", *(row.replace(" ", " | ") for row in FULL)),
        block("A B C D", "B 1", "C 3 2", "D 7 6 4", "E 15 14 12 8"),
        block("B 1", "C 3 2", "D 7 6 4", "E 15 14 12 8"),
        block("A 0", "B 1 0", "C 3 2 0", "D 7 6 4 0", "E 15 14 12 8 0"),
        block("1", "3 2", "7 6 4", "15 14 12 8"),
        block("B C D E", "A 1 3 7 15", "B 2 6 14", "C 4 12", "D 8"),
        block("A B C D E", "A 0 1 3 7 15", "B 0 2 6 14", "C 0 4 12", "D 0 8", "E 0"),
        block("A B C D E", "A - - - - -", "B 1 - - - -", "C 3 2 - - -", "D 7 6 4 - -", "E 15 14 12 8 -"),
        block("A B C D E", "A 0 0 0 0 0", "B 1 0 0 0 0", "C 3 2 0 0 0", "D 7 6 4 0 0", "E 15 14 12 8 0"),
        block(
            "| | B | C | D | E |",
            "| A | 1 | 3 | 7 | 15 |",
            "| B | | 2 | 6 | 14 |",
            "| C | | | 4 | 12 |",
            "| D | | | | 8 |",
        ),
        block("d c b a", "c 4", "b 6 2", "a 7 3 1", "e 8 12 14 15"),
        block("E D C B", "D 8", "C 12 4", "B 14 6 2", "A 15 7 3 1"),
        block("A B C D", "B sqrt 1", "C √9 ≈ 3 min(2, 5) = 2", "D 7 12 / 2 4", "E 15 14 12 8"),
        block("B: 1", "C: 3, 2", "D: 7, 6, 4", "E: 15, 14, 12, 8"),
        START.replace(": |", ":"),
        START.replace("  |", "|", 1).replace("\n  |", "\n|"),
        "distances: [[1], [3, 2], [7, 6, 4], [15, 14, 12, 8]]\n",
        "distances:\n" + "".join(f"- [{', '.join(row.split()[1:])}]\n" for row in FULL),
        "distances:\n  B: [1]\n  C: [3, 2]\n  D: [7, 6, 4]\n  E: [15, 14, 12, 8]\n",
        "distances:\n  B: {A: 1}\n  C: {A: 3, B: 2}\n  D: {A: 7, B: 6, C: 4}\n  E: {A: 15, B: 14, C: 12, D: 8}\n",
        "distances: {AB: 1, A-C: 3, d(B,C): 2, AD: 7, BD: 6, CD: 4, AE: 15, BE: 14, CE: 12, DE: 8}\n",
        "distances:\n"
        + "".join(
            f"  d({a},{b}) = {FULL[i].split()[j + 1]}\n"
            for i, a in enumerate("ABCDE")
            for j, b in enumerate("ABCDE"[:i])
        ),
    ],
)
def test_starting_matrices(start):
    assert_perfect(changed(START, start))


@pytest.mark.parametrize(
    "row",
    [
        "{C: 2, D: 6, E: 14}",
        "{C:2,D:6,E:14}",
        "{C: min(3,2), D: min(7,6) = 6, E: 14,0}",
        "{C: 2,0, D: 6,\n        E: 14}",
        "C = 2, D = 6, E = 14",
        "C=2 D=6 E=14",
        "[2, 6, 14]",
        "2 6 14",
        "\n      AB: {C: 2, D: 6, E: 14}",
        "\n      {A,B}: {c: 2, d: 6, e: 14}",
        "\n      AB: [2, 6, 14]",
        "\n      C: {AB: 2}\n      D: {AB: 6, C: 4}\n      E: {AB: 14, C: 12, D: 8}",
        "\n      - C: 2\n      - D: 6\n      - E: 14",
        "\n      AB-C: 2\n      d(AB, D): 6\n      (A,B) to E: 14",
        "\n      C:2\n      D :6\n\t  E: 14",
        "\n    C: 2\n    D: 6\n    E: 14",
        "|\n      | | C | D | E |\n      | AB | 2 | 6 | 14 |",
        "|\n         C D E\n      AB 2 6 14",
        "|\n      C D E\n      2 6 14",
        "|\n      C D E AB\n      C 0\n      D 4 0\n      E 12 8 0\n      AB 2 6 14 0",
        "|\n      AB 0\n      C 2 0\n      D 6 4 0\n      E 14 12 8 0",
        "\n      A: {C: 3, D: 7}\n      AB: {C: 2, D: 6, E: 14}",
        "[[0, 2, 6, 14], [2, 0, 4, 12], [6, 4, 0, 8], [14, 12, 8, 0]]",
        "[[4], [12, 8], [2, 6, 14]]",
        "(C: 2, D: 6, E: 14)",
        "\n      C: 2 (from B)\n      D = 6\n      E: min(A:15, B:14) = 14",
        "|\n      C 2\n      D 6\n      E 14",
        "|\n      AB | 2 | 6 | 14",
        "[[2], [6, 4], [14, 12, 8]]\n    labels: [AB, C, D, E]",
    ],
)
def test_updates(row):
    assert_perfect(changed(ROW, f"    distances: {row}\n"))


@pytest.mark.parametrize(
    "tree",
    [
        "((((A B) C) D) E)",
        "(E,(D,(C,AB)))",
        "[[[[A, B], C], D], E]",
        "(((AB)C)D)E",
        "{{{{A,B},C},D},E}",
        "((((A,B)@1,C)@2,D)@√16,E)@8",
    ]
    + [
        "((((A:0.5,B:0.5):0.5,C:1):1,D:2):2,E:4);",
        "\n  ((((A, B), C),\n   D), E)",
        "((((A, B) @ 1,0, C)@(1 + 3)/2, D), E)",
    ],
)
def test_dendrograms(tree):
    assert_perfect(changed(TREE, f"dendrogram: {tree}\n"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("merge: ", "merge:"),
        ("method: ", "method:"),
        ("A: [0]", "A:[0]"),
        ("height: ", "Height : "),
        ("height: ", "height = "),
        ("height: 2", "heigth: 2"),
        ("steps:", "STEPS:"),
        ("steps:", " steps:"),
        ("problem:", "Problem:"),
        ("dendrogram:", "Dendogram:"),
        ("dendrogram:", "    dendrogram:"),
        ("  - merge: AB + C", "    merge: AB + C"),
        ("  - merge: AB + C", "  merge: AB + C"),
        ("  - merge: A + B", "    merge: A + B"),
        ("  - merge", "    merge"),
        ("  - merge", "  -merge"),
        ("  - merge", "  – merge"),
        ("  - merge", "  -\n    merge"),
        ("  - merge: AB + C", "- merge: AB + C"),
        ("  - merge: AB + C", "  - step: 2\n    merge: AB + C"),
        ("    height: 2", "   height: 2"),
        ("    height: 2", "\theight: 2"),
        ("    height: 2", "    height: 2\n    note: this was hard: very"),
        ("  ", "\t"),
        ("height: 8\n", "height: 8\n    distances: [[0]]\n"),
        ("height: 2", "height: about 2"),
        ("height: 4", "distance: 4"),
        ("  method", "\tmethod"),
        ("  points", "\tpoints"),
        (" ", "\u00a0"),
        ("\n", "\r\n"),
        ("\n", "  \n\n"),
        ("problem:", "\ufeff---\nname: Ada\nproblem:"),
        ("A + B", "“A + B”"),
        (TREE, TREE + "...\n"),
        (ANSWER, f"```yaml\n{ANSWER}```\n"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_near_misses_of_yaml(old, new):
    assert_perfect(changed(old, new))


def test_numbered_steps():
    steps = "".join(f"  Step {i}:\n    merge{rest}" for i, rest in enumerate(STEPS.split("  - merge")[1:], 1))
    assert_perfect(changed(STEPS, "steps:\n" + steps))


def test_the_matrix_shown_before_each_merge():
    first = "{B: {A: 1}, C: {A: 3, B: 2}, D: {A: 7, B: 6, C: 4}, E: {A: 15, B: 14, C: 12, D: 8}}"
    shown = [
        ("A + B", 1, first),
        ("AB + C", 2, "{AB: {C: 2, D: 6, E: 14}}"),
        ("ABC + D", 4, "{ABC: {D: 4, E: 12}}"),
        ("ABCD + E", 8, "{E: {ABCD: 8}}"),
    ]
    assert_perfect(
        PROBLEM + "steps:\n" + "".join(f"- distances: {d}\n  merge: {m}\n  height: {h}\n" for m, h, d in shown) + TREE
    )


def test_files_written_by_programs_and_in_other_encodings():
    data = yaml.safe_load(read(ROOT / "examples" / "answer.yaml"))
    texts = [
        json.dumps(data, indent=1),
        *(yaml.safe_dump(data, default_style=style, width=20) for style in (None, '"', "'", "|")),
    ]
    files = [text.encode() for text in texts] + [read(ROOT / "examples" / "answer.yaml").encode("utf-16")]
    assert {check(each)["score"] for each in files} == {check(data)["score"]} == {90}
    assert_perfect(("# Inés\n" + ANSWER).encode("cp1252"))


@pytest.mark.parametrize(
    ("old", "new", "lost", "line", "cause"),
    [
        ("| 14 |", "| l4 |", [("cell", 0)], 9, "l4"),
        ("D: 6", "D: six", [("cell", 1)], 15, "six"),
        ("D: 6", "Q: 6", [("cell", 1)], 15, "no point or cluster 'Q'"),
        ("height: 2", "height: 2 or 3", [("height", 2)], 18, "2 or 3"),
        ("AB + C", "AB + Z", [("merge", 2)], 17, "'Z'"),
        ("AB + C", "(AB + C", [("merge", 2)], 17, "bracket"),
        ("| 3  | 2  |", "| 3 | 2 | 0 | 4 | 12 |", [("cell", 0)] * 2, 7, "more cells"),
    ],
)
def test_one_unreadable_thing_costs_only_itself(old, new, lost, line, cause):
    result = check(changed(old, new))
    assert verdicts(result, "unreadable") == lost
    assert len(verdicts(result, "correct")) == len(result["marks"]) - len(lost)
    assert result["status"] == "graded"
    (fault,) = result["unread"]
    assert fault["line"] == line and cause in fault["cause"] and fault["fix"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (START, "distances: [1, 3, 7, 15, 2, 6, 14, 4, 12, 8]\n"),
        (ROW, "    distances: [[2], [6, 5], [14, 13, 9]]\n"),
        (TREE, "dendrogram: ((A, B), (B, C))\n"),
        ("steps:", "my answer:"),
    ],
)
def test_what_is_ambiguous_goes_to_review_and_is_never_called_wrong(old, new):
    result = check(changed(old, new))
    assert result["flags"] == ["unreadable-parts"] and not verdicts(result, "wrong")


def test_a_repeated_key_is_seen():
    assert "twice" in check(changed("height: 2", "height: 2\n    height: 3"))["unread"][0]["cause"]
    assert verdicts(check(changed("D: 6", "D: 6\n      D: 9")), "wrong") == [("cell", 1)]


def test_a_thousands_comma_is_read_by_the_size_of_the_problem():
    for far, height in ((1234, "1,234"), (1.234, "1,234"), (999.5, "999,500")):
        answer = {
            "problem": {"method": "single", "distances": [[0, far], [far, 0]]},
            "steps": [{"merge": "A+B", "height": height}],
        }
        assert_perfect(answer)


@pytest.mark.parametrize("path", sorted(TESTS.glob("typed/*.yaml")), ids=lambda path: path.stem)
def test_typed_answers(path):
    if path.stem != "slides-divisive":
        return assert_perfect(read(path))
    result = check(read(path))
    assert [(m["round"], m["clusters"]) for m in result["marks"] if m["verdict"] == "wrong"] == [
        (2, [["d"]]),
        (2, [["e"]]),
    ]
    assert {("move", 1), ("halves", 1)} <= set(verdicts(result, "correct"))
    assert {mark["verdict"] for mark in result["marks"]} == {"correct", "wrong", "missing"}


BOMB = "a: &a [x, x, x, x]\n" + "".join(
    f"{b}: &{b} [{', '.join(['*' + a] * 9)}]\n" for a, b in zip("abcdefghi", "bcdefghij", strict=True)
)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("problem: " + "[" * 200_000, "Nesting"),
        ("- " * 100_000 + "x", "Nesting"),
        ("problem:\n" + "".join(f"  {line}\n" for line in BOMB.splitlines()), "aliases"),
        (f"note: &a {'x' * 1_000_000}\n{PROBLEM}dendrogram:\n" + "- *a\n" * 40_000, "aliases"),
        ("a0: &a0 x\n" + "".join(f"a{i + 1}: &a{i + 1}\n  k: *a{i}\n" for i in range(900)) + PROBLEM, "Nesting"),
        ("#" * 5_000_001, "larger"),
        ("\n" * 60_000, "lines"),
        ("%PDF-1.4", "not a plain text"),
        ("", "empty"),
        ("Dear professor, my dog ate it.", "not an answer"),
        (PROBLEM + "  a: \x07", "control character"),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_files_past_the_limits_are_refused(content, cause):
    with pytest.raises(InputError, match=f"(?i){cause}"):
        check(content)


@pytest.mark.parametrize("typed", [r'"2\sqrt{2}"', "'2√2'  # the diagonal", r'"2\u221a2"', '"2 *\n      sqrt(2)"'])
def test_a_quoted_value_reads_as_it_would_without_its_quotes(typed):
    answer = "problem: {method: single, points: [[0, 0], [2, 2]]}\nask: [merges]\nsteps:\n  - merge: A + B\n"
    assert check(f"{answer}    height: {typed}\n")["score"] == 100


def test_files_with_one_layout_are_each_read_for_their_own_values():
    answer = "problem: {{method: single, points: [0, {}]}}\nask: [merges]\nsteps:\n  - merge: A + B\n    height: {}\n"
    assert [check(answer.format(*pair))["score"] for pair in ((3, 3), (3, 4), (4, 4), (4, 3))] == [100, 0, 100, 0]
