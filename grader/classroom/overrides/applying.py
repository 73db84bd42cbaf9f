"""From the marker's result and the instructor's override to the score that counts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from exercises.exercise import Exercise
from grader.classroom.overrides.override import TEXT_PART, Override, part_name
from grader.classroom.overrides.points import covers, unanswered
from grader.marks import ExerciseResult, Flag, PartScore, Result

UNMARKED_TEXT, STOPPED = "unmarked-text", "invented-values"
MOST_MESSAGES = 2  # of one kind
OUTDATED = Flag(
    "override-outdated", "The submission has changed since your override. Remove it, or change its reason to keep it."
)
SHEET_OUTDATED = Flag(
    OUTDATED.code, "A file has come since their marks were entered. Give the score that should count, in an override."
)
OTHER_MAXIMUM = Flag(
    OUTDATED.code, "The set's points have changed since you gave theirs. Give them again, or change your reason."
)
INCOMPLETE = Flag("override-incomplete", "There is no marked file, so they need a total, or points for every part.")


@dataclass(frozen=True)
class Outcome:
    result: Result | None = None  # with the points that were given by hand
    score: float | None = None
    doubts: Sequence[Flag] = ()  # why the score does not count yet
    override: Override | None = None  # the one in force
    is_overridden: bool = False  # the score is more than the marker's, with text marked by a person

    @property
    def score_if_followed(self) -> float | None:
        """Where follow-through was stopped, the score that granting it would give."""
        gain = self.result.score_if_followed - self.result.score if self.result else 0
        return round(self.score + gain, 2) if self.score is not None and gain > 0 and self.doubts else None

    @property
    def reasons(self) -> list[Flag]:
        """One for each kind of doubt. Where follow-through stopped, it gives the scores of the whole set."""
        messages: dict[str, list[str]] = defaultdict(list)
        for code, message in self.doubts:
            messages[code].append(message)
        if STOPPED in messages and self.result and len(self.result.exercises) > 1:
            names = ", ".join(each.exercise.name for each in self.result.exercises if each.stopped_at)
            followed = self.score_if_followed or self.score
            messages[STOPPED] = [
                f"Exercise {names}: A matrix is mostly wrong, so later work counts only where it is right.",
                f"In all it scores {self.score:g}, or {followed:g} if follow-through is granted.",
            ]
        return [Flag(code, " ".join(theirs[:MOST_MESSAGES])) for code, theirs in messages.items()]


def as_marked(result: Result | None) -> Outcome:
    if result is None:
        return Outcome()
    return Outcome(result, result.score if result.exercises else None, result.flags)


def with_outdated_override(result: Result | None, why: Flag) -> Outcome:
    marked = as_marked(result)
    return replace(marked, doubts=[why, *marked.doubts])


def with_override(result: Result | None, override: Override, exercises: Sequence[Exercise]) -> Outcome:
    marked = as_marked(result)
    if override.total is not None:
        outcome = Outcome(result and result._replace(flags=()), override.total, is_overridden=True)
    elif not override.touches_score:
        outcome = marked
    elif result and result.exercises:
        outcome = _remarked(result, override)
    elif covers(override.parts, blank := unanswered(exercises)):
        outcome = _remarked(Result(blank), override)
    else:
        return replace(marked, doubts=[INCOMPLETE, *marked.doubts])
    if override.adjust and outcome.score is not None:
        most = sum(each.points for each in exercises if not each.void)
        adjusted = round(min(max(outcome.score + override.adjust, 0.0), most), 2)
        outcome = replace(outcome, score=adjusted, is_overridden=True)
    return replace(outcome, override=override)


def waits_for_text(result: ExerciseResult, parts: Mapping[str, float]) -> bool:
    name = result.exercise.name
    has_points = name in parts or part_name(name, TEXT_PART) in parts
    return not has_points and any(flag.code == UNMARKED_TEXT for flag in result.flags)


def _remarked(result: Result, override: Override) -> Outcome:
    result = result.with_follow_through() if override.follow_through else result
    has_looked = override.judges_working
    waiting = [each for each in result.exercises if waits_for_text(each, override.parts)]
    doubts = [] if has_looked else [flag for flag in result.flags if flag.code != UNMARKED_TEXT]
    doubts += [flag for each in waiting for flag in each.flags if flag.code == UNMARKED_TEXT]
    result = result._replace(exercises=[_with_points(each, override.parts) for each in result.exercises], flags=doubts)
    score = min(result.score, result.max_score)  # a key's half marks may be a little over what their part is worth
    return Outcome(result, score, doubts, is_overridden=has_looked)


def _with_points(result: ExerciseResult, parts: Mapping[str, float]) -> ExerciseResult:
    name = result.exercise.name
    if name in parts:
        scores = {"total": PartScore(parts[name], result.max_score)}
        return result._replace(scores=scores, deductions=(), if_followed=None, is_set_by_hand=True)
    given = {part: parts[part_name(name, part)] for part in result.scores if part_name(name, part) in parts}
    if not given:
        return result
    followed = result.if_followed and _with_points(result.if_followed, parts)
    return result.with_scores(given)._replace(if_followed=followed, is_set_by_hand=bool(given.keys() - {TEXT_PART}))
