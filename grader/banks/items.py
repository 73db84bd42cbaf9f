"""One variant of an exercise as one question. Methods compared on the same data go in the same question."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.pages import statement, tables
from exercises.pages.model import Block, Callout, Dendrogram, Heading, Paragraph, Plot, Row, Stack
from exercises.pages.questions import options_of
from exercises.pages.solution import solution_blocks
from exercises.pages.words import counted, exercise_title
from grader.banks.asked import Number, Reply, Task, working_tasks
from grader.banks.keys import Mistaken, key_for
from grader.banks.model import Gap, Item, Section
from grader.banks.questions import Posed, pose, question_task
from grader.banks.workings import misconceptions, refuse_ties, rounded
from solutions_engine.solve import Solution, solve


def item_for(name: str, exercises: Sequence[Exercise], instructions: str, seed: int) -> Item:
    is_alone = _asks_one_question(exercises)
    rng, solutions = Random(f"{seed} {name}"), [solve(each.problem) for each in exercises]
    sections = [Section([*_paragraphs(instructions)], [])]
    for index, (exercise, solution) in enumerate(zip(exercises, solutions, strict=True)):
        if len(exercises) > 1:
            sections.append(Section([Heading(exercise_title(exercise, numbered=True))], []))
        # The first shows the data, even if the one that it shared them with has been withdrawn.
        told = exercise if index else exercise._replace(shares_start=False)
        sections += _sections(exercise, solution, _statement(told), rng if is_alone else None)
    item = Item(name, sections, _without_repeats(solution_blocks(exercises, solutions), exercises))
    if not item.gaps:
        raise InputError("it asks for nothing that a gap can hold", "For the dendrogram, ask 'which_tree' or 'merges'.")
    return item


def _without_repeats(blocks: Sequence[Block], exercises: Sequence[Exercise]) -> list[Block]:
    """An LMS shows the solution under its question, which already has the plain plots and the options."""
    options = [option for each in exercises for question in each.ask.questions for option in options_of(each, question)]
    drawn = [each for each in options if isinstance(each, Dendrogram)]

    def kept(blocks: Sequence[Block]) -> list[Block]:
        inner = [each._replace(blocks=kept(each.blocks)) if isinstance(each, Stack | Row) else each for each in blocks]
        return [each for each in inner if each not in drawn and not (isinstance(each, Plot) and not each.outlines)]

    return kept(blocks)


def _asks_one_question(exercises: Sequence[Exercise]) -> bool:
    return not any(map(_has_working, exercises)) and sum(len(each.ask.questions) for each in exercises) == 1


def _explains_itself(exercise: Exercise) -> bool:
    """A multiple choice knows the fault of each of its options."""
    return not _has_working(exercise) and all(each.answer_type == "choice" for each in exercise.ask.questions)


def _has_working(exercise: Exercise) -> bool:
    return exercise.asks_start or exercise.ask.merges


def _paragraphs(text: str) -> Iterator[Paragraph]:
    return (Paragraph(line) for line in text.split("\n") if line.strip())


def _statement(exercise: Exercise) -> list[Block]:
    blocks: list[Block] = [Paragraph(statement.introduction(exercise)), *_paragraphs(exercise.instructions)]
    if not exercise.shares_start:
        blocks += [*tables.data_blocks(exercise), Row(tables.plots(exercise.problem))]
    return blocks


def _sections(exercise: Exercise, right: Solution, opening: list[Block], rng: Random | None) -> Iterator[Section]:
    """With an `rng`, a cut is offered as a multiple choice."""
    mistakes = [] if _explains_itself(exercise) else misconceptions(exercise)
    wrong_work = [each.work for each in mistakes if not each.is_accepted]
    posed = [pose(question, right, wrong_work, rng) for question in exercise.ask.questions]

    def fill_in(work: Solution) -> list[Reply]:
        return [entry.reply for task in _tasks(exercise, posed, work) for entry in task.entries]

    tasks = _tasks(exercise, posed, right)
    refuse_ties(exercise, fill_in)
    honest = rounded(exercise, right, fill_in)
    entries = [entry for task in tasks for entry in task.entries]
    mistaken = [[Mistaken(reply, each) for reply in fill_in(each.work)] for each in mistakes]
    worth = _worth_of_a_mark(exercise, tasks)
    gaps = (
        Gap(
            entry.label,
            key_for(exercise, entry, honest.replies[place], [each[place] for each in mistaken]),
            worth[entry.part] * entry.reply.share,
        )
        for place, entry in enumerate(entries)
    )
    yield Section([*opening, *_conventions(exercise, tasks, honest.decimals)], [])
    for task in tasks:
        yield Section(task.before, [next(gaps) for _ in task.entries], task.columns)


def _tasks(exercise: Exercise, posed: Sequence[Posed], work: Solution) -> list[Task]:
    """What is worth nothing is not asked."""
    tasks = [*working_tasks(exercise, work), *(question_task(exercise, each, work) for each in posed)]
    weights = exercise.weights
    weighed = [replace(task, entries=[each for each in task.entries if weights[each.part]]) for task in tasks]
    return [kept for task, kept in zip(tasks, weighed, strict=True) if kept.entries or not task.entries]


def _worth_of_a_mark(exercise: Exercise, tasks: Sequence[Task]) -> dict[str, float]:
    """By part. As in any marking, the weights are scaled over what is asked."""
    counts: dict[str, float] = defaultdict(float)
    for task in tasks:
        for entry in task.entries:
            counts[entry.part] += entry.reply.share
    weights = exercise.weights
    total = sum(weights[part] for part in counts)
    return {part: exercise.points * weights[part] / total / count for part, count in counts.items()}


def _conventions(exercise: Exercise, tasks: Sequence[Task], decimals: int) -> list[Block]:
    stated = statement.definitions(exercise)
    if any(isinstance(entry.reply, Number) for task in tasks for entry in task.entries):
        keep = counted(decimals, "decimal")
        stated.append(f"Type plain numbers, not roots or fractions, and keep at least {keep} all through your work.")
    return [Callout("Conventions", " ".join(stated))] if stated else []
