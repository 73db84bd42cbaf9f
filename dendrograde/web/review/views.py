"""What the review page is told: the class, one student, an unknown file, or a script to type."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from dendrograde.web.sheets import Json, sheet_data
from dendrograde.web.written import written_data
from exercises.files.errors import InputError, quoted
from exercises.pages.render.html import html_blocks
from exercises.sets.problem_set import Student
from grader.classroom.attempts import Sent
from grader.classroom.desk import Case, Snapshot
from grader.classroom.layout import SCRIPTS
from grader.classroom.overrides.applying import OUTDATED, waits_for_text
from grader.classroom.overrides.editing import entry_of
from grader.classroom.overrides.override import TEXT_PART, Override, part_name
from grader.classroom.overrides.points import Parts
from grader.classroom.records import OVERRIDDEN
from grader.classroom.returns import Attention
from grader.classroom.run import UNKNOWN_STUDENT
from grader.classroom.student_files import feedback_for
from grader.reading.answer import read_answer

LONGEST_SHOWN = 200_000  # characters of a file
MOST_REUSED = 9  # comments, one for each digit
COPYING = "possible-copying"


def class_data(now: Snapshot) -> Json:
    kinds = defaultdict(list)
    for each in _attention(now):
        kinds[each.who].append(each.kind)
    pairs = zip(now.problem_set.students, now.run.results.records, strict=True)
    return {
        "maxScore": now.problem_set.max_score,
        "versions": list(now.problem_set.variants) if now.problem_set.versions else [],
        "students": [
            {"id": each.id, "name": each.name, "status": record.status, "score": record.shown_score}
            | {"kinds": kinds.get(each.id, [])}
            for each, record in pairs
        ],
        "strays": list(now.run.results.unknown),
        "notes": now.run.notes,
        "steps": now.run.uploads.steps,
    }


def _attention(now: Snapshot) -> Iterator[Attention]:
    """The run's own list of students, and those whom `copying.csv` names and nobody has yet looked at."""
    yield from (each for each in now.run.attention if each.kind != UNKNOWN_STUDENT)
    settled = {each.student for each in now.run.results.records if each.is_noted or OVERRIDDEN in each.flags}
    for each in now.run.copying:
        if each.student not in settled:
            yield Attention(each.student, COPYING, f"Compare with {each.other}. {each.evidence}")


def student_data(now: Snapshot, student: Student) -> Json:
    case = now.case(student)
    marked, record = case.marked, case.marked.record
    unflagged = replace(marked, shown=marked.shown and marked.shown._replace(flags=()))  # the page gives the reasons
    feedback = feedback_for(student, unflagged, now.problem_set, withheld_until=None)
    return {
        "id": student.id,
        "name": student.name,
        "seen": now.state_of(student),
        "status": record.status,
        "score": record.shown_score,
        "scoreIfFollowed": record.score_if_followed,
        "version": record.variant if now.problem_set.versions else "",
        "isLate": record.origin.is_late,
        "reasons": list(_reasons(now, case)),
        "entry": entry_of(case.override or Override()),
        "isOutdated": OUTDATED.code in record.flags,
        "isFromSheet": record.entered is not None,
        "parts": list(_parts(now, case)),
        "texts": list(_texts(now, case)),
        "work": html_blocks(feedback.blocks) if marked.attempt and marked.attempt.result else "",
        "file": _file_data(marked.attempt.sent.kept_as or record.file, marked.attempt.sent) if marked.attempt else None,
        "files": [_file_data(each.name, each.sent) for each in case.history.files],
        "alike": list(_alike(now, student)),
    }


def _reasons(now: Snapshot, case: Case) -> Iterator[Json]:
    """Accepting settles every doubt, so each is shown, though the attention list names only the first."""
    yield from ({"kind": flag.code, "text": flag.message} for flag in case.marked.outcome.reasons)
    for each in _attention(now):
        if each.who == case.student.id and each.kind not in case.marked.record.flags:
            yield {"kind": each.kind, "text": each.reason}


def stray_data(now: Snapshot, name: str) -> Json:
    for stray in now.inputs.strays:
        if stray.name == name:
            return _file_data(name, stray.file.sent) | {"why": stray.why}
    raise InputError(f"{quoted(name)} is no longer among the unknown files.")


def script_data(now: Snapshot, student: Student, variant: str) -> Json:
    """If their script was typed in before, the editor opens with it."""
    problem_set, attempt = now.problem_set, now.case(student).marked.attempt
    exercises = problem_set.exercises(variant)
    typed = None
    if attempt and attempt.submission and attempt.variant == variant and attempt.upload.path.startswith(SCRIPTS):
        pairs = zip(attempt.submission.exercises, exercises, strict=False)
        typed = {"text": attempt.text, "written": [written_data(read_answer(*pair)) for pair in pairs]}
    sheet = sheet_data(exercises, problem_set.stamp(replace(student, variant=variant))) | {"student": student.id}
    about = {"id": student.id, "name": student.name, "seen": now.state_of(student), "variant": variant}
    return about | {"sheet": sheet, "typed": typed, "hasFile": attempt is not None and typed is None}


def _file_data(name: str, sent: Sent) -> Json:
    try:
        return {"name": name, "text": sent.text()[:LONGEST_SHOWN], "problem": ""}
    except InputError as error:
        return {"name": name, "text": "", "problem": str(error)}


def _parts(now: Snapshot, case: Case) -> Iterator[Json]:
    """With the marker's own points, which an override may replace."""
    result = case.marked.attempt and case.marked.attempt.result
    earned = {
        part_name(each.exercise.name, part): round(score.earned, 2)
        for each in (result.exercises if result else ())
        for part, score in each.scores.items()
    }
    parts = Parts(now.problem_set)
    for name in parts.exercise_of:
        yield {
            "name": name,
            "title": parts.titles[name],
            "earned": earned.get(name),
            "most": round(parts.worth[name], 2),
        }


def _texts(now: Snapshot, case: Case) -> Iterator[Json]:
    """Answers in words, with the points and comments already given to classmates for the same part."""
    result = case.marked.attempt and case.marked.attempt.result
    in_force = case.marked.outcome.override or Override()
    for each in result.exercises if result else ():
        marks = [mark for mark in each.marks if mark.question and mark.part == TEXT_PART]
        if not marks:
            continue
        name, problem = part_name(each.exercise.name, TEXT_PART), each.exercise.problem
        given = Counter(
            (round(override.parts[name], 2), override.comments.get(name, ""))
            for override in now.inputs.decisions.overrides.values()
            if name in override.parts
        )
        yield {
            "name": name,
            "most": round(each.scores[TEXT_PART].possible, 2),
            "isWaiting": in_force.total is None and waits_for_text(each, in_force.parts),
            "answers": [
                {"prompt": mark.question.prompt(problem), "text": mark.written} for mark in marks if mark.question
            ],
            "reusable": [{"points": points, "comment": comment} for points, comment in list(given)[:MOST_REUSED]],
        }


def _alike(now: Snapshot, student: Student) -> Iterator[Json]:
    """The answers of those whom they may have copied, or who may have copied them."""
    for each in now.run.copying:
        who = {each.student: each.other, each.other: each.student}.get(student.id, "")
        other = now.inputs.directory.by_id(who) if who else None
        if other and (attempt := now.case(other).marked.attempt):
            yield _file_data(attempt.upload.path, attempt.sent) | {"student": other.id, "evidence": each.evidence}
