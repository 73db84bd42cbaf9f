"""The steps of an agglomerative answer."""

from collections.abc import Sequence

from exercises.files.errors import InputError
from exercises.files.yaml_nodes import Node
from grader.reading.centres import read_centre
from grader.reading.fields import Fields, Level
from grader.reading.keys import STEPS
from grader.reading.reader import Reader
from grader.reading.written import Table, WrittenStep, points_of
from solutions_engine.clusters import Cluster

_MERGE = Level(needed=("merge", "height", "distances"), optional=("centre", "labels", "name"), table="distances")


def read_merges(node: Node | None, reader: Reader) -> list[WrittenStep]:
    return [_read_merge(fields, reader) for fields in reader.listed(node, STEPS, _MERGE)]


def _read_merge(fields: Fields, reader: Reader) -> WrittenStep:
    given = fields.filled
    choice, height = reader.step(given.get("merge"), given.get("height"))
    merged = reader.orders.merge(points_of(choice))
    if merged and "name" in given and reader.names.is_fresh(given["name"].text):
        reader.names.spellings.give_name(given["name"].text, merged)
    table = _read_update(fields, merged, reader)
    reader.orders.remember(table, merged)
    centre = read_centre(given["centre"], reader.problem, reader.unread) if "centre" in given else None
    return WrittenStep(fields.line, choice, height, table, centre=centre)


def _read_update(fields: Fields, merged: Cluster, reader: Reader) -> Table:
    node, orders = fields.filled.get("distances"), reader.orders
    order: Sequence[Cluster] | None = reader.order(fields) or (orders.in_place if len(orders.in_place) == 2 else None)
    if named := reader.settle_unknown(fields, _MERGE):
        return reader.tables.read_named(named, order, orders.of_row(merged))
    if node is None:
        return Table()
    faults: list[InputError] = []
    table = reader.tables.reporting_to(faults).read(node, order, orders.of_row(merged))
    if table.lost_line and not (table.cells or order) and (found := orders.of_matrix(node)):
        return reader.tables.read(node, found)
    if len(orders.in_place) > 1 or table.cells:  # after the last merge, "none" or a lone 0 will do
        reader.unread += faults
    return table
