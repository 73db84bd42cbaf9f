"""All of `serve`'s practice, as one file that needs no server."""

import argparse

from dendrograde.practising import fresh_problems
from dendrograde.web import menu
from dendrograde.web.bank import BANK_FILE, shared_recipes, shelf_for
from dendrograde.web.html_page import compact_json
from dendrograde.web.practice_page import standalone_page
from dendrograde.web.runtime import python_tail, require_pyodide
from dendrograde.web.sheets import sheet_data
from exercises.batch import for_each, jobs_for
from exercises.exercise import Exercise, solved

RECIPES_PER_JOB = 20


def build(arguments: argparse.Namespace) -> str:
    require_pyodide()
    recipes = shared_recipes(menu.recipes())
    shelves = for_each(shelf_for, recipes, "Making problems", jobs_for(len(recipes), RECIPES_PER_JOB, None))
    bank = [shelf for shelf in shelves if shelf]
    first = fresh_problems({"method": menu.DEFAULTS["method"], "size": menu.DEFAULTS["size"]})
    starters = [sheet_data([solved(Exercise(problem)).exercise], None) for problem in first]
    return standalone_page(starters, python_tail({f"dendrograde/web/{BANK_FILE}": compact_json(bank)}))
