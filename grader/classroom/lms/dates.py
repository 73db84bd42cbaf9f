"""Dates as an LMS writes them into file names, in its user's language."""

import re

from exercises.sets.names import words

# How each month starts in English, French, Spanish, Portuguese, Italian, German, Dutch and the Scandinavian languages.
_MONTHS = (
    *("jan|ene|gen", "fe[bv]", "mar|maa|mrt", "a[pbv]r", "ma[yijg]|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|ago|aou", "se[pt]", "o[ckut]t", "nov", "d[ei][czs]"),
)
_TIME = re.compile(
    r"(?P<date>.*\d{4}.*?) (?P<hour>\d{1,2})(?: ?[hu] ?|\W?_?)(?P<minute>\d\d)(?: ?(?P<half>[ap])\.? ?m\.?| uhr)?"
)


def sortable(time: str) -> str:
    """The time in ISO form, or nothing if its month is not certain.

    >>> sortable("Mar 2, 2026 915 AM"), sortable("2 août 2026 18 h 31"), sortable("02.03.2026 1831")
    ('2026-03-02T09:15:00', '2026-08-02T18:31:00', '')
    """
    match = _TIME.fullmatch(" ".join(time.lower().split()))
    date = _date(match["date"]) if match else ""
    if not (match and date):
        return ""
    hour = int(match["hour"])
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "p" else 0)
    return f"{date}T{hour:02}:{match['minute']}:00"


def _date(text: str) -> str:
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if len(numbers) == 3 and numbers[0] > 31:  # after a year, the month always comes next
        year, month, day = numbers
        return f"{year}-{month:02}-{day:02}"
    months = [month for month, start in enumerate(_MONTHS, 1) for word in words(text) if re.match(start, word)]
    if len(numbers) != 2 or len(months) != 1:
        return ""
    return f"{max(numbers)}-{months[0]:02}-{min(numbers):02}"
