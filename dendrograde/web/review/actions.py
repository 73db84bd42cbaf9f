"""What the review page may ask for, by name."""

from collections.abc import Callable

from dendrograde.web.review.offers import Place, offer_for
from dendrograde.web.review.views import class_data, script_data, stray_data, student_data
from dendrograde.web.sheets import Json
from exercises.files.errors import InputError
from grader.classroom.desk import Desk
from grader.classroom.overrides.editing import Entry
from grader.classroom.overrides.reading import read_version


def _text(asked: Json, key: str) -> str:
    value = asked.get(key, "")
    if not isinstance(value, str):
        raise InputError(f"'{key}' must be text.")
    return value


def _entry(asked: Json) -> Entry:
    """Its keys and values are checked by the reader of overrides.yaml, as if they had been typed there."""
    entry = asked.get("entry")
    if not isinstance(entry, dict) or not all(map(_is_typed, entry.values())):
        raise InputError("A decision must be an override's keys, with text for their values.")
    return {key: value for key, value in entry.items() if value}


def _is_typed(value: object) -> bool:
    if isinstance(value, dict):
        return all(isinstance(each, str) for each in value.values())
    return isinstance(value, str | bool)


def _class(desk: Desk, asked: Json) -> Json:
    with desk.looking() as now:
        return class_data(now) | {"canUndo": bool(desk.steps)}


def _student(desk: Desk, asked: Json) -> Json:
    with desk.looking() as now:
        return student_data(now, now.student(_text(asked, "student")))


def _stray(desk: Desk, asked: Json) -> Json:
    with desk.looking() as now:
        return stray_data(now, _text(asked, "file"))


def _decide(desk: Desk, asked: Json) -> Json:
    desk.decide(_text(asked, "student"), _entry(asked), _text(asked, "seen"))
    return _class(desk, asked)


def _give(desk: Desk, asked: Json) -> Json:
    student = desk.give(_text(asked, "file"), _text(asked, "student"))
    return _class(desk, asked) | {"about": student.id}


def _ignore(desk: Desk, asked: Json) -> Json:
    desk.ignore(_text(asked, "file"))
    return _class(desk, asked)


def _undo(desk: Desk, asked: Json) -> Json:
    about = desk.undo()
    return _class(desk, asked) | {"about": about}


def _script(desk: Desk, asked: Json) -> Json:
    with desk.looking() as now:
        student = now.student(_text(asked, "student"))
        version = _text(asked, "version")
        variant = read_version(version, now.problem_set) if version else now.record(student).variant
        return script_data(now, student, variant)


def _offer(desk: Desk, asked: Json) -> Json:
    problem_set, variant = desk.problem_set, _text(asked, "variant")
    try:
        place, exercises = Place(**asked["place"]), problem_set.exercises(variant)
    except (KeyError, TypeError):
        raise InputError("That is no place in this set.") from None
    return {"value": offer_for(place, _text(asked, "answer"), exercises)}


def _save_script(desk: Desk, asked: Json) -> Json:
    desk.enter_script(_text(asked, "student"), _text(asked, "variant"), _text(asked, "answer"), _text(asked, "seen"))
    return _class(desk, asked)


ACTIONS: dict[str, Callable[[Desk, Json], Json]] = {
    "class": _class,
    "student": _student,
    "stray": _stray,
    "decide": _decide,
    "give": _give,
    "ignore": _ignore,
    "undo": _undo,
    "script": _script,
    "offer": _offer,
    "save-script": _save_script,
}
