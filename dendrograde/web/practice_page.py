"""The practice page: served, or as one file with its own Python and a bank of problems."""

from dendrograde import __version__
from dendrograde.web.html_page import page
from dendrograde.web.menu import menu_data
from dendrograde.web.sheets import Json

TITLE = "Hierarchical clustering"


def served_page() -> str:
    return _page("server", {"hasPdf": True})


def standalone_page(starters: list[Json], python_tail: str) -> str:
    """The starters are sheets that are ready before Python is."""
    return _page("python", {"starters": starters}, python_tail)


def _page(python_bundle: str, data: Json, tail: str = "") -> str:
    bundles = ["work", "sheet", python_bundle, "checking", "practice"]
    return page(TITLE, {"version": __version__, "menu": menu_data()} | data, bundles, tail)
