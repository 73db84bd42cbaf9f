"""What a page shows after a check: marks for its controls, one sentence of advice, and the whole feedback."""

from dendrograde.web.sheets import Json
from dendrograde.web.written import typed_values
from exercises.pages.model import Callout, Heading
from exercises.pages.render.html import html_blocks
from grader.checking import Marked, OnlyRead
from grader.feedback import wording
from grader.feedback.disclosure import Reveal
from grader.feedback.page import first_fault, out_of
from grader.marks import MISSING


def advice(checked: Marked | OnlyRead, asked: Reveal, wants_feedback: bool = False) -> Json:
    """Unless it is wanted, the whole feedback waits until the work is finished."""
    if isinstance(checked, OnlyRead):
        return _how_it_was_read(checked)
    data = checked.data()
    verdicts = {mark.verdict for each in checked.result.exercises for mark in each.marks if not mark.is_for_a_person}
    blocks = checked.document().blocks if wants_feedback or MISSING not in verdicts else None
    return {
        "marks": data["marks"],
        "advice": _next_thing(checked, asked, is_begun=verdicts != {MISSING}),
        "html": blocks and html_blocks([Heading(f"Feedback: {out_of(data['score'], data['max_score'])}"), *blocks]),
        "misconceptions": [
            {"exercise": exercise["name"], "code": each["code"], "title": each["title"]}
            for exercise in data["exercises"]
            for each in exercise["diagnoses"]
        ],
        "score": data["score"],
        "maxScore": data["max_score"],
        "status": data["status"],
    }


def _how_it_was_read(checked: OnlyRead) -> Json:
    unreadable: dict[str, str] = {}
    for _, answer in checked.answers:
        reasons = {error.line: f"{error.cause} {error.fix}" for error in answer.unread}
        unreadable |= {each.text: reasons.get(each.line, "") for each in typed_values(answer) if not each.number}
        centres = [step.centre for step in answer.steps if step.centre and not step.centre.coordinates]
        unreadable |= {centre.text: reasons.get(centre.line, "") for centre in centres}
    blocks = [block for block in checked.document().blocks if not isinstance(block, Callout)]  # the advice says that
    said = "All that you typed can be read."
    if checked.unread:
        said = f"Some of it cannot be read: see each ?. {checked.unread[0].cause} {checked.unread[0].fix}"
    return {
        "marks": [],
        "unreadable": unreadable,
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
    place = wording.place(fault, owner.exercise.problem)
    if len(result.exercises) > 1:
        place += f" (exercise {owner.exercise.name})"
    if fault.verdict == MISSING and asked is Reveal.WHERE:
        return f"{'Right so far' if is_begun else 'Nothing to check yet'}. Next: {place[0].lower()}{place[1:]}."
    sentences = [f"Hint {int(checked.reveal)} of 4.", f"{place}.", wording.message(fault, owner.exercise, owner.unread)]
    sentences += [wording.explanation(each, owner.exercise) for each in owner.diagnoses if each.code == fault.diagnosis]
    if checked.reveal < asked:
        sentences.append("This handout allows no further hint.")
    return " ".join(sentences)
