"""A worked solution, and the one-page key that a marker keeps beside the scripts."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from exercises.exercise import Exercise
from exercises.pages import statement
from exercises.pages.model import Block, Cell, Dendrogram, Grid, Heading, Legend, Listing, Paragraph, Row, Stack
from exercises.questions.replies import reply_text
from solutions_engine.clusters import Cluster, singletons
from solutions_engine.divisive import Round, distances_to
from solutions_engine.exact import Exact
from solutions_engine.matrix import pair_in
from solutions_engine.solve import Solution, Step, every_solution
from solutions_engine.working import equation, exact_form, round_working, show, show_both

KEY_PATHS = 200  # tie paths searched for other trees
KEY_TREES = 6
MOST_TERMS = 40  # in an exact height that is written out
MOST_ROUNDS_WORKED = 8  # points; a larger split shows the arithmetic of each round's winner only


class Worked:
    """The blocks of one exercise's solution."""

    def __init__(self, exercise: Exercise, solution: Solution) -> None:
        self.exercise, self.problem, self.solution = exercise, exercise.problem, solution
        self.name = self.problem.name
        self.short = partial(statement.short_name, self.problem)
        self.cells: dict[Cluster, Cell] = {}  # most are carried through many matrices
        self.show = partial(show, decimals=exercise.decimals)

    def blocks(self, numbered: bool = False) -> list[Block]:
        problem, steps = self.problem, self.solution.steps
        blocks: list[Block] = [Heading(statement.exercise_title(self.exercise, numbered))]
        blocks.append(
            Paragraph(" ".join([statement.introduction(self.exercise), *statement.conventions(self.exercise)[:-2]]))
        )
        if problem.size <= statement.MOST_IN_A_MATRIX:
            blocks += self.start()
        for number, step in enumerate(steps, 1):
            blocks += self.step(number, step)
        return [*blocks, Heading("Result", 2), Row([self.dendrogram(), Stack(list(self.answers()))])]

    def start(self) -> list[Block]:
        problem = self.problem
        matrix = self.matrix(0, "Starting matrix")
        best = "the widest pair" if problem.divisive else f"the {'largest' if problem.similarity else 'smallest'} value"
        legend = Legend([Cell(best, "best"), *[Cell("the new row", "new")] * (not problem.divisive)])
        if problem.points is None:
            return [matrix, legend]
        a, b = self.solution.joins[0].parts
        working = problem.measure.working(*(problem.points[point.bit_length() - 1] for point in (a, b)))
        working = f"({working})²/2" if problem.sse_scale else working
        example = Paragraph(
            f"For example, {self.pair(a, b)} = {equation(working, problem.start[a | b], self.exercise.decimals)}."
        )
        return [
            *statement.data_blocks(problem),
            Row([*statement.plots(problem, 170), Stack([matrix, legend, example])]),
        ]

    def pair(self, a: Cluster, b: Cluster) -> str:
        return statement.cell_name(self.problem, self.short(a), self.short(b))

    def matrix(self, done: int, caption: str = "") -> Grid:
        """The matrix after so many merges."""
        steps, get = self.solution.steps, self.solution.matrix.get
        if self.problem.divisive:
            clusters, new = singletons(self.problem.everything), 0
            best = {both for both, value in self.problem.start.items() if value == steps[0].height}
        else:
            clusters, new = steps[done].before, steps[done - 1].cluster if done else 0
            best = {steps[done].cluster, *steps[done].ties}

        def cell(a: Cluster, b: Cluster) -> Cell:
            both = a | b
            plain = self.cells.get(both) or self.cells.setdefault(both, Cell(self.show(get(a, b))))
            return Cell(plain.text, "best") if both in best else Cell(plain.text, "new") if both & new else plain

        return statement.triangle(self.problem, clusters, cell, caption)

    def step(self, number: int, step: Step) -> list[Block]:
        height = show_both(step.height, self.exercise.decimals)
        left, right = map(self.name, step.parts)
        ties = [Paragraph(f"Tied with {self.ties(step)}: any of these is right.", "muted")] if step.ties else []
        if height.startswith("≈") and len(step.height.terms) <= MOST_TERMS:
            ties.append(Paragraph(f"Exactly, the height is {exact_form(step.height)}.", "muted"))
        if self.problem.divisive:
            heading = Heading(f"Step {number}. Split {self.name(step.cluster)}, of diameter {height}", 2)
            return [heading, *ties, *self.rounds(step), Paragraph(f"The halves are {left} and {right}.")]
        heading = Heading(f"Step {number}. Merge {left} + {right} at {height}", 2)
        if not 1 < len(step.after) <= statement.MOST_IN_A_MATRIX:
            return [heading, *ties]
        lines = [Paragraph(self.update(step.cluster, other)) for other in step.after if other != step.cluster]
        return [heading, Row([self.matrix(number), Stack([*ties, *lines])])]

    def ties(self, step: Step) -> str:
        names = [
            self.short(c) if self.problem.divisive else " + ".join(map(self.short, pair_in(c, step.before)))
            for c in step.ties[:12]
        ]
        return "; ".join(names) + (f"; and {len(step.ties) - 12} more" if step.ties[12:] else "")

    def update(self, merged: Cluster, other: Cluster) -> str:
        problem, matrix = self.problem, self.solution.matrix
        working = problem.rules.update.working(matrix.inputs(merged, other), self.show)
        return f"{self.pair(merged, other)} = {equation(working, matrix.get(merged, other), self.exercise.decimals)}"

    def rounds(self, step: Step) -> Iterator[Block]:
        size = step.cluster.bit_count()
        if step.rounds and size <= statement.MOST_IN_A_MATRIX:
            yield self.round_grid(step)
        worked: list[Block] = []
        for index, each in enumerate(step.rounds, 1):
            best = each.move or max(each.values, key=each.values.__getitem__)
            points = singletons(each.rest) if size <= MOST_ROUNDS_WORKED else (best,)
            tied = f" (tied with {', '.join(map(self.name, each.ties))})" if each.ties else ""
            outcome = f"{self.name(each.move)} moves{tied}" if each.move else "none is above 0, so stop"
            lines = [Paragraph(self.round_line(point, each)) for point in points]
            worked.append(Stack([Paragraph(f"Round {index}: {outcome}.", "muted"), *lines]))
        yield Row(worked)

    def round_line(self, point: Cluster, each: Round) -> str:
        near, far = (distances_to(self.problem.start, point, group) for group in (each.rest, each.splinter))
        working = round_working(near, far, self.show)
        return f"{self.name(point)}:  {equation(working, each.values[point], self.exercise.decimals)}"

    def round_grid(self, step: Step) -> Grid:
        points = singletons(step.cluster)
        rows = []
        for index, each in enumerate(step.rounds, 1):
            cells = [
                Cell(self.show(each.values[p]), "best" * (p == each.move)) if p in each.values else None for p in points
            ]
            rows.append((f"Round {index}", [*cells, Cell(self.name(each.move) if each.move else "none")]))
        return Grid([*map(self.name, points), "move"], rows)

    def dendrogram(self, width: float = 0) -> Dendrogram:
        problem, exercise = self.problem, self.exercise
        width = width or min(500, 130 + 28 * problem.size)
        return Dendrogram(
            self.solution.tree,
            problem.labels,
            "",
            exercise.decimals,
            problem.similarity,
            cut=next((each.cut_line for each in exercise.ask.questions if each.cut_line is not None), None),
            width=width,
        )

    def answers(self) -> Iterator[Block]:
        spell = partial(show_both, decimals=self.exercise.decimals)
        for question in self.exercise.ask.questions:
            subject, answer = question.subject(self.problem), question.answer(self.problem, self.solution.joins)
            yield Paragraph(f"{subject[0].upper()}{subject[1:]}: {reply_text(answer, self.problem, spell)}")

    def key(self, numbered: bool) -> list[Block]:
        problem, decimals = self.problem, self.exercise.decimals
        start = [self.matrix(0)] if self.exercise.asks_start and problem.size <= statement.MOST_IN_A_MATRIX else []
        rows = [
            (
                "",
                [
                    str(number),
                    " + ".join(map(self.short, step.parts)),
                    show_both(step.height, decimals),
                    self._key_values(step),
                    self.ties(step),
                ],
            )
            for number, step in enumerate(self.solution.steps, 1)
        ]
        columns = [
            "",
            *(("Halves", "Diameter", "Rounds") if problem.divisive else ("Merge", "Height", "New row")),
            "Tied with",
        ]
        top: list[Block] = [
            Heading(statement.exercise_title(self.exercise, numbered)),
            Row([*start, self.dendrogram(250)]),
        ]
        return [*top, Listing(columns, (0.04, 0.19, 0.16, 0.46, 0.15), rows), *self.answers(), *self._other_trees()]

    def _key_values(self, step: Step) -> str:
        if not self.problem.divisive:
            others = [other for other in step.after if other != step.cluster]
            return self._listed({other: self.solution.matrix.get(step.cluster, other) for other in others})
        moves = [" or ".join(map(self.name, (each.move, *each.ties))) if each.move else "none" for each in step.rounds]
        return "\n".join(f"{self._listed(each.values)} → {move}" for each, move in zip(step.rounds, moves, strict=True))

    def _listed(self, values: dict[Cluster, Exact]) -> str:
        shown = (
            f"{self.short(cluster)}: {show_both(value, self.exercise.decimals)}" for cluster, value in values.items()
        )
        return ";  ".join(text.replace(" ", "\u00a0") for text in shown)

    def _other_trees(self) -> Iterator[Block]:
        if not self.solution.has_ties:
            return
        paths = islice(every_solution(self.problem), KEY_PATHS)
        trees = {frozenset(step.cluster for step in path.steps): path for path in paths}
        del trees[frozenset(step.cluster for step in self.solution.steps)]
        for path in list(trees.values())[:KEY_TREES]:
            steps = (
                f"{' + '.join(map(self.short, s.parts))} at {show(s.height, self.exercise.decimals)}"
                for s in path.steps
            )
            yield Paragraph(f"Also right: {';  '.join(steps)}.", "muted")
        if len(trees) > KEY_TREES:
            yield Paragraph("Other ties give more trees. Any tied choice, followed correctly, is right.", "muted")


def solution_blocks(exercises: Sequence[Exercise], solutions: Sequence[Solution], as_key: bool = False) -> list[Block]:
    worked = [Worked(each, solution) for each, solution in zip(exercises, solutions, strict=True) if not each.void]
    return [block for each in worked for block in (each.key if as_key else each.blocks)(len(exercises) > 1)]
