"""How the class did. It names nobody, so it can be shown in a lecture."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from exercises.pages.model import Bars, Block, Callout, Document, Heading, Paragraph
from exercises.pages.words import counted
from exercises.sets.problem_set import ProblemSet
from grader.classroom.records import OVERRIDDEN, Record
from grader.feedback.wording import diagnosis_title

BEYOND_CHANCE = 3  # standard errors; high, because several groups are compared at once
SMALLEST_GROUP = 5


def class_report(records: Sequence[Record], problem_set: ProblemSet, is_withheld: bool) -> Document:
    graded = [record for record in records if record.score is not None]
    # Work that an override settled may be invented, or not theirs, so it says nothing of what the class finds hard.
    marked = [record for record in graded if OVERRIDDEN not in record.flags]
    counts = Counter(record.status.replace("_", " ") for record in records)
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    blocks: list[Block] = [Paragraph(f"{counted(len(records), 'student')}: {tally}.")]
    if graded:
        blocks += _distribution(graded, problem_set.max_score)
    if len(marked) < len(graded):
        left_out = counted(len(graded) - len(marked), "student")
        blocks.append(Paragraph(f"Steps and misconceptions leave out {left_out} with a score set by hand.", "muted"))
    if marked:
        blocks += [*_steps(marked), *_misconceptions(marked, is_withheld)]
    if graded:
        blocks += _variants(graded, problem_set)
    return Document(problem_set.title, "Class report", blocks, footer=problem_set.id)


def _distribution(graded: list[Record], most: float) -> list[Block]:
    scores = sorted(record.score or 0 for record in graded)
    mean, median = statistics.fmean(scores), statistics.median(scores)
    bands = Counter(min(9, int(10 * score / most + 1e-9)) for score in scores)
    bars = [
        (f"{10 * band} to {100 if band == 9 else 10 * band + 9}%", bands[band] / max(bands.values()), str(bands[band]))
        for band in reversed(range(10))
    ]
    summary = f"Out of {most:g}: mean {mean:.1f}, median {median:.1f}, lowest {scores[0]:g}, highest {scores[-1]:g}."
    return [Heading("Scores"), Paragraph(summary), Bars(bars)]


def _steps(graded: list[Record]) -> list[Block]:
    earned: Counter[str] = Counter()
    asked: Counter[str] = Counter()
    for record in graded:
        for step, (credited, count) in record.steps.items():
            earned[step] += credited
            asked[step] += count
    bars = [(f"Exercise {step}", earned[step] / count, f"{earned[step] / count:.0%}") for step, count in asked.items()]
    return [
        Heading("Success at each step"),
        Paragraph("The share of values and choices that were right, or followed from earlier work."),
        Bars(bars),
    ]


def _misconceptions(marked: list[Record], is_withheld: bool) -> Iterator[Block]:
    told: dict[tuple[str, str], list[str]] = defaultdict(list)
    for record in marked:
        for exercise, found in record.diagnosed.items():
            for code, explanation in found.items():
                told[exercise, code].append(explanation)
    yield Heading("Misconceptions, commonest first")
    for (exercise, code), explanations in sorted(told.items(), key=lambda item: -len(item[1])):
        title = f"{diagnosis_title(code)} · {counted(len(explanations), 'student')}"
        # An example quotes one student's numbers, which may be right for a classmate who has not yet handed in.
        example = "" if is_withheld else f" One was told: {explanations[0]}"
        yield Callout(title, f"In exercise {exercise}.{example}")
    if not told:
        yield Paragraph("None was found.")


def _variants(graded: list[Record], problem_set: ProblemSet) -> Iterator[Block]:
    """Shared variants are compared directly. A variant of one student cannot be, so those are grouped by work."""
    yield Heading("Was any variant harder?")
    if len(problem_set.variants) == 1:
        yield Paragraph("Everyone had the same problems.")
        return
    work = {name: sum(each.work for each in variant) for name, variant in problem_set.variants.items()}
    middle = statistics.fmean([work[record.variant] for record in graded])
    is_shared = len(work) <= 26 and (problem_set.versions or len(graded) >= SMALLEST_GROUP * len(work))
    groups: dict[str, list[float]] = defaultdict(list)
    for record in graded:
        variant = record.variant
        by_work = "Variants with more work" if work[variant] > middle else "Variants with less work"
        groups[f"Version {variant}" if is_shared else by_work].append(100 * (record.score or 0) / problem_set.max_score)
    if len(groups) == 1:
        yield Paragraph("No: every graded variant takes the same amount of work.")
        return
    harder = [name for name in groups if _is_harder(name, groups)]
    if harder:
        yield Paragraph(f"Yes. Lower than chance explains: {', '.join(harder)}.")
    elif min(map(len, groups.values())) < SMALLEST_GROUP:
        yield Paragraph("The groups are too small to tell.")
    else:
        yield Paragraph("No: the differences are within chance.")
    means = {name: statistics.fmean(groups[name]) for name in sorted(groups)}
    yield Bars([(f"{name} ({len(groups[name])})", mean / 100, f"{mean:.1f}%") for name, mean in means.items()])


def _is_harder(name: str, groups: dict[str, list[float]]) -> bool:
    group, rest = groups[name], [score for other in groups if other != name for score in groups[other]]
    if min(len(group), len(rest)) < SMALLEST_GROUP:
        return False
    standard_error = math.sqrt(sum(statistics.variance(each) / len(each) for each in (group, rest)))
    return statistics.fmean(rest) - statistics.fmean(group) > max(BEYOND_CHANCE * standard_error, 1)
