"""What pages say of merges."""

from collections.abc import Iterator

from exercises.pages import tables
from exercises.pages.centres import centre_text, centre_word, centre_working, distance_working
from exercises.pages.model import Block, Cell, Grid, Heading, Legend, Paragraph, Row, Stack
from exercises.pages.steps.pages import StepPages, WorkedValue, gap
from solutions_engine.centres import Centres
from solutions_engine.clusters import Cluster
from solutions_engine.matrix import pair_in
from solutions_engine.solve import Solution, Step

MOST_DIMENSIONS_WORKED = 6  # with more, the update formula is shorter than measuring between centres

_RULES = {
    "single": "Two clusters are as {close} as their {best} pair of {points}.",
    "complete": "Two clusters are as {close} as their {worst} pair of {points}.",
    "average": "The {value} of two clusters is the mean over all pairs of their {points}, "
    "so larger clusters weigh more.",
    "weighted": "A merged cluster's row is the plain mean of the two old rows, whatever the cluster sizes.",
    "centroid": "The distance of two clusters is that of their centroids, so a height may be lower than the last.",
    "median": "A merged cluster's centre is the midpoint of the two old centres. The distance of two clusters is that "
    "of their centres, so a height may be lower than the last.",
    "ward": "The distance of two clusters is √(2 × the increase in SSE if they merge): "
    "for two {points}, their distance.",
}
_SSE_RULE = "Each value is the increase in SSE if two clusters merge: for two {points}, half their squared distance."
_DISTANCE_WORDS = {"close": "close", "best": "nearest", "worst": "farthest", "value": "distance"}
_SIMILARITY_WORDS = {"close": "similar", "best": "most similar", "worst": "least similar", "value": "similarity"}


class MergePages(StepPages):
    key_columns = ("Merge", "Height", "New row")

    def rule(self) -> str:
        problem = self.problem
        words = _SIMILARITY_WORDS if problem.similarity else _DISTANCE_WORDS
        rule = _SSE_RULE if problem.sse_scale else _RULES[problem.method]
        sentences = [rule.format(points=problem.noun.many, **words)]
        if problem.points is None and problem.rules.update.squares_first:  # with points, centres are used
            sentences.append("Update on squared distances and then take the root.")
        if problem.similarity:
            sentences.append("The largest similarity merges first, so heights fall.")
        return " ".join(sentences)

    def wanted(self) -> list[str]:
        ask, wanted = self.exercise.ask, ["the two clusters", "their height"]
        if ask.centres:
            wanted.append(f"the new {centre_word(self.problem)}")
        if ask.updates:
            is_whole = self.exercise.rubric.whole_matrices
            wanted.append("the whole new matrix" if is_whole else "the new cluster's row of the matrix")
        return wanted

    def blank(self, number: int) -> Block:
        ask, others = self.exercise.ask, self.problem.size - number - 1
        caption = f"{number}. Merge {self.cluster_gap()} + {self.cluster_gap()} at {gap()}"
        if ask.centres:
            caption += f", {centre_word(self.problem)} {gap(16)}"
        if not ask.updates or not others:
            return Grid([], [], caption, to_fill_in=True)
        if self.exercise.rubric.whole_matrices:
            rows = [("", [Cell("")] * length) for length in range(1, others + 1)]
        else:
            rows = [("", [Cell("")] * others)]
        return Grid([""] * others, rows, caption, to_fill_in=True)

    def start(self, solution: Solution, caption: str = "") -> Grid:
        return self._matrix_before(solution, 0, caption)

    def _matrix_before(self, solution: Solution, index: int, caption: str = "") -> Grid:
        step, new = solution.steps[index], solution.steps[index - 1].cluster if index else 0
        return self.matrix(solution, step.before, {step.cluster, *step.ties}, new, caption)

    def legend(self) -> Legend:
        best = "the largest value" if self.problem.similarity else "the smallest value"
        return Legend([Cell(best, "best"), Cell("the new row", "new")])

    def worked(self, solution: Solution, number: int) -> list[Block]:
        step = solution.steps[number - 1]
        left, right = map(self.problem.name, step.parts)
        heading = Heading(f"Step {number}. Merge {left} + {right} at {self.show_both(step.height)}", 2)
        lines = [*self._height(step), *self.notes(step)]
        has_matrix = 1 < len(step.after) <= tables.MOST_IN_A_MATRIX
        centres = solution.centres()
        if self.exercise.ask.centres or (has_matrix and self._measures_centres):
            lines.append(Paragraph(centre_working(self.problem, centres, step, self.short(step.cluster))))
        if not has_matrix:
            return [heading, *lines]
        others = [other for other in step.after if other != step.cluster]
        lines += [self._update(solution, centres, step.cluster, other) for other in others]
        return [heading, Row([self._matrix_before(solution, number), Stack(lines)])]

    @property
    def _measures_centres(self) -> bool:
        return self.problem.has_centres and len(self.problem.column_names) <= MOST_DIMENSIONS_WORKED

    def _height(self, step: Step) -> Iterator[Paragraph]:
        """Its arithmetic, where it is not simply the matrix's value."""
        if self.problem.heights == "half":
            distance = self.show(step.value)
            halved = f"({distance})/2" if "/" in distance else f"{distance}/2"
            yield self.equation(f"Height = {self.pair(*step.parts)}/2", halved, step.height)
        elif step.height != step.value:
            so_far = step.height - step.value
            yield self.equation("Total SSE", f"{self.show(so_far)} + {self.show(step.value)}", step.height)

    def _update(self, solution: Solution, centres: Centres, merged: Cluster, other: Cluster) -> Paragraph:
        if self._measures_centres:
            working = distance_working(self.problem, centres, merged, other)
        else:
            working = self.problem.rules.update.working(solution.matrix.inputs(merged, other), self.show)
        return self.equation(self.pair(merged, other), working, solution.matrix.get(merged, other))

    def tie_name(self, step: Step, cluster: Cluster) -> str:
        return " + ".join(map(self.short, pair_in(cluster, step.before)))

    def key_values(self, solution: Solution, step: Step) -> str:
        row = {other: solution.matrix.get(step.cluster, other) for other in step.after if other != step.cluster}
        if not self.exercise.ask.centres:
            return self.listed(row)
        centre = centre_text(solution.centres()[step.cluster], self.cell_text)
        return f"{centre_word(self.problem)} {centre}\n{self.listed(row)}".rstrip()

    def values(self, solution: Solution, step: Step) -> Iterator[WorkedValue]:
        for other in step.after:
            if other != step.cluster:
                yield WorkedValue(self.pair(step.cluster, other), solution.matrix.get(step.cluster, other))

    def choices(self, step: Step) -> int:
        is_forced = len(step.before) == 2
        return 1 if is_forced else 2
