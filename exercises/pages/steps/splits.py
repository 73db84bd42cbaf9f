"""What pages say of splits."""

from collections.abc import Iterator
from functools import cached_property

from exercises.pages import tables
from exercises.pages.model import Block, Cell, Grid, Heading, Legend, Paragraph, Row, Stack
from exercises.pages.steps.pages import StepPages, WorkedValue, gap
from solutions_engine.clusters import Cluster, singletons
from solutions_engine.divisive import Distances, Round
from solutions_engine.solve import Solution, Step
from solutions_engine.working import equation, round_working

MOST_ROUNDS_WORKED = 8  # points; a larger split shows the arithmetic of each round's winner only


class SplitPages(StepPages):
    key_columns = ("Halves", "Diameter", "Rounds")

    def rule(self) -> str:
        point = self.problem.noun.one
        return (
            f"Split the cluster with the largest diameter, which is the height. First move the {point} with the "
            f"largest average distance to the others. Then, one a round, move the {point} with the largest difference "
            "(average to the rest - average to the splinter group), only while it is above 0."
        )

    def wanted(self) -> list[str]:
        rounds = ["the values and the move of each round"] if self.exercise.ask.updates else []
        return ["the cluster", "its diameter", *rounds, "the two halves"]

    def blank(self, number: int) -> Block:
        cluster = self.cluster_gap()
        caption = f"{number}. Split {cluster}, diameter {gap()}, into {cluster} + {cluster}"
        largest = self.problem.size - number + 1  # that any cluster can be by now
        if not self.exercise.ask.updates or largest == 2:
            return Grid([], [], caption, to_fill_in=True)
        rounds = [(f"Round {index}", [Cell("")] * (self.problem.size + 1)) for index in range(1, largest)]
        return Grid([*self.problem.labels, "move"], rounds, caption, to_fill_in=True)

    def start(self, solution: Solution, caption: str = "") -> Grid:
        widest = {both for both, value in self.problem.start.items() if value == solution.steps[0].value}
        return self.matrix(solution, singletons(self.problem.everything), widest, 0, caption)

    def legend(self) -> Legend:
        return Legend([Cell("the widest pair", "best")])

    def worked(self, solution: Solution, number: int) -> list[Block]:
        step, name = solution.steps[number - 1], self.problem.name
        heading = Heading(f"Step {number}. Split {name(step.cluster)}, of diameter {self.show_both(step.value)}", 2)
        halves = Paragraph(f"The halves are {name(step.parts[0])} and {name(step.parts[1])}.")
        grids = [self._round_grid(step)] if step.rounds and step.cluster.bit_count() <= tables.MOST_IN_A_MATRIX else []
        rounds = Row([self._round(step, index, each) for index, each in enumerate(step.rounds, 1)])
        return [heading, *self.notes(step), *grids, rounds, halves]

    def _round(self, step: Step, index: int, each: Round) -> Block:
        name = self.problem.name
        best = each.move or max(each.values, key=each.values.__getitem__)
        points = singletons(each.rest) if step.cluster.bit_count() <= MOST_ROUNDS_WORKED else (best,)
        tied = f" (tied with {', '.join(map(name, each.ties))})" if each.ties else ""
        outcome = f"{name(each.move)} moves{tied}" if each.move else "none is above 0, so stop"
        return Stack([Paragraph(f"Round {index}: {outcome}.", "muted"), *(self._line(point, each) for point in points)])

    @cached_property
    def _distances(self) -> Distances:
        return Distances(self.problem.start)

    def _line(self, point: Cluster, each: Round) -> Paragraph:
        near, far = (self._distances.to(point, group) for group in (each.rest, each.splinter))
        sums = equation(round_working(near, far, self.show), each.values[point], self.exercise.decimals)
        return Paragraph(f"{self.problem.name(point)}:  {sums}")

    def _round_grid(self, step: Step) -> Grid:
        points, name = singletons(step.cluster), self.problem.name

        def cell(each: Round, point: Cluster) -> Cell | None:
            tone = "best" if point == each.move else ""
            return Cell(self.cell_text(each.values[point]), tone) if point in each.values else None

        rows = [
            (f"Round {index}", [*(cell(each, point) for point in points), Cell(name(each.move) or "none")])
            for index, each in enumerate(step.rounds, 1)
        ]
        return Grid([*map(name, points), "move"], rows)

    def tie_name(self, step: Step, cluster: Cluster) -> str:
        return self.short(cluster)

    def key_values(self, solution: Solution, step: Step) -> str:
        lines = []
        for each in step.rounds:
            move = " or ".join(map(self.problem.name, (each.move, *each.ties))) if each.move else "none"
            lines.append(f"{self.listed(each.values)} → {move}")
        return "\n".join(lines)

    def values(self, solution: Solution, step: Step) -> Iterator[WorkedValue]:
        for index, each in enumerate(step.rounds, 1):
            for point, value in each.values.items():
                yield WorkedValue(f"{self.short(point)} in round {index} of {self.short(step.cluster)}", value)

    def choices(self, step: Step) -> int:
        is_forced = sum(cluster.bit_count() > 1 for cluster in step.before) == 1
        moves = len(step.rounds) if self.exercise.ask.updates else 0
        halves = 1 if step.rounds else 0
        return (1 if is_forced else 2) + moves + halves
