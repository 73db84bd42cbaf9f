"""The two dendrograms of the feedback: the student's, and a right one to set beside it."""

from grader.marks import ExerciseResult
from solutions_engine.clusters import Cluster, singletons, union
from solutions_engine.tree import Join, Tree, build_tree


def drawn_tree(result: ExerciseResult) -> Tree | None:
    """The student's dendrogram, with the heights that they wrote on it or in their steps."""
    drawing = result.drawing
    if drawing is None or drawing.tree is None or not drawing.tree.children:
        return None
    heights = {union(step.parts): step.height for step in result.steps if step.is_chosen}
    heights |= {cluster: value.number.value for cluster, value in drawing.heights.items() if value.number}
    nodes: dict[Cluster, Tree] = {}
    for cluster, children, _ in drawing.tree.branches():
        below = tuple([nodes.get(child.cluster, child) for child in children])
        nodes[cluster] = Tree(cluster, below, heights.get(cluster))
    return nodes[drawing.tree.cluster]


def right_tree(result: ExerciseResult) -> Tree | None:
    """The legal tree, turned to put its leaves as near as can be in the student's order."""
    drawing = result.drawing
    place = {leaf: i for i, leaf in enumerate(drawing.tree.leaves() if drawing and drawing.tree else ())}
    totals = {point: place.get(point, 0) for point in singletons(result.exercise.problem.everything)}
    joins = []
    for (left, right), height in result.legal:
        totals[left | right] = totals[left] + totals[right]
        is_turned = totals[left] * right.bit_count() > totals[right] * left.bit_count()
        joins.append(Join((right, left) if is_turned else (left, right), height))
    return build_tree(joins) if joins else None
