"""The kinds of practice problem on offer, in a student's words."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random

from dendrograde.alike import Supply, as_trees, practice_exercise
from dendrograde.practising import LARGEST_WHOLE, is_possible
from dendrograde.web.sheets import Json
from exercises.exercise import NO_WORKING, Ask, Exercise
from exercises.files.errors import InputError, quoted
from exercises.pages.words import capitalised
from exercises.questions import QUESTIONS
from exercises.questions.question import Question
from solutions_engine.data_kinds import DATA_KINDS
from solutions_engine.methods import METHODS, Method
from solutions_engine.metrics import METRICS

SIZES = (4, 5, 6, 7, 8, 10, 12)
DEFAULTS = {"method": "single", "data": "points-euclidean", "size": "6", "ask": "working", "heights": "whole"}
_TABLES = {"points": "Points", "sequences": "Aligned sequences", "binary": "Presence and absence", "counts": "Counts"}


@dataclass(frozen=True)
class Data:
    words: str
    recipe: Mapping[str, str]
    largest: int = max(SIZES)

    @property
    def given(self) -> str:
        return self.recipe.get("given", "points")


@dataclass(frozen=True)
class Asking:
    words: str
    ask: Ask = Ask()
    adds: Callable[[type[Question]], bool] = lambda question: False  # which questions
    suits: Callable[[Method, Data], bool] = lambda method, data: True
    is_given_as_tree: bool = False
    asks_one: bool = False  # drawn by lot, since the options of one would answer the others


@dataclass(frozen=True)
class Heights:
    words: str
    heights: str = "whole"
    ward_height: str = "distance"

    @property
    def settings(self) -> dict[str, str]:
        return {"heights": self.heights, "ward_height": self.ward_height}


ASKING = {
    "working": Asking("Every step, and the dendrogram"),
    "merges": Asking("Only the steps' choices and heights", Ask(distances=False, updates=False)),
    "cuts": Asking(
        "Every step, then cuts and distances on the tree",
        adds=lambda question: question.answer_type in ("partition", "number"),
    ),
    "centres": Asking(
        "Every step, with the clusters' centres",
        Ask(centres=True),
        suits=lambda method, data: method.has_centres and data.given == "points",
    ),
    "choices": Asking(
        "Multiple choice on the dendrogram",
        NO_WORKING,
        adds=lambda question: question.answer_type == "choice" and question.needs_method,
        asks_one=True,
    ),
    "method": Asking(
        "Which linkage made a dendrogram",
        NO_WORKING,
        adds=lambda question: not question.needs_method and question.answer_type != "text",
        suits=lambda method, data: method.linkage is not None,
    ),
    "reading": Asking(
        "Read a dendrogram that is given",
        NO_WORKING,
        adds=lambda question: not question.needs_data and question.answer_type != "text",
        suits=lambda method, data: not method.has_centres and not data.recipe,
        is_given_as_tree=True,
    ),
}
HEIGHTS = {
    "whole": Heights("The usual"),
    "half": Heights("Half the distance, as in biology", heights="half"),
    "increase": Heights("The increase in the sum of squares", ward_height="increase"),
    "total": Heights("The total sum of squares", ward_height="total"),
}


def kinds_of_data() -> dict[str, Data]:
    measured = {
        f"{kind}-{name}": Data(f"{_TABLES[kind]}, {metric.title}", {"given": kind, "metric": name})
        for kind in DATA_KINDS
        for name, metric in METRICS.items()
        if kind in metric.kinds
    }
    plain = {
        "points-euclidean": Data("Points in a plane", {}),
        "whole": Data("Points in a plane, whole-number distances", {"distances": "integer"}, largest=LARGEST_WHOLE),
        "line": Data("Points on a line", {"dimensions": "1"}),
        "space": Data("Points in space", {"dimensions": "3"}),
        "distances": Data("A matrix of distances", {"given": "distances"}),
        "similarities": Data("A matrix of similarities", {"given": "similarities"}),
    }
    return plain | {name: data for name, data in measured.items() if name not in plain}


def recipes() -> Iterator[dict[str, str]]:
    """Every recipe that the menu can ask for."""
    for method in METHODS:
        for data in kinds_of_data().values():
            yield from (_recipe(method, data, size) for size in _sizes(method, data))


def _recipe(method: str, data: Data, size: int | str) -> dict[str, str]:
    return {"method": method, "size": str(size), **data.recipe}


def _sizes(method: str, data: Data) -> list[int]:
    return [size for size in SIZES if size <= data.largest] if is_possible(_recipe(method, data, SIZES[0])) else []


def _suited(method: str, data: Data) -> dict[str, list[str]]:
    """The sizes, tasks and heights that go with a method on a kind of data."""
    record = METHODS[method]
    recipe = _recipe(method, data, SIZES[0])
    return {
        "size": list(map(str, _sizes(method, data))),
        "ask": [name for name, each in ASKING.items() if each.suits(record, data)],
        "heights": [name for name, each in HEIGHTS.items() if is_possible(recipe | each.settings)],
    }


def menu_data() -> Json:
    """What `assets/practice/choosing.js` and `pasting.js` show."""
    data = kinds_of_data()
    return {
        "defaults": DEFAULTS,
        "words": {
            "method": [(name, capitalised(each.title)) for name, each in METHODS.items()],
            "data": [(name, each.words) for name, each in data.items()],
            "size": [(str(size), str(size)) for size in SIZES],
            "ask": [(name, each.words) for name, each in ASKING.items()],
            "heights": [(name, each.words) for name, each in HEIGHTS.items()],
            "given": [
                ("", "Tell from its shape"),
                *_TABLES.items(),
                *((name, data[name].words) for name in ("distances", "similarities")),
            ],
        },
        "suited": {method: {name: _suited(method, each) for name, each in data.items()} for method in METHODS},
        "metrics": {
            kind.name: [
                (name, capitalised(METRICS[name].title))
                for name in dict.fromkeys([kind.metric, *METRICS])
                if kind.name in METRICS[name].kinds
            ]
            for kind in DATA_KINDS.values()
        },
    }


def exercise_chosen(request: Mapping[str, str], supply: Supply) -> Exercise:
    chosen = {name: request.get(name, default) for name, default in DEFAULTS.items()}
    data = kinds_of_data().get(chosen["data"])
    if data is None or chosen["method"] not in METHODS:
        raise InputError("That method or kind of data is not on the menu.")
    for name, suited in _suited(chosen["method"], data).items():
        if chosen[name] not in suited:
            raise InputError(f"The {name} {quoted(chosen[name])} is not offered for this method and data.")
    asking = ASKING[chosen["ask"]]
    kinds = [kind for kind, question in QUESTIONS.items() if asking.adds(question)]
    rng = Random()
    kinds = [rng.choice(kinds)] if asking.asks_one else kinds
    convention = HEIGHTS[chosen["heights"]]
    found = supply(_recipe(chosen["method"], data, chosen["size"]))
    problems = [each._replace(heights=convention.heights, ward_height=convention.ward_height) for each in found]
    return practice_exercise(as_trees(found) if asking.is_given_as_tree else problems, asking.ask, kinds, rng)
