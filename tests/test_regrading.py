"""An upgrade changes no mark by accident.

recorded_marks.txt is what the marker said of these messy answers, not an independent judgement. When a rule is
changed on purpose, run this file to record them again, read the differences, and say so in the changelog.
"""

import random
from pathlib import Path

import yaml
from support import METHODS, check, read

from exercises.exercise import Ask, Exercise
from exercises.questions.cophenetic import Cophenetic
from exercises.questions.cut_count import CutCount
from exercises.questions.cut_height import CutHeight
from grader.simulate import SLIPS, Behaviour, simulated_answer
from solutions_engine.exact import exact
from solutions_engine.problem import Problem

RECORDED = Path(__file__).with_name("recorded_marks.txt")
COUNT = 400
ANY_METHOD = ["used-manhattan", "squared-distances", "half-heights", "coarse-rounding", "no-decimals"]
MISCONCEPTIONS = {
    "merge": [*ANY_METHOD, "used-single", "used-average", "used-median", "unsquared-update", "grew-one-cluster"],
    "split": [*ANY_METHOD, "wrong-divisor", "wrong-subtrahend", "reversed-difference", "stopped-early", "not-widest"],
}
YAML_LOADER, YAML_DUMPER = getattr(yaml, "CBaseLoader", yaml.BaseLoader), getattr(yaml, "CDumper", yaml.Dumper)


def messy_answer(seed):
    rng = random.Random(seed)
    size, grid = rng.choice((4, 5, 6)), rng.choice((4, 4, 20, 200))
    points = tuple(divmod(place, grid) for place in rng.sample(range(grid * grid), size))
    method = rng.choice([*METHODS, *["divisive"] * 4])
    problem = Problem(method, tuple("ABCDEF"[:size]), points)
    problem = problem._replace(ward_height="increase") if method == "ward" and seed % 2 else problem
    ask = Ask(steps=rng.choice((None, None, None, 2)), questions=(CutHeight(exact(2)), CutCount(2), Cophenetic(5)))
    misconception = rng.choice(("", "", rng.choice(MISCONCEPTIONS[problem.step_kind])))
    behaviour = Behaviour(rng.choice(("exact", "rounding", "truncating")), rng.choice(SLIPS), misconception)
    answer = yaml.load(simulated_answer([Exercise(problem, ask)], behaviour, rng), YAML_LOADER)
    for _ in range(rng.randint(1, 3)):
        if answer["steps"]:
            disturb(answer["steps"], problem.labels, rng)
    return yaml.dump(answer, Dumper=YAML_DUMPER, sort_keys=False, width=1000, allow_unicode=True)


def disturb(steps, labels, rng):
    """Drop, repeat or swap a step or round, or spoil one of its lines."""
    step = rng.choice(steps)
    listed = step["rounds"] if isinstance(step.get("rounds"), list) and step["rounds"] and rng.random() < 0.4 else steps
    at, kind = rng.randrange(len(listed)), rng.randrange(6)
    if kind == 0:
        del listed[at]
    elif kind == 1:
        listed.insert(at, dict(listed[at]))
    elif kind == 2:
        listed[at : at + 2] = listed[at : at + 2][::-1]
    else:
        a, b, c = rng.sample(labels, 3)
        spoilt = rng.choice(("", "", "??", "7", a, f"{a} + {b}", f"{a}{b} + {c}", f"{a} + {b} + {c}"))
        listed[at][rng.choice(list(listed[at]))] = spoilt


def record(seed):
    """The score, a letter for each verdict, and what the student is told of each slip and of the first blank."""
    result = check(messy_answer(seed))
    marks = result["marks"]
    letters = "".join(mark["verdict"][0] for mark in marks)
    told = [mark for mark in marks if mark["verdict"] in ("wrong", "unreadable") and not mark["diagnosis"]]
    told += [mark for mark in marks if mark["verdict"] == "missing"][:1]
    return [
        f"{seed}: {result['score']} {' '.join([result['status'], *result['flags']])} {letters}",
        *(f"  {each['code']}: {each['explanation']}" for each in result["exercises"][0]["diagnoses"]),
        *(f"  {each['code']} costs {each['points']}" for each in result["deductions"]),
        *(f"  step {mark['step']}: {mark['message']}" for mark in told),
    ]


def records():
    return (line for seed in range(COUNT) for line in record(seed))


def test_messy_answers_get_the_marks_that_were_recorded():
    recorded = iter(read(RECORDED).splitlines())
    for line in records():
        assert line == next(recorded)
    assert not list(recorded)


def test_the_record_is_of_answers_that_could_be_read():
    scores = [float(line.split()[1]) for line in read(RECORDED).splitlines() if not line.startswith(" ")]
    assert sorted(scores)[COUNT // 2] > 60


if __name__ == "__main__":
    RECORDED.write_bytes("".join(f"{line}\n" for line in records()).encode())
