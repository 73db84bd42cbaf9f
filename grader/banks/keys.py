"""What one gap accepts, and what it says to each misconception."""

from collections.abc import Sequence
from dataclasses import dataclass

from exercises.exercise import Exercise
from grader.banks.asked import Entry, Number, Reply, Selection
from grader.banks.margins import margin
from grader.banks.model import Choice, ChoiceKey, Near, NumberKey
from grader.banks.workings import Misconceived

EXTRA_PLACES = 3  # in a key, so that its own rounding does not matter


@dataclass(frozen=True)
class Mistaken:
    """What a misconception puts in the gap."""

    reply: Reply
    cause: Misconceived


def key_for(exercise: Exercise, entry: Entry, rounded: Reply, mistaken: Sequence[Mistaken]) -> NumberKey | ChoiceKey:
    if isinstance(entry.reply, Selection):
        return _choice_key(entry.reply, entry.part, mistaken)
    return _number_key(exercise, entry.reply, rounded, mistaken)


def _number_key(exercise: Exercise, right: Number, rounded: Reply, mistaken: Sequence[Mistaken]) -> NumberKey:
    """There is no follow-through, so the margin also covers the drift of work that rounds at every step."""
    places = exercise.decimals + EXTRA_PLACES
    drift = abs(float(rounded.value) - float(right.value)) if isinstance(rounded, Number) else 0

    def near(number: Number, explanation: str = "") -> Near:
        allowed = max(margin(exercise, number.value, number.slack), drift + 2 * 10**-places)
        # Every key has the same places, because Moodle sizes a box by its key.
        return Near(f"{float(number.value):.{places}f}", f"{allowed:.{places}f}".rstrip("0").rstrip("."), explanation)

    accepted, wrong = [near(right)], list[Near]()
    for each in sorted(mistaken, key=lambda each: not each.cause.is_accepted):
        if isinstance(each.reply, Number) and not any(_holds(one, each.reply) for one in (*accepted, *wrong)):
            (accepted if each.cause.is_accepted else wrong).append(near(each.reply, each.cause.explanation))
    return NumberKey(accepted, wrong)


def _holds(near: Near, number: Number) -> bool:
    return abs(float(near.value) - float(number.value)) <= float(near.margin)


def _choice_key(selection: Selection, part: str, mistaken: Sequence[Mistaken]) -> ChoiceKey:
    right, explanations = set(selection.chosen), dict(enumerate(selection.faults))
    for each in mistaken:
        chosen = each.reply.chosen if isinstance(each.reply, Selection) else frozenset()
        if not each.cause.is_accepted:
            explanations = dict.fromkeys(chosen, each.cause.explanation) | explanations
        elif part == "merges":  # a question is put in the exercise's own terms, whatever scale the work is on
            right |= chosen
    choices = [
        Choice(text, True) if index in right else Choice(text, False, explanations.get(index, ""))
        for index, text in enumerate(selection.options)
    ]
    return ChoiceKey(choices)
