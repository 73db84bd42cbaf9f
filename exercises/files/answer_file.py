"""Writing answer files: blank for a handout, or filled in from a solution."""

import re
from collections.abc import Callable, Iterator, Sequence

from exercises.exercise import Exercise, Stamp
from exercises.files.answer_steps import STEP_LINES, Spell
from exercises.files.problem_data import problem_data
from exercises.files.settings import ask_data, default_ask, rubric_data
from exercises.files.yaml_text import comment, line_value, yaml_flow
from exercises.questions.question import Question
from exercises.questions.replies import HOW_TO_WRITE, newick_text, reply_text, tree_text
from solutions_engine.exact import Exact
from solutions_engine.problem import Problem
from solutions_engine.solve import Solution
from solutions_engine.working import decimal_form, exact_form, short_form

_OUR_WORDING = re.compile(r"^( *(?:ask:|rubric:|#)).*")
_GUIDE = """\
# Fill in the blanks, one value a line. Numbers: 5, 2.83, 7/3, sqrt(8) or 2*sqrt(2).
# Leave the lines above each exercise's blanks as they are."""


def stamp_lines(stamp: Stamp) -> list[str]:
    fields = {"set": stamp.set_id, "variant": stamp.variant, "student": stamp.student}
    fields["self_check"] = "" if stamp.self_check == "reading" else stamp.self_check
    return [f"{key}: {yaml_flow(value)}" for key, value in fields.items() if value]


def statement_lines(exercise: Exercise, named: bool) -> list[str]:
    """The problem, and whatever else `check` needs in order to mark as `grade` will."""
    lines = [f"exercise: {yaml_flow(exercise.name)}", "problem:"] if named else ["problem:"]
    for key, value in problem_data(exercise.problem).items():
        if key in ("distances", "similarities"):
            lines += [f"  {key}:", *(f"    - {yaml_flow(row)}" for row in value)]
        elif key == "method" and not exercise.states_method:
            lines.append(f"  {key}: {yaml_flow(value)}  # only a placeholder: it says nothing about the answer")
        else:
            lines.append(f"  {key}: {yaml_flow(value)}")
    rubric = rubric_data(exercise.rubric) | ({"decimals": exercise.decimals} if exercise.decimals != 2 else {})
    if exercise.ask != default_ask(exercise.problem):
        lines.append(f"ask: {yaml_flow(ask_data(exercise.ask, exercise.problem.labels))}")
    if rubric:
        lines.append(f"rubric: {yaml_flow(rubric)}")
    if exercise.shares_start:
        lines.append("shares_start: true")
    if named or exercise.points != 100:
        lines.append(f"out_of: {0 if exercise.void else round(exercise.points, 6):g}")
    return lines


def blank_answer(exercises: Sequence[Exercise], stamp: Stamp | None = None, title: str = "") -> str:
    heading = [comment(title), _GUIDE] if title else [_GUIDE]
    return _file(exercises, [list(_blanks(exercise)) for exercise in exercises], stamp, heading)


def is_untouched(saved: str, blank: str) -> bool:
    """Whether a saved handout is still this blank, though an earlier version may have worded it otherwise."""

    def outline(text: str) -> list[str]:
        return [_OUR_WORDING.sub(r"\1", line) for line in text.split("\n")]

    return outline(saved) == outline(blank)


def filled_answer(
    exercises: Sequence[Exercise], solutions: Sequence[Solution], stamp: Stamp | None = None, spell: Spell | None = None
) -> str:
    """The solutions as a submission. By default each value is exact, unless that is long and not required."""
    work = [
        list(_work(each, solution, spell or _speller(each)))
        for each, solution in zip(exercises, solutions, strict=True)
    ]
    return _file(exercises, work, stamp, [])


def _file(exercises: Sequence[Exercise], bodies: list[list[str]], stamp: Stamp | None, heading: list[str]) -> str:
    lines = heading + (stamp_lines(stamp) if stamp else [])
    if len(exercises) == 1:
        lines += statement_lines(exercises[0], False) + bodies[0]
    else:
        lines.append("exercises:")
        for exercise, body in zip(exercises, bodies, strict=True):
            first, *rest = "\n".join(statement_lines(exercise, True) + body).split("\n")
            lines += ["", f"  - {first}", *(f"    {line}" if line else "" for line in rest)]
    return "\n".join(lines) + "\n"


def _table(problem: Problem, cell: Callable[[int, int], str]) -> Iterator[str]:
    labels = problem.labels
    rows = [["", *labels[:-1]], *([labels[i], *(cell(i, j) for j in range(i))] for i in range(1, len(labels)))]
    first = max(map(len, labels))
    width = max(7, *(len(text) for row in rows for text in row))
    yield "distances: |"
    for name, *cells in rows:
        yield f"  | {name:{first}} | {' | '.join([text.ljust(width) for text in cells])} |"


def _blanks(exercise: Exercise) -> Iterator[str]:
    problem, ask = exercise.problem, exercise.ask
    if exercise.asks_start:
        yield ""
        yield from _table(problem, lambda i, j: "")
    if ask.merges:
        steps = STEP_LINES[problem.step_kind]
        yield from ("", steps.guide, "steps:") if ask.updates else ("", "steps:")
        for number in range(1, exercise.steps_asked + 1):
            yield from steps.blank(exercise, number)
    if ask.dendrogram:
        yield from ("", _dendrogram_guide(exercise), "dendrogram:")
    for question in ask.questions:
        yield from ("", *_question_guide(question, problem))
        yield f"{question.key}: |" if question.answer_type == "text" else f"{question.key}:"


def _dendrogram_guide(exercise: Exercise) -> str:
    if not exercise.ask.tree_heights:
        return "# Nested brackets, one pair for each join: ((first, second), third)"
    if exercise.problem.heights == "half":
        return "# Newick form, with each branch's length: ((first:length, second:length):length, third:length)"
    return "# Nested brackets, each with its height: ((first, second) @ height, third) @ height"


def _question_guide(question: Question, problem: Problem) -> Iterator[str]:
    yield comment(f"{question.prompt(problem)} {HOW_TO_WRITE[question.answer_type]}")
    if exhibit := question.exhibit():
        yield comment(tree_text(exhibit, problem, exact_form))
    for number, option in enumerate(question.options(problem), 1):
        yield comment(
            f"Option {number} is {tree_text(option.tree, problem, exact_form) if option.tree else option.text}"
        )


def _speller(exercise: Exercise) -> Spell:
    def spell(value: Exact) -> str:
        if value.is_rational and (short := short_form(value)):
            return short
        return str(value) if exercise.rubric.exact or short_form(value) else decimal_form(value, exercise.decimals + 2)

    return spell


def _work(exercise: Exercise, solution: Solution, spell: Spell) -> Iterator[str]:
    problem, ask = exercise.problem, exercise.ask
    if exercise.asks_start:
        yield from _table(problem, lambda i, j: spell(solution.start[1 << i | 1 << j]))
    if ask.merges:
        yield "steps:"
    for step in solution.steps[: exercise.steps_asked]:
        yield from STEP_LINES[problem.step_kind].filled(exercise, solution, step, spell)
    if ask.dendrogram:
        yield f"dendrogram: {line_value(_dendrogram(exercise, solution, spell))}"
    for question in ask.questions:
        reply = reply_text(question.answer(problem, solution.joins), problem, spell)
        names_points = question.answer_type in ("partition", "tree")
        yield f"{question.key}: {line_value(reply) if names_points else reply}".rstrip()


def _dendrogram(exercise: Exercise, solution: Solution, spell: Spell) -> str:
    if not exercise.ask.tree_heights:
        return tree_text(solution.tree, exercise.problem)
    if exercise.problem.heights != "half":
        return tree_text(solution.tree, exercise.problem, spell)

    def spell_length(length: Exact) -> str:
        """Newick has only decimals."""
        is_kept = exercise.rubric.exact or spell(length).replace(".", "").isdigit()
        return spell(length) if is_kept else decimal_form(length, exercise.decimals + 2)

    return newick_text(solution.tree, exercise.problem, spell_length)
