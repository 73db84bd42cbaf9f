"""The doors: command line, web page and Python API."""

import os
import sys
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dendrograde.api import InputError, check, generate, grade, solve

__version__ = "0.3.2"
__all__ = ["InputError", "check", "generate", "grade", "solve"]


def _refuse_if_hidden() -> None:
    """Our other packages have everyday names, and Python looks first beside the user's script or in their folder."""
    home = os.path.dirname(os.path.dirname(__file__))
    for name in ("grader", "exercises", "solutions_engine"):
        found = spec.origin if (spec := find_spec(name)) else None
        if found and os.path.dirname(os.path.dirname(found)) != home:
            theirs = os.path.dirname(found) if spec and spec.submodule_search_locations else found
            cause = f"{theirs} hides dendrograde's own '{name}' package. Rename it, or move it to another folder."
            is_command = sys.argv[:1] == ["-m"]  # as it is while Python looks for the module to run
            raise SystemExit(f"dendrograde: {cause}") if is_command else ImportError(cause)


_refuse_if_hidden()


def __getattr__(name: str) -> Any:
    """The API is loaded on first use, so that each command imports only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'dendrograde' has no attribute {name!r}")
    from dendrograde import api

    return getattr(api, name)
