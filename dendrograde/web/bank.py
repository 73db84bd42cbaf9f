"""Problems made at export, for a page whose Python has no numpy to search with.

A shelf holds data of one kind and size. Methods share shelves, and each picks the data that is clear-cut for it.
"""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from random import sample

from dendrograde.practising import CHOICE_OF, least_decimals, recipe_from, recipe_like
from dendrograde.web.sheets import Json
from exercises.exercise import decimals_needed
from exercises.files.errors import InputError
from exercises.files.problem_data import problem_data
from exercises.files.problems import read_problem
from exercises.files.yaml_nodes import node_of
from solutions_engine.methods import method_named
from solutions_engine.problem import Problem
from solutions_engine.solve import solve

BANK_FILE = "bank.json"  # beside this file, in the browser only
PROBLEMS_ON_A_SHELF = 24


def shared_recipes(recipes: Iterable[Mapping[str, str]]) -> list[dict[str, str]]:
    """The recipes of the shelves that serve all of these."""
    return list({tuple(shared.items()): shared for shared in map(_shared, recipes)}.values())


def _shared(recipe: Mapping[str, str]) -> dict[str, str]:
    """Methods with centres need a given matrix to be Euclidean, so they have shelves of their own."""
    return {**recipe, "method": "ward" if method_named(recipe["method"]).has_centres else "average"}


def shelf_for(recipe: Mapping[str, str]) -> Json | None:
    """One shelf of the bank, if problems of this kind can be found."""
    from exercises.generator.practice import unproved_problems  # a browser has no numpy

    problems = unproved_problems(recipe_from(recipe), PROBLEMS_ON_A_SHELF, secrets.randbits(48))
    if not problems:
        return None
    return {"recipe": recipe, "like": recipe_like(problems[0]), "problems": list(map(problem_data, problems))}


def drawn_from(bank: Sequence[Json], wanted: Mapping[str, str]) -> list[Problem]:
    """A few problems of this recipe, or else of the nearest with its kind of data."""
    stored = _nearest_shelf(bank, _shared(wanted))["problems"]
    problems = [read_problem(node_of(data | {"method": wanted["method"]})) for data in sample(stored, len(stored))]
    clear = list(islice(filter(_is_clear_cut, problems), CHOICE_OF))
    return clear if len(clear) > 2 else problems[:CHOICE_OF]  # ties are legal, only less tidy


def _is_clear_cut(problem: Problem) -> bool:
    solution, least = solve(problem), least_decimals(problem)
    return not solution.has_ties and decimals_needed(solution, least) == least


def _nearest_shelf(bank: Sequence[Json], wanted: Mapping[str, str]) -> Json:
    near = [shelf for shelf in bank if _essentials(shelf["like"]) == _essentials(wanted)]
    if not near:
        raise InputError("This page has no problems of that kind.", "Choose another method or kind of data.")
    return min(near, key=lambda shelf: (shelf["recipe"] != wanted, _unlikeness(shelf["like"], wanted)))


def _essentials(recipe: Mapping[str, str]) -> tuple[str, str]:
    return recipe["method"], recipe.get("given", "points")


def _unlikeness(recipe: Mapping[str, str], wanted: Mapping[str, str]) -> list[int]:
    """The differences that matter most come first."""
    metric, distances, dimensions = (
        recipe.get(key) != wanted.get(key) for key in ("metric", "distances", "dimensions")
    )
    return [metric, abs(int(recipe["size"]) - int(wanted["size"])), distances, dimensions]
