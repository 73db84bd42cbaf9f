"""The doors: command line, web page and Python API."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dendrograde.api import InputError, check, generate, grade, solve

__version__ = "0.2.1"
__all__ = ["InputError", "check", "generate", "grade", "solve"]


def __getattr__(name: str) -> Any:
    """The API is loaded on first use, so that each command imports only what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'dendrograde' has no attribute {name!r}")
    from dendrograde import api

    return getattr(api, name)
