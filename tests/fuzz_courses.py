"""The fuzzer's targets among an instructor's files: configs, rosters, overrides, marks, gradebooks and downloads."""

import io
import tempfile
from functools import cache
from pathlib import Path

import openpyxl
from damage import mutated

from exercises.files.csv_tables import saved_text
from exercises.sets.config import read_config
from exercises.sets.problem_set import load_set
from exercises.sets.roster import read_roster
from grader.classroom.gradebook import read_gradebook
from grader.classroom.identity import Directory
from grader.classroom.lms import origin_of
from grader.classroom.overrides.marks_sheet import load_marks
from grader.classroom.overrides.reading import read_decisions

STORED = Path(__file__).parent / "stored" / "release-0.3"
CONFIG = """\
title: Homework 3
versions: 4
rubric: {weights: {merges: 50}, penalties: {half-heights: 0.1}, follow_through: 0.5, decimals: 3}
exercises:
  - {method: single, size: 6, points: 12.5, grid: 20, features: [chaining], ask: [cut_height, compare: [complete]]}
  - problem:
      tree: "((A, B) @ 2, (C, D) @ 3.5) @ 6"
    ask: [cophenetic: [A, C], cut_height: 2.5]
"""
ROSTER = 'Class list\nid,name,email\ns001,Ada Okafor,ada@example.edu\n007,"Lind, Bo",bo@example.edu\n'
OVERRIDES = """\
s001: {accept: true, follow_through: true, reason: Their own.}
s002: {total: 17/20, reason: On paper.}
s003:
  parts: {3 merges: 50%, 2: 4.5}
  comments: {5 explain: Say which.}
  adjust: -5
  reason: One day late.
s004: {file: late.yaml, comment: Sent by mail.}
"""
MARKS = "student,name,exercise 1,2 cut,total,comment\ns001,,12.5,1,,Good\ns002,,,,17/20,\ns003,,-,,,\n"
GRADEBOOKS = (
    'Student,ID,SIS User ID,Section,HW (55)\n Points Possible,,,,20.00\n"Okafor, Ada",41,s001,A,3\n',
    'Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 7,Ada Okafor,Submitted - 2 days late,,"20,00"\n',
    "Last Name,First Name,Username,HW [Total Pts: 20 Score] |66\nOkafor,Ada,ada,\n",
    "OrgDefinedId,Username,HW Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator\n#s001,#ada,,#\n",
)
DOWNLOADED = (
    "okaforada_LATE_41_881_answer-1.yaml",
    "Ada Okafor_7_assignsubmission_file/answer.yaml",
    "HW_ada_attempt_2026-03-02-18-31-00_answer.yaml",
    "13001-80500 - Ada Okafor - Mar 2, 2026 631 PM/answer.yaml",
    "130-805 - Ada Okafor - 02.03.2026 1831 - answer.yaml",
)


@cache
def stored_set():
    problem_set = load_set(STORED / "set")
    return problem_set, Directory(problem_set.students)


@cache
def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["A", 1.5, 2])
    book.save(file)
    return file.getvalue()


def from_a_file(read, text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        path.write_text(text, "utf-8-sig")
        read(path)


def configs(rng):
    read_config(mutated(rng, rng.choice((CONFIG, (STORED / "config.yaml").read_text()))).encode(), STORED / "absent")


def rosters(rng):
    read_roster(mutated(rng, ROSTER))


def overrides(rng):
    read_decisions(mutated(rng, OVERRIDES), *stored_set())


def marks_sheets(rng):
    from_a_file(lambda path: load_marks(path, *stored_set(), {}, "utf-8"), mutated(rng, MARKS))


def gradebooks(rng):
    from_a_file(lambda path: read_gradebook(path, "HW", encoding="utf-8"), mutated(rng, rng.choice(GRADEBOOKS)))


def downloaded_names(rng):
    origin_of(mutated(rng, rng.choice(DOWNLOADED)))


def saved_bytes(rng):
    data = bytearray(rng.choice((workbook(), ROSTER.encode("utf-16"), ROSTER.encode())))
    for _ in range(rng.randint(1, 4)):
        data[rng.randrange(len(data))] = rng.randrange(256)
    saved_text(bytes(data))


TARGETS = (configs, configs, rosters, overrides, marks_sheets, gradebooks, downloaded_names, saved_bytes)
