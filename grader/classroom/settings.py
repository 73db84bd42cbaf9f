"""How a results folder is graded. It remembers, so a later run changes only what it is told to."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from grader.feedback.disclosure import Reveal, reveal_until

UNTIL_RELEASED = datetime.max


@dataclass(frozen=True)
class Settings:
    withhold_until: datetime | None = None
    html: bool = False
    gradebook: str = ""  # the name of the copy that the folder keeps
    column: str | None = None  # as the instructor named it
    heading: str | None = None  # of that column in the kept copy, which a new title must not lose
    encoding: str | None = None  # of the kept copy, if the instructor named one

    @property
    def withheld_until(self) -> datetime | None:
        """The date, while it is still to come."""
        return None if reveal_until(self.withhold_until) is Reveal.VALUE else self.withhold_until


def told(earlier: Settings | None, after: Settings) -> Iterator[str]:
    """What this run changes, and what it keeps. A first run has no `earlier`."""
    before = earlier or Settings()
    if after.withheld_until:
        is_dated = after.withheld_until != UNTIL_RELEASED
        until = f" until {after.withheld_until:%Y-%m-%d %H:%M}; grade again then" if is_dated else ""
        still = "still" if after.withhold_until == before.withhold_until else "now"
        yield f"True values are {still} withheld{until}. To show them now, add --release."
    elif after.withhold_until and after.withhold_until != before.withhold_until:
        yield f"Nothing is withheld, as {after.withhold_until:%Y-%m-%d %H:%M} has passed."
    elif before.withhold_until:
        yield "True values are now shown."
    if earlier and after.html != before.html:
        yield f"HTML feedback is {'now' if after.html else 'no longer'} written."
    elif earlier and after.html:
        yield "HTML feedback is still written. To stop, add --no-html."
    if after.gradebook:
        is_same = (after.gradebook, after.heading) == (before.gradebook, before.heading)
        yield f"The gradebook is {'still' if is_same else 'now'} {after.gradebook}, column '{after.heading}'."


def settings_data(settings: Settings) -> dict[str, Any]:
    return asdict(settings) | {"withhold_until": settings.withhold_until and settings.withhold_until.isoformat()}


def stored_settings(data: dict[str, Any]) -> Settings:
    until = datetime.fromisoformat(data["withhold_until"]) if data["withhold_until"] else None
    return replace(Settings(**data), withhold_until=until)
