"""One decision about one student."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from grader.classroom.digests import digest_of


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
    def can_precede_a_file(self) -> bool:
        """A penalty for lateness or a comment may be written first. Nothing else can be meant for unseen work."""
        return not (self.gives_points or self.accept or self.follow_through or self.noted or self.file)

    @property
    def digest(self) -> str:
        """Stored results hold this, so it must stay the same for an override of the first three keys alone."""
        others = (self.follow_through, self.noted, self.adjust, dict(self.comments), self.file, self.version)
        return digest_of(self.reason, self.total, dict(self.parts), *(others if any(others) else ()))

    def on_top_of(self, entered: "Override") -> "Override":
        """Marks from a sheet stand, except where this gives others."""
        has_own_score = self.total is not None or self.follow_through
        return replace(
            self,
            reason=self.reason or entered.reason,
            total=self.total if has_own_score or self.parts else entered.total,
            parts=self.parts if has_own_score else {**entered.parts, **self.parts},
            version=self.version or entered.version,
        )


@dataclass(frozen=True)
class Binding:
    """An override belongs to the submission that its writer had seen. Both are digests."""

    text: str
    file: str


def part_name(exercise: str, part: str) -> str:
    return f"{exercise} {part}"
