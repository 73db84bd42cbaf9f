"""What the served page is told: a student's work, advice on it, and a solution to step through."""

from typing import Any

from exercises.exercise import Exercise
from exercises.pages.model import Heading
from exercises.pages.render.html import html_blocks
from exercises.pages.steps import step_pages
from grader.checking import Marked, OnlyRead
from grader.feedback import wording
from grader.feedback.disclosure import Reveal
from grader.feedback.page import first_fault, out_of
from grader.marks import MISSING
from grader.reading.written import Answer, Table, points_of
from solutions_engine.clusters import Cluster, first_point, in_order, members, singletons
from solutions_engine.solve import Solution
from solutions_engine.tree import cut_by_height
from solutions_engine.working import show_both


def key(cluster: Cluster) -> str:
    """A cluster as the page's scripts spell it."""
    return ".".join(map(str, members(cluster)))


class PageWork:
    """An answer in the shape that `work.js` keeps. `is_whole` is false if some of it has no place on the page."""

    def __init__(self, exercise: Exercise, answer: Answer) -> None:
        problem = exercise.problem
        self.values: dict[str, str] = {}
        self.data: dict[str, Any] = {"values": self.values, "heights": {}, "plan": [], "moves": {}, "halves": {}}
        self.is_whole = not answer.unread
        self.clusters = list(singletons(problem.everything))
        self._cells(answer.start, 0)
        (self._splits if problem.divisive else self._merges)(answer)
        drawn = answer.dendrogram.tree if answer.dendrogram else None
        for branch in drawn.branches() if drawn else ():
            parts = [key(child.cluster) for child in branch.children]
            if problem.divisive:
                self.data["halves"].setdefault(key(branch.cluster), parts[0])
                self.data["plan"].insert(len(answer.steps), [key(branch.cluster)])
            elif len(parts) == 2:
                self.data["plan"].append(parts)
        groups = {kind: enumerate(cut.groups or (), 1) for kind, cut in answer.partitions.items()}
        self.data["cuts"] = {
            kind: {i: str(n) for n, group in each for i in members(group)} for kind, each in groups.items()
        }
        self.data["cophenetic"] = answer.replies["cophenetic"].text if "cophenetic" in answer.replies else ""

    def _touched(self, points: Cluster) -> list[Cluster]:
        return [cluster for cluster in self.clusters if cluster & points]

    def _cells(self, table: Table, new: Cluster) -> None:
        for row, column, value in table.cells:
            pair = self._touched(row | (column or new))
            if len(pair) == 2:
                self.values.setdefault("|".join(map(key, in_order(*pair))), value.text)
            else:
                self.is_whole = False

    def _merges(self, answer: Answer) -> None:
        for step in answer.steps:
            touched = self._touched(points_of(step.choice))
            self.is_whole = self.is_whole and len(touched) > 1
            for count in range(1, len(touched)):
                self.data["plan"].append([key(sum(touched[:count])), key(touched[count])])
                self.data["heights"][key(sum(touched[: count + 1]))] = step.height.text if step.height else ""
            if len(touched) > 1:
                self.clusters = [cluster for cluster in self.clusters if cluster not in touched] + [sum(touched)]
                self._cells(step.table, sum(touched))

    def _splits(self, answer: Answer) -> None:
        self.clusters = [sum(self.clusters)]
        for step in answer.steps:
            touched = self._touched(points_of(step.choice) | points_of(step.into))
            if len(touched) != 1:
                self.is_whole = False
                continue
            cluster, splinter = touched[0], 0
            self.data["plan"].append([key(cluster)])
            self.data["heights"][key(cluster)] = step.height.text if step.height else ""
            for each in step.rounds:
                place = f"{key(cluster)}/{key(splinter)}"
                self.values |= {f"{place}/{key(row)}": value.text for row, _, value in each.values.cells}
                move = first_point(points_of(each.move) & cluster & ~splinter)
                self.data["moves"][place] = key(move) or "none" * bool(each.move and splinter)
                splinter |= move
            half = (step.into.groups[0] & cluster if step.into and step.into.groups else splinter) or first_point(
                cluster
            )
            self.data["halves"][key(cluster)] = key(half)
            self.clusters = [each for each in (*self.clusters, half, cluster ^ half) if each and each != cluster]


def advice(checked: Marked | OnlyRead, asked: Reveal) -> dict[str, Any]:
    """The marks for the cells, one sentence about the first slip, and the whole feedback once it is finished."""
    if isinstance(checked, OnlyRead):
        said = (
            "This handout is for credit, so it is not marked here: see how it was read, below, or practise one like it."
        )
        return {
            "marks": [],
            "advice": said,
            "html": html_blocks([Heading("How it was read"), *checked.document().blocks]),
        }
    result = checked.result
    faults = [(fault, each) for each in result.exercises if (fault := first_fault(each))]
    fault, owner = min(faults, key=lambda pair: pair[0].verdict == MISSING, default=(None, None))
    marks = checked.data()["marks"]
    if fault is None or owner is None:
        said = f"All right: {out_of(result.score, result.max_score)}."
    elif fault.verdict == MISSING and asked is Reveal.WHERE:
        is_begun = any(mark["verdict"] != "missing" for mark in marks)
        place = wording.place(fault, owner.exercise.problem).lower()
        said = f"{'Right so far' if is_begun else 'Nothing to check yet'}. Next: {place}."
    else:
        named = [wording.explanation(each, owner.exercise) for each in owner.diagnoses if each.code == fault.diagnosis]
        sentences = [f"{wording.place(fault, owner.exercise.problem)}.", wording.message(fault, owner.exercise), *named]
        said = f"Hint {int(checked.reveal)} of 4. {' '.join(sentences)}"
        said += " This handout allows no further hint." * (checked.reveal < asked)
    is_finished = all(mark["verdict"] != "missing" for mark in marks)
    return {"marks": marks, "advice": said, "html": html_blocks(checked.document().blocks) if is_finished else None}


def walkthrough(exercise: Exercise, solution: Solution) -> dict[str, Any]:
    problem = exercise.problem
    pages = step_pages(exercise)
    frames = [
        {"html": html_blocks([Heading("The start", 2), pages.start(solution, "Starting matrix")]), "clusters": []}
    ]
    for number, step in enumerate(solution.steps, 1):
        frames.append(
            {
                "html": html_blocks(pages.worked(solution, number)),
                "clusters": list(map(key, step.after)),
                "cluster": key(step.cluster),
            }
        )
    joins = [
        {
            "parts": list(map(key, parts)),
            "cluster": key(sum(parts)),
            "level": float(height),
            "text": show_both(height, exercise.decimals),
        }
        for parts, height in solution.joins
    ]
    heights = sorted({join.height for join in solution.joins}, reverse=problem.similarity)
    cuts = []
    for height, above in zip(heights, [*heights[1:], heights[-1]], strict=True):
        clusters = cut_by_height(solution.joins, height, problem.similarity)
        text = f"Cut at {show_both(height, exercise.decimals)}: {wording.clusters_text(tuple(clusters), problem)}"
        # The line is drawn a little past the joins that it keeps.
        cuts.append(
            {
                "level": float(height) + (float(above) - float(height)) / 4,
                "clusters": list(map(key, clusters)),
                "text": text,
            }
        )
    return {"frames": frames, "joins": joins, "cuts": cuts}
