"""Building an SVG picture. ElementTree escapes the text, so none of it can be markup."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

TEXT, PAPER = "#23292f", "#ffffff"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def new_svg(title: str, width: int, height: int) -> Element:
    size = {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    svg = Element("svg", size, xmlns="http://www.w3.org/2000/svg")
    add(svg, "title", title)
    add(svg, "rect", width=width, height=height, fill=PAPER)
    return svg


def add(parent: Element, tag: str, text: str | None = None, **attributes: object) -> Element:
    named = {
        name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    child = SubElement(parent, tag, named)
    child.text = text and _NOT_IN_XML.sub("\ufffd", text)
    return child


def svg_text(svg: Element) -> str:
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"
