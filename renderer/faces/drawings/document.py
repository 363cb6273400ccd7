"""An SVG file's elements, each with the properties that its style sheets give it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

import cssselect2
import tinycss2

from renderer import limits
from renderer.errors import DesignError, quote
from renderer.faces.drawings import values

Properties = Mapping[str, str]

_SVG = "{http://www.w3.org/2000/svg}"
_XLINK = "{http://www.w3.org/1999/xlink}href"
# The properties that an element passes on to its children, with their first values.
INHERITED = {
    "color": "black",
    "fill": "black",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "clip-rule": "nonzero",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "paint-order": "normal",
    "visibility": "visible",
    **dict.fromkeys(("marker", "marker-start", "marker-mid", "marker-end"), "none"),
}


@dataclass(eq=False)
class Element:
    """`own` has its attributes, overridden by its styles."""

    tag: str
    own: Properties
    has_text: bool
    parent: "Element | None"
    children: list["Element"] = field(default_factory=list)

    def styled(self, outer: Properties) -> Properties:
        """Return its properties, when it is drawn inside an element that has `outer`."""
        properties = {name: outer[name] for name in INHERITED}
        for name, value in self.own.items():
            if value != "inherit":
                properties[name] = value
            elif name in outer:
                properties[name] = outer[name]
        return properties

    def in_place(self) -> Properties:
        """Return its properties where it stands in the file."""
        return self.styled(self.parent.in_place() if self.parent else INHERITED)

    def __str__(self) -> str:
        return f"<{self.tag}> {quote(self.own['id'])}" if "id" in self.own else f"<{self.tag}>"


class Document:
    def __init__(self, data: bytes) -> None:
        root = _parse(data)
        _check_size(root)
        self._rules = _style_rules(root)
        self._by_address: dict[str, Element] = {}
        self.root = self._element(cssselect2.ElementWrapper.from_xml_root(root), None)
        if self.root.tag != "svg":
            raise DesignError("is not an SVG drawing; save it as plain SVG")

    def find(self, address: str | None) -> Element | None:
        if address and not address.startswith("#"):
            raise DesignError(f"links to another file, {quote(address)}; paste that part in")
        return self._by_address.get(address or "")

    def _element(self, wrapper: cssselect2.ElementWrapper, parent: Element | None) -> Element:
        node = wrapper.etree_element
        has_text = _tag(node) == "text" and any(map(str.strip, node.itertext()))
        element = Element(_tag(node), self._cascade(wrapper), has_text, parent)
        if wrapper.id:
            self._by_address.setdefault(f"#{wrapper.id}", element)
        element.children = [self._element(child, element) for child in wrapper.iter_children()]
        return element

    def _cascade(self, wrapper: cssselect2.ElementWrapper) -> Properties:
        attributes = wrapper.etree_element.attrib
        matches = self._rules.match(wrapper)  # from the least specific to the most
        declarations = [each for *_, pseudo, block in matches if not pseudo for each in block]
        declarations += _declarations(attributes.get("style", ""))
        declarations.sort(key=lambda declaration: declaration.important)
        pairs = [("href", attributes[_XLINK])] if _XLINK in attributes else []
        pairs += attributes.items()
        if re.search("px|deg", attributes.get("transform", "")):  # only CSS has units there
            pairs.append(("transform", "none"))
        pairs += [(each.lower_name, tinycss2.serialize(each.value)) for each in declarations]
        return {name: value.strip() for name, value in pairs if _is_valid(name, value.strip())}


def _tag(node: ElementTree.Element) -> str:
    return node.tag.removeprefix(_SVG)


def _parse(data: bytes) -> ElementTree.Element:
    """Expat expands the file's own entities, within bounds, and never fetches another."""
    try:
        return ElementTree.fromstring(data.lstrip())
    except ElementTree.ParseError as error:
        line, column = error.position
        line += data[: len(data) - len(data.lstrip())].count(b"\n")
        cause = f"is not a well-formed SVG ({ErrorString(error.code)}); save it again as plain SVG"
        raise DesignError(cause, line=line, column=column + 1) from None
    except (ValueError, LookupError):
        raise DesignError("has an encoding that cannot be read; save it as UTF-8") from None


def _check_size(root: ElementTree.Element) -> None:
    count = sum(1 for _ in root.iter())
    limits.check(count, limits.DRAWING_ELEMENTS, "elements", "simplify the drawing")
    level = [root]
    depth = 0
    while level:
        level = [child for node in level for child in node]
        depth += 1
    check_depth(depth)


def check_depth(depth: int) -> None:
    limits.check(depth, limits.DRAWING_DEPTH, "levels of nesting", "ungroup some")


def _style_rules(root: ElementTree.Element) -> cssselect2.Matcher:
    matcher = cssselect2.Matcher()
    for node in root.iter():
        if _tag(node) != "style" or node.get("type", "").strip() not in ("", "text/css"):
            continue
        for rule in tinycss2.parse_stylesheet("".join(node.itertext()), skip_comments=True):
            if rule.type != "qualified-rule":
                continue
            block = list(_declarations(rule.content))
            with suppress(cssselect2.SelectorError):  # CSS drops such a rule
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, block)
    return matcher


def _declarations(block: Any) -> Iterator[Any]:
    """Yield those of a block of CSS, but for the ones that librsvg takes only as attributes."""
    for each in tinycss2.parse_blocks_contents(block, skip_comments=True):
        if each.type == "declaration" and each.lower_name not in ("width", "height", "x", "y"):
            yield each


def _is_valid(name: str, value: str) -> bool:
    """Tell whether a value counts. CSS skips a mistake, such as the common fill="null"."""
    if name in INHERITED and "var(" in value:
        raise DesignError(f"has the CSS variable {quote(value)}; write its value in its place")
    if value == "inherit":
        return True
    if name in ("fill", "stroke"):
        is_keyword = value.lower() in ("none", "currentcolor")
        return bool(is_keyword or values.reference(value) or values.color(value))
    if name == "color":
        return values.color(value) is not None
    if name in ("stroke-width", "stroke-miterlimit", "fill-opacity", "stroke-opacity", "opacity"):
        return values.length(value, 1) is not None
    return bool(value)
