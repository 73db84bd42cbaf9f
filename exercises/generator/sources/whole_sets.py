"""Every lattice set, off a line, whose Euclidean distances are all whole."""

from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from exercises.generator.arrays import Array, lattice, lengths


def whole_sets(size: int, dimensions: int, grid: int, most: int) -> Array:
    """Each set at least once, up to congruence, or the `most` smallest of them.

    The farthest pair is put at the origin and at a vector with sorted, non-negative coordinates. The other
    points are a clique among those at whole, shorter distances from both, with at least one off their line.
    """
    vectors = lattice(dimensions, grid)
    vectors = vectors[_is_edge(vectors, np.inf, grid)]
    squares = (vectors * vectors).sum(axis=1)
    is_sorted = (np.diff(vectors, axis=1) >= 0).all(axis=1) & (vectors[:, 0] >= 0)
    found = [np.zeros((0, size, dimensions), int)]
    for end in vectors[is_sorted][np.argsort(squares[is_sorted], kind="stable")]:
        longest = int(end @ end)
        near = vectors[squares <= longest]
        near = near[_is_edge(near - end, longest, grid)].astype(int)
        on_line = (near @ end) ** 2 == longest * (near * near).sum(axis=1)
        if on_line.all():
            continue
        near = near[np.argsort(on_line, kind="stable")]
        by_axis = near.T.astype(np.int32)
        later = np.triu(_is_edge((by_axis[:, None] - by_axis[:, :, None]).transpose(1, 2, 0), longest, grid))
        neighbours = [int.from_bytes(row, "little") for row in np.packbits(later, axis=1, bitorder="little")]
        firsts = range(np.count_nonzero(~on_line))
        cliques = chain.from_iterable(_cliques((i,), neighbours[i], neighbours, size - 2) for i in firsts)
        others = near[np.array(list(islice(cliques, most)), int).reshape(-1, size - 2)]
        found.append(np.concatenate([np.broadcast_to([0 * end, end], (len(others), 2, dimensions)), others], axis=1))
        if not (most := most - len(others)):
            break
    return np.concatenate(found)


def _is_edge(gaps: Array, longest: float, grid: int) -> Array:
    squares = lengths(gaps, "sqeuclidean")
    roots = np.sqrt(squares)
    is_whole: Array = (roots == np.floor(roots)) & (squares > 0)
    return is_whole & (squares <= longest) & (lengths(gaps, "chebyshev") <= grid)


def _cliques(chosen: tuple[int, ...], open_to: int, neighbours: list[int], size: int) -> Iterator[tuple[int, ...]]:
    """`open_to` and each point's later `neighbours` are bit sets."""
    if len(chosen) == size:
        yield chosen
        return
    while len(chosen) + open_to.bit_count() >= size:
        point = (open_to & -open_to).bit_length() - 1
        open_to &= open_to - 1
        yield from _cliques((*chosen, point), open_to & neighbours[point], neighbours, size)
