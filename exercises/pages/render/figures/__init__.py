"""Plots and dendrograms, laid out once for every renderer."""

from collections.abc import Sequence

from exercises.pages.model import Dendrogram, Plot
from exercises.pages.render.figures.dendrograms import draw_dendrogram
from exercises.pages.render.figures.figure import Figure
from exercises.pages.render.figures.plots import draw_plot
from solutions_engine.clusters import Cluster
from solutions_engine.tree import Tree
from solutions_engine.working import exact_form, show_both

__all__ = ["Figure", "describe", "draw"]


def draw(block: Plot | Dendrogram) -> Figure:
    return draw_plot(block) if isinstance(block, Plot) else draw_dendrogram(block)


def describe(block: Plot | Dendrogram) -> str:
    """The figure in words, for those who cannot see it."""
    if isinstance(block, Plot):
        places = (f"{a} at ({', '.join(map(exact_form, p))})" for a, p in zip(block.labels, block.points, strict=True))
        outlined = "; ".join(_members(cluster, block.labels) for cluster in block.outlines)
        return f"Plot of the points: {', '.join(places)}" + (f". Clusters: {outlined}" if outlined else "")
    branches = block.tree.branches()[:40] if block.tree else []
    return f"Dendrogram: {'; '.join(_join_text(branch, block) for branch in branches) or 'empty axes'}"


def _members(cluster: Cluster, labels: Sequence[str]) -> str:
    return ",".join(label for i, label in enumerate(labels) if cluster >> i & 1)


def _join_text(branch: Tree, block: Dendrogram) -> str:
    parts = (",".join(block.labels[leaf.bit_length() - 1] for leaf in child.leaves()[:12]) for child in branch.children)
    return " with ".join(parts) + ("" if branch.height is None else f" at {show_both(branch.height, block.decimals)}")
