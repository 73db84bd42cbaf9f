"""What a page shows after a check: marks for its controls, one sentence of advice, and the whole feedback."""

from collections.abc import Iterator

from dendrograde.web.sheets import Json
from dendrograde.web.written import typed_values
from exercises.exercise import Exercise
from exercises.files.errors import InputError
from exercises.files.numbers import read_number
from exercises.pages.model import Callout, Heading
from exercises.pages.render.html import html_blocks
from grader.checking import Marked, OnlyRead
from grader.feedback import wording
from grader.feedback.disclosure import Reveal
from grader.feedback.page import first_fault, out_of
from grader.feedback.result_json import result_data
from grader.marks import MISSING, Result
from grader.reading.written import Answer


def advice(checked: Marked | OnlyRead, asked: Reveal, wants_feedback: bool = False) -> Json:
    """Unless it is wanted, the whole feedback waits until the work is finished."""
    if isinstance(checked, OnlyRead):
        return _how_it_was_read(checked)
    data = checked.data()
    verdicts = {mark.verdict for each in checked.result.exercises for mark in each.marks if not mark.is_for_a_person}
    blocks = checked.document().blocks if wants_feedback or MISSING not in verdicts else None
    return {
        "marks": control_marks(checked.result),
        "advice": _next_thing(checked, asked, is_begun=verdicts != {MISSING}),
        "html": blocks and html_blocks([Heading(f"Feedback: {out_of(data['score'], data['max_score'])}"), *blocks]),
        "misconceptions": [
            {"exercise": exercise["name"], "code": each["code"], "title": each["title"]}
            for exercise in data["exercises"]
            for each in exercise["diagnoses"]
        ],
        "score": data["score"],
        "status": data["status"],
    }


def control_marks(result: Result) -> list[Json]:
    """The marks as `check` gives them. A branch's also says if it is about the height, which has its own box."""
    marks = [mark for each in result.exercises for mark in each.marks]
    return [
        data | {"isHeight": True} if mark.kind == "branch" and wording.is_drawn_height(mark) else data
        for mark, data in zip(marks, result_data(result)["marks"], strict=True)
    ]


def _unreadable_boxes(exercise: Exercise, answer: Answer) -> Iterator[Json]:
    def box(text: str, error: InputError, is_centre: bool = False) -> Json:
        return {"exercise": exercise.name, "text": text, "isCentre": is_centre, "message": f"{error.cause} {error.fix}"}

    for value in typed_values(answer):
        try:
            read_number(value.text)
        except InputError as error:
            yield box(value.text, error)
    for centre in (step.centre for step in answer.steps if step.centre and not step.centre.coordinates):
        yield from (box(centre.text, error, is_centre=True) for error in answer.unread if error.line == centre.line)


def _how_it_was_read(checked: OnlyRead) -> Json:
    blocks = [block for block in checked.document().blocks if not isinstance(block, Callout)]  # the advice says that
    said = "All that you typed can be read."
    if checked.unread:
        said = f"Some of it cannot be read: see the boxes marked “?”. {checked.unread[0].cause} {checked.unread[0].fix}"
    return {
        "marks": [],
        "unreadable": [box for each in checked.answers for box in _unreadable_boxes(*each)],
        "advice": f"This is for credit, so it is not marked here. {said}",
        "html": html_blocks([Heading("How it was read"), *blocks]),
    }


def _next_thing(checked: Marked, asked: Reveal, is_begun: bool) -> str:
    result = checked.result
    faults = [(fault, each) for each in result.exercises if (fault := first_fault(each))]
    if not faults:
        awaits_person = any(mark.is_for_a_person for each in result.exercises for mark in each.marks)
        score = out_of(result.score, result.max_score)
        return (
            f"Nothing is wrong: {score}, before a person marks your words." if awaits_person else f"All right: {score}."
        )
    fault, owner = min(faults, key=lambda pair: pair[0].verdict == MISSING)
    place = wording.place(fault, owner.exercise)
    if len(result.exercises) > 1:
        place += f" (exercise {owner.exercise.name})"
    if fault.verdict == MISSING and asked is Reveal.WHERE:
        return f"{'Right so far' if is_begun else 'Nothing to check yet'}. Next: {place[0].lower()}{place[1:]}."
    sentences = [f"Hint {int(checked.reveal)} of 4.", f"{place}.", wording.message(fault, owner.exercise, owner.unread)]
    sentences += [wording.explanation(each, owner.exercise) for each in owner.diagnoses if each.code == fault.diagnosis]
    if checked.reveal < asked:
        sentences.append("This handout allows no further hint.")
    return " ".join(sentences)
