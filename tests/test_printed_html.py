"""HTML pages as a browser prints them."""

import re

import pypdfium2
import pytest
from support import cli, make_set, read, write

from exercises.pages.render.theme import ACCENT

MARGINS = dict.fromkeys(("left", "right", "top", "bottom"), "1.2cm")
PAPER_WIDTH = 703  # CSS pixels between those margins on A4, the narrower paper


@pytest.fixture(scope="module", params=[("average", 12), ("divisive", 12), ("ward", 20)], ids=str)
def results(request, tmp_path_factory):
    """Feedback on long exact values, with one long wrong height."""
    folder, (method, size) = tmp_path_factory.mktemp("printed"), request.param
    issued = make_set(folder, {"method": method, "size": size}, count=1)
    answer = read(issued / "private" / "solutions" / "s001.yaml")
    answer = re.sub("(height|diameter): ", lambda found: found[0] + "1+" * 60, answer, count=1)
    cli("grade", issued, write(folder / "s001.yaml", answer), "--out", folder / "results", "--html", "--no-pdf")
    return folder / "results"


def test_feedback_and_the_report_print_whole(browser, results):
    page = browser.new_page(viewport={"width": PAPER_WIDTH, "height": 1000})
    page.emulate_media(media="print")
    paths = list(results.rglob("*.html"))
    assert len(paths) == 2
    for path in paths:
        page.goto(path.as_uri())
        parts = page.locator("td, th, svg, p")
        assert (
            parts.evaluate_all("all => Math.max(...all.map(e => e.getBoundingClientRect().right))") <= PAPER_WIDTH + 1
        )
        assert parts.evaluate_all("all => all.filter(e => e.scrollWidth > e.clientWidth + 1 && e.matches('td'))") == []
        assert parts.evaluate_all("all => Math.min(...all.map(e => parseFloat(getComputedStyle(e).fontSize)))") > 8
        for paper in ("A4", "Letter"):
            printed = pypdfium2.PdfDocument(page.pdf(format=paper, margin=MARGINS))
            text = "".join(sheet.get_textpage().get_text_range() for sheet in printed)
            assert text.count("√") == page.locator("body").text_content().count("√")
            assert longest_bar(printed[0]) > 150
    page.close()


def longest_bar(sheet):
    """In points: the longest row of pixels in the bars' colour."""
    picture = sheet.render().to_pil().convert("RGB")
    pixels, colour, row = picture.tobytes(), bytes.fromhex(ACCENT[1:]), 3 * picture.width
    return max(pixels[start : start + row].count(colour) for start in range(0, len(pixels), row))
