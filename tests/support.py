"""Shorthand that several test files share."""

import csv
import io
import json
import random
import re
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pypdf
import yaml

import dendrograde
from dendrograde.cli import main
from exercises.sets.problem_set import load_set
from grader.simulate import Behaviour, simulated_answer

ROOT = Path(__file__).parent.parent
TESTS = ROOT / "tests"
LINKAGES = ["single", "complete", "average", "weighted", "centroid", "median", "ward"]
METHODS = [*LINKAGES, "divisive"]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def cli(*words, ok=True):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        status = main(list(map(str, words)))
    assert (status == 0) == ok, err.getvalue()
    assert ok or err.getvalue().count("\n") == 1
    return Outcome(status, out.getvalue(), err.getvalue())


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str | bytes) else yaml.safe_dump(content, sort_keys=False, allow_unicode=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def read(path):
    return path.read_text("utf-8")


def check(answer, hint=4):
    return dendrograde.check(answer.encode() if isinstance(answer, str) else answer, hint)


def verdicts(result, verdict):
    """The (kind, step) of each mark with this verdict."""
    return [(mark["kind"], mark["step"]) for mark in result["marks"] if mark["verdict"] == verdict]


def codes(result):
    return {each["code"] for exercise in result["exercises"] for each in exercise["diagnoses"]}


def make_set(folder, *exercises, roster=None, count=3, pdf=False, **settings):
    config = {"title": "Homework 3", "seed": 7, "exercises": list(exercises) or [{"method": "single"}], **settings}
    who = {"roster": write(folder / "roster.csv", roster)} if roster else {"count": count}
    dendrograde.generate(config, folder / "set", pdf=pdf, **who)
    return folder / "set"


def store_in_thirds(set_folder):
    """An exam of three equal exercises, as releases up to 0.3.1 stored it."""
    key = set_folder / "private" / "key.json"
    write(key, re.sub(r'"points": 33\.[05]', f'"points": {100 / 3}', read(key)))


def model_answer(set_folder, student):
    return read(set_folder / "private" / "solutions" / f"{student}.yaml")


def blank_answer(set_folder, student):
    return read(set_folder / "private" / "handouts" / student / "answer.yaml")


def simulated(set_folder, student_id, seed=0, **behaviour):
    problem_set = load_set(set_folder)
    student = next(each for each in problem_set.students if each.id == student_id)
    exercises = problem_set.exercises(student.variant)
    return simulated_answer(exercises, Behaviour(**behaviour), random.Random(seed), problem_set.stamp(student))


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grades(results):
    return {row["student"]: row for row in rows(results / "grades.csv")}


def pdf_pages(source):
    return [
        page.extract_text()
        for page in pypdf.PdfReader(io.BytesIO(source) if isinstance(source, bytes) else source).pages
    ]


def pdf_text(source):
    return " ".join(" ".join(pdf_pages(source)).split())
