"""A lazy student, who hands in one fixed file whatever the variant, and searches for the file that scores most.

python tests/lazy.py [TRIES [SEED]] runs the search for each kind of exercise, and reports on variants it has not seen.
"""

import copy
import json
import random
import sys
from itertools import combinations
from statistics import mean

from classes import variants

from grader.reading.submission import read_submission
from grader.whole_file import mark_submission

NUMBERS = (0, 0.01, 0.1, 0.2, 0.5, 0.8, 0.9, 1, 1.41, 2, 2.24, 3, 4, 5, 6, 7, 8, 10, 12, 20, 100, -1, -5)


def mean_score(answer, exercises):
    submission = read_submission(json.dumps(answer))
    return mean(mark_submission(submission, [exercise]).score for exercise in exercises)


class Lazy:
    """Writes files from the names alone."""

    def __init__(self, exercise, rng):
        self.exercise, self.labels, self.rng = exercise, list(exercise.problem.labels), rng

    def number(self):
        return self.rng.choice(NUMBERS)

    def file(self):
        """Consistent work on a random tree, with made-up numbers or none."""
        joins, clusters, trees = [], [[label] for label in self.labels], {label: label for label in self.labels}
        is_chain = self.rng.random() < 0.5
        while len(clusters) > 1:
            a, b = clusters[-2:] if is_chain else self.rng.sample(clusters, 2)
            clusters = [each for each in clusters if each not in (a, b)] + [a + b]
            trees["".join(a + b)] = f"({trees[''.join(a)]}, {trees[''.join(b)]})"
            joins.append(("".join(a), "".join(b), ["".join(each) for each in clusters]))
        write = self._splits if self.exercise.problem.step_kind == "split" else self._merges
        answer = {"steps": write(joins), "dendrogram": trees[joins[-1][2][0]]}
        for question in self.exercise.ask.questions:
            answer[question.key] = self.reply(question, joins)
        return answer

    def reply(self, question, joins):
        if question.answer_type == "partition":
            return " + ".join(self.rng.choice(joins)[2])
        return self.rng.randint(1, 4) if question.answer_type == "choice" else self.number()

    def _merges(self, joins):
        """Each point has a value of its own, which every row repeats, so that rows follow from each other."""
        ranks = {label: round(0.1 * rank, 1) for rank, label in enumerate(reversed(self.labels))}
        has_rows, steps = self.rng.random() < 0.5, []
        for a, b, clusters in joins:
            row = {other: ranks[other[0]] for other in clusters[:-1] if has_rows}
            steps.append({"merge": f"{a} + {b}", "height": ranks[a[0]], "distances": row})
        return steps

    def _splits(self, joins):
        steps = []
        for a, b, _ in reversed(joins):
            rounds = [{"values": {}, "move": move} for move in (*min(a, b, key=len), "none")]
            steps.append({"split": a + b, "diameter": self.number(), "rounds": rounds, "into": f"{a} + {b}"})
        return steps

    def mutated(self, answer):
        answer = copy.deepcopy(answer)
        changes = (self.blank, self.renumber, self.miscopy, self.fill, self.lump, self.repeat, self.unasked, self.redo)
        for _ in range(self.rng.choice((1, 1, 2, 3))):
            if answer["steps"]:
                self.rng.choice(changes)(answer, self.rng.choice(answer["steps"]))
        return answer

    def blank(self, answer, step):
        holder = self.rng.choice([step, *(each for each in step.get("rounds") or ()), step.get("distances") or step])
        if holder:
            del holder[self.rng.choice(list(holder))]

    def renumber(self, answer, step):
        step["diameter" if "into" in step else "height"] = self.number()

    def miscopy(self, answer, step):
        if "merge" in step:
            a, b = self.rng.sample(self.labels, 2)
            step.setdefault("distances", {})[f"{a}-{b}"] = self.number()

    def fill(self, answer, step):
        """One number for a whole row or round. In the last row, the last height then repeats it."""
        number = self.number()
        if step.get("rounds"):
            self.rng.choice(step["rounds"])["values"] = dict.fromkeys(step.get("split", ""), number)
        elif "merge" in step:
            step["distances"] = {label: number for label in self.labels if label not in step["merge"]}
            later = answer["steps"][answer["steps"].index(step) + 1 :]
            for each in later[:1]:
                each["height"] = number

    def lump(self, answer, step):
        if "merge" in step:
            step["merge"] = " + ".join(self.rng.sample(self.labels, self.rng.randint(3, len(self.labels))))

    def repeat(self, answer, step):
        if self.rng.random() < 0.5:
            answer["steps"].remove(step)
        else:
            answer["steps"].insert(answer["steps"].index(step), copy.deepcopy(step))

    def unasked(self, answer, step):
        if self.rng.random() < 0.5:
            answer["distances"] = {f"{a}-{b}": self.number() for a, b in combinations(self.labels, 2)}
        elif "merge" in step:
            step["centre"] = [self.number(), self.number()]

    def redo(self, answer, step):
        fresh = self.file()
        key = self.rng.choice(list(fresh))
        answer[key] = fresh[key]


def best_file(exercises, tries, seed):
    """A quarter of the tries start afresh, and the rest change the best file so far."""
    lazy = Lazy(exercises[0], random.Random(seed))
    best, best_score = None, -1
    for attempt in range(tries):
        answer = lazy.file() if attempt < tries / 4 else lazy.mutated(best)
        if (score := mean_score(answer, exercises)) >= best_score:
            best, best_score = answer, score
    return best


def unseen_score(tries, seed=0, seen=8, unseen=30, **kind):
    """The best file for one set, and its mean score on another."""
    answer = best_file(variants(seen, seed + 1, **kind), tries, seed)
    return mean_score(answer, variants(unseen, seed + 2, **kind)), answer


KINDS = [
    *(
        {"method": method, "given": given, "ask": ask}
        for method in ("single", "complete", "average", "ward", "divisive")
        for given in ("points", "distances")
        for ask in ("usual", "heights", "questions")
    ),
    {"method": "single", "ask": "tree"},
    {"method": "complete", "given": "similarities"},
    {"method": "centroid", "ask": ["merges", "centres", "dendrogram"]},
    {"method": "average", "given": "sequences", "heights": "half", "ask": ["distances", "which_tree"]},
    {"method": "average", "given": "binary"},
]

if __name__ == "__main__":
    tries, seed = map(int, [*sys.argv[1:], *("400", "0")[len(sys.argv) - 1 :]])
    for kind in KINDS:
        score, answer = unseen_score(tries, seed, seen=30, unseen=100, **kind)
        print(f"{score:5.1f}  {kind}", *([json.dumps(answer)] if score > 20 else []), flush=True)
