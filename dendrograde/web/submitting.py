"""What Submit does in an LMS activity: it marks the work, and words as much as the set's `self_check` allows."""

from dendrograde.web.advice import control_marks
from dendrograde.web.sheets import Json
from exercises.files.yaml_nodes import decode
from exercises.pages.render.html import html_blocks
from grader.checking import Marked, check_file
from grader.feedback.page import out_of
from grader.reading.submission import read_submission, stated_exercises
from grader.whole_file import mark_submission

_REVIEW = "A person should look at this work, and may give it more. Save answer.yaml, and ask your instructor."
_NO_FEEDBACK = "This activity shows no other feedback."


def submitted(answer: bytes, most_points: int) -> Json:
    submission = read_submission(decode(answer))
    result = mark_submission(submission, [each.exercise for each in stated_exercises(submission, most_points)])
    checked = check_file(answer, most_points=most_points)
    summary = [f"You scored {out_of(result.score, result.max_score)}."]
    if result.flags:
        summary.append(_REVIEW)
    feedback: Json = {"marks": [], "html": ""}
    if isinstance(checked, Marked):
        feedback = {"marks": control_marks(checked.result), "html": html_blocks(checked.document().blocks)}
    else:
        summary.append(_NO_FEEDBACK)
    return feedback | {
        "percent": round(100 * result.score / result.max_score, 2),  # SCORM's scores run from 0 to 100
        "summary": " ".join(summary),
        "unread": f"{result.unread[0].cause} {result.unread[0].fix}" if result.unread else "",
    }
