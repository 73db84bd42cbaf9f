"""How an exercise is put: its data, what is asked, and the conventions that the answer depends on."""

from itertools import takewhile

from exercises.exercise import Exercise
from exercises.pages.model import Block, Callout, Heading, Paragraph, Row, Stack
from exercises.pages.questions import answer_room, question_blocks
from exercises.pages.steps import step_pages
from exercises.pages.tables import data_blocks, plots
from exercises.pages.words import capitalised, counted, method_name
from exercises.questions.question import Question


def introduction(exercise: Exercise, repeats_data: bool = False) -> str:
    problem = exercise.problem
    many = problem.noun.many
    if problem.is_given_as_tree:
        return f"This dendrogram shows how {problem.size} {many} were clustered."
    data = f"the same {many}" if exercise.shares_start or repeats_data else f"these {problem.size} {many}"
    source = "from their similarities" if problem.similarity else "from their distances"
    if problem.points is not None:
        source = f"using {problem.measure.words}"
    if not exercise.states_method:
        return f"{capitalised(data)} were clustered {source}."
    return f"Cluster {data} by {method_name(problem)}, {source}."


def listed_questions(exercise: Exercise) -> list[Question]:
    """Those in the list of tasks. From the first multiple choice on, each has a heading of its own."""
    return list(takewhile(lambda each: each.answer_type != "choice", exercise.ask.questions))


def tasks(exercise: Exercise) -> list[str]:
    return [*_working_tasks(exercise), *(question.prompt(exercise.problem) for question in exercise.ask.questions)]


def _listed_tasks(exercise: Exercise) -> list[str]:
    return tasks(exercise)[: len(_working_tasks(exercise)) + len(listed_questions(exercise))]


def _working_tasks(exercise: Exercise) -> list[str]:
    asked = ["Work out the starting matrix."] if exercise.asks_start else []
    if exercise.ask.merges:
        *firsts, last = step_pages(exercise).wanted()
        comma = "," if len(firsts) > 1 else ""
        asked.append(f"For {_each_step(exercise)}, give {', '.join(firsts)}{comma} and {last}.")
    if exercise.ask.tree_heights and exercise.problem.heights == "half":
        asked.append("Give the dendrogram, with the length of every branch or the height of every join.")
    elif exercise.ask.tree_heights:
        asked.append("Give the dendrogram, with the height of every join.")
    elif exercise.ask.dendrogram:
        asked.append("Give the dendrogram.")
    return asked


def _each_step(exercise: Exercise) -> str:
    count, step = exercise.steps_asked, exercise.problem.step_kind
    if count == exercise.problem.size - 1:
        return f"each {step}"
    return f"each of the first {count} {step}s" if count > 1 else f"the first {step}"


def definitions(exercise: Exercise) -> list[str]:
    """What the method, the heights and the questions mean."""
    problem = exercise.problem
    stated = [step_pages(exercise).rule()] if exercise.states_method else []
    if problem.heights == "half":
        stated.append("A height is half the distance of the two clusters: the branches between them add up to it.")
    elif problem.ward_height == "total" and exercise.states_method:
        stated.append("A height is the total SSE so far: the last height plus this increase.")
    stated += filter(None, dict.fromkeys(question.convention(problem) for question in exercise.ask.questions))
    return stated


def conventions(exercise: Exercise) -> list[str]:
    ask, stated = exercise.ask, definitions(exercise)
    if exercise.states_method:
        stated.append("In a tie, any choice is right.")
    if exercise.asks_start or ask.merges or ask.tree_heights or any(q.answer_type == "number" for q in ask.questions):
        rounding = f"or keep at least {counted(exercise.decimals, 'decimal')}"
        stated.append(f"Give exact values, {'such as 2√2 or 7/3' if exercise.rubric.exact else rounding}.")
    return stated


def statement_blocks(exercise: Exercise, repeats_data: bool = False) -> list[Block]:
    """All that a student is told, apart from the title and any multiple choice."""
    told = [introduction(exercise, repeats_data), *exercise.instructions.split("\n")]
    blocks: list[Block] = [Paragraph(text) for text in told if text.strip()]
    numbered = [Paragraph(f"{number}.  {task}") for number, task in enumerate(_listed_tasks(exercise), 1)]
    if exercise.shares_start or repeats_data:
        blocks += numbered
    else:
        listed = [Stack([Heading("Your task", 2), *numbered])] if numbered else []
        blocks += [*data_blocks(exercise), Row([*plots(exercise.problem, 240), *listed])]
    if stated := conventions(exercise):
        blocks.append(Callout("Conventions", " ".join(stated)))
    return blocks


def choice_blocks(exercise: Exercise, with_room: bool = False) -> list[Block]:
    """Each multiple choice, and any question after one, kept together under the number of its task."""
    blocks: list[Block] = []
    unlisted = exercise.ask.questions[len(listed_questions(exercise)) :]
    for number, question in enumerate(unlisted, len(_listed_tasks(exercise)) + 1):
        heading = Heading(f"{number}.  {question.prompt(exercise.problem)}", 2)
        room = [answer_room(exercise, question)] if with_room else []
        blocks.append(Stack([heading, *question_blocks(exercise, question), *room]))
    return blocks
