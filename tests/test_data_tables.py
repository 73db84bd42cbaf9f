"""Data is read as it is, from a file, a `problem:` block or the paste box, or a message says why not."""

import io
import json
import random
from fractions import Fraction
from itertools import combinations, product

import openpyxl
import pytest
from support import check, cli, read, write

import dendrograde
from dendrograde import InputError
from dendrograde.web.pasted import pasted_problem

NAMES = {
    "letters": list("ABCDEFG"),
    "numbered": [f"p{i}" for i in range(1, 8)],
    "from 1": list("1234567"),
    "from 0": list("0123456"),
    "spaces": ["Mazda RX4", "Mazda RX4 Wag", "Datsun 710", "Hornet 4 Drive", "Valiant", "Merc 230", "São Paulo"],
    "odd": ["X", "NA", "no", "Y", "李", "E1", "d"],
}


def delimited(separator):
    def spell(grid):
        return "\n".join(separator.join(f'"{c}"' if separator in c else c for c in row) for row in grid)

    return spell


def markdown(grid):
    lines = ["| " + " | ".join(row) + " |" for row in grid]
    return "\n".join([lines[0], "|" + "-:|" * len(grid[0]), *lines[1:]])


def latex(grid):
    rows = "".join(" & ".join(row) + " \\\\ \\hline\n" for row in grid)
    return "\\begin{tabular}{l|" + "c" * len(grid[0]) + "}\n" + rows + "\\end{tabular}"


def aligned(grid):
    """As R prints it: names to the left, values to the right, and one space between the widest."""
    widths = [max(len(row[i]) for row in grid) for i in range(len(grid[0]))]
    return "\n".join(" ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in grid)


SPELLINGS = {
    "csv": delimited(","),
    "semicolons": delimited(";"),
    "tabs": delimited("\t"),
    "markdown": markdown,
    "latex": latex,
    "aligned": aligned,
}
SHAPES = {
    "full": lambda i, j: True,
    "lower": lambda i, j: j <= i,
    "upper": lambda i, j: j >= i,
    "below": lambda i, j: j < i,
    "above": lambda i, j: j > i,
}


def number(rng, style):
    value = Fraction(rng.randint(150, 9999), 100) if style != "whole" else Fraction(rng.randint(2, 99))
    text = str(value) if style == "whole" else f"{float(value):.2f}"
    return value, text.replace(".", ",") if style == "comma" else text


def every_door(text, given, tmp_path):
    """The problem as a paste, as a block of a problem file, and as a file beside one."""
    yield pasted_problem(text, "single", given).problem
    block = "".join(f"    {line}\n" for line in text.split("\n"))
    yield dendrograde.solve(f"problem:\n  {given}: |\n{block}  method: single\n".encode()).problem
    write(tmp_path / "data.txt", text.replace("\n", "\r\n"))
    yield dendrograde.solve(write(tmp_path / "p.yaml", {"problem": {"method": "single", given: "data.txt"}})).problem


@pytest.mark.parametrize(("spelling", "shape"), list(product(SPELLINGS, SHAPES)))
def test_a_random_matrix_is_read_back_from_every_layout(spelling, shape, tmp_path):
    rng = random.Random(spelling + shape)
    for naming, edges in [
        *product(NAMES, ["both"]),
        *product(["letters", "numbered"], ["top", "side"]),
        ("letters", ""),
    ]:
        size, style = rng.randint(3, 7), rng.choice(("whole", "point", "comma"))
        style = "point" if (style, spelling) == ("comma", "aligned") and edges != "both" else style
        names, holds = NAMES[naming][:size], SHAPES[shape]
        cells = {pair: number(rng, style) for pair in combinations(range(size), 2)}
        rows = [i for i in range(size) if any(holds(i, j) for j in range(size))]
        columns = range(size) if edges == "top" else [j for j in range(size) if any(holds(i, j) for i in rows)]
        grid = [
            [(cells[min(i, j), max(i, j)][1] if i != j else "0") if holds(i, j) else "" for j in columns] for i in rows
        ]
        if edges in ("both", "top"):
            grid.insert(0, [names[j] for j in columns])
        if edges in ("both", "side"):
            sides = ([rng.choice(("", "City"))] if edges == "both" else []) + [names[i] for i in rows]
            grid = [[side, *row] for side, row in zip(sides, grid, strict=True)]
        text = SPELLINGS[spelling](grid)
        for problem in every_door(text, "distances", tmp_path):
            assert problem.labels == tuple(names), text
            assert {(i, j): problem.matrix[i][j] for i, j in cells} == {at: cell[0] for at, cell in cells.items()}, text
        if edges == "both":
            assert pasted_problem(text, "single").problem == problem, text


@pytest.mark.parametrize(("spelling", "naming"), list(product(SPELLINGS, NAMES)))
def test_random_points_are_read_back_from_every_layout(spelling, naming, tmp_path):
    rng = random.Random(spelling + naming)
    for layout in ("header", "corner", "across", "names"):
        size, style = rng.randint(4, 7), rng.choice(("whole", "point"))
        names, dimensions = NAMES[naming][:size], rng.randint(1, 3)
        if (
            (layout == "names" and naming.startswith("from"))
            or (spelling, naming) == ("aligned", "spaces")
            and layout in ("names", "across")
        ):
            continue  # these have two readings
        cells = [[number(rng, style) for _ in range(dimensions)] for _ in names]
        grid = [[name, *(text for _, text in row)] for name, row in zip(names, cells, strict=True)]
        headings = ["ID", "Height (cm)", "Weight", "Age"] if layout == "header" else ["", "x", "y", "z"]
        grid = grid if layout == "names" else [headings[: dimensions + 1], *grid]
        text = SPELLINGS[spelling](list(map(list, zip(*grid, strict=True))) if layout == "across" else grid)
        for problem in [*every_door(text, "points", tmp_path), pasted_problem(text, "single").problem]:
            assert problem.labels == tuple(names), text
            assert problem.points == tuple(tuple(value for value, _ in row) for row in cells), text
            assert problem.columns == (tuple(headings[1 : dimensions + 1]) if layout == "header" else ()), text


R_DIST = """\
                    Mazda RX4 Mazda RX4 Wag  Datsun 710 Hornet 4 Drive
Mazda RX4 Wag       0.6153251
Datsun 710         54.9086059    54.8915169
Hornet 4 Drive     98.1125212    98.0958939 150.9935191
Hornet Sportabout 210.3374396   210.3358546 265.0831615    121.0297564
"""
R_FOLDED = """\
> dist(mtcars[1:5, ])
                    Mazda RX4 Mazda RX4 Wag
Mazda RX4 Wag       0.6153251
Datsun 710         54.9086059    54.8915169
Hornet 4 Drive     98.1125212    98.0958939
Hornet Sportabout 210.3374396   210.3358546
                   Datsun 710 Hornet 4 Drive
Mazda RX4 Wag
Datsun 710
Hornet 4 Drive    150.9935191
Hornet Sportabout 265.0831615    121.0297564
"""
CARS = [0.6153, 54.9086, 121.0298, 265.0832]
NUMBERED_POINTS = ",X,Y\n1,1,2\n2,2,3\n3,5,6\n4,8,9\n5,3,4\n"
WARD = [1.4142, 2.4495, 4.2426, 9.859]


def heights(*words):
    return [round(step["height"], 4) for step in cli("solve", *words, "--json").json["steps"]]


def workbook(rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("text", [R_DIST, R_FOLDED, "".join(f"## {line}\n" for line in R_DIST.splitlines())])
def test_what_r_prints_is_solved_as_it_is(text, tmp_path):
    assert heights(write(tmp_path / "d.txt", text), "--method", "complete") == CARS
    for indent, sign in (("    ", " |"), ("", " |"), ("    ", "")):
        block = "".join(f"{indent}{line}\n" for line in text.splitlines())
        if (sign and indent) or not text.startswith("#"):
            assert (
                heights(write(tmp_path / "p.yaml", f"problem:\n  method: complete\n  distances:{sign}\n{block}"))
                == CARS
            )


def test_solve_says_what_it_took_from_a_csv_file_or_a_workbook(tmp_path):
    rows = [[int(c) if c.isdigit() else c or None for c in line.split(",")] for line in NUMBERED_POINTS.split()]
    sheet = workbook([["Homework 3"], [], *([None, *row] for row in rows)])
    for path in (write(tmp_path / "p.csv", NUMBERED_POINTS), write(tmp_path / "p.xlsx", sheet)):
        assert heights(path, "--method", "Ward") == WARD
        assert cli("solve", path, "--method", "ward").out.startswith("Read 5 points named 1 to 5, in 2 dimensions.")
        assert "--method" in cli("solve", path, ok=False).err
    saved = write(tmp_path / "e.csv", "Ville;x\nOrléans;1,5\nBesançon;4\nNîmes;9\n".encode("cp1252"))
    assert (
        "Orléans, Besançon, Nîmes, on a line. It was read as Windows-1252"
        in cli("solve", saved, "--method", "single").out
    )


def test_a_config_takes_a_file_beside_it_and_the_set_does_not_need_it_again(tmp_path):
    data = write(tmp_path / "course" / "data.csv", NUMBERED_POINTS)
    config = "exercises:\n  - problem: {method: ward, points: data.csv}\n  - problem:\n      method: complete\n"
    config += "      distances: |\n" + "".join(f"        {line}\n" for line in R_DIST.splitlines())
    out = cli(
        "generate", write(data.parent / "c.yaml", config), "--count", 1, "--out", tmp_path / "set", "--no-pdf"
    ).out
    assert "Read 5 points named 1 to 5, in 2 dimensions." in out and "Mazda RX4, Mazda RX4 Wag" in out
    data.unlink()
    answer = tmp_path / "set" / "private" / "solutions" / "s001.yaml"
    assert dendrograde.grade(tmp_path / "set", answer, tmp_path / "results", pdf=False)["students"][0]["score"] == 100
    assert (
        "no data file 'data.csv'"
        in cli("generate", data.parent / "c.yaml", "--count", 1, "--out", tmp_path / "s2", ok=False).err
    )


def test_names_in_capitals_are_not_sequences():
    assert pasted_problem("x,y,city\n1,1,ROME\n8,2,OSLO\n3,7,BERN", "single").problem.labels == ("ROME", "OSLO", "BERN")


def test_rows_that_begin_with_empty_cells_are_refused():
    with pytest.raises(InputError):
        pasted_problem(", , 2\n, , 2\n2: 3, 4", "single", "points")


def test_a_problems_data_file_is_not_overwritten(tmp_path):
    data = write(tmp_path / "data.csv", NUMBERED_POINTS)
    problem = write(tmp_path / "p.yaml", {"problem": {"method": "ward", "points": "data.csv"}})
    assert "overwrite" in cli("solve", problem, "--pdf", data, ok=False).err and read(data) == NUMBERED_POINTS


def test_a_students_file_never_opens_another(tmp_path):
    data = write(tmp_path / "data.csv", NUMBERED_POINTS)
    answer = write(tmp_path / "a.yaml", {"problem": {"method": "ward", "points": str(data)}})
    for attempt in (lambda: check(answer), lambda: dendrograde.solve(read(answer).encode())):
        with pytest.raises(InputError, match="cannot be taken from a file"):
            attempt()


PLANE = ((1, 1), (8, 2), (3, 7))
HALVES = tuple((x + Fraction(1, 2), y + Fraction(1, 2)) for x, y in PLANE)
LINE = ((18,), (22,), (25,))


@pytest.mark.parametrize(
    ("text", "labels", "points"),
    [
        ("ID x y\n1 1 1\n2 8 2\n3 3 7", "123", PLANE),
        ("x y\n1 1 1\n2 8 2\n3 3 7", "123", PLANE),
        ("     [,1] [,2]\n[1,]    1    1\n[2,]    8    2\n[3,]    3    7", "123", PLANE),
        ("  name  x  y\n0    P  1  1\n1    Q  8  2\n2    R  3  7\n\n[3 rows x 3 columns]", "PQR", PLANE),
        ("x,y,name\n1,1,P\n8,2,Q\n3,7,R", "PQR", PLANE),
        ('"x" "y"\n"P" 1 1\n"Q" 8 2\n"R" 3 7', "PQR", PLANE),
        ("array([[1., 1.],\n       [8., 2.],\n       [3., 7.]])", "ABC", PLANE),
        ("[[1 1]\n [8 2]\n [3 7]]", "ABC", PLANE),
        ("P: 1, 1\nQ: 8, 2\nR: 3, 7", "PQR", PLANE),
        ("P 1, 1\nQ 8, 2\nR 3, 7", "PQR", PLANE),
        ("P (1,5; 1,5)\nQ (8,5; 2,5)\nR (3,5; 7,5)", "PQR", HALVES),
        ("P 1,5 1,5\nQ 8,5 2,5\nR 3,5 7,5", "PQR", HALVES),
        ("(1, 1), (8, 2) and (3, 7).", "ABC", PLANE),
        ("A1=(1,1), A2=(8,2),\nA3=(3,7)", ("A1", "A2", "A3"), PLANE),
        ("Point | Position\nP | (1, 1)\nQ | (8, 2)\nR | (3, 7)", "PQR", PLANE),
        ("Ｐ：（１，１）\nＱ：（８，２）\nＲ：（３，７）", "PQR", PLANE),
        ("X 1 1\nY 8 2\nZ 3 7", "XYZ", PLANE),
        ("P Q R\nx 1 8 3\ny 1 2 7", "PQR", PLANE),
        ("A B C\nHeight 1 8 3\nWeight 1 2 7", "ABC", PLANE),
        ("x 1 8 3\ny 1 2 7", "ABC", PLANE),
        ("x <- c(1, 8, 3)\ny <- c(1, 2, 7)", "ABC", PLANE),
        ("x1 = (1, 1), x2 = (8, 2), x3 = (3, 7)", ("x1", "x2", "x3"), PLANE),
        ("Cluster the points $P(1,1)$, $Q(8,2)$ and $R(3,7)$.", "PQR", PLANE),
        ("      x  y\nname\nP     1  1\nQ     8  2\nR     3  7", "PQR", PLANE),
        ("Firm,2019,2020\nP,1,1\nQ,8,2\nR,3,7", "PQR", PLANE),
        ("P Q R\n18 22 25", "PQR", LINE),
        ("\tAnn\tBen\tCy\nHeight (cm)\t1\t8\t3\nWeight (kg)\t1\t2\t7", ("Ann", "Ben", "Cy"), PLANE),
        ("P (0, 1, 1), Q (1, 0, 1), R (1, 1, 0)", "PQR", ((0, 1, 1), (1, 0, 1), (1, 1, 0))),
        ("x y z\nP 0 1 1\nQ 1 0 1\nR 1 1 0", "PQR", ((0, 1, 1), (1, 0, 1), (1, 1, 0))),
        ('name,"Height\n(cm)",Age,Remarks\nP,1,1,\nQ,8,2,checked\nR,3,7,checked', "PQR", PLANE),
        ("name;x\nP;0,5\nQ;1.900\nR;2.000,5", "PQR", ((0.5,), (1900,), (2000.5,))),
        ("Site 1 1 1\nSite 2 8 2\nSite 3 3 7", ("Site 1", "Site 2", "Site 3"), PLANE),
        ("Table 2: three points\nname,x,y,\nP,1,1,\nQ,8,2,\n,,,\nR,3,7,\nSource: the lecture notes", "PQR", PLANE),
        *(
            (text, "ABC", LINE)
            for text in ("{18, 22, 25}", "18 22 25", "18, 22 and 25", "Age\n18\n22\n25", "[1] 18 22 25")
        ),
        ("P = 18, Q = 22, R = 25", "PQR", LINE),
    ],
)
def test_points_as_people_write_them(text, labels, points, tmp_path):
    for problem in every_door(text, "points", tmp_path):
        assert (problem.labels, problem.points) == (tuple(labels), points)


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        *((text, LINE) for text in ("{18, 22, 25}", "18, 22, 25", "\n    - A: 18\n    - B: 22\n    - C: 25")),
        ("{A: (1, 1), B: (8, 2), C: (3, 7)}", PLANE),
        ("[(1, 1), (8, 2), (3, 7)]", PLANE),
        ("A: (1, 1), B: (8, 2), C: (3, 7)", PLANE),
        ("(1, 1) and (8, 2) and (3, 7)", PLANE),
        ("\n    A: 1, 1\n    B: 8 2\n    C: (3; 7)", PLANE),
        ("[[A, 1, 1], [B, 8, 2], [C, 3, 7]]", PLANE),
        ("[{name: A, x: 1, y: 1}, {name: B, x: 8, y: 2}, {name: C, y: 7, x: 3}]", PLANE),
        ("[[1, 4], [2, 8], [3, 1]]", ((1, 4), (2, 8), (3, 1))),
    ],
)
def test_points_typed_into_yaml(typed, points):
    problem = dendrograde.solve(f"problem:\n  method: single\n  points: {typed}\n".encode()).problem
    assert (problem.labels, problem.points) == (tuple("ABC"), points)


@pytest.mark.parametrize(
    ("text", "given", "labels"),
    [
        ("  P Q R\nP 0 5 12\nQ 5 0 8\nR 12 8 0", "points", "PQR"),
        ("P 0 5 12\nQ 5 0 8\nR 12 8 0", "points", "PQR"),
        ("0 1 2\n0 0 5 12\n1 5 0 8\n2 12 8 0", "points", "012"),
        ("   3\nP   0.0 5.0 12.0\nQ   5.0 0.0\n  8.0\nR   12.0 8.0 0.0", "", "PQR"),
        ("3\nP\nQ 5\nR 12 8", "", "PQR"),
        (
            "3\nHomo sapie0.0 5.0 12.0\nPan       5.0 0.0 8.0\nSquir Monk 12.0 8.0 0.0",
            "",
            ("Homo sapie", "Pan", "Squir Monk"),
        ),
        ("from,to,km\nP,Q,5\nP,R,12\nQ,R,8", "", "PQR"),
        ("Distances in km\n,BA,FI,MI\nBari,-,5,12\nFlorence,5,-,8\nMilan,12,8,-", "", ("Bari", "Florence", "Milan")),
        ("P 0 0 0\nQ 5 0 0\nR 12 8 0", "distances", "PQR"),
        ("B: 5\nC: 12, 8", "distances", "ABC"),
        ("2.2e-16 5 12\n5.0000000001 0 8\n12 7.99999999999 0", "", "ABC"),
        ("5 12\n  8", "distances", "ABC"),
        (",Bari,Rome,Milan\nBary,0,5,12\nRome,5,0,8\nMilan,12,8,0", "", ("Bary", "Rome", "Milan")),
        ("P,Q,R,name\n0,5,12,P\n5,0,8,Q\n12,8,0,R", "", "PQR"),
        ("D = [0 5 12; 5 0 8; 12 8 0]", "", "ABC"),
        ("d(P,Q) = 5\nd(P,R) = 12\nd(Q,R) = 8", "", "PQR"),
        ("QP 5\nRP 12\nRQ 8", "", "PQR"),
    ],
)
def test_matrices_as_people_have_them(text, given, labels):
    pasted = pasted_problem(text, "single", given, "euclidean")
    assert pasted.problem.labels == tuple(labels) and pasted.as_read.startswith("Read a matrix of distances between 3")
    assert pasted.problem.given == {0b011: 5, 0b101: 12, 0b110: 8}


@pytest.mark.parametrize("text", ["0.9\n0.1 0.5", "1\n0.9 1\n0.1 0.5 1", "1 0.9 0.1\n1 0.5\n1", "0.9 0.1\n0.5"])
def test_a_bare_triangle_of_similarities_keeps_every_value(text):
    problem = pasted_problem(text, "single", "similarities").problem
    assert [float(value) for value in problem.given.values()] == [0.9, 0.1, 0.5]


@pytest.mark.parametrize(
    ("text", "asked", "option", "told"),
    [
        ("1 4 4\n2 8 4\n3 15 8\n4 2 2", "'labels'", ("--labels", "1,2,3,4"), "4 points named 1 to 4, in 2 dimensions"),
        ("1 4 4\n2 8 4\n3 15 8\n4 2 2", "'labels'", ("--labels", "A,B,C,D"), "4 points named A to D, in 3 dimensions"),
        ("0.9\n0.1 0.5", "'given'", ("--given", "similarities"), "a matrix of similarities between 3 points"),
        (
            "P 1 0 1\nQ 0 0 1\nR 1 1 1\nS 0 1 0",
            "'given'",
            ("--given", "binary"),
            "4 items named P, Q, R, S, with 3 values",
        ),
        (
            "A B C\nAnn 1 2 3\nBob 4 9 6\nCy 7 1 9",
            "'labels'",
            ("--labels", "Ann,Bob,Cy"),
            "3 points named Ann, Bob, Cy",
        ),
    ],
)
def test_where_two_readings_are_possible_it_asks(text, asked, option, told, tmp_path):
    path = write(tmp_path / "t.txt", text)
    assert asked in cli("solve", path, "--method", "single", ok=False).err
    assert told in cli("solve", path, "--method", "single", *option).out


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ("name,x,y\nP,1,1\nQ,8,\nR,3,7", 3, "Q has 1 coordinates"),
        ("name,x,y\nP,1,1\nQ,NA,2\nR,3,7", 3, "'NA'"),
        ("name,x,y\nP,1,1\nQ,l4,2\nR,3,7", 3, "'l4'"),
        ("name,x,y\nP,1,1\nQ,8,2\nP,3,7", 4, "'P' is used twice"),
        ("name,x,y\nP,1,1\nQ,8,2\nTotal,9,3", 4, "'Total' does not seem"),
        (",P,Q,R\nP,0,5,12\nQ,5,0,8\nR,12,8,0\nTotal,17,13,20", 5, "no column 'Total'"),
        ("P 1 1\nQ 8 2 4\nR 3 7", 2, "Q has 3 coordinates"),
        ("P 1,5\nQ 8,2\nR 3,7", 1, "one coordinate or several"),
        ("  P Q R\nP 0 5 12\nQ 6 0 8\nR 12 8 0", 3, "not symmetric"),
        ("0 5 12\n5 0 8\n12 9 0", 3, "not symmetric"),
        (",P,Q,R\nP,0,5,12\nQ,5,0,\nR,12,,0", 4, "no value for Q and R"),
        ("  P Q R S\nP 0 5 12 1\nQ 5 0 8\nR 12 8 0 2\nS 1 3 2 0", 3, "Row Q has 3 values"),
        ("0\n5 0\n12 8 1", 3, "to itself is 1"),
        (",P,Q,R\nP,0,,\nQ,5,0,\nR,12,0,", 4, "Row R ends before the diagonal"),
        ("0\n5 0\nl2 8 0", 3, "'l2'"),
        ("A 1O\nB 14\nC 95", 1, "'1O'"),
        ("82,l4\n59,4\n6,39", 1, "'l4'"),
        ("A B C D\nA 0 17 42\nB 0 57 4\nC 0 81\nD 0", 2, "Row A has 3 values"),
        ("    x  y\np1 50 98\np2 73 96\np3    28\np4 15  9", 4, "p3 has 1 coordinates"),
        ("Bari 5\nRome 12 8", 1, "has no name"),
    ],
)
def test_a_faulty_table_gets_its_line_and_cause(text, line, told, tmp_path):
    error = cli("solve", write(tmp_path / "t.txt", text), "--method", "single", ok=False).err
    assert f"t.txt, line {line}:" in error and told in error


@pytest.mark.parametrize(
    "text",
    [
        ">Homo sapiens\nACGT\nAC\n>Pan\nacgttc\n\n>Gorilla\nAGG-TA\n",
        "Homo sapiens ACGTAC\nPan ACGTTC\nGorilla AGG-TA",
        "species,sequence\nHomo sapiens,ACGTAC\nPan,ACGTTC\nGorilla,AGG-TA",
        "\t1\t2\t3\t4\t5\t6\nHomo sapiens\tA\tC\tG\tT\tA\tC\nPan\tA\tC\tG\tT\tT\tC\nGorilla\tA\tG\tG\t-\tT\tA",
        " 3 6\nHomo sapiens ACGTAC\nPan ACGTTC\nGorilla AGG-TA",
    ],
)
def test_sequences(text, tmp_path):
    for problem in [*every_door(text, "sequences", tmp_path), pasted_problem(text, "single").problem]:
        assert problem.labels == ("Homo sapiens", "Pan", "Gorilla")
        assert list(map("".join, problem.rows_as_text)) == ["ACGTAC", "ACGTTC", "AGG-TA"]


@pytest.mark.parametrize(
    ("given", "text"),
    [
        ("binary", "site,Oak,Ash,Elm\nNorth wood,1,0,1\nBog,0,1,0\nHill,1,1,0"),
        ("binary", "site,Oak,Ash,Elm\nNorth wood,x,,x\nBog,,x,\nHill,x,x,"),
        ("binary", "Oak Ash Elm\nNorth wood yes no yes\nBog no yes no\nHill yes yes no"),
        ("binary", "Oak Ash Elm\nNorth wood + - +\nBog - + -\nHill + + -"),
        ("counts", "\tOak\tAsh\tElm\nNorth wood\t1\t0\t1\nBog\t0\t1\t0\nHill\t1\t1\t0"),
    ],
)
def test_presences_and_counts(given, text, tmp_path):
    for problem in every_door(text, given, tmp_path):
        assert (problem.kind, problem.labels, problem.columns) == (
            given,
            ("North wood", "Bog", "Hill"),
            ("Oak", "Ash", "Elm"),
        )
        assert problem.points == ((1, 0, 1), (0, 1, 0), (1, 1, 0))


@pytest.mark.parametrize(
    "text",
    [
        "Turin,Milan,Rome,\n7,5,0,Rome\n2,0,5,Milan\n0,2,7,Turin",
        "Rome,Milan,Turin,City\n0,5,7,Rome\n5,0,2,Milan\n7,2,0,Turin",
        ",Rome,Milan,Turin,Remarks\nRome,0,5,7,checked\nMilan,5,0,2,\nTurin,7,2,0,by road",
        ",Region,Rome,Milan,Turin\nRome,Lazio,0\nMilan,Lombardy,5,0\nTurin,Piedmont,7,2,0",
        ",City,Rome,Milan,Turin\n0,Rome,0,5,7\n1,Milan,5,0,2\n2,Turin,7,2,0",
    ],
)
def test_a_matrix_is_not_taken_for_points_because_of_what_stands_beside_it(text, tmp_path):
    steps = json.loads(cli("solve", write(tmp_path / "m.csv", text), "--method", "complete", "--json").out)["steps"]
    assert [step["height"] for step in steps] == [2, 7]


def test_presences_as_a_program_writes_them():
    rows = [[f"{value:.18e}" for value in row] for row in ((1, 0, 1), (1, 1, 1), (0, 1, 0))]
    table = "\n".join(map(" ".join, rows))
    assert dendrograde.solve({"method": "single", "binary": table}).problem.points == ((1, 0, 1), (1, 1, 1), (0, 1, 0))


def test_a_fault_in_a_workbook_of_several_sheets_names_the_one_that_was_read(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.title = "Read me"
    workbook.active.append(["Exported on Monday"])
    workbook.create_sheet().append([1, 2, 6])
    workbook.save(tmp_path / "data.xlsx")
    with pytest.raises(InputError, match=r"data.xlsx, first sheet \('Read me'\), line 1"):
        dendrograde.solve({"method": "single", "points": str(tmp_path / "data.xlsx")})
