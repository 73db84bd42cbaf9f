"""Clustering from the definitions, in SymPy. It shares no code with the product."""

from itertools import combinations

import sympy


def distance(p, q, metric="euclidean"):
    p, q = sympy.Matrix(p), sympy.Matrix(q)
    if metric == "cosine":
        return 1 - p.dot(q) / (p.norm() * q.norm())
    order = {"manhattan": 1, "chebyshev": sympy.oo}.get(metric, 2)
    return (p - q).norm(order) ** (2 if metric == "sqeuclidean" else 1)


def same(a, b):
    return sympy.expand(a - b) == 0


def best(values, pick):
    top = pick(values.values(), key=lambda value: sympy.N(value, 40))
    return [key for key, value in values.items() if same(value, top)]


def leaves(tree):
    return (tree,) if isinstance(tree, int) else tuple(sorted(leaves(tree[0]) + leaves(tree[1])))


def shares(tree):
    """Each point's weight when every join counts its two sides equally."""
    return (
        {tree: sympy.S.One} if isinstance(tree, int) else {i: w / 2 for side in tree for i, w in shares(side).items()}
    )


def between(a, b, points, method, table):
    pairs = [table[i, j] for i in leaves(a) for j in leaves(b)]
    if method in ("single", "complete"):
        return (min if method == "single" else max)(pairs, key=lambda value: sympy.N(value, 40))
    if method == "average":
        return sum(pairs) / len(pairs)
    if method == "weighted":
        return sum(v * w * table[i, j] for i, v in shares(a).items() for j, w in shares(b).items())

    def centre(weights):
        return sum((w * sympy.Matrix(points[i]) for i, w in weights.items()), sympy.zeros(len(points[0]), 1))

    def mean(members):
        return centre(dict.fromkeys(members, sympy.Rational(1, len(members))))

    def sse(members):
        return sum((sympy.Matrix(points[i]) - mean(members)).norm() ** 2 for i in members)

    if method == "ward":
        return sympy.sqrt(2 * (sse(leaves((a, b))) - sse(leaves(a)) - sse(leaves(b))))
    return (centre(shares(a)) - centre(shares(b)) if method == "median" else mean(leaves(a)) - mean(leaves(b))).norm()


def table_of(points, metric):
    table = {(i, j): distance(points[i], points[j], metric) for i, j in combinations(range(len(points)), 2)}
    return table | {(j, i): value for (i, j), value in table.items()}


def merge_paths(points, method, metric="euclidean"):
    """Every legal path, as a list of (the members of the new cluster, its height)."""
    table = table_of(points, metric)

    def onwards(trees):
        if len(trees) == 1:
            yield []
            return
        values = {pair: between(*pair, points, method, table) for pair in combinations(trees, 2)}
        for pair in best(values, min):
            for rest in onwards([tree for tree in trees if tree not in pair] + [pair]):
                yield [(leaves(pair), values[pair]), *rest]

    return list(onwards(list(range(len(points)))))


def split_paths(points, metric="euclidean"):
    """Every legal DIANA path, as a list of (the members of the cluster split, its diameter)."""
    table = table_of(points, metric)

    def average(i, group):
        others = [j for j in group if j != i]
        return sum(table[i, j] for j in others) / len(others) if others else 0

    def halves(rest, splinter):
        gains = {i: average(i, rest) - average(i, splinter) for i in rest}
        top = best(gains, max)
        if len(rest) == 1 or (splinter and (same(gains[top[0]], 0) or gains[top[0]] < 0)):
            return {frozenset((rest, splinter))}
        return {h for i in top for h in halves(tuple(j for j in rest if j != i), tuple(sorted((*splinter, i))))}

    def onwards(clusters):
        widths = {c: max(table[pair] for pair in combinations(c, 2)) for c in clusters if len(c) > 1}
        if not widths:
            yield []
        for cluster in best(widths, max) if widths else ():
            for split in halves(cluster, ()):
                for rest in onwards([c for c in clusters if c != cluster] + list(split)):
                    yield [(cluster, widths[cluster]), *rest]

    return list(onwards([tuple(range(len(points)))]))
