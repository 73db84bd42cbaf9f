"""Every lattice set, off a line, whose Euclidean distances are all whole."""

from collections.abc import Iterator

import numpy as np

from exercises.generator.arrays import Array, lattice


def whole_sets(size: int, dimensions: int, grid: int) -> Iterator[list[list[int]]]:
    """Each set at least once, up to congruence.

    The farthest pair is put at the origin and at a vector with sorted, non-negative coordinates. The other
    points are a clique among those at whole, shorter distances from both, with at least one off their line.
    """
    vectors = lattice(dimensions, grid)
    roots = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    vectors = vectors[(roots % 1 == 0) & (roots > 0)].astype(int)
    squares = np.einsum("ij,ij->i", vectors, vectors)
    is_sorted = (np.diff(vectors, axis=1) >= 0).all(axis=1) & (vectors[:, 0] >= 0)
    for end, longest in sorted(
        zip(vectors[is_sorted].tolist(), squares[is_sorted].tolist(), strict=True), key=lambda v: v[1]
    ):
        near = vectors[squares <= longest]
        near = near[_is_edge(near - end, longest, grid)]
        on_line = (near @ end) ** 2 == longest * np.einsum("ij,ij->i", near, near)
        off_line = int((~on_line).sum())
        if not off_line:
            continue
        near = near[np.argsort(on_line, kind="stable")]
        later = np.triu(_is_edge(near[:, None] - near[None], longest, grid))
        neighbours = [set(np.flatnonzero(row).tolist()) for row in later]
        listed = near.tolist()
        for first in range(off_line):
            for clique in _cliques([first], neighbours[first], neighbours, size - 2):
                yield [[0] * dimensions, end, *(listed[i] for i in clique)]


def _is_edge(gaps: Array, longest: int, grid: int) -> Array:
    squares = np.einsum("...i,...i->...", gaps, gaps)
    whole: Array = (squares > 0) & (squares <= longest) & (np.sqrt(squares) % 1 == 0)
    whole[whole] = np.abs(gaps[whole]).max(axis=-1, initial=0) <= grid
    return whole


def _cliques(chosen: list[int], open_to: set[int], neighbours: list[set[int]], size: int) -> Iterator[list[int]]:
    if len(chosen) == size:
        yield chosen
    elif len(chosen) + len(open_to) >= size:
        for point in sorted(open_to):
            yield from _cliques([*chosen, point], open_to & neighbours[point], neighbours, size)
