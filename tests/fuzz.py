"""Fuzzing the project's own readers. `python tests/fuzz.py 1000000` is the long run; pytest does a short one."""

import random
import re
import sys
import textwrap
import time
from contextlib import suppress
from functools import cache

import fuzz_courses
import yaml
from damage import mutated, noise

from dendrograde.sources import solvable
from dendrograde.web.pasted import pasted_problem
from exercises.exercise import Ask, Exercise
from exercises.files.answer_file import blank_answer
from exercises.files.errors import InputError
from exercises.files.numbers import read_number
from exercises.files.pasted_blocks import with_tables_quoted
from exercises.files.problems import read_problem
from exercises.files.tables.cells import GIVEN
from exercises.files.yaml_nodes import Node, parse_yaml
from exercises.pages.render.html import render_html
from exercises.pages.render.text import render_text
from exercises.questions.cophenetic import Cophenetic
from exercises.questions.cut_count import CutCount
from exercises.questions.cut_height import CutHeight
from grader.checking import check_file
from grader.feedback.disclosure import Reveal
from grader.reading.centres import read_centre
from grader.reading.names import Names
from grader.reading.near_yaml import read_near_yaml
from grader.reading.tables import TableReader
from grader.simulate import SLIPS, Behaviour, simulated_answer
from solutions_engine.exact import exact
from solutions_engine.methods import METHODS
from solutions_engine.problem import Problem

POINTS = ((1, 1), (2, 2), (5, 6), (8, 2), (2, 4), (5, 2))
LABELS = (tuple("ABCDEF"), ("p1", "p2", "p3", "p12", "p5", "p6"), ("1", "2", "12", "3", "0.5", "9"))


def problem(rng):
    return Problem(
        rng.choice(list(METHODS)), rng.choice(LABELS), rng.choice((POINTS, tuple((x * y,) for x, y in POINTS)))
    )


@cache
def sample_answer(seed):
    rng = random.Random(seed)
    exercises = [
        Exercise(
            problem(rng),
            Ask(steps=rng.choice((None, None, 2)), questions=(CutHeight(exact(3)), CutCount(3), Cophenetic(5))),
        )
    ]
    behaviour = Behaviour("rounding", rng.choice(SLIPS), invents=rng.choice(("", "", "", "random")))
    return blank_answer(exercises) if seed % 20 == 0 else simulated_answer(exercises, behaviour, rng)


def numbers(rng):
    read_number(rng.choice((noise(rng), mutated(rng, r"min(2√2, 3,5) = (1 + sqrt(8)^3)/\frac{2}{3}"))))


def clusters(rng):
    Names(problem(rng)).step(rng.choice((noise(rng), mutated(rng, "C1 = {A,B} + (5,6) p12 12@1.4"))))


def trees(rng):
    Names(problem(rng)).tree(mutated(rng, "(((A, B)@√2, (C D):0.5)@(1 + 2)/3, [E, F])"))


def tables(rng):
    samples = (
        "| | A | B |\n| B | 1 |\n| C | 2 | 3 |",
        "A B C\nA 0 1 2\nB 1 0 3",
        "{AB: {C: 2,5, D: min(1,2)}, E: [1]}",
        "[[1], [2, 3]]",
    )
    order = rng.choice((None, (1, 2, 4), (3, 4)))
    TableReader(Names(problem(rng)), []).read(
        Node(1, mutated(rng, rng.choice(samples))), order, rng.choice((None, (4, 8)))
    )


def scalars(node):
    children = node.items or [part for pair in node.pairs or () for part in pair]
    return [node] if node.is_scalar else [scalar for child in children for scalar in scalars(child)]


def layer(rng):
    """However a file is damaged, a word typed in it arrives, in a value that begins no later than its line."""
    lines = mutated(rng, sample_answer(rng.randrange(200))).split("\n")
    at = rng.randrange(len(lines))
    if re.fullmatch(r"[ -]*\w+: [\w +]+", lines[at]):
        lines[at] += " landmark"
    text = "\n".join(lines)
    found = [node.line for node in scalars(read_near_yaml(text)) if "landmark" in node.text]
    assert "landmark" not in text or (found and min(found) <= at + 1)


DATA = (
    ",X,Y\n1,1,2\n2,2,3\n3,5,6",
    "Table 1\nID\tHeight (cm)\tAge\nAnn\t1,5\t2\nBo\t3\t4\nCy\t8\t1\nSource: a book",
    "       New York  Rome\nRome        5.0\nSite 3     12.0   8.0",
    "   A   B\nB  1\nC  2  3\nD  4  5\n   C\nB\nC\nD  6",
    "| | A | B | C |\n|-|-|-|-|\n| x | 1 | 2 | 3 |\n| y | 4 | 5 | 7 |",
    "3\nA 0.0 1.0 2.0\nB 1.0 0.0\n 3.0\nC 2.0 3.0 0.0",
    "1\n0.5 1\n0.2 0.3 1",
    "A,B,5\nA,C,12\nB,C,8",
    "\\begin{array}{c|cc} & A & B \\\\ B & 1 \\\\ C & 2 & 3 \\end{array}",
    "A (1,5; 2), B = [3, 4] and C: (5 6)",
    "A: 1, 2\nB: 3, 4",
    "{18, 22, 25}",
    ">A one\nACGT\n>B\nAC-T",
    "2 8\nHomo sapiens ACGT\nPan ACGA\nTTTT\nTTTA",
    "site;oak;ash\nNorth;x;\nSouth;;x",
    "[[1, 2], [3, 4], [5, 7]]",
    "[{name: A, x: 1}, {name: B, x: 2}]",
    "{B: {A: 1}, C: {A: 2, B: 3}}",
    ",City,Rome,Milan,Note\n0,Rome,0,5%,near\n1,Milan,5%,0,far",
    "A,B,C,\n0,1,2,A\n1,0,3,B\n2,3,0,C",
)


def pastes(rng):
    pasted_problem(mutated(rng, rng.choice(DATA)), "single", rng.choice(("", "", "", *GIVEN)))


def problem_blocks(rng):
    data = textwrap.indent(mutated(rng, rng.choice(DATA)), rng.choice(("    ", "    ", "")))
    opening, labels = rng.choice((" |\n", "\n", " ")), rng.choice(("", "", "  labels: [A, B, C]\n"))
    text = f"problem:\n  method: single\n{labels}  {rng.choice(GIVEN)}:{opening}{data}\n"
    if rng.random() < 0.5:
        solvable(text.encode())
    else:
        for node in parse_yaml(with_tables_quoted(text)).fields("A config", ["problem"]).values():
            read_problem(node)


def centres(rng):
    read_centre(Node(1, mutated(rng, "((1 + 4)/2, 4) = (2,5; 4)")), problem(rng), [])


def whole_answers(rng):
    head, key, work = sample_answer(rng.randrange(200)).partition("distances: |")
    text = mutated(rng, head + key + work) if rng.random() < 0.2 else head + mutated(rng, key + work)
    check_and_show(text, rng)


@cache
def rich_answers():
    """Every kind of data and question, as a student has them, and as a program writes them, with anchors."""
    typed = (fuzz_courses.STORED / "s001.yaml").read_text("utf-8").replace("exercises:", "self_check: full\nexercises:")
    first, *others = re.split(r"\n(?=  - exercise:)", typed)
    exercise = yaml.safe_load(sample_answer(1))
    return [*(f"{first}\n{each}" for each in others), yaml.safe_dump({"exercises": [exercise, dict(exercise)]})]


def other_answers(rng):
    check_and_show(mutated(rng, rng.choice(rich_answers())), rng)


def check_and_show(text, rng):
    checked = check_file(text.encode(), Reveal(rng.randint(1, 4)))
    data = checked.data()
    assert data["score"] is None or 0 <= data["score"] <= data["max_score"]
    rng.choice((render_text, render_html))(checked.document())


TARGETS = (numbers, numbers, clusters, clusters, trees, tables, tables, tables, layer, whole_answers)
TARGETS += (pastes, pastes, pastes, problem_blocks, problem_blocks, centres, other_answers, *fuzz_courses.TARGETS)


def attempt(target, seed):
    with suppress(InputError):
        target(random.Random(seed))


if __name__ == "__main__":
    import resource
    import signal
    import traceback

    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    count, first = int(sys.argv[1]), int((sys.argv + ["0"])[2])
    faults, slowest = {}, 0.0
    for seed in range(first, first + count):
        start = time.process_time()
        signal.alarm(5)
        try:
            attempt(TARGETS[seed % len(TARGETS)], seed)
        except BaseException as error:
            place = traceback.extract_tb(error.__traceback__)[-1][:2]
            if faults.setdefault(place, seed) == seed:
                print(f"seed {seed}: {''.join(traceback.format_exception(error)[-3:])}", flush=True)
        slowest = max(slowest, time.process_time() - start)
    print(f"{count} inputs, {len(faults)} kinds of fault, slowest {1000 * slowest:.0f} ms")
    sys.exit(bool(faults))
