"""A bank as Moodle XML: a category for each exercise, and a Cloze question for each variant."""

import base64
import html
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from exercises.pages.render.fonts import Fonts
from exercises.pages.render.text import printable
from exercises.pages.words import counted
from grader.banks.markup import Markup, escape, table
from grader.banks.model import Bank, ChoiceKey, Gap, Item, NumberKey, Section

FILES = "@@PLUGINFILE@@"
LARGEST_TOTAL = 50_000  # Moodle stores a question's mark with five digits
FINEST_WEIGHT = 100
_SIGNS_IN_A_GAP = {ord(sign): f"&#{ord(sign)};" for sign in "{}~#\\"}


def moodle_xml(bank: Bank, fonts: Fonts) -> bytes:
    quiz = Element("quiz")
    for group in bank.groups:
        path = ["top", f"{bank.title} ({bank.id})", f"{group.name} ({counted(group.marks, 'mark')})"]
        _text(SubElement(quiz, "question", type="category"), "category", "/".join(map(_category_name, path)))
        quiz.extend([_question(item, fonts) for item in group.items])
    indent(quiz)
    return bytes(tostring(quiz, "UTF-8", xml_declaration=True))


def whole_weights(marks: Sequence[float]) -> list[int]:
    """Small whole numbers in nearly the same proportions, since a gap's weight must be one.

    >>> whole_weights([20 / 3, 35 / 3, 30]), whole_weights([7.5])
    ([4, 7, 18], [1])
    """

    def worst_error(scale: float) -> float:
        return round(max(abs(round(each * scale) / (each * scale) - 1) for each in set(marks)), 3)

    scales = [min(least / min(marks), LARGEST_TOTAL / sum(marks)) for least in range(1, FINEST_WEIGHT + 1)]
    scale = min(scales, key=worst_error)
    return [max(1, round(each * scale)) for each in marks]


def _category_name(name: str) -> str:
    """A lone / would start a new category, and Moodle strips whatever looks like a tag."""
    escaped = html.escape(printable(name), quote=False).replace("/", "//")
    return f" {escaped}" if escaped.startswith("/") else escaped


def _text(parent: Element, tag: str, text: str) -> Element:
    element = SubElement(parent, tag)
    SubElement(element, "text").text = text
    return element


def _html(parent: Element, tag: str, text: str, markup: Markup) -> None:
    element = _text(parent, tag, text)
    element.set("format", "html")
    for name, picture in markup.images.items():
        SubElement(element, "file", name=name, path="/", encoding="base64").text = base64.b64encode(picture).decode()


def _question(item: Item, fonts: Fonts) -> Element:
    question, asked, solved = Element("question", type="cloze"), Markup(fonts, FILES), Markup(fonts, FILES)
    _text(question, "name", item.name)
    weights = iter(whole_weights([gap.marks for gap in item.gaps]))
    text = "\n".join(asked.blocks(each.before) + _gaps(each, weights) for each in item.sections)
    _html(question, "questiontext", text, asked)
    _html(question, "generalfeedback", solved.blocks(item.solution), solved)
    return question


def _gaps(section: Section, weights: Iterator[int]) -> str:
    if section.columns:
        rows = groupby(section.gaps, lambda gap: gap.label)
        cells = [(name, "".join(f"<td>{_gap(gap, next(weights))}</td>" for gap in row)) for name, row in rows]
        return table(section.columns, cells)
    labels = [f"{escape(gap.label)}: " if gap.label else "" for gap in section.gaps]
    lines = zip(labels, section.gaps, strict=True)
    return "".join(f"<div>{label}{_gap(gap, next(weights))}</div>" for label, gap in lines)


def _gap(gap: Gap, weight: int) -> str:
    """Moodle takes the first alternative that fits, so the right ones lead."""
    match gap.key:
        case NumberKey(right, wrong):
            kind = "NUMERICAL"
            alternatives = [f"={each.value}:{each.margin}" for each in right]
            alternatives += [f"%0%{each.value}:{each.margin}{_feedback(each.explanation)}" for each in wrong]
        case ChoiceKey(choices):
            kind = "MULTICHOICE" if gap.label else "MCV"  # a menu in a line, or else buttons
            alternatives = [
                f"{'=' if each.is_right else '%0%'}{_in_a_gap(each.text)}{_feedback(each.explanation)}"
                for each in choices
            ]
    return f"{{{weight}:{kind}:{'~'.join(alternatives)}}}"


def _feedback(explanation: str) -> str:
    return f"#{_in_a_gap(explanation)}" if explanation else ""


def _in_a_gap(text: str) -> str:
    """Moodle decodes a gap's text once as it reads it, and then shows the result as HTML. So it is escaped twice."""
    shown = html.escape(printable(text), quote=False)
    return html.escape(shown, quote=False).translate(_SIGNS_IN_A_GAP)
