"""Problems made at export, for a page whose Python has no numpy to search with."""

from collections.abc import Mapping, Sequence

from dendrograde.practising import fresh_problems, recipe_like
from dendrograde.web.sheets import Json
from exercises.files.errors import InputError
from exercises.files.problems import problem_data, read_problem
from exercises.files.yaml_nodes import node_of
from solutions_engine.problem import Problem

BANK_FILE = "bank.json"  # beside this file, in the browser only
PROBLEMS_OF_A_KIND = 12


def shelf_for(recipe: Mapping[str, str]) -> Json | None:
    """One entry of the bank, if problems of this kind can be found."""
    try:
        problems = fresh_problems(recipe, PROBLEMS_OF_A_KIND)
    except InputError:
        return None
    return {"recipe": recipe, "like": recipe_like(problems[0]), "problems": list(map(problem_data, problems))}


def drawn_from(bank: Sequence[Json], wanted: Mapping[str, str]) -> list[Problem]:
    """The problems of this recipe, or else the nearest with its method and kind of data."""
    exact = [shelf for shelf in bank if shelf["recipe"] == wanted]
    near = [shelf for shelf in bank if _essentials(shelf["like"]) == _essentials(wanted)]
    if not (exact or near):
        raise InputError("This page has no problems of that kind.", "Choose another method or kind of data.")
    shelf = exact[0] if exact else min(near, key=lambda each: _unlikeness(each["like"], wanted))
    return [read_problem(node_of(data)) for data in shelf["problems"]]


def _essentials(recipe: Mapping[str, str]) -> tuple[str, str]:
    return recipe["method"], recipe.get("given", "points")


def _unlikeness(recipe: Mapping[str, str], wanted: Mapping[str, str]) -> list[int]:
    """The differences that matter most come first."""
    differs = [int(recipe.get(key) != wanted.get(key)) for key in ("metric", "distances", "dimensions")]
    return [differs[0], abs(int(recipe["size"]) - int(wanted["size"])), *differs[1:]]
