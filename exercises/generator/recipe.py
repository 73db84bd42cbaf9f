"""What an instructor asks of generated problems."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from exercises.files.problems import read_method, why_unmeasurable
from exercises.files.yaml_nodes import Node
from solutions_engine.linkage import GEOMETRIC
from solutions_engine.metrics import METRICS
from solutions_engine.problem import WARD_HEIGHTS, why_meaningless

MAX_SIZE = 20
MAX_GRID = 1000
STANDS_OUT = 1.5  # how much higher than the joins below it an outlier, or a gap between clusters, must be
FEATURES = ("chaining", "outlier", "inversion")
CHOICES: dict[str, Collection[str]] = {
    "metric": METRICS,
    "distances": ("sqrt", "integer", "integer-merges"),
    "ties": ("forbid", "allow", "require"),
    "given": ("points", "distances", "similarities"),
    "ward_height": WARD_HEIGHTS,
}
_RANGES = {"size": (3, MAX_SIZE), "dimensions": (1, 3), "grid": (2, MAX_GRID)}
RECIPE_KEYS = ("method", *_RANGES, *CHOICES, "features")


@dataclass(frozen=True)
class Recipe:
    method: str = "single"
    size: int = 6
    dimensions: int = 2
    metric: str = "euclidean"
    distances: str = "sqrt"
    ties: str = "forbid"
    given: str = "points"
    ward_height: str = "distance"
    grid: int | None = None  # coordinates run from 0 to this
    features: tuple[str, ...] = ()
    compare: str | None = None  # a second method for the same data

    @property
    def methods(self) -> tuple[str, ...]:
        return (self.method, self.compare) if self.compare else (self.method,)

    @property
    def rounds_up(self) -> bool:
        """Whether the matrix is hidden distances rounded up, which keeps the triangle inequality."""
        whole = self.distances != "sqrt" and not set(self.methods) & set(GEOMETRIC)
        return self.given == "similarities" or (self.given == "distances" and whole)

    @property
    def needs_whole_roots(self) -> bool:
        """Whether whole distances take a search, rather than coming of themselves."""
        return self.distances != "sqrt" and self.metric == "euclidean" and self.dimensions > 1 and not self.rounds_up

    @property
    def decimals(self) -> int:
        """Values between 0 and 1 lie closer together, the more so with many points."""
        if self.metric == "cosine":
            return 3 + (self.size > 7) + (self.size > 12)
        return 2 + (self.given == "similarities" and self.size > 8)

    def margin(self, method: str, decimals: int) -> Fraction:
        """How far ahead each winner must be, so that no accepted rounding can change the order."""
        units = 10 if method in GEOMETRIC else 3 if self.given == "similarities" else 5
        return Fraction(units, 10 ** (1 if decimals < 2 else self.decimals))


def read_recipe(node: Node, fields: dict[str, Node], compare: str | None) -> Recipe:
    if "method" not in fields:
        raise node.error("This exercise has no 'method'.", "Add one, such as 'method: single', or give a 'problem'.")
    values: dict[str, Any] = {
        key: fields[key].choice(key, options) for key, options in CHOICES.items() if key in fields
    }
    values |= {key: fields[key].integer(key, *bounds) for key, bounds in _RANGES.items() if key in fields}
    if listed := fields.get("features"):
        values["features"] = tuple(sorted({item.choice("features", FEATURES) for item in listed.items or [listed]}))
    recipe = Recipe(read_method(fields["method"]), compare=compare, **values)
    if recipe.given != "points" and "distances" not in fields and not set(recipe.methods) & set(GEOMETRIC):
        recipe = replace(recipe, distances="sqrt" if recipe.metric == "cosine" else "integer")
    if fault := _fault(recipe):
        key, cause, fix = fault
        raise fields.get(key, node).error(cause, fix)
    return recipe


def _fault(recipe: Recipe) -> tuple[str, str, str] | None:
    """The key at fault, the cause and the fix, if no problem can fit the recipe."""
    if unfit := why_unmeasurable("points", METRICS[recipe.metric]):
        return "metric", *unfit
    for method in recipe.methods:
        if reason := why_meaningless(method, recipe.metric, recipe.given == "similarities"):
            return "method", reason, "Use single, complete, average or weighted, or change the data."
    if recipe.ward_height != "distance" and "ward" not in recipe.methods:
        return "ward_height", "'ward_height' applies only to the ward method.", "Remove it."
    if recipe.metric == "cosine" and recipe.dimensions == 1:
        return "dimensions", "On a line, every cosine distance is 0 or 2.", "Use 2 or 3 dimensions."
    if recipe.metric == "cosine" and recipe.distances != "sqrt":
        return "distances", "Cosine distances lie between 0 and 1, so they cannot be whole.", "Use 'distances: sqrt'."
    if recipe.given == "similarities" and (recipe.grid or recipe.metric != "euclidean"):
        return "given", "Similarities run from 0 to 1, and have no grid or metric.", "Remove 'grid' and 'metric'."
    if "inversion" in recipe.features and (recipe.method not in ("centroid", "median") or recipe.dimensions == 1):
        cause = "Only centroid and median linkage can have an inversion, and not on a line."
        return "features", cause, "Use one of them, in 2 or 3 dimensions."
    if recipe.needs_whole_roots and recipe.distances == "integer" and recipe.size > 8:
        cause = f"Sets of {recipe.size} points with whole Euclidean distances are too rare to set."
        return "size", cause, "Use at most 7 points, 'distances: integer-merges', another metric, or 'dimensions: 1'."
    return None
