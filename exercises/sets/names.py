"""Students' names and ids, as LMSs and spreadsheets mangle them."""

import re
import unicodedata
from collections.abc import Sequence


def words(name: str) -> list[str]:
    plain = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", plain)


def squashed(name: str) -> str:
    return "".join(words(name))


def words_in_common(given: str, known: str) -> int:
    letters = squashed(given)
    return sum(word in letters for word in words(known))


def could_be(given: str, known: str) -> bool:
    """Whether the name that a download gives is a known name, in a longer or shorter form.

    >>> could_be("okaforada", "Ada N. Okafor"), could_be("group1", "Ada Okafor")
    (True, False)
    """
    return not squashed(given) or words_in_common(given, known) >= min(2, len(words(known)))


def ids_within(name: str) -> tuple[str, ...]:
    """Some sites put a student number or username beside the name, or in its place."""
    pieces = re.split(r"[\s_]+", name)
    return (name, *(piece for piece in pieces if not piece.isalpha() or piece.islower()))


def some_of(named: Sequence[str], most: int = 12, between: str = ", ") -> str:
    """A list that stays short in a large class.

    >>> some_of(["s1", "s2", "s3"], most=2)
    's1, s2, and 1 more'
    """
    more = [f"and {len(named) - most} more"] if len(named) > most else []
    return between.join([*named[:most], *more])


def clean_id(cell: str) -> str:
    """An id without what LMSs and spreadsheets put around it: Brightspace's `#`, or `="007"`."""
    text = cell.strip().strip("\ufeff\u200b")
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text.removeprefix("#")


def loose_id(text: str) -> str:
    """Letter case and leading zeros are often lost on the way through a spreadsheet or an LMS."""
    return (text.lstrip("0") or "0") if text.isdigit() else text.casefold()
