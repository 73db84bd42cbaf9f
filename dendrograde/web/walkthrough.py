"""A worked solution to step through, and the cuts of its tree."""

from dendrograde.web.sheets import Json, key
from exercises.exercise import Exercise
from exercises.pages import statement
from exercises.pages.model import Paragraph
from exercises.pages.questions import answer_line
from exercises.pages.render.html import html_blocks
from exercises.pages.solution import by_hidden_method
from exercises.pages.steps import step_pages
from solutions_engine.clusters import union
from solutions_engine.solve import Solution, solve
from solutions_engine.tree import cut_by_height
from solutions_engine.working import show_both


def walkthrough(exercise: Exercise, solution: Solution) -> Json:
    """There is a frame for the start, and then one for each step."""
    answers = [answer_line(exercise, each, solution) for each in exercise.ask.questions]
    if not (exercise.states_method or exercise.problem.is_given_as_tree):
        exercise = by_hidden_method(exercise)
        solution = solve(exercise.problem)
    pages = step_pages(exercise)
    introduction, matrix = Paragraph(statement.introduction(exercise)), pages.start(solution, "Starting matrix")
    frames = [{"html": html_blocks([introduction, matrix, pages.legend()]), "clusters": []}]
    frames += [
        {
            "html": html_blocks(pages.worked(solution, number)),
            "clusters": list(map(key, step.after)),
            "cluster": key(step.cluster),
        }
        for number, step in enumerate(solution.steps, 1)
    ]
    joins = [
        {
            "parts": list(map(key, parts)),
            "cluster": key(union(parts)),
            "level": float(height),
            "text": show_both(height, exercise.decimals),
        }
        for parts, height in solution.joins
    ]
    return {"frames": frames, "joins": joins, "cuts": _cuts(exercise, solution), "answers": html_blocks(answers)}


def _cuts(exercise: Exercise, solution: Solution) -> list[Json]:
    problem = exercise.problem
    heights = sorted({join.height for join in solution.joins}, reverse=problem.similarity)
    cuts = []
    for height, above in zip(heights, [*heights[1:], heights[-1]], strict=True):
        clusters = cut_by_height(solution.joins, height, problem.similarity)
        cuts.append(
            {
                "level": float(height) + (float(above) - float(height)) / 4,  # a little past the joins that it keeps
                "clusters": list(map(key, clusters)),
                "text": f"Cut at {show_both(height, exercise.decimals)}: {' + '.join(map(problem.name, clusters))}",
            }
        )
    return cuts
