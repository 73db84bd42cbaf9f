"""Quiz banks read back by parsers that we did not write, and marked as the LMS would mark them."""

import html
import io
import zipfile
from dataclasses import dataclass, field
from html.parser import HTMLParser
from xml.etree import ElementTree

from moodle_xml_parser.parser import parse_file
from pyslet.qtiv1 import common
from pyslet.qtiv1 import item as items
from pyslet.qtiv1.xml import QTIDocument


class Page(HTMLParser):
    """What a browser would make of some HTML."""

    def __init__(self, markup):
        super().__init__()
        self.text, self.tags, self.images = "", set(), []
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.images.append(dict(attributes))

    def handle_data(self, data):
        self.text += data


def cloze_questions(path):
    return parse_file(str(path))["cloze"]


def cloze_text(path):
    """The first question as Moodle takes it. The parser above decodes entities too soon for hostile text."""
    return ElementTree.parse(path).findtext("question/questiontext/text")


def categories(path):
    """The names of the questions in each category."""
    found = {}
    for question in ElementTree.parse(path).getroot():
        if question.get("type") == "category":
            names = found.setdefault(question.findtext("category/text"), [])
        else:
            names.append(question.findtext("name/text"))
    return found


def shown(text_in_a_gap):
    """Moodle decodes it once on import, and a browser once more."""
    return Page(html.unescape(text_in_a_gap)).text


def alternative_for(gap, reply):
    """The first alternative that fits a number that was typed, or the text of an option that was picked."""
    for option in gap.options:
        if gap.sub_type == "NUMERICAL":
            value, margin = map(float, option.answer.split(":"))
            if abs(reply - value) <= margin + 1e-12:
                return option
        elif shown(option.answer) == reply:
            return option
    return None


def is_accepted(gap, reply):
    alternative = alternative_for(gap, reply)
    return alternative is not None and alternative.score == 100


@dataclass
class QtiItem:
    text: str
    options: dict = field(default_factory=dict)  # HTML by ident
    feedback: dict = field(default_factory=dict)  # HTML by the option that brings it; None for the general feedback
    right: list = field(default_factory=list)  # idents, or the ranges of a number


def within(element, kind):
    return list(element.find_children_depth_first(kind))


def html_in(element):
    return within(element, common.MatText)[0].get_value()


def qti_groups(path):
    """By the title of each group, its items."""
    with zipfile.ZipFile(path) as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        assert {each.get("href") for each in manifest.findall(".//{*}file")} == set(package.namelist()) - {
            "imsmanifest.xml"
        }
        quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
        document = QTIDocument()
        document.read(src=io.BytesIO(package.read(quiz)))
    (root,) = document.root.Assessment.SectionMixin
    return {group.title: list(map(_item, group.SectionItemMixin)) for group in root.SectionItemMixin}


def _item(element):
    item = QtiItem(html_in(element.Presentation))
    for choice in within(element, items.RenderChoice):
        item.options = {label.ident: html_in(label) for label in within(choice, items.ResponseLabel)}
    feedback = {each.ident: html_in(each) for each in element.ItemFeedback}
    for rule in within(element, items.RespCondition):
        equal, low, high = (
            [each.get_value() for each in within(rule, kind)]
            for kind in (common.VarEqual, common.VarGTE, common.VarLTE)
        )
        for each in rule.DisplayFeedback:
            item.feedback[equal[0] if equal else None] = feedback[each.linkRefID]
        if [each.get_value() for each in rule.SetVar] == ["100"]:
            item.right.append((float(low[0]), float(high[0])) if low else equal[0])
    return item
