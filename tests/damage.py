"""Random damage to a text, for the fuzzer."""

import re

PIECES = [
    *"ABCDEabx012359+-*/^.,;:=≈√²½()[]{}|&@#\"'\\?!%<>_~ \t\n\n−٣é李\u00a0\x07",
    *("sqrt", "min(", "max(", r"\frac", "1e9", "9" * 30, "9" * 5000, "0.5", "nan", "inf", "AB", "CD", "ABC", "p1"),
    *("(1,1)", " + ", ", ", "none", "and", "\n  - ", "\n    ", ": ", "merge: ", "split: ", "height: ", "distances:"),
    *("values:", "move: ", "into: ", "rounds:", "steps:", "dendrogram: ", "problem:", "exercises:", "labels: "),
    *("name: ", "&a ", "*a", "!!int ", "---", "? ", " |\n", "->"),
]


def noise(rng, most=12):
    return "".join(rng.choices(PIECES, k=rng.randint(1, most)))


def mutated(rng, text):
    for _ in range(rng.randint(1, 4)):
        parts = text.split("\n") if (by_line := rng.random() < 0.4) else re.split(r"(\w+)", text)
        at, other = rng.randrange(len(parts)), rng.randrange(len(parts))
        same_kind = parts[other if by_line or at % 2 == other % 2 else other - 1]
        parts[at : at + rng.choice((0, 1, 1, 1, 4))] = rng.choice(
            ([], [same_kind], [same_kind], [noise(rng, 2)], [parts[at]] * 2)
        )
        text = ("\n" if by_line else "").join(parts) or "x"
    return text
