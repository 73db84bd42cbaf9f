"""Every promise about variants, checked from the stored set with SciPy and plain floats."""

import json
import os
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform
from support import METHODS, make_set, read

import dendrograde

COUNT = int(os.environ.get("VARIANTS", 25))  # VARIANTS=200 is the full check
MODES = [
    *({"method": method} for method in METHODS),
    *({"method": "single", "size": size} for size in (3, 4, 12, 20)),
    {"method": "ward", "size": 12, "dimensions": 3},
    {"method": "divisive", "size": 12, "dimensions": 1, "distances": "integer"},
    {"method": "centroid", "dimensions": 1},
    *({"method": "average", "metric": metric} for metric in ("manhattan", "chebyshev", "sqeuclidean", "cosine")),
    {"method": "single", "size": 10, "metric": "manhattan", "distances": "integer"},
    *({"method": "single", "size": size, "distances": "integer"} for size in (4, 6, 7)),
    {"method": "complete", "size": 5, "dimensions": 3, "distances": "integer"},
    *(
        {"method": m, "size": n, "distances": "integer-merges"}
        for m, n in (("single", 6), ("single", 12), ("complete", 7))
    ),
    {"method": "average", "given": "distances"},
    {"method": "ward", "given": "distances"},
    {"method": "complete", "given": "similarities"},
    *({"method": method, "ties": "require"} for method in ("single", "average", "divisive")),
    {"method": "median", "ties": "allow"},
    *({"method": "single", "size": 7, "features": [feature]} for feature in ("chaining", "outlier")),
    {"method": "centroid", "features": ["inversion"]},
    {"method": "single", "grid": 30, "ask": ["cut_height", "cut_count", "cophenetic", {"compare": "complete"}]},
]


def key_of(folder):
    return json.loads(read(folder / "private" / "key.json"))


def matrix_of(problem, metric=None):
    if "points" in problem:
        return squareform(
            pdist(list(problem["points"].values()), (metric or problem["metric"]).replace("manhattan", "cityblock"))
        )
    rows = problem.get("distances") or problem["similarities"]
    values = np.array([[eval(str(cell), {"sqrt": np.sqrt}) for cell in row] for row in rows], dtype=float)
    return 1 - values if "similarities" in problem else values


def merge_leads(matrix, method):
    """At each step, how far the runner-up is behind."""
    table = {frozenset((i, j)): matrix[i, j] for i, j in combinations(range(len(matrix)), 2)}
    sizes = dict.fromkeys(range(len(matrix)), 1)
    for new in range(len(matrix), 2 * len(matrix) - 2):
        (best, between), (_, second), *_ = sorted(table.items(), key=lambda item: item[1])
        yield second - between
        a, b = best
        m, n = sizes.pop(a), sizes.pop(b)
        for c, k in sizes.items():
            x, y = table[frozenset((a, c))], table[frozenset((b, c))]
            table[frozenset((new, c))] = {
                "single": min(x, y),
                "complete": max(x, y),
                "average": (m * x + n * y) / (m + n),
                "weighted": (x + y) / 2,
                "centroid": abs((m * x * x + n * y * y) / (m + n) - m * n * between**2 / (m + n) ** 2) ** 0.5,
                "median": abs((x * x + y * y) / 2 - between**2 / 4) ** 0.5,
                "ward": abs(((m + k) * x * x + (n + k) * y * y - k * between**2) / (m + n + k)) ** 0.5,
            }[method]
        sizes[new] = m + n
        table = {pair: value for pair, value in table.items() if not pair & best}


def split_leads(matrix, widths=None):
    """How far each decision is from going another way. Each split's diameter is added to `widths`."""
    clusters = [list(range(len(matrix)))]
    while clusters:
        clusters.sort(key=lambda c: matrix[np.ix_(c, c)].max())
        yield from np.diff([matrix[np.ix_(c, c)].max() for c in clusters[-2:]])
        rest, splinter = clusters.pop(), []
        if widths is not None:
            widths.append(round(matrix[np.ix_(rest, rest)].max(), 6))
        while len(rest) > 1 and len(rest + splinter) > 2:
            gains = sorted(
                (matrix[i, rest].sum() / (len(rest) - 1) - (matrix[i, splinter].mean() if splinter else 0), i)
                for i in rest
            )
            yield abs(gains[-1][0])
            if gains[-1][0] <= 0:
                break
            yield gains[-1][0] - gains[-2][0]
            rest.remove(gains[-1][1])
            splinter.append(gains[-1][1])
        clusters += [half for half in (rest, splinter) if len(half) > 1 and splinter]


def diameters(matrix):
    widths = []
    list(split_leads(matrix, widths))
    assert len(widths) == len(matrix) - 1
    return tuple(widths)


def is_whole(values):
    return np.allclose(values, np.rint(values), rtol=0, atol=1e-9)


def check_linkage(mode, problem, matrix, unit):
    method = mode["method"]
    tree = linkage(squareform(matrix, checks=False), method)
    heights = tree[:, 2]
    assert mode.get("distances") != "integer-merges" or is_whole(heights)
    if len(matrix) > 4 and "ties" not in mode:
        rivals = [
            linkage(squareform(matrix, checks=False), m)
            for m in {"single", "complete", "average", "weighted"} - {method}
        ]
        if mode.get("dimensions") == 1:
            rivals = [linkage(squareform(matrix), m) for m in {"single", "complete"} - {method}]
        elif "points" in problem:
            rivals.append(
                linkage(
                    squareform(matrix_of(problem, "manhattan" if problem["metric"] == "euclidean" else "euclidean")),
                    method,
                )
            )
        assert all(np.abs(cophenet(rival) - cophenet(tree)).max() > 2 * unit for rival in rivals)
    features, size = mode.get("features", []), len(matrix)
    assert "inversion" not in features or (np.diff(heights) < 0).any()
    assert "outlier" not in features or (tree[-1, 0] < size and heights[-1] >= 1.5 * heights[-2] - 1e-9)
    assert "chaining" not in features or ((tree[:, 0] < size) & (tree[:, 1] >= size)).sum() >= size // 2
    return tuple(np.round(heights, 6))


@pytest.mark.parametrize("mode", MODES, ids=lambda mode: "-".join(str(value) for value in mode.values()))
def test_every_variant_keeps_its_promises(mode, tmp_path):
    folder = make_set(tmp_path, mode, count=COUNT)
    key = key_of(folder)
    shapes, heights = set(), set()
    for first, *_ in key["variants"].values():
        problem, unit = first["problem"], 10 ** -first["decimals"]
        matrix = matrix_of(problem)
        assert len(matrix) == mode.get("size", 6) and squareform(matrix, checks=False).min() > unit
        assert mode.get("distances") != "integer" or is_whole(matrix)
        if "points" in problem:
            points = np.array(list(problem["points"].values()))
            assert points.dtype == int and points.min() >= 0 and points.max() <= key["plans"][0]["grid"]
            assert points.shape[1] == mode.get("dimensions", 2)
            assert np.linalg.matrix_rank(points - points[0]) >= min(2, points.shape[1])
        lead = min(split_leads(matrix) if mode["method"] == "divisive" else merge_leads(matrix, mode["method"]))
        assert {"forbid": lead > 2.9 * unit, "require": lead < 1e-9, "allow": True}[mode.get("ties", "forbid")]
        shapes.add(tuple(np.sort(np.round(matrix, 7), axis=None)) + tuple(np.sort(np.round(matrix.sum(axis=1), 6))))
        heights.add(diameters(matrix) if mode["method"] == "divisive" else check_linkage(mode, problem, matrix, unit))
    assert len(shapes) == COUNT and len(heights) >= 0.8 * COUNT
    least, most = key["plans"][0]["work"]
    assert most - least <= max(2, 0.11 * most)
    graded = dendrograde.grade(folder, folder / "private" / "solutions", tmp_path / "results", pdf=False)
    assert [student["score"] for student in graded["students"]] == [100] * COUNT


def test_the_grid_grows_only_with_the_class(tmp_path):
    grids = [
        key_of(make_set(tmp_path / str(n), {"method": "single", "size": 4, "distances": "integer"}, count=n))["plans"][
            0
        ]["grid"]
        for n in (3, 100)
    ]
    assert grids[0] <= 20 < grids[1] <= 80


def test_a_shortage_says_how_many_exist_and_what_to_relax(tmp_path):
    scarce = {"method": "single", "size": 6, "distances": "integer", "grid": 50}
    with pytest.raises(dendrograde.InputError, match=r"Only \d\d different.* exist .*'grid'.*'reuse: true'"):
        make_set(tmp_path, scarce, count=200)
    assert not (tmp_path / "set").exists()
    key = key_of(make_set(tmp_path, scarce, count=200, reuse=True))
    assert len(key["students"]) == 200 and len(key["variants"]) > 10


def test_chosen_questions_are_clear_cut(tmp_path):
    for (issued,) in key_of(make_set(tmp_path, {"method": "average", "ask": ["cut_height", "cophenetic"]}, count=20))[
        "variants"
    ].values():
        heights = linkage(squareform(matrix_of(issued["problem"])), "average")[:, 2]
        cut = float(issued["ask"]["cut_height"])
        assert heights[0] < cut < heights[-1] and np.abs(heights - cut).min() > 0.011
