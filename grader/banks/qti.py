"""A bank as a QTI 1.2 package for Canvas: one quiz, with a question group for each exercise."""

import io
import zipfile
from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from exercises.files.errors import InputError
from exercises.pages.render.fonts import Fonts
from exercises.pages.render.text import printable
from grader.banks.markup import Markup, escape
from grader.banks.model import Bank, ChoiceKey, Group, Item, NumberKey

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
LONGEST_QUESTION = 15_000  # characters; Canvas drops a question's text past 16,384, after lengthening its links
RESPONSE, SOLUTION = "response1", "general_fb"  # Canvas knows general feedback by that name


def qti_zip(bank: Bank, fonts: Fonts) -> bytes:
    markup, ident = Markup(fonts, "%24IMS-CC-FILEBASE%24/images"), bank.id
    files = {
        f"{ident}/{ident}.xml": _xml(_assessment(bank, markup)),
        f"{ident}/assessment_meta.xml": _xml(_settings(bank)),
    }
    images = {f"images/{name}": picture for name, picture in markup.images.items()}
    files["imsmanifest.xml"] = _xml(_manifest(ident, list(images)))
    with zipfile.ZipFile(package := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | images).items():
            archive.writestr(name, content)
    return package.getvalue()


def _xml(root: Element) -> bytes:
    indent(root)
    return bytes(tostring(root, "UTF-8", xml_declaration=True))


def _add(parent: Element, path: str, text: str | None = None, **attributes: str) -> Element:
    """New elements, each inside the last. The innermost gets the text and attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text
    parent.attrib.update(attributes)
    return parent


def _manifest(ident: str, images: list[str]) -> Element:
    manifest = Element("manifest", identifier=f"{ident}-manifest", xmlns=PACKAGE)
    metadata = _add(manifest, "metadata")
    _add(metadata, "schema", "IMS Content")
    _add(metadata, "schemaversion", "1.1.3")
    _add(manifest, "organizations")
    resources = _add(manifest, "resources")
    quiz = _add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    _add(quiz, "file", href=f"{ident}/{ident}.xml")
    _add(quiz, "dependency", identifierref=f"{ident}-settings")
    path = f"{ident}/assessment_meta.xml"
    _add(_add(resources, "resource", identifier=f"{ident}-settings", type=SETTINGS, href=path), "file", href=path)
    for number, path in enumerate(images, 1):
        image = _add(resources, "resource", identifier=f"{ident}-image{number}", type="webcontent", href=path)
        _add(image, "file", href=path)
    return manifest


def _settings(bank: Bank) -> Element:
    """Options are not shuffled, because some refer to numbered figures."""
    quiz = Element("quiz", identifier=bank.id, xmlns=CANVAS)
    _add(quiz, "title", printable(bank.title))
    _add(quiz, "shuffle_answers", "false")
    _add(quiz, "quiz_type", "assignment")
    _add(quiz, "points_possible", f"{sum(group.marks for group in bank.groups):g}")
    _add(quiz, "allowed_attempts", "1")
    _add(quiz, "available", "false")
    return quiz


def _assessment(bank: Bank, markup: Markup) -> Element:
    root = Element("questestinterop", xmlns=QTI)
    assessment = _add(root, "assessment", ident=bank.id, title=printable(bank.title))
    quiz = _add(assessment, "section", ident="root_section")
    for number, group in enumerate(bank.groups, 1):
        section = _add(quiz, "section", ident=f"{bank.id}-{number}", title=group.name)
        selection = _add(section, "selection_ordering/selection")
        _add(selection, "selection_number", "1")
        _add(selection, "selection_extension/points_per_item", f"{group.marks:g}")
        for variant, item in enumerate(group.items, 1):
            section.append(_item(item, f"{bank.id}-{number}-{variant}", group, markup))
    return root


def _item(item: Item, ident: str, group: Group, markup: Markup) -> Element:
    (gap,) = item.gaps
    text = "".join(markup.blocks(section.before) for section in item.sections)
    if len(text) > LONGEST_QUESTION:
        raise InputError(
            f"{group.name} is too long for a Canvas question.", "Give it less data, or fewer instructions."
        )
    element = Element("item", ident=ident, title=item.name)
    metadata = _add(element, "itemmetadata/qtimetadata")
    kind = "numerical_question" if isinstance(gap.key, NumberKey) else "multiple_choice_question"
    for label, entry in (("question_type", kind), ("points_possible", f"{group.marks:g}")):
        field = _add(metadata, "qtimetadatafield")
        _add(field, "fieldlabel", label)
        _add(field, "fieldentry", entry)
    _material(_add(element, "presentation"), text)
    processing = _add(element, "resprocessing")
    _add(processing, "outcomes/decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    _add(_feedback(element, SOLUTION, markup.blocks(item.solution)), "other")
    if isinstance(gap.key, NumberKey):
        _number(element, gap.key)
    else:
        _choice(element, gap.key)
    return element


def _child(item: Element, tag: str) -> Element:
    return item.findall(tag)[0]


def _material(parent: Element, html: str) -> None:
    _add(parent, "material/mattext", f"<div>{html}</div>", texttype="text/html")


def _feedback(item: Element, ident: str, html: str) -> Element:
    """Add feedback, and give the condition for showing it, which is still empty."""
    rule = _add(_child(item, "resprocessing"), "respcondition", **{"continue": "Yes"})
    condition = _add(rule, "conditionvar")
    _add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
    _material(_add(_add(item, "itemfeedback", ident=ident), "flow_mat"), html)
    return condition


def _full_marks(item: Element) -> Element:
    """Add a way to be right, and give its condition, which is still empty."""
    rule = _add(_child(item, "resprocessing"), "respcondition", **{"continue": "No"})
    condition = _add(rule, "conditionvar")
    _add(rule, "setvar", "100", action="Set", varname="SCORE")
    return condition


def _number(item: Element, key: NumberKey) -> None:
    """Canvas takes every number that is listed as right, so the misconceptions' values are left out."""
    response = _add(_child(item, "presentation"), "response_str", ident=RESPONSE, rcardinality="Single")
    _add(_add(response, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
    for right in key.right:
        either = _add(_full_marks(item), "or")
        _add(either, "varequal", right.value, respident=RESPONSE)
        between = _add(either, "and")
        _add(between, "vargte", f"{Decimal(right.value) - Decimal(right.margin):f}", respident=RESPONSE)
        _add(between, "varlte", f"{Decimal(right.value) + Decimal(right.margin):f}", respident=RESPONSE)


def _choice(item: Element, key: ChoiceKey) -> None:
    response = _add(_child(item, "presentation"), "response_lid", ident=RESPONSE, rcardinality="Single")
    options = _add(response, "render_choice")
    choices = {f"option{number}": choice for number, choice in enumerate(key.choices, 1)}
    for ident, choice in choices.items():
        _material(_add(options, "response_label", ident=ident), escape(choice.text))
        if choice.explanation:
            _add(_feedback(item, f"{ident}_fb", escape(choice.explanation)), "varequal", ident, respident=RESPONSE)
    for ident, choice in choices.items():
        if choice.is_right:
            _add(_full_marks(item), "varequal", ident, respident=RESPONSE)
