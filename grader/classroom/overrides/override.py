"""One decision about one student."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from exercises.sets.problem_set import ProblemSet
from grader.classroom.digests import digest_of

TEXT_PART = "explain"
KEYS = ("accept", "follow_through", "total", "parts", "adjust", "reason", "comments", "file", "version", "noted")


@dataclass(frozen=True)
class Override:
    reason: str = ""  # the student sees it; alone, it is a comment
    total: float | None = None
    parts: Mapping[str, float] = field(default_factory=dict)  # by `part_name`, or by an exercise's name
    accept: bool = False
    follow_through: bool = False
    noted: bool = False  # leave them as they are, and off the list of those who need attention
    adjust: float = 0.0
    comments: Mapping[str, str] = field(default_factory=dict)  # by the same names as `parts`
    file: str = ""  # the file that counts, in place of their latest
    version: str = ""  # the version that they sat, in place of the one that they were dealt

    @property
    def gives_points(self) -> bool:
        return self.total is not None or bool(self.parts)

    @property
    def touches_score(self) -> bool:
        return self.gives_points or self.accept or self.follow_through or bool(self.adjust)

    @property
    def judges_working(self) -> bool:
        """Marking text, or a penalty for lateness, does not say that the instructor has looked at the working."""
        return self.accept or self.follow_through or not all(map(_is_text, self.parts))

    @property
    def needs_reason(self) -> bool:
        """Text has no mark but a person's, so marking it changes nothing that the student is owed a reason for."""
        return self.judges_working or self.total is not None or bool(self.adjust)

    @property
    def can_precede_a_file(self) -> bool:
        """A penalty for lateness or a comment may be written first. Nothing else can be meant for unseen work."""
        return not (self.gives_points or self.accept or self.follow_through or self.noted or self.file)

    @property
    def digest(self) -> str:
        """Stored results hold this, so it must stay the same for an override of the first three keys alone."""
        others = (self.follow_through, self.noted, self.adjust, dict(self.comments), self.file, self.version)
        return digest_of(self.reason, self.total, dict(self.parts), *(others if any(others) else ()))

    def out_of(self, problem_set: ProblemSet) -> float:
        """What the set is worth, or the exercises that it gives points in."""
        if self.total is not None:
            return problem_set.max_score
        named = {name.partition(" ")[0] for name in self.parts}
        return round(sum(each.points for each in problem_set.settings if each.name in named), 2)

    def on_top_of(self, entered: "Override") -> "Override":
        """Marks from a sheet stand, except where this gives others, or takes the marker's."""
        has_own_score = self.total is not None or self.accept or self.follow_through
        kept = {name: points for name, points in entered.parts.items() if _is_text(name) or not has_own_score}
        return replace(
            self,
            reason=self.reason or entered.reason,
            total=self.total if has_own_score or self.parts else entered.total,
            parts={**kept, **self.parts},
            version=self.version or entered.version,
        )


@dataclass(frozen=True)
class Binding:
    """An override belongs to the submission that its writer had seen, and to what the set was then worth."""

    text: str  # a digest, as is `file`
    file: str
    out_of: float = 0  # what its points were given out of; 0 if it gives none, or that is not known


def part_name(exercise: str, part: str) -> str:
    return f"{exercise} {part}"


def _is_text(name: str) -> bool:
    return name.partition(" ")[2] == TEXT_PART
