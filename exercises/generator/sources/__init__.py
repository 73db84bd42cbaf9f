"""Where candidate data comes from. A `grid` is the room that it has: the larger, the more problems there are."""

from exercises.generator.recipe import Recipe
from exercises.generator.sources import nearby, points, tables
from exercises.generator.sources.record import Source

__all__ = ["Source", "source_for"]

_BY_KIND = {"points": points.source, "sequences": tables.sequences, "binary": tables.presences, "counts": tables.counts}


def source_for(recipe: Recipe) -> Source:
    if recipe.original and not recipe.needs_whole_roots:
        return nearby.source(recipe, recipe.original)
    return _BY_KIND[recipe.kind](recipe)
