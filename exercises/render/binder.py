"""Drawn pages bound into one PDF file, with its fonts embedded."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from exercises.render.pen import Drawing, rgb

_SHOWN = re.compile(r"(/\S+) \S+ Tf \S+ TL \(((?:\\.|[^\\)])*)\) Tj")
_CODE = re.compile(r"\\\d{3}|\\?.")
rl_config.useA85 = 0  # ASCII85 makes files larger and slower to write


class Binder:
    def __init__(self, size: tuple[float, float], title: str) -> None:
        self.file = io.BytesIO()
        # Naming our font keeps unembedded Helvetica out of the file. The stubs give that name the wrong type.
        self.canvas = Canvas(self.file, size, invariant=1, initialFontName="figo", lang="en")  # type: ignore[arg-type]
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setCreator("dendrograde")
        self.codes: dict[str, dict[int, str]] = defaultdict(dict)  # by font: how this file spells each character
        self.selectors: dict[str, str] = {}

    def add(self, pages: Iterable[Drawing]) -> None:
        for shapes, texts in pages:
            for font in sorted({each[0] for each in texts}):
                self._learn(font, set("".join([each[3] for each in texts if each[0] == font])))
            operators = ["q", shapes, "BT"]
            last_font = last_colour = ""
            for font, colour, matrix, text in texts:
                if font != last_font or colour != last_colour:
                    last_font, last_colour, codes = font, colour, self.codes[font]
                    operators.append(f"{self.selectors[font]} 1 Tf {rgb(colour)} rg")
                operators.append(f"{matrix} Tm({text.translate(codes)})Tj")
            self.canvas.addLiteral("\n".join([*operators, "ET Q"]))
            self.canvas.showPage()

    def _learn(self, font: str, characters: set[str]) -> None:
        """Have ReportLab set these characters once. That embeds them, and its operators show their codes."""
        codes = self.codes[font]
        if not (new := sorted([c for c in characters | {" "} if ord(c) not in codes])):
            return
        sample = self.canvas.beginText()
        sample.setFont(font, 1)
        sample.textOut("".join(new))
        spelt = [(subset, code) for subset, shown in _SHOWN.findall(sample.getCode()) for code in _CODE.findall(shown)]
        usual = self.selectors.setdefault(font, spelt[0][0])
        for character, (subset, code) in zip(new, spelt, strict=True):
            # A font is embedded in subsets of 256, so a rare character has to switch subset and back.
            codes[ord(character)] = code if subset == usual else f") Tj {subset} 1 Tf ({code}) Tj {usual} 1 Tf ("

    def finish(self) -> bytes:
        self.canvas.setPageCompression(0)  # the pages keep theirs; the small font subsets are not worth the time
        self.canvas.save()
        return self.file.getvalue()
