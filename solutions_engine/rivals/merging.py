"""Wrong ways to choose a merge, and to work out its row."""

from collections.abc import Iterator

from solutions_engine.linkage import LINKAGES, Linkage
from solutions_engine.problem import Problem, why_meaningless
from solutions_engine.rivals.record import Rival, Stage, changing
from solutions_engine.rules import Rules

ANOTHER_LINKAGE = 0.40
NEARLY_THE_LINKAGE = 0.15
TITLES = {
    **{f"used-{name}": f"Used {linkage.title}" for name, linkage in LINKAGES.items()},
    "unsquared-update": "Updated unsquared distances",
    "similarities-as-distances": "Treated similarities as distances",
    "one-minus-similarity": "Worked with 1 - similarity",
    "grew-one-cluster": "Grew one cluster",
}


def merging_rivals(problem: Problem) -> Iterator[Rival]:
    asked = problem.rules.update.linkage
    if problem.similarity:
        yield from _similarity_rivals()
    if problem.rules.update.squares_first:
        explanation = "The update works on squares: square, combine, then take the root."
        bend = changing(skips_squaring=True)
        yield Rival("unsquared-update", explanation, NEARLY_THE_LINKAGE, Stage.UPDATE, bend)
    for name in sorted(LINKAGES, key=lambda name: name != asked.twin):
        if name != asked.name and not why_meaningless(name, problem.metric, problem.similarity):
            yield another_linkage(LINKAGES[name], asked, problem.similarity)
    explanation = "You kept adding to one cluster. Look through the whole matrix at every step."
    yield Rival("grew-one-cluster", explanation, None, Stage.CHOICE, changing(grows_one_cluster=True))


def another_linkage(used: Linkage, asked: Linkage, similarity: bool) -> Rival:
    explanation = f"Your rule {used.describe(similarity)}, but {asked.title} {asked.describe(similarity)}."
    if similarity and asked.weights is None:
        extreme = "maximum" if asked.keeps_nearer else "minimum"
        explanation += f" With similarities, {asked.title} takes the {extreme}."
    price = NEARLY_THE_LINKAGE if used.name == asked.twin else ANOTHER_LINKAGE
    return Rival(f"used-{used.name}", explanation, price, Stage.UPDATE, changing(linkage=used))


def _similarity_rivals() -> Iterator[Rival]:
    def as_distances(rules: Rules) -> Rules:
        return rules._replace(similarity=False, largest_first=False)

    def one_minus(rules: Rules) -> Rules:
        return as_distances(rules)._replace(convert=lambda similarity: 1 - similarity)

    explanation = "You worked with distances of 1 - similarity. This exercise asks for the similarities themselves."
    yield Rival("one-minus-similarity", explanation, 0, Stage.SCALE, one_minus)
    explanation = "You merged the smallest value each time. With similarities the largest merges first."
    for bend in (as_distances, changing(largest_first=False)):
        yield Rival("similarities-as-distances", explanation, ANOTHER_LINKAGE, Stage.CHOICE, bend)
