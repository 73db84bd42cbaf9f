"""Students with a pencil and a calculator. They work in plain floats, and share no code with the product."""

import math
import random
from dataclasses import dataclass
from itertools import combinations
from statistics import mean

METRICS = {
    "euclidean": math.dist,
    "sqeuclidean": lambda p, q: sum((a - b) ** 2 for a, b in zip(p, q, strict=True)),
    "manhattan": lambda p, q: sum(abs(a - b) for a, b in zip(p, q, strict=True)),
    "chebyshev": lambda p, q: max(abs(a - b) for a, b in zip(p, q, strict=True)),
    "summed": lambda p, q: abs(sum(p) - sum(q)),
}
# From the distances of a third cluster to the two that merge, the distance between those, and the three sizes.
UPDATES = {
    "single": lambda x, y, d, a, b, c: min(x, y),
    "complete": lambda x, y, d, a, b, c: max(x, y),
    "average": lambda x, y, d, a, b, c: (a * x + b * y) / (a + b),
    "weighted": lambda x, y, d, a, b, c: (x + y) / 2,
    "centroid": lambda x, y, d, a, b, c: (a * x + b * y) / (a + b) - a * b * d / (a + b) ** 2,
    "median": lambda x, y, d, a, b, c: (x + y) / 2 - d / 4,
    "ward": lambda x, y, d, a, b, c: ((a + c) * x + (b + c) * y - c * d) / (a + b + c),
}
ON_SQUARES = ("centroid", "median", "ward")


@dataclass
class Student:
    method: str
    metric: str = "euclidean"
    places: int = 2
    truncates: bool = False
    keeps_digits: bool = False  # the calculator holds what the page does not show
    recopies: bool = False  # each step has the whole matrix
    route: str = "formula"  # or "pairs": back to the start for each row; or "centres", rounded and written down
    squares: bool = True  # False: the formula for squares is used on the values as they stand
    height: str = "value"  # or half, square, increase, total
    difference: str = "right"  # or reversed, counts-itself, to-first, sums
    slip: str = ""  # start, row or height: one value, once
    seed: int = 0

    def answer(self, labels, points=None, matrix=None):
        """`matrix` has a value for each pair of labels, as a frozenset."""
        self.rng, self.total = random.Random(self.seed), 0
        size = len(labels)
        rows = size if self.method == "divisive" else math.comb(size - 1, 2)
        self.until_slip = self.rng.randrange({"start": math.comb(size, 2), "row": rows}.get(self.slip, size - 1))
        self.centres = dict(zip(labels, points, strict=True)) if points else {}
        self.cells, answer = dict(matrix or {}), {}
        if points:
            for a, b in combinations(labels, 2):
                self.cells[frozenset((a, b))] = self.kept(
                    METRICS[self.metric](self.centres[a], self.centres[b]), "start"
                )
            answer["distances"] = self.table(labels)
        self.trees = {label: label for label in labels}
        answer["steps"] = list(self.splits(labels) if self.method == "divisive" else self.merges(list(labels)))
        return answer | {"dendrogram": self.drawn("".join(labels))}

    def shown(self, value):
        scaled = round(value * 10**self.places, 7)
        whole = math.trunc(scaled) if self.truncates else math.copysign(math.floor(abs(scaled) + 0.5), scaled)
        return round(whole / 10**self.places, self.places)

    def kept(self, value, kind=""):
        if kind and kind == self.slip:
            self.until_slip -= 1
            if self.until_slip == -1:
                value += max(1, abs(value) * self.rng.uniform(0.1, 0.3)) * (
                    self.rng.choice((1, -1)) if value > 2 else 1
                )
        return value if self.keeps_digits else self.shown(value)

    def between(self, a, b):
        return self.cells[frozenset((a, b))]

    def table(self, clusters):
        return {a: {b: self.shown(self.between(a, b)) for b in clusters[:i]} for i, a in enumerate(clusters) if i}

    def drawn(self, cluster):
        return cluster if len(cluster) == 1 else "({}, {})".format(*map(self.drawn, self.trees[cluster]))

    def best(self, options, value):
        top = max(map(value, options))
        return self.rng.choice([option for option in options if value(option) > top - 1e-9])

    def height_of(self, value):
        self.total += self.kept(value**2 / 2)
        heights = {"value": value, "half": value / 2, "square": value**2, "increase": value**2 / 2, "total": self.total}
        return self.shown(self.kept(heights[self.height], "height"))

    def merges(self, clusters):
        while len(clusters) > 1:
            a, b = self.best(list(combinations(clusters, 2)), lambda pair: -self.between(*pair))
            new = "".join(sorted(a + b))
            step = {"merge": f"{a} + {b}", "height": self.height_of(self.between(a, b))}
            self.trees[new] = a, b
            clusters = [each for each in clusters if each not in (a, b)]
            if self.route == "centres":
                m, n = (1, 1) if self.method == "median" else (len(a), len(b))
                pairs = zip(self.centres[a], self.centres[b], strict=True)
                self.centres[new] = [self.kept((m * x + n * y) / (m + n)) for x, y in pairs]
                step["centre"] = list(map(self.shown, self.centres[new]))
            for other in clusters:
                self.cells[frozenset((new, other))] = self.kept(self.updated(a, b, new, other), "row")
            row = {other: self.shown(self.between(new, other)) for other in clusters}
            clusters.append(new)
            yield step | ({"distances": self.table(clusters) if self.recopies else row} if row else {})

    def updated(self, a, b, new, other):
        if self.route == "pairs":
            combine = {"single": min, "complete": max, "average": mean}[self.method]
            return combine(self.between(p, q) for p in new for q in other)
        if self.route == "centres":
            factor = 2 * len(new) * len(other) / len(new + other) if self.method == "ward" else 1
            return METRICS[self.metric](self.centres[new], self.centres[other]) * math.sqrt(factor)
        power = 2 if self.method in ON_SQUARES and self.squares else 1
        old = (self.between(*pair) ** power for pair in ((a, other), (b, other), (a, b)))
        return max(0, UPDATES[self.method](*old, len(a), len(b), len(other))) ** (1 / power)

    def splits(self, labels):
        def width(cluster):
            return max(self.between(*pair) for pair in combinations(cluster, 2))

        waiting = ["".join(labels)]
        while waiting:
            cluster = self.best(waiting, width)
            rest, moved, rounds = cluster, "", []
            while len(cluster) > 2 and len(rest) > 1:
                values = {point: self.kept(self.pull(point, rest, moved), "row") for point in rest}
                point = self.best(list(rest), values.get)
                stops = moved and values[point] <= 1e-9
                rounds.append(
                    {"values": {p: self.shown(v) for p, v in values.items()}, "move": "none" if stops else point}
                )
                if stops:
                    break
                rest, moved = rest.replace(point, ""), moved + point
            halves = self.trees[cluster] = (rest, "".join(sorted(moved))) if moved else tuple(cluster)
            waiting = [each for each in (*waiting, *halves) if each != cluster and len(each) > 1]
            step = {"split": cluster, "diameter": self.height_of(width(cluster)), "into": " + ".join(halves)}
            yield step | ({"rounds": rounds} if rounds else {})

    def pull(self, point, rest, moved):
        near = [self.between(point, other) for other in rest if other != point]
        far = [self.between(point, other) for other in moved] or [0]
        if self.difference == "sums":
            return sum(near) - sum(far)
        to_rest = self.kept(mean([*near, 0] if self.difference == "counts-itself" else near))
        to_moved = self.kept(far[0] if self.difference == "to-first" else mean(far))
        return to_moved - to_rest if self.difference == "reversed" and moved else to_rest - to_moved


def answer_to(exercise, **habits):
    problem = exercise.problem
    student = Student(**{"method": problem.method, "places": exercise.decimals} | habits)
    if problem.points is not None:
        return student.answer(problem.labels, [list(map(float, point)) for point in problem.points])
    pairs = combinations(enumerate(problem.labels), 2)
    matrix = {frozenset((a, b)): float(problem.start[1 << i | 1 << j]) for (i, a), (j, b) in pairs}
    return student.answer(problem.labels, matrix=matrix)
