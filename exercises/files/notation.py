"""The many ways to write arithmetic, such as `2\\sqrt{2}`, `8^½` and `2 × root 2`, as the tokens of one."""

import re
import unicodedata

_TOKEN = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2}(?!\d))?|[a-z]+|\S"
_RAISED = r"[⁻⁰¹²³⁴-⁹]+"
_FRACTION_SIGN = r"(\d*) ?([½⅓⅔¼¾⅕-⅞])"
_SIGNS = str.maketrans("✕•÷⁄−–—✓{[}]$`⋅∙", "××//---√(())  ··")
# In order: a character without which the pattern cannot match, the pattern, and what it means.
_SPELLINGS = (
    ("\\", r"\\left|\\right|\\[,;! ]", " "),
    (" ", r"^(?:approx\.?|about) |(?<=\d) (?:units?|\((?!sqrt|root|min|max|abs)[a-z]{2}[^()]*\))$", ""),  # remarks
    ("·", r"^(-?0|-?\d+(?=·\d\d))·(\d+)$", r"\1.\2"),  # a raised decimal point
    ("*", r"\*\*", "^"),
    ("\\", r"\\cdot|\\times", "*"),
    ("x", r"(?<![a-z])x(?![a-z])", "*"),
    ("·", "·", "*"),
    ("×", "×", "*"),
    ("t", r"(?:math\.|np\.|\\)?(?:sqrt|root)", "√"),
    ("\\", r"\\[dt]?(?=frac)|\\(?=min|max)", ""),
    ("^", r"\^ ?1/2(?![\d.])", "^(1/2)"),  # nobody raises to the power 1
    ("/", r"^(-?)\s*(\d+) +(\d+/\d+)$", r"\1(\2+\3)"),  # a mixed number: 2 1/3
)


def tokens_of(text: str) -> list[str]:
    """
    >>> tokens_of("2,5 × SQRT 8²")
    ['2.5', '*', '√', '8', '^', '(', '2', ')']
    """
    text = unicodedata.normalize("NFKC", text if text.isascii() else _on_the_line(text))
    text = text.lower().strip().rstrip(".,;").translate(_SIGNS)
    for cue, pattern, meaning in _SPELLINGS:
        if cue in text:
            text = re.sub(pattern, meaning, text)
    separates_by_commas = ("min" in text or "max" in text) and ";" not in text
    return re.findall(_TOKEN, text if separates_by_commas else re.sub(r"(?<=\d),(?=\d)", ".", text))


def _on_the_line(text: str) -> str:
    """Powers and fraction signs written out, before normalising runs them into the digits beside them."""
    if re.fullmatch(r"[1-9]\d*[·⋅∙]\d", text):
        raise ValueError("its dot could be a decimal point or a product")
    text = re.sub(_RAISED, r"^(\g<0>)", text)
    return re.sub(_FRACTION_SIGN, lambda found: f"({found[1] or 0}+{found[2]})", text)
