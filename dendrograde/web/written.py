"""An answer as the reader read it, for `assets/work/written.js` to copy into the page."""

from collections.abc import Iterator

from dendrograde.web.sheets import Json, key
from grader.reading.written import (
    Answer,
    Choice,
    Drawing,
    Pick,
    Reply,
    Table,
    Value,
    WrittenRound,
    WrittenStep,
    groups_of,
    points_of,
)


def written_data(answer: Answer) -> Json:
    # A value that cannot be read still has a box to go in, where it can be mended.
    in_boxes = {value.line for value in typed_values(answer)}
    is_lengths_only = bool(answer.dendrogram and answer.dendrogram.lengths and not answer.steps)
    return {
        "start": _cells(answer.start),
        "steps": list(map(_step, answer.steps)),
        "branches": _branches(answer.dendrogram),
        "answers": {name: _reply(reply) for name, reply in answer.replies.items()},
        "isAllPlaced": all(error.line in in_boxes for error in answer.unread) and not is_lengths_only,
    }


def typed_values(answer: Answer) -> Iterator[Value]:
    """Every number that has a box of its own on the page."""
    tables = [answer.start, *(step.table for step in answer.steps)]
    tables += [each.values for step in answer.steps for each in step.rounds]
    yield from (value for table in tables for _, _, value in table.cells)
    yield from (step.height for step in answer.steps if step.height)
    yield from answer.dendrogram.heights.values() if answer.dendrogram else ()
    yield from (reply for reply in answer.replies.values() if isinstance(reply, Value))


def _cells(table: Table) -> list[Json]:
    return [{"row": key(row), "column": key(column), "text": value.text} for row, column, value in table.cells]


def _step(step: WrittenStep) -> Json:
    return {
        "points": key(points_of(step.choice) | points_of(step.into)),
        "height": step.height.text if step.height else "",
        "centre": step.centre.text if step.centre else "",
        "cells": _cells(step.table),
        "rounds": list(map(_round, step.rounds)),
        "half": key(next(iter(groups_of(step.into)), 0)),
    }


def _round(written: WrittenRound) -> Json:
    stops = written.move is not None and written.move.groups == ()
    return {"values": _cells(written.values), "move": "none" if stops else key(points_of(written.move))}


def _branches(drawing: Drawing | None) -> list[Json]:
    """From the leaves up."""
    if not drawing or not drawing.tree:
        return []
    return [
        {
            "cluster": key(branch.cluster),
            "parts": [key(child.cluster) for child in branch.children],
            "height": drawing.heights[branch.cluster].text if branch.cluster in drawing.heights else "",
        }
        for branch in drawing.tree.branches()
    ]


def _reply(reply: Reply) -> str | list[str]:
    if isinstance(reply, Choice):
        return list(map(key, groups_of(reply)))
    if isinstance(reply, Pick):
        return "" if reply.option is None else str(reply.option + 1)
    return reply.text
