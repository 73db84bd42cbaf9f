"""The methods. Code that differs between merging and splitting keeps a table by `step_kind`, and asks nothing else."""

from solutions_engine.linkage import LINKAGES
from solutions_engine.methods.merging import MERGING
from solutions_engine.methods.record import Hand, Method, Step, StepKind
from solutions_engine.methods.splitting import SPLITTING

__all__ = ["METHODS", "Hand", "Method", "Step", "StepKind", "method_named"]

METHODS = {
    **{
        name: Method(name, linkage.title, MERGING, linkage, takes_similarities=not linkage.has_centres)
        for name, linkage in LINKAGES.items()
    },
    "divisive": Method("divisive", "divisive clustering", SPLITTING, takes_similarities=False),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise ValueError(f"There is no method called {name!r}.")
    return METHODS[name]
