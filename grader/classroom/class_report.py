"""How the class did. It names nobody, so it can be shown in a lecture."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from exercises.pages.model import Bars, Block, Callout, Document, Heading, Paragraph
from exercises.sets.problem_set import ProblemSet
from grader.classroom.records import Record
from grader.feedback.wording import diagnosis_title

BEYOND_CHANCE = 3  # standard errors; high, because several groups are compared at once
SMALLEST_GROUP = 5


def class_report(records: Sequence[Record], problem_set: ProblemSet) -> Document:
    graded = [record for record in records if record.score is not None]
    counts = Counter(record.status.replace("_", " ") for record in records)
    blocks: list[Block] = [
        Paragraph(f"{len(records)} students: {', '.join(f'{n} {status}' for status, n in counts.most_common())}.")
    ]
    if graded:
        blocks += [
            *_distribution(graded, problem_set.max_score),
            *_steps(graded, problem_set),
            *_misconceptions(graded),
        ]
        blocks += _variants(graded, problem_set)
    return Document(problem_set.title, "Class report", blocks, footer=problem_set.id)


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def _distribution(graded: list[Record], most: float) -> list[Block]:
    scores = sorted(record.score or 0 for record in graded)
    median = _mean([scores[len(scores) // 2], scores[(len(scores) - 1) // 2]])
    bands = Counter(min(9, int(10 * score / most + 1e-9)) for score in scores)
    bars = [
        (f"{10 * i} to {10 * i + 9 + (i == 9)}%", bands[i] / max(bands.values()), str(bands[i]))
        for i in range(9, -1, -1)
    ]
    summary = (
        f"Out of {most:g}: mean {_mean(scores):.1f}, median {median:.1f}, lowest {scores[0]:g}, highest {scores[-1]:g}."
    )
    return [Heading("Scores"), Paragraph(summary), Bars(bars)]


def _steps(graded: list[Record], problem_set: ProblemSet) -> list[Block]:
    earned: Counter[str] = Counter()
    asked: Counter[str] = Counter()
    for record in graded:
        for step, (credited, count) in record.steps.items():
            earned[step] += credited
            asked[step] += count
    alone = len(problem_set.settings) == 1
    bars = [
        (step.partition(": ")[2] if alone else f"Exercise {step}", earned[step] / n, f"{earned[step] / n:.0%}")
        for step, n in asked.items()
    ]
    return [
        Heading("Success at each step"),
        Paragraph("The share of values and choices that earned credit."),
        Bars(bars),
    ]


def _misconceptions(graded: list[Record]) -> Iterator[Block]:
    counts = Counter(code for record in graded for code in record.misconceptions)
    yield Heading("Commonest misconceptions")
    for code, count in counts.most_common(8):
        example = next(record.misconceptions[code] for record in graded if code in record.misconceptions)
        yield Callout(f"{diagnosis_title(code)} · {count} student{'s' * (count > 1)}", f"One was told: {example}")
    if not counts:
        yield Paragraph("None was found.")


def _variants(graded: list[Record], problem_set: ProblemSet) -> Iterator[Block]:
    """Shared variants are compared directly. A variant of one student cannot be, so those are grouped by work."""
    yield Heading("Was any variant harder?")
    variant_of = {student.id: student.variant for student in problem_set.students}
    if len(set(variant_of.values())) == 1:
        yield Paragraph("Everyone had the same problems.")
        return
    work = {name: sum(each.work for each in variant) for name, variant in problem_set.variants.items()}
    middle = _mean([work[variant_of[record.student]] for record in graded])
    is_shared = len(work) <= 26 and (problem_set.versions or len(graded) >= SMALLEST_GROUP * len(work))
    groups: dict[str, list[float]] = defaultdict(list)
    for record in graded:
        variant = variant_of[record.student]
        by_work = "Variants with more work" if work[variant] > middle else "Variants with less work"
        groups[f"Version {variant}" if is_shared else by_work].append(100 * (record.score or 0) / problem_set.max_score)
    if len(groups) == 1:
        yield Paragraph("No: every graded variant takes the same amount of work.")
        return
    harder = [
        name
        for name in groups
        if _is_harder(groups[name], [s for other in groups if other != name for s in groups[other]])
    ]
    if min(map(len, groups.values())) < SMALLEST_GROUP and not harder:
        yield Paragraph("The groups are too small to tell.")
    else:
        yield Paragraph(
            f"Yes. Lower than chance explains: {', '.join(harder)}."
            if harder
            else "No: the differences are within chance."
        )
    yield Bars([(f"{name} ({len(s)})", _mean(s) / 100, f"{_mean(s):.1f}%") for name, s in sorted(groups.items())])


def _is_harder(group: list[float], rest: list[float]) -> bool:
    if min(len(group), len(rest)) < SMALLEST_GROUP:
        return False
    means = _mean(group), _mean(rest)
    variance = sum(
        sum((x - mean) ** 2 for x in each) / (len(each) - 1) / len(each)
        for each, mean in zip((group, rest), means, strict=True)
    )
    return means[1] - means[0] > max(BEYOND_CHANCE * math.sqrt(variance), 1)
