"""A term played at random. Whatever the instructor does, and wherever a run stops, nothing is lost and all agrees.

TERMS=200 is the long check.
"""

import errno
import io
import json
import os
import random
import re
import shutil
import zipfile
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from support import grades, model_answer, pdf_text, read, rows, simulated, write

import dendrograde
from dendrograde.cli import main

TERMS = int(os.environ.get("TERMS", 6))
EVENTS = 22
NAMES = ["Ada Okafor", "Bo Lind", "Cy Roy", "Dara Shah", "Emre Kaya"]
CONFIG = {"title": "Homework 3", "seed": 7, "exercises": [{"method": "single", "size": 4}]}


class Killed(BaseException):
    pass


@contextmanager
def failing(at, error):
    """The write with this number fails. After a kill so does every later one, since a dead process tidies nothing."""
    count = 0

    def guarded(function):
        def call(*arguments, **keywords):
            nonlocal count
            count += 1
            if count == at or (count > at and isinstance(error, Killed)):
                raise error
            return function(*arguments, **keywords)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for owner, name in ((os, "replace"), (os, "unlink"), (os, "rmdir"), (Path, "write_bytes")):
            patch.setattr(owner, name, guarded(getattr(owner, name)))
        yield


@dataclass
class Expected:
    """What the results should hold, worked out without the product."""

    sent: dict = field(default_factory=dict)  # by student: the text of each file, oldest first
    overrides: dict = field(default_factory=dict)  # by student: the total, and how many files they had sent by then
    is_withheld: bool = False

    def receive(self, files):
        for student, text in files.items():
            if text not in self.sent.setdefault(student, []):
                self.sent[student].append(text)


class Term:
    def __init__(self, folder, seed):
        self.folder, self.rng, self.set, self.out = folder, random.Random(seed), folder / "set", folder / "out"
        self.students, self.expected, self.scores, self.variants = [], Expected(), {}, {}
        self.add_student()
        self.add_student()
        listed = "".join(f"Participant {700 + n},{name},-,,20.00\n" for n, name in enumerate(NAMES))
        book = write(folder / "book.csv", f"Identifier,Full name,Status,Grade,Maximum Grade\n{listed}")
        files = {student: self.answer(student) for student in self.students}
        assert self.run("grade", self.set, self.zipped(files), "--out", self.out, "--gradebook", book) == 0
        self.expected.receive(files)

    def run(self, *words):
        return main([*map(str, words), "--jobs", "1"])

    def run_unluckily(self, *words):
        """Whether it ran to its end."""
        error = self.rng.choice([Killed(), OSError(errno.ENOSPC, "No space left on device")])
        with failing(self.rng.randint(1, 45) if self.rng.random() < 0.6 else 10**9, error):
            try:
                return self.run(*words) == 0
            except Killed:
                return False

    def answer(self, student):
        """Each is worth what `check` gives it alone. The comment makes it a file of its own."""
        seed = self.rng.randrange(10**6)
        text = simulated(self.set, student, seed, slip="update") if seed % 3 else model_answer(self.set, student)
        text += f"# {seed}\n"
        unstamped = re.sub(r"(?m)^(set|variant|student|self_check):.*\n", "", text)
        self.scores[text] = dendrograde.check(unstamped.encode())["score"]
        return text

    def zipped(self, files):
        path = self.folder / f"download-{self.rng.random()}.zip"
        with zipfile.ZipFile(path, "w") as archive:
            for student, text in files.items():
                number = self.students.index(student)
                archive.writestr(f"{NAMES[number]}_{700 + number}_assignsubmission_file/answer.yaml", text)
        return path

    def packed(self, files):
        """As a download, a folder or a file alone."""
        way = self.rng.choice(["zip", "folder", "alone"])
        if way == "zip":
            return self.zipped(files)
        folder = self.folder / "late"
        shutil.rmtree(folder, ignore_errors=True)
        paths = [write(folder / f"{student}.yaml", text) for student, text in files.items()]
        return paths[0] if way == "alone" and len(paths) == 1 else folder

    def add_student(self):
        if len(self.students) < len(NAMES):
            self.students.append(f"s{len(self.students)}")
        roster = write(self.folder / "roster.csv", "id,name\n" + "".join(map("{},{}\n".format, self.students, NAMES)))
        config = write(self.folder / "config.yaml", CONFIG)
        command = ("generate", config, "--roster", roster, "--out", self.set, "--no-pdf")
        assert self.run_unluckily(*command) or self.run(*command) == 0
        variants = json.loads(read(self.set / "private" / "key.json"))["variants"]
        assert self.variants.items() <= variants.items() and len(variants) == len(self.students)
        self.variants = variants
        assert sorted(os.listdir(self.set / "private" / "handouts")) == self.students

    def new_files(self):
        senders = self.rng.sample(self.students, self.rng.randint(1, 2))
        self.grade({student: self.answer(student) for student in senders})

    def old_files(self):
        files = {student: self.rng.choice(texts) for student, texts in self.expected.sent.items()}
        self.grade(dict(self.rng.sample(sorted(files.items()), self.rng.randint(1, len(files)))))

    def override(self):
        student, overrides = self.rng.choice(self.students), self.expected.overrides
        overrides[student] = self.rng.randrange(1, 10**4) / 100, len(self.expected.sent.get(student, ()))
        lines = [f"{who}: {{total: {total}, reason: Seen, with #{n}}}\n" for who, (total, n) in overrides.items()]
        write(self.out / "overrides.yaml", "".join(lines))
        self.grade({})

    def withhold_or_release(self):
        self.grade({}, *self.rng.choice([["--release"], ["--withhold-until", "2999-01-01"]]))

    def grade(self, files, *options):
        after = deepcopy(self.expected)
        after.receive(files)
        after.is_withheld = options[0] != "--release" if options else after.is_withheld
        source = [self.packed(files)] if files else []
        if self.run_unluckily("grade", self.set, *source, "--out", self.out, *options):
            self.expected = after
            return
        assert self.run("grade", self.set, "--out", self.out) == 0
        # It happened wholly or not at all: one change decides which, and `check` then holds all else to that.
        stored = json.loads(read(self.out / "results.json"))
        if options:
            has_happened = bool(stored["settings"]["withhold_until"]) == after.is_withheld
        else:
            has_happened = all(text in self.kept(student) for student, text in list(files.items())[:1])
        self.expected = after if has_happened else self.expected

    def kept(self, student):
        path = self.out / "marks" / f"{student}.json"
        return [file["submission"] for file in json.loads(read(path))["files"]] if path.exists() else []

    def standing(self, student):
        sent = self.expected.sent.get(student, [])
        total, seen = self.expected.overrides.get(student, (None, None))
        if seen == len(sent):
            return "graded", total
        if not sent:
            return "missing", None
        return "graded" if seen is None else "needs_review", self.scores[sent[-1]]

    def check(self):
        sheet, uploaded = grades(self.out), rows(self.out / "upload" / "book.csv")
        records = json.loads(read(self.out / "results.json"))["students"]
        with zipfile.ZipFile(self.out / "upload" / "moodle-feedback.zip") if self.is_any_graded() else no_zip() as zip:
            returned = {name.partition("_")[0]: zip.read(name) for name in zip.namelist()}
        for number, record in enumerate(records):
            student = record["student"]
            (status, score), row = self.standing(student), sheet[student]
            counts, pdf = status == "graded", self.out / "feedback" / f"{student}.pdf"
            assert self.kept(student) == self.expected.sent.get(student, [])
            assert (record["status"], record["score" if counts else "provisional_score"]) == (status, score)
            assert (row["status"], row["score"]) == (status, f"{score:g}" if counts else "")
            assert uploaded[number]["Grade"] == (f"{score * 20 / 100:.2f}" if counts else "")
            assert returned.get(NAMES[number]) == (pdf.read_bytes() if counts else None)
            assert pdf.exists() == (status != "missing")
            if pdf.exists():
                self.check_feedback(student, score, pdf_text(pdf))

    def is_any_graded(self):
        return any(self.standing(student)[0] == "graded" for student in self.students)

    def check_feedback(self, student, score, page):
        assert f"{score:g} / 100" in page
        sent = self.expected.sent.get(student)
        if sent and self.scores[sent[-1]] < 100:  # the rule that gives the true value is part of full feedback only
            assert ("min(" not in read(self.out / "marks" / f"{student}.json")) == self.expected.is_withheld
            assert "min(" not in page or not self.expected.is_withheld


def no_zip():
    return zipfile.ZipFile(io.BytesIO(), "w")


@pytest.mark.parametrize("seed", range(TERMS))
def test_nothing_is_lost_in_a_term(tmp_path, seed):
    term = Term(tmp_path, seed)
    events = [term.add_student, term.new_files, term.new_files, term.old_files, term.override, term.withhold_or_release]
    for _ in range(EVENTS):
        term.rng.choice(events)()
        term.check()
