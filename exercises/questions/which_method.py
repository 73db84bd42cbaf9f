"""Which of four linkages made a dendrogram. It is drawn by lot, so the exercise's own method tells nothing."""

from collections.abc import Sequence

from exercises.files.errors import InputError
from exercises.files.trees import read_tree, tree_data
from exercises.files.yaml_nodes import Node
from exercises.questions import multiple_choice as choice
from exercises.questions.choosing import Occasion
from exercises.questions.drawings import drawing_of, rounded
from exercises.questions.question import Fault, Option, Part, Question
from solutions_engine.linkage import LINKAGES
from solutions_engine.problem import Problem, why_meaningless
from solutions_engine.rivals.conventions import WARD_IN_WORDS
from solutions_engine.tree import Join, Tree, build_tree

_OTHER_NAMES = {"average": ("upgma",), "weighted": ("wpgma",)}


class WhichMethod(Question):
    kind = "which_method"
    part = Part("which_method", "The linkage")
    answer_type = "choice"
    hint = "Take the first join of a cluster with something else, and work out its height by each linkage."
    sizes = choice.SIZES
    needs_data = True
    needs_method = False
    shows_distances = True

    def __init__(self, tree: Tree, linkages: tuple[str, ...]) -> None:
        self.tree = tree
        self.linkages = linkages

    @classmethod
    def read(cls, node: Node, labels: tuple[str, ...]) -> Question:
        fields = choice.stated_fields(node, cls.kind, ("tree", "options"))
        linkages = choice.read_options(fields["options"], lambda each: each.choice("options", LINKAGES))
        return cls(read_tree(fields["tree"], labels), linkages)

    def stated(self, labels: tuple[str, ...]) -> object:
        return {"tree": tree_data(self.tree, labels), "options": list(self.linkages)}

    @classmethod
    def choose(cls, occasion: Occasion) -> Question:
        problem, decimals, rng = occasion.solution.problem, occasion.decimals, occasion.rng
        linkages = [*choice.USUAL_LINKAGES, _fourth(problem)]
        paths = {name: choice.all_legal_paths(_under(problem, name), occasion.can_redraw) for name in linkages}
        drawings = {name: [drawing_of(build_tree(path)) for path in paths[name]] for name in linkages}

        def is_made_by_one(maker: str) -> bool:
            others = (each for name in linkages if name != maker for each in drawings[name])
            return all(drawings[maker][0].is_told_from(other, decimals) for other in others)

        makers = list(filter(is_made_by_one, linkages))
        if not makers or (occasion.can_redraw and makers != linkages):  # or some linkages would be a better guess
            raise InputError("the linkages give it the same dendrogram")
        rng.shuffle(linkages)
        return cls(rounded(build_tree(paths[rng.choice(makers)][0]), decimals), tuple(linkages))

    def subject(self, problem: Problem) -> str:
        return "the linkage that made the dendrogram"

    def prompt(self, problem: Problem) -> str:
        return f"Which linkage made this dendrogram of the {problem.noun.many}?"

    def answer(self, problem: Problem, joins: Sequence[Join]) -> int | None:
        possible = [name for name in self.linkages if _can_work(name, problem)]
        shown = drawing_of(self.tree)
        gaps = {name: min(map(shown.gap_from, choice.legal_drawings(_under(problem, name)))) for name in possible}
        return self.linkages.index(min(gaps, key=gaps.__getitem__)) if gaps else None

    def convention(self, problem: Problem) -> str:
        return f"Under Ward linkage, {WARD_IN_WORDS[problem.ward_height]}." if "ward" in self.linkages else ""

    def exhibit(self) -> Tree:
        return self.tree

    def options(self, problem: Problem) -> Sequence[Option]:
        return [Option(LINKAGES[name].title, names=(name, *_OTHER_NAMES.get(name, ()))) for name in self.linkages]

    def worked_problem(self, problem: Problem) -> Problem:
        maker = self.answer(problem, ())
        return problem if maker is None else _under(problem, self.linkages[maker])

    def fault_of(self, problem: Problem, option: int) -> Fault:
        linkage = LINKAGES[self.linkages[option]]
        text = f"That linkage {linkage.describe(problem.similarity)}, which does not give these heights."
        return Fault(text, "mistook-linkage")


def _fourth(problem: Problem) -> str:
    """The exercise's own linkage if it is a less usual one. Centres need coordinates, or a matrix known to fit."""
    if problem.method in LINKAGES and problem.method not in choice.USUAL_LINKAGES:
        return problem.method
    return "centroid" if _can_work("centroid", problem) else "weighted"


def _can_work(linkage: str, problem: Problem) -> bool:
    lacks_centres = LINKAGES[linkage].has_centres and problem.points is None and linkage != problem.method
    return not lacks_centres and not why_meaningless(linkage, problem.metric, problem.similarity)


def _under(problem: Problem, linkage: str) -> Problem:
    return problem if linkage == problem.method else problem._replace(method=linkage, ward_height="distance")
