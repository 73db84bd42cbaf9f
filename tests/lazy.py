"""A lazy student, who hands in one fixed file whatever the variant, and searches for the file that scores most.

python tests/lazy.py [TRIES [SEED [WORD ...]]] searches each kind of exercise that has those words. It gives the best
file's mean score on variants that it has not seen, and how much of that is follow-through. The rest is luck.
"""

import copy
import json
import random
import re
import sys
from itertools import combinations
from statistics import mean

from classes import sheets

from grader.reading.submission import read_submission
from grader.whole_file import mark_submission
from solutions_engine.solve import solve

NUMBERS = (0, 0.01, 0.1, 0.2, 0.5, 0.8, 0.9, 1, 1.41, 2, 2.24, 3, 4, 5, 6, 7, 8, 10, 12, 20, 100, -1, -5)
FIRST_LOOK = 5  # variants on which a file must beat the best so far, before it is tried on all


def marked(answer, variants):
    submission = read_submission(json.dumps({"exercises": [answer] * len(variants[0])}))
    return [mark_submission(submission, parts) for parts in variants]


def percent(results):
    return 100 * mean(result.score / result.max_score for result in results)


def percent_followed(results):
    marks = [mark for result in results for part in result.exercises for mark in part.marks]
    followed = sum(mark.points for mark in marks if mark.verdict == "follow_through")
    return 100 * followed / sum(result.max_score for result in results)


class Lazy:
    """Writes files from the names alone, and from the heights that other students' solutions have."""

    def __init__(self, exercises, rng):
        self.exercise, self.labels, self.rng = exercises[0], list(exercises[0].problem.labels), rng
        self.heights = [[round(float(join.height), 2) for join in solve(each.problem).joins] for each in exercises]

    def number(self):
        return self.rng.choice(self.rng.choice((NUMBERS, self.rng.choice(self.heights))))

    def file(self):
        """Consistent work on a random tree, with made-up numbers or none."""
        joins, clusters = [], [[label] for label in self.labels]
        is_chain = self.rng.random() < 0.5
        while len(clusters) > 1:
            a, b = self.rng.sample(clusters, 2)
            if is_chain:  # of the last three, any two may merge
                a, b = clusters[-2:] if len(clusters) > 3 else (a, b)
            clusters = [each for each in clusters if each not in (a, b)] + [a + b]
            joins.append(("".join(a), "".join(b), ["".join(each) for each in clusters]))
        heights = self.rng.choice((self.rng.choice(self.heights), [self.number()] * len(joins), None))
        write = self._splits if self.exercise.problem.step_kind == "split" else self._merges
        answer = {"steps": write(joins, heights), "dendrogram": self._dendrogram(joins, heights)}
        for question in self.exercise.ask.questions:
            answer[question.key] = self.reply(question, joins, heights)
        return answer

    def _dendrogram(self, joins, heights):
        trees = {label: label for label in self.labels}
        has_heights = heights and (self.exercise.ask.tree_heights or self.rng.random() < 0.2)
        for index, (a, b, _) in enumerate(joins):
            trees[a + b] = f"({trees[a]}, {trees[b]})" + (f"@{heights[index]}" if has_heights else "")
        return trees[a + b]

    def reply(self, question, joins, heights):
        if question.answer_type == "partition":
            return " + ".join(self.rng.choice(joins)[2])
        if question.answer_type == "choice":
            return self.rng.randint(1, 4)
        return self.rng.choice(heights) if heights else self.number()

    def _merges(self, joins, heights):
        """Each point has a value of its own, which every row repeats, so that rows follow from each other."""
        ranks = {label: round(0.1 * rank, 1) for rank, label in enumerate(reversed(self.labels))}
        has_rows, steps = self.rng.random() < 0.5, []
        for index, (a, b, clusters) in enumerate(joins):
            row = {other: ranks[other[0]] for other in clusters[:-1] if has_rows}
            height = heights[index] if heights else ranks[a[0]]
            steps.append({"merge": f"{a} + {b}", "height": height, "distances": row})
        return steps

    def _splits(self, joins, heights):
        steps = []
        for index, (a, b, _) in reversed(list(enumerate(joins))):
            rounds = [{"values": {}, "move": move} for move in (*min(a, b, key=len), "none")]
            diameter = heights[index] if heights else self.number()
            steps.append({"split": a + b, "diameter": diameter, "rounds": rounds, "into": f"{a} + {b}"})
        return steps

    def mutated(self, answer):
        answer = copy.deepcopy(answer)
        changes = (self.blank, self.renumber, self.miscopy, self.fill, self.lump, self.repeat, self.centre, self.redo)
        changes += (self.restart, self.redraw)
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

    def centre(self, answer, step):
        if "merge" in step:
            step["centre"] = [self.number(), self.number()]

    def restart(self, answer, step):
        """A starting matrix of a few numbers, or of one."""
        numbers = [self.number() for _ in range(self.rng.choice((1, 5)))]
        answer["distances"] = {f"{a}-{b}": self.rng.choice(numbers) for a, b in combinations(self.labels, 2)}

    def redraw(self, answer, step):
        def height(match):
            return f"@{self.number()}" if self.rng.random() < 0.3 else match[0]

        answer["dendrogram"] = re.sub(r"@[-.\d]+", height, answer["dendrogram"])

    def redo(self, answer, step):
        fresh = self.file()
        key = self.rng.choice(list(fresh))
        answer[key] = fresh[key]


def best_file(variants, tries, seed):
    """A quarter of the tries start afresh, and the rest change the best file so far."""
    rng = random.Random(seed)
    lazy = Lazy([parts[0] for parts in variants], rng)
    best = lazy.file()
    best_results = marked(best, variants)
    for attempt in range(tries):
        answer = lazy.file() if attempt < tries / 4 else lazy.mutated(best)
        some = rng.sample(range(len(variants)), FIRST_LOOK)
        if percent(marked(answer, [variants[i] for i in some])) > percent([best_results[i] for i in some]):
            results = marked(answer, variants)
            if percent(results) > percent(best_results):
                best, best_results = answer, results
    return best


def unseen_results(tries, seed=0, seen=8, unseen=30, **kind):
    """The best file for one set, and how it is marked on another."""
    answer = best_file(sheets(seen, seed + 1, **kind), tries, seed)
    return answer, marked(answer, sheets(unseen, seed + 2, **kind))


KINDS = [
    *(
        {"method": method, "given": given, "ask": ask, "size": size}
        for size in (4, 6)
        for method in ("complete", "single", "divisive")
        for given in ("distances", "points")
        for ask in ("heights", "usual")
    ),
    *({"method": method, "given": "distances", "ask": "heights", "size": 5} for method in ("complete", "single")),
    *({"method": method, "ask": "questions"} for method in ("average", "divisive")),
    {"method": "ward", "given": "distances"},
    {"method": "single", "ask": "tree"},
    {"method": "single", "ask": "two steps"},
    {"method": "weighted", "ask": "no rows", "dimensions": 1},
    {"method": "median", "ask": "no start"},
    {"method": "centroid", "ask": ["merges", "centres", "dendrogram"]},
    {"method": "ward", "ward_height": "total", "ask": ["tree_heights"]},
    *({"method": "complete", "metric": metric} for metric in ("manhattan", "chebyshev", "sqeuclidean", "cosine")),
    *({"method": "complete", "given": given} for given in ("similarities", "sequences", "binary", "counts")),
    {"method": "average", "given": "binary", "metric": "matching"},
    {"method": "average", "given": "sequences", "heights": "half", "ask": ["distances", "which_tree"]},
    {"method": "complete", "given": "distances", "ask": ["dendrogram", "cut_count", "cut_height", "cophenetic"]},
    {"method": "complete", "given": "distances", "ask": ["merges", "dendrogram", {"compare": "single"}]},
    {"method": "single", "ask": ["merges", "dendrogram", {"explain": "Why is it a chain?"}]},
    {"method": "average", "given": "distances", "ask": ["which_method"]},
    {"given": "tree", "ask": ["merges", "cut_count", "cut_height", "cophenetic"]},
    {"given": "tree", "ask": ["which_cut", "same_tree"]},
]

if __name__ == "__main__":
    tries, seed = map(int, [*sys.argv[1:3], *("400", "0")[len(sys.argv) - 1 :]])
    for kind in (kind for kind in KINDS if all(word in str(kind) for word in sys.argv[3:])):
        answer, results = unseen_results(tries, seed, seen=40, unseen=200, **kind)
        shown = [json.dumps(answer)] if percent(results) > 20 else []
        print(f"{percent(results):5.1f} {percent_followed(results):5.1f}  {kind}", *shown, flush=True)
