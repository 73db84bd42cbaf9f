"""The one place where the Unicode of word processors and input methods is made plain."""

import unicodedata

_SAME_AS = {
    "": "\u00ad\u200b\u200e\u200f\u2060\ufeff\x1a",
    " ": "\f\u0085\u00a0\u2028\u2029\u202f\u205f\u3000\u200c\u200d" + "".join(map(chr, range(0x2000, 0x200B))),
    '"': "“”„",
    "'": "‘’",
    "-": "−‐‑‒﹣",
    ",": "、",
    "|": "│┃║∣",
    "*": "∗",
    "/": "⁄∕",
    "[": "【",
    "]": "】",
    ":": "∶",
    "+": "➕",
    "(": "⟨〈",
    ")": "⟩〉",
}
_FULL_WIDTH = {code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}
_PLAIN = _FULL_WIDTH | {ord(odd): plain for plain, odds in _SAME_AS.items() for odd in odds}


def plain_typography(text: str) -> str:
    """Text with one spelling for each space, quote, sign and line ending. Call it before splitting anything.

    >>> plain_typography("“Ａ＋Ｂ”： −２")
    '"A+B": -2'
    """
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n").translate(_PLAIN)
