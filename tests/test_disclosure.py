"""The two promises of what a student may see, over random and partial answers, through every output.

The points are thousands apart and have unusual names, so that any value or cluster in a text can be picked out.
"""

import html
import json
import random
import re
import zipfile
from datetime import datetime
from itertools import product

import pytest
import yaml
from support import blank_answer, cli, make_set, pdf_text, read, simulated, write
from test_regrading import disturb

import dendrograde
from grader.classroom.gradescope import autograde

LABELS = "JKQVXZ"
POINTS = [[1013, 4409], [1777, 3301], [5231, 1187], [8089, 2663], [6317, 7753], [2939, 8821]]
OTHER_POINTS = [[7019, 1223], [1291, 1511], [6577, 2141], [2203, 8543], [1607, 3037], [3331, 7901]]
SMALL = 400  # scores, counts, weights and line numbers are all below this
MISCONCEPTIONS = ["", "", "used-manhattan", "used-complete", "wrong-divisor", "half-heights"]
KINDS = [
    ("single", ["cut_count", "cophenetic"]),
    ("centroid", ["centres", "tree_heights"]),
    ("average", ["merges", "updates", "dendrogram"]),
    ("divisive", ["cut_count", "cophenetic"]),
]
every_kind = pytest.mark.parametrize(("method", "ask"), KINDS, ids=[method for method, _ in KINDS])


def issue(folder, method, ask, points=POINTS, count=1, **settings):
    problem = {"method": method, "points": dict(zip(LABELS, points, strict=True))}
    return make_set(folder, {"problem": problem, "ask": ask}, count=count, **settings)


def partial_answer(issued, student, seed):
    """Real work, with slips and pieces left out; or one merge alone; or a probe that writes a value for every name."""
    rng = random.Random(seed)
    behaviour = {"writing": "rounding", "slip": rng.choice(("start", "update", "height", "choice"))}
    text = simulated(issued, student, seed, misconception=rng.choice(MISCONCEPTIONS), **behaviour)
    answer = yaml.load(text, yaml.BaseLoader)
    for key in ("distances", "dendrogram", "cut_count", "cophenetic"):
        if rng.random() < 0.6:
            answer.pop(key, None)
    steps, everyone = answer["steps"], dict.fromkeys(LABELS, "1")
    if seed % 6 == 0:
        answer["steps"] = [{key: steps[0][key] for key in ("merge", "split") if key in steps[0]}]
    elif seed % 6 == 1:
        probe = (
            {"height": "1", "distances": everyone} if "merge" in steps[0] else {"rounds": [{"values": everyone}] * 2}
        )
        answer["steps"] = [probe | {"height": str(number)} for number in range(4)]
    else:
        del steps[rng.randint(2, 6) :]
        for _ in range(rng.randint(1, 3)):
            disturb(steps or [{"height": ""}], LABELS, rng)
    return yaml.dump(json.loads(json.dumps(answer)), sort_keys=False, width=1000)


def numbers(text):
    """The large numbers of a text, outside stamps, digests and dates."""
    text = re.sub(r"\b(set|v)-\w+|\b[0-9a-f]{10,}\b|2099", "", text)
    return {number for number in map(float, re.findall(r"\d+(?:\.\d+)?", text)) if number > SMALL}


def clusters(text):
    return {frozenset(name) for name in re.findall(rf"\b[{LABELS}]{{2,}}\b", text)}


def own_clusters(text):
    """Those that the answer names, that its merges make, that its moves leave, or that its brackets hold."""
    answer, own = yaml.load(text, yaml.BaseLoader), {frozenset(LABELS), *clusters(text)}
    current = [frozenset(label) for label in LABELS]
    for step in answer["steps"]:
        named = set(step.get("merge", "")) & set(LABELS)
        own |= {frozenset().union(*(each for each in current if each & named)), frozenset(named)}
        if named and len([each for each in current if each & named]) == 2:
            current = [
                *(each for each in current if not each & named),
                frozenset().union(*(c for c in current if c & named)),
            ]
        rounds = step.get("rounds") if isinstance(step.get("rounds"), list) else []
        moved = frozenset("".join(each.get("move", "") for each in rounds)) & set(LABELS)
        halves = [frozenset(half) & set(LABELS) for half in step.get("into", "").split("+")]
        own |= {whole - part for whole, part in product(list(own), (moved, *halves))} | {
            moved,
            frozenset().union(*halves),
        }
    tree, opened = answer.get("dendrogram", ""), []
    for position, character in enumerate(tree):
        if character == "(":
            opened.append(position)
        elif character == ")":
            own.add(frozenset(tree[opened.pop() : position]) & set(LABELS))
    return own


def leaks(shown, answer):
    shown = re.sub(r'", "(?=[A-Z]")', "", shown)  # JSON lists a cluster's points one by one
    return (numbers(shown) - numbers(answer)) | (clusters(shown) - own_clusters(answer))


def page_text(path):
    return html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", read(path)))


@every_kind
def test_hints_show_only_what_was_written_or_given(tmp_path, method, ask):
    issued = issue(tmp_path, method, ask, self_check="hints")
    for seed in range(36):
        answer = partial_answer(issued, "s001", seed)
        path, hint = write(tmp_path / "answer.yaml", answer), (1, 2, 3, 4, 3)[seed % 5]
        shown = [cli("check", path, "--hint", hint).out, json.dumps(dendrograde.check(path, hint), ensure_ascii=False)]
        if seed < 6:
            cli("check", path, "--pdf", tmp_path / "feedback.pdf")
            shown.append(pdf_text(tmp_path / "feedback.pdf"))
        assert not leaks(" ".join(shown), answer), answer


@every_kind
def test_withheld_results_show_only_what_was_written_or_given(tmp_path, method, ask):
    issued, out = issue(tmp_path, method, ask, count=12), tmp_path / "results"
    answers = {f"s{n:03}": partial_answer(issued, f"s{n:03}", 100 + n) for n in range(1, 13)}
    for number, (student, answer) in enumerate(answers.items()):
        write(tmp_path / "canvas" / f"{student}_{number + 10}_{number + 70}_answer.yaml", answer)
    dendrograde.grade(issued, tmp_path / "canvas", out, html=True, withhold_until=datetime(2099, 1, 1))
    for student, answer in answers.items():
        feedback = out / "feedback" / student
        shown = [pdf_text(feedback.with_suffix(".pdf")), page_text(feedback.with_suffix(".html"))]
        assert "held back until 1 January 2099" in shown[0]
        shown += [
            read(feedback.with_suffix(".yaml")),
            read(out / "marks" / f"{student}.json").encode().decode("unicode_escape"),
        ]
        assert not leaks(" ".join(shown), answer), answer
    report = pdf_text(out / "report.pdf") + page_text(out / "report.html")
    assert not numbers(report) and not clusters(report)
    dendrograde.grade(issued, tmp_path / "canvas", out, html=True, release=True)
    assert any(leaks(page_text(out / "feedback" / f"{student}.html"), answer) for student, answer in answers.items())


def gradescope(issued, answer, visibility):
    root = issued.parent / "autograder"
    if not root.exists():
        cli("export", issued, "--to", "gradescope", "--out", issued.parent / "autograder.zip")
        with zipfile.ZipFile(issued.parent / "autograder.zip") as archive:
            archive.extractall(root / "source", [name for name in archive.namelist() if name.startswith("set/")])
    write(root / "submission" / "answer.yaml", answer)
    write(root / "submission_metadata.json", json.dumps({"users": [{"sid": "s001"}]}))
    tests = autograde(root, visibility)["tests"]
    return " ".join(f"{test['name']} {test['output']}" for test in tests if test["visibility"] == "visible")


@every_kind
def test_visible_marks_on_gradescope_show_only_what_was_written_or_given(tmp_path, method, ask):
    issued = issue(tmp_path, method, ask)
    for seed in range(200, 218):
        answer = partial_answer(issued, "s001", seed)
        assert not leaks(gradescope(issued, answer, "visible"), answer), answer


@every_kind
def test_before_marks_are_shown_a_file_reads_the_same_against_any_variant(tmp_path, method, ask):
    ask = [{"cophenetic": ["J", "Q"]} if each == "cophenetic" else each for each in ask]
    sets = [issue(tmp_path / name, method, ask, points) for name, points in (("a", POINTS), ("b", OTHER_POINTS))]
    heads = [yaml.load(blank_answer(issued, "s001"), yaml.BaseLoader) for issued in sets]
    for seed in range(300, 318):
        work = yaml.load(partial_answer(sets[0], "s001", seed), yaml.BaseLoader)
        told = []
        for issued, head in zip(sets, heads, strict=True):
            text = yaml.dump(work | {key: head[key] for key in ("set", "variant", "problem")}, sort_keys=False)
            path = write(tmp_path / "answer.yaml", text)
            told.append([cli("check", path).out, dendrograde.check(path), gradescope(issued, text, "after_published")])
        assert told[0] == told[1]
