"""Small pieces of wording that every kind of page shares."""

from exercises.exercise import Exercise
from solutions_engine.problem import Problem

_ALSO_KNOWN_AS = {"average": "UPGMA", "weighted": "WPGMA", "divisive": "DIANA"}
_TITLES = {"distances": "Starting matrix", "centres": "Centres", "dendrogram": "Dendrogram", "total": "Total"}
_STEP_TITLES = {"merge": {"merges": "Merges", "updates": "Updates"}, "split": {"merges": "Splits", "updates": "Rounds"}}


def method_name(problem: Problem) -> str:
    title, initials = problem.clustering.title, _ALSO_KNOWN_AS.get(problem.method)
    return f"{title} ({initials})" if initials else title


def exercise_title(exercise: Exercise, numbered: bool) -> str:
    problem = exercise.problem
    name = method_name(problem) if exercise.states_method else "reading a dendrogram"
    if problem.metric != problem.data_kind.metric:  # compared parts may differ in nothing else
        name += f", {problem.measure.title}"
    return f"Exercise {exercise.name}: {name}" if numbered else capitalised(name)


def part_title(part: str, exercise: Exercise) -> str:
    of_questions = {question.part.name: question.part.title for question in exercise.ask.questions}
    return (_TITLES | _STEP_TITLES[exercise.problem.step_kind] | of_questions)[part]


def capitalised(text: str) -> str:
    """The start of a sentence. A name such as `d(A, B)` keeps its case."""
    return text if text[1:2] == "(" else text[:1].upper() + text[1:]


def counted(count: float, noun: str) -> str:
    """`1 mark`, `2.5 marks`."""
    return f"1 {noun}" if count == 1 else f"{round(count, 2):g} {noun}s"
