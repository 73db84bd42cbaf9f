"""What is said of the whole class."""

import json
import re
from datetime import datetime

import pytest
from support import make_set, pdf_text, read, simulated, write

import dendrograde
from exercises.sets.problem_set import load_set
from grader.simulate import misconceptions

LABELS = ["Kiwi", "Lime", "Mango", "Nashi", "Olive", "Papaya"]


def class_with_every_misconception(folder, *methods):
    """One student for each misconception of the first exercise, and two who only slip."""
    issued = make_set(folder, *({"method": each, "labels": LABELS} for each in methods), count=24, versions=2)
    codes = misconceptions(load_set(issued).exercises("A")[0].problem)
    behaviours = [{"slip": "start update"}] * 2 + [{"misconception": code, "slip": "update"} for code in codes]
    for number, behaviour in enumerate(behaviours[:24], 1):
        write(folder / "in" / f"s{number:03}.yaml", simulated(issued, f"s{number:03}", number, **behaviour))
    return issued


@pytest.mark.parametrize("method", ["average", "ward", "divisive"])
def test_while_values_are_withheld_the_class_files_quote_no_work(tmp_path, method):
    issued, out = class_with_every_misconception(tmp_path, method), tmp_path / "out"

    def quotes():
        records = json.loads(read(out / "results.json"))["students"]
        words = [str(record[key]) for record in records for key in ("misconceptions", "diagnosed", "odd_errors")]
        report = pdf_text(out / "report.pdf").partition("Misconceptions")[2].partition("Was any variant")[0]
        return [re.findall(rf"{'|'.join(LABELS)}|√\d|\d\.\d", text) for text in (" ".join(words), report)]

    dendrograde.grade(issued, tmp_path / "in", out, withhold_until=datetime(2999, 1, 1))
    assert quotes() == [[], []]
    dendrograde.grade(issued, None, out, release=True)
    assert all(quotes())


def test_every_misconception_is_listed_with_its_exercise(tmp_path):
    issued = class_with_every_misconception(tmp_path, "average", "complete")
    records = dendrograde.grade(issued, tmp_path / "in", tmp_path / "out", pdf=False)["students"]
    graded = [record for record in records if record["status"] == "graded"]
    found = {(name, code) for record in graded for name, codes in record["diagnosed"].items() for code in codes}
    listed = re.findall(r"In exercise (\d)\.", read(tmp_path / "out" / "report.html"))
    assert len(found) > 8 and sorted(listed) == sorted(name for name, _ in found)
