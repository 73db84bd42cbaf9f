"""Which of four partitions no cut of the tree gives."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from exercises.files.errors import InputError
from exercises.files.yaml_nodes import Node
from exercises.questions import multiple_choice as choice
from exercises.questions.choosing import Occasion
from exercises.questions.looks import fair_set, look_of_cut
from exercises.questions.question import Fault, Option, Part, Partition, Question
from exercises.questions.replies import partition_in_print
from solutions_engine.clusters import first_point, members, union
from solutions_engine.problem import Problem
from solutions_engine.tree import Join, cut_by_count, cut_by_height

MOST_FALSE = 16  # clusterings that are considered


class WhichCut(Question):
    kind = "which_cut"
    part = Part("which_cut", "The impossible cut")
    answer_type = "choice"
    hint = "Slide a level line up the tree, and note the clusters under it after each join."
    sizes = choice.SIZES

    def __init__(self, partitions: tuple[Partition, ...]) -> None:
        self.partitions = partitions

    @classmethod
    def read(cls, node: Node, labels: tuple[str, ...]) -> Question:
        options = choice.stated_fields(node, cls.kind)["options"]
        return cls(choice.read_options(options, lambda each: _read_partition(each, labels)))

    def stated(self, labels: tuple[str, ...]) -> object:
        named = [[[labels[i] for i in members(cluster)] for cluster in each] for each in self.partitions]
        return {"options": named}

    @classmethod
    def choose(cls, occasion: Occasion) -> Question:
        """The four nest inside each other as true cuts do, so only the tree can tell which is false."""
        problem, rng, joins = occasion.solution.problem, occasion.rng, occasion.solution.joins
        paths = choice.all_legal_paths(problem, occasion.can_redraw)
        certain = set.intersection(*(_by_count(path) & _by_height(problem, path) for path in paths))
        possible = set.union(*(_cuts(problem, path) for path in paths))
        asked = [each.answer(problem, joins) for each in occasion.others if each.answer_type == "partition"]
        told = {len(cut) for cut in asked if isinstance(cut, tuple)}  # an option would give that answer away
        true = [cut for cut in sorted(certain) if len(cut) not in told]
        counts = [count for count in range(2, problem.size) if count not in told]
        false = [cut for count in counts for cut in _near_misses(joins, count) if cut not in possible]
        cuts = [*true, *rng.sample(false, min(len(false), MOST_FALSE))]
        if not (sets := _sets_of_options(cuts, len(true), problem.size)):
            spare = "besides those that are asked for" if told else "that no tie can change"
            raise InputError(f"its tree has too few cuts {spare}")
        options = [cuts[place] for place in fair_set([*map(look_of_cut, cuts)], sets, rng)]
        rng.shuffle(options)
        return cls(tuple(options))

    def subject(self, problem: Problem) -> str:
        return "the clustering that no cut gives"

    def prompt(self, problem: Problem) -> str:
        return "Which of these clusterings does no level cut of the dendrogram give?"

    def answer(self, problem: Problem, joins: Sequence[Join]) -> int | None:
        for path in (joins, choice.legal_paths(problem)[0]):
            cuts = _cuts(problem, path)
            impossible = [index for index, each in enumerate(self.partitions) if each not in cuts]
            if len(impossible) == 1:
                return impossible[0]
        return None

    def options(self, problem: Problem) -> Sequence[Option]:
        return [Option(partition_in_print(each, problem)) for each in self.partitions]

    def fault_of(self, problem: Problem, option: int) -> Fault:
        text = "A cut does give it. A cut goes by the heights of the joins, not by which leaves stand side by side."
        return Fault(text, "misread-cut")


def _sets_of_options(cuts: Sequence[Partition], true: int, size: int) -> list[tuple[int, ...]]:
    """Places in `cuts`, of which the first so many are `true`: a false one, and true ones of other counts."""
    sets = [
        (place, *others)
        for place in range(true, len(cuts))
        for others in combinations(range(true), choice.OPTIONS - 1)
        if all(len(cuts[other]) != len(cuts[place]) for other in others)
    ]
    # All together, and each alone, are plainly cuts. Only a small tree needs them.
    plain = {each: sum(len(cuts[place]) in (1, size) for place in each) for each in sets}
    fewest = min(plain.values(), default=0)
    return [each for each in sets if plain[each] == fewest]


def _read_partition(node: Node, labels: tuple[str, ...]) -> Partition:
    groups = [[name.text for name in group.items or ()] for group in node.items or ()]
    if not all(groups) or sorted(name for group in groups for name in group) != sorted(labels):
        raise node.error("An option must hold every point once.", "Leave this line as it was in the handout.")
    return tuple(sorted((union(1 << labels.index(name) for name in group) for group in groups), key=first_point))


def _by_count(joins: Sequence[Join]) -> set[Partition]:
    return {tuple(cut_by_count(joins, count)) for count in range(1, len(joins) + 2)}


def _by_height(problem: Problem, joins: Sequence[Join]) -> set[Partition]:
    below_all = tuple(cut_by_count(joins, problem.size))
    return {below_all, *(tuple(cut_by_height(joins, join.height, problem.similarity)) for join in joins)}


def _cuts(problem: Problem, joins: Sequence[Join]) -> set[Partition]:
    """The two kinds differ only where heights tie or invert."""
    return _by_count(joins) | _by_height(problem, joins)


def _near_misses(joins: Sequence[Join], count: int) -> Iterator[Partition]:
    """Each way to `count` clusters between the cuts below and above: a join out of turn, or one with a neighbour."""
    below, above = cut_by_count(joins, count + 1), cut_by_count(joins, count - 1)
    for a, b in combinations(below, 2):
        if any(cluster & a and cluster & b for cluster in above):
            yield tuple(sorted({*below, a | b} - {a, b}, key=first_point))
