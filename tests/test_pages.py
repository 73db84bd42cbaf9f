"""PDFs and LaTeX: what they say, and that nothing leaves the page or collides."""

import math
import random
import re
import shutil
import subprocess
from itertools import combinations, pairwise, permutations
from pathlib import Path

import pypdf
import pypdfium2
import pytest
import reportlab
from reportlab.pdfgen.canvas import Canvas
from support import ROOT, cli, make_set, pdf_pages, pdf_text, read, write

import dendrograde
from exercises.pages.model import Bars, Callout, Cell, Document, Grid, Legend, Paragraph, Plot
from exercises.pages.render.figures import draw
from exercises.pages.render.fonts import load_fonts
from exercises.pages.render.html import render_html
from exercises.pages.render.latex import render_latex
from exercises.pages.render.pdf import render_pdf
from exercises.pages.render.theme import OUTLINES
from exercises.sets.problem_set import PageStyle

NAMES = ["Łukasz Wójcik", "Nguyễn Thị Mai", "Дарья Соколова", "李雷", "محمد علي"]
LONG_LABELS = {
    "problem": {"method": "average", "points": {f"Washington.DC {'W' * 20} {i}": [i * i, 7 * i % 5] for i in range(9)}}
}


def test_names_are_drawn_or_give_way_to_the_id(tmp_path):
    folder = make_set(
        tmp_path, roster="id,name\n" + "".join(f"s{i},{name}\n" for i, name in enumerate(NAMES)), pdf=True
    )
    texts = [pdf_text(folder / "private" / "handouts" / f"s{i}" / "worksheet.pdf") for i in range(5)]
    assert all(f"Worksheet · {name} (s{i})" in texts[i] for i, name in enumerate(NAMES[:3]))
    assert all(f"Worksheet · s{i} " in texts[i] for i in (3, 4))


def test_the_config_can_name_a_font_and_the_paper(tmp_path):
    font = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
    folder = make_set(tmp_path, roster=f"id,name\na,{NAMES[2]}\n", pdf=True, font=str(font), paper="letter")
    page = pypdf.PdfReader(folder / "private" / "solutions" / "a.pdf").pages[0]
    fonts = [each["/BaseFont"] for each in (f.get_object() for f in page["/Resources"]["/Font"].values())]
    assert (
        page.mediabox[2:] == [612, 792] and any("Vera" in name for name in fonts) and all("+" in name for name in fonts)
    )
    assert "Дарья" in page.extract_text()
    config = write(tmp_path / "c.yaml", {"exercises": [{"method": "single"}], "font": "c.yaml"})
    assert "cannot be embedded" in cli("generate", config, "--count", 1, "--out", tmp_path / "other", ok=False).err


def test_text_survives_in_a_pdf_past_one_subset_of_the_font():
    text = (
        "".join(filter(str.isalpha, map(chr, [*range(0xC0, 0x131), *range(0x391, 0x3CA), *range(0x400, 0x460)])))
        + r"(a\b) ET"
    )
    text = "".join(filter(load_fonts(None).can_draw, text + "".join(map(chr, range(0x1EA0, 0x1EFA)))))
    assert len(set(text)) > 300
    assert text.replace(" ", "") in pdf_text(render_pdf(Document("t", "k", [Paragraph(text)]), PageStyle())).replace(
        " ", ""
    )


def test_a_solution_shows_its_arithmetic_with_real_roots(tmp_path):
    told = cli("solve", ROOT / "examples" / "core-six-single.yaml", "--pdf", tmp_path / "six.pdf").out
    assert "d(CD, A) = min(25, 24) = 24" in told and "d(CD, A) = min(25, 24) = 24" in pdf_text(tmp_path / "six.pdf")
    assert "┐ 15" in told
    cli("solve", ROOT / "examples" / "core-twelve-single.yaml", "--pdf", tmp_path / "twelve.pdf")
    assert (
        "√17 ≈ 4.12" in (text := pdf_text(tmp_path / "twelve.pdf")) and "Tied with G + J" in text and "sqrt" not in text
    )


def test_feedback_says_what_to_fix_first_and_announces_follow_through(tmp_path):
    told = " ".join(cli("check", ROOT / "examples" / "answer.yaml", "--pdf", tmp_path / "f.pdf").out.split())
    for text in (told, pdf_text(tmp_path / "f.pdf")):
        assert "Step 1, line 15. d(AB, D) is wrong: you wrote 6.04. Expected (5√2 + 6)/2" in text
        assert all(
            words in text
            for words in ("90 / 100", "20 / 30", "follow correctly", "All right", "Follows from your earlier work")
        )
    assert "6.04 ✗" in told and "→ Step 3: AB + CD at 5.87" in told


@pytest.mark.parametrize(
    "exercise",
    [
        {"method": "average", "size": 12},
        {"method": "ward", "size": 20, "dimensions": 3},
        {"method": "divisive", "size": 20, "dimensions": 1},
        {"method": "complete", "size": 20, "given": "similarities"},
        LONG_LABELS,
    ],
    ids=["twelve", "space", "line", "matrix", "labels"],
)
def test_no_text_leaves_the_page_or_overlaps_or_is_too_small(tmp_path, exercise):
    folder = make_set(
        tmp_path, exercise, count=1, pdf=True, versions=1, blanks=["matrices", "axes"], title="A long title " * 12
    )
    answer = read(folder / "private" / "solutions" / "s001.yaml").replace("height: ", "height: " + "1+" * 90)
    cli("grade", folder, write(tmp_path / "s001.yaml", answer), "--out", tmp_path / "results")
    assert sum(map(checked_texts, tmp_path.rglob("*.pdf"))) > 300


def checked_texts(source):
    """Check the ink of each page, as a PDF viewer's own engine places it. Gives the number of pieces of text."""
    count = 0
    for page in pypdfium2.PdfDocument(source):
        texts = [each for each in page.get_objects() if isinstance(each, pypdfium2.PdfTextObj)]
        shrink = math.hypot(*texts[-1].get_matrix().get()[:2])  # a marking key is scaled to fit its page
        assert min(text.get_font_size() for text in texts) >= 6.5
        assert shrink == 1 or "marking-keys" in str(source)
        (width, height), margin = page.get_size(), 40 * shrink
        for left, bottom, right, top in (each.get_bounds() for each in page.get_objects()):
            assert margin < left <= right < width - margin and 25 * shrink < bottom <= top < height - 20
        assert not [(a, b) for a, b in combinations([text.get_bounds() for text in texts], 2) if overlap(a, b)]
        count += len(texts)
    return count


def test_the_check_of_ink_sees_text_that_collides_or_leaves_the_page(tmp_path):
    for x in (105, 590):
        canvas = Canvas(str(tmp_path / "bad.pdf"))
        canvas.drawString(100, 400, "one")
        canvas.drawString(x, 402, "two")
        canvas.save()
        with pytest.raises(AssertionError):
            checked_texts(tmp_path / "bad.pdf")


def test_long_text_in_any_block_stays_whole_and_on_the_page():
    long, tones = "Washington DC " * 9, ("correct", "follow_through", "wrong", "missing", "unreadable")
    blocks = [
        Callout("A comment", "and so on " * 1500 + "Finis"),
        Paragraph("W" * 300),
        Legend([Cell("a rather long explanation of a colour", tone) for tone in tones]),
        Bars([(long, 0.5, "1234.56 / 2345.67 (review)")]),
        Grid([long[:40], "B"], [(long[:40], [Cell(long[:40]), Cell("1")])]),
        Plot("AB", [(0, 0), (3, 4)], (long, long), outlines=[0b11]),
    ]
    pdf = render_pdf(Document("t", "k", blocks), PageStyle())
    assert checked_texts(pdf) > 100
    assert "Finis" in pdf_text(pdf) and "W" * 300 in pdf_text(pdf).replace(" ", "")


def test_a_short_pdf_is_small(tmp_path):
    cli("check", ROOT / "examples" / "answer.yaml", "--pdf", tmp_path / "f.pdf")
    assert (tmp_path / "f.pdf").stat().st_size < 30_000


def test_each_pdf_holds_only_its_own_student_whatever_was_written_before(tmp_path):
    roster = "id,name\n" + "".join(f"s{i},{name}\n" for i, name in enumerate(["Ann Lee", "Éva Kiss", *NAMES[:3]] * 2))
    folder = make_set(tmp_path, roster=roster, pdf=True)
    for number, row in enumerate(roster.splitlines()[1:]):
        pages = pypdf.PdfReader(folder / "private" / "solutions" / f"s{number}.pdf", strict=True).pages
        text = " ".join(page.extract_text() for page in pages)
        assert f"{row.partition(',')[2]} (s{number})" in text and set(re.findall(r"\bs\d\b", text)) == {f"s{number}"}


def test_a_dendrogram_of_one_point_is_marked_and_not_drawn(tmp_path):
    answer = write(tmp_path / "a.yaml", {"problem": {"method": "single", "points": [0, 1, 5]}, "dendrogram": "A"})
    cli("check", answer, "--pdf", tmp_path / "a.pdf")
    assert "A right dendrogram" in pdf_text(tmp_path / "a.pdf") and "Yours" not in pdf_text(tmp_path / "a.pdf")


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


@pytest.mark.parametrize("dimensions", [1, 2])
def test_plot_labels_never_collide(dimensions):
    rng, fonts = random.Random(4), load_fonts(None)
    for _ in range(40):
        points = [[rng.choice((0, 0, 60)) + rng.randrange(6) for _ in range(dimensions)] for _ in range(20)]
        figure = draw(Plot([f"p{i}" for i in range(20)], points))
        names = [(label, fonts.width(label.text, label.size) / 2) for label in figure.labels if label.text[0] == "p"]
        boxes = [(each.x - half, each.y - 4, each.x + half, each.y + 4) for each, half in names]
        assert not any(overlap(a, b) for a, b in combinations(boxes, 2))
        assert not any(overlap(box, (x - 1.8, y - 1.8, x + 1.8, y + 1.8)) for box in boxes for x, y in figure.dots)
        assert all(
            box[0] >= figure.left and box[1] >= figure.top and box[2] <= figure.left + figure.width for box in boxes
        )


def test_every_student_starts_on_a_new_sheet_and_a_long_key_takes_more_pages(tmp_path):
    exercises = {"method": "complete", "size": 9, "ties": "require"}, {"method": "divisive"}
    folder = make_set(tmp_path, *exercises, count=5, versions=3, pdf=True, blanks=["matrices", "axes"])
    pages = pdf_pages(folder / "private" / "print.pdf")
    starts = [number for number, text in enumerate(pages) if "Worksheet" in text]
    assert len(starts) == 5 and not any(number % 2 for number in [*starts, len(pages)])
    assert [pages[number].partition("Version ")[2][0] for number in starts] == list("ABCAB")
    keys = pdf_pages(folder / "private" / "marking-keys.pdf")
    by_version = "".join(keys).split("Marking key")[1:]
    assert len(by_version) == 3 < len(keys) and all("Also right" in text for text in by_version)
    cli("export", folder, "--to", "keys", "--out", tmp_path / "keys.pdf")
    assert pdf_pages(tmp_path / "keys.pdf") == keys


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not on PATH")
def test_the_latex_compiles_with_no_package_and_text_stays_text(tmp_path):
    labels = [r"\input{x}", "a_b%$&#", "[1]", "Łé李", "*~^<"]
    hostile = {"problem": {"method": "centroid", "points": {label: [i * i, i] for i, label in enumerate(labels)}}}
    folder = make_set(
        tmp_path, hostile | {"instructions": r"\bye 50%"}, {"method": "divisive", "dimensions": 1}, count=1
    )
    sources = [folder, ROOT / "examples" / "core-twelve-single.yaml"]
    fragments = "".join(cli("export", source, "--to", "latex").out for source in sources)
    write(tmp_path / "a.tex", f"\\documentclass{{article}}\\begin{{document}}\n{fragments}\\end{{document}}\n")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, capture_output=True, text=True, errors="replace"
    )
    assert done.returncode == 0, done.stdout[-1500:]
    assert "50%" in pdf_text(tmp_path / "a.pdf") and r"\sqrt{17}" in fragments


def is_inside(point, ring):
    """By counting the edges that a ray to the right crosses."""
    x, y = point
    crossings = [
        x < x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in pairwise(ring) if (y1 > y) != (y2 > y)
    ]
    return sum(crossings) % 2 == 1


@pytest.mark.parametrize("dimensions", [1, 2])
def test_each_outline_holds_exactly_one_cluster_and_nests_inside_its_parent(dimensions):
    rng, drawn = random.Random(2), 0
    for method in ["single", "complete", "ward", "divisive"] * 5:
        points = [[rng.randrange(40 // dimensions) for _ in range(dimensions)] for _ in range(8)]
        clusters = [step.cluster for step in dendrograde.solve({"method": method, "points": points}).steps]
        figure = draw(Plot("ABCDEFGH", points, outlines=clusters))
        rings = {}
        for ring in (path for stroke, paths in figure.lines.items() if stroke.colour in OUTLINES for path in paths):
            rings[sum(1 << i for i, dot in enumerate(figure.dot_of) if is_inside(figure.dots[dot], ring))] = ring
            assert all(0 < x - figure.left < figure.width and 0 < y - figure.top < figure.height for x, y in ring)
        assert set(rings) <= set(clusters)
        for inner, outer in permutations(rings, 2):
            if inner & outer == inner:
                assert all(is_inside(corner, rings[outer]) for corner in rings[inner])
        drawn += len(rings)
    assert drawn > 0.9 * 20 * 7


def test_a_cluster_that_surrounds_a_stranger_has_no_outline():
    figure = draw(Plot("ABCD", [(0, 0), (8, 0), (4, 8), (4, 3)], outlines=[0b0111]))
    assert not any(stroke.colour in OUTLINES for stroke in figure.lines)


def test_every_renderer_names_the_axes():
    page = Document("t", "k", [Plot("AB", [(0, 0), (3, 4)], ("Height <cm>", "Weight"), outlines=[0b11])])
    assert all(name in pdf_text(render_pdf(page, PageStyle())) for name in ("Height <cm>", "Weight"))
    assert all(name in render_html(page) for name in ("Height &lt;cm&gt;", "Weight", "Clusters: A,B"))
    assert all(name in render_latex(page.blocks) for name in ("Height $<$cm$>$", "Weight"))
