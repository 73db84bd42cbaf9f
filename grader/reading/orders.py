"""The clusters as a student's merges leave them, and the order of a matrix that names none of them."""

from math import isclose

from exercises.files.yaml_nodes import Node
from grader.reading.names import Names
from grader.reading.tables import TableReader
from grader.reading.written import Table
from solutions_engine.clusters import Cluster, first_point, singletons, union


class Orders:
    """Students put a merged cluster where its first point was, or first, or last."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.in_place = list(singletons(names.problem.everything))
        self.written: list[tuple[Table, Cluster]] = []  # each table so far, with the cluster that its step made

    def remember(self, table: Table, merged: Cluster) -> None:
        self.written.append((table, merged))

    def merge(self, named: Cluster) -> Cluster:
        """Join the clusters that hold these points, and return the result."""
        merged = union([cluster for cluster in self.in_place if cluster & named])
        if merged:
            first = first_point(merged)
            self.in_place = [merged if c & first else c for c in self.in_place if c & first or not c & merged]
            self.names.made.append(merged)
        return merged

    def of_row(self, merged: Cluster) -> list[Cluster] | None:
        """The order of a bare new row, if every habit gives the same."""
        others = [cluster for cluster in self.in_place if cluster != merged]
        return others if merged and (len(others) < 2 or union(others).bit_count() == len(others)) else None

    def of_matrix(self, node: Node) -> list[Cluster] | None:
        """The one order, if any, in which most of a bare matrix's old cells are those written or given before."""
        problem = self.names.problem
        earlier = {both: value.estimate for both, value in problem.given.items()} if problem.matrix else {}
        for table, merged in self.written:
            earlier |= _estimates(table, merged)
        newest_first = [cluster for cluster in dict.fromkeys(reversed(self.names.made)) if cluster in self.in_place]
        alone = [cluster for cluster in self.in_place if cluster not in newest_first]
        fitting = []
        for order in {tuple(self.in_place), (*newest_first, *alone), (*alone, *reversed(newest_first))}:
            cells = _estimates(TableReader(self.names, []).read(node, order), 0)
            old = [(earlier[both], value) for both, value in cells.items() if both in earlier]
            agreeing = sum(isclose(*pair, rel_tol=0.005) for pair in old)
            fitting.append((agreeing if 2 * agreeing > len(old) else 0, order))
        (most, order), *others = sorted(fitting, reverse=True)
        return list(order) if most and all(count < most for count, _ in others) else None


def _estimates(table: Table, merged: Cluster) -> dict[Cluster, float]:
    """Each value, by the points of its two clusters."""
    return {row | (column or merged): value.number.value.estimate for row, column, value in table.cells if value.number}
